import type { Value } from "../../diagnostics/data.js";
import { isNumeric, settingsOf } from "../../experiments/axes.js";
import type { SweepPoint, SweepResult } from "../../experiments/sweep.js";
import { joinWords } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import type { Variation } from "../../scenario/vary.js";
import type { KnownFigure } from "../../stats/figure.js";
import { capitalised, formatCount, formatData, formatValue, plural } from "../figures.js";
import { isAdventure, metricWords, pathWords, settingsWords } from "../words.js";
import { settingsText } from "./settings.js";

const MOST_LISTED = 6;
const MOSTLY = 0.5;

function winRates({ metrics }: SweepPoint, sides: SweepResult["sides"]): number[] {
  return sides.map((side) => metrics[`win_rate.${side}`].value ?? 0);
}

function outcomeAt(subject: Subject, point: SweepPoint, sides: SweepResult["sides"]): string {
  if (isAdventure(subject)) {
    const { low, high } = point.metrics[`win_rate.${sides[0]}`] as KnownFigure;
    return low > 0.5 ? "most get through" : high < 0.5 ? "most are stopped" : "about half get through";
  }
  if (point.favoured !== null) return `it favours ${point.favoured}`;
  if ("spread" in point.metrics) return "no build is surely best";
  return winRates(point, sides).some((rate) => rate > 0) ? "it is too close to call" : "nobody wins";
}

function valuesText(values: readonly Value[], numeric: boolean): string {
  if (!numeric || values.length <= 2) return joinWords(values.map(formatData), MOST_LISTED);
  return `${formatData(values[0])} to ${formatData(values.at(-1))}`;
}

/** `it favours dagger at 0 to 2; it is too close to call at 3; it favours spear at 4 and 5` */
export function lineText(
  subject: Subject,
  line: readonly SweepPoint[],
  { values }: Variation,
  sides: SweepResult["sides"],
): string {
  const numeric = isNumeric(values);
  const stretches: { outcome: string; values: Value[] }[] = [];
  for (const [place, point] of line.entries()) {
    const outcome = outcomeAt(subject, point, sides);
    // Words have no order, so all those with one outcome go together.
    const stretch = (numeric ? stretches.slice(-1) : stretches).find((each) => each.outcome === outcome);
    if (stretch) stretch.values.push(values[place]);
    else stretches.push({ outcome, values: [values[place]] });
  }
  if (stretches.length === 1 && values.length > 1) return `${stretches[0].outcome} at every value`;
  const parts = stretches.map((stretch) => `${stretch.outcome} at ${valuesText(stretch.values, numeric)}`);
  return parts.slice(0, MOST_LISTED).join("; ") + (parts.length > MOST_LISTED ? "; and so on" : "");
}

function turnOnLine(subject: Subject, { vary: [axis], turns, points, sides }: SweepResult): string {
  const [detail, what] = [lineText(subject, points, axis, sides), pathWords(subject, axis.path)];
  if (isRoster(subject) || subject.fights) return `By ${what}, ${detail}.`;
  if (turns.length === 1 && isNumeric(axis.values)) {
    const [from, to] = [turns[0].from, turns[0].to].map(({ value }) => formatData(value));
    return `The fight turns even with ${what} between ${from} and ${to}: ${detail}.`;
  }
  if (turns.length > 0) return `The fight changes hands with ${what}: ${detail}.`;
  const oneSided = points.every(({ favoured }) => favoured !== null);
  return `${oneSided ? "The fight does not turn even over" : "The fight does not surely change hands over"} these values of ${what}: ${detail}.`;
}

function turnOnMap(subject: Subject, { points, sides }: SweepResult): string {
  const counts = new Map<string, number>();
  for (const outcome of points.map((point) => outcomeAt(subject, point, sides))) {
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  const parts = [...counts].map(([outcome, count]) => `${outcome} at ${formatCount(count)} of them`);
  const tally = `It was played at ${plural(points.length, "setting")}: ${joinWords(parts, MOST_LISTED)}.`;
  if (isRoster(subject) || subject.fights) return tally;
  const gap = (point: SweepPoint): number => {
    const [first, second] = winRates(point, sides);
    return first + second > 0 ? Math.abs(first - second) / (first + second) : Number.POSITIVE_INFINITY;
  };
  const nearest = points.reduce((best, point) => (gap(point) < gap(best) ? point : best));
  if (gap(nearest) >= 1) return tally;
  const rates = sides.map((side) => `${side} ${formatValue(nearest.metrics[`win_rate.${side}`], "share")}`);
  return `${tally} It is nearest to even with ${settingsWords(subject, settingsOf(nearest.values))} (${rates.join(", ")}).`;
}

function rangeText(subject: Subject, { points, vary }: SweepResult, metric: MetricInfo): string {
  const what = capitalised(metricWords(subject, metric));
  const known = points
    .flatMap(({ values, metrics: { [metric.name]: figure } }) => (figure.value === null ? [] : { values, figure }))
    .sort((a, b) => a.figure.value - b.figure.value);
  if (known.length === 0) return `${what} has no value here: what it measures never happened.`;
  const ends = [known[0], known[known.length - 1]];
  const [least, most] = ends.map(({ figure }) => formatValue(figure, metric.unit));
  if (ends[0].figure.value === ends[1].figure.value) return `${what} does not move: it stays at ${least}.`;
  if (ends[0].figure.high >= ends[1].figure.low)
    return `${what} ${least === most ? `stays near ${least}` : `runs from ${least} to ${most}`}, moving by no more than noise.`;
  const [where, whereMost] = ends.map(({ values }) =>
    vary.length > 1 ? "" : ` at ${formatData(values[vary[0].path])}`,
  );
  return `${what} runs from ${least}${where} to ${most}${whereMost}.`;
}

export function sweepVerdict(subject: Subject, result: SweepResult, metric: MetricInfo): string {
  const sentences = [
    (result.vary.length > 1 ? turnOnMap : turnOnLine)(subject, result),
    rangeText(subject, result, metric),
  ];
  return (isRoster(subject) || subject.fights ? sentences.toReversed() : sentences).join(" ");
}

export function sweepWarnings({ points }: SweepResult): string[] {
  const stalled = points.filter(({ metrics }) => (metrics.timeout_rate?.value ?? 0) > MOSTLY);
  if (stalled.length === 0) return [];
  const where = `${stalled.length > 1 ? `${plural(stalled.length, "setting")}, such as ` : ""}${settingsText(stalled[0].values)}`;
  return [`Most fights time out at ${where}. Run that setting alone to see why.`];
}
