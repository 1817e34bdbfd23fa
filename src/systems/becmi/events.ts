import { COMMON_EVENTS } from "../../kernel/events.js";
import type { GameEvent } from "../../language/program.js";
import type { Scale } from "../../language/vocabulary.js";

/** Places in `fight.values`. */
export const enum Value {
  Bonus,
  Damage,
  Natural,
  Kind,
  FollowsHit,
}

export function eventsOf(kinds: Scale): Record<string, GameEvent> {
  const kind = { index: Value.Kind, scale: kinds, meaning: "The kind of damage: weapon, magic, fire and so on." };
  const natural = { index: Value.Natural, meaning: "The face of the attack's d20; 0 for a spell or a power." };
  const aiming = {
    kind,
    bonus: { index: Value.Bonus, changes: true, meaning: "Added to the attack roll. It starts at 0." },
  };
  const damage = { index: Value.Damage, meaning: "The damage, after the minimum and any saving throw." };
  const hitting = { kind, natural, damage: { ...damage, changes: true } };
  const follows_a_hit = {
    index: Value.FollowsHit,
    meaning: "Its attack before this one in the round hit the same target.",
  };
  return {
    ...COMMON_EVENTS,
    attack: { meaning: "For the attacker, before an attack is rolled.", hasTarget: true, values: aiming },
    attacked: { meaning: "For its target, after on_attack.", hasTarget: true, values: aiming },
    hit: {
      meaning: "For the attacker, when the damage is known and not yet dealt.",
      hasTarget: true,
      values: { ...hitting, follows_a_hit },
    },
    hurt: { meaning: "For its target, after on_hit; also for a spell or a power.", hasTarget: true, values: hitting },
    wounded: {
      meaning: "For one who has taken damage, other than by `hp -= …`, and has hp left.",
      hasTarget: true,
      values: { kind, damage },
    },
    miss: { meaning: "For the attacker, after a miss.", hasTarget: true, values: { kind, natural } },
    missed: { meaning: "For its target, after on_miss.", hasTarget: true, values: { kind, natural } },
  };
}
