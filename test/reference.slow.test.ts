import { describe, expect, test } from "vitest";
import { solve } from "../src/index.js";
import { measure, summarise } from "../src/simulate/results.js";
import { playJob } from "../src/simulate/trials.js";
import { REFERENCE_NAMES, referenceAnswers, referenceFight } from "./support/reference.js";

const TRIALS = 200_000;
const Z = 4;

function spreadOf({ bins }) {
  const n = bins.reduce((sum, count) => sum + count, 0);
  const moment = (power) => bins.reduce((sum, count, value) => sum + count * value ** power, 0) / n;
  return Math.sqrt((moment(2) - moment(1) ** 2) / n);
}

describe.each(REFERENCE_NAMES)("%s", (name) => {
  const { metrics, stamina = {}, estimated_from_trials: estimated } = referenceAnswers(name);
  const { "rounds.sd": roundsSd, ...answers } = metrics;

  test("sampled, it lies within four standard errors", async () => {
    const scenario = await referenceFight(name);
    const tally = playJob({ scenario, first: 1, count: TRIALS, curves: true });
    const found = measure(scenario, tally, Z);
    for (const [metric, answer] of Object.entries<number>(answers)) {
      const deviation =
        metric === "rounds.mean"
          ? roundsSd
          : metric.startsWith("hp_left")
            ? undefined
            : Math.sqrt(answer * (1 - answer));
      const allowed =
        deviation === undefined ? found[metric].high - found[metric].value : (Z * deviation) / Math.sqrt(TRIALS);
      expect(Math.abs(found[metric].value - answer), metric).toBeLessThanOrEqual(allowed);
    }
    const { curves } = summarise(scenario, tally);
    for (const [combatant, means] of Object.entries<number[]>(stamina)) {
      for (const [round, mean] of means.entries()) {
        const allowed = Z * spreadOf(tally.curves[`stamina.${combatant}`].rows[round]);
        expect(
          Math.abs(curves.stamina[combatant][round].mean - mean),
          `${combatant}, round ${round}`,
        ).toBeLessThanOrEqual(allowed);
      }
    }
  });

  if (estimated)
    test("it is refused as too large to solve, with advice", async () => {
      await expect(solve(await referenceFight(name))).rejects.toMatchObject({
        name: "InputError",
        message: expect.stringMatching(/too large.*--precision/),
      });
    });
  else
    test("solved, it equals the answers to six places", async () => {
      const { metrics: found, curves, endings } = await solve(await referenceFight(name));
      for (const [metric, answer] of Object.entries<number>(answers)) {
        const { value } = found[metric];
        expect(found[metric], metric).toEqual({ value: expect.closeTo(answer, 6), low: value, high: value });
      }
      const squares = endings.reduce(
        (sum, { round, wins, draws, timeouts }) => sum + round ** 2 * (wins[0] + wins[1] + draws + timeouts),
        0,
      );
      expect(Math.sqrt(squares - found["rounds.mean"].value ** 2)).toBeCloseTo(roundsSd, 6);
      for (const [combatant, means] of Object.entries<number[]>(stamina)) {
        const solved = curves.stamina[combatant].slice(0, means.length).map(({ mean }) => mean);
        expect(solved).toEqual(means.map((mean) => expect.closeTo(mean, 6)));
      }
    });
});
