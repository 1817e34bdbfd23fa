import type { Variable } from "../../language/vocabulary.js";
import type { Member } from "./state.js";

function actionsLeft(self: Member): number {
  const { order, cursor, actionsLeft: left } = self.fight;
  return left > 0 && order.items[cursor] === self ? left : 0;
}

export const ACTIONS_LEFT: Variable<Member> = {
  meaning: "The actions left in its turn, once the present one is paid for; 0 at any other time. It never rises.",
  yields: true,
  read: actionsLeft,
  // If it could rise, a turn might never end.
  write(self: Member, value: number): boolean {
    const left = Math.max(0, value);
    if (left >= actionsLeft(self)) return false;
    self.fight.actionsLeft = left;
    return true;
  },
};
