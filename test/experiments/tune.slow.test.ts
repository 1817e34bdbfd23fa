import { describe, expect, test } from "vitest";
import { SeededChance } from "../../src/chance/seeded.js";
import { Grid, gridAxis, type Point } from "../../src/experiments/tune/grid.js";
import { searchGrid } from "../../src/experiments/tune/grid-search.js";
import { goalOf, parseTarget } from "../../src/experiments/tune/targets.js";
import { tune } from "../../src/experiments/tune.js";
import { render } from "../../src/report/render.js";
import { tuneReport } from "../../src/report/views/tune.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { run } from "../../src/simulate/run.js";
import type { Job } from "../../src/simulate/runner.js";
import { playJob } from "../../src/simulate/trials.js";
import { exact, exactGrid, twins, vary } from "./duels.js";

async function tuned(scenario: Scenario, typed: string[], target: string, options = {}) {
  const result = await tune(scenario, vary(scenario, ...typed), parseTarget(target, scenario), {
    trials: 10_000,
    ...options,
  });
  return { ...result, text: render(tuneReport(scenario, result), "text").replace(/\s+/g, " ") };
}

describe("against exact answers", () => {
  const TODAY = [6, 5, 15];
  const RANGES = ["sides.red.Red.hp=3..10", "sides.red.Red.ac=1..7", "sides.red.Red.thac0=12..17"];

  test("it takes the fewest steps among the settings within 0.01, without the whole grid", async () => {
    const scenario = await twins();
    const grid = (await exactGrid(scenario, "win_rate.red", vary(scenario, ...RANGES))).map((point) => ({
      ...point,
      steps: point.values.reduce((sum: number, value, axis) => sum + Math.abs(Number(value) - TODAY[axis]), 0),
    }));
    for (const [seed, target] of [0.3, 0.62, 0.7, 0.8].entries()) {
      const fewest = (within: number) =>
        Math.min(...grid.filter(({ value }) => Math.abs(value - target) <= within).map(({ steps }) => steps));
      const { reached, best, tried } = await tuned({ ...scenario, seed }, RANGES, `win_rate.red=${target}`);
      const truth = grid.find(({ values }) => values.join() === Object.values(best.values).join());
      // No sample can settle a point on the very edge: 0.004 is a little over two standard errors at 80,000 trials.
      expect(reached).toBe(true);
      expect(Math.abs((truth?.value ?? 0) - target)).toBeLessThan(0.01 + 0.004);
      expect(best.steps).toBe(truth?.steps);
      expect(best.steps).toBeLessThanOrEqual(fewest(0.01 - 0.004));
      expect(tried.length).toBeLessThan(grid.length);
      expect(tried.reduce((sum, { trials }) => sum + trials, 0)).toBeLessThan((grid.length * 10_000) / 10);
    }
  });

  test("it finds a planted optimum in a range that leaves today's value out", async () => {
    const scenario = await twins("sides.blue.Blue.hp=14");
    const target = await exact(scenario, "win_rate.red", [{ path: "sides.red.Red.hp", value: 13 }]);
    const { best, today, text } = await tuned(scenario, ["sides.red.Red.hp=10..40"], `win_rate.red=${target}`);
    expect([best.values, best.steps, today.values]).toEqual([{ "sides.red.Red.hp": 13 }, 4, { "sides.red.Red.hp": 6 }]);
    expect(text).toContain("--set sides.red.Red.hp=13");
  });

  test("it chooses among dice", async () => {
    const scenario = await twins();
    const target = await exact(scenario, "win_rate.red", [{ path: "sides.red.Red.attacks", value: ["1d8"] }]);
    const { best } = await tuned(
      scenario,
      ["sides.red.Red.attacks=[1d12],[1d2],[1d8],[1d6]"],
      `win_rate.red=${target}`,
    );
    expect(Object.values(best.values)).toEqual([["1d8"]]);
  });
});

