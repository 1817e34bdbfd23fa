import type { Value } from "../diagnostics/data.js";
import { oncePer } from "../diagnostics/reuse.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import type { Variation } from "../scenario/vary.js";
import type { Job } from "../simulate/runner.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import {
  checkAxes,
  checkCounts,
  checkPoints,
  combinations,
  countCombinations,
  todayOf,
  type Values,
  valuesOf,
  variantOf,
} from "./axes.js";
import { VariantWarnings } from "./before-play.js";
import { blamingVariants } from "./blame.js";
import { focusMetric, type Heading, headingOf, metricsOf } from "./focus.js";
import { zForClaims } from "./lead.js";
import { countFights, favouredIn, figuresOf, firstTrials, jobsOf } from "./samples.js";
import { rosterStalls } from "./stalls.js";
import { type ExperimentOptions, playPlanned, usualTrials } from "./variants.js";

export interface SweepOptions extends ExperimentOptions {
  /** The metric to draw. By default, the first side's win rate, or a roster's spread. */
  readonly metric?: string;
}

/** All that decides a sweep's result, as plain data. */
export interface SweepPlan<T extends Subject = Scenario> {
  readonly scenario: T;
  readonly axes: readonly Variation[];
  readonly metric: string;
  readonly trials: number;
}

export interface SweepPoint {
  readonly values: Values;
  /** The side that surely wins more often here, or the build that surely scores highest. Null if that is too close to call. */
  readonly favoured: string | null;
  readonly metrics: Readonly<Record<string, Figure>>;
}

/** Where the lead passes from one side to the other, along the first axis. */
export interface Turn {
  /** The setting of the second axis, if there is one. */
  readonly values: Values;
  /** The last value at which one side is surely ahead, and the first at which the other is. */
  readonly from: { readonly value: Value; readonly favoured: string };
  readonly to: { readonly value: Value; readonly favoured: string };
  /** The values between those, all too close to call. */
  readonly even: readonly Value[];
}

export interface SweepResult extends Heading {
  readonly metric: string;
  readonly vary: readonly Variation[];
  /** The scenario's own value of each path. */
  readonly today: Values;
  readonly turns: readonly Turn[];
  /** The last axis changes fastest. */
  readonly points: readonly SweepPoint[];
}

/** Past this many points, each keeps only the metrics of the fight as a whole, of its sides, and the one drawn. */
export const POINTS_WITH_ALL_METRICS = 1_000;

export function planSweep<T extends Subject>(
  scenario: T,
  vary: readonly Variation[],
  options: Pick<SweepOptions, "metric" | "trials"> = {},
): SweepPlan<T> {
  const axes = checkAxes("sweep", vary, 1, 2);
  checkCounts(scenario, axes);
  const points = countCombinations(axes);
  checkPoints(
    "sweep",
    points * countFights(scenario),
    `${isRoster(scenario) ? "Each pair under each setting is a point. " : ""}Take larger steps, as in 0..100:5.`,
  );
  const metric = focusMetric(scenario, options.metric).name;
  return { scenario, axes, metric, trials: options.trials ?? usualTrials(scenario, points) };
}

/** Making one is most of what a point costs beside its trials, so a plan's are made once. */
const variantsOf = oncePer((plan: SweepPlan<Subject>): Subject[] =>
  combinations(plan.axes).map((settings) => variantOf(plan.scenario, settings)),
);

/** The jobs of each point in turn. Throws an InputError if any of them is not valid. */
export function sweepJobs(plan: SweepPlan<Subject>): Job[] {
  return variantsOf(plan).flatMap((variant) => jobsOf(variant, firstTrials(plan.trials)));
}

/** The points in lines along the first axis: one line for each value of the second. */
export function sweepLines(points: readonly SweepPoint[], axes: readonly Variation[]): SweepPoint[][] {
  const count = axes.at(1)?.values.length ?? 1;
  return Array.from({ length: count }, (_, line) => axes[0].values.map((_, place) => points[place * count + line]));
}

function turnsAlong(line: readonly SweepPoint[], { path, values }: Variation): Turn[] {
  const { [path]: _, ...others } = line[0].values;
  const sure = line.flatMap(({ favoured }, place) => (favoured === null ? [] : [{ place, favoured }]));
  return sure.slice(1).flatMap((to, index) => {
    const from = sure[index];
    if (from.favoured === to.favoured) return [];
    return {
      values: others,
      from: { value: values[from.place], favoured: from.favoured },
      to: { value: values[to.place], favoured: to.favoured },
      even: values.slice(from.place + 1, to.place),
    };
  });
}

/** The result, from one tally for each of the plan's jobs. */
export function sweepResult(plan: SweepPlan<Subject>, tallies: readonly Tally[]): SweepResult {
  const { scenario, axes, metric } = plan;
  const brief = metricsOf(scenario).filter(
    (info) => info.name === metric || !(info.combatant || info.family === "rule"),
  );
  const count = countCombinations(axes);
  const [z, jobs] = [zForClaims(count), tallies.length / count];
  const warnings = new VariantWarnings(scenario);
  const points = combinations(axes).map((settings, index): SweepPoint => {
    const [variant, sample] = [variantsOf(plan)[index], tallies.slice(index * jobs, (index + 1) * jobs)];
    const all = figuresOf(variant, sample);
    warnings.add(variant, settings, rosterStalls(variant, sample));
    // A setting can take the metric away, as a new name does.
    all[metric] ??= UNDEFINED;
    return {
      values: valuesOf(settings),
      favoured: favouredIn(variant, sample, z),
      metrics: count > POINTS_WITH_ALL_METRICS ? Object.fromEntries(brief.map(({ name }) => [name, all[name]])) : all,
    };
  });
  return {
    ...headingOf(scenario, plan.trials),
    warnings: warnings.all,
    metric,
    vary: axes,
    today: todayOf(scenario, axes),
    turns: sweepLines(points, axes).flatMap((line) => turnsAlong(line, axes[0])),
    points,
  };
}

/** Plays every value of one path, or every pair of values of two, on the same trial numbers. */
export async function sweep(
  scenario: Subject,
  vary: readonly Variation[],
  options: SweepOptions = {},
): Promise<SweepResult> {
  const plan = planSweep(scenario, vary, options);
  return playPlanned(
    () => sweepJobs(plan),
    (tallies) => sweepResult(plan, tallies),
    blamingVariants(scenario, options),
  );
}
