import type { ScenarioCheck } from "../../experiments/check.js";
import { type Finding, isUndecided } from "../../experiments/check-findings.js";
import { GATE_Z } from "../../experiments/gate.js";
import { FIRST_VERSION, VERSION } from "../../experiments/release.js";
import { joinWords } from "../../kernel/words.js";
import { exactly, excludesZero, type Figure, Z_95 } from "../../stats/figure.js";
import { plainText, type Text } from "../document.js";
import { differenceCell, figureCell, formatCount, formatNumber, formatValue, plural, type Unit } from "../figures.js";
import { splitEchoes } from "./echoes.js";
import { inputRows } from "./inputs.js";

const LIMIT_DECIMALS = 6;
const MOST_NAMED = 3;
const MOST_HEADLINES = 4;
/** What a designer looks at first, in that order. */
const HEADLINES = [
  /^spread$/,
  /^worst_matchup$/,
  /^win_rate\./,
  /^cleared_rate\./,
  /^any_down_rate\./,
  /^rounds\.mean$/,
  /^score\./,
  /^(wipe|draw|timeout)_rate/,
];

export function isFromOtherRelease({ baseline }: ScenarioCheck): boolean {
  return baseline !== null && baseline.fairfight !== VERSION;
}

/** One change moves dozens of metrics. These are the few that tell it, and then the others. */
export function splitDrift({ findings }: ScenarioCheck): { headlines: Finding[]; others: Finding[] } {
  const drifted = findings.filter(({ kind, status }) => kind !== "expect" && status === "fail");
  const size = (finding: Finding): number => (finding.kind === "drift" ? Math.abs(finding.change.value ?? 1) : 0);
  const rank = ({ metric }: Finding): number => HEADLINES.findIndex((pattern) => pattern.test(metric));
  const { distinct } = splitEchoes(drifted, (finding) => [finding.metric, { ...finding, metric: null }]);
  // The second side's wins are told only where they are not what the first side lost.
  const wins = distinct.filter(({ metric }) => metric.startsWith("win_rate."));
  const isRepeat = (finding: Finding): boolean => finding === wins[1] && Math.abs(size(wins[0]) - size(wins[1])) < 0.01;
  const chief = distinct.filter((finding) => rank(finding) >= 0 && !isRepeat(finding));
  const ordered = chief.sort((a, b) => rank(a) - rank(b) || (a.metric.startsWith("score.") ? size(b) - size(a) : 0));
  const headlines = (ordered.length > 0 ? ordered : distinct).slice(0, MOST_HEADLINES);
  return { headlines, others: drifted.filter((finding) => !headlines.includes(finding)) };
}

/** It passes, but it did change: a real move within the tolerance, or any move of a quantile. */
export function hasMoved(finding: Finding): boolean {
  if (finding.kind !== "drift" || finding.status !== "pass") return false;
  return finding.unit === "quantile" ? Boolean(finding.change.value) : excludesZero(finding.change);
}

function range(min: number | null, max: number | null, unit: Unit): string {
  const [from, to] = [min, max].map((end) => end !== null && formatNumber(end, unit, LIMIT_DECIMALS));
  if (from && to) return from === to ? `exactly ${from}` : `${from} to ${to}`;
  return from ? `at least ${from}` : `at most ${to}`;
}

/** To the digits that `run` shows, which go by the 95% interval. */
function estimate(figure: Figure, unit: Unit): string {
  if (!figure.value) return figure.value === null ? "undefined" : formatNumber(0, unit);
  const reach = ((figure.high - figure.low) / 2) * (Z_95 / GATE_Z);
  return formatValue({ value: figure.value, low: figure.value - reach, high: figure.value + reach }, unit);
}

export function expectedOf(finding: Finding): Text {
  if (finding.kind === "expect") return range(finding.min, finding.max, finding.unit);
  if (finding.kind !== "drift") return finding.kind === "new" ? "no baseline" : "in the baseline";
  const { baseline, tolerance, unit } = finding;
  const value = estimate(baseline, unit);
  if (tolerance === null) return value;
  const leeway = unit === "share" ? plural(tolerance * 100, "point") : formatNumber(tolerance, unit);
  return [value, " ", { muted: `± ${leeway}` }];
}

/** Drift shows its interval on the change, which is what is judged. */
export function foundOf(finding: Finding): Text {
  if (finding.kind === "gone") return "gone";
  const { found, unit } = finding;
  return finding.kind === "drift" || found.value === null
    ? estimate(found, unit)
    : figureCell(found, unit, finding.trials);
}

export function changeOf(finding: Finding): Text {
  if (finding.kind !== "drift" || finding.change.value === null) return "";
  return differenceCell(finding.unit === "quantile" ? exactly(finding.change.value) : finding.change, finding.unit);
}

/** `win_rate.spear: expected 27.2% ± 1 point, found 31.0%, a change of +3.8 points (+3.0 to +4.6)`. */
export function findingLine(finding: Finding): string {
  if (finding.kind === "gone") return `${finding.metric}: it is in the baseline, and is gone`;
  if (finding.kind === "new") return `${finding.metric}: it has no figure in the baseline`;
  const [expected, found, change] = [expectedOf, foundOf, changeOf].map((words) => plainText(words(finding)));
  return `${finding.metric}: expected ${expected}, found ${found}${change && `, a change of ${change}`}`;
}

