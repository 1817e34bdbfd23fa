import { isWithin } from "../../diagnostics/data.js";
import { focusMetric } from "../../experiments/focus.js";
import type { Effect, Move, SensitivityResult } from "../../experiments/sensitivity.js";
import type { Stuck } from "../../experiments/stuck.js";
import { joinWords, when } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import { isRoster, type Subject } from "../../scenario/subject.js";
import { excludesZero } from "../../stats/figure.js";
import { barChart } from "../charts/bars.js";
import {
  type Block,
  type Csv,
  type CsvCell,
  details,
  list,
  type Paint,
  paragraph,
  type Report,
  section,
  table,
} from "../document.js";
import {
  capitalised,
  differenceCell,
  FIGURE_COLUMNS,
  figureCell,
  figureCsv,
  formatChange,
  formatCount,
  formatData,
  formatNumber,
  formatValue,
  plural,
} from "../figures.js";
import type { ReportSource } from "../source.js";
import { metricWords, pathWords, settingsWords } from "../words.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";
import { metricPaint, settingCell } from "./settings.js";

const MOST_NAMED = 3;
const MOST_BARS = 16;
const OFTEN = 0.25;

function settingText({ path, value }: Move): string {
  return `${path} = ${formatData(value)}`;
}

function moveText(subject: Subject, { path, today, value }: Move): string {
  return `${pathWords(subject, path).replace(/^the /, "")}: ${formatData(today)} → ${formatData(value)}`;
}

function holdingText(subject: Subject, { base, effects, sheet }: SensitivityResult): string {
  const among = (chosen: readonly Effect[]): string => settingsWords(subject, chosen, MOST_NAMED);
  const [it, nobody] = isRoster(subject)
    ? ["roster", "No build"]
    : [subject.fights ? "adventure" : "fight", "Neither side"];
  const kinds = [
    ...when(
      effects.some(({ path, mark }) => mark === "yours" && isWithin(path, "rules.numbers")),
      "numbers",
    ),
    ...when(
      effects.some(({ path, mark }) => mark === "yours" && !isWithin(path, "rules.numbers")),
      "defaults",
    ),
    ...when(
      effects.some(({ mark }) => mark !== "yours"),
      "readings",
      "assumptions",
    ),
  ];
  const what = sheet
    ? "the combatants' numbers"
    : `the ${joinWords(kinds)} that ${kinds.length > 2 ? "it" : `this ${it}`} uses`;
  const tipped = effects.filter(({ favoured }) => favoured !== null && favoured !== base.favoured);
  const level = effects.filter(({ favoured }) => favoured === null);
  const changes = `${plural(effects.length, "change")} to ${what}`;
  if (base.favoured === null) {
    const start = `${nobody} is surely favoured as the ${it} stands`;
    if (tipped.length === 0) return `${start}, nor under any of ${changes}.`;
    return `${start}, but one is under ${formatCount(tipped.length)} of ${changes}: ${among(tipped)}.`;
  }
  if (tipped.length > 0) {
    const count = `${formatCount(tipped.length)} of ${changes} ${tipped.length > 1 ? "overturn" : "overturns"} that`;
    const doubt = level.length > 0 ? ` Under ${formatCount(level.length)} more it is too close to call.` : "";
    return `The verdict does not hold: the ${it} favours ${base.favoured}, but ${count}: ${among(tipped)}.${doubt}`;
  }
  if (level.length > 0) {
    return `None of ${changes} overturns the verdict that it favours ${base.favoured}, but it is too close to call with ${among(level)}.`;
  }
  return `The verdict holds: the ${it} favours ${base.favoured} under each of ${changes}.`;
}

function verdictOf(subject: Subject, result: SensitivityResult, metric: MetricInfo): string {
  const { effects, base } = result;
  if (effects.length === 0)
    return result.sheet
      ? "There is nothing to move: no number has a neighbour that can be played."
      : "There is nothing to move: this uses no guess of ours and none of your numbers. Try --sheet.";
  const today = `${capitalised(metricWords(subject, metric))} is ${formatValue(base.result, metric.unit)}`;
  const largest = effects.find(({ difference }) => excludesZero(difference));
  const size = largest
    ? `${settingsWords(subject, [largest])} moves it most: ${formatChange(largest.difference, metric.unit)}`
    : "no change moves it beyond noise";
  const stuck = result.stuck.length;
  const unjudged = stuck > 0 ? ` Under another ${formatCount(stuck)}, a policy gets stuck.` : "";
  const sentences = [`${holdingText(subject, result)}${unjudged}`, `${today}, and ${size}.`];
  return (isRoster(subject) ? sentences.toReversed() : sentences).join(" ");
}

/** A change in a win rate has the colour of the side that gains by it. */
function paintOf({ difference }: Effect, own: Paint): Paint {
  if (own !== 0 && own !== 1) return own;
  return (difference.value ?? 0) > 0 ? own : own === 0 ? 1 : 0;
}

function tornado(subject: Subject, { effects, sides }: SensitivityResult, metric: MetricInfo): Block[] {
  const largest = effects.filter(({ difference }) => excludesZero(difference)).slice(0, MOST_BARS);
  if (largest.length === 0) return [];
  const own = metricPaint(metric, sides);
  const chart = barChart({
    title: `What moves ${metricWords(subject, metric)} most`,
    caption: "Each bar is one value moved alone, on the same dice as the fight as it stands.",
    bars: largest.map((effect) => ({
      label: moveText(subject, effect),
      figure: effect.difference,
      paint: paintOf(effect, own),
    })),
    unit: metric.unit,
    difference: true,
    legend:
      own === "accent" ? undefined : ([0, 1] as const).map((paint) => ({ label: `Helps ${sides[paint]}`, paint })),
  });
  const paths = [...new Set(largest.map(({ path }) => path))].slice(0, MOST_NAMED);
  return [
    chart,
    paragraph(
      { muted: "The paths of the largest: " },
      ...paths.flatMap((path, index) => [index > 0 ? ", " : "", { code: path }]),
    ),
  ];
}

