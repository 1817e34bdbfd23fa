import { InputError } from "../diagnostics/problem.js";
import type { Warning } from "../metrics/result.js";
import { formatSetting, withSettings } from "../scenario/settings.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import type { Variation } from "../scenario/vary.js";
import type { Figure } from "../stats/figure.js";
import { type Adaptation, type AdaptOptions, adapt } from "./adapt.js";
import { checkAxes, checkCounts, isNumeric, sameValue, todayOf, tryVariant, type Values, valuesOf } from "./axes.js";
import { blamingVariants } from "./blame.js";
import { type Heading, headingOf } from "./focus.js";
import { matrixTrials } from "./matrix.js";
import { countFights, figuresOf, firstTrials, mergeSamples, type Sample } from "./samples.js";
import { policySettings } from "./tactics/playbook.js";
import { chooseAmong, GRID_BUDGET, type GridSurvey } from "./tune/choose.js";
import { LeverSearch } from "./tune/lever-search.js";
import { type Bounds, findLevers } from "./tune/levers.js";
import type { Found, Task } from "./tune/search.js";
import { figuresFor, type Goal, goalsOf, meets, type Target } from "./tune/targets.js";
import { usageOf } from "./usage.js";
import { type ExperimentOptions, usualTrials, VariantPlayer } from "./variants.js";

export type { Target };

export interface TuneOptions extends ExperimentOptions, AdaptOptions, Bounds {
  /** How near a target with `=` is near enough. */
  readonly tolerance?: number;
}

/** With `adapt`, it was measured with `policies` in place of the written ones. */
export interface TunedPoint extends Partial<Adaptation> {
  readonly values: Values;
  readonly metrics: Readonly<Record<string, Figure>>;
}

/** Measured on trials that the search did not use. */
export interface Fix extends TunedPoint {
  readonly steps: number;
  /** What `--set` needs, for the values that change. */
  readonly set: readonly string[];
}

export type Aim = Pick<Goal, "metric" | "value" | "tolerance" | "relation">;

export interface TuneResult extends Heading, GridSurvey {
  readonly targets: readonly Aim[];
  /** The first of them. */
  readonly target: Aim;
  readonly vary: readonly Variation[];
  /** Without `vary`: the paths that it chose among. */
  readonly levers: readonly string[];
  /** Whether `best` meets every target, by all the trials that it has played. */
  readonly reached: boolean;
  /** The changes that meet every target, the smallest first. None if today's settings do. */
  readonly fixes: readonly Fix[];
  /** The first fix, or else today's settings or the nearest miss. */
  readonly best: Fix;
  readonly today: TunedPoint;
  /** Where one `vary` of numbers steps over the target: the two neighbouring values, the lower first. */
  readonly between?: readonly [TunedPoint, TunedPoint];
  /** About the input, and about the fight under the best settings. */
  readonly warnings: readonly Warning[];
}

export const USUAL_TOLERANCE = 0.01;
const MOST_AXES = 4;
const FIXES = 3;
/** A search sized for fewer trials than this could not tell the usual tolerance from noise. */
const SMALLEST_SCALE = 10_000;
/** Enough to see which rules a fight uses, bar the rarest. */
const USAGE_TRIALS = 1_000;
/** Times that play may adapt to a fix, and the fix be found again for that play. */
const MOST_ADAPTATIONS = 3;
const NO_SURVEY: GridSurvey = { combinations: 0, cut_short: false, tried: [], invalid: [] };

interface Searched {
  readonly found: readonly (Found & Partial<Adaptation>)[];
  readonly survey: GridSurvey;
  readonly levers: readonly string[];
}

