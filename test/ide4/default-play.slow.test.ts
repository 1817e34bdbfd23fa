import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { DISTANCES, duel, gain, KITS, wins } from "./duels.js";
import { TRAINED } from "./sampled.js";

const between = (min: number, max: number) => fc.integer({ min, max });

describe("under the default preset", () => {
  it("each point of melee from 12 to 16 wins more often, exactly", async () => {
    const swordsman = (melee: number) => ({
      attributes: { gross_motor: 35 },
      skills: { melee },
      hp: 4,
      weapons: ["sword"],
    });
    const rates = [];
    for (const melee of [12, 13, 14, 15, 16])
      rates.push(Number((await solve(await duel(swordsman(melee), swordsman(14)))).metrics["win_rate.a"].value));
    expect(rates).toEqual([...new Set(rates)].sort());
    expect(await wins({ ...swordsman(15), hp: 16 }, { ...swordsman(13), hp: 16 }, {}, 40_000)).toBeGreaterThan(0.51);
  });

  it("a better skill, more hp or more armour never does worse", async () => {
    const build = fc.record({
      attributes: fc.record({ gross_motor: between(25, 50), fine_motor: between(25, 50), endurance: between(25, 65) }),
      skill: between(5, 35),
      hp: between(8, 22),
      armour: between(0, 2),
      shield: fc.boolean(),
      weapons: fc.constantFrom(...KITS.slice(0, 5)),
    });
    const better = fc.constantFrom(["skill", 1], ["skill", 2], ["skill", 5], ["hp", 1], ["armour", 1]);
    const sheet = ({ skill, ...rest }) => ({ ...rest, skills: { melee: skill, ranged: skill } });
    const property = fc.asyncProperty(
      build,
      build,
      better,
      fc.constantFrom(...DISTANCES),
      async (A, B, [key, by], distance) => {
        const rate = (own, trials) => wins(sheet(own), sheet(B), { distance }, trials);
        const change = async (trials) => (await rate({ ...A, [key]: A[key] + by }, trials)) - (await rate(A, trials));
        expect(await gain(change)).toBeGreaterThan(0);
      },
    );
    await fc.assert(property, { seed: 11, numRuns: 100, endOnFailure: true });
  });

  it.each([
    { series: { step: 0 } },
    { series: { attack_cleared_by: [] } },
    { stamina: { rest: 4 } },
    { stamina: { cost: { attack: 2 } } },
    { stamina: { cost: { manoeuvre: 0 } } },
    { advantage: { manoeuvre: "reroll" } },
  ])("no short list is far better under the rules %j", async (rules) => {
    const B = { ...TRAINED, weapons: ["sword"] };
    for (const tired of ["stamina == 0", "attack_series >= 1", "attack_series >= 2 or stamina == 0"]) {
      for (const least of [2, 4, 99]) {
        const policy = [{ when: tired, do: "rest" }, { when: `stamina >= ${least}`, do: "manoeuvre" }, "attack"];
        expect(await wins({ ...B, policy }, B, { rules }, 4_000), `${tired}, ${least}`).toBeLessThan(0.55);
      }
    }
  });
});

it.each(["aggressive", "defensive", "skirmisher"])("the preset %s is no trap", async (policy) => {
  for (const distance of DISTANCES) {
    for (const weapons of KITS.slice(0, 5)) {
      const B = { ...TRAINED, weapons };
      expect(await wins({ ...B, policy }, B, { distance }, 3_000), `${weapons} at ${distance}`).toBeGreaterThan(0.42);
    }
  }
});
