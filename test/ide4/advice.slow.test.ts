import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isGuess } from "../../src/kernel/ledger.js";
import { parseScenario } from "../../src/scenario/read.js";
import { withSettings } from "../../src/scenario/settings.js";
import { listValues } from "../../src/scenario/values.js";
import { ide4 } from "../../src/systems/ide4/system.js";
import { findSystem } from "../../src/systems/registry.js";
import { duels, scenarios } from "./generated.js";
import { play, read, tallyOf } from "./sampled.js";

const { ledger } = ide4.rules;
const system = findSystem("ide4");
const spearVsDagger = () => parseScenario(readFileSync("scenarios/spear-vs-dagger.yaml", "utf8"));

describe("the ledger", () => {
  it("gives every reading and assumption valid neighbours that differ from it", async () => {
    const scenario = await spearVsDagger();
    for (const { path, value, neighbours = [] } of ledger.filter(({ mark }) => isGuess(mark))) {
      expect(neighbours, path).not.toEqual([]);
      expect(neighbours, path).not.toContainEqual(value);
      for (const other of neighbours) withSettings(scenario, [{ path: `rules.${path}`, value: other }]);
    }
  });

  it("leaves out of a run's rules none that could change it", async () => {
    const trials = 12;
    for (const [pick, data] of fc.sample(fc.oneof(scenarios, duels), { seed: 6, numRuns: 80 }).entries()) {
      const scenario = await read(data);
      const used = new Set(play(scenario, trials).rules_used);
      const moves = ledger.flatMap(({ path, neighbours }) =>
        used.has(path) || !neighbours?.length
          ? []
          : [{ path: `rules.${path}`, value: neighbours[pick % neighbours.length] }],
      );
      const same = (settings: typeof moves) =>
        JSON.stringify(tallyOf(withSettings(scenario, settings), trials)) === JSON.stringify(tallyOf(scenario, trials));
      if (!same(moves))
        expect.fail(`Scenario ${pick} rests on ${JSON.stringify(moves.filter((move) => !same([move])))}`);
    }
  });
});

describe("what experiments are offered", () => {
  it("is valid for any combatant: every move under every condition, and every number of its sheet", async () => {
    for (const data of fc.sample(scenarios, { seed: 7, numRuns: 15 })) {
      const scenario = await read(data);
      const { moves, conditions } = system.repertoire(scenario, 0);
      const policy = [...moves, ...conditions.map((when) => ({ when, do: "rest" }))];
      expect(
        withSettings(scenario, [{ path: "sides.a.A0.policy", value: policy }]).sides[0].combatants[0].policy,
      ).toHaveLength(policy.length);
      const values = listValues(scenario);
      for (const { path, value } of system.sheetNumbers(scenario, 0))
        expect(values.get(`sides.a.A0.${path}`), path).toBe(value);
    }
  });
});
