import { isNumeric, sameValue } from "../../experiments/axes.js";
import { focusMetric } from "../../experiments/focus.js";
import type { SweepPoint } from "../../experiments/sweep.js";
import { POINTS_WITH_ALL_METRICS, type SweepResult, sweepLines } from "../../experiments/sweep.js";
import type { MetricInfo } from "../../metrics/metric.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Variation } from "../../scenario/vary.js";
import type { Figure } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import { heatMap } from "../charts/heat-map.js";
import { type Line, lineChart } from "../charts/lines.js";
import { type Block, type Chart, type Csv, pageOnly, paragraph, type Report, section, table } from "../document.js";
import { capitalised, FIGURE_COLUMNS, figureCsv, formatCount, formatData, formatValue, plural } from "../figures.js";
import type { ReportSource } from "../source.js";
import { metricWords, pathWords } from "../words.js";
import { progressOf } from "./adventure.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";
import { scoresSideBySide } from "./scores.js";
import { metricPaint, settingCell, settingsText, shortPath } from "./settings.js";
import { lineText, sweepVerdict, sweepWarnings } from "./sweep-words.js";

const MOST_BARS = 40;
const MOST_PRINTED_CELLS = 400;
/** Draws and timeouts get a line of their own once they reach this share somewhere. */
const WORTH_A_LINE = 0.01;

function figuresOf({ points }: SweepResult, metric: string): Figure[] {
  return points.map(({ metrics }) => metrics[metric]);
}

/** A win rate is drawn with all the other ways in which the fight ends. */
function linesOf(result: SweepResult, metric: MetricInfo): Line[] {
  const line = (name: string, paint: Line["paint"], key: string): Line => ({
    name,
    paint,
    figures: figuresOf(result, key),
  });
  if (metric.family !== "win_rate") return [line(metric.label, "accent", metric.name)];
  const undecided = [
    line("Draws", "neutral", "draw_rate"),
    { ...line("Timeouts", "accent", "timeout_rate"), dash: [2, 3] },
  ];
  return [
    ...([0, 1] as const).map((side) => line(`${result.sides[side]} wins`, side, `win_rate.${result.sides[side]}`)),
    ...undecided.filter(({ figures }) => figures.some(({ value }) => (value ?? 0) >= WORTH_A_LINE)),
  ];
}

function scaleOf(metric: MetricInfo): { reference?: number; domain?: readonly [number, number] } {
  return metric.family === "win_rate" ? { reference: 0.5, domain: [0, 1] } : {};
}

function bars(subject: Subject, result: SweepResult, metric: MetricInfo, stride = 1): Chart {
  const [{ path, values }] = result.vary;
  const all = figuresOf(result, metric.name).map((figure, place) => ({
    label: formatData(values[place]) + (sameValue(values[place], result.today[path]) ? " (today)" : ""),
    figure,
    paint: metricPaint(metric, result.sides),
  }));
  return barChart({
    title: `${capitalised(metricWords(subject, metric))}, by ${pathWords(subject, path)}`,
    bars: all.filter((_, place) => place % stride === 0),
    unit: metric.unit,
    headings: [path, metric.label],
    trials: result.trials,
    ...scaleOf(metric),
  });
}

function line(subject: Subject, result: SweepResult, metric: MetricInfo, path: string, x: readonly number[]): Chart {
  const today = result.today[path];
  const marker = typeof today === "number" && today >= x[0] && today <= x[x.length - 1] ? today : undefined;
  const { title, drawing } = bars(subject, result, metric, Math.ceil(x.length / MOST_BARS));
  const chart = lineChart({
    title,
    caption: `Each band is a 95% interval.${marker === undefined ? "" : " The upright dashed line is today's value."}`,
    x,
    xTitle: path,
    lines: linesOf(result, metric),
    unit: metric.unit,
    marker,
    ...scaleOf(metric),
  });
  return { ...chart, drawing };
}

