import { mergeTallies, type Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { measure } from "../simulate/results.js";
import { type Figure, type KnownFigure, UNDEFINED } from "../stats/figure.js";
import { type VariantPlayer, variantJobs } from "./variants.js";

/** A search looks at many candidates many times, so its intervals are wider than a report's. */
const SEARCH_Z = 3;

export interface Entrant<T> {
  readonly candidate: T;
  readonly scenario: Scenario;
  /** What it has played on this course so far. */
  readonly tally?: Tally;
}

export interface Standing<T> extends Entrant<T> {
  readonly tally: Tally;
  /** The course's metric, with an interval of three standard errors. A winner's flatters it: measure it again. */
  readonly figure: Figure;
}

/** What entrants are judged by, and where their trial numbers start. */
export interface Course {
  readonly player: VariantPlayer;
  /** A metric's name, or a way to read the figure that spares compiling each entrant on this thread. */
  readonly metric: string | ((tally: Tally, z: number) => Figure);
  readonly firstTrial: number;
}

export interface Heat {
  /** The trials that each entrant has played by its end, those of earlier heats included. */
  readonly trials: number;
  /** At most this many go on, however close the rest are. */
  readonly places?: number;
}

/** Plays each entrant on from where it stopped, until it has `trials` in all. That must be more than it has. */
export async function advance<T>(
  entrants: readonly Entrant<T>[],
  trials: number,
  course: Course,
): Promise<Standing<T>[]> {
  const jobs = entrants.flatMap(({ scenario, tally }) => {
    const played = tally?.trials ?? 0;
    return variantJobs([scenario], { first: course.firstTrial + played, count: trials - played });
  });
  const added = await course.player.playJobs(jobs);
  return entrants.map(({ candidate, scenario, tally: earlier }, index) => {
    const tally = earlier ? mergeTallies(earlier, added[index]) : added[index];
    const { metric } = course;
    const figure = typeof metric === "string" ? measure(scenario, tally, SEARCH_Z)[metric] : metric(tally, SEARCH_Z);
    return { candidate, scenario, tally, figure: figure ?? UNDEFINED };
  });
}

/** Turns a metric's figure into one of which more is better. */
export type Merit = (figure: KnownFigure) => KnownFigure;

const WORTHLESS: KnownFigure = { value: -Number.MAX_VALUE, low: -Number.MAX_VALUE, high: -Number.MAX_VALUE };

/** Best first, with ties in their given order, and without those that are surely worse than the leader. */
function stillHopeful<T>(standings: readonly Standing<T>[], merit: Merit): Standing<T>[] {
  const worth = ({ figure }: Standing<T>): KnownFigure => (figure.value === null ? WORTHLESS : merit(figure));
  const ranked = standings.toSorted((a, b) => worth(b).value - worth(a).value);
  return ranked.filter((standing) => worth(standing).high >= worth(ranked[0]).low);
}

/**
 * Finds the entrants with the most merit, by heats of ever more trials that drop the hopeless.
 * By default, merit is the metric itself. Returns those left, best first. It stops early when only one is.
 */
export async function race<T>(
  entrants: readonly Entrant<T>[],
  heats: readonly Heat[],
  course: Course,
  merit: Merit = (figure) => figure,
): Promise<Standing<T>[]> {
  let left: Standing<T>[] | undefined;
  for (const heat of heats) {
    left = stillHopeful(await advance(left ?? entrants, heat.trials, course), merit).slice(0, heat.places);
    if (left.length <= 1) break;
  }
  return left ?? [];
}
