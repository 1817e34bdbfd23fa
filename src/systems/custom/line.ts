/** Members stand on one line. */
import { Status } from "../../kernel/fight.js";
import { Aim } from "../../kernel/model.js";
import { bestOf } from "../../kernel/targets.js";
import type { Variable } from "../../language/vocabulary.js";
import type { Fight, Member } from "./state.js";

export function gap(self: Member, other: Member): number {
  return Math.abs(self.position - other.position);
}

/** With no enemy in the fight, the whole length of the line. */
export function nearestGap(self: Member): number {
  const { items, size } = self.enemies.standing;
  let least = self.fight.edge + self.fight.frame.field;
  for (let index = 0; index < size && least > 0; index++) least = Math.min(least, gap(self, items[index]));
  return least;
}

export function place(member: Member, position: number): void {
  const { edge, frame }: Fight = member.fight;
  member.position = Math.max(-frame.field, Math.min(edge, position)) | 0;
}

function setDistance(self: Member, distance: number, other: Member): boolean {
  const from = other === self ? bestOf(self, self.enemies.standing, Aim.Nearest) : other;
  const before = self.position;
  if (from === undefined || self.status !== Status.Fighting) return false;
  const away = Math.sign(before - from.position) || (self.side === 0 ? -1 : 1);
  place(self, from.position + away * Math.max(0, distance));
  return self.position !== before;
}

export const DISTANCE: Variable<Member> = {
  meaning:
    "The gap to the target. With none, or with `aim: self`, to the nearest enemy. Changing it moves the one whose it is.",
  read: (self, target) => (target === self ? nearestGap(self) : gap(self, target)),
  write: setDistance,
  needsTarget: true,
  forAllies: { read: gap, write: (self, distance, ally) => ally !== self && setDistance(self, distance, ally) },
};
