import { lot } from "../../../kernel/group.js";
import { countAction } from "../../../kernel/priority-list.js";
import type { Action } from "../action.js";
import { Feet } from "../data/common.js";
import type { Fight, Line, Member, Team } from "../state.js";
import { Movement, Stance, TurnStep } from "../state.js";
import { hasYetToAct, safeGap } from "./approach.js";
import { isInArea } from "./areas.js";
import { complete } from "./landing.js";
import { areInContact, distanceToFront, fitFrontage, foeOf, isAtFront, speedOf, survey } from "./line.js";
import { enqueue } from "./melee.js";
import type { Queue } from "./queue.js";
import * as tell from "./tell.js";

/** How far its action lets it go. */
function paceOf(self: Member, line: Line): number {
  return (line.action as Action).pace?.(self) ?? speedOf(self);
}

/** How near it will come. */
function stopOf({ allies, enemies, back, heldBack }: Member, { stopAt, isWary }: Line): number {
  const isWaiting = isWary && !(heldBack && back + enemies.front <= allies.keepOff);
  return isWaiting ? Math.max(stopAt, allies.keepOff) : stopAt;
}

/** Where it would get to if the enemy stood still. */
function goalOf(self: Member, line: Line): number {
  return Math.min(self.back, Math.max(self.back - paceOf(self, line), stopOf(self, line) - self.enemies.front));
}

function isComing(self: Member): self is Member & { line: Line } {
  return self.line !== undefined && self.line.movement !== Movement.Back && self.enemies.standing.size > 0;
}

export function hasPlace(self: Member): boolean {
  return !self.fight.stage.narrow || self.allies.places > 0;
}

/** Whether the frontage has room for it, however far off the enemy is. */
export function hasRoom(self: Member): boolean {
  return hasPlace(self) || isAtFront(self);
}

/** Whether it is in reach of the enemy, or can get there in this turn. */
export function canStrike(self: Member): boolean {
  const short = self.back + self.enemies.front - Feet.Reach;
  return short <= 0 || (short <= speedOf(self) && hasPlace(self));
}

/** With the front rank full, nobody comes nearer than the second. */
export function canComeNearer(self: Member, stopAt: number): boolean {
  return (
    speedOf(self) > 0 &&
    self.enemies.standing.size > 0 &&
    self.back + self.enemies.front > Math.max(stopAt, hasPlace(self) ? Feet.Reach : 2 * Feet.Reach)
  );
}

/** An action counts, and is told, when it starts: one that the end of the fight forestalls was never taken. */
export function begin(actor: Member, line: Line): void {
  if (actor.begun) return;
  actor.begun = true;
  countAction(actor, line);
  if (actor.fight.narrator !== undefined) tell.action(actor, line);
}

/** How far a side's front would come forward. Where both sides close, their pace decides where they meet. */
function pushOf(team: Team, { items, end }: Queue<Member>): number {
  let foremost = team.front;
  for (let index = 0; index < end; index++) {
    const mover = items[index];
    if (mover.allies !== team || !isComing(mover)) continue;
    const { line } = mover;
    foremost = Math.min(
      foremost,
      stopOf(mover, line) > Feet.Reach ? goalOf(mover, line) : mover.back - paceOf(mover, line),
    );
  }
  return team.front - foremost;
}

/** The feet of open ground that the first side takes. Movers who would cross meet in between; an odd foot goes by lot. */
function firstShare({ teams, chance }: Fight, movers: Queue<Member>, room: number): number {
  const [first, second] = [pushOf(teams[0], movers), pushOf(teams[1], movers)];
  if (first + second <= room) return first;
  const share = (room * first) / (first + second);
  return Math.floor(share) + (Number.isInteger(share) ? 0 : lot(chance, 2));
}

function fallBack(fight: Fight, { items, end }: Queue<Member>): void {
  let anyone = false;
  for (let index = 0; index < end; index++) {
    const mover = items[index];
    if (mover.line?.movement !== Movement.Back) continue;
    mover.ran = 0 - paceOf(mover, mover.line);
    mover.back -= mover.ran;
    anyone = true;
  }
  if (anyone) for (const team of fight.teams) survey(team, fight);
}

