import { expect, test } from "vitest";
import { sweep } from "../../src/experiments/sweep.js";
import { twins, vary } from "./duels.js";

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
