import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { distributionOf, formatDice, parseDice } from "../../src/chance/dice.js";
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
    ["2d6*10", /not dice/],
    ["1001d6", /1,000 dice/],
    ["600d6+600d6", /1,000 dice/],
    ["1d1001", /1,000 faces/],
    ["1d6+99999999", /1,000,000/],
  ])("%j is refused", (typed, message) => {
    expect(() => parseDice(typed)).toThrow(message);
  });

  test("2d6 has the familiar triangle", () => {
    const ways = [...distributionOf(parseDice("2d6"))].map((chance) => Math.round(chance * 36));
    expect(ways).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  });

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
