import type { NotableTrials } from "../../metrics/result.js";
import { formatDifference, formatInterval, formatValue } from "../../report/figures.js";
import { verdictOf } from "../../report/views/verdict.js";
import { listMetrics, planOf } from "../../simulate/plan.js";
import { measure, measureDifferences, summarise } from "../../simulate/results.js";
import { excludesZero } from "../../stats/figure.js";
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
  readonly verdict: string;
  readonly trials: number;
  /** Each side's wins. */
  readonly sides: readonly Rate[];
  /** The party's, in a game that has one. */
  readonly risks: readonly Rate[];
  readonly rulesUsed: readonly string[];
  readonly notable: NotableTrials | null;
}

const RISKS = ["any_down_rate", "wipe_rate"];

export function score({ scenario, tally, pinned }: Played): Score {
  const result = summarise(scenario, tally);
  const before = pinned && tally.base && measure(pinned, tally.base);
  const differences = pinned && measureDifferences(pinned, scenario, tally);
  const rate = (name: string, metric: string): Rate => {
    const [figure, difference] = [result.metrics[metric], differences?.[metric]];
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
  const { party } = planOf(scenario).game;
  const risks = listMetrics(scenario).filter(
    ({ family, side }) => party !== undefined && side === result.sides[party] && RISKS.includes(family),
  );
  return {
    verdict: verdictOf(scenario, result),
    trials: tally.trials,
    sides: result.sides.map((name) => rate(name, `win_rate.${name}`)),
    risks: risks.map(({ label, name }) => rate(label, name)),
    rulesUsed: result.rules_used,
    notable: result.notable_trials,
  };
}
