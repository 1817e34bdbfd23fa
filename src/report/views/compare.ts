import { isAboutInput } from "../../experiments/before-play.js";
import type { AnyComparison, Comparison } from "../../experiments/compare.js";
import type { MatrixResult } from "../../experiments/matrix.js";
import { joinWords } from "../../kernel/words.js";
import type { Roster } from "../../scenario/scenario.js";
import { rosterMetrics, type Subject } from "../../scenario/subject.js";
import { UNDEFINED } from "../../stats/figure.js";
import { systemOf } from "../../systems/registry.js";
import { barChart } from "../charts/bars.js";
import { type Block, type Csv, details, list, pageOnly, paragraph, type Report, section, table } from "../document.js";
import { FIGURE_COLUMNS, figureCsv, formatCount, plural } from "../figures.js";
import type { ReportSource } from "../source.js";
import { pathWords } from "../words.js";
import { Changes, type Compared, verdictOf } from "./compare-changes.js";
import { fightsChart, outcomesChart, overlaidCharts } from "./compare-charts.js";
import { splitEchoes } from "./echoes.js";
import { inputsTable } from "./inputs.js";
import { matrixJson } from "./matrix.js";
import { caveatNotice, fileOf, leftOut, presetNotice, repeatSection, subtitleOf, warningTexts } from "./parts.js";
import { adaptedSection } from "./policies.js";
import { runJson } from "./run-data.js";

const MOST_ROWS = 40;
const MOST_PAGE_ROWS = 400;
const MOST_NAMED = 4;
const MOST_ECHOES = 6;
const MOST_CHARTED_FIGHTS = 30;
const LUCKY_SHARE = 0.05;

const CSV_COLUMNS = ["scenario_a", "scenario_b", "metric", "a", "b", ...FIGURE_COLUMNS, "evidence"];

function changesTable(changes: Changes, names: readonly string[], most: number): Block[] {
  const { a, b, differences } = changes.comparison;
  const { distinct, echoes } = splitEchoes(names, (name) => [name, [a.metrics[name], b.metrics[name]]]);
  const width = names.some((name) => typeof differences[name]?.value === "number") ? undefined : -1;
  const rows = distinct.slice(0, most).map((name) => changes.cells(name).slice(0, width));
  const columns = ["Metric", { numeric: "A" }, { numeric: "B" }, { numeric: "B minus A (95% interval)" }];
  const repeats = paragraph({ muted: `Left out, as the same as a row above: ${joinWords(echoes, MOST_ECHOES)}.` });
  return [
    table(columns.slice(0, width), rows),
    ...leftOut(rows.length, distinct.length, "metrics"),
    ...(echoes.length > 0 ? [repeats] : []),
  ];
}

function luckNote(changes: Changes): Block {
  const varying = changes.named("possible").length + changes.named("unclear").length;
  const lucky = varying * LUCKY_SHARE;
  const expected = lucky >= 1 ? `about ${formatCount(lucky)} of ${formatCount(varying)}` : "one in twenty";
  return paragraph(
    `The 95% interval of each leaves 0 out, but among metrics that did not move at all, ${expected} would do so by luck. `,
    "More trials would tell.",
  );
}

function changeSections(changes: Changes, most: number, fold: boolean): Block[] {
  const { only_a, only_b } = changes.comparison;
  const group = (title: string, names: readonly string[], folded: boolean, ...lead: Block[]): Block[] => {
    if (names.length === 0) return [];
    const blocks = [...lead, ...changesTable(changes, names, most)];
    return [folded ? details(`${title}: ${plural(names.length, "metric")}`, ...blocks) : section(title, ...blocks)];
  };
  const { a, b } = changes.comparison;
  const seen = [...only_a.filter((name) => a.metrics[name].value), ...only_b.filter((name) => b.metrics[name].value)];
  const same = changes.named("same").length;
  return [
    ...group("Real changes", changes.named("real"), false, paragraph("Each is four standard errors or more from 0.")),
    ...group("Possible changes", changes.named("possible"), false, luckNote(changes)),
    ...group("No clear change", changes.named("unclear"), fold),
    ...group("In only one of the two", [...changes.named("undefined"), ...seen], fold),
    ...(same > 0 && !changes.isIdentical
      ? [paragraph({ muted: `${plural(same, "metric")} came out the same in both.` })]
      : []),
  ];
}

function inputsSection({ inputs }: Pick<Comparison, "inputs">): Block {
  const blocks = inputs.length > 0 ? inputsTable(inputs, "A", "B") : [paragraph("No rule or sheet value differs.")];
  return section("What differs", ...blocks);
}

function isOfFights(comparison: AnyComparison): comparison is Comparison {
  return "endings" in comparison.a;
}

