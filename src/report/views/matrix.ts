import { settingsOf, type Values } from "../../experiments/axes.js";
import type { MatrixResult, MatrixTable } from "../../experiments/matrix.js";
import { joinWords } from "../../kernel/words.js";
import type { Roster } from "../../scenario/roster.js";
import type { KnownFigure } from "../../stats/figure.js";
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
  type Text,
  table,
} from "../document.js";
import {
  FIGURE_COLUMNS,
  figureCell,
  figureCsv,
  formatCount,
  formatData,
  formatFigure,
  formatNumber,
  formatValue,
  plural,
} from "../figures.js";
import type { ReportSource } from "../source.js";
import { settingsWords } from "../words.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";
import { adaptedSection, withSearchLuck } from "./policies.js";
import { scoresSideBySide } from "./scores.js";
import { settingCell, settingsText } from "./settings.js";

const MOST_NAMED = 5;
const MOST_CHARTED_SETTINGS = 12;
const TABLE_TITLE = "Who beats whom";
const TABLE_MEANING = "How often the row's build beats the column's, with a draw or a timeout as half a win.";

function shareText(share: number): string {
  return formatNumber(share, "share", 0);
}

/** The builds that are in the equilibrium mix across its whole interval, and those that are in it somewhere. The most picked first. */
function picked(names: readonly string[], { mix }: MatrixTable): Record<"surely" | "perhaps", string[]> {
  const ordered = names.toSorted((a, b) => mix[b].value - mix[a].value);
  return {
    surely: ordered.filter((name) => mix[name].low > 0),
    perhaps: ordered.filter((name) => mix[name].low === 0 && mix[name].high > 0),
  };
}

function mixCell({ value, low, high }: KnownFigure): Text {
  if (high === 0) return [{ muted: "never" }];
  return low === high
    ? shareText(value)
    : [shareText(value), " ", { muted: `(${shareText(low).slice(0, -1)}–${shareText(high)})` }];
}

function cycleText(cycle: readonly string[]): string {
  return `${cycle[0]} beats ${[...cycle.slice(1), cycle[0]].join(", which beats ")}`;
}

function pickingText(result: MatrixResult): string {
  const { names, ranking } = result;
  const champion = ranking.find(({ beats }) => beats.length === names.length - 1);
  if (champion) return `${champion.name} beats every other build, so no other is worth picking.`;
  const { surely, perhaps } = picked(names, result);
  if (surely.length === names.length) return "Every build is worth picking.";
  const others = joinWords(perhaps, MOST_NAMED);
  if (surely.length === 0) return `Which builds are worth picking is too close to call among ${others}.`;
  const count = `${formatCount(surely.length)} of the ${formatCount(names.length)} builds ${surely.length > 1 ? "are" : "is"}`;
  return `${count} worth picking: ${joinWords(surely, MOST_NAMED)}.${perhaps.length > 0 ? ` ${others} may be too.` : ""}`;
}

function spreadText({ ranking }: MatrixTable): string {
  const [best, worst] = [ranking[0], ranking[ranking.length - 1]].map(
    ({ name, score }) => `${formatValue(score, "share")} for ${name}`,
  );
  return `Mean scores run from ${worst} to ${best}.`;
}