function effectsTable({ effects }: SensitivityResult, metric: MetricInfo): Block {
  return table(
    ["Change", { numeric: "Difference" }, { numeric: metric.label }, "Favoured"],
    effects.map((effect) => [
      [
        { code: effect.path },
        `: ${formatData(effect.today)} → ${formatData(effect.value)}`,
        { muted: effect.mark ? ` (${effect.mark})` : "" },
      ],
      differenceCell(effect.difference, metric.unit),
      formatValue(effect.result, metric.unit),
      effect.favoured ?? [{ muted: "too close to call" }],
    ]),
  );
}

function overturningSection({ effects, base }: SensitivityResult, metric: MetricInfo): Block[] {
  const others = effects.filter(({ favoured }) => favoured !== base.favoured);
  if (base.favoured === null || others.length === 0) return [];
  const rows = others.map((effect) => [
    settingText(effect),
    figureCell(effect.result, metric.unit),
    effect.favoured ?? "neither",
  ]);
  const columns = ["With", { numeric: metric.label }, "Favoured"];
  return [section(`Where it no longer surely favours ${base.favoured}`, table(columns, rows))];
}

function stuckText(move: Move & Stuck): string {
  const [share, atALoss] = [move.share, move.at_a_loss].map((part) => formatNumber(part, "share", 0));
  const why = move.at_a_loss > OFTEN ? `: no entry of its policy applies in ${atALoss} of them` : "";
  return `With ${settingText(move)}, ${move.combatant} spends ${share} of its actions on ${move.action}${why}.`;
}

function stuckSection({ stuck }: SensitivityResult): Block[] {
  if (stuck.length === 0) return [];
  const advice =
    "These results would show a policy that was written for other rules, and not what the rule does, so they are left " +
    "out. To judge such a rule, set it with --set and mend the policy, or let tactics search for one.";
  return [section("Policies that get stuck", list(stuck.map(stuckText)), paragraph({ muted: advice }))];
}

function unmovedSection({ unmovable, own_rules, invalid }: SensitivityResult): Block[] {
  const blocks: Block[] = [];
  if (unmovable.length > 0) {
    const note = `The fight also rests on ${plural(unmovable.length, "guess", "guesses")} with no key or no neighbour, which cannot be moved: `;
    blocks.push(
      paragraph(
        note,
        `${joinWords(
          unmovable.map(({ id }) => id),
          2 * MOST_NAMED,
        )}.`,
      ),
      details(
        "What each of those says",
        list(unmovable.map(({ id, mark, meaning }) => [{ code: id }, ` (${mark}) ${meaning}`])),
      ),
    );
  }
  if (own_rules.length > 0) {
    blocks.push(
      paragraph(`You have set these yourself, so they are no longer guesses: ${joinWords(own_rules, 4 * MOST_NAMED)}.`),
    );
  }
  if (invalid.length > 0) {
    const reasons = list(invalid.map((move) => `${settingText(move)}: ${move.reason}`));
    blocks.push(
      paragraph(
        `${plural(invalid.length, "change")} gave no valid scenario: ${joinWords(invalid.map(settingText), MOST_NAMED)}.`,
      ),
      details("Why", reasons),
    );
  }
  return blocks.length > 0 ? [section("Not moved", ...blocks)] : [];
}

/** The figure is the difference from the fight as it stands. Only a row whose status is `effect` has one. */
function csvOf({ effects, stuck, invalid, metric }: SensitivityResult): Csv {
  const start = (move: Move, status: string): CsvCell[] => [
    move.path,
    settingCell(move.today),
    settingCell(move.value),
    move.mark,
    status,
    metric,
  ];
  const blank = [null, null, null, null];
  return {
    columns: ["path", "today", "setting", "mark", "status", "metric", ...FIGURE_COLUMNS, "favoured"],
    rows: [
      ...effects.map((effect) => [...start(effect, "effect"), ...figureCsv(effect.difference), effect.favoured]),
      ...stuck.map((move) => [...start(move, "stuck"), ...blank]),
      ...invalid.map((move) => [...start(move, "invalid"), ...blank]),
    ],
  };
}

export function sensitivityReport(scenario: Subject, result: SensitivityResult, source: ReportSource = {}): Report {
  const metric = focusMetric(scenario, result.metric);
  const { effects, holds, sheet } = result;
  return {
    title: `${result.scenario}: sensitivity${sheet ? " to the sheets" : ""}`,
    subtitle: subtitleOf(scenario, result.trials),
    verdict: verdictOf(scenario, result, metric),
    tone: sheet || holds === null ? undefined : holds ? "good" : "warning",
    warnings: warningTexts(result.warnings),
    blocks: [
      ...tornado(scenario, result, metric),
      ...(effects.length > 0 ? [details(`All ${plural(effects.length, "change")}`, effectsTable(result, metric))] : []),
      ...overturningSection(result, metric),
      ...stuckSection(result),
      ...unmovedSection(result),
      ...closingBlocks(scenario, source),
    ],
    json: result,
    csv: csvOf(result),
  };
}
