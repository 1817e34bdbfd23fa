/** When what has happened to a member takes hold: at once or, while both sides act together, at the turn's end. */

import { lift } from "../../../kernel/conditions.js";
import { leave, wound } from "../../../kernel/effects.js";
import { wholeValue } from "../../../kernel/events.js";
import { isIn, Status } from "../../../kernel/fight.js";
import { listTerms } from "../../../kernel/words.js";
import { Value } from "../events.js";
import type { Fight, Member, Team } from "../state.js";
import { Stance, Trigger } from "../state.js";
import { fitFrontage, meleeWeapon, standClear, strikeOff, survey } from "./line.js";
import * as tell from "./tell.js";

export function shake(team: Team, trigger: Trigger): void {
  if ((team.triggers & trigger) === 0) return;
  team.triggers &= ~trigger;
  team.shaken = true;
}

/** Its action is over, or will never be. */
export function complete(actor: Member): void {
  actor.line = undefined;
  actor.target = undefined;
  actor.begun = false;
}

export function endConditions(member: Member, bits: number): void {
  if ((member.conditions & bits) === 0) return;
  if (member.conditions & bits & member.needs.bonds) member.lockedOn = undefined;
  lift(member, member.fight.book.conditions, bits);
}

/** It is down, and so those whom it has charmed or swallowed are free. */
function release(source: Member): void {
  const { needs, fight } = source;
  for (const victim of fight.present) {
    if (victim.lockedOn !== source || victim.status !== Status.Fighting) continue;
    endConditions(victim, needs.bonds);
    land(victim);
  }
}

/** Poison, or the like, has run its course. */
export function succumb(member: Member): void {
  if (member.fight.narrator !== undefined) tell.succumbs(member);
  member.hp = Math.min(member.hp, member.profile.deadAt);
}

function isDoomed({ conditions, fight }: Member): boolean {
  return conditions !== 0 && fight.book.conditions.effects(conditions).fatal;
}

/** Takes a member out of the fight. One who carries a fatal condition away dies of it. */
export function takeOut(member: Member, status: Status): void {
  const { profile, fight } = member;
  if (member.hp > profile.deadAt && isDoomed(member)) succumb(member);
  const dead = member.hp <= profile.deadAt && (status === Status.Down || isDoomed(member));
  if (dead) fight.counts.add(profile.died, 1);
  else if (status === Status.Down) fight.counts.add(member.hp <= 0 ? fight.counted.knocked_out : profile.disabled, 1);
  leave(member, dead ? Status.Down : status);
  strikeOff(member);
  complete(member);
  if (fight.narrator !== undefined) tell.leaves(member);
  if (fight.needs.bonds !== 0 && member.status === Status.Down) release(member);
}

/** Works out what the conditions that have landed do to it. */
export function applyEffects(member: Member): void {
  const { landed, fight } = member;
  if (member.effects.bits !== landed) member.effects = fight.book.conditions.effects(landed);
  member.able = !member.effects.helpless;
}

/** The same as they land, which is when their timers tell whether it is helpless for good. */
export function applyConditions(member: Member): void {
  const { landed, timers, fight } = member;
  applyEffects(member);
  member.disabled =
    !member.able &&
    fight.book.conditions.known.some(
      ({ bit, index, rule }) => landed & bit && rule.helpless && !timers[index] && !rule.ends_on_save,
    );
}

function takeConditions(member: Member): void {
  const { allies, fight, able: wasAble, disabled: wasDisabled } = member;
  member.landed = member.conditions;
  applyConditions(member);
  if (member.able === wasAble && member.disabled === wasDisabled) return;
  if (member.able) standClear(member);
  else {
    member.stance = Stance.None;
    complete(member);
  }
  survey(allies, fight);
  fitFrontage(fight, false);
}

function fall(member: Member): void {
  shake(member.allies, Trigger.FirstDeath);
  if (member.fight.book.anyDeathShakes) shake(member.enemies, Trigger.FirstDeath);
  takeOut(member, Status.Down);
}

