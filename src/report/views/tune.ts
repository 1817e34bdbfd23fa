import { isNumeric, sameValue } from "../../experiments/axes.js";
import { focusMetric } from "../../experiments/focus.js";
import type { TuneResult } from "../../experiments/tune.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Figure } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import { lineChart } from "../charts/lines.js";
import {
  type Block,
  type Chart,
  type Csv,
  type CsvCell,
  code,
  notice,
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
  formatFigure,
  formatNumber,
  formatValue,
  plural,
} from "../figures.js";
import { type ReportSource, shellQuote } from "../source.js";
import { caveatNotice, repeatSection, subtitleOf } from "./parts.js";
import { capitalised, metricPaint, metricWords, settingCell, settingsText, shortPath } from "./settings.js";

const RUNNERS_UP = 6;
const FINE_DECIMALS = 6;

type Tried = TuneResult["tried"][number];

function targetText({ target }: TuneResult, { unit }: MetricInfo): string {
  const points = `${formatNumber(target.tolerance * 100, "amount", FINE_DECIMALS)} ${target.tolerance === 0.01 ? "point" : "points"}`;
  const tolerance = unit === "share" ? points : formatNumber(target.tolerance, unit, FINE_DECIMALS);
  return `${formatNumber(target.value, unit, FINE_DECIMALS)} ± ${tolerance}`;
}

/** Whether the fresh trials, taken alone, could be read the other way. */
function isOnEdge({ best, target, reached }: TuneResult): boolean {
  const figure = best.metrics[target.metric];
  if (figure.value === null) return false;
  if (reached) return Math.abs(figure.value - target.value) > target.tolerance;
  return figure.low <= target.value + target.tolerance && figure.high >= target.value - target.tolerance;
}

function verdictOf(result: TuneResult, metric: MetricInfo): string {
  const { best, today, reached } = result;
  const found = formatFigure(best.metrics[metric.name], metric.unit);
  const target = `target of ${targetText(result, metric)}`;
  const subject = metricWords(metric);
  if (reached && best.set.length === 0) return `Today's settings already meet the ${target}: ${subject} is ${found}.`;
  const before = formatValue(today.metrics[metric.name], metric.unit);
  const changes = Object.entries(best.values).filter(([path, value]) => !sameValue(value, today.values[path]));
  const outcome =
    best.set.length === 0
      ? `today's settings, where ${subject} is ${found}`
      : `${settingsText(Object.fromEntries(changes))}: ${subject} is then ${found}, against ${before} today`;
  if (reached) return `The ${target} is reached ${plural(best.steps, "step")} from today's settings, with ${outcome}.`;
  if (isOnEdge(result)) return `The ${target} is only just missed, if at all. The nearest is ${outcome}.`;
  const failure = result.cut_short ? "was not reached by any setting tried" : "cannot be reached with these values";
  return `The ${target} ${failure}. The nearest is ${outcome}.`;
}

/** Why a target was missed, and what to try. */
function advice({ tried, target, vary }: TuneResult, metric: MetricInfo): string {
  const subject = capitalised(metricWords(metric));
  const nearest = (side: number): Tried | undefined =>
    tried
      .filter(({ figure }) => Math.sign(figure.value - target.value) === side)
      .sort((a, b) => side * (a.figure.value - b.figure.value))[0];
  const [below, above] = [nearest(-1), nearest(1)];
  if (below && above) {
    const [from, to] = [below, above].map(
      ({ figure, values }) => `about ${formatValue(figure, metric.unit)} at ${settingsText(values)}`,
    );
    return `${subject} steps over the target: it is ${from}, and ${to}. Add a finer --vary, or allow a wider --tolerance.`;
  }
  const figures = tried.map(({ figure }) => figure);
  if (Math.max(...figures.map(({ low }) => low)) <= Math.min(...figures.map(({ high }) => high))) {
    return `${subject} hardly moves with ${vary.length > 1 ? "these paths" : "this path"}. Vary something else.`;
  }
  return `${subject} stays ${below ? "below" : "above"} the target wherever it was tried. Widen the ranges, or vary something else.`;
}

