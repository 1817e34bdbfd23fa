/** `odds` against sums that are worked out here, by walking every roll or by a closed form. */
import { describe, expect, it } from "vitest";
import { loadExperiment, odds, parseScenario, perform, renderReport } from "../../src/index.js";
import { workspace } from "../support/cli.js";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const sorted = (dice) => dice.toSorted((a, b) => b - a);
const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

function everyRoll(sizes, score) {
  const rolls = sizes.reduce(
    (all, size) => all.flatMap((dice) => Array.from({ length: size }, (_, face) => [...dice, face + 1])),
    [[]],
  );
  const chances = new Map();
  for (const value of rolls.map((dice) => Number(score(dice))))
    chances.set(value, (chances.get(value) ?? 0) + 1 / rolls.length);
  return [...chances].sort(([a], [b]) => a - b);
}

const problemOf = (formula, options) => {
  try {
    return odds(formula, options);
  } catch (error) {
    return error.problems[0];
  }
};

it.each([
  ["4d6kh3", [6, 6, 6, 6], (dice) => sum(sorted(dice).slice(0, 3))],
  ["4d6kh3 >= 15", [6, 6, 6, 6], (dice) => sum(sorted(dice).slice(0, 3)) >= 15],
  ["5d4kl2 - d6", [4, 4, 4, 4, 4, 6], (dice) => sum(sorted(dice.slice(0, 5)).slice(3)) - dice[5]],
  ["count(4d6kh2 >= 5)", [6, 6, 6, 6], (dice) => sorted(dice).filter((die, place) => place < 2 && die >= 5).length],
  ["(d3)d4", [3, 4, 4, 4], ([count, ...dice]) => sum(dice.slice(0, count))],
  ["count(3d4 > d4)", [4, 4, 4, 4], ([bar, ...dice]) => dice.filter((die) => die > bar).length],
  ["d4 < d6 <= d8", [4, 6, 8], ([a, b, c]) => a < b && b <= c],
  ["d4 > 2 and not d6 == 1 or d2 == 1", [4, 6, 2], ([a, b, c]) => (a > 2 && b !== 1) || c === 1],
  ["max(d6, d8, 3) / 2 - abs(d4 - 3)", [6, 8, 4], ([a, b, c]) => Math.max(a, b, 3) / 2 - Math.abs(c - 3)],
  ["if(d6 % 2 == 0, d4, -1)", [6, 4], ([a, b]) => (a % 2 === 0 ? b : -1)],
  ["-d6 * round(d4 / 2)", [6, 4], ([a, b]) => -a * Math.ceil(b / 2)],
])("%s has the chances of every roll counted", (formula, sizes, score) => {
  const wanted = everyRoll(sizes, score);
  expect(odds(formula)).toMatchObject({
    mean: expect.closeTo(sum(wanted.map(([value, p]) => value * p)), 11),
    distribution: wanted.map(([value, p], at) => ({
      value,
      p: expect.closeTo(p, 12),
      at_least: expect.closeTo(sum(wanted.slice(at).map(([, above]) => above)), 12),
    })),
  });
});

it("counts a pool of 100 as the binomial does", () => {
  const { distribution } = odds("count(100d6 >= 5)");
  expect(distribution).toHaveLength(101);
  for (const { value, p } of distribution)
    expect(p / (choose(100, value) * 3 ** -value * 1.5 ** (value - 100))).toBeCloseTo(1, 10);
});

it("gives 20d6kh10 the mean of its order statistics", () => {
  // Each face adds one for each kept die that reaches it.
  const kept = (p) =>
    sum(Array.from({ length: 21 }, (_, n) => Math.min(10, n) * choose(20, n) * p ** n * (1 - p) ** (20 - n)));
  expect(odds("20d6kh10").mean).toBeCloseTo(sum([1, 2, 3, 4, 5, 6].map((faces) => kept(faces / 6))), 10);
});

it("stops an exploding die at ten rolls", () => {
  expect(odds("d2!").distribution.slice(-2)).toMatchObject([19, 20].map((value) => ({ value, p: 2 ** -10 })));
});

