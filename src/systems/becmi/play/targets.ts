import { Status } from "../../../kernel/fight.js";
import type { Missile } from "../compile/arms.js";
import { IntoMelee } from "../compile/laws.js";
import type { Magic } from "../compile/magic.js";
import { Aim, type Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import { affects, gather } from "./areas.js";
import type { Creature } from "./creature.js";
import type { Group } from "./group.js";

/** The lowest is the best. */
function scoreOf(aim: Aim, candidate: Creature): number {
  switch (aim) {
    case Aim.Nearest:
      return candidate.back;
    case Aim.Weakest:
      return Math.max(0, candidate.hp);
    case Aim.Strongest:
      return -Math.max(0, candidate.hp);
    default:
      // A friend who cannot move is worse off than any who is merely hurt.
      return candidate.hp / candidate.maxHp - (candidate.able ? 0 : 1);
  }
}

function anyOf(self: Creature, pool: Group): Creature | undefined {
  return pool.size > 0 ? pool.items[pool.lot(self.battle.chance)] : undefined;
}

/** The best of a pool by this aim. Ties are settled by lot. */
export function bestOf(self: Creature, pool: Group, aim: Aim): Creature | undefined {
  if (aim === Aim.Random) return anyOf(self, pool);
  const { equals } = self.battle;
  let best = Number.POSITIVE_INFINITY;
  equals.size = 0;
  for (let index = 0; index < pool.size; index++) {
    const score = scoreOf(aim, pool.items[index]);
    if (score < best) [best, equals.size] = [score, 0];
    if (score === best) equals.add(pool.items[index]);
  }
  return anyOf(self, equals);
}

/** Those of a pool who pass a test, which is handed `detail` so that it need not be a closure. */
export function sift<T>(
  self: Creature,
  pool: Group,
  passes: (self: Creature, candidate: Creature, detail: T) => boolean,
  detail: T,
): Group {
  const { candidates } = self.battle;
  candidates.size = 0;
  for (let index = 0; index < pool.size; index++) {
    if (passes(self, pool.items[index], detail)) candidates.add(pool.items[index]);
  }
  return candidates;
}

/** Whether no ward keeps it off, and the target has a weapon to lose if that is the idea. */
export function canTouch(self: Creature, target: Creature, disarming: boolean): boolean {
  return !target.modifiers.wardsOff?.[self.entry] && (!disarming || target.held.droppable);
}

/** One of the enemy's front rank, who are all equally near. */
export function pickInMelee(self: Creature, aim: Aim, disarming: boolean): Creature | undefined {
  const { rank } = self.army.foe;
  const pool = disarming || self.battle.encounter.hasWards ? sift(self, rank, canTouch, disarming) : rank;
  return aim <= Aim.Random ? anyOf(self, pool) : bestOf(self, pool, aim);
}

/** Whether the target is in melee with one of the shooter's friends. */
export function isAmongFriends(self: Creature, target: Creature): boolean {
  return target.atFront && self.army.holding > (self.back <= self.army.front ? 1 : 0);
}

export function canShoot(self: Creature, target: Creature, { range }: Missile): boolean {
  const forbidden = self.battle.laws.intoMelee === IntoMelee.Forbidden && isAmongFriends(self, target);
  return !forbidden && self.distanceTo(target) <= range[2] && target.army.isMark(target);
}

export function pickForMissile(self: Creature, aim: Aim, missile: Missile): Creature | undefined {
  const { foe } = self.army;
  // Where no one need be sifted out, a plain lot does not have to look at the whole side.
  if (self.battle.laws.intoMelee !== IntoMelee.Forbidden) {
    if (aim === Aim.Nearest && self.back + foe.front <= missile.range[2]) return anyOf(self, foe.rank);
    if (self.back + foe.rear <= missile.range[2]) return bestOf(self, foe.marks, aim);
  }
  return bestOf(self, sift(self, foe.marks, canShoot, missile), aim);
}

export function canEnchant(self: Creature, target: Creature, magic: Magic): boolean {
  if (target.status !== Status.Fighting || self.distanceTo(target) > magic.range) return false;
  if (magic.aim === "enemy") return target.army.isMark(target) && affects(magic, target);
  // A friend may stand at the middle of an area that does that friend no good.
  return magic.area > 0 ? gather(self, magic, target).size > 0 : affects(magic, target);
}

export function pickForMagic(self: Creature, { aim, ally }: Order, magic: Magic): Creature | undefined {
  if (aim === Aim.Self) return canEnchant(self, self, magic) ? self : undefined;
  if (aim < Aim.Self) return bestOf(self, sift(self, self.army.foe.marks, canEnchant, magic), aim);
  const { candidates } = self.battle;
  candidates.size = 0;
  for (const friend of self.army.members) {
    if ((aim === Aim.WeakestAlly || friend.entry === ally) && canEnchant(self, friend, magic)) candidates.add(friend);
  }
  return bestOf(self, candidates, aim);
}

/** The target of an order that is being weighed. For an action that has none, the enemy that its condition means. */
export function pickTarget(self: Creature, order: Order): Creature | undefined {
  const { action, aim, arm, talent } = order;
  if (action <= Action.Disarm) return pickInMelee(self, aim, action === Action.Disarm);
  if (talent) return pickForMagic(self, order, talent.magic);
  if (action === Action.Shoot && arm?.missile) return pickForMissile(self, aim, arm.missile);
  return aim === Aim.Nearest ? anyOf(self, self.army.foe.rank) : bestOf(self, self.army.foe.marks, aim);
}
