import { Status } from "../../../kernel/fight.js";
import { type Effect, type Magic, Shape } from "../compile/magic.js";
import type { Army } from "./army.js";
import type { Creature } from "./creature.js";
import type { Group } from "./group.js";

/** Whether an effect could change anything for this creature. */
export function wouldWork(effect: Effect, target: Creature): boolean {
  if (!effect.worksOn[target.entry]) return false;
  return (
    effect.damage !== undefined ||
    effect.damageIsHp ||
    (effect.heal !== undefined && target.hp < target.maxHp) ||
    (effect.cures & target.conditions) !== 0 ||
    (effect.condition !== undefined && (effect.condition.bit & target.conditions) === 0)
  );
}

export function affects(magic: Magic, target: Creature): boolean {
  if (target.profile.hitDice > magic.maxHitDice || (magic.notInMelee && target.engaged)) return false;
  for (const effect of magic.effects) if (wouldWork(effect, target)) return true;
  return false;
}

/** Where someone stands, in feet from the fixed point towards the rear of the target's side. */
function placeOf(creature: Creature, target: Creature): number {
  return creature.side === target.side ? creature.back : -creature.back;
}

function isInArea(self: Creature, { shape, area }: Magic, target: Creature, other: Creature): boolean {
  if (other === target) return true;
  const past = placeOf(other, target) - placeOf(shape === Shape.Cone ? self : target, target);
  if (shape === Shape.Around) return 2 * Math.abs(past) <= area;
  return past <= area && (shape === Shape.Cone ? past > 0 : past >= 0);
}

function isCaught(self: Creature, magic: Magic, target: Creature, other: Creature): boolean {
  const sameSide = other.side === target.side;
  if (magic.area > 0) return (sameSide || magic.aim === "enemy") && isInArea(self, magic, target, other);
  return sameSide && self.distanceTo(other) <= magic.range && (magic.aim !== "enemy" || other.army.isMark(other));
}

/** All whom a spell or power could affect if aimed at this target, before any limit on their number. */
export function gather(self: Creature, magic: Magic, target: Creature): Group {
  const { caught, members } = self.battle;
  caught.size = 0;
  if (magic.area === 0 && magic.targets === 1) {
    caught.add(target);
    return caught;
  }
  for (const other of members) {
    if (other.status === Status.Fighting && isCaught(self, magic, target, other) && affects(magic, other)) {
      caught.add(other);
    }
  }
  return caught;
}

/** How many of a side the spell or power that is being weighed would catch. Helpless enemies are not worth counting. */
export function countInArea(self: Creature, target: Creature, army: Army): number {
  const magic = self === self.battle.chooser ? self.order?.talent?.magic : undefined;
  if (!magic) return 0;
  const { items, size } = gather(self, magic, target);
  let count = 0;
  for (let index = 0; index < size; index++) {
    const other = items[index];
    if (other.army === army && (army === self.army || army.isMark(other))) count++;
  }
  return Math.min(count, magic.targets);
}