function caveats(result: TuneResult, metric: MetricInfo): Block[] {
  const { reached, invalid } = result;
  const notes = [
    isOnEdge(result)
      ? `This lies at the edge of the tolerance: with the search's own trials counted too, it is just ${reached ? "inside" : "outside"}. More trials would settle it.`
      : !reached && advice(result, metric),
    reached && result.cut_short && "The search stopped at its budget, so a setting with fewer steps may exist.",
    invalid.length > 0 &&
      `${plural(invalid.length, "setting")} gave no valid scenario, such as ${settingsText(invalid[0].values)}: ${invalid[0].reason}`,
  ];
  return notes.flatMap((note) => (note ? notice("info", note) : []));
}

function beforeAndAfter({ today, best, target, sides, trials }: TuneResult, metric: MetricInfo): Chart {
  const paint = metricPaint(metric, sides);
  return barChart({
    title: metric.label,
    caption: "Measured on trials that the search did not use. The tick is the target.",
    bars: [
      { label: "Today", figure: today.metrics[metric.name], paint, faded: true },
      { label: "Tuned", figure: best.metrics[metric.name], paint },
    ],
    unit: metric.unit,
    reference: target.value,
    trials,
    ...(metric.unit === "share" && { domain: [0, 1] }),
  });
}

function response({ vary, tried, target, best, sides }: TuneResult, metric: MetricInfo): Chart[] {
  const [{ path, values }] = vary;
  if (vary.length > 1 || !isNumeric(values) || tried.length < 2) return [];
  const seen = tried.map((each) => ({ x: Number(each.values[path]), figure: each.figure })).sort((a, b) => a.x - b.x);
  const chart = lineChart({
    title: `${metric.label}, by ${path}`,
    caption: "The dashed lines are the target and the chosen value. The band is wide where few trials were enough.",
    x: seen.map(({ x }) => x),
    xTitle: path,
    lines: [{ name: metric.label, paint: metricPaint(metric, sides), figures: seen.map(({ figure }) => figure) }],
    unit: metric.unit,
    reference: target.value,
    marker: Number(best.values[path]),
  });
  return [chart];
}

function searchSection(result: TuneResult, metric: MetricInfo): Block {
  const { tried, vary, combinations, sides } = result;
  const rows = tried
    .slice(0, RUNNERS_UP)
    .map(({ values, steps, figure }) => [
      ...vary.map(({ path }) => formatData(values[path])),
      String(steps),
      figureCell(figure, metric.unit),
    ]);
  const summary = `It tried ${formatCount(tried.length)} of ${plural(combinations, "setting")}. These came out best, with intervals of three standard errors:`;
  return section(
    "What the search saw",
    pageOnly(() => response(result, metric)),
    paragraph(summary),
    table([...vary.map(({ path }) => shortPath(path, sides)), { numeric: "Steps" }, { numeric: metric.label }], rows),
  );
}

function csvOf({ vary, today, best, tried, target, trials }: TuneResult): Csv {
  const row = (kind: string, values: Tried["values"], count: number, metric: string, figure: Figure): CsvCell[] => [
    kind,
    ...vary.map(({ path }) => settingCell(values[path])),
    count,
    metric,
    ...figureCsv(figure),
  ];
  return {
    columns: ["kind", ...vary.map(({ path }) => path), "trials", "metric", ...FIGURE_COLUMNS],
    rows: [
      ...Object.entries({ best, today }).flatMap(([kind, { values, metrics }]) =>
        Object.entries(metrics).map(([name, figure]) => row(kind, values, trials, name, figure)),
      ),
      ...tried.map((each) => row("tried", each.values, each.trials, target.metric, each.figure)),
    ],
  };
}

export function tuneReport(scenario: Scenario, result: TuneResult, source: ReportSource = {}): Report {
  const metric = focusMetric(scenario, result.target.metric);
  const flags = result.best.set.map((setting) => `--set ${shellQuote(setting)}`).join(" ");
  return {
    title: `${result.scenario}: tune`,
    subtitle: subtitleOf(scenario, result.trials),
    verdict: verdictOf(result, metric),
    tone: result.reached ? "good" : "warning",
    warnings: result.warnings.map(({ message }) => `With these settings: ${message}`),
    blocks: [
      ...caveats(result, metric),
      beforeAndAfter(result, metric),
      ...(flags ? [section(result.reached ? "To use it" : "To use the nearest", code(flags, "sh"))] : []),
      searchSection(result, metric),
      caveatNotice(scenario),
      repeatSection(source, scenario),
    ],
    json: result,
    csv: csvOf(result),
  };
}
