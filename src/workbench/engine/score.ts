import type { Comparison } from "../../experiments/compare.js";
import type { MatrixResult } from "../../experiments/matrix.js";
import { firstTrials } from "../../experiments/samples.js";
import type { NotableTrials } from "../../metrics/result.js";
import { formatCount, formatDifference, formatInterval, formatValue, plural } from "../../report/figures.js";
import { verdictOf } from "../../report/views/verdict.js";
import type { Roster } from "../../scenario/scenario.js";
import { listMetrics, planOf } from "../../simulate/plan.js";
import { measure, measureDifferences, summarise } from "../../simulate/results.js";
import { playJob } from "../../simulate/trials.js";
import type { Figure } from "../../stats/figure.js";
import { excludesZero } from "../../stats/figure.js";
import { fightNames, sampleFight } from "./groups.js";
import type { Played } from "./views.js";

/** A share of all trials. */
export interface Rate {
  readonly name: string;
  readonly share: number;
  readonly value: string;
  readonly interval: string;
  /** What it is in the pinned fight, and the paired difference from that. */
  readonly pinned?: { readonly share: number; readonly difference: string; readonly isClear: boolean };
}

/** The first things to show of a run, which need no chart. */
export interface Score {
  /** Empty for a roster, whose report has it. */
  readonly verdict: string;
  /** What was played: "Wins in 2,000 of 100,000 trials…". */
  readonly status: string;
  /** Each side's wins, or the mean scores of the best and the worst build. */
  readonly sides: readonly Rate[];
  /** The party's risk and the fights that it gets through, or how uneven a roster is. */
  readonly risks: readonly Rate[];
  readonly rulesUsed: readonly string[];
  readonly notable: NotableTrials | null;
}

type Figures = Readonly<Record<string, Figure>>;

const RISKS = ["any_down_rate", "wipe_rate"];
const MOST_FIGHTS_SHOWN = 8;
/** A matrix does not say which rules it used, so a few short duels are asked. */
const RULES_SAMPLE = { builds: 20, trials: 100 };

function rater(metrics: Figures, before?: Figures, differences?: Figures): (name: string, metric: string) => Rate {
  return (name, metric) => {
    const [figure, difference] = [metrics[metric], differences?.[metric]];
    return {
      name,
      share: figure.value ?? 0,
      value: formatValue(figure, "share"),
      interval: formatInterval(figure, "share"),
      pinned: difference && {
        share: before?.[metric].value ?? 0,
        difference: formatDifference(difference, "share"),
        isClear: excludesZero(difference),
      },
    };
  };
}

export function score({ scenario, tally, pinned }: Played): Score {
  const result = summarise(scenario, tally);
  const before = pinned && tally.base && measure(pinned, tally.base);
  const rate = rater(result.metrics, before, pinned && measureDifferences(pinned, scenario, tally));
  const { party } = planOf(scenario).game;
  const risks = listMetrics(scenario).filter(
    ({ family, side }) => party !== undefined && side === result.sides[party] && RISKS.includes(family),
  );
  // To clear the last is to win.
  const fights = fightNames(scenario).slice(0, -1).slice(0, MOST_FIGHTS_SHOWN);
  const all = plural(scenario.trials, "trial");
  return {
    verdict: verdictOf(scenario, result),
    status:
      tally.trials === scenario.trials
        ? `Wins (likely range) in ${all}`
        : `Wins in ${formatCount(tally.trials)} of ${all}…`,
    sides: result.sides.map((name) => rate(name, `win_rate.${name}`)),
    risks: [
      ...fights.map((name) => rate(`Past ${name}`, `cleared_rate.${name}`)),
      ...risks.map(({ label, name }) => rate(label, name)),
    ],
    rulesUsed: result.rules_used,
    notable: result.notable_trials,
  };
}

function rulesUsedBy(roster: Roster): string[] {
  const used = roster.combatants.slice(0, RULES_SAMPLE.builds).flatMap((_, build) => {
    const scenario = sampleFight(roster, build);
    return summarise(scenario, playJob({ scenario, ...firstTrials(RULES_SAMPLE.trials), curves: false })).rules_used;
  });
  return [...new Set(used)];
}

interface RosterPlayed {
  readonly roster: Roster;
  readonly result: MatrixResult;
  readonly comparison?: Comparison<MatrixResult>;
  readonly isFinal: boolean;
}

export function rosterScore({ roster, result, comparison, isFinal }: RosterPlayed): Score {
  const { ranking, metrics, trials } = result;
  const rate = rater(metrics, comparison?.a.metrics, comparison?.differences);
  const ends = Object.entries({ Best: ranking[0], Worst: ranking[ranking.length - 1] });
  return {
    verdict: "",
    status: `Mean scores (likely range) in ${plural(trials, "trial")} a pair${isFinal ? "" : " so far…"}`,
    sides: ends.map(([end, { name }]) => rate(`${end}: ${name}`, `score.${name}`)),
    risks: [rate("Gap between them", "spread"), rate("Most one-sided pair", "worst_matchup")],
    rulesUsed: isFinal ? rulesUsedBy(roster) : [],
    notable: null,
  };
}
