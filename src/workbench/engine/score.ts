import type { NotableTrials } from "../../metrics/result.js";
import { formatDifference, formatInterval, formatValue } from "../../report/figures.js";
import { verdictOf } from "../../report/views/verdict.js";
import { measure, measureDifferences, summarise } from "../../simulate/results.js";
import { excludesZero } from "../../stats/figure.js";
import type { Played } from "./views.js";

export interface SideScore {
  readonly name: string;
  readonly share: number;
  readonly value: string;
  readonly interval: string;
  /** Its share in the pinned fight, and the paired difference from that. */
  readonly pinned?: { readonly share: number; readonly difference: string; readonly isClear: boolean };
}

/** The first things to show of a run, which need no chart. */
export interface Score {
  readonly verdict: string;
  readonly trials: number;
  readonly sides: readonly SideScore[];
  readonly rulesUsed: readonly string[];
  readonly notable: NotableTrials | null;
}

export function score({ scenario, tally, pinned }: Played): Score {
  const result = summarise(scenario, tally);
  const before = pinned && tally.base && measure(pinned, tally.base);
  const differences = pinned && measureDifferences(pinned, scenario, tally);
  const sides = result.sides.map((name): SideScore => {
    const metric = `win_rate.${name}`;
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
  });
  return {
    verdict: verdictOf(scenario, result),
    trials: tally.trials,
    sides,
    rulesUsed: result.rules_used,
    notable: result.notable_trials,
  };
}
