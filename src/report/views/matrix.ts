import type { Values } from "../../experiments/axes.js";
import type { MatrixResult, MatrixTable } from "../../experiments/matrix.js";
import type { Roster } from "../../scenario/roster.js";
import { barChart } from "../charts/bars.js";
import { heatMap } from "../charts/heat-map.js";
import {
  type Block,
  type Chart,
  type Csv,
  details,
  list,
  pageOnly,
  paragraph,
  type Report,
  section,
  table,
} from "../document.js";
import {
  FIGURE_COLUMNS,
  figureCell,
  figureCsv,
  formatCount,
  formatData,
  formatNumber,
  joinWords,
  plural,
} from "../figures.js";
import type { ReportSource } from "../source.js";
import { caveatNotice, repeatSection, subtitleOf } from "./parts.js";
import { settingCell, settingsText } from "./settings.js";

const MOST_NAMED = 5;
const MOST_CHARTED_SETTINGS = 12;
const MOSTLY = 0.5;
const TABLE_TITLE = "Who beats whom";
const TABLE_MEANING = "How often the row's build beats the column's, with a draw or a timeout as half a win.";

function shareText(share: number): string {
  return formatNumber(share, "share", 0);
}

/** The builds of the equilibrium mix, the most picked first. */
function picked(names: readonly string[], { equilibrium }: MatrixTable): string[] {
  return names.filter((name) => equilibrium[name] > 0).sort((a, b) => equilibrium[b] - equilibrium[a]);
}

function mixText(names: readonly string[], standings: MatrixTable, most?: number): string {
  const parts = picked(names, standings).map((name) => `${name} ${shareText(standings.equilibrium[name])}`);
  return joinWords(parts, most);
}

/** Left out of the mix by a margin that could be noise. */
function borderline({ ranking, equilibrium }: MatrixTable): string[] {
  return ranking
    .filter(({ name, against_mix }) => equilibrium[name] === 0 && against_mix.high >= 0.5)
    .map(({ name }) => name);
}

function cycleText(cycle: readonly string[]): string {
  return `${cycle[0]} beats ${[...cycle.slice(1), cycle[0]].join(", which beats ")}`;
}

function pickingText(result: MatrixResult): string {
  const { names, ranking } = result;
  const mix = picked(names, result);
  if (ranking.every(({ beats }) => beats.length === 0)) return "No build surely beats any other.";
  const champion = ranking.find(({ beats }) => beats.length === names.length - 1);
  if (champion) return `${champion.name} beats every other build, so no other is worth picking.`;
  const close = borderline(result);
  const doubt = close.length > 0 ? ` ${joinWords(close, MOST_NAMED)} may be as good: it is too close to call.` : "";
  if (mix.length === 1) return `No build surely beats ${mix[0]}, which is the best pick.${doubt}`;
  const which =
    mix.length === names.length
      ? "Every build is"
      : `${formatCount(mix.length)} of the ${formatCount(names.length)} builds are`;
  return `${which} worth picking: the best mix is ${mixText(names, result, MOST_NAMED)}.${doubt}`;
}

