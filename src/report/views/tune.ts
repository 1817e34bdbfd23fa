import { isNumeric } from "../../experiments/axes.js";
import { warningsBeforePlay } from "../../experiments/before-play.js";
import { focusMetric, metricsOf } from "../../experiments/focus.js";
import type { Aim, Fix, TuneResult } from "../../experiments/tune.js";
import { joinWords } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { type Figure, UNDEFINED } from "../../stats/figure.js";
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
  capitalised,
  FIGURE_COLUMNS,
  figureCell,
  figureCsv,
  formatCount,
  formatData,
  formatValue,
  plural,
} from "../figures.js";
import { type ReportSource, shellQuote } from "../source.js";
import { changesWords, metricWords, pathWords } from "../words.js";
import { splitEchoes } from "./echoes.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";
import { adaptedSection, withSearchLuck } from "./policies.js";
import { scoresTable } from "./scores.js";
import { metricPaint, settingCell, settingsText, shortPath } from "./settings.js";
import { adviceText, aimsText, changedBy, isOnEdge, tuneVerdict } from "./tune-words.js";

const RUNNERS_UP = 6;
const MOST_SIDE_EFFECTS = 4;
/** A side effect is worth a mention from this many points of a share, or this part of any other figure. */
const NOTABLE = { share: 0.03, part: 0.1 };

type Tried = TuneResult["tried"][number];

/** The fixes or, if there are none, the nearest miss, each with what the report calls it. */
function offered({ fixes, best, vary, reached }: TuneResult): { label: string; fix: Fix }[] {
  if (!reached) return best.set.length > 0 ? [{ label: "Nearest", fix: best }] : [];
  return fixes.map((fix, index) => ({ label: vary.length > 0 ? "Tuned" : `Fix ${index + 1}`, fix }));
}

function caveats(subject: Subject, result: TuneResult): Block[] {
  const { reached, invalid, best, targets } = result;
  const notes = [
    targets.length > 1 && `The targets are ${aimsText(subject, result)}.`,
    isOnEdge(result, best, reached)
      ? `This lies at the edge of the target: with the search's own trials counted too, it is just ${reached ? "inside" : "outside"}. More trials would settle it.`
      : !reached && !result.between && adviceText(subject, result),
    reached && result.cut_short && "The search stopped at its budget, so a setting with fewer steps may exist.",
    invalid.length > 0 &&
      `${plural(invalid.length, "setting")} gave no valid scenario, such as ${settingsText(invalid[0].values)}: ${invalid[0].reason}`,
  ];
  return notes.flatMap((note) => (note ? notice("info", note) : []));
}

function beforeAndAfter(subject: Subject, result: TuneResult, { metric: name, value }: Aim): Chart {
  const metric = focusMetric(subject, name);
  const paint = metricPaint(metric, result.sides);
  return barChart({
    title: capitalised(metricWords(subject, metric)),
    caption: "Measured on trials that the search did not use. The tick is the target.",
    bars: [
      { label: "Today", figure: result.today.metrics[name], paint, faded: true },
      ...(result.between
        ? result.between.map(({ values, metrics }) => ({
            label: `At ${Object.values(values)[0]}`,
            figure: metrics[name],
            paint,
          }))
        : offered(result).map(({ label, fix }) => ({ label, figure: fix.metrics[name], paint }))),
    ],
    unit: metric.unit,
    reference: value,
    trials: result.trials,
    ...(metric.unit === "share" && name !== "spread" && { domain: [0, 1] }),
  });
}

/** What else a fix surely moves, and by enough to matter. The winner and who falls go without saying beside a win rate. */
function sideEffects(subject: Subject, { today, targets }: TuneResult, fix: Fix): Block {
  const aimed = new Set(targets.map(({ metric }) => focusMetric(subject, metric).family));
  const moved = metricsOf(subject).flatMap((metric) => {
    const [before, after] = [today, fix].map(({ metrics }) => metrics[metric.name] ?? UNDEFINED);
    if (before.value === null || after.value === null || metric.unit === "quantile" || metric.family === "rule")
      return [];
    const size =
      Math.abs(after.value - before.value) /
      (metric.unit === "share" ? NOTABLE.share : NOTABLE.part * Math.max(1, before.value));
    return size >= 1 && (after.low > before.high || after.high < before.low) ? { metric, before, after, size } : [];
  });
  const { distinct } = splitEchoes(moved, ({ metric, before, after }) => [metric.name, [before, after]]);
  const rank = ({ metric }: (typeof moved)[number]): number =>
    Number(metric.family === "reached_rate") +
    Number(metric.combatant !== undefined) +
    Number(metric.action !== undefined);
  const told = distinct
    .filter(
      ({ metric }) =>
        !targets.some((aim) => aim.metric === metric.name) && !(metric.family === "win_rate" && aimed.has("win_rate")),
    )
    .sort((a, b) => rank(a) - rank(b) || b.size - a.size)
    .slice(0, MOST_SIDE_EFFECTS)
    .map(
      ({ metric, before, after }) =>
        `${metricWords(subject, metric)} from ${formatValue(before, metric.unit)} to ${formatValue(after, metric.unit)}`,
    );
  return paragraph({ muted: told.length > 0 ? `It also moves ${joinWords(told)}.` : "It moves nothing else by much." });
}

