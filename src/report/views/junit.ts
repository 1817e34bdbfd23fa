import type { CheckResult, ScenarioCheck } from "../../experiments/check.js";
import { type CheckStatus, type Finding, worstStatus } from "../../experiments/check-findings.js";
import { plainText } from "../document.js";
import { plural } from "../figures.js";
import { escapeMarkup, harmlessLine } from "../text.js";
import { expectedOf, findingLine, findingWarnings, releaseText, splitDrift, standingOf } from "./check-words.js";
import { inputRows } from "./inputs.js";

interface TestCase {
  readonly name: string;
  readonly status: CheckStatus;
  /** Why it did not pass. The first line is the headline. */
  readonly lines: readonly string[];
}

function tag(name: string, attributes: Readonly<Record<string, string | number>>): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeMarkup(harmlessLine(`${value}`))}"`);
  return `<${name}${pairs.join("")}`;
}

function caseOf(name: string, findings: readonly Finding[], check: ScenarioCheck): TestCase {
  const { headlines, others } = splitDrift({ ...check, findings });
  const missed = findings.filter(({ kind, status }) => kind === "expect" && status === "fail");
  const release = headlines.length > 0 ? Object.values(releaseText([check]) ?? {}) : [];
  const rest = others.length > 0 ? [`${plural(others.length, "other metric")} drifted too.`] : [];
  const failures = [...release, ...[...missed, ...headlines].map(findingLine), ...rest];
  return { name, status: worstStatus(findings), lines: [...failures, ...findingWarnings(findings, check)] };
}

/** One case for each expectation, and one for the whole baseline: a single change moves dozens of metrics. */
function casesOf(check: ScenarioCheck): TestCase[] {
  const cases = check.findings
    .filter(({ kind }) => kind === "expect")
    .map((finding) => caseOf(`${finding.metric}: ${plainText(expectedOf(finding))}`, [finding], check));
  if (check.standing === null) return cases;
  const standing = standingOf(check);
  const drift = check.findings.filter(({ kind }) => kind !== "expect");
  const uncompared = (words: string): TestCase => ({
    name: "baseline",
    status: check.standing === "gone" ? "fail" : "warn",
    lines: [`The scenario is ${words}.`],
  });
  return [...cases, standing ? uncompared(standing) : caseOf("baseline", drift, check)];
}

/** JUnit has no warnings, so what is too close to call or new counts as skipped. */
function caseXml({ name, status, lines }: TestCase, { file, inputs }: ScenarioCheck): string {
  const start = `    ${tag("testcase", { name, classname: file, time: 0 })}`;
  if (status === "pass") return `${start}/>`;
  const values = inputRows(inputs).map(([path, before, after]) => `${path}: ${before} in the baseline, now ${after}`);
  const body = escapeMarkup([...values, ...lines].map(harmlessLine).join("\n"));
  const outcome =
    status === "fail"
      ? `${tag("failure", { message: lines[0], type: "balance" })}>${body}</failure>`
      : `${tag("skipped", { message: lines.join(" ") })}/>`;
  return `${start}>\n      ${outcome}\n    </testcase>`;
}

function systemErr({ warnings }: ScenarioCheck): string[] {
  const text = warnings.map(({ message }) => harmlessLine(`warning: ${message}`)).join("\n");
  return text ? [`    <system-err>${escapeMarkup(text)}</system-err>`] : [];
}

function counts(cases: readonly TestCase[]): Record<string, number> {
  const count = (wanted: CheckStatus): number => cases.filter(({ status }) => status === wanted).length;
  return { tests: cases.length, failures: count("fail"), errors: 0, skipped: count("warn"), time: 0 };
}

/** A check as JUnit XML, with a suite for each scenario. Every time is 0, so it is the same in every run. */
export function toJunit({ scenarios }: CheckResult): string {
  const suites = scenarios
    .map((check) => ({ check, cases: casesOf(check) }))
    .filter(({ check, cases }) => cases.length + check.warnings.length > 0);
  // The schema has no `skipped` on the root.
  const { skipped: _, ...totals } = counts(suites.flatMap(({ cases }) => cases));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `${tag("testsuites", { name: "fairfight check", ...totals })}>`,
    ...suites.flatMap(({ check, cases }) => [
      `  ${tag("testsuite", { name: check.scenario, ...counts(cases) })}>`,
      ...cases.map((testCase) => caseXml(testCase, check)),
      ...systemErr(check),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}
