import { compareAll, type ScenarioPair } from "../dist/experiments/compare.js";
import type { Setting } from "../dist/scenario/scenario.js";
import { withSettings } from "../dist/scenario/settings.js";
import type { PlayOptions } from "../dist/simulate/runner.js";
import type { Figure } from "../dist/stats/figure.js";
import { overSeeds, type Rate, truthOf } from "./calibrate-seeds.js";
import { referenceFight } from "./timing.js";

/** At this many, a true 95% falls outside 93-97% about once in 20,000 times. */
const SEEDS = 2_000;
/** Few, since an interval's approximations are at their worst there. */
const TRIALS = 1_000;
const HONEST = [93, 97] as const;

const FIGHTS: readonly { name: string; change: Setting; metrics: readonly string[] }[] = [
  {
    name: "fighter-vs-orc",
    change: { path: "sides.orc.Orc.ac", value: 5 },
    metrics: ["win_rate.fighter", "rounds.mean", "hit_rate.Fighter"],
  },
  {
    name: "spear-vs-dagger",
    change: { path: "rules.stamina.cost.rush", value: 3 },
    metrics: ["win_rate.spear", "rounds.mean", "hit_rate.Spearman"],
  },
];

function covers(figure: Figure, truth: number): boolean {
  return figure.value !== null && figure.low <= truth && truth <= figure.high;
}

/** How often a 95% interval, of a figure and of a paired difference, holds the exact answer. */
export async function* coverageRates(options: PlayOptions): AsyncGenerator<Rate> {
  for (const { name, change, metrics } of FIGHTS) {
    const a = { ...(await referenceFight(name)), trials: TRIALS };
    const b = withSettings(a, [change]);
    const [inA, inB] = [await truthOf(a), await truthOf(b)];
    const outcomes = await overSeeds(SEEDS, async (seeds) => {
      const pairs = seeds.map((seed): ScenarioPair => [{ ...a, seed }, b]);
      return (await compareAll(pairs, options)).map((comparison) =>
        metrics.map((metric) => ({
          figure: covers(comparison.a.metrics[metric], inA(metric)),
          difference: covers(comparison.differences[metric], inB(metric) - inA(metric)),
        })),
      );
    });
    for (const [index, metric] of metrics.entries()) {
      for (const kind of ["figure", "difference"] as const) {
        const measure = `${name}: ${kind === "figure" ? "" : "paired difference in "}\`${metric}\``;
        yield { measure, limit: HONEST, outcomes: outcomes.map((outcome) => outcome[index][kind]) };
      }
    }
  }
}
