/** A turn: lasting effects, morale, each member's choice, and then its steps. */

import { runDown } from "../../../kernel/conditions.js";
import { raiseForAll } from "../../../kernel/events.js";
import { NEITHER_SIDE, Status } from "../../../kernel/fight.js";
import { lot } from "../../../kernel/group.js";
import { spoken } from "../../../kernel/words.js";
import type { Listener } from "../../../language/program.js";
import { MAGIC } from "../compile/rulebook.js";
import { SAVES } from "../data/common.js";
import type { Fight, Line, Member } from "../state.js";
import { Movement, Stance, TurnStep } from "../state.js";
import { choose, isDisrupted, reconsider } from "./choice.js";
import { complete, deal, endConditions, land, landAll, succumb } from "./landing.js";
import { countPlaces, isAtFront, meleeWeapon } from "./line.js";
import { savingThrow } from "./magic.js";
import { enqueue, freeAttack, offerFreeAttacks, react } from "./melee.js";
import { checkMorale } from "./morale.js";
import { begin, move } from "./movement.js";
import * as tell from "./tell.js";

const BOTH_SIDES = 3;

/** Links those whose turn it is by `nextActor`, and gives the first. */
function callActors(fight: Fight): Member | undefined {
  const { next: now } = fight;
  let first: Member | undefined;
  let last: Member | undefined;
  let next = 0;
  let sides = 0;
  for (let member = fight.head; member !== undefined; member = member.next) {
    if (member.initiative !== now) {
      next = Math.max(next, member.initiative);
      continue;
    }
    member.initiative = 0;
    member.stance = Stance.None;
    member.nextActor = undefined;
    sides |= 1 << member.side;
    if (last === undefined) first = member;
    else last.nextActor = member;
    last = member;
  }
  fight.next = next;
  fight.sides = sides;
  return first;
}

/** Its conditions run out, are shaken off or do their damage. */
function bearConditions(self: Member): void {
  const { chance, narrator, book } = self.fight;
  const runOut = runDown(self);
  for (const { bit, rule, name } of book.conditions.known) {
    if ((self.conditions & bit) === 0) continue;
    if (runOut & bit && rule.fatal) succumb(self);
    else if (runOut & bit || (rule.ends_on_save && savingThrow(self, SAVES.indexOf(rule.ends_on_save), 0)))
      endConditions(self, bit);
    else if (rule.damage_per_round !== undefined) {
      const dice = book.damagePerRound(name);
      const rolled = chance.sum(dice);
      narrator?.giveAccount(`${spoken(name)}: ${tell.sum(dice, rolled)}`);
      deal(undefined, self, Math.max(0, rolled), MAGIC);
    }
  }
}

/** For all the `actors` at once: what it does to them lands when each has had its part. */
function raiseAtOnce(fight: Fight, listener: Listener<Member>): void {
  const { changes } = fight;
  fight.simultaneous = true;
  raiseForAll(fight, listener, fight.actors);
  if (fight.changes === changes) fight.simultaneous = false;
  else landAll(fight);
}

/** Conditions, and then on_turn, for all whose turn it is. */
function openTurn(fight: Fight, first: Member | undefined): void {
  const { actors, on, needs } = fight;
  fight.narrator?.pause();
  actors.size = 0;
  for (let actor = first; actor !== undefined; actor = actor.nextActor) {
    actors.add(actor);
    actor.isInTurn = needs.hasTurnEnd;
    if (actor.conditions === 0) continue;
    fight.simultaneous = true;
    bearConditions(actor);
  }
  if (fight.simultaneous) landAll(fight);
  if (on.turn !== undefined && !fight.over) raiseAtOnce(fight, on.turn);
}

/** on_turn_end, for those whose turn it was. */
export function closeTurn(fight: Fight): void {
  const { actors } = fight;
  actors.size = 0;
  for (let member = fight.head; member !== undefined; member = member.next) {
    if (member.isInTurn) actors.add(member);
    member.isInTurn = false;
  }
  raiseAtOnce(fight, fight.on.turn_end as Listener<Member>);
}

/** Where there are more who could fight than places to fight in, those who choose first get them: so draw lots. */
function chooseInCorridor(fight: Fight, first: Member | undefined, sides: number): void {
  const { choosing, chance, teams, stage } = fight;
  let contested = false;
  countPlaces(fight);
  for (const team of teams)
    contested ||= (sides & (1 << team.side)) !== 0 && team.places > 0 && team.able > stage.frontage;
  choosing.size = 0;
  for (let actor = first; actor !== undefined; actor = actor.nextActor) {
    if (actor.able && contested && !isAtFront(actor)) choosing.add(actor);
    else if (actor.able) choose(actor);
  }
  while (choosing.size > 0) {
    const hasPlaces = (sides & 1 && teams[0].places > 0) || (sides & 2 && teams[1].places > 0);
    choose(choosing.draw(chance, Boolean(hasPlaces)));
  }
}

