import type { Tally } from "../metrics/tally.js";
import { pairing, type Roster } from "../scenario/roster.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Variation } from "../scenario/vary.js";
import type { Job } from "../simulate/runner.js";
import { type KnownFigure, Z_95 } from "../stats/figure.js";
import { wilson } from "../stats/intervals.js";
import { blaming, checkAxes, checkPoints, combinations, countCombinations, type Values, valuesOf } from "./axes.js";
import type { Heading } from "./focus.js";
import { leadOf, reversed, type Score, scoreOf, zForClaims } from "./lead.js";
import { asScore, blend, type Leads, type Square, type Standings, standingsOf } from "./standings.js";
import { type ExperimentOptions, playPlanned, usualTrials, variantJobs } from "./variants.js";

export interface MatrixOptions extends ExperimentOptions {
  /** Plays the whole table under each of these settings. */
  readonly vary?: readonly Variation[];
}

/** All that decides a matrix's result, as plain data. */
export interface MatrixPlan {
  readonly roster: Roster;
  readonly axes: readonly Variation[];
  /** For each pair, under each setting. */
  readonly trials: number;
}

export interface MatrixTable extends Standings {
  /** The row's wins against the column. On the diagonal, the wins of one of two twins. */
  readonly win_rate: Square<KnownFigure>;
  /** Draws and timeouts. */
  readonly undecided_rate: Square<KnownFigure>;
  /** The row's wins, with each draw and timeout as half a win. */
  readonly score: Square<KnownFigure>;
}

/** With `vary`, its own table is the mean over the settings: a player picks a build before one is drawn by lot. */
export interface MatrixResult extends Omit<Heading, "sides">, MatrixTable {
  readonly names: readonly string[];
  readonly vary: readonly Variation[];
  /** The table under each setting. Empty without `vary`. */
  readonly variants: readonly (MatrixTable & { readonly values: Values })[];
}

/** The figures that everything else about a table is worked out from. */
interface Measured extends Leads {
  readonly wins: Square<KnownFigure>;
  readonly undecided: Square<KnownFigure>;
}

const MOST_AXES = 2;

function namesOf(roster: Roster): string[] {
  return roster.combatants.map(({ name }) => name);
}

/** Each pair once, and each build against its twin. */
function pairsOf(roster: Roster): [number, number][] {
  const builds = [...namesOf(roster).keys()];
  return builds.flatMap((row) => builds.slice(row).map((column): [number, number] => [row, column]));
}

export function planMatrix(roster: Roster, options: Pick<MatrixOptions, "vary" | "trials"> = {}): MatrixPlan {
  const axes = checkAxes("matrix", options.vary ?? [], 0, MOST_AXES);
  const points = pairsOf(roster).length * countCombinations(axes);
  checkPoints("matrix", points, "Each pair under each setting is a point: list fewer builds or fewer values.");
  // Builds that play a preset think longer than the written lists for which the usual trials are sized.
  return { roster, axes, trials: options.trials ?? usualTrials(pairing(roster, 0, 1), 2 * points) };
}

/** Two jobs for each pair under each setting: the two change sides halfway, so that the first side gains nothing. */
export function matrixJobs({ roster, axes, trials }: MatrixPlan): Job[] {
  const half = Math.ceil(trials / 2);
  return combinations(axes).flatMap((settings) => {
    const fight = (first: number, second: number): Scenario[] => [
      blaming(settings, () => pairing(roster, first, second, settings)),
    ];
    return pairsOf(roster).flatMap(([row, column]) => [
      ...variantJobs(fight(row, column), { first: 1, count: half }),
      ...variantJobs(fight(column, row), { first: half + 1, count: trials - half }),
    ]);
  });
}

function scoresOf(roster: Roster, tallies: readonly Tally[]): Square<Score> {
  const scores = namesOf(roster).map((): Score[] => []);
  for (const [index, [row, column]] of pairsOf(roster).entries()) {
    const [home, away] = [scoreOf(tallies[2 * index]), scoreOf(tallies[2 * index + 1])];
    const score = { wins: home.wins + away.losses, losses: home.losses + away.wins, trials: home.trials + away.trials };
    scores[column][row] = reversed(score);
    scores[row][column] = score;
  }
  return scores;
}

function mapSquare<T, U>(square: Square<T>, change: (cell: T, row: number, column: number) => U): Square<U> {
  return square.map((cells, row) => cells.map((cell, column) => change(cell, row, column)));
}

/** Twins are even by definition, and each has half of the fights that were decided. */
function measured(scores: Square<Score>, jointZ: number): Measured {
  const none = { value: 0, low: 0, high: 0 };
  const leads = (z: number): Square<KnownFigure> =>
    mapSquare(scores, (score, row, column) => (row === column ? none : leadOf(score, z)));
  return {
    usual: leads(Z_95),
    joint: leads(jointZ),
    wins: mapSquare(scores, ({ wins, losses, trials }, row, column) =>
      row === column ? blend([wilson(wins + losses, trials, Z_95), none]) : wilson(wins, trials, Z_95),
    ),
    undecided: mapSquare(scores, ({ wins, losses, trials }) => wilson(trials - wins - losses, trials, Z_95)),
  };
}

function meanOver(tables: readonly Measured[]): Measured {
  const mean = (key: keyof Measured): Square<KnownFigure> =>
    mapSquare(tables[0][key], (_, row, column) => blend(tables.map((table) => table[key][row][column])));
  return { usual: mean("usual"), joint: mean("joint"), wins: mean("wins"), undecided: mean("undecided") };
}

function tableOf(names: readonly string[], figures: Measured): MatrixTable {
  return {
    win_rate: figures.wins,
    undecided_rate: figures.undecided,
    score: mapSquare(figures.usual, asScore),
    ...standingsOf(names, figures),
  };
}

/** The result, from one tally for each of the plan's jobs. */
export function matrixResult({ roster, axes, trials }: MatrixPlan, tallies: readonly Tally[]): MatrixResult {
  const names = namesOf(roster);
  const jobs = 2 * pairsOf(roster).length;
  const z = zForClaims((names.length * (names.length - 1)) / 2);
  const tables = combinations(axes).map((settings, index) => ({
    values: valuesOf(settings),
    figures: measured(scoresOf(roster, tallies.slice(index * jobs, (index + 1) * jobs)), z),
  }));
  return {
    format: 1,
    scenario: roster.name,
    system: roster.system,
    seed: roster.seed,
    trials,
    names,
    ...tableOf(names, meanOver(tables.map(({ figures }) => figures))),
    vary: axes,
    variants: axes.length > 0 ? tables.map(({ values, figures }) => ({ values, ...tableOf(names, figures) })) : [],
  };
}

/** Has every build of a roster fight every other. */
export async function matrix(roster: Roster, options: MatrixOptions = {}): Promise<MatrixResult> {
  const plan = planMatrix(roster, options);
  return playPlanned(
    () => matrixJobs(plan),
    (tallies) => matrixResult(plan, tallies),
    options,
  );
}
