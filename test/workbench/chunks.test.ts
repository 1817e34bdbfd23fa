import { expect, test } from "vitest";
import { parseScenario } from "../../src/scenario/read.js";
import { playJob } from "../../src/simulate/trials.js";
import { playChunk } from "../../src/workbench/engine/chunks.js";
import { BRAWL } from "./fights.js";

test("a worker that keeps its last scenarios plays each chunk as a new one would", async () => {
  const [a, b] = await Promise.all([BRAWL, BRAWL.replace("guard: 4", "guard: 5")].map((text) => parseScenario(text)));
  for (const [scenario, base] of [[a], [a], [b], [b, a], [a, b], [a, a], [a, a], [a]]) {
    const job = { scenario, base, first: 1, count: 50, curves: true };
    expect(playChunk(structuredClone(job))).toEqual(playJob(job));
  }
});
