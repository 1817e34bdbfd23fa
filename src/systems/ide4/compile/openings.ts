/** The part of an action's legality that the distance and the weapon in hand settle. `play/legality.ts` has the rest. */
import { Action, DISTANCES, Distance } from "../terms.js";
import type { Arm } from "./kit.js";
import type { Line } from "./lines.js";
import { Fit } from "./weapons.js";

type Intent = Pick<Line, "action" | "arm" | "anyMethod" | "needsClinch" | "mustPay">;

/** `methods` is all that can be attacked with, the weapon in hand first. */
function candidates({ arm, anyMethod }: Intent, methods: readonly Arm[]): readonly Arm[] {
  return anyMethod ? methods : methods.filter((method) => method === (arm ?? methods[0]));
}

function isOpen(intent: Intent, methods: readonly Arm[], shield: boolean, distance: Distance): boolean {
  switch (intent.action) {
    case Action.Attack:
      if (intent.needsClinch && distance !== Distance.Clinch) return false;
      return candidates(intent, methods).some(({ weapon }) => weapon.fit[distance] !== Fit.Impossible);
    case Action.Hold:
      return shield || methods[0].weapon.long;
    case Action.CloseIn:
      return distance > Distance.Clinch;
    case Action.Rush:
      return distance >= Distance.Long;
    case Action.Withdraw:
      return distance < Distance.Far;
    default:
      return true;
  }
}

/** For each arm that could be in hand, a mask of the distances at which the action is open. */
export function openings(intent: Intent, methods: readonly (readonly Arm[])[], shield: boolean): number[] {
  return methods.map((atHand) =>
    DISTANCES.reduce(
      (mask, _, distance) => (isOpen(intent, atHand, shield, distance) ? mask | (1 << distance) : mask),
      0,
    ),
  );
}

/** Whether anything else could stand in the way of someone who has no condition. */
export function isSituational(intent: Intent, methods: readonly (readonly Arm[])[], pinning: boolean): boolean {
  switch (intent.action) {
    case Action.Attack:
      return methods.some((atHand) =>
        candidates(intent, atHand).some(({ weapon, quiver }) => weapon.ranged || quiver !== undefined),
      );
    case Action.CloseIn:
    case Action.Rush:
      return pinning;
    case Action.Withdraw:
      return pinning || intent.mustPay;
    case Action.Hold:
    case Action.Rest:
      return false;
    default:
      return true;
  }
}
