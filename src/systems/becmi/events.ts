import { COMMON_EVENTS } from "../../kernel/events.js";
import type { GameEvent } from "../../language/program.js";
import { type Scale, scaleOf } from "../../language/vocabulary.js";
import { SAVES } from "./data/common.js";

export const SAVE_SCALE = scaleOf("saving throw", SAVES);

/** Places in `fight.values`. */
export const enum Value {
  Bonus,
  Damage,
  Natural,
  Kind,
  FollowsHit,
  SaveType,
  SaveMade,
  MoraleScore,
  IsMissile,
  SureHit,
  DiceTimes,
  NeededRoll,
}

export function eventsOf(kinds: Scale): Record<string, GameEvent> {
  const kind = { index: Value.Kind, scale: kinds, meaning: "The kind of damage: weapon, magic, fire and so on." };
  const natural = { index: Value.Natural, meaning: "The face of the attack's d20; 0 for a spell or a power." };
  const bonus = { index: Value.Bonus, changes: true, meaning: "Added to the roll. It starts at 0." };
  const aiming = {
    kind,
    bonus,
    is_missile: { index: Value.IsMissile, meaning: "The attack is shot or thrown.", yields: true },
    sure_hit: { index: Value.SureHit, changes: true, meaning: "True makes it hit, with no roll.", yields: true },
    dice_times: {
      index: Value.DiceTimes,
      changes: true,
      meaning: "Multiplies a hit's dice, before modifiers. It starts at 1.",
      yields: true,
    },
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
      values: {
        ...hitting,
        follows_a_hit,
        needed_roll: { index: Value.NeededRoll, meaning: "The least face that would have hit.", yields: true },
      },
    },
    hurt: { meaning: "For its target, after on_hit; also for a spell or a power.", hasTarget: true, values: hitting },
    wounded: {
      meaning: "For one who has taken damage, other than by `hp -= …`, and has hp left.",
      hasTarget: true,
      values: { kind, damage },
    },
    save: {
      meaning: "Before it rolls a saving throw. `target` is whoever caused that.",
      hasTarget: true,
      values: {
        kind,
        bonus,
        save_type: { index: Value.SaveType, scale: SAVE_SCALE, meaning: "Which saving throw it is.", yields: true },
        save_made: {
          index: Value.SaveMade,
          changes: true,
          meaning: "True makes the save, with no roll.",
          yields: true,
        },
      },
    },
    morale: {
      meaning: "Before it checks morale.",
      hasTarget: false,
      values: {
        morale_score: {
          index: Value.MoraleScore,
          changes: true,
          meaning: "The score that the roll must not pass.",
          yields: true,
        },
      },
    },
    miss: { meaning: "For the attacker, after a miss.", hasTarget: true, values: { kind, natural } },
    missed: { meaning: "For its target, after on_miss.", hasTarget: true, values: { kind, natural } },
  };
}