function map(subject: Subject, result: SweepResult, metric: MetricInfo, across: Variation, down: Variation): Chart {
  const paint = metricPaint(metric, result.sides);
  const chart = heatMap({
    title: `${capitalised(metricWords(subject, metric))}, by ${pathWords(subject, across.path)} and ${pathWords(subject, down.path)}`,
    caption: `Today: ${settingsText(result.today)}.`,
    columns: across.values.map(formatData),
    rows: down.values.map(formatData),
    xTitle: across.path,
    yTitle: down.path,
    cells: sweepLines(result.points, result.vary).map((row) => row.map(({ metrics }) => metrics[metric.name])),
    unit: metric.unit,
    ...(paint !== "accent" && { centre: 0.5, paints: paint === 0 ? [0, 1] : [1, 0] }),
  });
  if (result.points.length <= MOST_PRINTED_CELLS) return chart;
  return { ...chart, drawing: () => ["The map is too large to print: open the report, or use --format csv."] };
}

/** Numbers make a line, words make bars, and two axes make a heat map. */
export function sweepChart(scenario: Subject, result: SweepResult): Chart {
  const metric = focusMetric(scenario, result.metric);
  const [first, second] = result.vary;
  if (second) return map(scenario, result, metric, first, second);
  return isNumeric(first.values) && first.values.length > 1
    ? line(scenario, result, metric, first.path, first.values)
    : bars(scenario, result, metric);
}

function leadSection(subject: Subject, { points, vary, sides }: SweepResult): Block[] {
  if (vary.length < 2) return [];
  const rows = sweepLines(points, vary).map((row, place) => [
    formatData(vary[1].values[place]),
    lineText(subject, row, vary[0], sides),
  ]);
  const [across, down] = vary.map(({ path }) => shortPath(path, sides));
  const block = section(
    subject.fights ? "Where half get through" : "Where the fight turns even",
    table([down, `By ${across}`], rows),
  );
  return [rows.length > MOST_BARS ? pageOnly(() => [block]) : block];
}

/** For one axis: the share of all parties that each of several fights stops. */
function fightsSection(subject: Subject, { points, vary, trials }: SweepResult): Block[] {
  const { fights = [] } = subject;
  const isKnown = ({ metrics }: SweepPoint): boolean => fights.every(({ name }) => `cleared_rate.${name}` in metrics);
  if (fights.length < 2 || vary.length > 1 || !points.every(isKnown)) return [];
  const rows = points.map(({ values, metrics }) => [
    formatData(values[vary[0].path]),
    ...progressOf(subject, { metrics, trials }).map(({ stopped }) => formatValue(stopped, "share")),
  ]);
  const columns = [capitalised(pathWords(subject, vary[0].path)), ...fights.map(({ name }) => ({ numeric: name }))];
  const block = section("Share of all parties that each fight stops", table(columns, rows));
  return [rows.length > MOST_BARS ? pageOnly(() => [block]) : block];
}

function csvOf({ vary, points }: SweepResult): Csv {
  return {
    columns: [...vary.map(({ path }) => path), "metric", ...FIGURE_COLUMNS],
    rows: points.flatMap(({ values, metrics }) => {
      const settings = vary.map(({ path }) => settingCell(values[path]));
      return Object.entries(metrics).map(([name, figure]) => [...settings, name, ...figureCsv(figure)]);
    }),
  };
}

export function sweepReport(scenario: Subject, result: SweepResult, source: ReportSource = {}): Report {
  const trimmed = `Past ${formatCount(POINTS_WITH_ALL_METRICS)} points, combatants' metrics and rule counts are kept only for --metric.`;
  return {
    title: `${result.scenario}: sweep`,
    subtitle: `${subtitleOf(scenario, result.trials)} · at each of ${plural(result.points.length, "point")}`,
    verdict: sweepVerdict(scenario, result, focusMetric(scenario, result.metric)),
    warnings: [...warningTexts(result.warnings), ...sweepWarnings(result)],
    blocks: [
      sweepChart(scenario, result),
      ...(isRoster(scenario)
        ? [scoresSideBySide(scenario, result.points)]
        : [...leadSection(scenario, result), ...fightsSection(scenario, result)]),
      ...(result.points.length > POINTS_WITH_ALL_METRICS ? [paragraph({ muted: trimmed })] : []),
      ...closingBlocks(scenario, source),
    ],
    json: result,
    // A row for every metric of every point: built only if it is asked for.
    get csv(): Csv {
      return csvOf(result);
    },
  };
}
