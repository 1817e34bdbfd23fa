import { sideNames } from "../kernel/contract.js";
import { CURVE_ROUNDS } from "../metrics/curves.js";
import { findingsOf } from "../metrics/findings.js";
import type { RunResult } from "../metrics/result.js";
import type { Scenario } from "../scenario/scenario.js";
import { totalOf } from "../stats/quantiles.js";
import { Budget } from "./exact/budget.js";
import { Expectations } from "./exact/expectations.js";
import { Flow } from "./exact/flow.js";
import { FightGraph } from "./exact/graph.js";
import { planOf } from "./plan.js";
import type { PlayOptions } from "./runner.js";

/** Past the curves, fights that are this unlikely to be still going are dropped: they are below any digit shown. */
const NEGLIGIBLE = 1e-18;

/**
 * Works a fight out exactly, on the calling thread, by walking every branch of the rules code.
 * Metrics that rest on a fight's history are left out. Throws an `InputError` if the fight is too large.
 */
export async function solve(scenario: Scenario, { signal }: Pick<PlayOptions, "signal"> = {}): Promise<RunResult> {
  const plan = planOf(scenario);
  const budget = new Budget();
  const graph = new FightGraph(plan, budget);
  const flow = new Flow(graph, budget, signal);
  const expectations = new Expectations(plan, graph);
  let going = await flow.playRound({ nodes: Int32Array.of(0), weights: Float64Array.of(1) });
  expectations.sampleCurves(going);
  for (let round = 1; totalOf(going.weights) > (round <= CURVE_ROUNDS ? 0 : NEGLIGIBLE); round++) {
    const after = await flow.playRound(going);
    if (round <= CURVE_ROUNDS) expectations.sampleCurves(after);
    going = expectations.endRound(round, after);
  }
  expectations.finish(flow.visits.items);
  const metrics = expectations.metrics();
  return {
    format: 1,
    scenario: scenario.name,
    system: scenario.system,
    seed: null,
    trials: null,
    exact: true,
    sides: sideNames(scenario),
    metrics,
    curves: expectations.curves(),
    notable_trials: null,
    ...findingsOf(plan, { total: 1, metrics, endings: expectations.endings, fired: expectations.fired }),
  };
}
