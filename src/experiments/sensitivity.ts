import { isWithin, type Value, valueAt } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import { isGuess, type LedgerEntry, type Mark, type Procedure } from "../kernel/ledger.js";
import type { FightPlan } from "../metrics/plan.js";
import type { Warning } from "../metrics/result.js";
import type { Setting } from "../scenario/scenario.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import { planOf } from "../simulate/plan.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import { systemOf } from "../systems/registry.js";
import { checkPoints, sameValue, tryVariant } from "./axes.js";
import { blamingVariants } from "./blame.js";
import { focusMetric, type Heading, headingOf } from "./focus.js";
import { zForClaims } from "./lead.js";
import {
  countFights,
  differencesOf,
  favouredIn,
  figuresOf,
  firstTrials,
  jobsOf,
  pairedJobsOf,
  type Sample,
} from "./samples.js";
import { findStuck, type Stuck } from "./stuck.js";
import { sheetNumbersOf, usageOf } from "./usage.js";
import { type ExperimentOptions, usualTrials, VariantPlayer } from "./variants.js";

export interface SensitivityOptions extends ExperimentOptions {
  /** The metric whose changes are measured. By default, the first side's win rate, or a roster's spread. */
  readonly metric?: string;
  /** Moves the combatants' own numbers, in place of the rules. */
  readonly sheet?: boolean;
}

/** One value, moved to one of its neighbours. */
export interface Move extends Setting {
  readonly today: Value;
  /** A rule's mark; null for a number on a sheet. */
  readonly mark: Mark | null;
}

export interface Effect extends Move {
  /** The metric under the move minus today's, from the same trials. */
  readonly difference: Figure;
  /** The metric under the move. */
  readonly result: Figure;
  /** The side that surely wins more often under the move, or the build that surely scores highest. Null if that is too close to call. */
  readonly favoured: string | null;
}

export interface SensitivityResult extends Heading {
  readonly metric: string;
  readonly sheet: boolean;
  /** The scenario as it stands. */
  readonly base: { readonly result: Figure; readonly favoured: string | null };
  /** Whether every move leaves the favoured side favoured. Null if neither side is favoured as it stands. */
  readonly holds: boolean | null;
  /** The moves under which a side is favoured that is not favoured today. */
  readonly overturned_by: readonly Setting[];
  /** The largest first. */
  readonly effects: readonly Effect[];
  /** Moves under which a policy goes round in circles. They are not among the effects, and decide nothing. */
  readonly stuck: readonly (Move & Stuck)[];
  /** Moves that do not give a valid scenario. */
  readonly invalid: readonly (Move & { readonly reason: string })[];
  /** Readings and assumptions that the designer has set. They are no longer guesses, so they are not moved. */
  readonly own_rules: readonly string[];
  /** Readings and assumptions that the fight uses, but that have no key or no neighbour and so cannot be moved. */
  readonly unmovable: readonly Procedure[];
  /** About the fight as it stands. */
  readonly warnings: readonly Warning[];
}

interface Agenda extends Pick<SensitivityResult, "own_rules" | "unmovable"> {
  readonly moves: readonly Move[];
}

/** As many variants as a first run is sized for, before it is known how many rules the fight uses. */
const USUAL_VARIANTS = 100;

function ruleAgenda(scenario: Subject, used: ReadonlySet<string>): Agenda {
  const { rules, procedures } = systemOf(scenario);
  const guesses = rules.ledger.filter(({ path, mark }) => isGuess(mark) && used.has(path));
  const isSet = ({ path }: LedgerEntry): boolean =>
    scenario.ownRules.some((set) => isWithin(path, set) || isWithin(set, path));
  const own = guesses.filter(isSet);
  const ours = guesses.filter((entry) => !own.includes(entry));
  // A designer's numbers are there to be moved. Any other choice of theirs is moved only if it was left to a default.
  const yours = rules.ledger.filter(
    (entry) => entry.mark === "yours" && used.has(entry.path) && (isWithin(entry.path, "numbers") || !isSet(entry)),
  );
  const moves = [...yours, ...ours].flatMap(({ path, mark, neighbours = [] }) => {
    const today = (valueAt(scenario.rules, path.split(".")) ?? null) as Value;
    const others = neighbours.filter((value) => !sameValue(value, today));
    return others.map((value) => ({ path: `rules.${path}`, value, today, mark }));
  });
  const lone = ours.filter(({ neighbours }) => !neighbours?.length);
  return {
    moves,
    own_rules: own.map(({ path }) => `rules.${path}`),
    unmovable: [
      ...procedures.filter(({ id, mark }) => isGuess(mark) && used.has(id)),
      ...lone.map(({ path, mark, meaning }) => ({ id: `rules.${path}`, mark, meaning })),
    ],
  };
}

