import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { fileSource } from "../../src/node/files.js";
import { fileKind, readScenario } from "../../src/scenario/read.js";
import { play } from "./sampled.js";

const files = readdirSync("scenarios", { recursive: true })
  .map((name) => `scenarios/${name}`)
  .filter((file) => file.endsWith(".yaml"))
  .filter((file) => {
    const text = readFileSync(file, "utf8");
    return fileKind(text) === "scenario" && /^system: ide4/m.test(text);
  });

it.each(files)("%s runs with no warning, and as it expects", async (file) => {
  const scenario = await readScenario(file, fileSource);
  const { warnings, value } = play(scenario, 2_000);
  expect(warnings).toEqual([]);
  expect(scenario.expect).not.toEqual([]);
  for (const { metric, min = 0, max = Number.POSITIVE_INFINITY } of scenario.expect) {
    expect(value(metric), metric).toBeGreaterThan(min - Number.EPSILON);
    expect(value(metric), metric).toBeLessThan(max);
  }
});
