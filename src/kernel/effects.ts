/** What can happen to a member in any game, by a blow, a spell or a step. */

import { hpLeft, Status } from "./fight.js";
import type { Member } from "./model.js";
import { engage } from "./targets.js";

function raiseDown<M extends Member>(member: M, by: M): void {
  if (member.isFalling) return;
  member.isFalling = true;
  member.fight.on.down?.(member, by);
  member.isFalling = false;
}

/** Takes hp, and credits them to the enemy who did it, if one did. */
export function wound<M extends Member>(target: M, damage: number, by: M | undefined): void {
  const { fight, hp: before } = target;
  target.hp = before - damage;
  if (by !== undefined && by.side !== target.side) {
    fight.counts.add(by.profile.slots.damage, hpLeft({ hp: before }) - hpLeft(target));
  }
  fight.mechanics.hpChanged(target, before, by);
  if (target.hp <= 0 && before > 0 && fight.on.down !== undefined) raiseDown(target, by ?? target);
  fight.mechanics.land(target);
}

export function heal<M extends Member>(target: M, amount: number, by: M | undefined): void {
  const before = target.hp;
  target.hp = Math.min(target.maxHp, before + Math.max(0, amount));
  target.fight.mechanics.hpChanged(target, before, by);
}

/** A step's `hp = …`. */
export function setHp<M extends Member>(target: M, hp: number, _other: M, actor: M): boolean {
  const change = Math.min(hp, target.maxHp) - target.hp;
  if (change === 0 || target.status !== Status.Fighting) return false;
  if (change < 0) wound(target, -change, actor);
  else heal(target, change, actor);
  return true;
}

/** Takes a member out of the fight. */
export function leave<M extends Member>(member: M, status: Status): void {
  const { allies, fight } = member;
  const falls = fight.stage.slots !== undefined && status === Status.Down ? fight.stage.falls[member.entry] : undefined;
  if (falls !== undefined) fight.counts.add(falls, 1);
  engage(member, undefined);
  member.status = status;
  allies.standing.remove(member);
  fight.setLeft(allies, allies.left - 1);
  fight.mechanics.left?.(member);
}

/** The step `flee` or `surrender`, in a game where that takes hold at once. */
export function leaveNow<M extends Member>(member: M, status: Status): boolean {
  if (member.status !== Status.Fighting) return false;
  leave(member, status);
  return true;
}

/** In a game where one at 0 hp falls at once. */
export function fallIfSpent<M extends Member>(member: M): void {
  if (member.hp > 0 || member.status !== Status.Fighting || member.isFalling) return;
  member.hp = 0;
  leave(member, Status.Down);
}