export function land(member: Member): void {
  if (member.fight.simultaneous === true || member.status !== Status.Fighting || member.isFalling) return;
  if (member.hp <= 0 && member.isSpared === false) fall(member);
  else if (member.stance >= Stance.Surrendering)
    takeOut(member, member.stance === Stance.Gone ? Status.Fled : Status.Surrendered);
  else {
    // In a tie a condition may be lifted and given again, for another length of time.
    if (member.conditions !== member.landed || member.able === false) takeConditions(member);
    if (member.held !== member.profile.sureWeapon && member.stock[member.held.index] === 0)
      member.held = meleeWeapon(member);
  }
}

/** The end of a time in which several acted at once. */
export function landAll(fight: Fight): void {
  fight.simultaneous = false;
  // The fallen go first, so that nobody who recovers makes room for them.
  for (let member = fight.head; member !== undefined; member = member.next) if (member.hp <= 0) land(member);
  for (let member = fight.head; member !== undefined; member = member.next) land(member);
}

function isLost(member: Member): boolean {
  return member.status === Status.Fighting && (member.disabled || isDoomed(member));
}

/** When the fighting stops, the poisoned die, and those who are helpless for good count as down. */
export function settleFates({ present, needs: { bonds } }: Fight): void {
  if (bonds !== 0) {
    // The fall of an enemy frees those who are bound to it, but too late if its side has won without it.
    let winners = 0;
    for (const member of present) if (isIn(member) && !isLost(member)) winners |= 1 << member.side;
    for (const member of present)
      if (isLost(member) && winners & (1 << member.enemies.side)) takeOut(member, Status.Down);
    for (const member of present) if (isLost(member) && !(member.conditions & bonds)) takeOut(member, Status.Down);
  }
  for (let index = 0; index < present.length; index++) if (isLost(present[index])) takeOut(present[index], Status.Down);
}

export function hpChanged(member: Member, before: number): void {
  const { fight } = member;
  if (fight.narrator !== undefined) tell.hpChanged(member, before);
  if (member.hp >= before) return;
  shake(member.allies, Trigger.FirstDamage);
  member.hurtThisRound = true;
  if (member.landed !== 0) endConditions(member, member.effects.endsOnDamage);
}

/** Damage of some kind, whatever the traits have made of it by now. */
export function deal(source: Member | undefined, target: Member, damage: number, kind: number): void {
  const { on, values, counts, counted } = target.fight;
  if (source !== undefined && source.side === target.side && damage > 0) counts.add(counted.friendly_fire, 1);
  wound(target, damage, source);
  if (on.wounded === undefined || damage === 0 || target.hp <= 0) return;
  values[Value.Damage] = damage;
  values[Value.Kind] = kind;
  on.wounded(target, source ?? target);
}

/** The damage of a spell or a power, of which the target's on_hurt hears first. */
export function hurt(source: Member | undefined, target: Member, amount: number, kind: number, account?: string): void {
  const { fight } = target;
  const { on, values } = fight;
  let damage = amount;
  if (on.hurt !== undefined) {
    values[Value.Damage] = damage;
    values[Value.Kind] = kind;
    values[Value.Natural] = 0;
    on.hurt(target, source ?? target);
    damage = Math.max(0, wholeValue(fight, Value.Damage));
    if (target.status !== Status.Fighting) return;
  }
  fight.narrator?.giveAccount(account && account + listTerms([["traits", damage - amount]]));
  deal(source, target, damage, kind);
}

/** To attack ends a ward, and whatever else lasts only until then. */
export function breakTruce(attacker: Member): void {
  const ended =
    attacker.conditions === 0 ? 0 : attacker.fight.book.conditions.effects(attacker.conditions).endsOnAttack;
  if (ended === 0) return;
  endConditions(attacker, ended);
  land(attacker);
}
