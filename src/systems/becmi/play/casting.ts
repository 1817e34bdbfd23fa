import type { Dice } from "../../../chance/dice.js";
import type { Magic } from "../compile/magic.js";
import type { Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import { gather } from "./areas.js";
import { breakTruce } from "./attacks.js";
import type { Creature } from "./creature.js";
import { affectAll } from "./effects.js";
import type { Group } from "./group.js";
import { canEnchant, pickForMagic } from "./targets.js";

/** Drops creatures by lot, never the one aimed at, until no more are caught than the spell can hold. */
function limitNumber({ battle }: Creature, caught: Group, target: Creature, most: number): void {
  if (caught.size <= most) return;
  const aimedAt = caught.has(target);
  caught.remove(target);
  while (caught.size > most - Number(aimedAt)) caught.takeAt(caught.lot(battle.chance));
  if (aimedAt) caught.add(target);
}

/** A fraction of a Hit Die counts as one, and a plus as none. */
function hitDiceCost({ profile }: Creature): number {
  return Math.max(1, Math.round(profile.hitDice));
}

/** Drops the strongest, and among equals by lot, until the rest come within the Hit Dice rolled. */
function limitHitDice(self: Creature, caught: Group, dice: Dice): void {
  const { chance, equals, narrator } = self.battle;
  const rolled = chance.sum(dice);
  narrator?.hitDice(dice, rolled);
  let total = 0;
  for (let index = 0; index < caught.size; index++) total += hitDiceCost(caught.items[index]);
  while (total > rolled && caught.size > 0) {
    equals.size = 0;
    for (let index = 0; index < caught.size; index++) {
      const other = caught.items[index];
      if (equals.size > 0 && other.profile.hitDice > equals.items[0].profile.hitDice) equals.size = 0;
      if (equals.size === 0 || other.profile.hitDice === equals.items[0].profile.hitDice) equals.add(other);
    }
    while (total > rolled && equals.size > 0) {
      const spared = equals.takeAt(equals.lot(chance));
      caught.remove(spared);
      total -= hitDiceCost(spared);
    }
  }
}

function release(self: Creature, magic: Magic, target: Creature): void {
  const caught = gather(self, magic, target);
  limitNumber(self, caught, target, magic.targets);
  if (magic.hitDice) limitHitDice(self, caught, magic.hitDice);
  affectAll(self, magic, caught, self.vigour);
}

/** Casts a spell or uses a power. If no target is left by now, it is kept for later. */
export function cast(self: Creature, order: Order): void {
  const { counters, coverage, narrator } = self.battle;
  if (!order.talent) return;
  const { magic, index, limited } = order.talent;
  let target = self.target;
  for (let repeat = 0; repeat < magic.repeats && self.able; repeat++) {
    if (!target || !canEnchant(self, target, magic)) target = pickForMagic(self, order, magic);
    if (!target) {
      if (repeat === 0) narrator?.noTarget(self);
      return;
    }
    if (repeat === 0) {
      if (limited) self.stock[index]--;
      if (order.action === Action.Cast) counters.add(self.slots.spellsCast, 1);
      else self.powersUsed++;
    }
    if (self.spoiled) {
      counters.add(coverage.spell_disrupted, 1);
      narrator?.disrupted(self, true);
      return;
    }
    if (magic.aim === "enemy") breakTruce(self);
    release(self, magic, target);
  }
}