function scoreChanges({ comparison, scenario }: Changes): Block {
  const scores = rosterMetrics(scenario as Roster).filter(
    ({ name, combatant }) => combatant !== undefined && name in comparison.differences,
  );
  const bars = scores.map(({ name, combatant = "" }) => ({ label: combatant, figure: comparison.differences[name] }));
  return section(
    "Who gains",
    ...(bars.length > 0
      ? [barChart({ title: "The change in each build's mean score", bars, unit: "share", difference: true })]
      : []),
  );
}

function fightByFight({ scenario, comparison }: Changes): Block[] {
  const isShared = scenario.fights?.some(({ name }) => `cleared_rate.${name}` in comparison.differences);
  return isShared && isOfFights(comparison) ? [section("Fight by fight", fightsChart(scenario, comparison))] : [];
}

function pageBlocks(changes: Changes): Block[] {
  const { comparison } = changes;
  const tables = changeSections(changes, MOST_PAGE_ROWS, true);
  if (!isOfFights(comparison)) return [scoreChanges(changes), ...tables];
  const [first = section("Who wins", outcomesChart(comparison))] = fightByFight(changes);
  return [first, ...tables, ...overlaidCharts(changes.scenario, comparison)];
}

function unusedWarnings(subject: Subject, paths: readonly string[], where: string): string[] {
  if (paths.length === 0) return [];
  // The several paths of one rule's steps have the same words.
  const byWords = new Map(paths.toReversed().map((path) => [pathWords(subject, path), path]));
  const named = joinWords(Array.from(byWords, ([words, path]) => `${words} (${path})`).reverse(), MOST_NAMED);
  return [
    `Nobody used the change to ${named}: it made no difference to ${where}, so this says nothing of what it would do where it is used.`,
  ];
}

function fightWarnings({ a, b }: Comparison): string[] {
  const sharesNoSide = !a.sides.some((side) => b.sides.includes(side));
  // A change that leaves a policy stuck would otherwise pass for the rule's own effect.
  const fresh = b.warnings.filter(
    (warning) =>
      !isAboutInput(warning) &&
      !a.warnings.some((old) => old.kind === warning.kind && old.combatant === warning.combatant),
  );
  return [
    ...(sharesNoSide
      ? ["Metrics are matched by name, and no side has the same name in both. Rename to compare wins."]
      : []),
    ...fresh.slice(0, MOST_NAMED).map(({ message }) => `In B only: ${message}`),
  ];
}

/** Those about the input, and all of a roster's few. */
function ownWarnings({ comparison }: Compared): string[] {
  const isShown = isOfFights(comparison) ? isAboutInput : () => true;
  const [a, b] = [comparison.a, comparison.b].map(({ warnings }) => warningTexts(warnings.filter(isShown)));
  return [
    ...a.map((text) => (b.includes(text) ? text : `In A only: ${text}`)),
    ...b.flatMap((text) => (a.includes(text) ? [] : `In B only: ${text}`)),
  ];
}

function warningsOf({ pair: [a, b], comparison }: Compared): string[] {
  const unused = [
    a.seed !== b.seed && `seed (${b.seed})`,
    a.trials !== b.trials && `trials (${formatCount(b.trials)})`,
  ];
  const ignored = unused.filter((words) => words !== false);
  return [
    ...(ignored.length > 0 ? [`Both were played with A's seed and trials, not with B's ${joinWords(ignored)}.`] : []),
    ...(a.system === b.system ? [] : ["A and B are different games: hp, damage and rounds may not mean the same."]),
    ...(isOfFights(comparison) ? fightWarnings(comparison) : []),
  ];
}

function csvOf(all: readonly Changes[]): Csv {
  const rows = all.flatMap((changes) => {
    const { a, b, differences, only_a, only_b } = changes.comparison;
    return [...Object.keys(differences), ...only_a, ...only_b].map((name) => [
      a.scenario,
      b.scenario,
      name,
      ...[a, b].map(({ metrics }) => metrics[name]?.value ?? null),
      ...figureCsv(differences[name] ?? UNDEFINED),
      differences[name] ? changes.evidence(name) : "undefined",
    ]);
  });
  return { columns: CSV_COLUMNS, rows };
}

function namesList({ names }: ReportSource): Block[] {
  return names ? [list(names.map((name, index) => [{ strong: `${"AB"[index]}:` }, " ", name]))] : [];
}

function caveats(compared: readonly Compared[], file?: string): Block[] {
  const systems = new Set(compared.flatMap(({ pair }) => pair.map(({ system }) => system)));
  return [...systems].map((system) => caveatNotice({ system }, file));
}

function jsonOf(comparison: AnyComparison): unknown {
  const [a, b] = isOfFights(comparison)
    ? [comparison.a, comparison.b].map(runJson)
    : [comparison.a, comparison.b].map((each) => matrixJson(each as MatrixResult));
  return { ...comparison, a, b };
}

function playNotes({ pair, comparison: { adapted } }: Compared, source: ReportSource): Block[] {
  return adapted
    ? adaptedSection(adapted.map((each, index) => [`In ${"AB"[index]}`, pair[index], each]))
    : presetNotice(pair[1], source);
}

