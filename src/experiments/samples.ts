import { sideNames } from "../kernel/contract.js";
import { mergeTallies, type Tally } from "../metrics/tally.js";
import type { Roster, Scenario } from "../scenario/scenario.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { measure, measureDifferences } from "../simulate/results.js";
import type { Job } from "../simulate/runner.js";
import { type Figure, Z_95 } from "../stats/figure.js";
import { favouredSide } from "./lead.js";
import {
  namesOf,
  PAIRED_WINS,
  pairJobs,
  pairsOf,
  rosterDifferences,
  rosterFigures,
  type ScoreTable,
  scoresOf,
  surelyBest,
  tableOf,
} from "./roster-table.js";

// A scenario is one fight and a roster is many. An experiment that goes through this file works on both.

/** Trial numbers. Variants of one scenario that play the same ones start each fight from the same dice. */
export type TrialRange = Pick<Job, "first" | "count">;

/** One tally for each of a subject's jobs. */
export type Sample = readonly Tally[];

/** The trials that `run` plays. A search keeps them for measuring its winner, and itself plays only later ones. */
export function firstTrials(count: number): TrialRange {
  return { first: 1, count };
}

/** A roster plays the range once for each pair. */
export function jobsOf(subject: Subject, range: TrialRange): Job[] {
  return isRoster(subject)
    ? pairJobs(subject, pairsOf(subject), range)
    : [{ scenario: subject, ...range, curves: false }];
}

export function countFights(subject: Subject): number {
  return isRoster(subject) ? pairsOf(subject).length : 1;
}

/** Sets each job beside the base's, so that the difference in one metric can be measured. Rosters must have the same builds. */
export function pairedWith(base: readonly Job[], jobs: readonly Job[], paired: readonly string[]): Job[] {
  return jobs.map((job, index) => ({ ...job, base: base[index].scenario, paired }));
}

export function pairedJobsOf(base: Subject, subject: Subject, range: TrialRange, metric: string): Job[] {
  return pairedWith(jobsOf(base, range), jobsOf(subject, range), isRoster(subject) ? PAIRED_WINS : [metric]);
}

/** Of a paired sample, what the base played. */
export function baseOf(sample: Sample): Sample {
  return sample.map((tally) => tally.base ?? tally);
}

export function mergeSamples(earlier: Sample | undefined, more: Sample): Sample {
  return earlier ? more.map((tally, index) => mergeTallies(earlier[index], tally)) : more;
}

export function scoreTableOf(roster: Roster, sample: Sample, z: number): ScoreTable {
  return tableOf(scoresOf(roster, pairsOf(roster), sample), z);
}

/** Every metric, with an interval of z standard errors. */
export function figuresOf(subject: Subject, sample: Sample, z: number = Z_95): Record<string, Figure> {
  return isRoster(subject)
    ? rosterFigures(subject, scoreTableOf(subject, sample, z), z)
    : measure(subject, sample[0], z);
}

/** From a paired sample: the subject's metrics minus the base's. */
export function differencesOf(
  base: Subject,
  subject: Subject,
  sample: Sample,
  z: number = Z_95,
): Record<string, Figure> {
  if (isRoster(subject)) return rosterDifferences(subject, pairsOf(subject), sample, z);
  return measureDifferences(base as Scenario, subject, sample[0], z);
}

/** The side that surely wins more often, or the build that surely scores highest. Null if it is too close to call. */
export function favouredIn(subject: Subject, sample: Sample, z: number): string | null {
  if (!isRoster(subject)) return favouredSide(sample[0], sideNames(subject), z);
  const best = surelyBest(scoreTableOf(subject, sample, z), z);
  return best === undefined ? null : namesOf(subject)[best];
}

/** All that was counted in a sample, as text. */
export function outcomesOf(sample: Sample): string {
  return JSON.stringify(sample.map(({ counters, endings }) => [Object.entries(counters).sort(), endings]));
}

/** Whether two samples of the same trials went alike in all that was counted. */
export function isAlike(a: Sample, b: Sample): boolean {
  return outcomesOf(a) === outcomesOf(b);
}
