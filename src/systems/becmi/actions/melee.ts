/** The actions of those who come to blows. */

import { Aim } from "../../../kernel/model.js";
import type { Draft } from "../../../kernel/priority-list.js";
import { spoken } from "../../../kernel/words.js";
import type { Action } from "../action.js";
import { NO_FIGHTER_OPTIONS, WITH_HURT, weaponsFor } from "../action.js";
import type { Profile } from "../compile/profile.js";
import { Die } from "../data/common.js";
import { land } from "../play/landing.js";
import { isAtFront, isInRank, meleeWeapon } from "../play/line.js";
import { attackInMelee, targetInReach } from "../play/melee.js";
import { canStrike } from "../play/movement.js";
import { Manner } from "../play/odds.js";
import { strike } from "../play/strike.js";
import { canTouch, NEAREST, pickFromRank } from "../play/targets.js";
import * as tell from "../play/tell.js";
import type { Means, Member } from "../state.js";
import { Movement, TurnStep } from "../state.js";

function meleeMeans(profile: Profile, draft: Draft<Member, unknown>): readonly Means[] | string {
  const armed = profile.weapons.filter(({ blows }) => blows.length > 0);
  const fit = weaponsFor(profile, draft, armed, "to fight with in melee");
  const picksWeapon =
    draft.entry.with !== undefined || (draft.entry.must_hurt && armed.some(({ wastedOn }) => wastedOn));
  return picksWeapon || typeof fit === "string" ? fit : [{}];
}

const IN_MELEE = {
  aim: "enemy",
  options: WITH_HURT,
  movement: Movement.Approach,
  isReady: canStrike,
  pick: pickFromRank,
} as const;

function optionMeans(profile: Profile, draft: Draft<Member, unknown>): readonly Means[] | string {
  const fit = meleeMeans(profile, draft);
  return profile.hasFighterOptions ? fit : NO_FIGHTER_OPTIONS;
}

export const attack: Action = {
  ...IN_MELEE,
  name: "attack",
  description: "Moves up to its speed if need be, then makes every melee attack.",
  step: TurnStep.Melee,
  means: meleeMeans,
  perform(self, chosen, line): void {
    const target = targetInReach(self, line, chosen);
    if (target === undefined) tell.noTarget(self);
    else attackInMelee(self, target, line);
  },
  tell: () => "attacks",
};

/** A step's `{ use: attack }`. */
export function useAttack(self: Member, target: Member): boolean {
  const weapon = meleeWeapon(self);
  const canReach = target.side !== self.side && isAtFront(self) && isInRank(target) && canTouch(self, target);
  if (!self.able || weapon.blows.length === 0 || !canReach) return false;
  const { line } = self;
  self.held = weapon;
  attackInMelee(self, target, line !== undefined && line.aim < Aim.Self && !line.disarms ? line : NEAREST);
  return true;
}

export const smash: Action = {
  ...IN_MELEE,
  name: "smash",
  description: "A fighter's option: one blow at the end of the round, harder to land, that adds its whole Strength.",
  step: TurnStep.Smash,
  means: optionMeans,
  perform(self, chosen, line): void {
    const target = targetInReach(self, line, chosen);
    if (target === undefined) {
      tell.noTarget(self);
      return;
    }
    self.fight.counts.add(self.fight.counted.smash, 1);
    strike(self, target, self.held.blows[0], Manner.Smash);
  },
  tell: () => "winds up a smash",
  restsOn: ["attack.smash_penalty", "single_manoeuvre"],
};

export const disarm: Action = {
  ...IN_MELEE,
  name: "disarm",
  description: "A fighter's option: one blow that deals no damage, and may knock the target's weapon away.",
  step: TurnStep.Melee,
  means: optionMeans,
  perform(self, chosen, line): void {
    // Since the choice, it may have lost its weapon or put it away.
    const target = targetInReach(self, line, chosen?.held.droppable ? chosen : undefined);
    if (target === undefined) {
      tell.noTarget(self);
      return;
    }
    if (strike(self, target, self.held.blows[0], Manner.Disarm) <= 0 || !target.held.droppable) return;
    const { chance, counts, counted, narrator } = self.fight;
    const { profile, held, stock, name } = target;
    const least = profile.dexterity + profile.dexterityModifier - self.profile.dexterityModifier + 1;
    const dropped = chance.reaches(Die.D20, least) && stock[held.index] > 0;
    const text =
      narrator &&
      `${name} loses its grip on ${least} or more, rolls ${chance.face}: ${dropped ? "drops" : "keeps"} its ${spoken(held.name)}.`;
    narrator?.detail("disarm", target, text as string, { roll: chance.face, weapon: held.name, dropped });
    if (!dropped) return;
    counts.add(counted.disarmed, 1);
    // Without the bow, its arrows are no use.
    stock[held.index] = held.blows.length > 0 ? stock[held.index] - 1 : 0;
    land(target);
  },
  tell: () => "tries a disarm",
  restsOn: ["single_manoeuvre", "free_weapon_change"],
};
