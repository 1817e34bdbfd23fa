import type { Chances, OddsPoint, OddsResult } from "../../experiments/odds.js";
import type { Variation } from "../../scenario/vary.js";
import type { Figure } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import { columnChart } from "../charts/columns.js";
import { textBar } from "../charts/drawing.js";
import { heatMap } from "../charts/heat-map.js";
import { lineChart } from "../charts/lines.js";
import { type Block, type CsvCell, paragraph, type Report, section, type Text, table } from "../document.js";
import { formatData, formatNumber, type Unit } from "../figures.js";
import { widest } from "../text.js";

const MOST_ROWS = 40;
const MOST_COLUMNS = 10;
const LONGEST_BAR = 40;
/** A long list takes the values beyond this chance, at each end, as one. */
const TAIL = 0.0005;

const exactly = (value: number): Figure => ({ value, low: value, high: value });
const amount = (value: number): string => formatNumber(value, "amount", 4);
const mean = (value: number): string => formatNumber(value, "amount");
const share = (p: number): string => (p > 0 && p < 1e-8 ? `${(p * 100).toExponential(1)}%` : formatNumber(p, "share"));

/** The least value that so many rolls do not pass. */
function quantile({ distribution }: Chances, part: number): number {
  return (distribution.findLast(({ at_least }) => at_least > 1 - part + 1e-12) ?? distribution[0]).value;
}

function span(from: number, to: number): string {
  return from === to ? amount(from) : `${amount(from)} to ${amount(to)}`;
}

function range({ distribution }: Chances): string {
  return span(distribution[0].value, distribution[distribution.length - 1].value);
}

function middle(chances: Chances): string {
  return span(quantile(chances, 0.1), quantile(chances, 0.9));
}

/** One row for each value or, where they are many, for each stretch of equal width. */
function rowsOf(chances: Chances): { label: string; p: number; atLeast: number }[] {
  const { distribution } = chances;
  const [low, high] = [quantile(chances, TAIL), quantile(chances, 1 - TAIL)];
  const fitsWhole = distribution.filter(({ value }) => value >= low && value <= high).length <= MOST_ROWS;
  const step = (high - low) / (MOST_ROWS - 2);
  const width = [1, 2, 5, 10].map((by) => by * 10 ** Math.floor(Math.log10(step))).find((one) => one >= step) ?? 1;
  const rows = new Map<number, Chances["distribution"][number][]>();
  for (const item of distribution) {
    const within = Math.max(low, Math.min(high, item.value));
    const key = distribution.length <= MOST_ROWS ? item.value : fitsWhole ? within : Math.floor(within / width + 1e-9);
    if (!rows.get(key)?.push(item)) rows.set(key, [item]);
  }
  return Array.from(rows.values(), (items) => ({
    label: span(items[0].value, items[items.length - 1].value),
    p: items.reduce((sum, { p }) => sum + p, 0),
    atLeast: items[0].at_least,
  }));
}

function distributionChart(chances: Chances): Block {
  const rows = rowsOf(chances);
  const cells = rows.map(({ label, p, atLeast }) => [label, share(p), share(atLeast)]);
  const headings = ["Value", "Chance", "At least"];
  const drawing = (width: number): Text[] => {
    const widths = headings.map((heading, at) => widest([heading, ...cells.map((row) => row[at])], width));
    const line = (row: readonly string[]): string => row.map((cell, at) => `${cell.padStart(widths[at])}  `).join("");
    const room = Math.max(1, Math.min(LONGEST_BAR, width - line(headings).length));
    const top = Math.max(...rows.map(({ p }) => p));
    return [
      [{ muted: line(headings) }],
      ...rows.map(({ p }, at) => [line(cells[at]), ...textBar(0, p / top, room, "accent")]),
    ];
  };
  const chart = columnChart({
    title: "The chance of each value",
    x: rows.map(({ label }) => label),
    xTitle: "Value",
    series: [{ name: "Chance", paint: "accent", figures: rows.map(({ p }) => exactly(p)) }],
    unit: "share",
  });
  return {
    ...chart,
    legend: undefined,
    drawing,
    table: { columns: headings.map((numeric) => ({ numeric })), rows: cells },
  };
}

function answer({ mean: yes, distribution }: Chances): string {
  if (distribution.length === 1) return yes === 1 ? "The answer is always yes." : "The answer is never yes.";
  const [word, p] = yes <= 0.5 ? ["yes", yes] : ["no", distribution[0].p];
  const times = p < 1e-12 ? (1 / p).toExponential(1) : formatNumber(1 / p, "amount", p > 0.1 ? 1 : 0);
  return `The chance of a yes is ${share(yes)}. About 1 roll in ${times} gives a ${word}.`;
}

