import { sampleStandardDeviation } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { Z_95 } from "../../src/stats/figure.js";
import { meanFigure, pairedDifference, shareFigure, wilson } from "../../src/stats/intervals.js";
import { quantileFigure, quantileOf } from "../../src/stats/quantiles.js";
import { ExactSums } from "../../src/stats/sums.js";

const dot = (a, b) => a.reduce((sum, value, index) => sum + BigInt(value) * BigInt(b[index]), 0n);
const ones = (list) => list.map(() => 1);
const repeat = (list, times) => Array.from({ length: times }, () => list).flat();
const halfWidth = ({ low, high }) => (high - low) / 2;

function sumsOf(x, y = ones(x)) {
  const [trials, informative] = [x.length, y.filter(Boolean).length];
  return { trials, informative, x: dot(x, ones(x)), y: dot(y, ones(y)), xx: dot(x, x), xy: dot(x, y), yy: dot(y, y) };
}

function paired(xa, xb, ya = ones(xa), yb = ones(xb)) {
  const cross = { xaxb: dot(xa, xb), xayb: dot(xa, yb), yaxb: dot(ya, xb), yayb: dot(ya, yb) };
  return pairedDifference(sumsOf(xa, ya), sumsOf(xb, yb), cross, Z_95);
}

describe("a share", () => {
  // The worked examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ])("%i of %i has Wilson's published interval", (successes, trials, low, high) => {
    expect(wilson(successes, trials, Z_95)).toMatchObject({
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  });

  test("is pinned at its ends", () => {
    expect([wilson(0, 99_999, Z_95).low, wilson(99_999, 99_999, Z_95).high]).toEqual([0, 1]);
  });

  test("of members who always share one fate is no surer than that of one member", () => {
    const fates = repeat([1, 0, 0, 0], 500);
    const group = sumsOf(
      fates.map((down) => down * 5),
      fates.map(() => 5),
    );
    expect(halfWidth(shareFigure(group, Z_95))).toBeCloseTo(halfWidth(wilson(500, 2000, Z_95)), 4);
  });

  test("of tries agrees with the delta method worked by hand", () => {
    const [hits, attacks] = [repeat([1, 4, 0, 2, 0], 2000), repeat([3, 5, 2, 6, 0], 2000)];
    const residuals = hits.map((hit, trial) => hit - (7 / 16) * attacks[trial]);
    const error = sampleStandardDeviation(residuals) / Math.sqrt(10_000) / (16 / 5);
    const figure = shareFigure(sumsOf(hits, attacks), Z_95);
    expect(figure.value).toBe(7 / 16);
    expect(halfWidth(figure) / (Z_95 * error)).toBeCloseTo(1, 3);
  });

  test("of two trials is not made sure by their happening to agree", () => {
    expect(halfWidth(shareFigure(sumsOf([1, 5], [2, 11]), Z_95))).toBeGreaterThan(0.3);
  });

  test("is undefined with no tries, and unsure after one trial", () => {
    expect(shareFigure(sumsOf([0, 0], [0, 0]), Z_95)).toEqual({ value: null, low: null, high: null });
    expect(shareFigure(sumsOf([3], [3]), Z_95).low).toBeLessThan(0.25);
  });
});

describe("a mean", () => {
  test("loses nothing to rounding when the values are huge and close together", () => {
    const offsets = repeat([0, 1, 2, 5], 250);
    const figure = meanFigure(sumsOf(offsets.map((offset) => 1e9 + offset)), Z_95);
    expect(halfWidth(figure)).toBeCloseTo((Z_95 * sampleStandardDeviation(offsets)) / Math.sqrt(1000), 6);
  });

  test("of something seen once reaches higher than of something never seen, and stays above 0", () => {
    const [once, never] = [1, 0].map((seen) => meanFigure(sumsOf([seen, ...repeat([0], 999)]), 4));
    expect(once.high).toBeGreaterThan(never.high);
    expect(once.low).toBeGreaterThan(0);
  });

  test("of something never seen still has room above 0", () => {
    expect(meanFigure(sumsOf(repeat([0], 1000)), Z_95).high).toBeCloseTo(0.0038, 4);
  });

  test("over a fight that three trials reached is not made sure by their happening to agree", () => {
    const reached = [1, 1, 1, ...repeat([0], 9997)];
    const { value, low, high } = meanFigure(
      sumsOf(
        reached.map((was) => was * 4),
        reached,
      ),
      Z_95,
    );
    expect(value).toBe(4);
    expect(low).toBeLessThan(2);
    expect(high).toBeGreaterThan(8);
    expect(meanFigure(sumsOf(repeat([0], 10_000), reached), Z_95)).toEqual(wilson(0, 3, Z_95));
  });
});

describe("a paired difference", () => {
  test("has the spread of the per-trial differences", () => {
    const [a, b] = [repeat([10, 50, 90, 20], 500), repeat([11, 53, 89, 22], 500)];
    const error = sampleStandardDeviation(b.map((value, trial) => value - a[trial])) / Math.sqrt(2000);
    expect(paired(a, b).value).toBe(1.25);
    expect(halfWidth(paired(a, b))).toBeCloseTo(Z_95 * error, 4);
  });

  test("of ratios is exactly 0 when no trial differs", () => {
    expect(paired([1, 2, 0], [1, 2, 0], [3, 2, 4], [3, 2, 4])).toEqual({ value: 0, low: 0, high: 0 });
  });

  test("is not called real on the strength of four trials", () => {
    expect(paired(repeat([0], 1000), [1, 1, 1, 1, ...repeat([0], 996)]).low).toBeLessThan(0);
  });
});

describe("a quantile", () => {
  test("is the least value with that share at or below it", () => {
    expect([0.1, 0.5, 0.9].map((share) => quantileOf([0, 3, 12, 0, 12, 3], share))).toEqual([1, 2, 4]);
  });

  test("of 1 to 100 has the textbook order statistics, the 40th and the 61st", () => {
    expect(quantileFigure([0, ...repeat([1], 100)], 0.5, Z_95)).toEqual({ value: 50, low: 40, high: 61 });
  });
});

test("sums stay exact past 2^53", () => {
  const sums = new ExactSums(1);
  for (let count = 0; count < 1000; count++) {
    sums.add(0, 999_999_937, 999_999_937);
    sums.add(0, 3, 1);
  }
  expect(sums.total(0)).toBe(1000n * (999_999_937n ** 2n + 3n));
});
