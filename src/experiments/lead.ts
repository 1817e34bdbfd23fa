import { probit } from "simple-statistics";
import type { Tally } from "../metrics/tally.js";
import { type KnownFigure, Z_95 } from "../stats/figure.js";

/** The wins of two opponents. The other trials were draws or timeouts. */
export interface Score {
  readonly wins: number;
  readonly losses: number;
  readonly trials: number;
}

/** The first side's score. */
export function scoreOf({ endings, trials }: Tally): Score {
  const [wins, losses] = [0, 1].map((side) =>
    endings.reduce((sum, [, ending, count]) => sum + (ending === side ? count : 0), 0),
  );
  return { wins, losses, trials };
}

export function reversed({ wins, losses, trials }: Score): Score {
  return { wins: losses, losses: wins, trials };
}

/** The standard errors at which so many claims all hold together 95% of the time (Bonferroni). */
export function zForClaims(claims: number): number {
  return Math.max(Z_95, probit(1 - 0.025 / Math.max(1, claims)));
}

/**
 * Win rate minus loss rate, so that draws and timeouts favour nobody. The spread counts one more win and one more loss
 * than were seen, which keeps a few one-sided trials from looking certain.
 */
export function leadOf({ wins, losses, trials }: Score, z: number): KnownFigure {
  const value = (wins - losses) / trials;
  const padded = trials + 2;
  const half = z * Math.sqrt(((wins + losses + 2) / padded - ((wins - losses) / padded) ** 2) / padded);
  return { value, low: Math.max(-1, value - half), high: Math.min(1, value + half) };
}

/** The side that surely wins more often, or null if that is too close to call. */
export function favouredSide(tally: Tally, sides: readonly [string, string], z: number): string | null {
  const { low, high } = leadOf(scoreOf(tally), z);
  return low > 0 ? sides[0] : high < 0 ? sides[1] : null;
}
