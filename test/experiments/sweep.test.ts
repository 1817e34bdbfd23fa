import { expect, test } from "vitest";
import { planSweep, sweep, sweepJobs, sweepResult } from "../../src/experiments/sweep.js";
import { render } from "../../src/report/render.js";
import { sweepReport } from "../../src/report/views/sweep.js";
import { playJob } from "../../src/simulate/trials.js";
import { twins, vary } from "./duels.js";

async function swept(typed: string[], options = {}, ...set: string[]) {
  const scenario = await twins(...set);
  const result = await sweep(scenario, vary(scenario, ...typed), { trials: 4000, ...options });
  return { result, report: sweepReport(scenario, result) };
}

test("twins turn even where they are alike, though draws keep both below one half", async () => {
  const { result, report } = await swept(["sides.red.Red.hp=9,3,6,4,8"]);
  expect(result.points.map(({ favoured }) => favoured)).toEqual(["blue", "blue", null, "red", "red"]);
  expect(result.points[2].metrics.draw_rate.low).toBeGreaterThan(0);
  expect(result.turns).toEqual([
    { values: {}, from: { value: 4, favoured: "blue" }, to: { value: 8, favoured: "red" }, even: [6] },
  ]);
  expect(report.verdict).toContain("turns even with the Red's hp between 4 and 8");
});

test("a few trials claim no turn", async () => {
  const { result, report } = await swept(["sides.red.Red.hp=5..7"], { trials: 3 });
  expect(result.turns).toEqual([]);
  expect(report.verdict).toContain("too close to call at every value");
});

test("a map has a turn in each of its rows", async () => {
  const { result } = await swept(["sides.red.Red.hp=2..10:2", "sides.blue.Blue.hp=4,8"]);
  expect(result.turns.map(({ values, even }) => [values, even])).toEqual([
    [{ "sides.blue.Blue.hp": 4 }, [4]],
    [{ "sides.blue.Blue.hp": 8 }, [8]],
  ]);
});

test("dice stay in their listed order, and a rule that is never used moves nothing", async () => {
  const { result, report } = await swept(["rules.weapons.dagger.damage=1d8,1d4,2d6"], { metric: "Rounds.Mean" });
  expect(result.points.map(({ values }) => Object.values(values))).toEqual([["1d8"], ["1d4"], ["2d6"]]);
  expect(report.verdict).toContain("The mean number of rounds does not move");
});

test("a fight that nobody can win is not called even", async () => {
  const { report } = await swept(["sides.red.Red.hp=50,60"], { metric: "comeback_rate" }, "max_rounds=1");
  expect(report.verdict).toMatch(/nobody wins at every value.*share of comebacks has no value/);
  expect(report.warnings?.[0]).toContain("time out");
});

test("a setting that takes the metric away leaves it undefined there", async () => {
  const { result } = await swept(["sides.red.Red.name=Red,Rose"], { metric: "hp_left.Red", trials: 10 });
  expect(result.points.map(({ metrics }) => metrics["hp_left.Red"].value === null)).toEqual([false, true]);
});

test("a plan survives JSON, and its jobs give the same result wherever they are played", async () => {
  const scenario = await twins();
  const axes = vary(scenario, "sides.red.Red.hp=4..6");
  const plan = JSON.parse(JSON.stringify(planSweep(scenario, axes, { trials: 300 })));
  expect(sweepResult(plan, sweepJobs(plan).map(playJob))).toEqual(await sweep(scenario, axes, { trials: 300 }));
});

test("the CSV has a row for each metric of each point", async () => {
  const { result, report } = await swept(["sides.red.Red.hp=4,5"], { trials: 10 });
  const lines = render(report, "csv").trim().split("\n");
  expect(lines[0]).toBe("sides.red.Red.hp,metric,value,low,high");
  expect(lines).toHaveLength(1 + 2 * Object.keys(result.points[0].metrics).length);
});

test.each([
  [[], /needs --vary/],
  [["trials=10,20"], /Use --trials/],
  [["sides.red.Red.hp=1,2", "sides.red.Red.ac=1,2", "max_rounds=1,2"], /at most 2/],
  [["sides.red.Red.hp=1,2", "sides.red.Red.hp=3"], /twice/],
  [["sides.red.Red.hp=1..101", "sides.blue.Blue.hp=1..100"], /10,100 points.*limit is 10,000/],
  [["sides.red.Red.count=1,1000"], /count=1000/],
])("%j is refused", async (typed, message) => {
  await expect(swept(typed)).rejects.toThrow(message);
});
