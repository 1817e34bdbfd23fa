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
import { play, read, TRAINED, tallyOf } from "./sampled.js";
import { attacker, type Cast, scenarioOf } from "./table.js";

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

  it("names no rule that a fight has no use for", async () => {
    const [a, b] = ["A", "B"].map((name) => [{ ...TRAINED, name, weapons: ["sword"] }]);
    const swords = play(await read({ sides: { a, b } }), 300).rules_used;
    expect(
      swords.filter((path) => /rush|hold|unarmed|bow|cover|defence|advantage|surround|reroll|conditions/.test(path)),
    ).toEqual([]);
    const spear = play(await spearVsDagger(), 300).rules_used;
    expect(spear).toEqual(
      expect.arrayContaining(["rush.steps", "hold.ends_turn", "weapons.unarmed.damage", "opposed_check"]),
    );
    expect(spear.filter((path) => /sword|ranged|defence|advantage|morale|energy/.test(path))).toEqual([]);
  });
});

describe("a warning names its likely cause", () => {
  it.each<[Cast, string]>([
    [{ A: { policy: ["hold", "attack"] } }, "Holding needs a long weapon"],
    [{ A: { policy: [{ do: "swap", to: "axe" }, "attack"] } }, "does not carry the axe"],
    [{ A: { policy: [{ do: "attack", with: "bow_strike" }, "attack"] } }, "does not carry the bow"],
    [{ A: { policy: ["take_cover", "attack"] } }, "cover_nearby"],
    [{ A: { policy: ["intimidate", "attack"] } }, "No enemy has `morale`"],
    [{ A: { policy: ["help", "attack"] } }, "no ally"],
    [{ A: { policy: ["rush", "attack"] }, rules: { stamina: { cost: { rush: 9 } } } }, "never has more than 8"],
    [{ A: { policy: ["attack", "close_in"] } }, "within reach of its enemy from first to last"],
    [{ A: { ...attacker, weapons: ["dagger"] } }, "attacks only at clinch or close"],
    [{ A: attacker, B: { armour: 99 } }, "Attacks hit but deal no damage"],
    [{ A: { shield: true, policy: ["hold", "attack"] }, rules: { hold: { ends_turn: true } } }, "every turn holding"],
    [
      { distance: "far", A: { policy: ["withdraw"] }, B: { weapons: ["dagger"], policy: ["attack", "close_in"] } },
      "A withdraws as fast as B",
    ],
    [{}, "Its policy has no attack entry"],
  ])("%j", async (cast, cause) => {
    expect(
      play(await scenarioOf(cast), 20)
        .warnings.map(({ message }) => message)
        .join("\n"),
    ).toContain(cause);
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

  it("starts a newcomer with a fair fight and no warning", async () => {
    const { warnings, value } = play(await parseScenario(ide4.starter), 2_000);
    expect(warnings).toEqual([]);
    expect(Math.abs(value("win_rate.guards") - 0.5)).toBeLessThan(0.25);
  });
});
