/** Where everyone stands, and what each can attack with from there. */

import { lot } from "../../../kernel/group.js";
import { Fit, type Weapon } from "../compile/kit.js";
import type { Member } from "../state.js";
import { Distance } from "../terms.js";

export function pairOf(a: Member, b: Member): number {
  return a.pairPart + b.pairPart;
}

export function distanceBetween(a: Member, b: Member): Distance {
  return a.fight.distances[pairOf(a, b)];
}

export function nearestDistance({ enemiesAt }: Member): Distance {
  let distance = Distance.Clinch;
  while (distance < Distance.Far && enemiesAt[distance] === 0) distance++;
  return distance;
}

/** Counts a member in or out of `enemiesAt`, for all its enemies. */
export function countAmongEnemies(member: Member, change: 1 | -1): void {
  const { items, size } = member.enemies.standing;
  for (let index = 0; index < size; index++) items[index].enemiesAt[distanceBetween(member, items[index])] += change;
}

export function hasAmmunition(self: Member, { quiver }: Weapon): boolean {
  return quiver < 0 || self.ammunition[quiver] > 0;
}

/** Nobody shoots with an enemy other than the target at close or in a clinch. */
function hasRoomToShoot({ enemiesAt }: Member, targetAt: Distance): boolean {
  return enemiesAt[Distance.Clinch] + enemiesAt[Distance.Close] <= (targetAt <= Distance.Close ? 1 : 0);
}

export function canUse(self: Member, weapon: Weapon, distance: Distance): boolean {
  return (
    weapon.fit[distance] !== Fit.Impossible &&
    hasAmmunition(self, weapon) &&
    (!weapon.ranged || hasRoomToShoot(self, distance))
  );
}

/** With the weapon in hand. */
export function canAttack(self: Member, target: Member): boolean {
  return !self.effects.forbidsAttack && canUse(self, self.inHand, distanceBetween(self, target));
}

/** Above 0 if it can attack now, 0 if it could from elsewhere, and below 0 if it is spent. */
export function worthOf(self: Member, weapon: Weapon, distance: Distance): number {
  if (canUse(self, weapon, distance)) return weapon.worth[distance];
  return hasAmmunition(self, weapon) ? 0 : -1;
}

export function mostWorth(
  self: Member,
  weapons: readonly Weapon[],
  except: Weapon | undefined,
  distance: Distance,
): number {
  let most = -1;
  for (const weapon of weapons) if (weapon !== except) most = Math.max(most, worthOf(self, weapon, distance));
  return most;
}

export function worthiest(
  self: Member,
  weapons: readonly Weapon[],
  except: Weapon | undefined,
  distance: Distance,
): Weapon {
  const most = mostWorth(self, weapons, except, distance);
  let ties = 0;
  for (const weapon of weapons) if (weapon !== except && worthOf(self, weapon, distance) === most) ties++;
  let rank = lot(self.fight.chance, ties);
  for (let index = 0; ; index++) {
    const weapon = weapons[index];
    if (weapon !== except && worthOf(self, weapon, distance) === most && rank-- === 0) return weapon;
  }
}

/** What it should move and plan for: its weapon, or its hands once the weapon is spent. */
export function weaponOf(self: Member): Weapon {
  return hasAmmunition(self, self.inHand) ? self.inHand : self.profile.unarmed;
}

/** Whether it would attack better from some distance in this direction: -1 for nearer, 1 for farther. */
export function fitsBetter(self: Member, distance: Distance, direction: -1 | 1): boolean {
  const { fit } = weaponOf(self);
  for (let other = distance + direction; other >= Distance.Clinch && other <= Distance.Far; other += direction) {
    if (fit[other] > fit[distance]) return true;
  }
  return false;
}

export function afterRush(self: Member, target: Member): Distance {
  return Math.max(Distance.Clinch, distanceBetween(self, target) - self.fight.book.rules.rush.steps);
}

export function rushReaches(self: Member, enemy: Member): boolean {
  return (
    distanceBetween(self, enemy) >= Distance.Long && weaponOf(self).fit[afterRush(self, enemy)] === Fit.Comfortable
  );
}
