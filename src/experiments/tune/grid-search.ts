import type { KnownFigure } from "../../stats/figure.js";
import { SEARCH_Z } from "../race.js";
import { type Grid, moved, type Point } from "./grid.js";
import { excess, type Goal, mayMeet, meets, narrowed, nearness, surelyMeets } from "./targets.js";

/** A point that has been tried, with the metrics found there so far. */
export interface Probe {
  readonly point: Point;
  readonly steps: number;
  readonly trials: number;
  /** One for each goal. */
  readonly figures: readonly KnownFigure[];
  /** What it must meet to count as a hit. */
  readonly aims: readonly Goal[];
  readonly isHit: boolean;
  /** How far it is from the very values aimed at. */
  readonly miss: number;
}

export interface Search {
  readonly grid: Grid;
  readonly goals: readonly Goal[];
  /** The trials on which the winner will be measured. On a fine grid, a hit must leave room for their noise. */
  readonly finalTrials?: number;
  /** The trials that a point has had at each level of scrutiny, in rising order. There are at least three. */
  readonly levels: readonly number[];
  /** Trials in all. Past this, only the leader is played on. */
  readonly budget: number;
  /** The metrics at each point once it has had this many trials in all; undefined where the point cannot be played. */
  measure(points: readonly Point[], trials: number): Promise<(KnownFigure[] | undefined)[]>;
}

export interface Findings {
  /** Every point at which the metric has a value. */
  readonly probes: readonly Probe[];
  /** Those within the tolerance that have the fewest steps. */
  readonly hits: readonly Probe[];
  /** Whether it stopped for want of budget, with leads still open. */
  readonly cutShort: boolean;
}

const MOST_POINTS = 1_000;
const POINTS_A_WAVE = 48;
/** Points near today's that are tried with no lead, in case the metric has a narrow peak or trough there. */
const SPARE_POINTS = 150;
/** How many of the best points a wave follows up. */
const FOLLOWED = 4;
/** By this level, a point that may still be on target is worth looking around. */
const TRUSTED_LEVEL = 2;

/** For each goal, by its estimate: -1 below, 0 within, 1 above. */
function sidesOf({ aims, figures }: Probe): number[] {
  return aims.map((aim, index) => Math.sign(excess(aim, figures[index].value)));
}

function onSameSides(a: Probe, b: Probe): boolean {
  return sidesOf(a).join() === sidesOf(b).join();
}

/** How far each metric moves from one probe to another, on the scale of a share. */
function movesBetween(from: Probe, to: Probe): number[] {
  return from.aims.map(({ weight }, index) => weight * (to.figures[index].value - from.figures[index].value));
}

function fewestSteps(a: Probe, b: Probe): number {
  return a.steps - b.steps;
}

/**
 * Scouts the grid thinly, halves every gap in which the metric passes the target, and follows that border towards
 * today's settings. A point gets more trials only while it could still be the answer.
 */
class Searcher {
  private readonly search: Search;
  private readonly tried = new Map<string, Point>();
  private readonly probes = new Map<string, Probe>();
  private spent = 0;
  private spare = SPARE_POINTS;

  constructor(search: Search) {
    this.search = search;
  }

  async run(): Promise<Findings> {
    const { grid, levels, budget } = this.search;
    const scattered = grid.scatter(Math.min(12 * (grid.axes.length - 1) ** 2, Math.floor(grid.size / 8)));
    await this.play(this.untried([grid.home, ...grid.linesThrough(grid.home), ...grid.corners(), ...scattered]), 0);
    if (grid.isFine() && grid.axes.length > 1) await this.walk();
    let cutShort = false;
    while (this.spent < budget) {
      const leads = this.leads();
      cutShort = leads.length > 0 && (this.tried.size >= MOST_POINTS || this.tried.size * levels[0] > budget / 3);
      const fresh = cutShort ? [] : leads.slice(0, POINTS_A_WAVE);
      await this.play(fresh, 0);
      const doubts = this.doubts(fresh.length > 0);
      if (fresh.length + doubts.length === 0) break;
      await this.sharpen(this.affordable(doubts));
    }
    cutShort ||= this.spent >= budget;
    await this.confirm(cutShort);
    const limit = this.stepLimit();
    const probes = this.ranked();
    return { probes, hits: probes.filter((probe) => probe.isHit && probe.steps === limit), cutShort };
  }

