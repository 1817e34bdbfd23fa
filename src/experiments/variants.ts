import { countMembers } from "../kernel/contract.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";

/** Trial numbers. Variants of one scenario that play the same ones start each fight from the same dice. */
export type TrialRange = Pick<Job, "first" | "count">;

/** Asks for each variant's per-trial differences from a base, on these metrics. */
export type Pairing = Required<Pick<Job, "base" | "paired">>;

export interface ExperimentOptions extends PlayOptions {
  /** Trials for each figure that is reported. By default, the scenario's, or fewer if there are many variants. */
  readonly trials?: number;
  /** Runs each step that may hold the calling thread for seconds, for a caller that can break one off. */
  readonly runBlocking?: <T>(step: () => T) => T;
}

/** Plays work whose jobs are known from the start. */
export async function playPlanned<Result>(
  jobs: () => Job[],
  finish: (tallies: readonly Tally[]) => Result,
  options: ExperimentOptions,
): Promise<Result> {
  const { runBlocking = (step) => step() } = options;
  const tallies = await playJobs(runBlocking(jobs), options);
  return runBlocking(() => finish(tallies));
}

/** Trials of a small fight that an experiment plays by default, over all its variants. */
const USUAL_TRIALS_IN_ALL = 2_000_000;
const SMALL_FIGHT_MEMBERS = 4;
const FEWEST_TRIALS = 1_000;

/** Trials for each of so many variants: the scenario's own, cut to a round number if that would be slow. */
export function usualTrials(scenario: Scenario, variants: number): number {
  const members = countMembers(scenario);
  const share = USUAL_TRIALS_IN_ALL / variants / Math.max(1, members / SMALL_FIGHT_MEMBERS);
  const unit = 10 ** Math.floor(Math.log10(share));
  return Math.min(scenario.trials, Math.max(FEWEST_TRIALS, Math.floor(share / unit) * unit));
}

/** The trials that `run` plays. A search keeps them for measuring its winner, and itself plays only later ones. */
export function firstTrials(count: number): TrialRange {
  return { first: 1, count };
}

export function variantJobs(variants: readonly Scenario[], range: TrialRange, pairing?: Pairing): Job[] {
  return variants.map((scenario) => ({ scenario, ...range, curves: false, ...pairing }));
}

/** Plays the successive stages of one experiment, and reports their progress as a whole. */
export class VariantPlayer {
  private readonly options: PlayOptions;
  private readonly expected: number;
  private done = 0;

  /** `expected` is a guess at the trials of all stages together, which keeps a progress bar from filling early. */
  constructor(options: PlayOptions, expected = 0) {
    this.options = options;
    this.expected = expected;
  }

  /** Trials played so far, over all variants. */
  get played(): number {
    return this.done;
  }

  /** One tally for each variant, all from the same trial numbers. */
  play(variants: readonly Scenario[], range: TrialRange, pairing?: Pairing): Promise<Tally[]> {
    return this.playJobs(variantJobs(variants, range, pairing));
  }

  async playJobs(jobs: readonly Job[]): Promise<Tally[]> {
    const before = this.done;
    const tallies = await playJobs(jobs, {
      ...this.options,
      onProgress: (played, planned) =>
        this.options.onProgress?.(before + played, Math.max(before + planned, this.expected)),
    });
    this.done += jobs.reduce((sum, job) => sum + job.count, 0);
    return tallies;
  }
}
