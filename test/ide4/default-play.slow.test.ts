import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { play, read, TRAINED } from "./sampled.js";

const DISTANCES = ["far", "long", "close", "clinch"];
const KITS = [["sword"], ["spear"], ["axe"], ["dagger"], ["bow", "dagger"], ["throwing_knife"], ["unarmed"]];
const between = (min: number, max: number) => fc.integer({ min, max });

const duel = (A: object, B: object, keys: object = {}) =>
  read({ ...keys, sides: { a: [{ ...A, name: "A" }], b: [{ ...B, name: "B" }] } });
const wins = async (A: object, B: object, keys: object, trials: number) =>
  play(await duel(A, B, keys), trials).value("win_rate.a");
/** Three and a half standard errors of a difference between two shares near a half. */
const noise = (trials: number) => 3.5 * Math.sqrt(0.5 / trials);

/** Most differences are plain from few trials. Only one that looks bad is played out. */
async function gain(of: (trials: number) => Promise<number>) {
  const glance = await of(1_500);
  return glance > 0 ? glance : (await of(30_000)) + noise(30_000);
}

describe("under the default preset", () => {
  it("each point of melee from 12 to 16 wins more often, exactly", async () => {
    const swordsman = (melee: number) => ({
      attributes: { gross_motor: 35 },
      skills: { melee },
      hp: 9,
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

  it.each(DISTANCES)("going first or ambushing is no penalty at %s", async (distance) => {
    const quick = { skills: { ...TRAINED.skills, initiative: 500 } };
    for (const [index, weapons] of KITS.entries()) {
      for (const theirs of [weapons, KITS[(index + 1) % KITS.length]]) {
        const [A, B] = [weapons, theirs].map((own) => ({ ...TRAINED, weapons: own }));
        const first = async (trials) =>
          (await wins({ ...A, ...quick }, B, { distance }, trials)) -
          (await wins(A, { ...B, ...quick }, { distance }, trials));
        expect(await gain(first), `${weapons} before ${theirs}`).toBeGreaterThan(0);
      }
      const A = { ...TRAINED, weapons };
      for (const ambush of ["difficulty", "initiative"]) {
        const keys = { distance, rules: { advantage: { ambush } } };
        const sprung = async (trials) =>
          (await wins(A, A, { ...keys, ambush: "a" }, trials)) - (await wins(A, A, { ...keys, ambush: "b" }, trials));
        expect(await gain(sprung), `${weapons} from ambush, with ${ambush}`).toBeGreaterThan(0);
      }
    }
  });

  it.each(DISTANCES)("a side of four that goes first does not lose by it at %s", async (distance) => {
    for (const weapons of KITS.slice(0, 5)) {
      const four = { ...TRAINED, weapons, count: 4 };
      const quick = { ...four, skills: { ...TRAINED.skills, initiative: 500 } };
      expect(await wins(quick, four, { distance }, 4_000), `${weapons}`).toBeGreaterThan(0.5 - noise(8_000));
    }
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
