/** A turn: lasting effects, morale, each member's choice, and then its steps. */

import { runDown } from "../../../kernel/conditions.js";
import { raiseForAll } from "../../../kernel/events.js";
import { NEITHER_SIDE, Status } from "../../../kernel/fight.js";
import { lot } from "../../../kernel/group.js";
import { spoken } from "../../../kernel/words.js";
import type { Handler } from "../../../language/program.js";
import type { Action } from "../action.js";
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

/** Gathers those whose turn it is, and gives their sides as bits. */
function callActors(fight: Fight): number {
  const { teams, actors, next: now } = fight;
  let sides = 0;
  let next = 0;
  actors.size = 0;
  for (let side = 0; side < 2; side++) {
    const { items, size } = teams[side].standing;
    for (let index = 0; index < size; index++) {
      const member = items[index];
      if (member.initiative === now) {
        member.initiative = 0;
        member.stance = Stance.None;
        actors.add(member);
        sides |= 1 << side;
      } else next = Math.max(next, member.initiative);
    }
  }
  fight.next = next;
  return sides;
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

/** Conditions, and then on_turn, for all whose turn it is at once. */
function openTurn(fight: Fight): void {
  const { actors, on, needs } = fight;
  fight.narrator?.pause();
  for (let index = 0; index < actors.size; index++) {
    const actor = actors.items[index];
    actor.isInTurn = needs.hasTurnEnd;
    if (actor.conditions === 0) continue;
    fight.simultaneous = true;
    bearConditions(actor);
  }
  if (fight.simultaneous) landAll(fight);
  if (on.turn === undefined || fight.over) return;
  fight.simultaneous = true;
  raiseForAll(fight, "turn", on.turn, actors);
  landAll(fight);
}

/** on_turn_end, for those whose turn it was. */
export function closeTurn(fight: Fight): void {
  const { actors, present } = fight;
  actors.size = 0;
  for (let index = 0; index < present.length; index++) {
    if (present[index].isInTurn) actors.add(present[index]);
    present[index].isInTurn = false;
  }
  fight.simultaneous = true;
  raiseForAll(fight, "turn_end", fight.on.turn_end as Handler<Member>, actors);
  landAll(fight);
}

/** Where there are more who could fight than places to fight in, those who choose first get them: so draw lots. */
function chooseInCorridor(fight: Fight, sides: number): void {
  const { actors, choosing, chance, teams, stage } = fight;
  let contested = false;
  countPlaces(fight);
  for (const team of teams)
    contested ||= (sides & (1 << team.side)) !== 0 && team.places > 0 && team.able > stage.frontage;
  choosing.size = 0;
  for (let index = 0; index < actors.size; index++) {
    const actor = actors.items[index];
    if (actor.able && contested && !isAtFront(actor)) choosing.add(actor);
    else if (actor.able) choose(actor);
  }
  while (choosing.size > 0) {
    const hasPlaces = (sides & 1 && teams[0].places > 0) || (sides & 2 && teams[1].places > 0);
    choose(choosing.draw(chance, Boolean(hasPlaces)));
  }
}

/** Takes up its weapon or its stance, and its place in the steps of the turn. */
function commit(self: Member, line: Line): void {
  const { fight } = self;
  const { step, movement, weapon } = line;
  const held = weapon ?? (movement === Movement.Approach ? meleeWeapon(self) : self.held);
  if (held !== self.held) self.held = held;
  if (movement !== Movement.None && (movement !== Movement.Approach || !isAtFront(self)))
    fight.pending |= 1 << TurnStep.Move;
  if (line.magic !== undefined) {
    self.hpAtChoice = self.hp;
    self.spoiled = isDisrupted(self, line);
  }
  if (step < TurnStep.Smash) enqueue(self, step);
  else if (movement !== Movement.Forward) {
    begin(self, line);
    self.stance = line.stance;
    fight.smashing ||= step === TurnStep.Smash;
    if (movement === Movement.None) complete(self);
    if (line.stance === Stance.Surrendering) land(self);
  }
}

/** If anyone moves, all who attack may have to follow. */
function callMovers(fight: Fight): void {
  const { items, size } = fight.actors;
  for (let index = 0; index < size; index++) if (items[index].line?.movement) enqueue(items[index], TurnStep.Move);
  for (const team of fight.teams) offerFreeAttacks(team, fight);
}

/** Says whether morale was checked. */
export function beginTurn(fight: Fight): boolean {
  const { actors, teams, needs } = fight;
  const sides = callActors(fight);
  const { items, size } = actors;
  if (needs.hasConditions || needs.hasTraits) {
    openTurn(fight);
    if (fight.over) return false;
  }
  if (fight.round === 1 && sides !== 0 && !teams[0].hasActed && !teams[1].hasActed)
    fight.firstMover = sides === BOTH_SIDES ? NEITHER_SIDE : sides - 1;
  let checked = false;
  for (let side = 0; side < 2; side++) {
    if ((sides & (1 << side)) === 0) continue;
    teams[side].hasActed = true;
    if (checkMorale(teams[side], fight)) checked = true;
  }
  if (checked && fight.over) return false;
  if (sides === BOTH_SIDES) {
    fight.simultaneous = true;
    fight.counts.add(fight.counted.tied_initiative, 1);
  }
  // All choose before any choice shows.
  if (fight.stage.narrow) chooseInCorridor(fight, sides);
  else for (let index = 0; index < size; index++) if (items[index].able) choose(items[index]);
  for (let index = 0; index < size; index++) {
    const { line } = items[index];
    if (line !== undefined) commit(items[index], line);
  }
  if (fight.pending & (1 << TurnStep.Move)) callMovers(fight);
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
  (line.action as Action).perform(actor, actor.target, line);
  complete(actor);
}

/** Plays one member's part in the earliest step that is left, or the whole of the movement. */
export function playStep(fight: Fight): void {
  const step: TurnStep = 31 - Math.clz32(fight.pending & -fight.pending);
  const queue = fight.queues[step];
  fight.steps = 0;
  if (step === TurnStep.Move) move(fight, queue);
  else if (queue.end > 0) {
    const actor = queue.take(fight.needs.drawsOrder ? lot(fight.chance, queue.end - queue.first) : 0);
    if (actor.able) {
      if (step === TurnStep.FreeAttack) freeAttack(actor);
      else if (step === TurnStep.Reaction) react(actor);
      else if (actor.line !== undefined) carryOut(actor, actor.line);
    }
  }
  if (queue.end === 0) fight.pending &= ~(1 << step);
}
