import type { Job } from "../simulate/runner.js";
import type { Figure, KnownFigure } from "../stats/figure.js";
import { mergeSamples, type Sample, type TrialRange } from "./samples.js";
import type { VariantPlayer } from "./variants.js";

/** A search looks at many candidates many times, so its intervals are wider than a report's. */
export const SEARCH_Z = 3;

export interface Entrant<T> {
  readonly candidate: T;
  /** What it has played on this course so far. */
  readonly sample?: Sample;
  readonly trials?: number;
}

export interface Standing<T> extends Required<Entrant<T>> {
  /** With an interval of three standard errors. A winner's flatters it: measure it again. */
  readonly figure: Figure;
}

/** What entrants play, where their trial numbers start, and the figure of which more is better. */
export interface Course<T> {
  readonly player: VariantPlayer;
  readonly firstTrial: number;
  /** Candidates have many jobs in common. */
  readonly remember?: boolean;
  jobs(candidate: T, range: TrialRange): Job[];
  merit(candidate: T, sample: Sample, z: number): Figure;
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
  course: Course<T>,
): Promise<Standing<T>[]> {
  const groups = entrants.map(({ candidate, trials: played = 0 }) =>
    course.jobs(candidate, { first: course.firstTrial + played, count: trials - played }),
  );
  const added = await course.player.playGroups(groups, course.remember);
  return entrants.map(({ candidate, sample: earlier }, index) => {
    const sample = mergeSamples(earlier, added[index]);
    return { candidate, sample, trials, figure: course.merit(candidate, sample, SEARCH_Z) };
  });
}

const WORTHLESS: KnownFigure = { value: -Number.MAX_VALUE, low: -Number.MAX_VALUE, high: -Number.MAX_VALUE };

/** Best first, with ties in their given order, and without those that are surely worse than the leader. */
function stillHopeful<T>(standings: readonly Standing<T>[]): Standing<T>[] {
  const worth = ({ figure }: Standing<T>): KnownFigure => (figure.value === null ? WORTHLESS : figure);
  const ranked = standings.toSorted((a, b) => worth(b).value - worth(a).value);
  return ranked.filter((standing) => worth(standing).high >= worth(ranked[0]).low);
}

/**
 * Finds the entrants with the most merit, by heats of ever more trials that drop the hopeless.
 * Returns those left, best first. It stops early when only one is.
 */
export async function race<T>(
  entrants: readonly Entrant<T>[],
  heats: readonly Heat[],
  course: Course<T>,
): Promise<Standing<T>[]> {
  let left: Standing<T>[] | undefined;
  for (const heat of heats) {
    left = stillHopeful(await advance(left ?? entrants, heat.trials, course)).slice(0, heat.places);
    if (left.length <= 1) break;
  }
  return left ?? [];
}