describe("a name", () => {
  it("takes each value in turn, dice too", () => {
    const vary = [
      { path: "blade", values: ["d4", "2-12"] },
      { path: "Target.Armour", values: [0, 1] },
    ];
    const { points } = odds("blade + might - target.armour", { set: { might: 1 }, vary });
    expect(points.map(({ mean }) => mean)).toEqual([3.5, 2.5, 8, 7]);
    expect(points[3].values).toEqual({ blade: "2-12", "Target.Armour": 1 });
  });

  it("may be a game's number, table or stat, which is rolled anew", async () => {
    const { rules } = await parseScenario(`{ system: custom, sides: { a: [{ name: A }], b: [{ name: B }] },
      rules: { stats: { level: 2, blade: (level)d2 }, numbers: { edge: 1 }, tables: { harm: { 3: 10, 1: 1 } } } }`);
    expect(odds("harm(d4 - edge)", { rules }).mean).toBe(3);
    expect(odds("count(blade == 2)", { rules }).mean).toBe(1);
    expect(odds("blade == blade", { rules, set: { level: 1 } }).mean).toBe(0.5);
    expect(odds("target.blade - blade", { rules, set: { "target.level": 4 } }).mean).toBe(3);
  });

  it("may guard a division", () => {
    expect(odds("n > 0 and (6 / n)d6 > 0", { vary: [{ path: "n", values: [0, 2] }] }).points).toMatchObject([
      { mean: 0 },
      { mean: 1 },
    ]);
  });
});

it.each([
  ["d20 + skil", { set: { skill: 1 } }, 7, /Did you mean "skill"/],
  ["d20 + skill", {}, 7, /--vary skill=1..5/],
  ["4d6kh3 15", {}, 8, /in quotes/],
  ["1 + blade", { set: { blade: "sharp" } }, 5, /not dice/],
  ["d6 / (d2 - 1)", {}, 1, /divide by zero/],
  ["1000d1000", {}, 1, /too many outcomes/],
  ["d20", { set: { skill: 1 } }, undefined, /does not read "skill"/],
  ["(n)d6", { vary: [{ path: "n", values: [1, 2000] }] }, 1, /With n=2000: .*1,000 dice/],
])("%s is refused", (formula, options, column, message) => {
  const problem = problemOf(formula, options);
  expect([problem.position?.column, problem.message]).toEqual([column, expect.stringMatching(message)]);
});

it.each([
  ["4d6kh3 >= 15", {}, /The chance of a yes is 23.15%/],
  ["100d6 < 590", {}, /About 1 roll in 1.4e\+64 gives a no/],
  ["2d6", {}, /7 +16.67% +58.33% +█/],
  ["100d6", {}, /350 to 354 +11.\d+% +51.17%/],
  ["2 + 2", {}, /always 4/],
  ["count((n)d6 >= 5)", { vary: "n=1..3" }, /3 +70.4% +25.9% +3.7%/],
  ["d10 + a > b", { vary: ["a=0..0.5:0.5", "b=3,4"] }, /0.5 +80.00% +70.00%/],
])("the report on %s", async (formula, typed, wanted) => {
  const { report } = await perform(await loadExperiment("odds"), [formula], typed);
  expect(await renderReport(report, "text")).toMatch(wanted);
});

it("the command joins its words, reads a rule file, and writes a page with a chart", async () => {
  const space = workspace({ "game.yaml": "stats: { might: 2 }\nnumbers: { edge: 1 }" });
  expect(
    (await space.json("odds", "d6", "+", "might", "+", "edge", "--rules", "game.yaml", "--set", "edge=3")).mean,
  ).toBe(8.5);
  expect((await space.run("odds", "--", "-d6 + 3")).stdout).toContain("The mean is -0.5");
  for (const formula of ["-d6 + 3", "-4 + d6", "-(d6 - 3)"])
    expect((await space.json("odds", formula)).mean).toBeCloseTo(-0.5, 9);
  expect(space.read("reports/odds.html")).toContain("<svg");
});
