import { isWithin } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import type { RunResult } from "../metrics/result.js";
import type { Tally } from "../metrics/tally.js";
import type { Roster, Scenario } from "../scenario/scenario.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { type InputDifference, inputDifferences } from "../scenario/values.js";
import { measureDifferences, summarise } from "../simulate/results.js";
import type { PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import { widestDifference } from "../stats/estimates.js";
import { excludesZero, type Figure, Z_95 } from "../stats/figure.js";
import { type Adaptation, type AdaptOptions, adapt } from "./adapt.js";
import { blaming, variantWords } from "./blame.js";
import { GATE_Z } from "./gate.js";
import { type MatrixResult, matrixJobs, matrixResult, planMatrix } from "./matrix.js";
import { namesOf, PAIRED_WINS, pairsOf, rosterDifferences, rosterFigures, scoresOf, tableOf } from "./roster-table.js";
import { baseOf, firstTrials, isAlike, pairedWith, type Sample } from "./samples.js";
import { curvesText, unusedChanges, usableInputs } from "./unused-changes.js";
import { type ExperimentOptions, VariantPlayer } from "./variants.js";

export type ScenarioPair = readonly [a: Scenario, b: Scenario];
export type SubjectPair = readonly [a: Subject, b: Subject];

export interface CompareOptions extends ExperimentOptions, AdaptOptions {}

/** What `compare --format json` prints. */
export interface Comparison<Result = RunResult> {
  readonly format: 1;
  /** Both were played with these, which are A's. */
  readonly seed: number;
  readonly trials: number;
  /** `before` is A's value and `after` is B's. */
  readonly inputs: readonly InputDifference[];
  /** The paths of those that made no difference to any trial. */
  readonly unused: readonly string[];
  /** B minus A with its 95% interval, for each metric that both have: the real ones, the possible ones, the rest. */
  readonly differences: Readonly<Record<string, Figure>>;
  /** The metrics that moved by four standard errors or more, which luck does not do even among hundreds. */
  readonly real: readonly string[];
  /** The others whose 95% interval leaves 0 out. One in twenty that did not move at all can land here. */
  readonly possible: readonly string[];
  /** The metrics that the other lacks, such as those of a combatant who is in only one. */
  readonly only_a: readonly string[];
  readonly only_b: readonly string[];
  readonly a: Result;
  readonly b: Result;
  /** With `adapt`: the lists that were found for A, and for B. */
  readonly adapted?: readonly [Adaptation, Adaptation];
}

export type AnyComparison = Comparison<RunResult | MatrixResult>;

/** Two games have no rule in common, so listing theirs would say nothing. */
function inputsOf(a: Subject, b: Subject): InputDifference[] {
  const all = inputDifferences(a, b);
  if (a.system === b.system) return all;
  return [{ path: "system", before: a.system, after: b.system }, ...all.filter(({ path }) => !isWithin(path, "rules"))];
}

function assemble<Result extends RunResult | MatrixResult>(
  [base, changed]: SubjectPair,
  [a, b]: readonly Result[],
  sample: Sample | undefined,
  differencesAt: (z: number) => Record<string, Figure>,
): Comparison<Result> {
  const [differences, strict] = [Z_95, GATE_Z].map(differencesAt);
  const names = Object.keys(differences);
  const real = names.filter((name) => excludesZero(strict[name]));
  const possible = names.filter((name) => excludesZero(differences[name]) && !excludesZero(strict[name]));
  const onlyIn = (one: Result, other: Result): string[] =>
    Object.keys(one.metrics).filter((name) => !Object.hasOwn(other.metrics, name));
  const inputs = inputsOf(base, changed);
  const [drawnA, drawnB] = [a, b].map((result) => ("curves" in result ? curvesText(result.curves) : ""));
  const playedAlike = sample && isAlike(baseOf(sample), sample) && drawnA === drawnB;
  return {
    format: 1,
    seed: base.seed,
    trials: a.trials as number,
    inputs,
    unused: playedAlike ? usableInputs(base, changed, inputs).map(({ path }) => path) : [],
    differences: Object.fromEntries([...real, ...possible, ...names].map((name) => [name, differences[name]])),
    real,
    possible,
    only_a: onlyIn(a, b),
    only_b: onlyIn(b, a),
    a,
    b,
  };
}

/** From the tally of a paired job, in which both have the same seed. */
export function comparisonOf(base: Scenario, scenario: Scenario, tally: Tally): Comparison {
  const results = [summarise(base, tally.base as Tally), summarise(scenario, tally)];
  return assemble([base, scenario], results, [tally], (z) => measureDifferences(base, scenario, tally, z));
}

/** Compares several pairs of fights as they stand, and keeps the threads busy from one to the next. */
export async function compareAll(pairs: readonly ScenarioPair[], options: PlayOptions = {}): Promise<Comparison[]> {
  const jobs = pairs.map(([base, b]) => ({
    base,
    scenario: { ...b, seed: base.seed, trials: base.trials },
    ...firstTrials(base.trials),
    curves: true,
  }));
  const tallies = await playJobs(jobs, options);
  return jobs.map(({ base, scenario }, index) => comparisonOf(base, scenario, tallies[index]));
}

/** With the same builds, each pair is played beside its old self. With others, the two tables are only set side by side. */
async function compareRosters(a: Roster, listed: Roster, player: VariantPlayer): Promise<Comparison<MatrixResult>> {
  const names = namesOf(a);
  const isPaired = listed.combatants.length === names.length && namesOf(listed).every((name) => names.includes(name));
  const inOrder = listed.combatants.toSorted((x, y) => names.indexOf(x.name) - names.indexOf(y.name));
  const b = isPaired ? { ...listed, combatants: inOrder } : listed;
  const plans = [a, b].map((roster) => planMatrix(roster, { trials: a.trials }));
  const jobs = plans.map((plan) => matrixJobs(plan));
  const played = await player.playGroups(isPaired ? [pairedWith(jobs[0], jobs[1], PAIRED_WINS)] : jobs);
  const samples = isPaired ? [baseOf(played[0]), played[0]] : played;
  const differencesAt = (z: number): Record<string, Figure> => {
    if (isPaired) return rosterDifferences(b, pairsOf(b, true), played[0], z);
    const [before, after] = [a, b].map((each, index) =>
      rosterFigures(each, tableOf(scoresOf(each, pairsOf(each, true), samples[index]), z), z),
    );
    const shared = Object.keys(after).filter((name) => Object.hasOwn(before, name));
    return Object.fromEntries(shared.map((name) => [name, widestDifference(before[name], after[name])]));
  };
  const results = plans.map((plan, index) => matrixResult(plan, samples[index]));
  return assemble([a, b], results, isPaired ? played[0] : undefined, differencesAt);
}

/** Whose fight this is. A search for better play changes the lists of either, so those may be all that differs. */
function whichOf(a: Subject, b: Subject, played: Scenario): string {
  const [fromA, fromB] = [a, b].map((subject) => variantWords(subject, played));
  const [name, words] = fromA.length <= fromB.length ? ["A", fromA] : ["B", fromB];
  return `In ${name}${words && `, ${words[0].toLowerCase()}${words.slice(1)}`}`;
}

/** Plays A and B on the same trial numbers, with A's seed and trials, and measures what changed from A to B. */
export function compare(a: Scenario, b: Scenario, options?: CompareOptions): Promise<Comparison>;
export function compare(a: Roster, b: Roster, options?: CompareOptions): Promise<Comparison<MatrixResult>>;
export function compare(a: Subject, b: Subject, options?: CompareOptions): Promise<AnyComparison>;
export async function compare(a: Subject, b: Subject, given: CompareOptions = {}): Promise<AnyComparison> {
  if (isRoster(a) !== isRoster(b)) {
    throw new InputError("one of these is a roster and the other a single fight. Compare two of one kind.");
  }
  const options = blaming(given, (played) => whichOf(a, b, played));
  const trials = isRoster(a) ? planMatrix(a, options).trials : a.trials;
  const written = [a, b].map((each) => ({ ...each, seed: a.seed, trials }));
  const player = new VariantPlayer(options);
  const adapted = options.adapt ? await adapt(written, player, trials, options) : [];
  const [before, after] = options.adapt ? adapted.map(({ subject }) => subject) : written;
  const [comparison] = isRoster(before)
    ? [await compareRosters(before, after as Roster, player)]
    : await compareAll([[before, after as Scenario]], options);
  const wentAlike = comparison.unused.length > 0;
  if (!options.adapt) {
    return {
      ...comparison,
      unused: await unusedChanges([before, after], { ...comparison, isAlike: wentAlike }, player),
    };
  }
  const inputs = inputsOf(a, b);
  const unused = wentAlike ? usableInputs(a, b, inputs).map(({ path }) => path) : [];
  return {
    ...comparison,
    inputs,
    unused,
    adapted: [{ policies: adapted[0].policies }, { policies: adapted[1].policies }],
  };
}
