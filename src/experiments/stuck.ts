import { Ending } from "../kernel/fight.js";
import type { FightPlan } from "../metrics/plan.js";
import type { Tally } from "../metrics/tally.js";

/** A combatant whose policy leads nowhere. */
export interface Stuck {
  readonly combatant: string;
  /** What it does most, and that action's share of all that it does. */
  readonly action: string;
  readonly share: number;
  /** The share of its actions for which no entry of its policy applied. */
  readonly at_a_loss: number;
}

/** How one entry behaved. `actions` is for one member in one fight, and the other numbers are shares of those. */
interface Habits {
  readonly actions: number;
  readonly attacks: number;
  readonly dealsDamage: boolean;
  readonly atALoss: number;
  readonly shares: readonly number[];
}

/** A rise in a share of actions that no small change of a rule explains. */
const LEAP = 0.3;
const NEARLY_ALWAYS = 0.9;
/** In attacks for each action. One who attacks less, such as a healer, cannot be judged by its attacks. */
const FIGHTER = 0.1;
/** With fewer actions in a fight, a pause between attacks cannot be told from going round in circles. */
const LONG_FIGHT = 6;
/** The part of its attacks for each action below which it is stuck: in any case, and if fights also stall. */
const COLLAPSE = 0.2;
const COLLAPSE_WITH_TIMEOUTS = 0.5;
const MORE_TIMEOUTS = 0.1;

function habitsOf({ entries, system, game, firstLines }: FightPlan, tally: Tally, entry: number): Habits {
  const { sheet, count } = entries[entry];
  const total = (counter: string): number => Number(tally.counters[counter]?.[0] ?? 0);
  const actions = total(`actions.${sheet.name}`);
  const fired = tally.fired.slice(firstLines[entry], firstLines[entry] + game.entries[entry].policy.length);
  return {
    actions: actions / (tally.trials * count),
    attacks: total(`tries.hit_rate.${sheet.name}`) / actions,
    dealsDamage: total(`damage_dealt.${sheet.name}`) > 0,
    atALoss: Math.max(0, 1 - fired.reduce((sum, times) => sum + times, 0) / actions),
    shares: system.actions.map((action) => total(`action_share.${sheet.name}.${action}`) / actions),
  };
}

function timeoutRate({ endings, trials }: Tally): number {
  return endings.reduce((sum, [, ending, count]) => sum + (ending === Ending.Timeout ? count : 0), 0) / trials;
}

/**
 * The first combatant who under a variant finds no entry to take, repeats one action, or goes round in circles without
 * attacking. Its list was written for other rules, so the result says nothing about the rule itself.
 */
export function findStuck(plan: FightPlan, base: Tally, variant: Tally): Stuck | undefined {
  const collapse = timeoutRate(variant) - timeoutRate(base) > MORE_TIMEOUTS ? COLLAPSE_WITH_TIMEOUTS : COLLAPSE;
  for (const [entry, { sheet }] of plan.entries.entries()) {
    const [before, now] = [base, variant].map((tally) => habitsOf(plan, tally, entry));
    // With far fewer actions it was put out of the fight early, which is the rule's doing.
    if (now.actions < before.actions / 4) continue;
    const share = Math.max(...now.shares);
    const action = now.shares.indexOf(share);
    // A preset leaves a turn empty only when there is nothing to do, as in a back rank.
    const lost = plan.game.entries[entry].preset === undefined && now.atALoss - before.atALoss > LEAP;
    // Where a game counts no attacks, damage is the sign of fighting.
    const fights = before.attacks > 0 || now.attacks > 0 ? now.attacks >= FIGHTER : now.dealsDamage;
    const repeats = share > NEARLY_ALWAYS && share - before.shares[action] > LEAP && !fights;
    const circles = now.actions > LONG_FIGHT && before.attacks > FIGHTER && now.attacks < before.attacks * collapse;
    if (lost || repeats || circles) {
      return { combatant: sheet.name, action: plan.system.actions[action], share, at_a_loss: now.atALoss };
    }
  }
  return undefined;
}
