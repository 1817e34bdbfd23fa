/** The part of an action's legality that depends on how the fight stands. `compile/openings.ts` has the rest. */
import type { Line } from "../compile/lines.js";
import { Action, Bonus, Distance, has } from "../terms.js";
import { hasConditionEndedBy, isGripped } from "./conditions.js";
import { isSurrounded } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { isUnderPressure } from "./movement.js";
import { distanceBetween, hasMethod, hasWeaponToDraw } from "./reach.js";

export function withdrawalCost(fighter: Fighter, line: Line, target: Fighter): number {
  return isUnderPressure(fighter, target) ? fighter.arena.book.pressureCost : line.cost;
}

function canMove(fighter: Fighter): boolean {
  return !fighter.arena.book.surroundedPins || !isSurrounded(fighter);
}

/** Whoever is held must first break from the clinch. */
function canWithdraw(fighter: Fighter, line: Line, target: Fighter, stamina: number): boolean {
  if (line.mustPay && stamina < withdrawalCost(fighter, line, target)) return false;
  return canMove(fighter) && (distanceBetween(fighter, target) === Distance.Clinch || !isGripped(fighter));
}

function situationAllows(fighter: Fighter, line: Line, target: Fighter, stamina: number): boolean {
  if (has(fighter.forbidden, line.action)) return false;
  switch (line.action) {
    case Action.Attack:
      return hasMethod(fighter, line, distanceBetween(fighter, target));
    case Action.Defend:
      return fighter.arena.distances.count(fighter, Distance.Clinch) === 0;
    case Action.CloseIn:
    case Action.Rush:
      return canMove(fighter);
    case Action.Withdraw:
      return canWithdraw(fighter, line, target, stamina);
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
    default:
      return true;
  }
}

/** Whether the line would be legal with this much stamina. Most are settled by a bit and a number. */
export function isLegal(fighter: Fighter, line: Line, target: Fighter, distance: Distance, stamina: number): boolean {
  if (((line.openings[fighter.inHand.index] >> distance) & 1) === 0 || stamina < line.leastStamina) return false;
  return (!line.situational && fighter.conditions === 0) || situationAllows(fighter, line, target, stamina);
}