/** One who has held back for nothing goes on, so that nobody stalls. */
function settleKeepOff(team: Team, foe: Team, fight: Fight, { items, end }: Queue<Member>): void {
  const gap = team.front + foe.front;
  let [soonest, slowest] = [Number.POSITIVE_INFINITY, 0];
  let hasAllHeldBack = true;
  team.keepOff = 0;
  for (let index = 0; index < end; index++) {
    const mover = items[index];
    if (mover.allies !== team || !mover.line?.isWary) continue;
    const left = goalOf(mover, mover.line) + foe.front;
    soonest = Math.min(soonest, left);
    if (mover.back <= team.front && mover.line.stopAt === Feet.Reach) slowest = Math.max(slowest, left);
    hasAllHeldBack &&= mover.heldBack;
  }
  if (soonest === Number.POSITIVE_INFINITY || gap <= Feet.Reach) return;
  const arrival = Math.max(soonest, slowest);
  team.keepOff = safeGap(team, foe, fight, gap, arrival);
  if (hasAllHeldBack && team.keepOff >= gap) team.keepOff = safeGap(team, foe, fight, gap - 1, arrival);
}

/** Friends do not run into the area that one of them has just chosen for a spell or a power. */
function keepClear(fight: Fight, movers: Queue<Member>): void {
  const { items, end } = fight.queues[TurnStep.Spell];
  for (let place = 0; place < end; place++) {
    const caster = items[place];
    const { line, target } = caster;
    if (!line?.holds || !line.magic?.area || !target || line.holds(caster, target, line)) continue;
    for (let index = 0; index < movers.end; index++) {
      const mover = movers.items[index];
      if (mover.side !== caster.side || mover.ran <= 0 || !isInArea(caster, line.magic, target, mover)) continue;
      mover.back += mover.ran;
      mover.ran = 0;
      if (fight.narrator !== undefined) tell.keepsClear(mover, caster, line.magic.name);
    }
    survey(caster.allies, fight);
  }
}

/** Once a side has come nearer, the other may hold back anew. */
function regroup(team: Team, { standing }: Team, fight: Fight): void {
  const { front } = team;
  survey(team, fight);
  for (let index = 0; team.front < front && index < standing.size; index++) standing.items[index].heldBack = false;
}

function comeForward(fight: Fight, movers: Queue<Member>): void {
  const [first, second] = fight.teams;
  const room = Math.max(0, first.front + second.front - Feet.Reach);
  settleKeepOff(first, second, fight, movers);
  settleKeepOff(second, first, fight, movers);
  const isEarly = first.keepOff > 0 ? hasYetToAct(second) : second.keepOff > 0 && hasYetToAct(first);
  const share = firstShare(fight, movers, room);
  for (let index = 0; index < movers.end; index++) {
    const mover = movers.items[index];
    if (!isComing(mover)) continue;
    const limit = mover.side === 0 ? first.front - share : second.front - (room - share);
    mover.ran = Math.max(0, mover.back - Math.max(limit, goalOf(mover, mover.line)));
    const stop = stopOf(mover, mover.line);
    mover.back -= mover.ran;
    mover.heldBack = isEarly && stop > mover.line.stopAt && mover.back + mover.enemies.front <= stop;
  }
  regroup(first, second, fight);
  regroup(second, first, fight);
}

function callReactions({ rank }: Team, foe: Team): void {
  let arrived = false;
  for (let index = 0; index < foe.rank.size; index++) arrived ||= foe.rank.items[index].ran > 0;
  for (let index = 0; arrived && index < rank.size; index++) {
    const { stance } = rank.items[index];
    if (stance === Stance.SpearSet || stance === Stance.Withdrawing) enqueue(rank.items[index], TurnStep.Reaction);
  }
}

/** A turn's whole movement: first those who leave, then those who come, up to the enemy's front and no farther. */
export function move(fight: Fight, movers: Queue<Member>): void {
  for (const member of fight.present) member.ran = 0;
  fallBack(fight, movers);
  comeForward(fight, movers);
  keepClear(fight, movers);
  fitFrontage(fight, true);
  for (let index = 0; index < movers.end; index++) {
    const mover = movers.items[index];
    const { line } = mover;
    if (line === undefined || (mover.ran === 0 && line.movement === Movement.Approach)) continue;
    begin(mover, line);
    if (fight.narrator !== undefined)
      tell.moves(
        mover,
        line.isWary && mover.ran < paceOf(mover, line) && distanceToFront(mover) <= mover.allies.keepOff,
      );
    if (line.step === TurnStep.None) complete(mover);
  }
  movers.clear();
  if (!areInContact(fight)) return;
  for (const member of fight.present) member.heldBack = false;
  for (const team of fight.teams) callReactions(team, foeOf(team, fight));
}
