import type { BaselineChange } from "../../experiments/baseline.js";
import type { CheckResult, ScenarioCheck, ScenarioFiles } from "../../experiments/check.js";
import { type CheckStatus, type Finding, isUndecided } from "../../experiments/check-findings.js";
import { joinWords } from "../../kernel/words.js";
import { barChart } from "../charts/bars.js";
import {
  type Block,
  details,
  notice,
  pageOnly,
  paragraph,
  type Report,
  type Span,
  section,
  type Text,
  type Tone,
  table,
} from "../document.js";
import { capitalised, formatCount, plural } from "../figures.js";
import type { ReportSource } from "../source.js";
import { inWords } from "../words.js";
import { checkCsv } from "./check-csv.js";
import {
  changeOf,
  expectedOf,
  findingText,
  findingWarnings,
  foundOf,
  hasDrifted,
  hasMoved,
  isFromOtherRelease,
  releaseText,
  splitDrift,
  summaryOf,
} from "./check-words.js";
import { inputRows, inputsTable } from "./inputs.js";
import { caveatNotice, leftOut, repeatSection, warningTexts } from "./parts.js";

const MOST_ROWS = 6;
/** A comment on a pull request holds 65,536 characters. */
const MOST_FOLDED_ROWS = 30;
const MOST_PAGE_ROWS = 400;
const MOST_BARS = 6;
const MOST_NAMED = 3;
/** Trials at which a shift of two points in an even fight is still caught over 99 times in 100. */
const SHARP_BASELINE = 40_000;

const TONES: Readonly<Record<CheckStatus, Tone>> = { pass: "good", warn: "warning", fail: "bad" };

const HOW_TO_READ =
  "Intervals here are four standard errors wide on each side, so luck alone does not fail a check. " +
  "A change counts the baseline's own error too.";

export interface CheckSource extends ReportSource {
  /** The baseline's file. */
  readonly baseline?: string;
  /** What was checked, so that paths and metrics can be told in words. */
  readonly files?: ScenarioFiles;
}

function wordsIn({ files }: CheckSource, { file }: ScenarioCheck, name: string): string {
  const subject = files?.get(file);
  return subject ? inWords(subject, name) : name;
}

function badge(status: CheckStatus, word: string = status === "fail" ? "FAIL" : status): Span[] {
  return [{ badge: word, tone: TONES[status] }];
}

function findingBadge(finding: Finding): Text {
  if (hasMoved(finding)) return [{ badge: "moved", tone: "info" }];
  return badge(finding.status, isUndecided(finding) ? "too close" : finding.kind === "new" ? "new" : undefined);
}

function findingsTable(findings: readonly Finding[]): Block {
  const width = findings.some((finding) => changeOf(finding) !== "") ? undefined : -1;
  const columns = ["Result", "Metric", { numeric: "Expected" }, { numeric: "Found" }, { numeric: "Change" }];
  const rows = findings.map((finding) => [
    findingBadge(finding),
    [{ code: finding.metric }],
    ...[expectedOf, foundOf, changeOf].map((words) => words(finding)),
  ]);
  return table(
    columns.slice(0, width),
    rows.map((row) => row.slice(0, width)),
  );
}

/** Failures, then warnings, then what moved and still passes. */
function notable({ findings }: ScenarioCheck): Finding[] {
  const of = (wanted: CheckStatus): Finding[] => findings.filter(({ status }) => status === wanted);
  return [...of("fail"), ...of("warn"), ...findings.filter(hasMoved)];
}

function driftChart(findings: readonly Finding[]): Block[] {
  const bars = findings
    .filter((finding) => finding.kind === "drift")
    .filter(({ status, unit, change }) => status === "fail" && unit === "share" && change.value !== null)
    .slice(0, MOST_BARS)
    .map(({ metric, change }) => ({ label: metric, figure: change, paint: "bad" as const }));
  const title = "Change from the baseline";
  return bars.length > 0 ? [barChart({ title, bars, unit: "share", difference: true })] : [];
}

function defaultsBlocks({ defaults }: ScenarioCheck): Block[] {
  const changed = defaults.filter(({ before, after }) => before !== null && after !== null);
  const summary = `${plural(changed.length, "default")} that the release changed`;
  return changed.length > 0 ? [details(summary, ...inputsTable(changed, "Baseline", "Now"))] : [];
}

