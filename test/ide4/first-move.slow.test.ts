import { describe, expect, it } from "vitest";
import { DISTANCES, gain, KITS, noise, wins } from "./duels.js";
import { TRAINED } from "./sampled.js";

describe("under the default preset", () => {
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
});
