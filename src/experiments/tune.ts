import { InputError } from "../diagnostics/problem.js";
import type { MetricInfo } from "../metrics/metric.js";
import type { Warning } from "../metrics/result.js";
import { EMPTY_TALLY, mergeTallies } from "../metrics/tally.js";
import type { Scenario, Setting } from "../scenario/scenario.js";
import { formatSetting } from "../scenario/settings.js";
import type { Variation } from "../scenario/vary.js";
import { measure, summarise } from "../simulate/results.js";
import { type Figure, type KnownFigure, UNDEFINED } from "../stats/figure.js";
import { blamed, checkAxes, sameValue, todayOf, tryVariant, type Values, valuesOf } from "./axes.js";
import { focusMetric, type Heading, headingOf } from "./focus.js";
import { advance, type Course, type Entrant, race } from "./race.js";
import { Grid, gridAxis, type Point } from "./tune-grid.js";
import { type Findings, type Probe, searchGrid } from "./tune-search.js";
import { type ExperimentOptions, firstTrials, usualTrials, VariantPlayer } from "./variants.js";

export interface Target {
  readonly metric: string;
  readonly value: number;
}

export interface TuneOptions extends ExperimentOptions {
  /** How near the target is near enough. */
  readonly tolerance?: number;
}

export interface TunedPoint {
  readonly values: Values;
  readonly metrics: Readonly<Record<string, Figure>>;
}

export interface TuneResult extends Heading {
  readonly target: Target & { readonly tolerance: number };
  readonly vary: readonly Variation[];
  /** Whether `best` is within the tolerance, by all the trials that it has played. */
  readonly reached: boolean;
  /** Measured on trials that the search did not use. `set` has what `--set` needs, for the values that change. */
  readonly best: TunedPoint & { readonly steps: number; readonly set: readonly string[] };
  readonly today: TunedPoint;
  /** How many combinations there are. */
  readonly combinations: number;
  /** Whether the search ran out of trials while it still had leads. */
  readonly cut_short: boolean;
  /** What the search saw, the most promising first. Its intervals are three standard errors wide. */
  readonly tried: readonly { values: Values; steps: number; trials: number; figure: KnownFigure }[];
  /** Combinations that were tried and are not valid scenarios. */
  readonly invalid: readonly { readonly values: Values; readonly reason: string }[];
  /** About the fight under the best settings. */
  readonly warnings: readonly Warning[];
}

export const USUAL_TOLERANCE = 0.01;
const MOST_AXES = 4;
/** As multiples of the trials of the final measurement: a point's levels of scrutiny, and the whole search. */
const LEVELS = [1 / 256, 1 / 64, 1 / 16, 1 / 4, 1, 3, 8];
const BUDGET = 20;
/** A search sized for fewer trials than this could not tell the usual tolerance from noise. */
const SMALLEST_SCALE = 10_000;
const FEWEST_TRIALS = 100;
const FINALISTS = 64;
/** Misses closer than this share of the tolerance count as equal, and the steps decide. */
const TIE = 0.05;

/** Reads `METRIC=VALUE`, where a share may be written as `45%`. */
export function parseTarget(text: string, scenario: Scenario): Target {
  const split = text.lastIndexOf("=");
  const example = `win_rate.${scenario.sides[0].name}=0.5`;
  if (split <= 0) throw new InputError(`--target needs METRIC=VALUE, such as ${example}, not "${text}".`);
  const metric = focusMetric(scenario, text.slice(0, split).trim());
  const typed = text.slice(split + 1).trim();
  const value = typed === "" ? Number.NaN : Number(metric.unit === "share" ? typed.replace(/\s*%$/, "e-2") : typed);
  if (Number.isFinite(value)) return { metric: metric.name, value };
  const hint = typed.includes(",") ? " Write a decimal point in place of the comma." : "";
  throw new InputError(`The target for ${metric.name} must be a number, not "${typed}".${hint}`);
}

function checkTarget({ name, unit }: MetricInfo, value: number): void {
  if (unit === "share" && !(value >= 0 && value <= 1)) {
    throw new InputError(
      `${name} is a share, so its target lies from 0 to 1, such as 0.5 or 50%. It cannot be ${value}.`,
    );
  }
  if (!(value >= 0)) throw new InputError(`${name} is never below 0, so its target cannot be ${value}.`);
}

/** Builds each point's scenario when it is first asked for, and keeps what it has played. */
class Candidates {
  readonly invalid = new Map<Point, InputError>();
  private readonly known = new Map<string, Entrant<Point>>();
  private readonly scenario: Scenario;
  private readonly axes: readonly Variation[];

  constructor(scenario: Scenario, axes: readonly Variation[]) {
    this.scenario = scenario;
    this.axes = axes;
  }

  settings(point: Point): Setting[] {
    return this.axes.map(({ path, values }, axis) => ({ path, value: values[point[axis]] }));
  }

  anyValid(): boolean {
    return this.known.size > 0;
  }

  /** None, if the point is not a valid scenario. */
  entrants(point: Point): Entrant<Point>[] {
    const known = this.known.get(point.join());
    if (known) return [known];
    const scenario = tryVariant(this.scenario, this.settings(point));
    if (!(scenario instanceof InputError)) return [{ candidate: point, scenario }];
    this.invalid.set(point, scenario);
    return [];
  }

  async measure(points: readonly Point[], trials: number, course: Course): Promise<Figure[]> {
    const entrants = points.flatMap((point) => this.entrants(point));
    const standings = new Map((await advance(entrants, trials, course)).map((each) => [each.candidate.join(), each]));
    for (const [key, standing] of standings) this.known.set(key, standing);
    return points.map((point) => standings.get(point.join())?.figure ?? UNDEFINED);
  }
}

