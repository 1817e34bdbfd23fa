import { InputError } from "../../diagnostics/problem.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Job } from "../../simulate/runner.js";
import { Z_95 } from "../../stats/figure.js";
import { tryVariant } from "../axes.js";
import { figuresOf, jobsOf, type Sample, type TrialRange } from "../samples.js";
import { stallsMore } from "../stalls.js";
import { crowdingOf } from "../variants.js";
import type { Lever } from "./levers.js";
import { screeningJobs, sparing } from "./screening.js";
import type { Found, Task } from "./search.js";
import { type Readings, readingsOf, shortfallOf } from "./shortfall.js";
import { figuresFor, type Goal, narrowed } from "./targets.js";

/** The notch of each lever that has been moved. */
type Point = ReadonlyMap<Lever, number>;

interface Look {
  readonly point: Point;
  readonly subject: Subject;
  readonly sample: Sample;
  readonly readings: Readings;
  readonly shortfall: number;
}

interface Move {
  readonly lever: Lever;
  readonly notch: number;
}

/** How the readings change for each notch that a lever goes down, and for each that it goes up. */
type Slopes = Map<Lever, readonly [down?: Readings, up?: Readings]>;

/** Each stage has trials of its own, as a share of the scale. The second mends what the first got by luck. */
const STAGES = [
  { share: 1 / 8, tries: 4, rounds: 24 },
  { share: 1 / 2, tries: 2, rounds: 8 },
];
/** Fights played to see what every lever does, and the bounds on one fight's part of them. */
const SCREENING = { trials: 1_500_000, fewest: 200, share: 1 / 25 };
/** In natural steps. In a lopsided fight, one step may change nothing that can be seen. */
const SCREENING_REACHES = [1, 4, 10];
/** Rounds in a row that may bring nothing, while the slopes are put right. */
const MOST_IDLE_ROUNDS = 2;
/** How many times the best move's worth a corrected one must promise, to be played in the same round. */
const SECOND_TRY = 1.05;

function stepsOf(point: Point): number {
  return [...point].reduce((sum, [{ step }, notch]) => sum + Math.abs(notch) / step, 0);
}

/** Touching a lever at all counts as a step, so that one larger change is preferred to several small ones. */
function costOf(point: Point): number {
  return [...point].reduce((sum, [{ step, weight }, notch]) => sum + weight * (1 + Math.abs(notch) / step), 0);
}

function moved(point: Point, { lever, notch }: Move): Point {
  const next = new Map(point).set(lever, notch);
  if (notch === 0) next.delete(lever);
  return next;
}

function keyOf(point: Point): string {
  return [...point]
    .map(([{ path }, notch]) => `${path}=${notch}`)
    .sort()
    .join();
}

function slopeBetween(from: Look, to: Look, lever: Lever): Readings {
  const notches = (to.point.get(lever) ?? 0) - (from.point.get(lever) ?? 0);
  return to.readings.map((reading, index) => (reading - from.readings[index]) / notches);
}

/**
 * Finds small changes that meet the goals. It looks once at what each lever does, and then goes move by move: straight
 * lines say which few moves are worth playing, play says which is taken, and the lines are corrected as it goes.
 */
export class LeverSearch {
  private readonly task: Task;
  private readonly levers: readonly Lever[];
  private readonly rulesByJob: readonly ReadonlySet<string>[];
  private readonly slopes: Slopes = new Map();
  private aims: readonly Goal[];
  /** The standard error of a shortfall after one trial. */
  private noise = 0;
  /** The counters of damage of those who usually deal some today. */
  private fighters: readonly string[] = [];
  private usual: Sample = [];

  constructor(task: Task, levers: readonly Lever[], rulesByJob: readonly ReadonlySet<string>[]) {
    this.rulesByJob = rulesByJob;
    this.task = task;
    this.levers = levers;
    this.aims = task.goals;
  }

  /** Up to `wanted` sets of changes, each led by another lever. Those that meet the goals come first, the smallest first. */
  async run(wanted: number, screeningFights: number): Promise<Found[]> {
    await this.aim();
    await this.screen(screeningFights);
    const ends = new Map<string, Look>();
    let left = this.levers;
    for (let attempt = 0, failures = 0; attempt <= wanted + 1 && failures < 2 && left.length > 0; attempt++) {
      const end = await this.descend(left);
      ends.set(keyOf(end.point), end);
      if (!this.isMet(end)) failures++;
      if (end.point.size === 0 || [...ends.values()].filter((each) => this.isMet(each)).length >= wanted) break;
      const [[leading]] = [...end.point].sort((a, b) => costOf(new Map([b])) - costOf(new Map([a])));
      left = left.filter((lever) => lever !== leading);
    }
    const rank = (look: Look): number => (this.isMet(look) ? 0 : look.shortfall);
    return [...ends.values()]
      .sort((a, b) => rank(a) - rank(b) || costOf(a.point) - costOf(b.point))
      .slice(0, wanted)
      .map(({ point, subject, sample }) => ({
        settings: this.settingsAt(point),
        subject,
        sample,
        steps: Math.ceil(stepsOf(point) - 1e-9),
      }));
  }

