import { isWithin } from "../diagnostics/data.js";
import type { RunResult } from "../metrics/result.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { type InputDifference, inputDifferences } from "../scenario/values.js";
import { measureDifferences, summarise } from "../simulate/results.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import { excludesZero, type Figure } from "../stats/figure.js";
import { GATE_Z } from "./gate.js";

export type ScenarioPair = readonly [a: Scenario, b: Scenario];

/** What `compare --format json` prints. */
export interface Comparison {
  readonly format: 1;
  /** Both were played with these, which are A's. */
  readonly seed: number;
  readonly trials: number;
  /** `before` is A's value and `after` is B's. */
  readonly inputs: readonly InputDifference[];
  /** B minus A with its 95% interval, for each metric that both have: the real ones, the possible ones, the rest. */
  readonly differences: Readonly<Record<string, Figure>>;
  /** The metrics that moved by four standard errors or more, which luck does not do even among hundreds. */
  readonly real: readonly string[];
  /** The others whose 95% interval leaves 0 out. One in twenty that did not move at all can land here. */
  readonly possible: readonly string[];
  /** The metrics that the other lacks, such as those of a combatant who is in only one. */
  readonly only_a: readonly string[];
  readonly only_b: readonly string[];
  readonly a: RunResult;
  readonly b: RunResult;
}

/** Two games have no rule in common, so listing theirs would say nothing. */
function inputsOf(a: Scenario, b: Scenario): InputDifference[] {
  const all = inputDifferences(a, b);
  if (a.system === b.system) return all;
  return [{ path: "system", before: a.system, after: b.system }, ...all.filter(({ path }) => !isWithin(path, "rules"))];
}

function metricsOnlyIn(result: RunResult, other: RunResult): string[] {
  return Object.keys(result.metrics).filter((name) => !Object.hasOwn(other.metrics, name));
}

/** From the tally of a paired job, in which both have the same seed. */
export function comparisonOf(base: Scenario, scenario: Scenario, tally: Tally): Comparison {
  const [a, b] = [summarise(base, tally.base as Tally), summarise(scenario, tally)];
  const differences = measureDifferences(base, scenario, tally);
  const strict = measureDifferences(base, scenario, tally, GATE_Z);
  const names = Object.keys(differences);
  const real = names.filter((name) => excludesZero(strict[name]));
  const possible = names.filter((name) => excludesZero(differences[name]) && !excludesZero(strict[name]));
  return {
    format: 1,
    seed: base.seed,
    trials: tally.trials,
    inputs: inputsOf(base, scenario),
    differences: Object.fromEntries([...real, ...possible, ...names].map((name) => [name, differences[name]])),
    real,
    possible,
    only_a: metricsOnlyIn(a, b),
    only_b: metricsOnlyIn(b, a),
    a,
    b,
  };
}

/** `compare` for several pairs, which keeps the threads busy from one to the next. */
export async function compareAll(pairs: readonly ScenarioPair[], options: PlayOptions = {}): Promise<Comparison[]> {
  const jobs = pairs.map(([base, b]) => {
    const { seed, trials } = base;
    return { base, scenario: { ...b, seed, trials }, first: 1, count: trials, curves: true } satisfies Job;
  });
  const tallies = await playJobs(jobs, options);
  return jobs.map(({ base, scenario }, index) => comparisonOf(base, scenario, tallies[index]));
}

/** Plays A and B on the same trial numbers, with A's seed and trials, and measures what changed from A to B. */
export async function compare(a: Scenario, b: Scenario, options: PlayOptions = {}): Promise<Comparison> {
  const [comparison] = await compareAll([[a, b]], options);
  return comparison;
}