function single(chances: Chances, isQuestion: boolean): Pick<Report, "verdict" | "blocks"> {
  if (isQuestion) {
    // What is all but sure must not be shown as sure.
    const figureOf = (answer: number): Figure =>
      exactly(Math.min(chances.distribution.length > 1 ? 1 - 1e-12 : 1, answer ? chances.mean : 1 - chances.mean));
    const bars = [
      { label: "Yes", figure: figureOf(1) },
      { label: "No", figure: figureOf(0), paint: "faint" as const },
    ];
    const chart = barChart({ title: "Yes or no", bars, unit: "share", domain: [0, 1], headings: ["Answer", "Chance"] });
    return { verdict: answer(chances), blocks: [chart] };
  }
  if (chances.distribution.length === 1) return { verdict: `It is always ${amount(chances.mean)}.`, blocks: [] };
  return {
    verdict: `The mean is ${mean(chances.mean)}. It runs from ${range(chances)}, and at least 8 rolls in 10 give ${middle(chances)}.`,
    blocks: [distributionChart(chances)],
  };
}

function settingOf({ values }: OddsPoint): string {
  return Object.entries(values)
    .map(([name, value]) => `${name} = ${formatData(value)}`)
    .join(" and ");
}

/** For each setting, the chance of at least each of some values. */
function atLeastTable(name: string, points: readonly OddsPoint[]): Block[] {
  const common = points.flatMap(({ distribution }) =>
    distribution.flatMap(({ value, at_least }) => (at_least > TAIL ? value : [])),
  );
  const values = [...new Set(common)].sort((a, b) => a - b).slice(1);
  const marks = values.filter((_, index) => index % Math.ceil(values.length / MOST_COLUMNS) === 0);
  const rows = points.map(({ values: own, distribution }) => [
    formatData(own[name]),
    ...marks.map((mark) => formatNumber(distribution.find(({ value }) => value >= mark)?.at_least ?? 0, "share", 1)),
  ]);
  const columns = [name, ...marks.map((mark) => ({ numeric: amount(mark) }))];
  return marks.length > 0 ? [section("The chance of at least", table(columns, rows))] : [];
}

function varied([axis, other]: readonly Variation[], points: readonly OddsPoint[], isQuestion: boolean): Block[] {
  const [title, unit]: [string, Unit] = isQuestion ? ["The chance of a yes", "share"] : ["The mean", "amount"];
  const figures = points.map((point) => exactly(point.mean));
  const labels = axis.values.map(formatData);
  if (other) {
    const columns = other.values.map(formatData);
    const cells = labels.map((_, row) => figures.slice(row * columns.length, (row + 1) * columns.length));
    return [heatMap({ title, columns, rows: labels, xTitle: other.path, yTitle: axis.path, cells, unit })];
  }
  const bars = figures.map((figure, index) => ({ label: `${axis.path} = ${labels[index]}`, figure }));
  const domain = isQuestion ? ([0, 1] as const) : undefined;
  const x = axis.values.map((value, index) => (typeof value === "number" ? value : labels[index]));
  const line = lineChart({
    title,
    x,
    xTitle: axis.path,
    lines: [{ name: title, paint: "accent", figures }],
    unit,
    domain,
  });
  const chart = { ...line, legend: undefined, drawing: barChart({ title, bars, unit, domain }).drawing };
  if (isQuestion) return [chart];
  const spreads = points.map((point, index) => [labels[index], range(point), middle(point)]);
  return [
    chart,
    table([axis.path, "Runs from", "At least 8 rolls in 10"], spreads),
    ...atLeastTable(axis.path, points),
  ];
}

function extremes(points: readonly OddsPoint[], isQuestion: boolean): string {
  const [what, shown] = isQuestion ? ["The chance of a yes", share] : ["The mean", mean];
  const sorted = points.toSorted((a, b) => a.mean - b.mean);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  if (least.mean === most.mean) return `${what} is ${shown(least.mean)} throughout.`;
  return `${what} runs from ${shown(least.mean)} with ${settingOf(least)} to ${shown(most.mean)} with ${settingOf(most)}.`;
}

/** `set` is what the names were given, as it was typed. */
export function oddsReport(result: OddsResult, set: readonly string[] = []): Report {
  const { formula, yes_or_no: isQuestion } = result;
  const [vary, points] = "points" in result ? [result.vary, result.points] : [[], [{ ...result, values: {} }]];
  const { verdict, blocks } =
    vary.length > 0
      ? { verdict: extremes(points, isQuestion), blocks: varied(vary, points, isQuestion) }
      : single(points[0], isQuestion);
  return {
    title: formula,
    subtitle: "exact odds",
    verdict,
    blocks: [...(set.length > 0 ? [paragraph(`With ${set.join(", ")}.`)] : []), ...blocks],
    json: result,
    csv: {
      columns: [...vary.map(({ path }) => path), "value", "p", "at_least"],
      rows: points.flatMap(({ values, distribution }: OddsPoint) =>
        distribution.map(({ value, p, at_least }) => [
          ...vary.map(({ path }) => values[path] as CsvCell),
          value,
          p,
          at_least,
        ]),
      ),
    },
  };
}
