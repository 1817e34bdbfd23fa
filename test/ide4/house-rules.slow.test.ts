import { expect, it } from "vitest";
import { tactics } from "../../src/experiments/tactics.js";
import { parseTarget } from "../../src/experiments/tune/targets.js";
import { tune } from "../../src/experiments/tune.js";
import { fileSource } from "../../src/node/files.js";
import { readScenario } from "../../src/scenario/read.js";
import { withSettings } from "../../src/scenario/settings.js";
import { play } from "./sampled.js";

const BONUS = "rules.numbers.feint_bonus";
const feint = async (value: number) =>
  withSettings(await readScenario("scenarios/house-rules/feint.yaml", fileSource), [{ path: BONUS, value }]);

it.each([
  [100, true],
  [0, false],
])("with a bonus of %i, tactics takes up the feint: %s", async (bonus, pays) => {
  const { policies, difference } = await tactics(await feint(bonus), { side: "plain", effort: 0.1, trials: 30_000 });
  expect(policies.Soldier.some((entry) => entry.do === "feint")).toBe(pays);
  if (pays) expect(difference.low).toBeGreaterThan(0.03);
});

it("tune finds the bonus that makes the feint fair", async () => {
  const scenario = await feint(100);
  const values = Array.from({ length: 51 }, (_, step) => 2 * step);
  const target = parseTarget("win_rate.tricky=0.5", scenario);
  const { reached, best } = await tune(scenario, [{ path: BONUS, values }], target, { trials: 10_000 });
  expect(reached).toBe(true);
  const fresh = play({ ...(await feint(Number(best.values[BONUS]))), seed: 2 }, 40_000);
  expect(Math.abs(fresh.value("win_rate.tricky") - 0.5)).toBeLessThan(0.02);
});