function verdictOf(result: MatrixResult): string {
  const { dominated, cycles, variants, ranking } = result;
  const losers = joinWords(
    dominated.map(({ name }) => name),
    MOST_NAMED,
  );
  return [
    variants.length > 1 && `These are means over ${plural(variants.length, "setting")}.`,
    spreadText(result),
    ranking.every(({ beats }) => beats.length === 0) ? "No build surely beats any other." : pickingText(result),
    dominated.length > 0 && `${losers} ${dominated.length > 1 ? "are" : "is"} dominated.`,
    cycles.length > 0 && `${cycleText(cycles[0])}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Rival changes are judged by which leaves the builds closest together. */
function rivalsVerdict(roster: Roster, { variants }: MatrixResult): string {
  const [closest, ...others] = variants.toSorted((a, b) => a.metrics.spread.value - b.metrics.spread.value);
  const near = others.filter(({ metrics }) => metrics.spread.low <= closest.metrics.spread.high);
  const doubt = near.length > 0 ? ` ${plural(near.length, "other setting")} may do as well.` : "";
  const gap = formatFigure(closest.metrics.spread, "share");
  return `Of ${plural(variants.length, "setting")}, the builds are closest with ${settingsWords(roster, settingsOf(closest.values))}: the gap between the best and the worst is then ${gap}.${doubt}`;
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

function rankingTable({ ranking, mix }: MatrixTable): Block {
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
      mixCell(mix[name]),
      shareText(against_mix.value),
    ]),
  );
}

function balanceText({ names, metrics, score }: MatrixResult): string {
  const cells = score.flatMap((row, winner) =>
    row.map(({ value }, loser) => ({
      value,
      words: `${names[winner]} against ${names[loser]}`,
      isTwin: winner === loser,
    })),
  );
  const worst = cells.filter(({ isTwin }) => !isTwin).reduce((most, cell) => (cell.value > most.value ? cell : most));
  const [spread, matchup] = [metrics.spread, metrics.worst_matchup].map((figure) => formatFigure(figure, "share"));
  return `The spread, from the highest score to the lowest, is ${spread}. The worst matchup is ${worst.words}, at ${matchup}.`;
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
    "A build is worth picking if its whole range in the mix is above 0.";
  return section(
    "Ranking",
    pageOnly(() => [chart()]),
    rankingTable(result),
    paragraph(balanceText(result)),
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

function settingsSections(roster: Roster, { names, vary, variants }: MatrixResult): Block[] {
  if (variants.length < 2) return [];
  const rows = variants.map((variant) => {
    const { surely, perhaps } = picked(names, variant);
    return [
      ...vary.map(({ path }) => formatData(variant.values[path])),
      joinWords(surely, MOST_NAMED),
      joinWords(perhaps, MOST_NAMED),
    ];
  });
  const charts = (): Chart[] =>
    variants
      .slice(0, MOST_CHARTED_SETTINGS)
      .map((variant) => tableChart(`With ${settingsWords(roster, settingsOf(variant.values))}`, names, variant));
  const columns = [...vary.map(({ path }) => path), "Worth picking", "May be"];
  return [scoresSideBySide(roster, variants), section("Under each setting", table(columns, rows), pageOnly(charts))];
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
      [name, null, "equilibrium", ...figureCsv(standings.mix[name])],
    ]);
    const whole = ["spread", "worst_matchup"].map((metric) => [
      null,
      null,
      metric,
      ...figureCsv(standings.metrics[metric]),
    ]);
    return [...cells, ...totals, ...whole].map((row) => [...settings, ...row]);
  };
  return {
    columns: [...vary.map(({ path }) => path), "build", "against", "metric", ...FIGURE_COLUMNS],
    rows: [...rowsOf(result), ...variants.flatMap((variant) => rowsOf(variant, variant.values))],
  };
}

/** An object would move a name such as `2` to the front. */
function inListedOrder<T extends MatrixTable>(names: readonly string[], standings: T): unknown {
  const listed = (key: "equilibrium" | "mix"): unknown => new Map(names.map((name) => [name, standings[key][name]]));
  return { ...standings, equilibrium: listed("equilibrium"), mix: listed("mix") };
}

export function matrixJson(result: MatrixResult): unknown {
  const { names, variants } = result;
  return inListedOrder(names, { ...result, variants: variants.map((variant) => inListedOrder(names, variant)) });
}

export function matrixReport(roster: Roster, result: MatrixResult, source: ReportSource = {}): Report {
  const { names, variants, ranking } = result;
  const hasOneTable = result.mean || variants.length < 2;
  const tables = [
    pageOnly(() => [tableChart(TABLE_TITLE, names, result)], [compactTable(result)]),
    rankingSection(result),
    ...findings(result),
  ];
  const adapted = adaptedSection([
    ["As it stands", roster, result],
    ...variants.map((variant) => [`With ${settingsText(variant.values)}`, roster, variant] as const),
  ]);
  return {
    title: `${result.scenario}: matrix`,
    subtitle: `${subtitleOf(roster, result.trials)} · for each pair of ${plural(names.length, "build")}`,
    verdict: withSearchLuck(hasOneTable ? verdictOf(result) : rivalsVerdict(roster, result), adapted.length > 0),
    warnings: warningTexts(result.warnings),
    blocks: [
      ...(hasOneTable ? tables : []),
      ...settingsSections(roster, result),
      ...adapted,
      ...closingBlocks(roster, source, {
        adapted: adapted.length > 0,
        weakestFirst: ranking.map(({ name }) => name).toReversed(),
      }),
    ],
    json: matrixJson(result),
    csv: csvOf(result),
  };
}
