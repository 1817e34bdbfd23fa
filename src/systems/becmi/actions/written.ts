import { oncePer } from "../../../diagnostics/reuse.js";
import { Status } from "../../../kernel/fight.js";
import type * as kernel from "../../../kernel/model.js";
import { engage } from "../../../kernel/targets.js";
import { actionsReached } from "../../../language/steps.js";
import type { Action } from "../action.js";
import { named } from "../data/common.js";
import type { Rules } from "../data/rules.js";
import { isAtFront, isInRank, isTarget } from "../play/line.js";
import { hasRoom } from "../play/movement.js";
import { pickAnyone, pickFromRank } from "../play/targets.js";
import * as tell from "../play/tell.js";
import type { Line, Member } from "../state.js";
import { Movement, TurnStep } from "../state.js";

/** One whose steps make an attack picks its target as an attack does. */
function pick(self: Member, line: Line): Member | undefined {
  return line.movement === Movement.Approach && line.accepts === undefined
    ? pickFromRank(self, line)
    : pickAnyone(self, line);
}

function canStillBeTarget(self: Member, target: Member, { movement }: Line): boolean {
  if (target.side === self.side) return target.status === Status.Fighting;
  return movement === Movement.Approach ? isInRank(target) : isTarget(target);
}

/** Those whose steps may come to `{ use: attack }`. */
const attacksAmong = oncePer((actions: Rules["actions"]): string[] =>
  Object.keys(actions).filter((name) => actionsReached(name, (one) => named(actions, one)?.do).has("attack")),
);

/** A designer's action is resolved in the melee step. If its target is gone by then, it takes another for whom it is legal. */
export function asBecmiAction(action: kernel.Action<Member>, all: Rules["actions"]): Action {
  const attacks = action.aim === "enemy" && attacksAmong(all).includes(action.name);
  let holds: ((self: Member, target: Member, line: Line) => number) | undefined;
  return {
    ...action,
    step: TurnStep.Melee,
    movement: attacks ? Movement.Approach : Movement.None,
    isReady: attacks ? hasRoom : undefined,
    pick,
    perform(self, chosen, line): void {
      const when = action.written?.when;
      if (when?.reads.readsTarget) holds ??= when.build();
      const target = chosen !== undefined && canStillBeTarget(self, chosen, line) ? chosen : pick(self, line);
      if (target === undefined || (target !== chosen && holds?.(self, target, line) === 0)) {
        tell.noTarget(self);
        return;
      }
      if (!attacks || isAtFront(self)) engage(self, target);
      action.perform(self, target, line);
    },
  };
}
