import { sideNames } from "../kernel/contract.js";
import { curvePoint, gatherCurves, trackKey } from "../metrics/curves.js";
import { differencesOf, figuresOf } from "../metrics/figures.js";
import { findingsOf, notableTrials } from "../metrics/findings.js";
import type { RunResult } from "../metrics/result.js";
import type { Tally } from "../metrics/tally.js";
import { bookOf } from "../scenario/plans.js";
import type { Scenario } from "../scenario/scenario.js";
import { type Figure, Z_95 } from "../stats/figure.js";
import { planOf } from "./plan.js";

/** Every metric of a tally, with an interval of z standard errors. */
export function measure(scenario: Scenario, tally: Tally, z: number = Z_95): Record<string, Figure> {
  return figuresOf(bookOf(scenario), tally, z);
}

/** From the tally of a paired job: the scenario's metrics minus the base's, for those that both have. */
export function measureDifferences(
  base: Scenario,
  scenario: Scenario,
  tally: Tally,
  z: number = Z_95,
): Record<string, Figure> {
  return differencesOf(bookOf(base), bookOf(scenario), tally, z);
}

/** The whole result of one or more trials. Its curves are empty if the job kept none. */
export function summarise(scenario: Scenario, tally: Tally): RunResult {
  const plan = planOf(scenario);
  const metrics = measure(scenario, tally);
  const curves = gatherCurves(plan, (track) => {
    const curve = tally.curves[trackKey(track)];
    return curve?.rows.map(({ bins, sum }) => curvePoint(bins, Number(sum), track)) ?? [];
  });
  return {
    format: 1,
    scenario: scenario.name,
    system: scenario.system,
    seed: scenario.seed,
    trials: tally.trials,
    exact: false,
    sides: sideNames(scenario),
    metrics,
    curves,
    notable_trials: notableTrials(tally.endings),
    ...findingsOf(plan, { total: tally.trials, metrics, endings: tally.endings, fired: tally.fired }),
  };
}