  private settingsAt(point: Point): Found["settings"] {
    return this.levers
      .filter((lever) => point.has(lever))
      .map((lever) => ({ path: lever.path, value: lever.valueAt(point.get(lever) ?? 0) }));
  }

  private isMet({ readings }: Look): boolean {
    return shortfallOf(this.task.subject, this.task.goals, readings) === 0;
  }

  private rangeOf(stage: number, count = Math.ceil(this.task.scale * STAGES[stage].share)): TrialRange {
    return { first: 1 + this.task.trials + stage * this.task.scale, count };
  }

  /** Undefined where a point is not valid, or a metric has no value. */
  private async look(
    points: readonly Point[],
    jobsAt: (variant: Subject, index: number) => readonly Job[],
  ): Promise<(Look | undefined)[]> {
    const { subject: today, goals, player } = this.task;
    const variants = player.runBlocking(() => points.map((point) => tryVariant(today, this.settingsAt(point))));
    const groups = variants.map((variant, index) => (variant instanceof InputError ? [] : jobsAt(variant, index)));
    const samples = await player.playGroups(groups, isRoster(today));
    return variants.map((subject, index) => {
      if (subject instanceof InputError) return undefined;
      const sample = samples[index];
      // To leave someone harmless, as 0 attacks would, is to take it out of the fight, which is no small change.
      if (!this.fighters.every((counter) => counter in sample[0].counters)) return undefined;
      if (isRoster(subject) && stallsMore(this.usual, sample)) return undefined;
      const readings = readingsOf(subject, sample, goals);
      return (
        readings && {
          point: points[index],
          subject,
          sample,
          readings,
          shortfall: shortfallOf(today, this.aims, readings),
        }
      );
    });
  }

  /** Sets the aims a little inside the goals, by the noise that the final measurement will have. */
  private async aim(): Promise<void> {
    const { subject, goals, trials, player, isCautious } = this.task;
    const range = this.rangeOf(0);
    const [sample] = await player.play([subject], range);
    this.usual = sample;
    this.fighters = Object.entries(isRoster(subject) ? {} : sample[0].counters)
      .filter(([counter, [, , , times]]) => counter.startsWith("damage_dealt.") && Number(times) > range.count / 2)
      .map(([counter]) => counter);
    const figures = figuresFor(goals, figuresOf(subject, sample));
    if (!figures)
      throw new InputError(
        "a target's metric has no value today: what it measures never happens. Give --vary the values to try.",
      );
    const errors = figures.map(({ value, high }, index) => {
      const error = ((high - value) / Z_95) * Math.sqrt(range.count);
      // A share that is near 0 or 1 today will be noisier at its target.
      const { value: aimed, weight } = goals[index];
      return weight === 1 && aimed <= 1 && !isRoster(subject) ? Math.sqrt(aimed * (1 - aimed)) : error;
    });
    const drawIn = (goal: Goal, index: number): Goal => narrowed(goal, errors[index] / Math.sqrt(trials));
    this.aims = isCautious ? goals.map(drawIn).map(drawIn) : goals.map(drawIn);
    this.noise = Math.min(...errors.map((error, index) => error * goals[index].weight));
  }

  private async screen(fights: number): Promise<void> {
    const { subject, scale } = this.task;
    const affordable = Math.min(scale * SCREENING.share, SCREENING.trials / fights / crowdingOf(subject));
    const range = this.rangeOf(0, Math.ceil(Math.max(SCREENING.fewest, affordable)));
    const jobs = screeningJobs(subject, range);
    const [today] = await this.look([new Map()], () => jobs);
    for (const reach of today ? SCREENING_REACHES : []) {
      const moves = this.levers.flatMap((lever) =>
        [Math.max(lever.least, -reach * lever.step), Math.min(lever.most, reach * lever.step)].flatMap((notch) =>
          notch === 0 ? [] : { lever, notch },
        ),
      );
      const looks = await this.look(
        moves.map((move) => moved(new Map(), move)),
        (variant, index) => sparing(jobs, screeningJobs(variant, range), moves[index].lever.path, this.rulesByJob),
      );
      for (const [index, move] of moves.entries()) this.learn(this.slopes, today as Look, move, looks[index]);
      const best = Math.min(...looks.map((look) => look?.shortfall ?? Number.POSITIVE_INFINITY));
      if (best === 0 || (today as Look).shortfall - best > (2 * this.noise) / Math.sqrt(range.count)) return;
    }
  }