  /** The best of hundreds has been lucky. It is played until it is sure, and if none is left, the search goes on a little. */
  private async confirm(cutShort: boolean): Promise<void> {
    const { budget, levels } = this.search;
    for (let [leader] = this.ranked(); leader; [leader] = this.ranked()) {
      const canAfford = this.spent < 3 * budget;
      if (this.isOpen(leader) && (canAfford || this.level(leader) < levels.length - 3)) {
        await this.sharpen([leader]);
        continue;
      }
      const passed =
        cutShort &&
        canAfford &&
        !leader.isHit &&
        [...this.probes.values()].some((probe) => !onSameSides(probe, leader));
      const fresh = passed
        ? this.untried([...this.search.grid.neighbours(leader.point), ...this.borders().middles]).slice(0, 2 * FOLLOWED)
        : [];
      if (fresh.length === 0) return;
      await this.trust(fresh);
    }
  }

  /** Strides from today's settings to the target, each time along the axis that gains most for its steps. */
  private async walk(): Promise<void> {
    const { grid, budget } = this.search;
    const [home] = await this.trust([grid.home]);
    let here = home;
    while (home && !home.isHit && onSameSides(here, home) && this.spent < budget / 4) {
      const from = here;
      const sides = sidesOf(from);
      const onward = await this.trust(grid.strides(from.point).filter((point) => grid.steps(point) > from.steps));
      const gain = (to: Probe): number =>
        movesBetween(from, to).reduce((sum, move, goal) => sum - sides[goal] * move, 0) / (to.steps - from.steps);
      [here] = onward.sort((a, b) => gain(b) - gain(a));
      if (!here || gain(here) <= 0) return;
    }
  }

  /** Plays points until their estimates can be steered by. */
  private async trust(points: readonly Point[]): Promise<Probe[]> {
    const found = (): Probe[] => points.flatMap((point) => this.probes.get(point.join()) ?? []);
    await this.play(this.untried(points), 0);
    for (let level = 0; level < TRUSTED_LEVEL; level++) {
      await this.sharpen(found().filter((probe) => this.level(probe) === level));
    }
    return found();
  }

  private async play(points: readonly Point[], level: number): Promise<void> {
    if (points.length === 0) return;
    const { grid, levels, goals, finalTrials } = this.search;
    const trials = levels[level];
    const measured = await this.search.measure(points, trials);
    this.spent += points.length * (trials - (levels[level - 1] ?? 0));
    for (const [index, point] of points.entries()) {
      const [figures, steps] = [measured[index], grid.steps(point)];
      this.tried.set(point.join(), point);
      if (!figures) continue;
      const scale = finalTrials && grid.isFine() && steps > 0 ? Math.sqrt(trials / finalTrials) / SEARCH_Z : 0;
      const aims = goals.map((goal, each) => narrowed(goal, (figures[each].high - figures[each].value) * scale));
      this.probes.set(point.join(), {
        point,
        steps,
        trials,
        figures,
        aims,
        isHit: meets(aims, figures),
        miss: -nearness(aims, figures).value,
      });
    }
  }

  private async sharpen(probes: readonly Probe[]): Promise<void> {
    for (const level of new Set(probes.map((probe) => this.level(probe)))) {
      const points = probes.filter((probe) => this.level(probe) === level).map(({ point }) => point);
      await this.play(points, level + 1);
    }
  }

  /** As many as the budget has room for, and at least one. */
  private affordable(probes: readonly Probe[]): Probe[] {
    let room = this.search.budget - this.spent;
    return probes.filter((probe, index) => {
      room -= this.search.levels[this.level(probe) + 1] - probe.trials;
      return index === 0 || room >= 0;
    });
  }

  private level(probe: Probe): number {
    return this.search.levels.indexOf(probe.trials);
  }

  /** Whether more trials could still change whether it is within the tolerance. */
  private isOpen(probe: Probe): boolean {
    const { goals, levels } = this.search;
    return (
      mayMeet(probe.aims, probe.figures) && !surelyMeets(goals, probe.figures) && this.level(probe) < levels.length - 1
    );
  }

  /** Best first: those within the tolerance by their steps, then the rest by their miss. */
  private ranked(): Probe[] {
    const rank = (probe: Probe): number => (probe.isHit ? probe.steps : Number.MAX_VALUE);
    return [...this.probes.values()].sort((a, b) => rank(a) - rank(b) || a.miss - b.miss || fewestSteps(a, b));
  }

  /** No answer has more steps than a point that seems to be within the tolerance. */
  private stepLimit(): number {
    const [leader] = this.ranked();
    return leader?.isHit ? leader.steps : Number.POSITIVE_INFINITY;
  }