/** An action with no step of its own in this turn takes hold as it is chosen. */
function takeStance(self: Member, line: Line): void {
  begin(self, line);
  self.stance = line.stance;
  self.fight.smashing ||= line.step === TurnStep.Smash;
  if (line.movement === Movement.None) complete(self);
  if (line.stance === Stance.Surrendering) land(self);
}

/** Takes up its weapon or its stance, and its place in the steps of the turn. */
function commit(self: Member, line: Line): void {
  const { step, movement, weapon } = line;
  const held = weapon !== undefined ? weapon : movement === Movement.Approach ? meleeWeapon(self) : self.held;
  if (held !== self.held) self.held = held;
  if (movement !== Movement.None && (movement !== Movement.Approach || !isAtFront(self)))
    self.fight.pending |= 1 << TurnStep.Move;
  if (line.magic !== undefined) {
    self.hpAtChoice = self.hp;
    self.spoiled = isDisrupted(self, line);
  }
  if (step < TurnStep.Smash) enqueue(self, step);
  else if (movement !== Movement.Forward) takeStance(self, line);
}

/** If anyone moves, all who attack may have to follow. */
function callMovers(fight: Fight, first: Member | undefined): void {
  for (let actor = first; actor !== undefined; actor = actor.nextActor)
    if (actor.line?.movement) enqueue(actor, TurnStep.Move);
  for (const team of fight.teams) offerFreeAttacks(team, fight);
}

/** Says whether either side checked morale. */
function rally(fight: Fight, sides: number): boolean {
  const checked = (sides & 1) !== 0 && checkMorale(fight.first, fight);
  return ((sides & 2) !== 0 && checkMorale(fight.second, fight)) || checked;
}

/** Says whether morale was checked. */
export function beginTurn(fight: Fight): boolean {
  const first = callActors(fight);
  const { sides, needs } = fight;
  if (needs.hasTurnStart) {
    openTurn(fight, first);
    if (fight.over) return false;
  }
  if (fight.round === 1 && fight.acted === 0) fight.firstMover = sides === BOTH_SIDES ? NEITHER_SIDE : sides - 1;
  fight.acted |= sides;
  const checked = needs.hasMorale === true && rally(fight, sides);
  if (checked && fight.over) return false;
  if (sides === BOTH_SIDES) {
    fight.simultaneous = true;
    fight.counts.add(fight.counted.tied_initiative, 1);
  }
  // All choose before any choice shows.
  if (fight.stage.narrow) chooseInCorridor(fight, first, sides);
  else for (let actor = first; actor !== undefined; actor = actor.nextActor) if (actor.able === true) choose(actor);
  for (let actor = first; actor !== undefined; actor = actor.nextActor)
    if (actor.line !== undefined) commit(actor, actor.line);
  if (fight.pending & (1 << TurnStep.Move)) callMovers(fight, first);
  return checked;
}

/** Smashes come last in the round, and together if both sides make them. */
export function beginSmashes(fight: Fight): void {
  let sides = 0;
  for (const member of fight.present) {
    if (member.line === undefined || member.status !== Status.Fighting) continue;
    enqueue(member, TurnStep.Smash);
    sides |= 1 << member.side;
  }
  fight.simultaneous ||= sides === BOTH_SIDES;
  fight.smashing = false;
}

function carryOut(actor: Member, chosen: Line): void {
  const line = chosen.holds !== undefined ? reconsider(actor, chosen) : chosen;
  begin(actor, line);
  line.perform(actor, actor.target, line);
  complete(actor);
}

/** Plays one member's part in the earliest step that is left, or the whole of the movement. */
export function playStep(fight: Fight): void {
  const { pending } = fight;
  const step: TurnStep = 31 - Math.clz32(pending & -pending);
  const queue = fight.queues[step];
  const left = queue.end - queue.first;
  fight.steps = 0;
  if (left < 2 || step === TurnStep.Move) fight.pending = pending & (pending - 1);
  if (step === TurnStep.Move) move(fight, queue);
  else if (left > 0) {
    const actor = queue.take(left > 1 && fight.needs.drawsOrder === true ? lot(fight.chance, left) : 0);
    if (actor.able === false) return;
    if (step === TurnStep.FreeAttack) freeAttack(actor);
    else if (step === TurnStep.Reaction) react(actor);
    else if (actor.line !== undefined) carryOut(actor, actor.line);
  }
}
