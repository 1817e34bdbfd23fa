/** What a fighter can attack with, and from where. */
import type { Arm } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { Fit } from "../compile/weapons.js";
import { Action, Distance, has } from "../terms.js";
import type { Fighter } from "./fighter.js";

export function distanceBetween(a: Fighter, b: Fighter): Distance {
  return a.arena.distances.between(a, b);
}

export function hasAmmunition(fighter: Fighter, arm: Arm): boolean {
  return arm.quiver === undefined || fighter.ammunition[arm.quiver] > 0;
}

/** Whether an enemy other than the target is at close or in a clinch. */
function isCrowded(fighter: Fighter, targetAt: Distance): boolean {
  if (fighter.enemies.standing === 1) return false;
  const { distances } = fighter.arena;
  const near = distances.count(fighter, Distance.Clinch) + distances.count(fighter, Distance.Close);
  return near > (targetAt <= Distance.Close ? 1 : 0);
}

export function canUse(fighter: Fighter, arm: Arm, distance: Distance): boolean {
  const { weapon } = arm;
  if (weapon.fit[distance] === Fit.Impossible || !hasAmmunition(fighter, arm)) return false;
  return !weapon.ranged || !isCrowded(fighter, distance);
}

/** With the weapon in hand. */
export function canAttack(fighter: Fighter, target: Fighter): boolean {
  return !has(fighter.forbidden, Action.Attack) && canUse(fighter, fighter.inHand, distanceBetween(fighter, target));
}

/** Above 0 if it can attack now, 0 if it could from elsewhere, and below 0 if it is spent. */
function worthOf(fighter: Fighter, arm: Arm, distance: Distance): number {
  if (canUse(fighter, arm, distance)) return arm.worth[distance];
  return hasAmmunition(fighter, arm) ? 0 : -1;
}

function mostWorth(fighter: Fighter, arms: readonly Arm[], except: Arm | undefined, distance: Distance): number {
  let most = -1;
  for (const arm of arms) if (arm !== except) most = Math.max(most, worthOf(fighter, arm, distance));
  return most;
}

function worthiest(fighter: Fighter, arms: readonly Arm[], except: Arm | undefined, distance: Distance): Arm {
  const most = mostWorth(fighter, arms, except, distance);
  let ties = 0;
  for (const arm of arms) if (arm !== except && worthOf(fighter, arm, distance) === most) ties++;
  let rank = fighter.arena.lot(ties);
  for (let index = 0; ; index++) {
    const arm = arms[index];
    if (arm !== except && worthOf(fighter, arm, distance) === most && rank-- === 0) return arm;
  }
}

function methodsOf(fighter: Fighter): readonly Arm[] {
  return fighter.profile.methods[fighter.inHand.index];
}

export function hasMethod(fighter: Fighter, line: Line, distance: Distance): boolean {
  if (line.anyMethod) return mostWorth(fighter, methodsOf(fighter), undefined, distance) > 0;
  return canUse(fighter, line.arm ?? fighter.inHand, distance);
}

export function hasWeaponToDraw(fighter: Fighter, line: Line, distance: Distance): boolean {
  const { carried } = fighter.profile;
  if (line.arm) return line.arm !== fighter.drawn && carried.includes(line.arm);
  return mostWorth(fighter, carried, fighter.drawn, distance) > worthOf(fighter, fighter.inHand, distance);
}

export function bestMethod(fighter: Fighter, target: Fighter): Arm {
  return worthiest(fighter, methodsOf(fighter), undefined, distanceBetween(fighter, target));
}

export function bestToDraw(fighter: Fighter, target: Fighter): Arm {
  return worthiest(fighter, fighter.profile.carried, fighter.drawn, distanceBetween(fighter, target));
}

/** The reach that it should move for: that of its weapon, or of its hands once the weapon is spent. */
export function reachOf(fighter: Fighter): readonly Fit[] {
  return (hasAmmunition(fighter, fighter.inHand) ? fighter.inHand : fighter.profile.unarmed).weapon.fit;
}

/** Whether it would attack better from some distance in this direction: -1 for nearer, 1 for farther. */
export function fitsBetter(fighter: Fighter, distance: Distance, direction: -1 | 1): boolean {
  const fit = reachOf(fighter);
  for (let other = distance + direction; other >= Distance.Clinch && other <= Distance.Far; other += direction) {
    if (fit[other] > fit[distance]) return true;
  }
  return false;
}
