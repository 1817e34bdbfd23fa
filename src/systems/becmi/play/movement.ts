import { REACH } from "../compile/laws.js";
import type { Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import type { Army } from "./army.js";
import type { Battle } from "./battle.js";
import { type Creature, Stance } from "./creature.js";
import type { Queue } from "./group.js";
import { begin, complete } from "./orders.js";
import { Stage } from "./stage.js";

/** How far an order lets it go: forwards for an attack or an advance, and otherwise back. */
function paceOf(self: Creature, { action }: Order): number {
  const { movement, retreat } = self.battle.encounter.rules;
  if (action === Action.Withdraw) return Math.min(self.speed, retreat.withdrawal_feet);
  return self.speed * (action === Action.Advance || action === Action.Flee ? movement.run_times : 1);
}

/** Where it would get to if the enemy stood still. */
function goalOf(self: Creature, order: Order): number {
  return Math.min(self.back, Math.max(self.back - paceOf(self, order), order.stopAt - self.army.foe.front));
}

function isComing(self: Creature): self is Creature & { order: Order } {
  return self.order !== undefined && self.order.action <= Action.Advance;
}

/** How far a side's front would come forward. Where both sides close, their pace decides where they meet. */
function pushOf(army: Army, { items, size }: Queue): number {
  let foremost = army.front;
  for (let index = 0; index < size; index++) {
    const mover = items[index];
    if (mover.army !== army || !isComing(mover)) continue;
    const { order } = mover;
    foremost = Math.min(foremost, order.stopAt > REACH ? goalOf(mover, order) : mover.back - paceOf(mover, order));
  }
  return army.front - foremost;
}

/** The feet of open ground that the first side takes. Movers who would cross meet in between; an odd foot goes by lot. */
function firstShare(battle: Battle, movers: Queue, room: number): number {
  const first = pushOf(battle.armies[0], movers);
  const second = pushOf(battle.armies[1], movers);
  if (first + second <= room) return first;
  const share = (room * first) / (first + second);
  return Math.floor(share) + (Number.isInteger(share) ? 0 : battle.chance.die(2) - 1);
}

/** Those who were there keep their places, then come those who attack, and last those who only ran up. */
function claimOf({ ran, order }: Creature): number {
  return ran === 0 ? 2 : order?.action === Action.Advance ? 0 : 1;
}

function fitRank(battle: Battle, army: Army, afterMove: boolean): void {
  const { equals, chance, encounter } = battle;
  const { rank } = army;
  let extra = army.holding - encounter.frontage;
  if (extra <= 0) return;
  for (let claim = 0; extra > 0; claim++) {
    equals.size = 0;
    for (let index = 0; index < rank.size; index++) {
      const member = rank.items[index];
      if (member.able && member.back === army.front && (!afterMove || claimOf(member) === claim)) equals.add(member);
    }
    for (; extra > 0 && equals.size > 0; extra--) {
      const member = equals.takeAt(extra >= equals.size ? 0 : equals.lot(chance));
      member.back += REACH;
      member.ran -= REACH;
    }
  }
  army.survey();
}

/** Sends back to the second rank, by lot, those for whom there is no room in melee. */
export function fitFrontage(battle: Battle, afterMove: boolean): void {
  if (battle.armies[0].inContact) for (const army of battle.armies) fitRank(battle, army, afterMove);
}

function fallBack(battle: Battle, { items, size }: Queue): void {
  let anyone = false;
  for (let index = 0; index < size; index++) {
    const mover = items[index];
    if (mover.order === undefined || isComing(mover)) continue;
    mover.ran = -paceOf(mover, mover.order);
    mover.back -= mover.ran;
    anyone = true;
  }
  if (anyone) for (const army of battle.armies) army.survey();
}

function comeForward(battle: Battle, movers: Queue): void {
  const [first, second] = battle.armies;
  const room = Math.max(0, first.front + second.front - REACH);
  const share = firstShare(battle, movers, room);
  for (let index = 0; index < movers.size; index++) {
    const mover = movers.items[index];
    if (!isComing(mover)) continue;
    const limit = mover.side === 0 ? first.front - share : second.front - (room - share);
    mover.ran = Math.max(0, mover.back - Math.max(limit, goalOf(mover, mover.order)));
    mover.back -= mover.ran;
  }
  first.survey();
  second.survey();
}

function callReactions(battle: Battle, { rank, foe }: Army): void {
  let arrived = false;
  for (let index = 0; index < foe.rank.size; index++) arrived ||= foe.rank.items[index].ran > 0;
  for (let index = 0; arrived && index < rank.size; index++) {
    const { stance } = rank.items[index];
    if (stance === Stance.SpearSet || stance === Stance.Withdrawing) battle.enqueue(Stage.Reaction, rank.items[index]);
  }
}

/** A turn's whole movement: first those who leave, then those who come, up to the enemy's front and no farther. */
export function move(battle: Battle, movers: Queue): void {
  for (const member of battle.members) member.ran = 0;
  fallBack(battle, movers);
  comeForward(battle, movers);
  if (battle.encounter.narrow) fitFrontage(battle, true);
  for (let index = 0; index < movers.size; index++) {
    const mover = movers.items[index];
    const { order } = mover;
    if (order === undefined || (mover.ran === 0 && order.action <= Action.Disarm)) continue;
    begin(mover, order);
    battle.narrator?.moves(mover);
    if (order.action >= Action.Advance) complete(mover);
  }
  movers.clear();
  if (battle.armies[0].inContact) for (const army of battle.armies) callReactions(battle, army);
}