  /** The points that get more trials next. The dear levels wait until there is nowhere new to look. */
  private doubts(exploring: boolean): Probe[] {
    const limit = this.stepLimit();
    const ranked = this.ranked();
    const open = ranked.filter((probe) => probe.steps <= limit && this.isOpen(probe));
    const nearest = limit === Number.POSITIVE_INFINITY ? ranked.slice(0, FOLLOWED) : [];
    const cheap = [...new Set([...nearest, ...open])].filter((probe) => this.level(probe) < TRUSTED_LEVEL);
    if (exploring || cheap.length > 0) return cheap.slice(0, POINTS_A_WAVE);
    const fewer = open.filter((probe) => probe.steps < limit || probe === ranked[0]);
    const settled = limit === Number.POSITIVE_INFINITY || !this.isOpen(ranked[0]);
    // Rivals with as many steps as a sure leader are left to the final race, which compares them directly.
    const rivals = settled ? fewer : open;
    const least = Math.min(...rivals.map((probe) => probe.trials));
    return rivals.filter((probe) => probe.trials === least || probe === ranked[0]).slice(0, 2 * FOLLOWED);
  }

  private untried(points: readonly Point[]): Point[] {
    const fresh = points.filter((point) => this.search.grid.has(point) && !this.tried.has(point.join()));
    return [...new Map(fresh.map((point) => [point.join(), point])).values()];
  }

  /** Each two tried points that have nothing tried between them on a line of the grid. */
  private *spans(): Generator<[from: Point, to: Point, axis: number]> {
    for (const axis of this.search.grid.axes.keys()) {
      const lastOnLine = new Map<string, Point>();
      for (const point of [...this.tried.values()].sort((a, b) => a[axis] - b[axis])) {
        const line = moved(point, axis, 0).join();
        const last = lastOnLine.get(line);
        if (last) yield [last, point, axis];
        lastOnLine.set(line, point);
      }
    }
  }

  /** The middle of each gap that may hide the target, and the points between which the metric steps over it. */
  private borders(): { middles: Point[]; edges: Probe[] } {
    const middles: Point[] = [];
    const edges: Probe[] = [];
    for (const [from, to, axis] of this.spans()) {
      const [a, b] = [this.probes.get(from.join()), this.probes.get(to.join())];
      const passes = a && b && !onSameSides(a, b);
      // Where the metric ends, or moves by more than is left to go, it may touch the target unseen.
      const steep = a && b ? Math.max(...movesBetween(a, b).map(Math.abs)) > Math.min(a.miss, b.miss) : a !== b;
      if (to[axis] - from[axis] === 1) edges.push(...(passes ? [a, b] : []));
      else if (passes || steep) middles.push(moved(from, axis, (from[axis] + to[axis]) >> 1));
    }
    return { middles, edges };
  }

  /** The points to try next, the most promising first. */
  private leads(): Point[] {
    const { grid } = this.search;
    const limit = this.stepLimit();
    const ranked = this.ranked();
    const useful = (points: readonly Point[]): Point[] =>
      this.untried(points)
        .filter((point) => grid.steps(point) <= limit)
        .sort((a, b) => grid.steps(a) - grid.steps(b));
    const { middles, edges } = this.borders();
    const followed = ranked.slice(0, limit === Number.POSITIVE_INFINITY ? FOLLOWED : 1);
    const near = ranked.filter((probe) => mayMeet(probe.aims, probe.figures) && this.level(probe) >= TRUSTED_LEVEL);
    const around = ({ point }: Probe): Point[] => [...grid.neighbours(point), ...grid.trades(point, false)];
    const leads = this.untried([
      ...useful([...middles, ...this.overshoots(ranked).flatMap(({ point }) => grid.retreats(point))]),
      ...useful(
        followed.slice(0, 1).flatMap(({ point }) => [...grid.linesThrough(point), ...grid.trades(point, true)]),
      ),
      ...useful(followed.flatMap(around)),
    ]);
    if (leads.length > 0) return leads;
    const border = useful([...edges, ...near].flatMap(around));
    if (border.length > 0) return border;
    const spare = useful([...this.tried.values()].flatMap((point) => grid.neighbours(point)));
    const most = limit === Number.POSITIVE_INFINITY ? grid.size / 2 : Math.max(grid.size / 2, POINTS_A_WAVE);
    const room = Math.max(0, most - this.tried.size);
    const taken = spare.slice(0, Math.min(this.spare, POINTS_A_WAVE, room));
    this.spare -= taken.length;
    return taken;
  }

  /** The nearest points that reach or pass the target, as seen from today's: the target lies on the way back. */
  private overshoots(ranked: readonly Probe[]): Probe[] {
    const nearestFirst = ranked.toSorted(fewestSteps);
    const past = nearestFirst.filter((probe) => !onSameSides(probe, nearestFirst[0]));
    return past.slice(0, 3 * FOLLOWED);
  }
}

/** Looks for the points within the tolerance of the target that lie the fewest steps from today's. */
export function searchGrid(search: Search): Promise<Findings> {
  return new Searcher(search).run();
}
