import { expect, onTestFinished, test, vi } from "vitest";
import { LeverSearch } from "../../src/experiments/tune/lever-search.js";
import * as shortfall from "../../src/experiments/tune/shortfall.js";
import { goalOf } from "../../src/experiments/tune/targets.js";
import { VariantPlayer } from "../../src/experiments/variants.js";
import { twins } from "./duels.js";

// A made-up win rate without noise: each point of armour does more than the last, and each hit point the same.
function madeUpReadings({ sides }) {
  const { ac, hp } = sides[0].combatants[0];
  return [0.2 + 0.07 * (5 - ac) + 0.04 * (5 - ac) ** 2 + 0.05 * (hp - 6)];
}

test("a lever whose first try goes too far is tried again, before a larger change is taken", async () => {
  // The quick tests share their modules, so a mocked module would be missed here, or be met by the next file.
  const readings = vi.spyOn(shortfall, "readingsOf").mockImplementation(madeUpReadings);
  onTestFinished(() => readings.mockRestore());
  const lever = (key, valueAt) => ({ path: `sides.red.Red.${key}`, step: 1, least: 0, most: 8, weight: 1, valueAt });
  const levers = [lever("ac", (notch) => 5 - notch), lever("hp", (notch) => 6 + notch)];
  const goals = [goalOf({ metric: "win_rate.red", value: 0.5 }, 0.01)];
  const task = { subject: await twins(), goals, player: new VariantPlayer({}), trials: 10_000, scale: 10_000 };
  const [found] = await new LeverSearch(task, levers, []).run(1, 2);
  expect(found.settings).toEqual([{ path: "sides.red.Red.ac", value: 3 }]);
});