/** `told` are the inputs that the report has already led with. */
function inputBlocks(check: ScenarioCheck, told: ScenarioCheck["inputs"]): Block[] {
  const { baseline, inputs, file } = check;
  if (!baseline) return [];
  const borrowed =
    baseline.file === file
      ? []
      : [paragraph("It has no entry of its own, and was compared with that of ", { code: baseline.file }, ".")];
  const own = inputs.filter(({ path }) => !told.some((input) => input.path === path));
  const isUnexplained = inputs.length === 0 && check.status === "fail" && !isFromOtherRelease(check);
  const cause = hasDrifted(check) ? ", so look for a change in fairfight itself" : "";
  return [
    ...borrowed,
    ...(own.length > 0 ? inputsTable(own, "Baseline", "Now") : []),
    ...(isUnexplained ? [paragraph(`No rule or sheet value differs from the baseline's${cause}.`)] : []),
    ...defaultsBlocks(check),
  ];
}

/** The inputs that differ alike in every scenario that fails, as a rule in a shared file does. */
function commonInputs({ scenarios }: CheckResult): ScenarioCheck["inputs"] {
  const [first, ...rest] = scenarios.filter(({ status, baseline }) => status === "fail" && baseline);
  return (
    first?.inputs.filter((input) =>
      rest.every(({ inputs }) => inputs.some((other) => JSON.stringify(other) === JSON.stringify(input))),
    ) ?? []
  );
}

function folded(findings: readonly Finding[], words: string, most: number): Block[] {
  const shown = findings.slice(0, most);
  const blocks = [findingsTable(shown), ...leftOut(shown.length, findings.length, "findings")];
  return shown.length > 0 ? [details(`${formatCount(findings.length)} ${words}`, ...blocks)] : [];
}

function findingBlocks(check: ScenarioCheck): Block[] {
  const noted = notable(check);
  const { headlines } = splitDrift(check);
  const expectations = noted.filter(({ kind }) => kind === "expect");
  const first =
    headlines.length > 0
      ? [...expectations, ...headlines]
      : [...new Set([...expectations, ...noted.slice(0, MOST_ROWS)])];
  const rest = noted.filter((finding) => !first.includes(finding));
  const quiet = check.findings.filter((finding) => finding.status === "pass" && !hasMoved(finding));
  const more = paragraph({
    muted: `${plural(rest.length, "other metric")} changed too. The HTML report and the JSON output list all.`,
  });
  const page = (): Block[] => [
    ...folded(rest, "more", MOST_PAGE_ROWS),
    ...folded(quiet, "as agreed", MOST_PAGE_ROWS),
    ...driftChart(headlines),
  ];
  return [
    ...(first.length > 0 ? [findingsTable(first)] : []),
    pageOnly(page, rest.length > 0 ? [more, ...folded(rest, "more", MOST_FOLDED_ROWS)] : []),
  ];
}

/** A scenario of which there is nothing to say has a section only on the page. */
function scenarioSection(check: ScenarioCheck, told: ScenarioCheck["inputs"]): Block[] {
  if (check.findings.length === 0) return [];
  const { scenario, file, trials, seed, baseline } = check;
  const against = baseline ? ` · baseline: ${plural(baseline.trials, "trial")}, seed ${baseline.seed}` : "";
  const whole = section(
    scenario,
    paragraph({ muted: `${file} · ${plural(trials, "trial")}, seed ${seed}${against}` }),
    ...inputBlocks(check, told),
    ...findingBlocks(check),
  );
  return [notable(check).length > 0 ? whole : pageOnly(() => [whole])];
}

function summaryTable({ scenarios }: CheckResult): Block {
  const isShared = (name: string): boolean => scenarios.filter(({ scenario }) => scenario === name).length > 1;
  const rows = scenarios.map((check): Text[] => [
    check.findings.length === 0 && check.status === "pass" ? "" : badge(check.status),
    isShared(check.scenario) || check.trials === 0
      ? [check.scenario, " ", { muted: `(${check.file})` }]
      : check.scenario,
    summaryOf(check),
  ]);
  return table(["Result", "Scenario", "Findings"], rows);
}

/** What changed and what that moved, in the first scenario that fails. */
function causeText(scenarios: readonly ScenarioCheck[], source: CheckSource): string {
  const [check, ...others] = scenarios.filter(({ status, findings }) => status === "fail" && findings.length > 0);
  const release = releaseText(scenarios);
  if (release || !check) return release ? ` ${release.cause}` : "";
  const changes = inputRows(check.inputs).map(
    ([path, before, after]) => `${wordsIn(source, check, path)} went from ${before} to ${after}`,
  );
  const [finding] = [
    ...check.findings.filter(({ kind, status }) => kind === "expect" && status === "fail"),
    ...splitDrift(check).headlines,
  ];
  const clauses = [
    changes.length > 1 ? `${plural(changes.length, "value")} have changed` : changes[0],
    findingText(finding, finding.kind === "gone" ? finding.metric : wordsIn(source, check, finding.metric)),
  ]
    .filter(Boolean)
    .join(", and ");
  return others.length > 0 ? ` In the first, ${clauses}.` : ` ${capitalised(clauses)}.`;
}

