import type { Advice, Observed } from "../kernel/contract.js";
import { Ending } from "../kernel/fight.js";
import type { Figure } from "../stats/figure.js";
import { quantileOf } from "../stats/quantiles.js";
import { roundHistogram } from "./figures.js";
import type { FightPlan } from "./plan.js";
import type { CombatantResult, NotableTrials, RoundEndings, RunResult } from "./result.js";
import type { EndingCell } from "./tally.js";
import { warningsOf } from "./warnings.js";

/** What sampling and solving both arrive at. Weights are trials, or probabilities with a total of 1. */
export interface Outcome {
  readonly total: number;
  readonly metrics: Readonly<Record<string, Figure>>;
  readonly endings: readonly EndingCell[];
  readonly fired: ArrayLike<number>;
}

function endingsByRound({ endings, total }: Outcome): RoundEndings[] {
  const rounds = new Map<number, number[]>();
  for (const [round, ending, weight] of endings) {
    rounds.set(round, (rounds.get(round) ?? [0, 0, 0, 0]).with(ending, weight / total));
  }
  return [...rounds].map(([round, [first, second, draws, timeouts]]) => ({
    round,
    wins: [first, second],
    draws,
    timeouts,
  }));
}

function combatantsOf({ entries, game, setup, firstLines }: FightPlan, { fired, total }: Outcome): CombatantResult[] {
  return entries.map(({ sheet, side, count }, index) => ({
    name: sheet.name,
    side: setup.sides[side].name,
    count,
    preset: game.entries[index].preset ?? null,
    policy: game.entries[index].policy.map((entry, line) => ({
      entry,
      per_fight: (fired[firstLines[index] + line] ?? 0) / (total * count),
    })),
  }));
}

function rulesUsed({ system }: FightPlan, advice: Advice): string[] {
  const withPrefixes = (path: string): string[] =>
    path.split(".").map((_, end, keys) => keys.slice(0, end + 1).join("."));
  const used = new Set(advice.rulesUsed());
  const above = new Set([...used].flatMap(withPrefixes));
  const known = [...system.rules.ledger.map(({ path }) => path), ...system.procedures.map(({ id }) => id)];
  return known.filter((path) => above.has(path) || withPrefixes(path).some((prefix) => used.has(prefix)));
}

export function notableTrials(endings: readonly EndingCell[]): NotableTrials {
  const firstIn = (cells: readonly EndingCell[], round: number): number =>
    Math.min(...cells.filter((cell) => cell[0] === round).map((cell) => cell[3]));
  const typicalWin = (side: Ending): number | null => {
    const wins = endings.filter((cell) => cell[1] === side);
    return wins.length > 0 ? firstIn(wins, quantileOf(roundHistogram(wins), 0.5)) : null;
  };
  return {
    shortest: firstIn(endings, endings[0][0]),
    longest: firstIn(endings, endings[endings.length - 1][0]),
    typical_wins: [typicalWin(Ending.FirstSide), typicalWin(Ending.SecondSide)],
  };
}

export function findingsOf(
  plan: FightPlan,
  outcome: Outcome,
): Pick<RunResult, "endings" | "combatants" | "rules_used" | "warnings"> {
  const { metrics } = outcome;
  const observed: Observed = (metric) => metrics[metric]?.value ?? 0;
  const combatants = combatantsOf(plan, outcome);
  const advice = plan.game.advise(observed);
  return {
    endings: endingsByRound(outcome),
    combatants,
    rules_used: rulesUsed(plan, advice),
    warnings: warningsOf({ plan, observed, advice }, combatants, metrics),
  };
}
