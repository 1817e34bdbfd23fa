import type { FightPlan } from "../metrics/plan.js";
import type { Tally } from "../metrics/tally.js";
import { Ending } from "../systems/fight.js";

/** A combatant whose policy goes round in circles. */
export interface Rut {
  readonly combatant: string;
  /** What it does most, and that action's share of all that it does. */
  readonly action: string;
  readonly share: number;
}

/** In attacks for each action. One who seldom attacks anyway, such as a healer, cannot be judged by its attacks. */
const FIGHTER = 0.1;
/** The share of its attacks for each action below which it is stuck: in any case, and if fights also stall. */
const COLLAPSE = 0.2;
const COLLAPSE_WITH_TIMEOUTS = 0.5;
const MORE_TIMEOUTS = 0.1;

function total(tally: Tally, counter: string): number {
  return Number(tally.counters[counter]?.[0] ?? 0);
}

function timeoutRate({ endings, trials }: Tally): number {
  return endings.reduce((sum, [, ending, count]) => sum + (ending === Ending.Timeout ? count : 0), 0) / trials;
}

/**
 * The first combatant who under a variant takes as many turns as before, but all but stops attacking. Its list was
 * written for other rules, so the result says nothing about the rule itself.
 */
export function findRut({ entries, system }: FightPlan, base: Tally, variant: Tally): Rut | undefined {
  const limit = timeoutRate(variant) - timeoutRate(base) > MORE_TIMEOUTS ? COLLAPSE_WITH_TIMEOUTS : COLLAPSE;
  for (const { name } of entries.map(({ sheet }) => sheet)) {
    const [actionsBefore, actions] = [base, variant].map((tally) => total(tally, `actions.${name}`));
    const [attacksBefore, attacks] = [base, variant].map((tally) => total(tally, `tries.hit_rate.${name}`));
    const usual = attacksBefore / actionsBefore;
    // With far fewer actions it was put out of the fight early, which is the rule's doing.
    if (!(usual >= FIGHTER && actions >= actionsBefore / 4 && attacks / actions < usual * limit)) continue;
    const shares = system.actions.map((action) => ({
      action,
      share: total(variant, `action_share.${name}.${action}`) / actions,
    }));
    return { combatant: name, ...shares.sort((a, b) => b.share - a.share)[0] };
  }
  return undefined;
}