function verdictOf({ status, scenarios, update: changes }: CheckResult, source: CheckSource): string {
  const checked = scenarios.filter(({ findings, standing }) => findings.length > 0 || standing === "gone");
  const failed = checked.filter((check) => check.status === "fail").map(({ scenario }) => `"${scenario}"`);
  const written = changes ? `The baseline ${source.baseline} is written. ` : "";
  const count = plural(checked.length, "scenario");
  if (checked.length === 0) return written.trim();
  if (status === "fail") {
    const which = checked.length > 1 ? `in ${failed.length} of ${count}:` : "for";
    return `${written}The check fails ${which} ${joinWords(failed, MOST_NAMED)}.${causeText(scenarios, source)}`;
  }
  if (status === "warn") return `${written}The check passes with warnings: nothing failed in ${count}.`;
  return `${written}The check passes: the balance is as agreed in ${count}.`;
}

function warningsOf({ scenarios, update: changes }: CheckResult): string[] {
  const about = (files: readonly { file: string }[], words: string): string[] => {
    const names = files.map(({ file }) => file);
    return names.length > 0 ? [`${joinWords(names, MOST_NAMED)}: ${words}`] : [];
  };
  const standing = (wanted: ScenarioCheck["standing"]): ScenarioCheck[] =>
    scenarios.filter((check) => check.standing === wanted);
  const coarse = changes?.filter(({ change, trials }) => change !== "removed" && trials < SHARP_BASELINE) ?? [];
  return [
    ...scenarios.flatMap((check) =>
      [...warningTexts(check.warnings), ...findingWarnings(check.findings, check)].map(
        (words) => `${check.file}: ${words}`,
      ),
    ),
    ...about(standing("new"), "new, and not in the baseline. Run with --update to add what is new."),
    ...about(standing("not_given"), "in the baseline, but not checked, since not among the files given."),
    ...about(coarse, `a baseline of under ${formatCount(SHARP_BASELINE)} trials can miss a shift of two points.`),
  ];
}

function changesSection(changes: readonly BaselineChange[]): Block {
  const meanings: Partial<Record<BaselineChange["change"], string>> = {
    kept: "kept as it was: its file was not given",
    removed: "removed: its file holds no scenario now",
  };
  const rows = changes.map(({ file, change }): Text[] => [[{ code: file }], meanings[change] ?? change]);
  return section("The baseline", table(["File", "Entry"], rows));
}

function nextStep({ scenarios }: CheckResult): Block[] {
  const release = releaseText(scenarios);
  if (release) return [notice("info", release.advice)];
  const advice = ["If the change is meant, run the check with ", { code: "--update" }, " and commit the baseline."];
  return scenarios.some(hasDrifted) ? [notice("info", ...advice)] : [];
}

export function checkReport(result: CheckResult, source: CheckSource = {}): Report {
  const [{ baseline }, { update: changes }] = [source, result];
  const hasChecks = !changes || result.scenarios.some(({ findings }) => findings.length > 0);
  const failedFirst = result.scenarios.toSorted((a, b) => Number(b.status === "fail") - Number(a.status === "fail"));
  const howToRead = [paragraph({ muted: HOW_TO_READ })];
  const common = commonInputs(result);
  const checkBlocks = [
    ...(common.length > 0 ? inputsTable(common, "Baseline", "Now") : []),
    summaryTable(result),
    ...nextStep(result),
    pageOnly(() => howToRead, result.scenarios.some((check) => notable(check).length > 0) ? howToRead : []),
    ...failedFirst.flatMap((check) => scenarioSection(check, common)),
  ];
  const systems = new Set(result.scenarios.filter(({ trials }) => trials > 0).map(({ system }) => system));
  return {
    title: "Balance check",
    subtitle: baseline && !changes ? `Against ${baseline}` : undefined,
    verdict: verdictOf(result, source),
    tone: TONES[result.status],
    warnings: warningsOf(result),
    blocks: [
      ...(hasChecks ? checkBlocks : []),
      ...(changes ? [changesSection(changes)] : []),
      ...[...systems].map((system) => caveatNotice({ system })),
      pageOnly(() => [repeatSection(source)]),
    ],
    json: result,
    csv: checkCsv(result),
  };
}
