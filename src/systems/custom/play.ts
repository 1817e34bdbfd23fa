/** A turn: on_turn, actions for as long as there are any, and on_turn_end. */

import { fallIfSpent } from "../../kernel/effects.js";
import { raise } from "../../kernel/events.js";
import { Progress, STATUS_NAMES, Status } from "../../kernel/fight.js";
import type { Mechanics } from "../../kernel/model.js";
import { countAction } from "../../kernel/priority-list.js";
import { engage, unsettle } from "../../kernel/targets.js";
import { beginRound, nextTurn, notePlaces, restoreOrder, rollOrder } from "../../kernel/turn-order.js";
import { gap, nearestGap, place } from "./line.js";
import type { Count } from "./state.js";
import { type Fight, type Line, type Member, STATE } from "./state.js";

function countOf(count: Count<Member>, self: Member): number {
  return typeof count === "number" ? count : count(self, self);
}

export function canAfford(self: Member, line: Line): boolean {
  const uses = countOf(line.uses, self);
  return uses < 1 ? self.fight.taken[line.free] === 0 : uses <= self.fight.actionsLeft;
}

function tellAction(self: Member, target: Member, line: Line): void {
  const { action, position, entry } = line;
  const text = `${self.name} ${action.tell(self, target, line)} — entry ${position + 1}${entry.when === undefined ? "" : `, as ${entry.when}`}`;
  const facts = { action: action.name, line: position, target: target === self ? null : target.name, hp: self.hp };
  self.fight.narrator?.headline("action", self, text, facts);
}

/** Says whether any entry could be taken. */
function act(self: Member): boolean {
  const { fight, policy } = self;
  unsettle(self);
  const line = policy.choose(self, policy.lines, 0);
  if (line === undefined) return false;
  const target = fight.target as Member;
  const uses = countOf(line.uses, self);
  if (uses < 1) {
    fight.taken[line.free] = 1;
    fight.mayHaveTaken = true;
  } else fight.actionsLeft -= uses;
  countAction(self, line);
  if (fight.narrator !== undefined) tellAction(self, target, line);
  engage(self, target);
  fight.run(line.body, self, target);
  return true;
}

function canGoOn({ status, fight }: Member): boolean {
  return status === Status.Fighting && fight.over === false;
}

/** Plays the turn up to the end of its next action. Says whether it is over. */
function playAction(self: Member): boolean {
  const { fight } = self;
  const begins = fight.actionsLeft === 0;
  if (begins) {
    fight.steps = 0;
    fight.narrator?.pause();
    if (fight.on.turn !== undefined) {
      raise(fight.on.turn, self);
      if (!canGoOn(self)) return true;
    }
    fight.actionsLeft = Math.max(0, countOf(fight.frame.actions, self));
  }
  if (fight.actionsLeft > 0 && act(self) === true) {
    if (fight.actionsLeft > 0 && canGoOn(self)) return false;
  } else if (begins) fight.narrator?.headline("turn_lost", self, `${self.name} can do nothing`);
  fight.actionsLeft = 0;
  if (fight.mayHaveTaken) for (let free = 0; free < fight.taken.length; free++) fight.taken[free] = 0;
  fight.mayHaveTaken = false;
  if (fight.on.turn_end !== undefined && canGoOn(self)) raise(fight.on.turn_end, self);
  return true;
}

export const MECHANICS: Mechanics<Member> = {
  state: STATE,
  open(fight: Fight): void {
    const { present, distance, frame } = fight;
    fight.edge = Math.max(0, distance) + frame.field;
    for (let index = 0; index < present.length; index++) {
      const member = present[index];
      place(member, member.side === 0 ? -member.profile.behind : Math.max(0, distance) + member.profile.behind);
    }
    rollOrder(fight);
  },
  beginRound,
  play: (fight: Fight) => (playAction(fight.order.items[fight.cursor]) === true ? nextTurn(fight) : Progress.Playing),
  gap,
  nearestGap,
  hpChanged(): void {},
  land: fallIfSpent,
  left(member: Member): void {
    const how = STATUS_NAMES[member.status];
    member.fight.narrator?.detail("out", member, `${member.name} ${how === "down" ? "is" : "has"} ${how}`, { how });
  },
  tidy: notePlaces,
  restore: restoreOrder,
  showGap: (a, b) => ({ label: String(gap(a, b)), share: Math.min(1, gap(a, b) / (a.fight.frame.farthest || 1)) }),
  notes: () => [],
};