/** "the win rate of spear is now 31.0%, where it was 27.2%" */
export function findingText(finding: Finding, words: string): string {
  if (finding.kind === "gone" || finding.kind === "new") return `${words} is ${finding.kind}`;
  const found = estimate(finding.found, finding.unit);
  if (finding.kind === "expect")
    return `${words} is ${found}, where it should be ${range(finding.min, finding.max, finding.unit)}`;
  return `${words} is now ${found}, where it was ${estimate(finding.baseline, finding.unit)}`;
}

/** Why a scenario was not compared with the baseline, where there is one. */
export function standingOf({ standing }: ScenarioCheck): string | undefined {
  if (standing === "gone") return "in the baseline, and gone";
  if (standing === "not_given") return "in the baseline, but not among the files given";
  return standing === "new" ? "not in the baseline" : undefined;
}

export function hasDrifted({ standing, findings }: ScenarioCheck): boolean {
  return standing === "gone" || findings.some(({ kind, status }) => kind !== "expect" && status === "fail");
}

/** How a scenario did, in a few words. */
export function summaryOf(check: ScenarioCheck): string {
  const { findings, baseline } = check;
  const count = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const { headlines, others } = splitDrift(check);
  const missed = count(({ kind, status }) => kind === "expect" && status === "fail");
  const [close, fresh, slight] = [isUndecided, ({ kind }: Finding) => kind === "new", hasMoved].map(count);
  const told = [
    missed > 0 && `${plural(missed, "expectation")} not met`,
    headlines.length > 0 && `drift in ${headlines[0].metric}${headlines.length + others.length > 1 ? " and more" : ""}`,
    close > 0 && headlines.length === 0 && `${formatCount(close)} too close to call`,
    fresh > 0 && headlines.length === 0 && `${formatCount(fresh)} new`,
    slight > 0 && headlines.length === 0 && `${formatCount(slight)} moved and passed`,
  ].filter(Boolean);
  const expectations = findings.filter(({ kind }) => kind === "expect").length;
  const changed = inputRows(check.inputs).map(([path]) => path);
  const quiet = [
    expectations > 0 && `${plural(expectations, "expectation")} met`,
    baseline && (changed.length > 0 ? `no drift from changing ${joinWords(changed, 1)}` : "no drift"),
  ];
  return [...(told.length > 0 ? told : quiet), standingOf(check)].filter(Boolean).join(", ") || "no expectations";
}

function named(findings: readonly Finding[]): string {
  return joinWords([...new Set(findings.map(({ metric }) => metric))], MOST_NAMED);
}

function closeCallAdvice(close: readonly Finding[], { baseline }: ScenarioCheck): string {
  const expectations = close.filter((finding) => finding.kind === "expect");
  const unprovable = expectations.some(({ unit, min, max }) => max === 0 || (unit === "share" && min === 1));
  const advice = [
    unprovable && "No number of trials can prove never or always: allow a little, such as 0.1%.",
    expectations.length > 0 && !unprovable && "Widen the range, or play more trials.",
    expectations.length < close.length &&
      baseline &&
      `The baseline has ${plural(baseline.trials, "trial")}: write it with more to settle this.`,
  ];
  return advice.filter(Boolean).join(" ");
}

/** What is worth a warning among these findings of one scenario. */
export function findingWarnings(findings: readonly Finding[], check: ScenarioCheck): string[] {
  // Where the balance has surely moved, a few more metrics that may have are no news.
  const close = findings.filter((finding) => isUndecided(finding) && (finding.kind === "expect" || !hasDrifted(check)));
  const fresh = findings.filter(({ kind }) => kind === "new");
  return [
    close.length > 0 &&
      `too close to call after ${formatCount(check.trials)} trials: ${named(close)}. ${closeCallAdvice(close, check)}`,
    fresh.length > 0 &&
      `the baseline has no figure for ${named(fresh)}${isFromOtherRelease(check) ? `, as fairfight ${check.baseline?.fairfight} wrote it` : ""}. Run with --update to add what is new.`,
  ].filter((warning) => warning !== false);
}

/** Why figures moved from a baseline that another release wrote, and what to do. Nothing, if no such figure moved. */
export function releaseText(checks: readonly ScenarioCheck[]): { cause: string; advice: string } | undefined {
  const moved = checks.filter((check) => isFromOtherRelease(check) && hasDrifted(check));
  if (moved.length === 0) return undefined;
  const start = `The baseline was written by fairfight ${moved[0].baseline?.fairfight}, and this is ${VERSION}, whose defaults and rules of play differ`;
  // The first release did not record which values of a sheet were written on it.
  const mayHaveLostKey = moved.some(
    ({ baseline, defaults }) =>
      baseline?.fairfight === FIRST_VERSION &&
      defaults.some(({ path, before }) => before !== null && !path.startsWith("rules.")),
  );
  if (moved.every(({ inputs }) => inputs.length === 0)) {
    return {
      cause: `${start}: the release moved these figures, not your rules.`,
      advice: `No value that your files set has changed${mayHaveLostKey ? ", unless you have taken one off a sheet" : ""}. Look the new figures over, then run the check with --update and commit the baseline.`,
    };
  }
  return {
    cause: `${start}: the release may have moved these figures as well as your own change.`,
    advice: "To tell the two apart, undo your change, run the check with --update, and then make the change again.",
  };
}
