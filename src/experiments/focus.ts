import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { InputError, NotationError } from "../diagnostics/problem.js";
import { sideNames, type Warning } from "../kernel/contract.js";
import type { MetricInfo } from "../metrics/metric.js";
import { findMetric } from "../metrics/names.js";
import type { Scenario } from "../scenario/scenario.js";
import { isRoster, pair, rosterMetrics, type Subject } from "../scenario/subject.js";
import { listMetrics } from "../simulate/plan.js";
import { warningsBeforePlay } from "./before-play.js";
import { namesOf } from "./roster-table.js";

/** What the result of each experiment on one scenario starts with. */
export interface Heading {
  readonly format: 1;
  readonly scenario: string;
  readonly system: string;
  readonly seed: number;
  /** Behind each figure. */
  readonly trials: number;
  /** Of a roster, the two that its builds take turns on. */
  readonly sides: readonly [string, string];
  /** Values that are unlikely to be what was meant, and what is not played. */
  readonly warnings: readonly Warning[];
}

export function headingOf(subject: Subject, trials: number): Heading {
  const { name, system, seed } = subject;
  return {
    format: 1,
    scenario: name,
    system,
    seed,
    trials,
    sides: sideNames(isRoster(subject) ? pair(subject, 0, 1) : subject),
    warnings: warningsBeforePlay(subject),
  };
}

/** The place of a side's or a build's name: as typed, or else in any letter case. */
export function findName(kind: "side" | "build", typed: string, names: readonly string[]): number {
  const index = names.includes(typed) ? names.indexOf(typed) : names.map(foldKeyword).indexOf(foldKeyword(typed));
  if (index < 0) throw new InputError(unknownName(kind, typed, names));
  return index;
}

/** The build that a command is about, which a roster needs and a single fight cannot have. */
export function findBuild(subject: Subject, typed: string | undefined): number | undefined {
  if (!isRoster(subject)) {
    if (typed === undefined) return undefined;
    throw new InputError("--build is for a roster, and this is a single fight, which has sides.");
  }
  const names = namesOf(subject);
  if (typed !== undefined) return findName("build", typed, names);
  throw new InputError(`this is a roster, which has no sides. Name one of its builds, as in --build "${names[0]}".`);
}

/** The duel of two builds, typed as `A,B`. A name may itself hold a comma. */
export function findPairing(subject: Subject, typed: string | undefined): Scenario {
  if (!isRoster(subject)) {
    if (typed === undefined) return subject;
    throw new InputError("--pair is for a roster, and this is a single fight.");
  }
  const names = namesOf(subject);
  const cuts = Array.from(typed?.matchAll(/,/g) ?? [], ({ index }) => [
    typed?.slice(0, index) ?? "",
    typed?.slice(index + 1) ?? "",
  ]);
  if (cuts.length === 0) {
    throw new InputError(
      `this is a roster, which has no sides. Name two of its builds, as in --pair "${names[0]},${names[1]}".`,
    );
  }
  const known = new Set(names.map(foldKeyword));
  const halves = cuts.find((cut) => cut.every((name) => known.has(foldKeyword(name)))) ?? cuts[0];
  const [row, column] = halves.map((name) => findName("build", name.trim(), names));
  return pair(subject, row, column);
}

export function metricsOf(subject: Subject): MetricInfo[] {
  return isRoster(subject) ? rosterMetrics(subject) : listMetrics(subject);
}

/** The metric that an experiment is about: the one typed, or else the first side's win rate or a roster's spread. */
export function focusMetric(subject: Subject, typed: string | undefined): MetricInfo {
  try {
    return findMetric(
      typed ?? (isRoster(subject) ? "spread" : `win_rate.${subject.sides[0].name}`),
      metricsOf(subject),
    );
  } catch (error) {
    throw error instanceof NotationError ? new InputError(error.message) : error;
  }
}