async function search(task: Task, axes: readonly Variation[], bounds: Bounds, wanted: number): Promise<Searched> {
  const { subject, player, trials } = task;
  if (axes.length > 0) {
    const { found, survey } = await chooseAmong(axes, task);
    return { found: [found], survey, levers: [] };
  }
  const [sample] = await player.play([subject], { first: trials + 1, count: Math.min(USAGE_TRIALS, task.scale) });
  const { rules, rulesByJob } = usageOf(subject, sample);
  const { levers, fights } = findLevers(subject, rules, bounds);
  return {
    found: await new LeverSearch(task, levers, rulesByJob).run(wanted, fights),
    survey: NO_SURVEY,
    levers: levers.map(({ path }) => path),
  };
}

/** Lets play adapt to a fix, and moves the same values again for that play, until nobody finds better lists. */
async function settle(
  task: Task,
  axes: readonly Variation[],
  first: Found,
  start: Adaptation,
  options: TuneOptions,
): Promise<Found & Adaptation> {
  let found: Found & Adaptation = { ...first, ...start };
  for (let round = 1; found.steps > 0; round++) {
    const [adapted] = await adapt([found.subject], task.player, task.trials, options);
    if (Object.keys(adapted.policies).length === 0) break;
    const policies = { ...found.policies, ...adapted.policies };
    if (round === MOST_ADAPTATIONS) return { ...found, subject: adapted.subject, policies, sample: undefined };
    const subject = withSettings(task.subject, policySettings(task.subject, policies));
    const again = await search({ ...task, subject }, axes, { only: first.settings.map(({ path }) => path) }, 1);
    found = { ...again.found[0], policies };
  }
  return found;
}

/** The nearest miss and its neighbour on the other side of the target, if it has one: no count is 80% to the point. */
async function bracket(task: Task, axes: readonly Variation[], best: Fix): Promise<Pick<TuneResult, "between">> {
  const { subject, goals, player, trials } = task;
  const [{ metric, value: aim, relation }] = goals;
  if (axes.length !== 1 || goals.length > 1 || relation !== "=" || !isNumeric(axes[0].values)) return {};
  const [{ path, values }] = axes;
  const at = values.indexOf(best.values[path] as number);
  const sideOf = ({ metrics }: TunedPoint): number => Math.sign((metrics[metric]?.value ?? Number.NaN) - aim);
  for (const place of [at - 1, at + 1].filter((each) => each in values)) {
    const variant = tryVariant(subject, [{ path, value: values[place] }]);
    if (variant instanceof InputError) continue;
    const [sample] = await player.play([variant], firstTrials(trials));
    const [near, other] = [
      { values: best.values, metrics: best.metrics },
      { values: { [path]: values[place] }, metrics: figuresOf(variant, sample) },
    ];
    if (sideOf(near) * sideOf(other) < 0) return { between: place < at ? [other, near] : [near, other] };
  }
  return {};
}

interface Measured {
  readonly fix: Fix;
  readonly variant: Subject;
  readonly fresh: Sample;
  /** Whether it meets the goals by the search's trials, by all that it has played, and also by the fresh ones alone. */
  readonly wasHopeful: boolean;
  readonly reached: boolean;
  readonly isClear: boolean;
}

/** Plays what a search has found on the trials that are reported. */
async function measure(
  { goals, player, trials }: Task,
  written: Subject,
  found: Searched["found"],
): Promise<Measured[]> {
  const samples = await player.play(
    found.map(({ subject }) => subject),
    firstTrials(trials),
  );
  return found.map(({ settings, subject: variant, sample, steps, policies }, index) => {
    const [fresh, today] = [samples[index], todayOf(written, settings)];
    const isMetBy = (played: Sample): boolean => meets(goals, figuresFor(goals, figuresOf(variant, played)));
    const set = settings.filter(({ path, value }) => !sameValue(value, today[path])).map(formatSetting);
    const metrics = figuresOf(variant, fresh);
    // Whether it is inside the tolerance can take more trials than the fresh ones alone.
    const reached = isMetBy(mergeSamples(sample, fresh));
    return {
      fix: { values: valuesOf(settings), steps, set, metrics, ...(policies && { policies }) },
      variant,
      fresh,
      wasHopeful: sample !== undefined && isMetBy(sample),
      reached,
      isClear: reached && isMetBy(fresh),
    };
  });
}

