import type { Dice } from "../../../chance/dice.js";
import { Status } from "../../../kernel/fight.js";
import { REACH } from "../compile/laws.js";
import { Trigger } from "./army.js";
import type { Battle } from "./battle.js";
import { type Creature, Stance } from "./creature.js";
import { fitFrontage } from "./movement.js";
import { complete } from "./orders.js";

/** Ends conditions. Like all that happens to a creature, it takes hold when it lands. */
export function lift(target: Creature, conditions: number): void {
  const { encounter, narrator } = target.battle;
  target.conditions &= ~conditions;
  for (const condition of encounter.book.inPlay) {
    if ((conditions & condition.bit) === 0) continue;
    target.timers[condition.index] = 0;
    narrator?.loses(target, condition);
  }
}

/** Gives the damage that counts as dealt: none of it beyond the target's hp. */
export function takeHp(target: Creature, damage: number): number {
  const before = target.hp;
  if (damage <= 0) return 0;
  target.hp = before - damage;
  target.army.shake(Trigger.FirstDamage);
  return Math.min(damage, Math.max(0, before));
}

/** Takes hit points. `source` is missing where nobody struck, and `account` is how a replay adds the damage up. */
export function wound(
  source: Creature | undefined,
  target: Creature,
  damage: number,
  kind: string,
  account?: string,
): void {
  const { battle } = target;
  const before = target.hp;
  const dealt = takeHp(target, damage);
  battle.narrator?.wounded(target, before, account);
  if (damage <= 0) return;
  if (source?.side === target.side) battle.counters.add(battle.coverage.friendly_fire, 1);
  else if (source) battle.counters.add(source.slots.damage, dealt);
  target.hurtThisRound = true;
  if (target.felt !== 0) {
    if (target.modifiers.regenerationExcept.includes(kind)) target.scars += damage;
    lift(target, target.felt & target.conditions & battle.encounter.book.endsOnDamage);
  }
  land(target);
}

export function heal(target: Creature, amount: number, dice?: Dice): void {
  const before = target.hp;
  target.hp = Math.min(target.maxHp, before + Math.max(0, amount));
  target.scars = Math.min(target.scars, target.maxHp - target.hp);
  target.battle.narrator?.healed(target, before, amount, dice);
}

/** Poison, or the like, has run its course. */
export function succumb(target: Creature): void {
  target.battle.narrator?.succumbs(target);
  target.hp = Math.min(target.hp, target.profile.deadAt);
}

function isDoomed({ conditions, battle }: Creature): boolean {
  return conditions !== 0 && battle.encounter.book.modifiers(conditions).fatal;
}

/** Takes a creature out of the fight. One who carries a fatal condition away dies of it. */
export function leave(target: Creature, status: Status): void {
  const { counters, coverage, narrator } = target.battle;
  const { slots } = target;
  const { deadAt } = target.profile;
  if (target.hp > deadAt && isDoomed(target)) succumb(target);
  const dead = target.hp <= deadAt;
  if (dead) counters.add(slots.died, 1);
  else if (target.hp <= 0) counters.add(coverage.knocked_out, 1);
  else if (status === Status.Down) counters.add(slots.disabled, 1);
  target.army.lose(target, dead ? Status.Down : status);
  complete(target);
  narrator?.leaves(target);
}

function takeConditions(target: Creature): void {
  const { army, battle, able: wasAble, disabled: wasDisabled } = target;
  target.feel(target.conditions);
  if (target.able === wasAble && target.disabled === wasDisabled) return;
  if (!target.able) {
    target.stance = Stance.None;
    complete(target);
  } else if (army.foe.able > 0) {
    // One whom the enemy stepped over gets up in front of them.
    target.back = Math.max(target.back, REACH - army.foe.front);
  }
  army.survey();
  if (battle.encounter.narrow) fitFrontage(battle, false);
}

/** Lets what has happened to a creature take hold, unless both sides are acting at once. */
export function land(target: Creature): void {
  if (target.battle.simultaneous || target.status !== Status.Fighting) return;
  if (target.hp <= 0) {
    target.army.shake(Trigger.FirstDeath);
    target.army.foe.shake(Trigger.FirstDeath);
    leave(target, Status.Down);
  } else if (target.stance === Stance.Surrendering) leave(target, Status.Surrendered);
  else {
    if (target.conditions !== target.felt) takeConditions(target);
    if (target.stock[target.held.index] === 0) target.held = target.meleeArm;
  }
}

/** The end of a turn in which both sides acted. */
export function landAll(battle: Battle): void {
  const { members } = battle;
  battle.simultaneous = false;
  // The fallen go first, so that nobody who recovers makes room for them.
  for (let index = 0; index < members.length; index++) if (members[index].hp <= 0) land(members[index]);
  for (let index = 0; index < members.length; index++) land(members[index]);
}

/** When the fighting stops, the poisoned die, and those who are helpless for good count as down. */
export function payTheToll({ members }: Battle): void {
  for (const member of members) {
    if (member.status === Status.Fighting && (member.disabled || isDoomed(member))) leave(member, Status.Down);
  }
}
