import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import * as node from "../src/node/index.js";

const manual = readFileSync("docs/library.md", "utf8");

test("the manual's example runs against the built package", () => {
  const [, example] = /```js\n([\s\S]*?)```/.exec(manual);
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", example], { encoding: "utf8" });
  expect(printed).toMatch(/value: \S*0\.2[67]/);
  expect(printed).toContain("# Spear vs dagger");
});

// A released name must keep working, so this list only ever grows.
test("the exports are these, and the manual has each", () => {
  const names = [...Object.keys(library).sort(), ...Object.keys(node).sort()];
  const released =
    "InputError check compare matrix parseBaseline parseScenario readRoster readScenario renderRun replay run " +
    "sensitivity solve sweep tactics tune withSettings WorkerError createPool fileSource loadScenario loadScenarios";
  const added =
    "COMMON_OPTIONS EXPERIMENTS SYSTEM_IDS VERSION choicesOf explain formatBaseline harmless inWords loadExperiment option " +
    "odds readRulesOf shippedGames " +
    "optionsFor perform readOptions recordBaseline renderReport updateBaseline warningsBeforePlay " +
    "checkFiles loadSubjects readShards validateFiles writePage writeShard writeStarter";
  expect(names.toSorted()).toEqual(`${released} ${added}`.split(" ").sort());
  expect(names.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});