  private learn(slopes: Slopes, from: Look, { lever, notch }: Move, to: Look | undefined): void {
    if (!to) return;
    const [down, up] = slopes.get(lever) ?? [];
    const slope = slopeBetween(from, to, lever);
    slopes.set(lever, notch < (from.point.get(lever) ?? 0) ? [slope, up] : [down, slope]);
  }

  /** What a move is worth. Short of the aims, that is the gain for its cost; within them, what it saves and stays within. */
  private worthOf(here: Look, point: Point, shortfall: number): number {
    const added = costOf(point) - costOf(here.point);
    if (here.shortfall === 0) return shortfall === 0 ? -added : 0;
    // A move that falls short leaves another lever to be touched.
    return (here.shortfall - shortfall) / (Math.max(0.1, added) + (shortfall > 0 ? 1 : 0));
  }

  /** For each lever, the notch that its slopes say is best. The most promising come first. */
  private promising(
    here: Look,
    levers: readonly Lever[],
    slopes: Slopes,
    tried: ReadonlySet<string>,
  ): (Move & { worth: number })[] {
    const best = levers.flatMap((lever) => {
      const now = here.point.get(lever) ?? 0;
      let found: (Move & { shortfall: number }) | undefined;
      for (let notch = lever.least; notch <= lever.most; notch++) {
        const slope = slopes.get(lever)?.[notch < now ? 0 : 1];
        if (!slope || notch === now) continue;
        const shortfall = shortfallOf(
          here.subject,
          this.aims,
          here.readings.map((reading, index) => reading + slope[index] * (notch - now)),
        );
        const isBetter =
          !found ||
          shortfall < found.shortfall - 1e-9 ||
          (shortfall <= found.shortfall + 1e-9 && Math.abs(notch) < Math.abs(found.notch));
        if (isBetter && !tried.has(keyOf(moved(here.point, { lever, notch })))) found = { lever, notch, shortfall };
      }
      return found ? { ...found, worth: this.worthOf(here, moved(here.point, found), found.shortfall) } : [];
    });
    return best.filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth);
  }

  private async descend(levers: readonly Lever[]): Promise<Look> {
    const slopes: Slopes = new Map(this.slopes);
    let here: Look | undefined;
    for (const [stage, { tries, rounds }] of STAGES.entries()) {
      const range = this.rangeOf(stage);
      const jobsAt = (variant: Subject): Job[] => jobsOf(variant, range);
      here = (await this.look([here?.point ?? new Map()], jobsAt))[0] ?? (here as Look);
      // Today's settings need no margin: they are no winner of a search.
      if (here.point.size === 0 && this.isMet(here)) continue;
      const tried = new Set([keyOf(here.point)]);
      for (let round = 0, idle = 0; round < rounds && idle <= MOST_IDLE_ROUNDS; round++) {
        const from: Look = here;
        const moves = this.promising(from, levers, slopes, tried).slice(0, tries);
        if (moves.length === 0) break;
        const play = async (wanted: readonly Move[]): Promise<(Look | undefined)[]> => {
          const points = wanted.map((move) => moved(from.point, move));
          const seen = await this.look(points, jobsAt);
          for (const [index, move] of wanted.entries()) {
            tried.add(keyOf(points[index]));
            this.learn(slopes, from, move, seen[index]);
          }
          return seen;
        };
        const looks = await play(moves);
        const noise = this.noise / Math.sqrt(range.count);
        // A lever that went too far, or not far enough, is tried again before a worse one is taken in its place.
        const leader = this.bestOf(from, looks, noise);
        const bar = leader === from ? Number.POSITIVE_INFINITY : this.worthOf(from, leader.point, leader.shortfall);
        const played = moves.map(({ lever }) => lever);
        const again = this.promising(from, played, slopes, tried).filter(({ worth }) => worth > SECOND_TRY * bar);
        moves.push(...again);
        looks.push(...(await play(again)));
        here = this.bestOf(from, looks, noise);
        idle = here === from ? idle + 1 : 0;
        // The way back is the way that it came.
        const taken = moves[looks.indexOf(here)];
        if (taken) this.learn(slopes, here, { ...taken, notch: from.point.get(taken.lever) ?? 0 }, from);
      }
    }
    return here as Look;
  }

  /** A gain that is within the noise is not worth touching another lever for. */
  private bestOf(from: Look, looks: readonly (Look | undefined)[], noise: number): Look {
    const worth = ({ point, shortfall }: Look): number =>
      shortfall > 0 && point.size > from.point.size && from.shortfall - shortfall < noise
        ? 0
        : this.worthOf(from, point, shortfall);
    return (
      looks
        .filter((look) => look !== undefined)
        .filter((look) => worth(look) > 0)
        .sort((a, b) => worth(b) - worth(a))[0] ?? from
    );
  }
}