function fixSections(subject: Subject, result: TuneResult): Block[] {
  const all = offered(result);
  const sections = all.map(({ label, fix }) =>
    section(
      `${label}: ${changesWords(subject, changedBy(result, fix))}`,
      code(fix.set.map((setting) => `--set ${shellQuote(setting)}`).join(" "), "sh"),
      ...(isRoster(subject) ? [] : [sideEffects(subject, result, fix)]),
    ),
  );
  if (!isRoster(subject) || all.length === 0) return sections;
  const columns = [
    { heading: "Today", metrics: result.today.metrics },
    ...all.map(({ label, fix }) => ({ heading: label, metrics: fix.metrics })),
  ];
  return [...sections, section("What else moves", scoresTable(subject, columns))];
}

function response(subject: Subject, { vary, tried, target, best, sides }: TuneResult, metric: MetricInfo): Chart[] {
  const [{ path, values }] = vary;
  if (vary.length > 1 || !isNumeric(values) || tried.length < 2) return [];
  const seen = tried.map((each) => ({ x: Number(each.values[path]), figure: each.figure })).sort((a, b) => a.x - b.x);
  const chart = lineChart({
    title: `${capitalised(metricWords(subject, metric))}, by ${pathWords(subject, path)}`,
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

function searchSection(subject: Subject, result: TuneResult, metric: MetricInfo): Block {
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
    pageOnly(() => response(subject, result, metric)),
    paragraph(summary),
    table([...vary.map(({ path }) => shortPath(path, sides)), { numeric: "Steps" }, { numeric: metric.label }], rows),
  );
}

function csvOf({ today, best, fixes, vary, tried, target, trials }: TuneResult): Csv {
  const paths = Object.keys(today.values);
  const points = {
    best,
    today,
    ...Object.fromEntries((vary.length > 0 ? [] : fixes).map((fix, index) => [`fix_${index + 1}`, fix])),
  };
  const row = (kind: string, values: Tried["values"], count: number, metric: string, figure: Figure): CsvCell[] => [
    kind,
    ...paths.map((path) => settingCell(values[path] ?? today.values[path])),
    count,
    metric,
    ...figureCsv(figure),
  ];
  return {
    columns: ["kind", ...paths, "trials", "metric", ...FIGURE_COLUMNS],
    rows: [
      ...Object.entries(points).flatMap(([kind, { values, metrics }]) =>
        Object.entries(metrics).map(([name, figure]) => row(kind, values, trials, name, figure)),
      ),
      ...tried.map((each) => row("tried", each.values, each.trials, target.metric, each.figure)),
    ],
  };
}

function warningsOf(subject: Subject, { warnings }: TuneResult): string[] {
  const own = warningTexts(warningsBeforePlay(subject));
  const fresh = warningTexts(warnings).filter((text) => !own.includes(text));
  return [...own, ...fresh.map((text) => `With these settings: ${text}`)];
}

export function tuneReport(subject: Subject, result: TuneResult, source: ReportSource = {}): Report {
  const { targets, vary, today } = result;
  const adapted = adaptedSection([
    ["Today", subject, today],
    ...offered(result).map(({ label, fix }) => [label, subject, fix] as const),
  ]);
  const drawn = targets.filter(({ metric }, index) => targets.findIndex((other) => other.metric === metric) === index);
  return {
    title: `${result.scenario}: tune`,
    subtitle: subtitleOf(subject, result.trials),
    verdict: withSearchLuck(tuneVerdict(subject, result), adapted.length > 0),
    tone: result.reached ? "good" : "warning",
    warnings: warningsOf(subject, result),
    blocks: [
      ...caveats(subject, result),
      ...drawn.map((aim) => beforeAndAfter(subject, result, aim)),
      ...fixSections(subject, result),
      ...(vary.length > 0 ? [searchSection(subject, result, focusMetric(subject, targets[0].metric))] : []),
      ...adapted,
      ...closingBlocks(subject, source, { adapted: adapted.length > 0 }),
    ],
    json: result,
    csv: csvOf(result),
  };
}
