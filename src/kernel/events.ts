/** The events of every game, and raising those that have no target. */

import type { GameEvent, Handler, Listener } from "../language/program.js";
import { whole } from "../language/runtime.js";
import { Status } from "./fight.js";
import { type Group, lot } from "./group.js";
import type { Fight, Member } from "./model.js";

export const COMMON_EVENTS: Readonly<Record<string, GameEvent>> = {
  start: { meaning: "For each member, in the order of their first turns, before the first of them.", hasTarget: false },
  turn: { meaning: "As its turn begins, before its policy is read.", hasTarget: false },
  turn_end: { meaning: "As its turn ends, if it is still in the fight.", hasTarget: false },
  round_end: { meaning: "As a round ends, for all who are still in the fight.", hasTarget: false },
  down: {
    meaning: "When it comes to 0 hp or less. It falls unless it then has more. `target` did it.",
    hasTarget: true,
  },
};

export function raise<M extends Member>(handler: Handler<M> | undefined, member: M): void {
  if (handler === undefined) return;
  member.fight.steps = 0;
  member.fight.narrator?.pause();
  handler(member, member);
}

/** Takes one of those who lie above `start` on the stack of the gathered, by lot. */
export function drawGathered<M extends Member>({ gathered, chance }: Fight<M>, start: number): M | undefined {
  const { items, size } = gathered;
  if (size === start) return undefined;
  const index = start + lot(chance, size - start);
  const member = items[index];
  items[index] = items[--gathered.size];
  return member;
}

/** For several at once. Their order goes by lot wherever it can matter. */
export function raiseForAll<M extends Member>(fight: Fight<M>, listener: Listener<M>, { items, size }: Group<M>): void {
  if (!listener.reachesOthers) {
    for (let index = 0; index < size; index++) raise(listener, items[index]);
    return;
  }
  const start = fight.gathered.size;
  for (let index = size - 1; index >= 0; index--)
    if (listener.isHeardBy(items[index])) fight.gathered.add(items[index]);
  for (let member = drawGathered(fight, start); member; member = drawGathered(fight, start)) raise(listener, member);
}

/** Runs on_start for those of `order` who have just come. */
export function raiseStarts<M extends Member>(fight: Fight<M>, { items, size }: Group<M>): void {
  for (let index = 0; index < size && !fight.over; index++) {
    const member = items[index];
    if (!member.isNew || member.status !== Status.Fighting) continue;
    member.isNew = false;
    raise(fight.on.start, member);
  }
}

/** One event for the actor, and then its counterpart for the target. */
export function raisePair<M extends Member>(
  first: Handler<M> | undefined,
  second: Handler<M> | undefined,
  self: M,
  target: M,
): void {
  if (first !== undefined) first(self, target);
  if (second !== undefined) second(target, self);
}

/** What the traits have made of one of an event's values, rounded down. */
export function wholeValue({ values }: Pick<Fight, "values">, index: number): number {
  return whole(values[index], "a trait");
}

export function bothFight(self: Member, other: Member): boolean {
  return self.status === Status.Fighting && other.status === Status.Fighting;
}
