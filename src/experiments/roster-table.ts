import type { Tally } from "../metrics/tally.js";
import type { Roster } from "../scenario/scenario.js";
import { pair, rosterMetrics } from "../scenario/subject.js";
import type { Job } from "../simulate/runner.js";
import { changeInLargest, clamped, type Estimate, intervalOf, largestOf } from "../stats/estimates.js";
import type { KnownFigure } from "../stats/figure.js";
import { reversed, type Score, scoreOf } from "./lead.js";

/** Row against column. */
export type Square<T> = readonly (readonly T[])[];

/** Each build's score against each other: its wins, with a draw or a timeout as half a win. Pairs are independent. */
export type ScoreTable = Square<Estimate>;

export type Pair = readonly [row: number, column: number];

const EVEN: Estimate = { value: 0.5, variance: 0 };
const UNCHANGED: Estimate = { value: 0, variance: 0 };

export function namesOf(roster: Roster): string[] {
  return roster.combatants.map(({ name }) => name);
}

/** Each pair once. With `twins`, also each build against itself. */
export function pairsOf(roster: Roster, twins = false): Pair[] {
  const builds = [...roster.combatants.keys()];
  return builds.flatMap((row) => builds.slice(twins ? row : row + 1).map((column): Pair => [row, column]));
}

/** Two jobs for each pair: the two change sides halfway, so that the first side gains nothing. */
export function pairJobs(
  roster: Roster,
  pairs: readonly Pair[],
  { first, count }: Pick<Job, "first" | "count">,
): Job[] {
  const half = Math.ceil(count / 2);
  return pairs.flatMap(([row, column]) => [
    { scenario: pair(roster, row, column), first, count: half, curves: false },
    { scenario: pair(roster, column, row), first: first + half, count: count - half, curves: false },
  ]);
}

export function mapSquare<T, U>(square: Square<T>, change: (cell: T, row: number, column: number) => U): Square<U> {
  return square.map((cells, row) => cells.map((cell, column) => change(cell, row, column)));
}

/** A table from the cell of each pair and its mirror image. */
function squareOf<T>(
  roster: Roster,
  pairs: readonly Pair[],
  cells: readonly T[],
  mirrored: (cell: T) => T,
  twin: T,
): Square<T> {
  const square = roster.combatants.map(() => roster.combatants.map(() => twin));
  for (const [index, [row, column]] of pairs.entries()) {
    square[column][row] = mirrored(cells[index]);
    square[row][column] = cells[index];
  }
  return square;
}

/** From one tally for each of `pairJobs`. */
export function scoresOf(roster: Roster, pairs: readonly Pair[], tallies: readonly Tally[]): Square<Score> {
  const none = { wins: 0, losses: 0, trials: 0 };
  const cells = pairs.map((_, index): Score => {
    const [home, away] = [tallies[2 * index], tallies[2 * index + 1]].map(scoreOf);
    return { wins: home.wins + away.losses, losses: home.losses + away.wins, trials: home.trials + away.trials };
  });
  return squareOf(roster, pairs, cells, reversed, none);
}

/** As in Wilson's interval, the variance counts a few more wins and losses than were seen, so 10 out of 10 is not certain. */
export function tableOf(scores: Square<Score>, z: number): ScoreTable {
  return mapSquare(scores, ({ wins, losses, trials }, row, column) => {
    if (row === column) return EVEN;
    const extra = 2 * z * z;
    const [padded, lead] = [trials + extra, wins - losses];
    const variance = ((wins + losses + extra) / padded - (lead * lead) / (padded * padded)) / (4 * trials);
    return { value: (1 + lead / trials) / 2, variance };
  });
}

