/** Whether there is anything to be gained by fighting on, where some weapons cannot harm some enemies. */

import type { Magic } from "../compile/magic.js";
import type { Member } from "../state.js";
import { affects } from "./areas.js";
import { countWaiting, isAtFront, isEngaged, weaponAgainst } from "./line.js";

const hasBlowFor = (self: Member, enemy: Member): boolean => weaponAgainst(self, enemy) !== undefined;

function works({ stock }: Member, magic: Magic, enemy: Member): boolean {
  return magic.aim === "enemy" && stock[magic.index] > 0 && affects(magic, enemy);
}

/** With a weapon that it still has, a spell, a power or a written action. */
function hasAnythingFor(self: Member, enemy: Member): boolean {
  if (hasBlowFor(self, enemy)) return true;
  for (const { weapon, magic, action, accepts } of self.policy.lines) {
    const missile =
      weapon !== undefined && self.stock[weapon.index] > 0 && !isEngaged(self) ? weapon.missile : undefined;
    if (missile !== undefined && !missile.wastedOn?.[enemy.entry]) return true;
    if (magic !== undefined && works(self, magic, enemy)) return true;
    if (action.written && action.aim === "enemy" && (accepts?.(self, enemy) ?? true)) return true;
  }
  return false;
}

function canHurt(self: Member, hasMeans: (self: Member, enemy: Member) => boolean): boolean {
  const { items, size } = self.enemies.standing;
  for (let index = 0; self.able && index < size; index++) if (hasMeans(self, items[index])) return true;
  return false;
}

export function isOutmatched({ allies, enemies, fight }: Member): boolean {
  const { items, size } = allies.standing;
  for (let index = 0; index < size; index++) if (canHurt(items[index], hasAnythingFor)) return false;
  return enemies.standing.size > 0 && countWaiting(allies, fight) === 0;
}

export function isInTheWay(self: Member): boolean {
  const { items, size } = self.allies.standing;
  if (!self.fight.stage.narrow || !isEngaged(self) || canHurt(self, hasBlowFor)) return false;
  for (let index = 0; index < size; index++)
    if (!isAtFront(items[index]) && items[index].policy.isEscort && canHurt(items[index], hasBlowFor)) return true;
  return false;
}
