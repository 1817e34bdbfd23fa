/** Whom each kind of action can be aimed at. */

import { Status } from "../../../kernel/fight.js";
import { Aim } from "../../../kernel/model.js";
import { bestOf, isAccepted, lowest, pairOff, pickTarget, sift } from "../../../kernel/targets.js";
import type { Magic } from "../compile/magic.js";
import type { Missile } from "../compile/weapons.js";
import type { Aiming, Line, Member } from "../state.js";
import { affects, gather } from "./areas.js";
import { distanceTo, isInRank, isTarget } from "./line.js";
import { isAmongFriends } from "./odds.js";

export const NEAREST: Aiming = { aim: Aim.Nearest, disarms: false, spares: undefined };

/** Whether no ward keeps it off, and no other enemy has it locked. */
export function canTouch({ entry, lockedOn }: Member, target: Member): boolean {
  const isFree = lockedOn === undefined || lockedOn === target || !isInRank(lockedOn);
  return isFree && !target.effects.outOfReach && !target.effects.wardsOff?.[entry];
}

function isWorthABlow(self: Member, target: Member, { disarms, spares }: Aiming): boolean {
  return canTouch(self, target) && (!disarms || target.held.droppable) && !spares?.[target.entry];
}

export function hasAnyToStrike(self: Member, _target: Member, aiming: Aiming): boolean {
  const { items, size } = self.enemies.rank;
  for (let index = 0; index < size; index++) if (isWorthABlow(self, items[index], aiming)) return true;
  return false;
}

/** One of the enemy's front rank, who are all equally near. */
export function pickFromRank(self: Member, aiming: Aiming): Member | undefined {
  const { rank } = self.enemies;
  const { aim, disarms, spares } = aiming;
  const pool = disarms || spares !== undefined || self.needs.hasWards ? sift(self, rank, isWorthABlow, aiming) : rank;
  if (pool.size === 1) return pool.items[0];
  if (aim === Aim.Random) return pool.any(self.fight.chance);
  if (aim !== Aim.Nearest) return bestOf(self, pool, aim);
  const { lastTarget } = self;
  // This spares looking for it in a rank of hundreds.
  return pool === rank && lastTarget !== undefined && isInRank(lastTarget) ? lastTarget : pairOff(self, pool);
}

export function canShoot(self: Member, target: Member, { range }: Missile): boolean {
  const forbidden = self.fight.book.intoMeleeForbidden && isAmongFriends(self, target);
  return !forbidden && distanceTo(self, target) <= range[2] && isTarget(target);
}

const isWorthAShot = (self: Member, target: Member, missile: Missile): boolean =>
  !missile.wastedOn?.[target.entry] && canShoot(self, target, missile);

export function pickForMissile(self: Member, { aim, spares }: Aiming, missile: Missile): Member | undefined {
  const { enemies } = self;
  if (spares !== undefined) return bestOf(self, sift(self, enemies.targets, isWorthAShot, missile), aim);
  // Where no one need be sifted out, a plain lot does not have to look at the whole side.
  if (!self.fight.book.intoMeleeForbidden) {
    if (aim === Aim.Nearest && self.back + enemies.front <= missile.range[2]) return pairOff(self, enemies.rank);
    if (self.back + enemies.rear <= missile.range[2]) return bestOf(self, enemies.targets, aim);
  }
  return bestOf(self, sift(self, enemies.targets, canShoot, missile), aim);
}

export function canEnchant(self: Member, target: Member, magic: Magic): boolean {
  if (target.status !== Status.Fighting || distanceTo(self, target) > magic.range) return false;
  if (magic.aim === "enemy") return isTarget(target) && affects(magic, target);
  // A friend may stand at the middle of an area that does that friend no good.
  return magic.area > 0 ? gather(self, magic, target).size > 0 : affects(magic, target);
}

const suits = (self: Member, other: Member, line: Line): boolean =>
  isAccepted(self, other, line) && canEnchant(self, other, line.magic as Magic);

/** A friend who cannot move is worse off than any who is merely hurt. */
const need = (_self: Member, ally: Member): number => ally.hp / ally.maxHp - (ally.able ? 0 : 1);

/** The friend around whom an area catches the most: itself, if that does as well. */
function pickCentre(self: Member, line: Line, magic: Magic): Member | undefined {
  const { items, size } = sift(self, self.allies.standing, suits, line);
  const { equals, chance } = self.fight;
  let most = 0;
  equals.size = 0;
  for (let index = 0; index < size; index++) {
    const caught = gather(self, magic, items[index]).size;
    if (caught > most) equals.size = 0;
    most = Math.max(most, caught);
    if (caught === most) equals.add(items[index]);
  }
  return equals.indexOf(self) >= 0 ? self : equals.any(chance);
}

export function pickForMagic(self: Member, line: Line): Member | undefined {
  const { aim, magic } = line;
  if (magic?.aim === "ally" && magic.area > 0 && line.entry.target === undefined) return pickCentre(self, line, magic);
  if (aim === Aim.Self) return suits(self, self, line) ? self : undefined;
  if (aim < Aim.Self) return bestOf(self, sift(self, self.enemies.targets, suits, line), aim);
  return lowest(self, sift(self, self.allies.standing, suits, line), need).any(self.fight.chance);
}

/** For a designer's action, and for the enemy that the condition of any other action means. */
export function pickAnyone(self: Member, line: Line): Member | undefined {
  const { aim, accepts } = line;
  if (aim >= Aim.Self) return pickTarget(self, line);
  if (accepts !== undefined) return bestOf(self, sift(self, self.enemies.targets, isAccepted, line), aim);
  return aim === Aim.Nearest ? pairOff(self, self.enemies.rank) : bestOf(self, self.enemies.targets, aim);
}