/** The estimates of which a roster's metrics are made. They are sums of cells, so a table of changes gives their changes. */
function partsOf(table: ScoreTable): Record<"scores" | "gaps" | "cells", Estimate[]> {
  const rivals = table.length - 1;
  const others = <T>(items: readonly T[], build: number): T[] => items.toSpliced(build, 1);
  const scores = table.map((cells, build) => ({
    value: others(cells, build).reduce((sum, { value }) => sum + value, 0) / rivals,
    variance: others(cells, build).reduce((sum, { variance }) => sum + variance, 0) / (rivals * rivals),
  }));
  // The fight between two builds lifts one by as much as it lowers the other.
  const gaps = mapSquare(table, ({ variance }, row, column) => ({
    value: scores[row].value - scores[column].value,
    variance: scores[row].variance + scores[column].variance + (2 * variance) / (rivals * rivals),
  }));
  return { scores, gaps: gaps.flatMap(others), cells: table.flatMap(others) };
}

function named(roster: Roster, figures: readonly KnownFigure[]): Record<string, KnownFigure> {
  return Object.fromEntries(rosterMetrics(roster).map(({ name }, index) => [name, figures[index]]));
}

/** `score.<build>`, `spread` and `worst_matchup`, with intervals of z standard errors. */
export function rosterFigures(roster: Roster, table: ScoreTable, z: number): Record<string, KnownFigure> {
  const { scores, gaps, cells } = partsOf(table);
  return named(roster, [
    ...scores.map((score) => clamped(intervalOf(score, z), 0, 1)),
    clamped(largestOf(gaps, z), 0, 1),
    clamped(largestOf(cells, z), 0.5, 1),
  ]);
}

/** The build whose score is surely the highest, if there is one. */
export function surelyBest(table: ScoreTable, z: number): number | undefined {
  const { gaps } = partsOf(table);
  const rivals = table.length - 1;
  return [...table.keys()].find((build) =>
    gaps.slice(build * rivals, (build + 1) * rivals).every((gap) => intervalOf(gap, z).low > 0),
  );
}

/** The metrics whose sums of products a paired job of a roster must keep. */
export const PAIRED_WINS = ["win_rate.row", "win_rate.column"];

/** The trials in which a side won under only one of the two variants, and how many more it won under the second. */
function changeInWins(tally: Tally, side: 0 | 1): { changed: number; gained: number } {
  if (!tally.base) return { changed: 0, gained: 0 };
  const [before, after] = [tally.base, tally].map((each) => scoreOf(each)[side === 0 ? "wins" : "losses"]);
  return { changed: before + after - 2 * Number(tally.pairs?.[PAIRED_WINS[side]][0]), gained: after - before };
}

/**
 * A score is wins less losses, and how their changes go together is not tallied. Adding their standard errors is
 * exact where there are no draws, and otherwise errs on the wide side.
 */
function changeInScore(home: Tally, away: Tally, z: number): Estimate {
  const trials = home.trials + away.trials;
  const [wins, losses] = ([0, 1] as const).map((side) => {
    const [here, there] = [changeInWins(home, side), changeInWins(away, side === 0 ? 1 : 0)];
    const [changed, gained] = [here.changed + there.changed, here.gained + there.gained];
    return { gained, error: changed === 0 ? 0 : Math.sqrt(changed - (gained * gained) / trials + (z * z) / 2) };
  });
  const error = (wins.error + losses.error) / (2 * trials);
  return { value: (wins.gained - losses.gained) / (2 * trials), variance: error * error };
}

/** The change in each metric from a roster with the same builds, from paired tallies of `pairJobs`. */
export function rosterDifferences(
  roster: Roster,
  pairs: readonly Pair[],
  tallies: readonly Tally[],
  z: number,
): Record<string, KnownFigure> {
  const cells = pairs.map((_, index) => changeInScore(tallies[2 * index], tallies[2 * index + 1], z));
  const changes = partsOf(squareOf(roster, pairs, cells, (cell) => ({ ...cell, value: 0 - cell.value }), UNCHANGED));
  const [before, after] = [tallies.map((tally) => tally.base ?? tally), tallies].map((each) =>
    partsOf(tableOf(scoresOf(roster, pairs, each), z)),
  );
  return named(roster, [
    ...changes.scores.map((change) => intervalOf(change, z)),
    ...(["gaps", "cells"] as const).map((part) => changeInLargest(before[part], after[part], changes[part], z)),
  ]);
}
