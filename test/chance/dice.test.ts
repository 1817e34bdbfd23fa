import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BranchingChance } from "../../src/chance/branching.js";
import { rollDice } from "../../src/chance/dice.js";
import { distributionOf } from "../../src/chance/distribution.js";
import { formatDice, parseDice } from "../../src/chance/notation.js";
import { NotationError } from "../../src/diagnostics/problem.js";

describe("dice notation", () => {
  test.each([
    ["d6", "1d6"],
    ["1D6 + 2", "1d6+2"],
    ["2к6", "2d6"],
    ["2К6", "2d6"],
    ["1d6+-1", "1d6-1"],
    ["1d6 − 1", "1d6-1"],
    ["1d8+1d6", "1d8+1d6"],
    ["1d8-d4", "1d8-1d4"],
    ["d%", "1d100"],
    [" 3 d 6\u00a0+ 1 ", "3d6+1"],
    ["4", "4"],
    [4, "4"],
    ["1000d1000", "1000d1000"],
    ["1-6", "1d6"],
    ["3-18", "3d6"],
    ["2–7", "1d6+1"],
    ["3-12", "3d4"],
    ["2-8", "2d4"],
    ["1-3", "1d3"],
    ["2-5", "1d4+1"],
    ["1-8+2", "1d8+2"],
    ["2d6x10", "2d6x10"],
    ["2d6 × 10", "2d6x10"],
    ["2d6*10", "2d6x10"],
    ["1d4/2", "1d4/2"],
    ["(1d4+1)x10", "(1d4+1)x10"],
    ["4d6kh3", "4d6kh3"],
    ["2d20kl1", "2d20kl1"],
    ["d6!", "1d6!"],
    ["count(5d6>=5)", "count(5d6 >= 5)"],
  ])("%j is %s", (typed, usual) => {
    expect(formatDice(parseDice(typed))).toBe(usual);
  });

  test.each([
    ["", /not dice/],
    ["d0", /at least one face/],
    ["0d6", /at least one die/],
    ["1d6 2", /not dice/],
    ["1d6+", /not dice/],
    ["1.5", /not dice/],
    ["1-7", /no usual dice/],
    ["10-2", /no usual dice/],
    ["10-60", /10d6 or 1d6x10/],
    ["2x1d4", /multiplier after/],
    ["1d4/0", /by 0/],
    ["1001d6", /1,000 dice/],
    ["600d6+600d6", /1,000 dice/],
    ["1d1001", /1,000 faces/],
    ["1d6+99999999", /1,000,000/],
  ])("%j is refused", (typed, message) => {
    expect(() => parseDice(typed)).toThrow(message);
  });

  test("2d6 has the familiar triangle", () => {
    const ways = [...distributionOf(parseDice("2d6")).values()].map((chance) => Math.round(chance * 36));
    expect(ways).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  });

  test.each(["4d6kh3", "3d4kl2", "2d3!", "3d2!kh2", "count(4d6 >= 5)", "count(3d3!kh2 > 3)", "1d4/2+2d3x10-d2"])(
    "the distribution of %s is what rolling every face gives",
    (text) => {
      const [dice, chance, walked] = [parseDice(text), new BranchingChance(), new Map()];
      do {
        const total = rollDice(dice, chance);
        walked.set(total, (walked.get(total) ?? 0) + chance.probability);
      } while (chance.next());
      const found = distributionOf(dice);
      expect([...found.keys()].sort()).toEqual([...walked.keys()].sort());
      for (const [total, p] of walked) expect(found.get(total)).toBeCloseTo(p, 12);
    },
  );

  test("subtracted dice widen the range downwards", () => {
    expect(parseDice("1d8-1d4+1")).toMatchObject({ min: -2, max: 8 });
  });

  test("any text gives finite dice that survive being written out, or an error with a place in it", () => {
    const nearlyDice = fc.string({ unit: fc.constantFrom(..."0123456789dDк%+- .,x") });
    fc.assert(
      fc.property(fc.oneof(nearlyDice, fc.string({ unit: "binary" })), (text) => {
        let dice: ReturnType<typeof parseDice>;
        try {
          dice = parseDice(text);
        } catch (error) {
          expect(error).toBeInstanceOf(NotationError);
          expect(error.offset).toBeLessThanOrEqual(text.length);
          return;
        }
        expect(Number.isSafeInteger(dice.min) && dice.min <= dice.max).toBe(true);
        expect(parseDice(formatDice(dice))).toEqual(dice);
      }),
      { seed: 1, numRuns: 5000 },
    );
  });
});