/** How near a figure is to the target, as a merit: 0 at best. */
function nearness({ value, low, high }: KnownFigure, target: number): KnownFigure {
  return {
    value: -Math.abs(value - target),
    low: -Math.max(target - low, high - target),
    high: -Math.max(0, low - target, target - high),
  };
}

/** The points that could still be the answer, the fewest steps first. */
function finalists({ hits, probes }: Findings, target: number): Probe[] {
  const field = hits.length > 0 ? hits : probes;
  const bar = Math.max(...field.map(({ figure }) => nearness(figure, target).low));
  const hopeful = field.filter(({ figure }) => nearness(figure, target).high >= bar);
  const bySteps = (a: Probe, b: Probe): number => a.steps - b.steps;
  // Where the metric is flat, the nearest are so only by luck, so the cheapest must be in the race as well.
  const chosen = new Set([...hopeful.slice(0, FINALISTS / 2), ...hopeful.toSorted(bySteps).slice(0, FINALISTS / 2)]);
  return [...chosen].sort(bySteps);
}

/** Races the finalists on equal terms, and takes the one with the fewest steps among the nearest. */
async function pickBest(
  entrants: readonly Entrant<Probe>[],
  levels: readonly number[],
  target: TuneResult["target"],
  course: Course,
): Promise<Entrant<Probe>> {
  if (entrants.length === 1) return entrants[0];
  const heats = levels
    .slice(-5, -1)
    .map((trials, heat) => ({ trials, places: Math.ceil(FINALISTS / 3 ** (heat + 1)) }));
  const grain = target.tolerance * TIE;
  const miss = ({ value }: Figure): number => (value === null ? Number.MAX_VALUE : Math.abs(value - target.value));
  const left = await race(entrants, heats, course, (figure) => nearness(figure, target.value));
  const tied = left.filter(({ figure }) => miss(figure) <= miss(left[0].figure) + grain);
  return tied.sort((a, b) => a.candidate.steps - b.candidate.steps)[0];
}

function scrutinyLevels(scenario: Scenario, trials: number): number[] {
  const scale = Math.max(trials, usualTrials({ ...scenario, trials: SMALLEST_SCALE }, BUDGET));
  return LEVELS.map((factor, level) => Math.max(Math.ceil(scale * factor), FEWEST_TRIALS * 2 ** level));
}

/** Why a search found no value of its metric anywhere. */
function nothingFound(candidates: Candidates, metric: string): InputError {
  const [invalid] = candidates.invalid;
  if (invalid && !candidates.anyValid()) return blamed(candidates.settings(invalid[0]), invalid[1]);
  return new InputError(`${metric} has no value under any setting that was tried: what it measures never happened.`);
}

/**
 * Looks for the settings that bring a metric within the tolerance of its target in the fewest steps from today's,
 * or else for those that bring it nearest.
 */
export async function tune(
  scenario: Scenario,
  vary: readonly Variation[],
  wanted: Target,
  options: TuneOptions = {},
): Promise<TuneResult> {
  const axes = checkAxes("tune", vary, 1, MOST_AXES);
  const metric = focusMetric(scenario, wanted.metric);
  checkTarget(metric, wanted.value);
  const target = { metric: metric.name, value: wanted.value, tolerance: options.tolerance ?? USUAL_TOLERANCE };
  const trials = options.trials ?? usualTrials(scenario, BUDGET);
  const today = todayOf(scenario, axes);
  const grid = new Grid(axes.map(({ path, values }) => gridAxis(values, today[path])));
  const levels = scrutinyLevels(scenario, trials);
  const budget = BUDGET * levels[LEVELS.indexOf(1)];
  const player = new VariantPlayer(options, budget / 2);
  const course = { player, metric: metric.name, firstTrial: trials + 1 };
  const candidates = new Candidates(scenario, axes);

  const findings = await searchGrid({
    grid,
    target: target.value,
    tolerance: target.tolerance,
    levels,
    budget,
    measure: (points, count) => candidates.measure(points, count, course),
  });
  if (findings.probes.length === 0) throw nothingFound(candidates, metric.name);
  const entrants = finalists(findings, target.value).flatMap((probe) =>
    candidates.entrants(probe.point).map((entrant) => ({ candidate: probe, scenario: entrant.scenario })),
  );
  const winner = await pickBest(entrants, levels, target, course);

  const [before, after] = await player.play([scenario, winner.scenario], firstTrials(trials));
  const { metrics, warnings } = summarise(winner.scenario, after);
  // Whether it is inside the tolerance can take more trials than the fresh ones alone.
  const [{ tally: searched = EMPTY_TALLY }] = candidates.entrants(winner.candidate.point);
  const pooled = measure(winner.scenario, mergeTallies(searched, after))[metric.name].value;
  const settings = candidates.settings(winner.candidate.point);
  const changed = settings.filter(({ path, value }) => !sameValue(value, today[path]));
  return {
    ...headingOf(scenario, trials),
    target,
    vary: axes,
    reached: pooled !== null && Math.abs(pooled - target.value) <= target.tolerance,
    best: { values: valuesOf(settings), steps: winner.candidate.steps, set: changed.map(formatSetting), metrics },
    today: { values: today, metrics: measure(scenario, before) },
    combinations: grid.size,
    cut_short: findings.cutShort,
    tried: findings.probes.map(({ point, ...seen }) => ({ values: valuesOf(candidates.settings(point)), ...seen })),
    invalid: [...candidates.invalid].map(([point, { message }]) => ({
      values: valuesOf(candidates.settings(point)),
      reason: message,
    })),
    warnings,
  };
}
