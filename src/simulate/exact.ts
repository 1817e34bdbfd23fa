import { sideNames } from "../kernel/contract.js";
import { CURVE_ROUNDS } from "../metrics/curves.js";
import { findingsOf } from "../metrics/findings.js";
import type { FightPlan } from "../metrics/plan.js";
import type { RunResult } from "../metrics/result.js";
import type { Scenario } from "../scenario/scenario.js";
import { totalOf } from "../stats/quantiles.js";
import { Budget } from "./exact/budget.js";
import { Expectations } from "./exact/expectations.js";
import type { Spread } from "./exact/flow.js";
import { Flow, joined, split } from "./exact/flow.js";
import { FightGraph } from "./exact/graph.js";
import { checkSize } from "./exact/scout.js";
import { Stage } from "./exact/steps.js";
import { planOf } from "./plan.js";
import type { PlayOptions } from "./runner.js";
import { blame } from "./trials.js";

/** Past the curves, fights that are this unlikely to be still going are dropped: they are below any digit shown. */
const NEGLIGIBLE = 1e-18;
const NEGLIGIBLE_TIMEOUTS = 1e-12;

/** Trials whose present fight began after the same number of rounds. */
interface Cohort {
  readonly began: number;
  readonly going: Spread;
}

function roundLimits({ setup: { fights, maxRounds } }: FightPlan): number[] {
  return (fights ?? [undefined]).map((fight) => fight?.max_rounds ?? maxRounds);
}

/**
 * Follows all trials, round by round. Unless it `keepsApart` those who came to a fight at different times, which is far
 * more work, it cannot tell when a later fight times out. It gives up as soon as that could matter.
 */
async function follow(
  plan: FightPlan,
  graph: FightGraph,
  flow: Flow,
  expectations: Expectations,
  keepsApart: boolean,
): Promise<boolean> {
  const { steps } = graph;
  const limits = roundLimits(plan);
  let cohorts: Cohort[] = [
    { began: 0, going: await flow.playRound({ nodes: Int32Array.of(0), weights: Float64Array.of(1) }) },
  ];
  expectations.sampleCurves(cohorts[0].going);
  for (let round = 1; cohorts.length > 0; round++) {
    const [all, ended, cleared]: Spread[][] = [[], [], []];
    const next: Cohort[] = [];
    for (const { began, going } of cohorts) {
      const isOver = (node: number): boolean => steps.stage(node) >= Stage.Over;
      const isLate = (node: number): boolean =>
        steps.stage(node) === Stage.BetweenRounds && round - began >= limits[steps.fightIndex(node)];
      all.push(await flow.playRound(going, round - began >= Math.min(...limits)));
      const [out, on] = split(all[all.length - 1], (node) => isOver(node) || isLate(node));
      const [doubtful] = split(out, (node) => !keepsApart && steps.fightIndex(node) > 0 && isLate(node));
      if (totalOf(doubtful.weights) > NEGLIGIBLE_TIMEOUTS) return false;
      const [through, staying] = keepsApart
        ? split(on, (node) => steps.stage(node) === Stage.BetweenFights)
        : [undefined, on];
      ended.push(out);
      if (through) cleared.push(through);
      next.push({ began, going: staying });
    }
    if (round <= CURVE_ROUNDS) expectations.sampleCurves(joined(all));
    expectations.endRound(round, joined(ended));
    next.push({ began: round, going: joined(cleared) });
    cohorts = next.filter(
      ({ going }) => totalOf(going.weights) > (round < CURVE_ROUNDS && !keepsApart ? 0 : NEGLIGIBLE),
    );
  }
  expectations.finish(flow.visits.items);
  return true;
}

async function expectationsOf(plan: FightPlan, signal?: AbortSignal): Promise<Expectations> {
  const budget = new Budget();
  const graph = new FightGraph(plan, budget);
  // The first few branches of a crowd's start already show that it has too many. The flow goes on from there.
  graph.explore(0, false);
  await checkSize(plan, Math.min(CURVE_ROUNDS, ...roundLimits(plan)), signal);
  budget.relax();
  const attempt = async (keepsApart: boolean): Promise<Expectations> => {
    const found = new Expectations(plan, graph, budget);
    return (await follow(plan, graph, new Flow(graph, budget, signal), found, keepsApart)) ? found : attempt(true);
  };
  return attempt(false);
}

/**
 * Works a fight out exactly, on the calling thread, by walking every branch of the rules code.
 * Metrics that rest on a fight's history are left out. Throws an `InputError` if the fight is too large.
 */
export async function solve(scenario: Scenario, { signal }: Pick<PlayOptions, "signal"> = {}): Promise<RunResult> {
  const plan = planOf(scenario);
  const expectations = await expectationsOf(plan, signal).catch((error: unknown) =>
    Promise.reject(blame(error, "in some trials")),
  );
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