test("the reported figure comes from trials that the search did not use, and the flags repeat it", async () => {
  const jobs: Job[] = [];
  const play = async (job: Job) => playJob(jobs[jobs.push(job) - 1]);
  const runner = { size: 1, play };
  const { best, between } = await tuned(await twins(), ["sides.red.Red.hp=1..20"], "win_rate.red=80%", {
    trials: 1000,
    runner,
  });
  const early = jobs.filter(({ first }) => first <= 1000);
  // Today's settings, and the two values between which the target lies.
  expect(between).toHaveLength(2);
  expect(early.reduce((sum, { count }) => sum + count, 0)).toBe(3 * 1000);
  expect(jobs.slice(-early.length)).toEqual(early);
  expect((await run(await twins(...best.set, "trials=1000"))).metrics).toEqual(best.metrics);
});

test("a target out of reach gives the nearest end, and says so", async () => {
  const { reached, best, text } = await tuned(await twins(), ["sides.red.Red.hp=4..8"], "win_rate.red=0.95");
  expect([reached, best.set]).toEqual([false, ["sides.red.Red.hp=8"]]);
  expect(text).toMatch(/cannot be reached.*stays below the target/);
});

test("a target between two steps names both", async () => {
  const { reached, text } = await tuned(await twins(), ["sides.blue.Blue.count=1..9"], "win_rate.red=0.3");
  expect(reached).toBe(false);
  expect(text).toMatch(/lies between 1 and 2 for the Blue count: .* at 1, and .* at 2\./);
});

test("a path that changes nothing is left as it is", async () => {
  const scenario = await twins();
  const idle = "rules.missiles.into_melee_penalty=-5..-3";
  const flat = await tuned(scenario, [idle], "win_rate.red=0.9", { trials: 1000 });
  expect([flat.reached, flat.best.set]).toEqual([false, []]);
  expect(flat.text).toContain("hardly moves");
  const { best } = await tuned(scenario, [idle, "sides.red.Red.hp=4..8"], "win_rate.red=0.95", { trials: 2000 });
  expect(best.set).toEqual(["sides.red.Red.hp=8"]);
});

test("today's settings win when they meet the target", async () => {
  const scenario = await twins();
  const target = (await exact(scenario, "win_rate.red")) + 0.002;
  const { best, text } = await tuned(scenario, ["sides.red.Red.hp=1..12"], `win_rate.red=${target}`);
  expect([best.steps, best.set]).toEqual([0, []]);
  expect(text).toContain("already meet");
});

test("settings that are invalid, or give the metric no value, are passed over", async () => {
  const invalid = await tuned(await twins(), ["sides.blue.Blue.count=1,2,1000"], "win_rate.red=0", { trials: 500 });
  expect(invalid.best.set).toEqual(["sides.blue.Blue.count=2"]);
  expect(invalid.invalid.map(({ values }) => Object.values(values))).toEqual([[1000]]);
  const { best } = await tuned(await twins(), ["max_rounds=1,50"], "comeback_rate=0", { trials: 500 });
  expect(best.values).toEqual({ max_rounds: 50 });
  await expect(tuned(await twins(), ["max_rounds=1"], "comeback_rate=0")).rejects.toThrow(/no value under any/);
  await expect(tuned(await twins(), ["sides.blue.Blue.count=1000"], "draw_rate=0")).rejects.toThrow(/count=1000/);
});

test.each([
  ["win_rate.red", /METRIC=VALUE/],
  ["win_rate.rde=0.5", /Did you mean "win_rate.red"/],
  ["win_rate.red=50", /is a share/],
  ["win_rate.red=0,5", /decimal point/],
  ["win_rate.red=", /must be a number/],
  ["rounds.mean=-1", /never below 0/],
])("the target %s is refused", async (target, message) => {
  await expect(tuned(await twins(), ["sides.red.Red.hp=1..3"], target)).rejects.toThrow(message);
});

