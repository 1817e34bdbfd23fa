import { Status } from "../../../kernel/fight.js";
import type { Condition } from "../compile/conditions.js";
import type { Battle } from "./battle.js";
import { type Creature, Stance } from "./creature.js";
import { savingThrow } from "./effects.js";
import type { Group } from "./group.js";
import { heal, landAll, leave, lift, succumb, wound } from "./harm.js";

function bear(self: Creature, { bit, index, rule, endingSave, damagePerRound, name }: Condition): void {
  const { chance, narrator } = self.battle;
  if (self.timers[index] > 0 && --self.timers[index] === 0) {
    if (rule.fatal) succumb(self);
    else lift(self, bit);
  } else if (endingSave >= 0 && savingThrow(self, endingSave, 0)) lift(self, bit);
  else if (damagePerRound) {
    const rolled = chance.sum(damagePerRound);
    wound(undefined, self, rolled, "", narrator?.sum(damagePerRound, rolled, [], name));
  }
}

/** As a turn begins, conditions run out, are shaken off or do their damage: for all whose turn it is at once. */
export function endure(battle: Battle, { items, size }: Group): void {
  for (let index = 0; index < size; index++) {
    const self = items[index];
    if (self.conditions === 0) continue;
    battle.simultaneous = true;
    for (const condition of battle.encounter.book.inPlay) if (self.conditions & condition.bit) bear(self, condition);
  }
  if (battle.simultaneous) landAll(battle);
}

function regenerate(self: Creature): void {
  const { regeneration, regenerationDelay } = self.modifiers;
  const missing = self.maxHp - self.scars - self.hp;
  if (missing <= 0) self.woundAge = 0;
  else if (self.woundAge < regenerationDelay) self.woundAge++;
  else {
    self.battle.counters.add(self.battle.coverage.regeneration, 1);
    heal(self, Math.min(regeneration, missing));
  }
}

/** The round's special results: those who fled are out, and wounds regenerate. */
export function endRound({ members, armies }: Battle): void {
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    if (member.status !== Status.Fighting) continue;
    member.hurtThisRound = false;
    if (member.stance === Stance.Fleeing) leave(member, Status.Fled);
    else if (member.modifiers.regeneration > 0) regenerate(member);
  }
  for (let side = 0; side < 2; side++) armies[side].surprised = armies[side].hasActed = false;
}
