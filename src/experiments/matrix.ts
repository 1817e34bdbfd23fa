import { oncePer } from "../diagnostics/reuse.js";
import type { Tally } from "../metrics/tally.js";
import type { Roster } from "../scenario/scenario.js";
import type { Variation } from "../scenario/vary.js";
import type { Job } from "../simulate/runner.js";
import { type KnownFigure, Z_95 } from "../stats/figure.js";
import { wilson } from "../stats/intervals.js";
import { type Adaptation, type AdaptOptions, adapt } from "./adapt.js";
import {
  checkAxes,
  checkCounts,
  checkPoints,
  combinations,
  countCombinations,
  type Values,
  valuesOf,
  variantOf,
} from "./axes.js";
import { VariantWarnings } from "./before-play.js";
import { blamingVariants } from "./blame.js";
import { mixIntervals } from "./equilibrium.js";
import type { Heading } from "./focus.js";
import { leadOf, type Score, zForClaims } from "./lead.js";
import {
  mapSquare,
  namesOf,
  pairJobs,
  pairsOf,
  rosterFigures,
  type ScoreTable,
  type Square,
  scoresOf,
  tableOf,
} from "./roster-table.js";
import { firstTrials } from "./samples.js";
import { rosterStalls } from "./stalls.js";
import { asScore, blend, type Leads, type Standings, standingsOf } from "./standings.js";
import { type ExperimentOptions, playPlanned, usualTrials, VariantPlayer } from "./variants.js";

export interface MatrixOptions extends ExperimentOptions, AdaptOptions {
  /** Plays the whole table under each of these settings. */
  readonly vary?: readonly Variation[];
  /** Has the report show the mean over the settings, even if they are rival changes and not situations. */
  readonly mean?: boolean;
}

/** All that decides a matrix's result, as plain data. */
export interface MatrixPlan {
  readonly roster: Roster;
  readonly axes: readonly Variation[];
  /** For each pair, under each setting. */
  readonly trials: number;
  readonly mean?: boolean;
  /** Each pair has dice of its own. In a shard of release 0.1, all pairs shared theirs. */
  readonly independent?: true;
}

export interface MatrixTable extends Standings, Partial<Adaptation> {
  /** `score.<build>`, `spread` and `worst_matchup`. */
  readonly metrics: Readonly<Record<string, KnownFigure>>;
  /** The row's wins against the column. On the diagonal, the wins of one of two twins. */
  readonly win_rate: Square<KnownFigure>;
  /** Draws and timeouts. */
  readonly undecided_rate: Square<KnownFigure>;
  /** The row's wins, with each draw and timeout as half a win. */
  readonly score: Square<KnownFigure>;
  /** Each share of `equilibrium` with its interval. */
  readonly mix: Readonly<Record<string, KnownFigure>>;
}

/** With `vary`, its own table is the mean over the settings: a player picks a build before one is drawn by lot. */
export interface MatrixResult extends Omit<Heading, "sides">, MatrixTable {
  readonly names: readonly string[];
  readonly vary: readonly Variation[];
  /** Whether that mean is worth showing: the settings are situations, such as a distance, or it was asked for. */
  readonly mean: boolean;
  /** The table under each setting. Empty without `vary`. */
  readonly variants: readonly (MatrixTable & { readonly values: Values })[];
}

/** The figures that everything else about a table is worked out from. */
interface Measured extends Leads {
  readonly wins: Square<KnownFigure>;
  readonly undecided: Square<KnownFigure>;
  readonly table: ScoreTable;
}

const MOST_AXES = 2;
/** Builds that play a preset think longer than the written lists for which the usual trials are sized. */
const VARIANTS_A_TABLE = 2.5;

/** The trials for each pair that `matrix` plays unless it is told otherwise. */
export function matrixTrials(roster: Roster, tables = 1): number {
  return usualTrials(roster, VARIANTS_A_TABLE * tables);
}

export function planMatrix(roster: Roster, options: Pick<MatrixOptions, "vary" | "trials" | "mean"> = {}): MatrixPlan {
  const axes = checkAxes("matrix", options.vary ?? [], 0, MOST_AXES);
  checkCounts(roster, axes);
  const points = pairsOf(roster, true).length * countCombinations(axes);
  checkPoints("matrix", points, "Each pair under each setting is a point: list fewer builds or fewer values.");
  const trials = options.trials ?? matrixTrials(roster, countCombinations(axes));
  return { roster, axes, trials, mean: options.mean ?? false, independent: true };
}

const variantsOf = oncePer(({ roster, axes }: MatrixPlan): Roster[] =>
  combinations(axes).map((settings) => variantOf(roster, settings)),
);

export function matrixJobs(plan: MatrixPlan, variants: readonly Roster[] = variantsOf(plan)): Job[] {
  return variants.flatMap((variant) => pairJobs(variant, pairsOf(variant, true), firstTrials(plan.trials)));
}

