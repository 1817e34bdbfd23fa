/** Whom a spell or a power would reach. */

import { Status } from "../../../kernel/fight.js";
import type { Group } from "../../../kernel/group.js";
import type { Effect, Magic } from "../compile/magic.js";
import { Shape } from "../compile/magic.js";
import type { Member } from "../state.js";
import { distanceTo, isEngaged, isTarget } from "./line.js";

/** Whether an effect could change anything for this member. */
export function wouldWork(effect: Effect, target: Member): boolean {
  if (!effect.worksOn[target.entry]) return false;
  return (
    ((effect.damage !== undefined || effect.damageIsHp) && target.profile.defences.takes[effect.kind] > 0) ||
    (effect.heal !== undefined && target.hp < target.maxHp) ||
    (effect.cures & target.conditions) !== 0 ||
    (effect.condition !== undefined && (effect.condition.bit & (target.conditions | target.profile.immuneTo)) === 0)
  );
}

export function affects(magic: Magic, target: Member): boolean {
  if (target.profile.hitDice > magic.maxHitDice || (magic.notInMelee && isEngaged(target))) return false;
  for (const effect of magic.effects) if (wouldWork(effect, target)) return true;
  return false;
}

/** Where someone stands, in feet from the fixed point towards the rear of the target's side. */
function placeOf(member: Member, target: Member): number {
  return member.side === target.side ? member.back : -member.back;
}

export function isInArea(self: Member, { shape, area }: Magic, target: Member, other: Member): boolean {
  if (other === target) return true;
  const past = placeOf(other, target) - placeOf(shape === Shape.Cone ? self : target, target);
  if (shape === Shape.Around) return 2 * Math.abs(past) <= area;
  return past <= area && (shape === Shape.Cone ? past > 0 : past >= 0);
}

function isCaught(self: Member, magic: Magic, target: Member, other: Member): boolean {
  const sameSide = other.side === target.side;
  if (magic.area > 0) return (sameSide || magic.aim === "enemy") && isInArea(self, magic, target, other);
  return sameSide && distanceTo(self, other) <= magic.range && (magic.aim !== "enemy" || isTarget(other));
}

/** All whom a spell or power could affect if aimed at this target, before any limit on their number. */
export function gather(self: Member, magic: Magic, target: Member): Group<Member> {
  const { caught, present } = self.fight;
  caught.size = 0;
  if (magic.area === 0 && magic.targets === 1) caught.add(target);
  else
    for (const other of present)
      if (other.status === Status.Fighting && isCaught(self, magic, target, other) && affects(magic, other))
        caught.add(other);
  return caught;
}

/** How many of a side a spell or power would catch. Helpless enemies are not worth counting. */
export function countInArea(self: Member, target: Member, magic: Magic | undefined, side: number): number {
  if (!magic) return 0;
  const { items, size } = gather(self, magic, target);
  let count = 0;
  for (let index = 0; index < size; index++)
    if (items[index].side === side && (side === self.side || isTarget(items[index]))) count++;
  return Math.min(count, magic.targets);
}