describe("the search, on planted shapes", () => {
  async function found(sizes: number[], today: number[], shape: (point: Point) => number | null) {
    const grid = new Grid(sizes.map((size, axis) => gridAxis([...Array(size).keys()], today[axis])));
    const { hits, probes } = await searchGrid({
      grid,
      goals: [goalOf({ metric: "", value: 0.5 }, 0.01)],
      levels: [400, 1600, 6400, 25_000, 100_000, 800_000],
      budget: 3e6,
      measure: async (points, trials) =>
        points.map(shape).map((value) => {
          const half = 1.5 / Math.sqrt(trials);
          return value === null ? undefined : [{ value, low: value - half, high: value + half }];
        }),
    });
    return { points: hits.map(({ point }) => point), share: probes.length / grid.size };
  }

  test("a hump gives its nearer flank", async () => {
    expect((await found([60], [45], ([x]) => 0.8 - 0.03 * Math.abs(x - 22))).points).toEqual([[32]]);
  });

  test("a narrow peak on the way to a far crossing is not missed", async () => {
    expect((await found([40], [0], ([x]) => (x === 7 || x === 30 ? 0.5 : x > 30 ? 0.9 : 0.2))).points).toEqual([[7]]);
  });

  test("a plateau on the target gives its near edge", async () => {
    expect((await found([500], [0], ([x]) => Math.min(0.5, x * 0.004))).points).toEqual([[123]]);
  });

  test("the target is found beside values where the metric ends", async () => {
    expect((await found([100], [0], ([x]) => (x > 61 ? null : x === 61 ? 0.5 : 0.1))).points).toEqual([[61]]);
  });

  test("of 160,000 settings, it uses up the strongest axis and then the next", async () => {
    const shape = ([a, b, c, d]: Point) => 0.1 + 0.002 * a + 0.03 * (b - 10) + 0.0205 * (10 - c) + 0.001 * d;
    const { points, share } = await found([20, 20, 20, 20], [0, 10, 10, 0], shape);
    expect(points).toEqual([[0, 19, 4, 0]]);
    expect(share).toBeLessThan(0.01);
  });

  test("steps count places from today's value, listed or not", () => {
    expect(gridAxis([10, 20, 30, 40], 25).steps).toEqual([2, 1, 1, 2]);
    expect(gridAxis([10, 20, 30], 99).steps).toEqual([3, 2, 1]);
    expect(gridAxis(["far", "long", "close"], "far").steps).toEqual([0, 1, 2]);
    expect(gridAxis(["far", "long"], "clinch").steps).toEqual([1, 1]);
  });
});

test("on a fine grid, a noisy search does not stop on the edge of the tolerance", async () => {
  const truth = ([a, b]: Point) => 0.3 + 0.0031 * a + 0.0017 * b;
  const [levels, misses] = [[400, 1600, 6400, 25_000, 100_000, 300_000, 800_000], []];
  for (let seed = 1; seed <= 16; seed++) {
    const chance = new SeededChance(seed);
    chance.begin(1);
    const normal = () =>
      Array.from({ length: 12 }, () => chance.die(1000) / 1000).reduce((sum, draw) => sum + draw, -6.006);
    const { hits } = await searchGrid({
      grid: new Grid([0, 1].map(() => gridAxis([...Array(100).keys()], 0))),
      goals: [goalOf({ metric: "", value: 0.4 + seed / 120 }, 0.01)],
      finalTrials: 100_000,
      levels,
      budget: 2e6,
      measure: async (points, trials) =>
        points.map((point) => {
          const error = 0.5 / Math.sqrt(trials);
          const value = truth(point) + error * normal();
          return [{ value, low: value - 3 * error, high: value + 3 * error }];
        }),
    });
    misses.push(Math.abs(truth(hits[0].point) - 0.4 - seed / 120));
  }
  expect(Math.max(...misses)).toBeLessThanOrEqual(0.01);
});
