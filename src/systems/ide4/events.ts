import { COMMON_EVENTS } from "../../kernel/events.js";
import type { GameEvent } from "../../language/program.js";
import { type Scale, scaleOf } from "../../language/vocabulary.js";
import { OUTCOMES } from "./terms.js";

/** Places in `fight.values`. */
export const enum Value {
  Bonus,
  Difficulty,
  Damage,
  Outcome,
  Check,
  Alike,
  Countered,
}

export const OUTCOME: Scale = scaleOf("outcome", OUTCOMES, true);

export function eventsOf(checks: Scale): Record<string, GameEvent> {
  const outcome = { index: Value.Outcome, scale: OUTCOME, meaning: "The outcome of the check." };
  const aiming = {
    bonus: { index: Value.Bonus, changes: true, meaning: "Added to the d100. It starts at 0." },
    difficulty: {
      index: Value.Difficulty,
      changes: true,
      meaning: "The attack's difficulty, before it is kept within 1 to 7.",
    },
  };
  const damage = { index: Value.Damage, changes: true, meaning: "The damage, after armour and the minimum." };
  const checked = {
    outcome,
    check: {
      index: Value.Check,
      scale: checks,
      meaning: "Which check it was. One that is `like` melee also equals melee.",
    },
    alike: { index: Value.Alike, scale: checks, yields: true, meaning: "The check that it is `like`, or else itself." },
    countered: {
      index: Value.Countered,
      changes: true,
      meaning: "If true, the target has a free attack after the action.",
    },
  };
  return {
    ...COMMON_EVENTS,
    attack: { meaning: "For the attacker, before an attack is rolled.", hasTarget: true, values: aiming },
    attacked: { meaning: "For its target, after on_attack.", hasTarget: true, values: aiming },
    hit: {
      meaning: "For the attacker, when the damage is known and not yet dealt.",
      hasTarget: true,
      values: { damage, outcome },
    },
    hurt: { meaning: "For its target, after on_hit.", hasTarget: true, values: { damage, outcome } },
    miss: { meaning: "For the attacker, after a miss.", hasTarget: true, values: { outcome } },
    missed: { meaning: "For its target, after on_miss.", hasTarget: true, values: { outcome } },
    check: { meaning: "After a check on its own turn, as a lens is.", hasTarget: true, values: checked },
  };
}
