import { sameValue, settingsOf } from "../../experiments/axes.js";
import { focusMetric } from "../../experiments/focus.js";
import { figuresFor, goalOf, mayMeet, meets } from "../../experiments/tune/targets.js";
import type { Aim, Fix, TunedPoint, TuneResult } from "../../experiments/tune.js";
import { joinWords } from "../../kernel/words.js";
import type { Setting } from "../../scenario/scenario.js";
import type { Subject } from "../../scenario/subject.js";
import { capitalised, formatCount, formatData, formatFigure, formatNumber, formatValue, plural } from "../figures.js";
import { changesWords, metricWords, pathWords, settingsWords } from "../words.js";
import { settingsText } from "./settings.js";

const FINE_DECIMALS = 6;
const MOST_NAMED = 6;

export function changedBy({ today }: TuneResult, { values }: Fix): Setting[] {
  return settingsOf(values).filter(({ path, value }) => !sameValue(value, today.values[path]));
}

function aimText(subject: Subject, { metric, value, relation, tolerance }: Aim): string {
  const { unit } = focusMetric(subject, metric);
  const aimed = formatNumber(value, unit, FINE_DECIMALS);
  if (relation !== "=") return `at ${relation === "<=" ? "most" : "least"} ${aimed}`;
  const points = `${formatNumber(tolerance * 100, "amount", FINE_DECIMALS)} ${tolerance === 0.01 ? "point" : "points"}`;
  return `${aimed} ± ${unit === "share" ? points : formatNumber(tolerance, unit, FINE_DECIMALS)}`;
}

/** "the win rate of spear is then 50.1% (49.8–50.4%), against 27.3% today" */
function outcomeText(subject: Subject, { targets, today }: TuneResult, fix: Fix): string {
  const parts = [...new Set(targets.map(({ metric }) => metric))].map((name) => {
    const metric = focusMetric(subject, name);
    const [words, found] = [metricWords(subject, metric), formatFigure(fix.metrics[name], metric.unit)];
    return fix.set.length === 0
      ? `${words} is ${found}`
      : `${words} is then ${found}, against ${formatValue(today.metrics[name], metric.unit)} today`;
  });
  return parts.join("; ");
}

/** Whether the fresh trials, taken alone, could be read the other way. */
export function isOnEdge({ targets }: TuneResult, { metrics }: Fix, reached: boolean): boolean {
  const goals = targets.map((target) => goalOf(target, target.tolerance));
  const figures = figuresFor(goals, metrics);
  return figures !== undefined && (reached ? !meets(goals, figures) : mayMeet(goals, figures));
}

/** The answer where a number cannot be finer, as a count cannot. */
function betweenText(
  subject: Subject,
  { target, vary: [{ path }] }: TuneResult,
  points: readonly TunedPoint[],
): string {
  const metric = focusMetric(subject, target.metric);
  const [lower, higher] = points.map(({ values }) => formatData(values[path]));
  const [first, second] = points.map(({ metrics }) => formatFigure(metrics[metric.name], metric.unit));
  const where = `The target of ${aimText(subject, target)} lies between ${lower} and ${higher} for ${pathWords(subject, path)}`;
  const figures = `${metricWords(subject, metric)} is ${first} at ${lower}, and ${second} at ${higher}`;
  return `${where}: ${figures}.`;
}

export function tuneVerdict(subject: Subject, result: TuneResult): string {
  const { best, reached, targets, fixes, vary } = result;
  const [target, is] = targets.length > 1 ? ["targets", "are"] : [`target of ${aimText(subject, targets[0])}`, "is"];
  const outcome = outcomeText(subject, result, best);
  if (reached && best.set.length === 0) {
    const kept = vary.length > 0 ? ` Keep ${settingsWords(subject, settingsOf(best.values))}.` : "";
    return `Today's settings already meet the ${target}: ${outcome}.${kept}`;
  }
  const change = `${changesWords(subject, changedBy(result, best), MOST_NAMED)}: ${outcome}`;
  if (reached && vary.length > 0)
    return `The ${target} ${is} reached ${plural(best.steps, "step")} from today's settings. Change ${change}.`;
  if (reached && fixes.length === 1) return `One fix was found that meets the ${target}. Change ${change}.`;
  if (reached) return `${formatCount(fixes.length)} fixes meet the ${target}. The smallest changes ${change}.`;
  const nearest =
    best.set.length === 0 ? `The nearest is today's settings, where ${outcome}.` : `The nearest changes ${change}.`;
  if (result.between) return betweenText(subject, result, result.between);
  if (isOnEdge(result, best, false)) return `The ${target} ${is} only just missed, if at all. ${nearest}`;
  if (vary.length === 0) return `No change that was tried reaches the ${target}. ${nearest}`;
  return `The ${target} ${result.cut_short ? `${is} not reached by any setting tried` : "cannot be reached with these values"}. ${nearest}`;
}

export function aimsText(subject: Subject, { targets }: TuneResult): string {
  return joinWords(
    targets.map(
      (aim) =>
        `${metricWords(subject, focusMetric(subject, aim.metric))} ${aim.relation === "=" ? "at " : ""}${aimText(subject, aim)}`,
    ),
  );
}

/** Why a target was missed, and what to try. */
export function adviceText(subject: Subject, { tried, target, targets, vary, levers }: TuneResult): string {
  if (vary.length === 0) {
    return `It moved ${plural(levers.length, "number")}, each by up to ten steps or its own size. Loosen the target, allow more with --only and --keep, or give --vary other values to try, such as weapons.`;
  }
  if (targets.length > 1) return "No setting tried meets them all at once. Widen the ranges, or loosen a target.";
  const metric = focusMetric(subject, target.metric);
  const words = capitalised(metricWords(subject, metric));
  const nearest = (side: number): TuneResult["tried"][number] | undefined =>
    tried
      .filter(({ figure }) => Math.sign(figure.value - target.value) === side)
      .sort((a, b) => side * (a.figure.value - b.figure.value))[0];
  const [below, above] = [nearest(-1), nearest(1)];
  if (below && above && target.relation === "=") {
    const [from, to] = [below, above].map(
      ({ figure, values }) => `about ${formatValue(figure, metric.unit)} at ${settingsText(values)}`,
    );
    return `${words} steps over the target: it is ${from}, and ${to}. Add a finer --vary, or allow a wider --tolerance.`;
  }
  const figures = tried.map(({ figure }) => figure);
  if (Math.max(...figures.map(({ low }) => low)) <= Math.min(...figures.map(({ high }) => high))) {
    return `${words} hardly moves with ${vary.length > 1 ? "these paths" : "this path"}. Vary something else.`;
  }
  return `${words} stays ${below && target.relation !== "<=" ? "below" : "above"} the target wherever it was tried. Widen the ranges, or vary something else.`;
}
