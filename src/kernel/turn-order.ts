/** The order of turns, in a game whose members act one at a time. */

import { raiseStarts } from "./events.js";
import { isIn, NEITHER_SIDE, Progress, Status } from "./fight.js";
import { type Group, lot } from "./group.js";
import type { Fight, Member, Team } from "./model.js";
import { fieldsOf, type Values } from "./state.js";
import { lowest } from "./targets.js";

const { whole, derived } = fieldsOf();

export const PLACE_STATE = {
  place: whole({ meaning: "Its place in the order of turns, from 1. 0 if it has none.", max: 1023 }),
  initiative: derived<number>("What it last rolled for its place.", 0),
};

export const ORDER_STATE = { cursor: whole({ meaning: "How many in the order have had their turn.", max: 1023 }) };

export interface Placed extends Member, Values<typeof PLACE_STATE> {}

export interface Initiative<M> {
  readonly everyRound: boolean;
  readonly bySide: boolean;
  /** The higher goes first. */
  roll(member: M): number;
  /** A whole side's roll is made by whoever has most of this. */
  quickness(member: M): number;
}

export interface Ordered<M> extends Fight<M>, Values<typeof ORDER_STATE> {
  readonly order: Group<M>;
  readonly initiative: Initiative<M>;
}

/** Shell's sort, which allocates nothing: the highest first, and equals in listed order. */
export function sortByInitiative<M extends Member & { initiative: number }>({ items, size }: Group<M>): void {
  for (let gap = (size / 3 + 1) | 0; gap > 0; gap = gap === 1 ? 0 : (gap / 3 + 1) | 0) {
    for (let index = gap; index < size; index++) {
      const member = items[index];
      let place = index;
      for (; place >= gap; place -= gap) {
        const other = items[place - gap];
        if ((other.initiative - member.initiative || member.index - other.index) > 0) break;
        items[place] = other;
      }
      items[place] = member;
    }
  }
}

/** Each takes a place by lot among those that it ties with, which shuffles every tie fairly. */
export function shuffleTies<M extends Member & { initiative: number }>({ items, size }: Group<M>): void {
  for (let index = 1, tieStart = 0; index < size; index++) {
    const member = items[index];
    if (member.initiative !== items[tieStart].initiative) tieStart = index;
    const place = tieStart + lot(member.fight.chance, index - tieStart + 1);
    items[index] = items[place];
    items[place] = member;
  }
}

const slowness = <M extends Placed>({ fight }: M, member: M): number =>
  -(fight as Ordered<M>).initiative.quickness(member);

/** The quickest who is there rolls or, while nobody is, the quickest who is on the way. */
function rollFor<M extends Placed>({ initiative, present, candidates, chance }: Ordered<M>, team: Team<M>): number {
  candidates.size = 0;
  const status = team.standing.size > 0 ? Status.Fighting : Status.Waiting;
  for (const member of present) if (member.allies === team && member.status === status) candidates.add(member);
  return initiative.roll(lowest(candidates.items[0], candidates, slowness).any(chance) as M);
}

function sideThatLeads<M extends Placed>(fight: Ordered<M>): number {
  const { chance } = fight;
  const lead = rollFor(fight, fight.first) - rollFor(fight, fight.second);
  return lead === 0 ? lot(chance, 2) : lead > 0 ? 0 : 1;
}

/** Each group that acts as one has taken a place by its first member, who is now followed by the rest. */
function bringGroups<M extends Placed>({ order, members, candidates: leaders }: Ordered<M>): void {
  leaders.size = 0;
  for (let index = 0; index < order.size; index++) leaders.add(order.items[index]);
  order.size = 0;
  for (let index = 0; index < leaders.size; index++) {
    const { profile, index: from } = leaders.items[index];
    const end = profile.actsAsOne ? profile.first + profile.listed.count : from + 1;
    for (let at = from; at < end; at++) if (isIn(members[at])) order.add(members[at]);
  }
}

/** Rolls the order of all who are in the fight, or on their way. */
export function rollOrder<M extends Placed>(fight: Ordered<M>): void {
  const { order, initiative, narrator } = fight;
  order.size = fight.cursor = 0;
  if (fight.over) return;
  narrator?.headline("initiative", undefined, "Initiative", {}, true);
  const first = initiative.bySide ? sideThatLeads(fight) : NEITHER_SIDE;
  let group = -1;
  for (let member = fight.head; member !== undefined; member = member.next) {
    if (!isIn(member) || member.entry === group) continue;
    if (member.profile.actsAsOne) group = member.entry;
    member.initiative = initiative.bySide ? Number(member.side === first) : initiative.roll(member);
    order.add(member);
  }
  sortByInitiative(order);
  shuffleTies(order);
  if (group >= 0) bringGroups(fight);
  if (narrator === undefined) return;
  const names = order.list().map(({ name }) => name);
  narrator.detail("order", undefined, `Order of turns: ${names.join(", ")}`, { order: names });
}

function skipThoseOut<M extends Placed>(fight: Ordered<M>, from: number): Progress {
  const { items, size } = fight.order;
  let cursor = from;
  while (cursor < size && items[cursor].status !== Status.Fighting) cursor++;
  if (cursor < size) {
    fight.cursor = cursor;
    return Progress.Playing;
  }
  fight.cursor = 0;
  if (fight.initiative.everyRound) fight.order.size = 0;
  return Progress.RoundOver;
}

/** Gives how the step ends, or nothing if it goes on with the turn of the one at `cursor`. */
export function beginRound<M extends Placed>(fight: Ordered<M>): Progress | undefined {
  const rolls = fight.order.size === 0;
  if (rolls) rollOrder(fight);
  if (fight.needs.hasStartEvent) raiseStarts(fight, fight.order);
  const progress = skipThoseOut(fight, 0);
  if (fight.round === 1 && progress === Progress.Playing) fight.firstMover = fight.order.items[fight.cursor].side;
  // A new order is a step of its own, which spares the solver a turn for each way to roll it.
  return progress !== Progress.Playing || rolls || fight.over ? progress : undefined;
}

export function nextTurn<M extends Placed>(fight: Ordered<M>): Progress {
  return skipThoseOut(fight, fight.cursor + 1);
}

/** Before a save: numbers those who will have another turn in this order. */
export function notePlaces<M extends Placed>(fight: Ordered<M>): void {
  const { order, present, cursor } = fight;
  const { items, size } = order;
  for (let index = 0; index < present.length; index++) present[index].place = 0;
  order.size = fight.cursor = 0;
  for (let index = fight.initiative.everyRound ? cursor : 0; index < size && !fight.over; index++) {
    if (!isIn(items[index])) continue;
    if (index < cursor) fight.cursor++;
    order.add(items[index]);
    items[index].place = order.size;
  }
}

/** After a load. */
export function restoreOrder<M extends Placed>({ order, present }: Ordered<M>): void {
  order.size = 0;
  for (let index = 0; index < present.length; index++) {
    const member = present[index];
    if (member.place === 0) continue;
    order.items[member.place - 1] = member;
    order.size++;
  }
}