function sheetAgenda(scenario: Subject): Agenda {
  const moves = sheetNumbersOf(scenario).flatMap(({ path, value: today, step }) =>
    [today - step, today + step].map((value) => ({ path, value, today, mark: null })),
  );
  return { moves, own_rules: [], unmovable: [] };
}

function size({ difference }: Effect): number {
  return difference.value === null ? -1 : Math.abs(difference.value);
}

/** One who is stuck in any of the fights. */
function stuckIn(plans: readonly FightPlan[], sample: Sample): Stuck | undefined {
  return sample.flatMap((tally, index) => (tally.base && findStuck(plans[index], tally.base, tally)) ?? []).at(0);
}

/** Moves each reading, assumption and number of the designer's that the fight uses, one at a time, to see whether its verdict rests on one. */
export async function sensitivity(scenario: Subject, options: SensitivityOptions = {}): Promise<SensitivityResult> {
  const metric = focusMetric(scenario, options.metric).name;
  const sheet = options.sheet ?? false;
  // Each variant plays the base beside it.
  const trials = options.trials ?? usualTrials(scenario, 2 * USUAL_VARIANTS);
  const range = firstTrials(trials);
  const player = new VariantPlayer(blamingVariants(scenario, options), trials * USUAL_VARIANTS * countFights(scenario));
  const [base] = await player.play([scenario], range);
  const usage = usageOf(scenario, base);
  const { moves, ...unmoved } = sheet ? sheetAgenda(scenario) : ruleAgenda(scenario, usage.rules);
  checkPoints("sensitivity", moves.length, "List fewer combatants, and use count for those that are alike.");

  const attempts = player.runBlocking(() => moves.map((move) => ({ move, variant: tryVariant(scenario, [move]) })));
  const valid = attempts.flatMap(({ move, variant }) => (variant instanceof InputError ? [] : { move, variant }));
  const groups = valid.map(({ variant }) => pairedJobsOf(scenario, variant, range, metric));
  const samples = await player.playGroups(groups, isRoster(scenario));

  const z = zForClaims(valid.length + 1);
  const plans = jobsOf(scenario, range).map((job) => planOf(job.scenario));
  const effects: Effect[] = [];
  const stuck: (Move & Stuck)[] = [];
  for (const [index, { move, variant }] of valid.entries()) {
    const sample = samples[index];
    const found = stuckIn(plans, sample);
    if (found) stuck.push({ ...move, ...found });
    else {
      const difference = differencesOf(scenario, variant, sample)[metric] ?? UNDEFINED;
      const result = figuresOf(variant, sample)[metric] ?? UNDEFINED;
      effects.push({ ...move, difference, result, favoured: favouredIn(variant, sample, z) });
    }
  }
  effects.sort((a, b) => size(b) - size(a));
  const favoured = favouredIn(scenario, base, z);
  return {
    ...headingOf(scenario, trials),
    metric,
    sheet,
    base: { result: figuresOf(scenario, base)[metric], favoured },
    holds: favoured === null ? null : effects.every((effect) => effect.favoured === favoured),
    overturned_by: effects
      .filter((effect) => effect.favoured !== null && effect.favoured !== favoured)
      .map(({ path, value }) => ({ path, value })),
    effects,
    stuck,
    invalid: attempts.flatMap(({ move, variant }) =>
      variant instanceof InputError ? { ...move, reason: variant.message } : [],
    ),
    ...unmoved,
    warnings: usage.warnings,
  };
}