/** Twins are even by definition, and each has half of the fights that were decided. */
function measured(scores: Square<Score>, { independent }: MatrixPlan): Measured {
  const none = { value: 0, low: 0, high: 0 };
  const leads = (z: number): Square<KnownFigure> =>
    mapSquare(scores, (score, row, column) => (row === column ? none : leadOf(score, z)));
  // A sum of cells that share their dice may vary as many times more as it has cells.
  const inflation = independent ? 1 : 2 * (scores.length - 1);
  return {
    usual: leads(Z_95),
    joint: leads(zForClaims((scores.length * (scores.length - 1)) / 2)),
    wins: mapSquare(scores, ({ wins, losses, trials }, row, column) =>
      row === column ? blend([wilson(wins + losses, trials, Z_95), none]) : wilson(wins, trials, Z_95),
    ),
    undecided: mapSquare(scores, ({ wins, losses, trials }) => wilson(trials - wins - losses, trials, Z_95)),
    table: mapSquare(tableOf(scores, Z_95), ({ value, variance }) => ({ value, variance: variance * inflation })),
  };
}

/** A pair has the same dice under each setting, so its errors are averaged, and not taken to cancel. */
function meanOver(all: readonly Measured[]): Measured {
  const mean = (key: Exclude<keyof Measured, "table">): Square<KnownFigure> =>
    mapSquare(all[0][key], (_, row, column) => blend(all.map((each) => each[key][row][column])));
  const table = mapSquare(all[0].table, (_, row, column) => {
    const cells = all.map((each) => each.table[row][column]);
    const error = cells.reduce((sum, { variance }) => sum + Math.sqrt(variance), 0) / all.length;
    return { value: cells.reduce((sum, { value }) => sum + value, 0) / all.length, variance: error * error };
  });
  return { usual: mean("usual"), joint: mean("joint"), wins: mean("wins"), undecided: mean("undecided"), table };
}

function standingsIn({ roster, independent }: MatrixPlan, figures: Measured): MatrixTable {
  const names = namesOf(roster);
  const metrics = rosterFigures(roster, figures.table, Z_95);
  const { ranking, ...standings } = standingsOf(names, figures);
  const mix = mixIntervals(
    figures.table,
    names.map((name) => standings.equilibrium[name]),
  );
  return {
    metrics,
    win_rate: figures.wins,
    undecided_rate: figures.undecided,
    score: mapSquare(figures.usual, asScore),
    ranking: independent ? ranking.map((ranked) => ({ ...ranked, score: metrics[`score.${ranked.name}`] })) : ranking,
    ...standings,
    mix: Object.fromEntries(names.map((name, build) => [name, mix[build]])),
  };
}

/** The result, from one tally for each of the plan's jobs. */
export function matrixResult(
  plan: MatrixPlan,
  tallies: readonly Tally[],
  adaptations: readonly Adaptation[] = [],
): MatrixResult {
  const { roster, axes, trials } = plan;
  const pairs = pairsOf(roster, true);
  const jobs = 2 * pairs.length;
  const settings = combinations(axes);
  const samples = settings.map((_, index) => tallies.slice(index * jobs, (index + 1) * jobs));
  const all = samples.map((sample) => measured(scoresOf(roster, pairs, sample), plan));
  const variants = axes.length > 0 ? all : [];
  const warnings = new VariantWarnings(roster);
  for (const [index, each] of settings.entries())
    warnings.add(variantsOf(plan)[index], each, rosterStalls(roster, samples[index], true));
  return {
    format: 1,
    scenario: roster.name,
    system: roster.system,
    seed: roster.seed,
    trials,
    warnings: warnings.all,
    names: namesOf(roster),
    ...standingsIn(plan, axes.length > 0 ? meanOver(all) : all[0]),
    ...(axes.length === 0 && adaptations[0]),
    vary: axes,
    mean: plan.mean || axes.every(({ path }) => !/^(rules|roster)(\.|$)/.test(path)),
    variants: variants.map((figures, index) => ({
      values: valuesOf(settings[index]),
      ...standingsIn(plan, figures),
      ...adaptations[index],
    })),
  };
}

/** Has every build of a roster fight every other. */
export async function matrix(roster: Roster, given: MatrixOptions = {}): Promise<MatrixResult> {
  const options = blamingVariants(roster, given);
  const plan = planMatrix(roster, options);
  if (!options.adapt)
    return playPlanned(
      () => matrixJobs(plan),
      (tallies) => matrixResult(plan, tallies),
      options,
    );
  const player = new VariantPlayer(options);
  const adapted = await adapt(variantsOf(plan), player, plan.trials, options);
  const tallies = await player.playJobs(
    matrixJobs(
      plan,
      adapted.map(({ subject }) => subject),
    ),
  );
  return matrixResult(
    plan,
    tallies,
    adapted.map(({ policies }) => ({ policies })),
  );
}