function verdictOf(result: MatrixResult): string {
  const { dominated, cycles, variants } = result;
  const losers = joinWords(
    dominated.map(({ name }) => name),
    MOST_NAMED,
  );
  return [
    variants.length > 1 && `These are means over ${plural(variants.length, "setting")}.`,
    pickingText(result),
    dominated.length > 0 && `${losers} ${dominated.length > 1 ? "are" : "is"} dominated.`,
    cycles.length > 0 && `${cycleText(cycles[0])}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function warningsOf({ names, undecided_rate }: MatrixResult): string[] {
  const stalled = undecided_rate.flatMap((cells, row) =>
    cells.flatMap(({ value }, column) =>
      column > row && value > MOSTLY ? `${names[row]} against ${names[column]}` : [],
    ),
  );
  if (stalled.length === 0) return [];
  return [`Most fights end in a draw or a timeout for ${joinWords(stalled, MOST_NAMED)}. Each counts as half a win.`];
}

function tableChart(title: string, names: readonly string[], { score }: MatrixTable): Chart {
  return heatMap({
    title,
    caption: TABLE_MEANING,
    columns: names,
    rows: names,
    xTitle: "Against",
    yTitle: "Build",
    cells: score,
    unit: "share",
    centre: 0.5,
  });
}

/** The table as text. Numbers head its columns, so that a dozen builds fit a terminal. */
function compactTable({ names, score }: MatrixResult): Block {
  const rows = score.map((cells, row) => [
    `${row + 1} ${names[row]}`,
    ...cells.map(({ value }, column) => (row === column ? "–" : shareText(value))),
  ]);
  const columns = ["", ...names.map((_, column) => ({ numeric: String(column + 1) }))];
  return section(TABLE_TITLE, table(columns, rows), paragraph({ muted: TABLE_MEANING }));
}

function rankingTable({ ranking, equilibrium }: MatrixTable): Block {
  return table(
    [
      "Build",
      { numeric: "Mean score" },
      { numeric: "Beats" },
      { numeric: "In the mix" },
      { numeric: "Against the mix" },
    ],
    ranking.map(({ name, score, beats, against_mix }) => [
      name,
      figureCell(score, "share"),
      `${formatCount(beats.length)} of ${formatCount(ranking.length - 1)}`,
      equilibrium[name] > 0 ? shareText(equilibrium[name]) : [{ muted: "never" }],
      equilibrium[name] > 0 ? shareText(against_mix.value) : figureCell(against_mix, "share"),
    ]),
  );
}

function rankingSection(result: MatrixResult): Block {
  const chart = (): Chart =>
    barChart({
      title: "Mean score against the other builds",
      bars: result.ranking.map(({ name, score }) => ({ label: name, figure: score })),
      unit: "share",
      reference: 0.5,
      domain: [0, 1],
      headings: ["Build", "Mean score"],
    });
  const meaning =
    "The mix is the equilibrium: pick builds this often, and no other pick scores above 50% against you. " +
    "A build that scores below 50% against it is not worth picking.";
  return section(
    "Ranking",
    pageOnly(() => [chart()]),
    rankingTable(result),
    paragraph({ muted: meaning }),
  );
}

function findings({ dominated, cycles }: MatrixResult): Block[] {
  const outdone = dominated.map(({ name, by }) => `${name}, by ${joinWords(by, MOST_NAMED)}`);
  const circles = cycles.map(cycleText);
  const rest = circles.slice(MOST_NAMED);
  return [
    section(
      "Dominated builds",
      ...(outdone.length > 0
        ? [list(outdone), paragraph({ muted: "The other build beats it, and does no worse against anyone else." })]
        : [paragraph("None that these trials can show.")]),
    ),
    section(
      "Rock, paper, scissors",
      circles.length > 0 ? list(circles.slice(0, MOST_NAMED)) : paragraph("No cycle that these trials can show."),
      ...(rest.length > 0 ? [details(plural(rest.length, "more cycle"), list(rest))] : []),
    ),
  ];
}

function settingsSection({ names, vary, variants }: MatrixResult): Block[] {
  if (variants.length < 2) return [];
  const rows = variants.map((variant) => [
    ...vary.map(({ path }) => formatData(variant.values[path])),
    variant.ranking[0].name,
    mixText(names, variant),
  ]);
  const charts = (): Chart[] =>
    variants.slice(0, MOST_CHARTED_SETTINGS).map((variant) => tableChart(settingsText(variant.values), names, variant));
  const columns = [...vary.map(({ path }) => path), "Highest score", "Best mix"];
  return [section("Under each setting", table(columns, rows), pageOnly(charts))];
}

/** Rows without an opponent are about the build as a whole, and rows without settings are the mean over them. */
function csvOf(result: MatrixResult): Csv {
  const { names, vary, variants } = result;
  const rowsOf = (standings: MatrixTable, values?: Values): Csv["rows"] => {
    const settings = vary.map(({ path }) => (values ? settingCell(values[path]) : null));
    const cells = (["win_rate", "undecided_rate", "score"] as const).flatMap((metric) =>
      standings[metric].flatMap((figures, row) =>
        figures.map((figure, column) => [names[row], names[column], metric, ...figureCsv(figure)]),
      ),
    );
    const totals = standings.ranking.flatMap(({ name, score, against_mix }) => [
      [name, null, "mean_score", ...figureCsv(score)],
      [name, null, "against_mix", ...figureCsv(against_mix)],
      [name, null, "equilibrium", standings.equilibrium[name], null, null],
    ]);
    return [...cells, ...totals].map((row) => [...settings, ...row]);
  };
  return {
    columns: [...vary.map(({ path }) => path), "build", "against", "metric", ...FIGURE_COLUMNS],
    rows: [...rowsOf(result), ...variants.flatMap((variant) => rowsOf(variant, variant.values))],
  };
}

/** An object would move a name such as `2` to the front. */
function inListedOrder<T extends MatrixTable>(names: readonly string[], standings: T): unknown {
  return { ...standings, equilibrium: new Map(names.map((name) => [name, standings.equilibrium[name]])) };
}

export function matrixReport(roster: Roster, result: MatrixResult, source: ReportSource = {}): Report {
  const { names, variants } = result;
  return {
    title: `${result.scenario}: matrix`,
    subtitle: `${subtitleOf(roster, result.trials)} · for each pair of ${plural(names.length, "build")}`,
    verdict: verdictOf(result),
    warnings: warningsOf(result),
    blocks: [
      pageOnly(() => [tableChart(TABLE_TITLE, names, result)], [compactTable(result)]),
      rankingSection(result),
      ...findings(result),
      ...settingsSection(result),
      caveatNotice(roster),
      repeatSection(source, roster),
    ],
    json: inListedOrder(names, { ...result, variants: variants.map((variant) => inListedOrder(names, variant)) }),
    csv: csvOf(result),
  };
}
