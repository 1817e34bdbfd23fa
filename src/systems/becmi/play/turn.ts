import { Way } from "../compile/laws.js";
import type { Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import type { Battle } from "./battle.js";
import { cast } from "./casting.js";
import { choose, isDisrupted, reconsider } from "./choice.js";
import { type Creature, Stance } from "./creature.js";
import { land } from "./harm.js";
import { endure } from "./lasting.js";
import { fight, freeAttack, offerFreeAttacks, react } from "./melee.js";
import { shoot } from "./missiles.js";
import { checkMorale, isShaken } from "./morale.js";
import { move } from "./movement.js";
import { begin, complete } from "./orders.js";
import { Stage } from "./stage.js";

export const BOTH_SIDES = 3;

/** Gathers those whose turn it is, and gives their sides as bits. */
function callActors(battle: Battle): number {
  const { members, actors, nextTempo: now } = battle;
  let sides = 0;
  let next = 0;
  actors.size = 0;
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    if (member.tempo === now) {
      member.tempo = 0;
      member.stance = Stance.None;
      actors.add(member);
      sides |= 1 << member.side;
    } else if (member.tempo > next) next = member.tempo;
  }
  battle.nextTempo = next;
  return sides;
}

/** Where there are more who could fight than places to fight in, those who choose first get them: so draw lots. */
function chooseInCorridor(battle: Battle, sides: number): void {
  const { actors, waiting, chance } = battle;
  const { frontage } = battle.encounter;
  let contested = false;
  for (const [side, army] of battle.armies.entries()) {
    army.places = frontage - (army.inContact ? army.holding : 0);
    contested ||= (sides & (1 << side)) !== 0 && army.places > 0 && army.able > frontage;
  }
  waiting.size = 0;
  for (let index = 0; index < actors.size; index++) {
    const actor = actors.items[index];
    if (actor.able && contested && !actor.atFront) waiting.add(actor);
    else if (actor.able) choose(actor);
  }
  while (waiting.size > 0) {
    const placesLeft = battle.armies.some(({ places }, side) => places > 0 && sides & (1 << side));
    choose(waiting.takeAt(placesLeft ? waiting.lot(chance) : 0));
  }
}

const STANCES: ReadonlyMap<Action, Stance> = new Map([
  [Action.Withdraw, Stance.Withdrawing],
  [Action.Flee, Stance.Fleeing],
  [Action.Parry, Stance.Parrying],
  [Action.SetSpear, Stance.SpearSet],
  [Action.Surrender, Stance.Surrendering],
]);

/** Actions that take hold as soon as they are chosen. */
function commitAtOnce(battle: Battle, actor: Creature, order: Order): void {
  begin(actor, order);
  actor.stance = STANCES.get(order.action) ?? Stance.None;
  if (order.arm) actor.held = order.arm;
  if (order.action <= Action.Flee) battle.pending |= 1 << Stage.Move;
  else complete(actor);
  if (order.action === Action.Surrender) land(actor);
}

function commit(battle: Battle, actor: Creature, order: Order): void {
  const { action } = order;
  if (action <= Action.Disarm) {
    actor.held = order.arm ?? actor.meleeArm;
    if (!actor.atFront) battle.pending |= 1 << Stage.Move;
    if (action === Action.Smash) {
      begin(actor, order);
      battle.smashing = true;
    } else battle.enqueue(Stage.Melee, actor);
  } else if (action === Action.Shoot) {
    actor.held = order.arm ?? actor.held;
    battle.enqueue(Stage.Missile, actor);
  } else if (action <= Action.Use) {
    actor.vigour = actor.hp;
    actor.spoiled = isDisrupted(actor, order);
    battle.enqueue(Stage.Spell, actor);
  } else if (action === Action.Advance) battle.pending |= 1 << Stage.Move;
  else commitAtOnce(battle, actor, order);
}

/** If anyone moves, all who attack may have to follow. */
function callMovers(battle: Battle): void {
  const { items, size } = battle.actors;
  for (let index = 0; index < size; index++) {
    const action = items[index].order?.action ?? Action.Wait;
    if (action <= Action.Disarm || (action >= Action.Advance && action <= Action.Flee)) {
      battle.enqueue(Stage.Move, items[index]);
    }
  }
  for (const army of battle.armies) offerFreeAttacks(battle, army);
}

/** Lasting effects, morale, and then each member's choice. Gives whether morale was checked. */
export function beginTurn(battle: Battle): boolean {
  const { actors, armies, encounter } = battle;
  const sides = callActors(battle);
  const { items, size } = actors;
  if (encounter.hasConditions) {
    battle.narrator?.pause();
    endure(battle, actors);
    if (battle.decided) return false;
  }
  if (battle.round === 1 && !armies[0].hasActed && !armies[1].hasActed) {
    battle.firstMover = sides === BOTH_SIDES ? -1 : sides - 1;
  }
  let checked = false;
  for (let side = 0; side < 2; side++) {
    if ((sides & (1 << side)) === 0) continue;
    const army = armies[side];
    army.hasActed = true;
    if (!isShaken(army)) continue;
    checkMorale(battle, army);
    checked = true;
  }
  if (sides === BOTH_SIDES) battle.beginTogether();
  // All choose before any choice shows.
  if (encounter.narrow) chooseInCorridor(battle, sides);
  else for (let index = 0; index < size; index++) if (items[index].able) choose(items[index]);
  for (let index = 0; index < size; index++) {
    const order = items[index].order;
    if (order !== undefined) commit(battle, items[index], order);
  }
  if (battle.pending & (1 << Stage.Move)) callMovers(battle);
  return checked;
}

function carryOut(actor: Creature, chosen: Order): void {
  const order = chosen.watchesArea ? reconsider(actor, chosen) : chosen;
  begin(actor, order);
  if (order.action === Action.Attack) fight(actor, order, Way.Plain);
  else if (order.action === Action.Shoot) shoot(actor, order);
  else if (order.talent !== undefined) cast(actor, order);
  else if (order.action <= Action.Disarm) fight(actor, order, order.action === Action.Smash ? Way.Smash : Way.Disarm);
  complete(actor);
}

/** Plays one member's part in the earliest stage that is left, or the whole of the movement. */
export function playStage(battle: Battle): void {
  const stage: Stage = 31 - Math.clz32(battle.pending & -battle.pending);
  const queue = battle.queues[stage];
  if (stage === Stage.Move) move(battle, queue);
  else if (queue.size > 0) {
    const actor = battle.encounter.drawsOrder ? queue.draw(battle.chance) : queue.take(0);
    if (actor.able) {
      if (stage === Stage.FreeAttack) freeAttack(actor);
      else if (stage === Stage.Reaction) react(actor);
      else if (actor.order !== undefined) carryOut(actor, actor.order);
    }
  }
  if (queue.size === 0) battle.pending &= ~(1 << stage);
}
