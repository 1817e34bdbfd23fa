import type { Line } from "../compile/lines.js";
import { Action, Bonus, Distance, has } from "../terms.js";
import { hasConditionEndedBy, isGripped } from "./conditions.js";
import { isSurrounded } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { isUnderPressure } from "./movement.js";
import { distanceBetween, hasMethod, hasWeaponToDraw } from "./reach.js";

export function costOf(fighter: Fighter, line: Line, target: Fighter): number {
  const pressed = line.action === Action.Withdraw && isUnderPressure(fighter, target);
  return pressed ? fighter.arena.book.pressureCost : line.cost;
}

export function canPay(fighter: Fighter, line: Line, target: Fighter): boolean {
  return !line.mustPay || fighter.stamina >= costOf(fighter, line, target);
}

function canMove(fighter: Fighter): boolean {
  return !fighter.arena.book.surroundedPins || !isSurrounded(fighter);
}

/** Whoever is held must first break from the clinch. */
function canWithdraw(fighter: Fighter, distance: Distance): boolean {
  return distance < Distance.Far && canMove(fighter) && (distance === Distance.Clinch || !isGripped(fighter));
}

/** Whether the action could be taken, stamina aside. */
export function isPossible(fighter: Fighter, line: Line, target: Fighter): boolean {
  if (has(fighter.forbidden, line.action)) return false;
  switch (line.action) {
    case Action.Attack: {
      const distance = distanceBetween(fighter, target);
      return hasMethod(fighter, line, distance) && (!line.needsClinch || distance === Distance.Clinch);
    }
    case Action.Defend:
      return fighter.arena.distances.count(fighter, Distance.Clinch) === 0;
    case Action.Hold:
      return !fighter.holding && (fighter.inHand.weapon.long || fighter.profile.shield);
    case Action.CloseIn:
      return distanceBetween(fighter, target) > Distance.Clinch && canMove(fighter);
    case Action.Rush:
      return distanceBetween(fighter, target) >= Distance.Long && canMove(fighter);
    case Action.Withdraw:
      return canWithdraw(fighter, distanceBetween(fighter, target));
    case Action.Manoeuvre:
      return fighter.manoeuvre === Bonus.None;
    case Action.Swap:
      return hasWeaponToDraw(fighter, line, distanceBetween(fighter, target));
    case Action.Recover:
      return hasConditionEndedBy(fighter, Action.Recover);
    case Action.Escape:
      return fighter.profile.wayOut && canMove(fighter) && fighter.arena.distances.least(fighter) >= Distance.Long;
    case Action.TakeCover:
      return fighter.arena.stage.coverNearby;
    case Action.Intimidate:
      return target.profile.morale !== undefined;
    // Help has a target only if there is an ally to help.
    case Action.Help:
    case Action.Rest:
    case Action.Surrender:
      return true;
  }
}
