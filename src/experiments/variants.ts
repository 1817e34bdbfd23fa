import { mostMembers } from "../kernel/setup.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { isRoster, type Subject, sheetsOf } from "../scenario/subject.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import { countFights, jobsOf, type Sample, type TrialRange } from "./samples.js";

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

/** How much longer than a small fight one of its fights takes. */
export function crowdingOf(subject: Subject): number {
  const sheets = sheetsOf(subject);
  const members = sheets.reduce((sum, { sheet }) => sum + mostMembers(sheet), 0);
  return Math.max(1, (isRoster(subject) ? (2 * members) / sheets.length : members) / SMALL_FIGHT_MEMBERS);
}

/** Trials for each fight of so many variants: the file's own, cut to a round number if that would be slow. */
export function usualTrials(subject: Subject, variants: number): number {
  const share = USUAL_TRIALS_IN_ALL / (variants * countFights(subject)) / crowdingOf(subject);
  const unit = 10 ** Math.floor(Math.log10(share));
  return Math.min(subject.trials, Math.max(FEWEST_TRIALS, Math.floor(share / unit) * unit));
}

/** Cuts one list into pieces as long as these others. */
export function regrouped<T>(items: readonly T[], like: readonly (readonly unknown[])[]): T[][] {
  let next = 0;
  return like.map((group) => group.map(() => items[next++]));
}

/** Plays the successive stages of one experiment, and reports their progress as a whole. */
export class VariantPlayer {
  private readonly options: ExperimentOptions;
  private readonly expected: number;
  private done = 0;
  private readonly known = new Map<string, Tally>();
  private readonly rules = new Map<unknown, number>();

  /** `expected` is a guess at the trials of all stages together, which keeps a progress bar from filling early. */
  constructor(options: ExperimentOptions, expected = 0) {
    this.options = options;
    this.expected = expected;
  }

  /** For a step that may hold this thread for seconds, such as building hundreds of variants. */
  runBlocking<T>(step: () => T): T {
    return this.options.runBlocking ? this.options.runBlocking(step) : step();
  }

  /** Trials played so far, over all variants. */
  get played(): number {
    return this.done;
  }

  /** One sample for each variant, all from the same trial numbers. */
  play(variants: readonly Subject[], range: TrialRange): Promise<Sample[]> {
    return this.playGroups(
      variants.map((variant) => jobsOf(variant, range)),
      variants.some(isRoster),
    );
  }

  /** With `remember`, no job is played twice: a change to one build leaves most of a roster's fights as they were. */
  async playGroups(groups: readonly (readonly Job[])[], remember = false): Promise<Sample[]> {
    const jobs = groups.flat();
    if (!remember) return regrouped(await this.playJobs(jobs), groups);
    const keys = jobs.map(({ scenario, base, ...rest }) =>
      JSON.stringify([this.keyOf(scenario), base && this.keyOf(base), rest]),
    );
    const fresh = new Map(
      jobs.flatMap((job, index) => (this.known.has(keys[index]) ? [] : [[keys[index], job] as const])),
    );
    const tallies = await this.playJobs([...fresh.values()]);
    for (const [index, key] of [...fresh.keys()].entries()) this.known.set(key, tallies[index]);
    return regrouped(
      keys.map((key) => this.known.get(key) as Tally),
      groups,
    );
  }

  /** Rules are large, and variants that leave them alone share one object. */
  private keyOf({ rules, sides, field, fights, maxRounds, seed }: Scenario): unknown {
    if (!this.rules.has(rules)) {
      const text = JSON.stringify(rules);
      this.rules.set(text, this.rules.get(text) ?? this.rules.size).set(rules, this.rules.get(text) as number);
    }
    return [this.rules.get(rules), sides, field, fights, maxRounds, seed];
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
