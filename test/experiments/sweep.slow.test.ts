import { expect, test } from "vitest";
import { sweep } from "../../src/experiments/sweep.js";
import { withSettings } from "../../src/scenario/settings.js";
import { run } from "../../src/simulate/run.js";
import { errorsFrom, exactGrid, reference, twins, vary } from "./duels.js";

test("a large sweep keeps the fight's metrics and the one asked for", async () => {
  const scenario = await twins();
  const result = await sweep(scenario, vary(scenario, "sides.red.Red.hp=1..1001"), {
    trials: 1,
    metric: "hp_left.Red",
  });
  const kept = Object.keys(result.points[1000].metrics);
  expect(kept).toEqual(expect.arrayContaining(["win_rate.blue", "rounds.mean", "wipe_rate.red", "hp_left.Red"]));
  expect(kept).not.toContain("hp_left.Blue");
});

test("every point of a map agrees with the exact answer", async () => {
  const scenario = await twins();
  const axes = vary(scenario, "sides.red.Red.hp=4..8:2", "sides.blue.Blue.ac=2,8");
  const { points } = await sweep(scenario, axes, { trials: 5000 });
  const truth = await exactGrid(scenario, "win_rate.red", axes);
  expect(points.map(({ values }) => Object.values(values))).toEqual(truth.map(({ values }) => values));
  for (const [index, { metrics }] of points.entries()) {
    expect(errorsFrom(truth[index].value, metrics["win_rate.red"])).toBeLessThan(4);
  }
});

test("a point is what run gives under that setting", async () => {
  const scenario = await reference("spear-vs-dagger", "trials=500");
  const { points } = await sweep(scenario, vary(scenario, "rules.stamina.cost.rush=1,3"));
  const alone = await run(withSettings(scenario, [{ path: "rules.stamina.cost.rush", value: 3 }]));
  expect(points[1].metrics).toEqual(alone.metrics);
});