export function compareReport(compared: Compared, source: ReportSource = {}): Report {
  const changes = new Changes(compared);
  const { comparison, pair } = compared;
  const [a, b] = pair.map(({ name }) => name);
  const [first, second] = pair.map((subject) => systemOf(subject).title);
  const firstGame = first === second ? "" : `${first} and `;
  return {
    title: a === b ? `${a}: before and after` : `From ${a} to ${b}`,
    subtitle: firstGame + subtitleOf({ ...pair[1], seed: comparison.seed }, comparison.trials),
    verdict: verdictOf(changes),
    warnings: [
      ...ownWarnings(compared),
      ...warningsOf(compared),
      ...unusedWarnings(pair[1], comparison.unused, `any of ${plural(comparison.trials, "trial")}`),
    ],
    blocks: [
      ...namesList(source),
      inputsSection(comparison),
      pageOnly(() => pageBlocks(changes), [...fightByFight(changes), ...changeSections(changes, MOST_ROWS, false)]),
      ...playNotes(compared, source),
      ...caveats([compared], fileOf(source)),
      pageOnly(() => [repeatSection(source)]),
    ],
    json: jsonOf(comparison),
    csv: csvOf([changes]),
  };
}

function overviewTable(moved: readonly Changes[]): Block[] {
  const rows = moved.map((changes) => [changes.scenario.name, ...changes.cells(changes.headlines[0])]);
  const figures = ["A", "B", "B minus A (95%)"].map((numeric) => ({ numeric }));
  return rows.length > 0 ? [table(["Scenario", "Metric", ...figures], rows)] : [];
}

function unmovedNote(all: readonly Changes[]): Block[] {
  const names = all.filter(({ isIdentical }) => isIdentical).map(({ scenario }) => `"${scenario.name}"`);
  return names.length > 0 ? [paragraph(`No trial came out differently in ${joinWords(names, MOST_ROWS)}.`)] : [];
}

function overviewChart(moved: readonly Changes[]): Block[] {
  const bars = moved.slice(0, MOST_CHARTED_FIGHTS).map((changes) => ({
    label: `${changes.scenario.name}: ${changes.words(changes.headlines[0])}`,
    figure: changes.comparison.differences[changes.headlines[0]],
  }));
  return bars.length > 0 ? [barChart({ title: "B minus A", bars, unit: "share", difference: true })] : [];
}

function fightDetails(changes: Changes, index: number): Block {
  const { comparison } = changes;
  const tables = changeSections(changes, MOST_ROWS, true);
  return details(
    comparison.a.scenario,
    paragraph({ strong: verdictOf(changes) }, " ", { muted: subtitleOf(changes.scenario, comparison.trials) }),
    inputsSection(comparison),
    pageOnly(() => (index < MOST_CHARTED_FIGHTS ? pageBlocks(changes) : tables), tables),
  );
}

/** One patch, tried on each of several scenarios. */
export function patchReport(compared: readonly Compared[], source: ReportSource = {}): Report {
  const all = compared.map((one) => new Changes(one));
  const moved = all.filter(({ isIdentical }) => !isIdentical);
  const real = all.filter(({ comparison }) => comparison.real.length > 0).map(({ scenario }) => `"${scenario.name}"`);
  const inputs = new Map(
    compared.flatMap((one) => one.comparison.inputs.map((input) => [JSON.stringify(input), input])),
  );
  const paths = new Set([...inputs.values()].map(({ path }) => path));
  const isIdle = (path: string): boolean =>
    compared.every(
      ({ comparison }) => comparison.unused.includes(path) || comparison.inputs.every((input) => input.path !== path),
    );
  const total = plural(all.length, "scenario");
  return {
    title: `One change, tried on ${total}`,
    verdict:
      real.length > 0
        ? `It really changes ${real.length} of ${total}: ${joinWords(real, MOST_NAMED)}.`
        : `It makes no clear change in any of ${total}.`,
    warnings: [
      ...compared.flatMap((one) =>
        [...ownWarnings(one), ...warningsOf(one)].map((warning) => `${one.pair[0].name}: ${warning}`),
      ),
      ...unusedWarnings(compared[0].pair[1], [...paths].filter(isIdle), "any of these scenarios"),
    ],
    blocks: [
      ...namesList(source),
      inputsSection({ inputs: [...inputs.values()] }),
      section(
        "What it does",
        ...overviewTable(moved),
        ...unmovedNote(all),
        pageOnly(() => overviewChart(moved)),
        ...moved.map(fightDetails),
      ),
      ...compared.flatMap((one) => (one.comparison.adapted ? [] : presetNotice(one.pair[1]))).slice(0, 1),
      ...caveats(compared),
      pageOnly(() => [repeatSection(source)]),
    ],
    json: compared.map(({ comparison }) => jsonOf(comparison)),
    csv: csvOf(all),
  };
}
