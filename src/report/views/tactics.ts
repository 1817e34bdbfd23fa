import type { TacticsResult } from "../../experiments/tactics.js";
import { joinWords } from "../../kernel/words.js";
import type { Subject } from "../../scenario/subject.js";
import { barChart } from "../charts/bars.js";
import { type Block, type Csv, type Paint, paragraph, type Report, section, table } from "../document.js";
import {
  differenceCell,
  FIGURE_COLUMNS,
  figureCell,
  figureCsv,
  formatChange,
  formatFigure,
  formatValue,
} from "../figures.js";
import type { ReportSource } from "../source.js";
import { closingBlocks, subtitleOf, warningTexts } from "./parts.js";
import { listedPolicies, policyCode } from "./policies.js";

const SMALL_GAIN = 0.02;
/** An action decides the fight when a side that is without it loses this share of its wins. */
const DECISIVE = 0.5;

function paintOf({ sides, side, metric }: TacticsResult): Paint {
  if (verbOf({ metric }) === "scores") return "accent";
  return sides[0] === side ? 0 : 1;
}

function verdictOf({ side, metric, before, after, difference, answers, settled }: TacticsResult): string {
  const [written, found] = [formatValue(before, "share"), formatFigure(after, "share")];
  if (answers) {
    return settled
      ? `The sides settled: with both playing the best lists found, ${side} wins ${found}, against ${written} as written.`
      : `The sides did not settle: each still had an answer to the other. With the last lists ${side} wins ${found}, against ${written} as written. That shows who had the last word, and not which side is stronger.`;
  }
  if (difference.value === null || difference.low <= 0) {
    return `No better play was found for ${side}, which ${verbOf({ metric })} ${written} as written and ${found} with the lists below.`;
  }
  const moral =
    difference.value < SMALL_GAIN ? "It is played about as well as the search can manage" : "It can be played better";
  return `${moral}: with the lists below ${side} ${verbOf({ metric })} ${found}, against ${written} as written (${formatChange(difference, "share")}).`;
}

/** A side wins, and a build scores. */
function verbOf({ metric }: Pick<TacticsResult, "metric">): string {
  return metric.startsWith("score.") ? "scores" : "wins";
}

function answersSection({ answers, side }: TacticsResult): Block[] {
  if (!answers) return [];
  const rows = answers.map((answer) => [
    answer.side,
    differenceCell(answer.gain, "share"),
    answer.adopted ? "yes" : "no",
    figureCell(answer.win_rate, "share"),
  ]);
  const columns = ["Answer by", { numeric: "Its gain" }, "Taken up", { numeric: `${side} then wins` }];
  return [section(`After ${side}'s first search`, table(columns, rows))];
}

function worthSection(result: TacticsResult): Block[] {
  const { worth, without, after, side } = result;
  if (!worth || !without) return [];
  const actions = Object.keys(worth).sort((a, b) => (worth[b].value ?? 0) - (worth[a].value ?? 0));
  const say = (start: string, found: readonly string[]): Block[] =>
    found.length > 0 ? [paragraph(`${start}: ${joinWords(found)}.`)] : [];
  const priced = actions.filter((action) => (worth[action].low ?? 0) > 0);
  const chart = barChart({
    title: `What ${side} loses without each action`,
    caption: "The best lists found with the action, minus the best found without it.",
    bars: priced.map((action) => ({
      label: `${action} (${verbOf(result)} ${formatValue(without[action], "share")} without it)`,
      figure: worth[action],
      paint: paintOf(result),
    })),
    unit: "share",
    difference: true,
  });
  return [
    section(
      "What each action is worth",
      ...(priced.length > 0 ? [chart] : []),
      ...say(
        "Half of its wins or more rest on each of these, so see whether they are meant to be that strong",
        priced.filter((action) => (worth[action].low ?? 0) >= DECISIVE * (after.value ?? 1)),
      ),
      ...say(
        "Worth nothing to it in this fight, as far as the search can tell",
        actions.filter((action) => (worth[action].low ?? 1) <= 0),
      ),
      ...say(
        "No list was found that avoids",
        actions.filter((action) => worth[action].value === null),
      ),
    ),
  ];
}

function csvOf({ side, before, after, difference, answers = [], without = {}, worth = {} }: TacticsResult): Csv {
  return {
    columns: ["figure", "side", "action", "answer", ...FIGURE_COLUMNS],
    rows: [
      ...Object.entries({ before, after, difference }).map(([name, figure]) => [
        name,
        side,
        null,
        null,
        ...figureCsv(figure),
      ]),
      ...answers.map((answer, index) => ["gain", answer.side, null, index + 1, ...figureCsv(answer.gain)]),
      ...Object.entries({ without, worth }).flatMap(([name, figures]) =>
        Object.entries(figures).map(([action, figure]) => [name, side, action, null, ...figureCsv(figure)]),
      ),
    ],
  };
}

export function tacticsReport(scenario: Subject, result: TacticsResult, source: ReportSource = {}): Report {
  const { side, before, after, trials } = result;
  const paint = paintOf(result);
  const policies = listedPolicies(scenario, result);
  const chart = barChart({
    title: `What ${side} ${verbOf(result)}`,
    caption: "Measured on trials that the search did not use. The tick is an even fight.",
    bars: [
      { label: "As written", figure: before, paint, faded: true },
      { label: "With the lists found", figure: after, paint },
    ],
    unit: "share",
    reference: 0.5,
    domain: [0, 1],
    trials,
  });
  return {
    title: `${result.scenario}: tactics`,
    subtitle: subtitleOf(scenario, trials),
    verdict: verdictOf(result),
    warnings: warningTexts(result.warnings),
    blocks: [
      chart,
      ...[...policies].map(([name, list]) => section(`To paste into ${name}`, policyCode(list))),
      ...answersSection(result),
      ...worthSection(result),
      paragraph({
        muted:
          "A search shows what good play can reach at least. Better lists may exist, and these suit the opponents as they are written.",
      }),
      ...closingBlocks(scenario, source, { adapted: true }),
    ],
    json: { ...result, policies },
    csv: csvOf(result),
  };
}
