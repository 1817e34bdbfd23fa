import type { RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { listMetrics } from "../../simulate/plan.js";
import { replay } from "../../simulate/replay.js";
import { UNDEFINED } from "../../stats/figure.js";
import { type Bar, barChart } from "../charts/bars.js";
import {
  type Block,
  type Chart,
  type Csv,
  details,
  pageOnly,
  paragraph,
  type Report,
  type Span,
  type Tile,
  tiles,
} from "../document.js";
import { formatFigure, formatValue, isSeen, plural } from "../figures.js";
import type { ReportSource } from "../source.js";
import { isAdventure } from "../words.js";
import { adventureTiles, doorCharts, doorsTable, fightSections, progressChart } from "./adventure.js";
import { assumptionsSection } from "./assumptions.js";
import { combatantsSection, combatantsTable } from "./combatants.js";
import { coverageSection, metricsSection, ownRulesTable } from "./coverage.js";
import { curvesSection, shortCurves } from "./curves.js";
import { partyRisk } from "./headlines.js";
import {
  caveatNotice,
  fileOf,
  presetNotice,
  RANGES_NOTE,
  repeatSection,
  shareTile,
  subtitleOf,
  warningTexts,
} from "./parts.js";
import { replayBlocks } from "./replay.js";
import { roundsChart } from "./rounds.js";
import { runCsv, runJson } from "./run-data.js";
import { verdictOf } from "./verdict.js";

const MOST_TERMINAL_ROWS = 12;
const MOST_STORY_STEPS = 120;
const MOST_STORY_FIGHTS = 6;
const MOST_STORY_MEMBERS = 30;
const ADVENTURE_STORIES = ["A typical party that gets through", "A typical party that is beaten"];

function outcomeBars({ sides, metrics }: RunResult): Bar[] {
  const undecided: Bar[] = [
    { label: "Draws", figure: metrics.draw_rate, paint: "neutral" },
    { label: "Timeouts", figure: metrics.timeout_rate, paint: "faint" },
  ];
  return [
    ...([0, 1] as const).map((paint) => ({ label: sides[paint], figure: metrics[`win_rate.${sides[paint]}`], paint })),
    ...undecided.filter(({ figure }) => isSeen(figure.value)),
  ];
}

export function winChart(result: RunResult): Chart {
  return barChart({
    title: "Share of fights won",
    caption: result.exact ? undefined : "The short stroke at the end of a bar is its 95% interval.",
    bars: outcomeBars(result),
    unit: "share",
    domain: [0, 1],
    reference: 0.5,
    headings: ["Outcome", "Share of fights"],
    trials: result.trials,
  });
}

/** The headline figures: the party's risk if there is a party, the win rates, and the length of a fight. */
export function headlineTiles(scenario: Scenario, result: RunResult): Tile[] {
  const { sides, metrics } = result;
  const { side: party, metrics: risks } = partyRisk(scenario);
  const share = (paint: 0 | 1, family: string, words: string): Tile =>
    shareTile(`${sides[paint]}: ${words}`, paint, metrics[`${family}.${sides[paint]}`]);
  const risk =
    party !== undefined && risks.length > 0
      ? [share(party, "any_down_rate", "anyone down"), share(party, "wipe_rate", "everyone down")]
      : [];
  const [median, p10, p90] = ["median", "p10", "p90"].map((key) => formatValue(metrics[`rounds.${key}`], "quantile"));
  const length = { value: median, note: p10 === p90 ? "" : `usually ${p10} to ${p90}` };
  if (isAdventure(scenario))
    return [...adventureTiles(scenario, result), ...risk, { label: "Rounds in all, median", ...length }];
  return [...risk, share(0, "win_rate", "wins"), share(1, "win_rate", "wins"), { label: "Rounds, median", ...length }];
}

/** What one trial is called. */
function trialNoun(scenario: Scenario): string {
  return isAdventure(scenario) ? "adventure" : "fight";
}

function duration(scenario: Scenario, result: RunResult): Block[] {
  const { metrics } = result;
  if (metrics.timeout_rate.value === 1) return [];
  const [median, p10, p90] = ["median", "p10", "p90"].map((key) => metrics[`rounds.${key}`].value ?? 0);
  const range = p10 === p90 ? "" : `, and at least 8 in 10 last from ${p10} to ${p90}`;
  const timeouts = isSeen(metrics.timeout_rate.value) ? " A timeout counts as the last round allowed." : "";
  const summary = paragraph(
    `The median ${trialNoun(scenario)} lasts ${plural(median, "round")}${range}. `,
    `The mean is ${formatFigure(metrics["rounds.mean"], "amount")}.${timeouts}`,
  );
  return [summary, roundsChart(result, trialNoun(scenario))];
}

function turningPoints({ metrics }: RunResult): Block[] {
  const sentences = [
    ["first_mover_win_rate", "The side that acted first won", "of the time."],
    ["comeback_rate", "Of all wins,", "were comebacks, from a quarter or more behind in share of hp."],
  ].flatMap(([name, before, after]) => {
    const figure = metrics[name] ?? UNDEFINED;
    return figure.value === null ? [] : [`${before} ${formatFigure(figure, "share")} ${after}`];
  });
  return sentences.length > 0 ? [paragraph(sentences.join(" "))] : [];
}

function replayHint(
  scenario: Scenario,
  { notable_trials: notable, endings }: RunResult,
  { playedBy }: ReportSource,
): Block[] {
  if (!notable) return [];
  const noun = trialNoun(scenario);
  const [shortest, longest] = [endings[0], endings[endings.length - 1]].map(({ round }) => plural(round, "round"));
  return [
    paragraph(
      shortest === longest
        ? `Every ${noun} lasted ${longest}. `
        : `The shortest ${noun} was trial ${notable.shortest} (${shortest}), and the longest was trial ${notable.longest} (${longest}). `,
      "To watch one, give ",
      { code: "fairfight replay" },
      playedBy ? ` of release ${playedBy}` : "",
      " the same file, seed and settings, and ",
      { code: "--trial N" },
      ".",
    ),
  ];
}

function typicalWins(scenario: Scenario, result: RunResult): Block[] {
  return ([0, 1] as const).flatMap((paint) => {
    const trial = result.notable_trials?.typical_wins[paint];
    if (!trial) return [];
    const fight = replay(scenario, trial, {
      maxSteps: MOST_STORY_STEPS * Math.min(MOST_STORY_FIGHTS, scenario.fights?.length ?? 1),
    });
    const summary: Span[] = [
      { painted: isAdventure(scenario) ? ADVENTURE_STORIES[paint] : `A typical win for ${result.sides[paint]}`, paint },
      { muted: ` · trial ${trial}, ${plural(fight.rounds, "round")}` },
    ];
    return [details(summary, ...replayBlocks(scenario, fight, MOST_STORY_MEMBERS))];
  });
}

/** The sections of a run's page, each with an `id`. One with nothing to show has no blocks. */
export function runSections(scenario: Scenario, result: RunResult, source: ReportSource = {}): Block[] {
  const metrics = listMetrics(scenario);
  const part = (id: string, title: string, ...blocks: Block[]): Block => ({ kind: "section", id, title, blocks });
  return [
    isAdventure(scenario)
      ? part(
          "outcome",
          "Fight by fight",
          ...doorsTable(scenario, result),
          progressChart(scenario, result),
          doorCharts(scenario, result),
          ...fightSections(scenario, result, true),
        )
      : part("outcome", "Who wins", winChart(result), ...turningPoints(result)),
    part("rounds", "How long it takes", ...duration(scenario, result)),
    curvesSection(scenario, result),
    combatantsSection(scenario, result, metrics),
    coverageSection(scenario, result, metrics),
    part(
      "replays",
      "Blow by blow",
      pageOnly(() => (source.playedBy ? [] : typicalWins(scenario, result))),
      ...replayHint(scenario, result, source),
    ),
    assumptionsSection(scenario, result.rules_used),
    metricsSection(result, metrics),
    repeatSection(source, scenario),
  ];
}

/** The report of `run`, sampled or exact. */
export function runReport(scenario: Scenario, result: RunResult, source: ReportSource = {}): Report {
  const weakestFirst = result.sides.toSorted(
    (a, b) => (result.metrics[`win_rate.${a}`].value ?? 0) - (result.metrics[`win_rate.${b}`].value ?? 0),
  );
  // Some ways of settling a fight have no turns, and so no policy.
  const tookTurns = result.combatants.some(({ policy }) => policy.some(({ per_fight }) => per_fight > 0));
  const notices = [
    ...(tookTurns ? presetNotice(scenario, source, weakestFirst) : []),
    caveatNotice(scenario, fileOf(source)),
  ];
  const page = (): Block[] => [
    tiles(headlineTiles(scenario, result)),
    ...(scenario.description ? [paragraph(scenario.description)] : []),
    ...notices,
    ...runSections(scenario, result, source),
  ];
  const ranges = result.exact ? [] : [paragraph({ muted: RANGES_NOTE })];
  const summary = [
    ...(isAdventure(scenario)
      ? [
          ...doorsTable(scenario, result),
          progressChart(scenario, result),
          ...ranges,
          ...fightSections(scenario, result, false),
        ]
      : [winChart(result), ...ranges, ...duration(scenario, result), ...shortCurves(scenario, result)]),
    ...combatantsTable(scenario, result, listMetrics(scenario), MOST_TERMINAL_ROWS),
    ...ownRulesTable(scenario, result),
    ...replayHint(scenario, result, source),
    ...notices,
  ];
  return {
    title: result.scenario,
    subtitle: subtitleOf(scenario, result.trials),
    verdict: verdictOf(scenario, result),
    warnings: warningTexts(result.warnings),
    blocks: [pageOnly(page, summary)],
    json: runJson(result),
    // A large fight has a million rows, which only `--format csv` should pay for.
    get csv(): Csv {
      return runCsv(result);
    },
  };
}
