import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import { findSystem } from "../../src/systems/registry.js";
import { hero, scenarioOf } from "./table.js";

const becmi = findSystem("becmi");

describe("the bestiary", () => {
  const party = hero({ level: 6, hp: 30, count: 3, attack_bonus: 1, weapons: ["brand", "sword"], policy: undefined });
  const rules = { weapons: { brand: { damage: "1d6", kind: "fire" } } };

  it.each(Object.keys(becmi.rules.defaults.bestiary))(
    "%s fights, and warns only of what is not played",
    async (from) => {
      const result = await run(await scenarioOf(party, { from }, { rules, distance: 30, trials: 30 }));
      expect(result.warnings.filter(({ kind }) => kind !== "not_played")).toEqual([]);
      expect(result.metrics.timeout_rate.value).toBe(0);
    },
  );
});

it.each([
  ["wight", { weapons: ["silver_dagger"], level: 2 }],
  ["zombie", { class: "cleric", weapons: ["oil", "club"] }],
  ["stirge", { class: "thief", unnoticed: true }],
  ["caecilia", {}],
  ["harpy", {}],
])("the exact solver agrees with sampling on a %s in each of two fights", async (from, sheet) => {
  const them = ["a", "b"].map((fight) => ({ name: fight, from, hp: 3, fight }));
  const scenario = await scenarioOf(hero({ hp: 8, ac: 3, policy: undefined, ...sheet }), them, {
    fights: [
      { name: "a", distance: 50 },
      { name: "b", rest: "hp += 1" },
    ],
    trials: 5000,
  });
  const [solved, sampled] = [await solve(scenario), await run(scenario)];
  for (const name of ["win_rate.us", "cleared_rate.a", "damage_dealt.Hero", "hp_left.Hero", "death_rate.Hero"]) {
    const { value, low, high } = sampled.metrics[name];
    expect(Math.abs(value - solved.metrics[name].value), name).toBeLessThan(high - low);
  }
});
