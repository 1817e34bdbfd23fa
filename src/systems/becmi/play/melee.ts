import type { Dice } from "../../../chance/dice.js";
import type { Slot } from "../../../kernel/counts.js";
import type { Blow } from "../compile/arms.js";
import { Way } from "../compile/laws.js";
import { Aim, type Order } from "../compile/orders.js";
import { Action } from "../sheet.js";
import type { Army } from "./army.js";
import { D20, dealHit, neededRoll, rollAttack } from "./attacks.js";
import type { Battle } from "./battle.js";
import { type Creature, Stance } from "./creature.js";
import type { Group } from "./group.js";
import { land, wound } from "./harm.js";
import { Stage } from "./stage.js";
import { bestOf, canTouch, pickInMelee, sift } from "./targets.js";

function strike(attacker: Creature, target: Creature, blow: Blow, way: Way): boolean {
  const face = rollAttack(attacker, target, blow, way);
  if (face > 0) dealHit(attacker, target, blow, way, face);
  return face > 0;
}

/** The target that it chose while that one still stands in reach, and then the policy's next. */
function targetInReach(self: Creature, order: Order, chosen: Creature | undefined): Creature | undefined {
  if (!self.atFront) return undefined;
  return chosen?.army.inRank(chosen) ? chosen : pickInMelee(self, order.aim, order.action === Action.Disarm);
}

function disarm(attacker: Creature, target: Creature, blow: Blow): void {
  if (rollAttack(attacker, target, blow, Way.Disarm) < 0) return;
  const { battle } = attacker;
  const { profile, held, stock } = target;
  const least = profile.dexterity + profile.dexterityModifier - attacker.profile.dexterityModifier + 1;
  const dropped = battle.chance.reaches(D20, least) && stock[held.index] > 0;
  battle.narrator?.grip(target, least, dropped);
  if (!dropped) return;
  battle.counters.add(battle.coverage.disarmed, 1);
  // Without the bow, its arrows are no use.
  stock[held.index] = held.blows.length > 0 ? stock[held.index] - 1 : 0;
  land(target);
}

function hug(attacker: Creature, target: Creature, dice: Dice): void {
  const { battle } = attacker;
  const rolled = battle.chance.sum(dice);
  battle.counters.add(battle.coverage.hug, 1);
  wound(attacker, target, rolled, "", battle.narrator?.sum(dice, rolled, [], "hug"));
}

function mayStrikeAgain(self: Creature, target: Creature, blow: Blow): boolean {
  const { battle } = self;
  const easy = neededRoll(self, target, blow, Way.Plain) <= battle.encounter.rules.attack.extra_attacks_need;
  if (easy) battle.counters.add(battle.coverage.extra_attack, 1);
  return easy;
}

/** Every melee attack that it has. A smash or a disarm is one blow in place of them all. */
export function fight(self: Creature, order: Order, way: Way): void {
  const { blows } = self.held;
  let target = targetInReach(self, order, self.target);
  if (target === undefined) self.battle.narrator?.noTarget(self);
  else if (way === Way.Disarm) disarm(self, target, blows[0]);
  else {
    if (way === Way.Smash) self.battle.counters.add(self.battle.coverage.smash, 1);
    const count = way === Way.Smash ? 1 : blows.length * self.modifiers.attacksTimes;
    let lastHit = strike(self, target, blows[0], way) ? target : undefined;
    for (let index = 1; index < count; index++) {
      const blow = blows[index % blows.length];
      target = targetInReach(self, order, target);
      if (target === undefined) return;
      const hit: boolean = (!blow.extra || mayStrikeAgain(self, target, blow)) && strike(self, target, blow, way);
      if (hit && blow.hug && lastHit === target && target.hp > 0) hug(self, target, blow.hug);
      lastHit = hit ? target : undefined;
    }
  }
}

function isLeaving({ order, able }: Creature): boolean {
  return able && order !== undefined && order.action >= Action.Withdraw && order.action <= Action.Flee;
}

function turnsItsBack(enemy: Creature, leaver: Creature): boolean {
  return isLeaving(leaver) && leaver.stance !== Stance.Withdrawing && canTouch(enemy, leaver, false);
}

/** When a whole front rank leaves, each enemy in reach may strike one who turns its back. */
export function offerFreeAttacks(battle: Battle, { rank, foe, inContact }: Army): void {
  if (!inContact || foe.surprised || !battle.encounter.rules.retreat.free_attack) return;
  let backs = 0;
  for (let index = 0; index < rank.size; index++) {
    const member = rank.items[index];
    if (member.able && !isLeaving(member)) return;
    if (member.able && member.stance !== Stance.Withdrawing) backs++;
  }
  for (let index = 0; backs > 0 && index < foe.rank.size; index++) {
    const enemy = foe.rank.items[index];
    if (enemy.able && !isLeaving(enemy)) battle.enqueue(Stage.FreeAttack, enemy);
  }
}

function strikeOutOfTurn(self: Creature, pool: Group, way: Way, count: Slot): void {
  const blow = (way === Way.SetSpear ? self.held : self.meleeArm).blows.at(0);
  const target = blow && self.atFront ? bestOf(self, pool, Aim.Random) : undefined;
  if (!blow || !target) return;
  self.battle.counters.add(count, 1);
  strike(self, target, blow, way);
}

export function freeAttack(self: Creature): void {
  const leavers = sift(self, self.army.foe.rank, turnsItsBack, undefined);
  strikeOutOfTurn(self, leavers, Way.Free, self.battle.coverage.free_attack);
}

function hasRun(self: Creature, enemy: Creature, feet: number): boolean {
  return enemy.able && enemy.ran >= feet && canTouch(self, enemy, false);
}

/** A set spear meets a charge, and one who withdrew meets whoever follows, before either can strike. */
export function react(self: Creature): void {
  const { coverage, encounter } = self.battle;
  const set = self.stance === Stance.SpearSet;
  const arrivals = sift(self, self.army.foe.rank, hasRun, set ? Math.max(1, encounter.rules.attack.charge_feet) : 1);
  if (arrivals.size > 0) self.stance = Stance.None;
  if (set) strikeOutOfTurn(self, arrivals, Way.SetSpear, coverage.set_spear_attack);
  else strikeOutOfTurn(self, arrivals, Way.Riposte, coverage.withdrawal_attack);
}
