import { InputError } from "../../diagnostics/problem.js";
import type { Setting } from "../../scenario/scenario.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Variation } from "../../scenario/vary.js";
import { type Figure, type KnownFigure, UNDEFINED } from "../../stats/figure.js";
import { blamed, todayOf, tryVariant, type Values, valuesOf } from "../axes.js";
import { advance, type Course, type Entrant, race, SEARCH_Z } from "../race.js";
import { figuresOf, jobsOf } from "../samples.js";
import { Grid, gridAxis, type Point } from "./grid.js";
import { type Findings, type Probe, searchGrid } from "./grid-search.js";
import type { Found, Task } from "./search.js";
import { figuresFor, nearness } from "./targets.js";

/** What a search among listed values saw on its way. */
export interface GridSurvey {
  /** How many combinations there are. */
  readonly combinations: number;
  /** Whether the search ran out of trials while it still had leads. */
  readonly cut_short: boolean;
  /** The most promising first. `figure` is the first target's, with an interval of three standard errors. */
  readonly tried: readonly { values: Values; steps: number; trials: number; figure: KnownFigure }[];
  /** Combinations that were tried and are not valid scenarios. */
  readonly invalid: readonly { readonly values: Values; readonly reason: string }[];
}

/** As multiples of the task's scale: a point's levels of scrutiny, and the whole search. */
const LEVELS = [1 / 256, 1 / 64, 1 / 16, 1 / 4, 1, 3, 8];
export const GRID_BUDGET = 20;
const FEWEST_TRIALS = 100;
const FINALISTS = 64;
/** Misses closer than this count as equal, and the steps decide. */
const TIE = 0.0005;

interface Variant {
  readonly point: Point;
  readonly subject: Subject;
}

/** Builds each point's scenario when it is first asked for, and keeps what it has played. */
class Candidates {
  readonly invalid = new Map<Point, InputError>();
  readonly known = new Map<string, Entrant<Variant>>();
  readonly course: Course<Variant>;
  private readonly task: Task;
  private readonly axes: readonly Variation[];

  constructor(task: Task, axes: readonly Variation[]) {
    const { player, goals, trials } = task;
    this.task = task;
    this.axes = axes;
    this.course = {
      player,
      firstTrial: trials + 1,
      remember: isRoster(task.subject),
      jobs: ({ subject }, range) => jobsOf(subject, range),
      merit({ subject }, sample, z): Figure {
        const figures = figuresFor(goals, figuresOf(subject, sample, z));
        return figures ? nearness(goals, figures) : UNDEFINED;
      },
    };
  }

  settings(point: Point): Setting[] {
    return this.axes.map(({ path, values }, axis) => ({ path, value: values[point[axis]] }));
  }

  /** None, if the point is not a valid scenario. */
  entrants(point: Point): Entrant<Variant>[] {
    const known = this.known.get(point.join());
    if (known) return [known];
    const subject = tryVariant(this.task.subject, this.settings(point));
    if (!(subject instanceof InputError)) return [{ candidate: { point, subject } }];
    this.invalid.set(point, subject);
    return [];
  }

  async measure(points: readonly Point[], trials: number): Promise<(KnownFigure[] | undefined)[]> {
    const standings = await advance(
      points.flatMap((point) => this.entrants(point)),
      trials,
      this.course,
    );
    for (const standing of standings) this.known.set(standing.candidate.point.join(), standing);
    return points.map((point) => {
      const { candidate, sample } = this.known.get(point.join()) ?? {};
      return candidate && sample && figuresFor(this.task.goals, figuresOf(candidate.subject, sample, SEARCH_Z));
    });
  }
}

/** The points that could still be the answer, the fewest steps first. */
function finalists({ hits, probes }: Findings, { goals }: Task): Probe[] {
  const field = hits.length > 0 ? hits : probes;
  const bar = Math.max(...field.map(({ figures }) => nearness(goals, figures).low));
  const hopeful = field.filter(({ figures }) => nearness(goals, figures).high >= bar);
  const bySteps = (a: Probe, b: Probe): number => a.steps - b.steps;
  // Where the metric is flat, the nearest are so only by luck, so the cheapest must be in the race as well.
  const chosen = new Set([...hopeful.slice(0, FINALISTS / 2), ...hopeful.toSorted(bySteps).slice(0, FINALISTS / 2)]);
  return [...chosen].sort(bySteps);
}

/** Races the finalists on equal terms, and takes the first listed among the nearest. */
async function pickBest(
  variants: readonly Variant[],
  levels: readonly number[],
  course: Course<Variant>,
): Promise<Variant> {
  if (variants.length === 1) return variants[0];
  const heats = levels
    .slice(-5, -1)
    .map((trials, heat) => ({ trials, places: Math.ceil(FINALISTS / 3 ** (heat + 1)) }));
  const left = await race(
    variants.map((candidate) => ({ candidate })),
    heats,
    course,
  );
  const worth = left.map(({ figure }) => figure.value ?? -Number.MAX_VALUE);
  const tied = left.filter((_, place) => worth[place] >= worth[0] - TIE).map(({ candidate }) => candidate);
  return variants.find((variant) => tied.includes(variant)) as Variant;
}

/** Why a search found no value of its metrics anywhere. */
function nothingFound(candidates: Candidates, { goals }: Task): InputError {
  const [invalid] = candidates.invalid;
  if (invalid && candidates.known.size === 0) return blamed(candidates.settings(invalid[0]), invalid[1]);
  const metrics = goals.map(({ metric }) => metric).join(" or ");
  return new InputError(`${metrics} has no value under any setting that was tried: what it measures never happened.`);
}

/** Among listed values, the settings that meet the goals in the fewest steps from today's, or else come nearest. */
export async function chooseAmong(
  axes: readonly Variation[],
  task: Task,
): Promise<{ found: Found; survey: GridSurvey }> {
  const today = todayOf(task.subject, axes);
  const grid = new Grid(axes.map(({ path, values }) => gridAxis(values, today[path])));
  const levels = LEVELS.map((factor, level) => Math.max(Math.ceil(task.scale * factor), FEWEST_TRIALS * 2 ** level));
  const candidates = new Candidates(task, axes);
  const findings = await searchGrid({
    grid,
    goals: task.goals,
    finalTrials: task.trials,
    levels,
    budget: GRID_BUDGET * levels[LEVELS.indexOf(1)],
    measure: (points, count) => candidates.measure(points, count),
  });
  if (findings.probes.length === 0) throw nothingFound(candidates, task);
  const field = finalists(findings, task).map(({ point }) => candidates.entrants(point)[0].candidate);
  const { point, subject } = await pickBest(field, levels, candidates.course);
  const valuesAt = (at: Point): Values => valuesOf(candidates.settings(at));
  return {
    found: {
      settings: candidates.settings(point),
      subject,
      steps: grid.steps(point),
      sample: candidates.entrants(point)[0].sample,
    },
    survey: {
      combinations: grid.size,
      cut_short: findings.cutShort,
      tried: findings.probes.map(({ point: at, steps, trials, figures }) => ({
        values: valuesAt(at),
        steps,
        trials,
        figure: figures[0],
      })),
      invalid: [...candidates.invalid].map(([at, { message }]) => ({ values: valuesAt(at), reason: message })),
    },
  };
}
