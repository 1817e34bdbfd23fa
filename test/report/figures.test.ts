import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { joinWords } from "../../src/kernel/words.js";
import { formatData, formatDifference, formatFigure, formatNumber, formatValue } from "../../src/report/figures.js";
import { exactly, UNDEFINED, Z_95 } from "../../src/stats/figure.js";
import { wilson } from "../../src/stats/intervals.js";

const share = (successes: number, trials: number) => formatFigure(wilson(successes, trials, Z_95), "share", trials);

describe("a share", () => {
  it.each([
    [27, 100, "27% (19–36%)"],
    [27_180, 100_000, "27.2% (26.9–27.5%)"],
    [2_718_000, 10_000_000, "27.18% (27.15–27.21%)"],
    [0, 100_000, "none in 100,000 (below 0.004%)"],
    [0, 10, "none in 10 (below 28%)"],
    [0, 1_000, "none in 1,000 (below 0.4%)"],
    [100_000, 100_000, "all (above 99.996%)"],
    [1, 100_000, "0.001% (0.0002–0.006%)"],
    [99_999, 100_000, "99.999% (99.994–99.9998%)"],
  ])("of %i in %i reads %s", (successes, trials, text) => {
    expect(share(successes, trials)).toBe(text);
  });

  it("never shows what happened as 0%, nor what failed to as 100%", () => {
    const cases = fc
      .integer({ min: 2, max: 1e12 })
      .chain((n) => fc.tuple(fc.integer({ min: 1, max: n - 1 }), fc.constant(n)));
    fc.assert(
      fc.property(cases, ([successes, trials]) => {
        for (const count of [successes, trials - successes]) {
          expect(formatValue(wilson(count, trials, Z_95), "share")).not.toMatch(/^(0|100)(\.0*)?%|NaN|e/);
        }
      }),
      { seed: 1 },
    );
  });

  it("adds up to 100% with its complement, even at a half", () => {
    for (let wins = 400; wins <= 1_600; wins += 10) {
      const [first, second] = [wins, 2_000 - wins].map((count) => formatValue(wilson(count, 2_000, Z_95), "share"));
      expect(Number.parseFloat(first) + Number.parseFloat(second)).toBe(100);
    }
  });

  it("has no interval when it is exact", () => {
    expect(formatFigure(exactly(0.271_828), "share")).toBe("27.18%");
    expect(formatFigure(exactly(1e-30), "share")).toBe("<0.000001%");
    expect(formatFigure(exactly(1 - 1e-12), "share")).toBe(">99.999999%");
  });
});

it("shows means, quantiles and undefined figures", () => {
  expect(formatFigure({ value: 4.1349, low: 4.1211, high: 4.1487 }, "amount")).toBe("4.13 (4.12–4.15)");
  expect(formatFigure({ value: 12345.6, low: 12340, high: 12351.2 }, "amount")).toBe("12,346 (12,340–12,351)");
  expect(formatFigure({ value: 4, low: 4, high: 5 }, "quantile")).toBe("4 (4–5)");
  expect(formatFigure(exactly(7), "amount")).toBe("7");
  expect(formatFigure(UNDEFINED, "share")).toBe("n/a");
});

it("gives differences a sign, and those of shares in points", () => {
  expect(formatDifference({ value: 0.0231, low: 0.019, high: 0.0272 }, "share")).toBe("+2.3 points (+1.9 to +2.7)");
  expect(formatDifference({ value: -0.14, low: -0.17, high: -0.11 }, "amount")).toBe("-0.14 (-0.17 to -0.11)");
  expect(formatDifference({ value: -0.0001, low: -0.02, high: 0.02 }, "amount")).toBe("0 (-0.02 to +0.02)");
  expect(formatDifference(exactly(0), "share")).toBe("0 points");
});

it("never rounds the end of an interval across 0", () => {
  expect(formatDifference({ value: 0.004, low: 0.0002, high: 0.0078 }, "share")).toBe("+0.4 points (+0.02 to +0.8)");
});

it("writes plain numbers, data and lists of words", () => {
  expect([0.45, 0.125, 1, 0].map((value) => formatNumber(value, "share"))).toEqual(["45%", "12.5%", "100%", "0%"]);
  expect([100, 3.25, 0.0004].map((value) => formatNumber(value, "amount"))).toEqual(["100", "3.25", "0.0004"]);
  expect(formatData([1, { a: "b" }, null])).toBe("[1, { a: b }, not set]");
  expect(joinWords(["a", "b", "c", "d"], 2)).toBe("a, b and 2 more");
});
