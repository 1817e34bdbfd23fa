import { InputError } from "../../diagnostics/problem.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Subject } from "../../scenario/subject.js";
import type { Figure, KnownFigure } from "../../stats/figure.js";
import { focusMetric, metricsOf } from "../focus.js";

export type Relation = "=" | "<=" | ">=";

export interface Target {
  readonly metric: string;
  readonly value: number;
  /** By default `=`, which is met within the tolerance. The others have none. */
  readonly relation?: Relation;
}

/** A target as the range that meets it. */
export interface Goal extends Required<Target> {
  readonly tolerance: number;
  readonly min: number;
  readonly max: number;
  /** Puts its misses on the scale of a share. */
  readonly weight: number;
}

const RELATIONS: Readonly<Record<string, Relation>> = {
  "=": "=",
  "<=": "<=",
  "<": "<=",
  "≤": "<=",
  ">=": ">=",
  ">": ">=",
  "≥": ">=",
};

function splitTarget(text: string, subject: Subject): [metric: string, relation: Relation, value: string] {
  // A name may itself end in < or >.
  const cut = text.lastIndexOf("=");
  if (cut > 0 && metricsOf(subject).some(({ name }) => name === text.slice(0, cut)))
    return [text.slice(0, cut), "=", text.slice(cut + 1)];
  const [, metric, relation, value] = /^(.+?)(<=|>=|[<>≤≥=])([^<>≤≥=]*)$/s.exec(text) ?? [];
  if (metric !== undefined) return [metric, RELATIONS[relation], value];
  const example = focusMetric(subject, undefined).name;
  throw new InputError(
    `--target needs METRIC=VALUE, METRIC<=VALUE or METRIC>=VALUE, in quotes, such as "${example}<=0.5", not "${text}".`,
  );
}

/** Reads `METRIC=VALUE`, `METRIC<=VALUE` or `METRIC>=VALUE`, where a share may be written as `45%`. */
export function parseTarget(text: string, subject: Subject): Target {
  const [name, relation, rest] = splitTarget(text, subject);
  const [metric, typed] = [focusMetric(subject, name.trim()), rest.trim()];
  const value = typed === "" ? Number.NaN : Number(metric.unit === "share" ? typed.replace(/\s*%$/, "e-2") : typed);
  if (Number.isFinite(value)) return { metric: metric.name, value, relation };
  const hint = typed.includes(",") ? " Write a decimal point in place of the comma." : "";
  throw new InputError(`The target for ${metric.name} must be a number, not "${typed}".${hint}`);
}

function checkRange({ name, unit }: MetricInfo, { value, max }: Goal): void {
  if (unit === "share" && !(value >= 0 && value <= 1)) {
    throw new InputError(
      `${name} is a share, so its target lies from 0 to 1, such as 0.5 or 50%. It cannot be ${value}.`,
    );
  }
  if (!(value >= 0)) throw new InputError(`${name} is never below 0, so its target cannot be ${value}.`);
  if (name === "worst_matchup" && max < 0.5)
    throw new InputError(`${name} is never below 0.5, an even fight, so its target cannot be ${value}.`);
}

export function goalOf(
  { metric, value, relation = "=" }: Target,
  tolerance: number,
  unit: MetricInfo["unit"] = "share",
): Goal {
  const leeway = relation === "=" ? tolerance : 0;
  const [min, max] = [relation === "<=" ? -Infinity : value - leeway, relation === ">=" ? Infinity : value + leeway];
  return {
    metric,
    value,
    relation,
    tolerance: leeway,
    min,
    max,
    weight: unit === "share" ? 1 : 1 / Math.max(1, value),
  };
}

export function goalsOf(subject: Subject, targets: readonly Target[], tolerance: number): Goal[] {
  if (targets.length === 0) throw new InputError("tune needs a --target.");
  const goals = targets.map((target) => {
    const metric = focusMetric(subject, target.metric);
    const goal = goalOf({ ...target, metric: metric.name }, tolerance, metric.unit);
    checkRange(metric, goal);
    return goal;
  });
  const torn = goals.find(({ metric, min }) => goals.some((other) => other.metric === metric && other.max < min));
  if (torn) throw new InputError(`The targets for ${torn.metric} contradict each other: no value meets them all.`);
  return goals;
}

/**
 * A goal drawn in by a few standard errors of the final measurement. The smallest change that meets a target lies on
 * its very edge, from where that measurement would fall outside half of the time.
 */
export function narrowed(goal: Goal, error: number): Goal {
  const margin = goal.relation === "=" ? Math.min(goal.tolerance / 2, 2 * error) : Math.min(goal.value / 4, 3 * error);
  return { ...goal, min: goal.min + margin, max: goal.max - margin };
}

/** How far a value lies outside: below 0 if it is too low, above if too high. */
export function excess({ min, max }: Pick<Goal, "min" | "max">, value: number): number {
  return value < min ? value - min : value > max ? value - max : 0;
}

/** One figure for each goal, or nothing if any is undefined. */
export function figuresFor(
  goals: readonly Goal[],
  metrics: Readonly<Record<string, Figure>>,
): KnownFigure[] | undefined {
  const figures = goals.map(({ metric }): Figure | undefined => metrics[metric]);
  return figures.every((figure) => typeof figure?.value === "number") ? (figures as KnownFigure[]) : undefined;
}

export function meets(goals: readonly Goal[], figures: readonly KnownFigure[] | undefined): boolean {
  return figures !== undefined && goals.every((goal, index) => excess(goal, figures[index].value) === 0);
}

export function mayMeet(goals: readonly Goal[], figures: readonly KnownFigure[]): boolean {
  return goals.every(({ min, max }, index) => figures[index].low <= max && figures[index].high >= min);
}

export function surelyMeets(goals: readonly Goal[], figures: readonly KnownFigure[]): boolean {
  return goals.every(({ min, max }, index) => figures[index].low >= min && figures[index].high <= max);
}

/** How near figures are to the very values aimed at, with the range that their intervals allow: 0 at best. */
export function nearness(goals: readonly Goal[], figures: readonly KnownFigure[]): KnownFigure {
  const sum = { value: 0, low: 0, high: 0 };
  for (const [index, goal] of goals.entries()) {
    const aim = goal.relation === "=" ? { min: goal.value, max: goal.value } : goal;
    const [value, low, high] = (["value", "low", "high"] as const).map(
      (end) => goal.weight * excess(aim, figures[index][end]),
    );
    sum.value -= Math.abs(value);
    sum.low -= Math.max(-low, high);
    sum.high -= Math.max(0, low, -high);
  }
  return sum;
}
