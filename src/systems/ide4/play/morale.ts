import type { Check } from "../compile/kit.js";
import { has, Outcome, TRIGGERS, Trigger } from "../terms.js";
import { sufferCounter } from "./attack.js";
import { plainCheck } from "./checks.js";
import { isSurrounded } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { applyLens } from "./lenses.js";

function holds(trigger: Trigger, fighter: Fighter): boolean {
  switch (trigger) {
    case Trigger.HeavyWound:
      return fighter.heavyWound;
    case Trigger.LeaderLost:
      return fighter.allies.leaderLost;
    case Trigger.Surrounded:
      return isSurrounded(fighter);
    case Trigger.Outnumbered:
      return fighter.outnumbered;
  }
}

function test(fighter: Fighter, check: Check, cause: string): void {
  const { arena } = fighter;
  if (fighter.broken || !fighter.fighting || arena.over) return;
  arena.count(arena.coverage.morale_check);
  arena.narrator?.moraleTest(fighter, cause);
  const outcome = plainCheck(fighter, check, 0);
  if (outcome < Outcome.Partial) {
    fighter.broken = true;
    arena.count(arena.coverage.morale_broken);
    arena.narrator?.note("morale_broken", fighter, `${fighter.name} breaks`);
  }
  // Finding the enemy may draw a lot, which a check with no lens has no need of.
  if (check.lenses[outcome]) applyLens(check, outcome, fighter, arena.targets.nearest(fighter));
  if (arena.counterer) sufferCounter(fighter);
}

/** At the start of a turn: one check for each trigger that holds for the first time, and one if intimidated. */
export function testMorale(fighter: Fighter, check: Check): void {
  for (let trigger = Trigger.HeavyWound; trigger <= Trigger.Outnumbered; trigger++) {
    if (!has(fighter.profile.triggers & ~fighter.tested, trigger) || !holds(trigger, fighter)) continue;
    fighter.tested |= 1 << trigger;
    test(fighter, check, TRIGGERS[trigger]);
  }
  if (fighter.intimidated) test(fighter, check, "intimidated");
  fighter.intimidated = false;
}
