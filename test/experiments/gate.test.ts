import { describe, expect, it } from "vitest";
import { judgeDrift, judgeExpectation } from "../../src/experiments/gate.js";
import { exactly, UNDEFINED } from "../../src/stats/figure.js";

const around = (value: number, reach: number) => ({ value, low: value - reach, high: value + reach });
const sample = (value: number, reach: number, trials = 100_000) => ({ figure: around(value, reach), trials });

describe("an expectation", () => {
  const range = { metric: "win_rate.a", min: 0.4, max: 0.6 };

  it.each([
    ["passes with its interval inside the range", around(0.5, 0.05), "pass"],
    ["passes on the very edge", exactly(0.6), "pass"],
    ["is undecided when the value is inside and the interval is not", around(0.59, 0.02), "undecided"],
    ["is undecided when the value is outside and the interval is not", around(0.39, 0.02), "undecided"],
    ["fails wholly above", around(0.63, 0.02), "fail"],
    ["fails wholly below", around(0.37, 0.02), "fail"],
    ["fails when undefined", UNDEFINED, "fail"],
  ])("%s", (_, found, judgement) => {
    expect(judgeExpectation(range, found)).toBe(judgement);
  });

  it("has no bound at an end that is left out, and a bound of 0 is a bound", () => {
    expect(judgeExpectation({ metric: "m", min: 2 }, around(1e6, 1))).toBe("pass");
    expect(judgeExpectation({ metric: "m", max: 0 }, around(0.5, 0.1))).toBe("fail");
  });
});

describe("drift", () => {
  it.each([
    ["passes within a point, however certain", sample(0.5, 0.001), sample(0.509, 0.001), "pass"],
    ["passes at exactly a point", sample(0.5, 0), sample(0.51, 0), "pass"],
    ["fails beyond a point when certain", sample(0.5, 0.001), sample(0.489, 0.001), "fail"],
    ["is undecided beyond a point when uncertain", sample(0.5, 0.02), sample(0.52, 0.02), "undecided"],
    ["counts the baseline's own error", sample(0.5, 0.03, 4_000), sample(0.52, 0.001, 4e6), "undecided"],
  ])("of a share %s", (_, before, now, judgement) => {
    expect(judgeDrift(before, now, "share").judgement).toBe(judgement);
  });

  it("has Newcombe's interval", () => {
    // His example of 56/70 against 48/80, from their Wilson intervals: 0.2 (0.0524 to 0.3339).
    const now = { figure: { value: 0.8, low: 0.69183, high: 0.87695 }, trials: 70 };
    const before = { figure: { value: 0.6, low: 0.49045, high: 0.70038 }, trials: 80 };
    const { change } = judgeDrift(before, now, "share");
    expect(change.low).toBeCloseTo(0.0524, 4);
    expect(change.high).toBeCloseTo(0.3339, 4);
  });

  it("allows a mean 2%, and at least 0.01", () => {
    expect(judgeDrift(sample(10, 0), sample(10.19, 0), "amount")).toMatchObject({ judgement: "pass", tolerance: 0.2 });
    expect(judgeDrift(sample(10, 0), sample(10.21, 0), "amount").judgement).toBe("fail");
    expect(judgeDrift(sample(0.1, 0), sample(0.109, 0), "amount")).toMatchObject({
      judgement: "pass",
      tolerance: 0.01,
    });
    expect(judgeDrift(sample(0.1, 0), sample(0.111, 0), "amount").judgement).toBe("fail");
  });

  it("shows a quantile's change and never fails on it", () => {
    expect(judgeDrift(sample(4, 0), sample(9, 0), "quantile")).toEqual({
      judgement: "pass",
      change: exactly(5),
      tolerance: null,
    });
  });

  it("does not take a mean of rare events for certain in the run that saw none", () => {
    // 20 blows of 30 damage in 16,000 fights: a run of 1,000 sees none 29% of the time.
    const many = sample(0.0375, 0.0335, 16_000);
    const none = sample(0, 0, 1_000);
    expect(judgeDrift(none, many, "amount").judgement).toBe("undecided");
    expect(judgeDrift(many, none, "amount").judgement).toBe("undecided");
    expect(judgeDrift(none, sample(3, 0.05, 1_000), "amount").judgement).toBe("fail");
  });

  it("fails a figure that has become undefined, unless it rested on a few events", () => {
    const vanished = { figure: UNDEFINED, trials: 100_000 };
    expect(judgeDrift(sample(0.5, 0.01), vanished, "share").judgement).toBe("fail");
    expect(judgeDrift(sample(0.5, 0.45), vanished, "share").judgement).toBe("undecided");
    expect(judgeDrift(sample(0.5, 0.1), { ...vanished, trials: 100 }, "share").judgement).toBe("undecided");
  });
});