function taskOf(subject: Subject, axes: readonly Variation[], goals: readonly Goal[], options: TuneOptions): Task {
  const usual = (each: Subject): number => (isRoster(each) ? matrixTrials(each) : usualTrials(each, GRID_BUDGET));
  const trials = options.trials ?? usual(subject);
  // Every point of a roster's grid is a whole table.
  const sized = isRoster(subject) && axes.length > 0 ? trials / 4 : trials;
  const least = usual({ ...subject, trials: isRoster(subject) ? SMALLEST_SCALE / 4 : SMALLEST_SCALE });
  const scale = Math.ceil(Math.max(sized, least));
  return {
    subject,
    goals,
    trials,
    scale,
    player: new VariantPlayer(options, (GRID_BUDGET / 2) * scale * countFights(subject)),
  };
}

/**
 * Looks for the smallest changes that meet the targets, or else for those that come nearest. It chooses among the
 * values of `vary`. Given none, it picks its own levers and offers several fixes.
 */
export async function tune(
  written: Subject,
  vary: readonly Variation[],
  wanted: Target | readonly Target[],
  options: TuneOptions = {},
): Promise<TuneResult> {
  const axes = checkAxes("tune", vary, 0, MOST_AXES);
  if (axes.length > 0 && [options.only, options.keep].some((paths) => paths?.length)) {
    throw new InputError(
      "--only and --keep bound the values that tune picks by itself. With --vary, it moves just those.",
    );
  }
  const goals = goalsOf(written, [wanted].flat(), options.tolerance ?? USUAL_TOLERANCE);
  checkCounts(written, axes);
  const plain = taskOf(written, axes, goals, blamingVariants(written, options));
  const { player, trials } = plain;
  const [{ subject, ...start }] = options.adapt
    ? await adapt([written], player, trials, options)
    : [{ subject: written }];
  const task = { ...plain, subject };
  const { found: first, survey, levers } = await search(task, axes, options, FIXES);
  const found = [];
  for (const each of first)
    found.push("policies" in start ? await settle(task, axes, each, start as Adaptation, options) : each);

  const [before] = await player.play([subject], firstTrials(trials));
  const measured = await measure(task, written, found);
  // The smallest change lies at the edge of a target, where luck can put its fresh trials just outside.
  const only = found[0].settings.map(({ path }) => path);
  const isNearMiss = only.length > 0 && measured[0].wasHopeful && !measured.some(({ isClear }) => isClear);
  if (isNearMiss && axes.length === 0 && !options.adapt) {
    const again = await search({ ...task, isCautious: true }, axes, { only }, 1);
    measured.push(...(await measure(task, written, again.found)));
  }
  const today = todayOf(
    written,
    found.flatMap(({ settings }) => settings),
  );
  // One whose own figures fall just outside is offered only if there is no other.
  const best = measured.find(({ isClear }) => isClear) ?? measured.find(({ reached }) => reached) ?? measured[0];
  const fixes = measured.filter(
    (each) => (each === best ? each.reached : each.isClear) && each.fix.set.length > 0 && best.fix.set.length > 0,
  );
  const targets = goals.map(({ metric, value, tolerance, relation }) => ({ metric, value, tolerance, relation }));
  return {
    ...headingOf(written, trials),
    target: targets[0],
    targets,
    vary: axes,
    levers,
    reached: best.reached,
    best: best.fix,
    fixes: [...new Map(fixes.map(({ fix }) => [fix.set.join(), fix])).values()],
    today: { values: today, metrics: figuresOf(subject, before), ...start },
    ...(!best.reached && !options.adapt && (await bracket(task, axes, best.fix))),
    ...survey,
    warnings: usageOf(best.variant, best.fresh).warnings,
  };
}
