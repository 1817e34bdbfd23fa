import { meanOf } from "../../../chance/dice.js";
import type { Arm } from "../compile/arms.js";
import { REACH } from "../compile/laws.js";
import type { Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import type { Creature } from "./creature.js";
import { canEnchant, pickTarget } from "./targets.js";

function hasPlace(self: Creature): boolean {
  return !self.battle.encounter.narrow || self.army.places > 0;
}

function canStrike(self: Creature): boolean {
  const short = self.back + self.army.foe.front - REACH;
  return short <= 0 || (short <= self.speed && hasPlace(self));
}

/** With the front rank full, nobody comes nearer than the second. */
function canComeNearer(self: Creature, stopAt: number): boolean {
  return self.speed > 0 && self.back + self.army.foe.front > Math.max(stopAt, hasPlace(self) ? REACH : 2 * REACH);
}

/** Whether throwing this would leave it with nothing as good for melee. */
function isBestWeapon(self: Creature, arm: Arm): boolean {
  if (arm.blows.length === 0 || self.stock[arm.index] > 1) return false;
  const damage = meanOf(arm.blows[0].dice);
  for (const { blows, index } of self.profile.arms) {
    if (index !== arm.index && self.stock[index] > 0 && blows.length > 0 && meanOf(blows[0].dice) >= damage)
      return false;
  }
  return true;
}

function isLegal(self: Creature, order: Order): boolean {
  const { action, arm } = order;
  if (arm !== undefined && self.stock[arm.index] === 0) return false;
  if (action <= Action.Disarm) return canStrike(self);
  switch (action) {
    case Action.Shoot:
      return !self.engaged && !(order.keepsWeapon && arm && isBestWeapon(self, arm));
    case Action.Cast:
    case Action.Use:
      return order.talent !== undefined && self.stock[order.talent.index] > 0;
    case Action.Advance:
      return canComeNearer(self, order.stopAt);
    case Action.Withdraw:
    case Action.Retreat:
      return self.engaged && self.speed > 0;
    case Action.SetSpear:
      return !self.engaged;
    default:
      return true;
  }
}

/** Whether it has a target for the order, and the entry's condition holds. */
function applies(self: Creature, order: Order): boolean {
  let target: Creature | undefined;
  if (order.picksEarly || self.battle.encounter.hasWards) {
    target = pickTarget(self, order);
    if (target === undefined) return false;
  }
  self.order = order;
  self.target = order.action <= Action.Use ? target : undefined;
  if (order.condition === undefined) return true;
  self.battle.chooser = self;
  return order.condition.test(self, target ?? self);
}

export function isDisrupted(self: Creature, { action }: Order): boolean {
  return action === Action.Cast && self.hurtThisRound && self.battle.encounter.rules.spells.disruption;
}

function firstThatApplies(self: Creature): Order | undefined {
  const { battle } = self;
  const orders = self.tactics.orders;
  let declined = -1;
  let disrupted = false;
  for (let index = 0; index < orders.length; index++) {
    const order = orders[index];
    if (order.line === declined || !isLegal(self, order) || !applies(self, order)) continue;
    // An entry's chance is rolled once, however many weapons or spells it leaves open.
    if (order.chance !== undefined && !battle.chance.flip(order.chance)) declined = order.line;
    else if (!isDisrupted(self, order) || battle.encounter.rules.spells.disruption_spends_spell) return order;
    else if (!disrupted) {
      disrupted = true;
      battle.counters.add(battle.coverage.spell_disrupted, 1);
      battle.narrator?.disrupted(self, false);
    }
  }
  return undefined;
}

/** With nothing else to do, an attack on an enemy who is out of reach is a walk towards it. */
function walkUp(self: Creature): Order | undefined {
  if (canStrike(self)) return undefined;
  const { battle } = self;
  for (const order of self.tactics.orders) {
    if (order.action !== Action.Attack || (order.arm && self.stock[order.arm.index] === 0)) continue;
    if (!applies(self, order) || (order.chance !== undefined && !battle.chance.flip(order.chance))) continue;
    if (!hasPlace(self)) battle.counters.add(battle.coverage.kept_out_of_melee, 1);
    return canComeNearer(self, REACH) ? order : undefined;
  }
  return undefined;
}

/** Reads a member's priority list, and leaves its order and target on it. */
export function choose(self: Creature): void {
  const order = self.broken ? self.tactics.rout : (firstThatApplies(self) ?? walkUp(self) ?? self.tactics.wait);
  self.order = order;
  if (order.line < 0) self.target = undefined;
  else if (self.battle.encounter.narrow && order.action <= Action.Disarm && !self.atFront && canStrike(self)) {
    self.army.places--;
  }
}

/**
 * People move between the choice of a spell and its casting. One that was chosen for who stood in its area is
 * weighed again, and gives way to the next spell of the list that applies, or to none.
 */
export function reconsider(self: Creature, chosen: Order): Order {
  const { target, battle, tactics } = self;
  if (!chosen.talent) return chosen;
  battle.chooser = self;
  if (target && canEnchant(self, target, chosen.talent.magic) && chosen.condition?.test(self, target)) return chosen;
  for (let index = tactics.orders.indexOf(chosen); index < tactics.orders.length; index++) {
    const order = tactics.orders[index];
    const certain = order.line === chosen.line || order.chance === undefined;
    if (order.action === chosen.action && certain && isLegal(self, order) && applies(self, order)) return order;
  }
  self.target = undefined;
  return tactics.wait;
}
