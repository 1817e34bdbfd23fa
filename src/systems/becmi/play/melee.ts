/** A round of melee, and the blows that are struck out of turn. */

import type { Slot } from "../../../kernel/counts.js";
import type { Group } from "../../../kernel/group.js";
import { sift } from "../../../kernel/targets.js";
import type { Blow } from "../compile/weapons.js";
import type { Aiming, Fight, Member, Team } from "../state.js";
import { Movement, Stance, TurnStep } from "../state.js";
import { areInContact, foeOf, isAtFront, isInRank, weaponAgainst } from "./line.js";
import { Manner, neededRoll } from "./odds.js";
import { strike } from "./strike.js";
import { canTouch, pickFromRank } from "./targets.js";

/** The target that it chose while that one still stands in reach, and then the policy's next. */
export function targetInReach(self: Member, aiming: Aiming, chosen: Member | undefined): Member | undefined {
  if (!isAtFront(self)) return undefined;
  const stays = chosen !== undefined && isInRank(chosen) && (!self.needs.hasWards || canTouch(self, chosen));
  return stays ? chosen : pickFromRank(self, aiming);
}

function mayStrikeAgain(self: Member, target: Member, blow: Blow): boolean {
  const { counts, counted, book } = self.fight;
  const isEasy = neededRoll(self, target, blow, Manner.Plain, undefined, 0) <= book.rules.attack.extra_attacks_need;
  if (isEasy) counts.add(counted.extra_attack, 1);
  return isEasy;
}

/** Every melee attack that it has, the first at `target`. */
export function attackInMelee(self: Member, target: Member, aiming: Aiming): void {
  const { blows } = self.held;
  const count = blows.length * self.effects.attacksTimes;
  const face = strike(self, target, blows[0], Manner.Plain);
  if (count > 1) attackAgain(self, target, face > 0, aiming, blows, count);
}

function attackAgain(
  self: Member,
  first: Member,
  didHit: boolean,
  aiming: Aiming,
  blows: readonly Blow[],
  count: number,
): void {
  let target: Member | undefined = first;
  let lastHit = didHit ? first : undefined;
  for (let index = 1; index < count && self.able; index++) {
    const blow = blows[index % blows.length];
    target = targetInReach(self, aiming, target);
    if (target === undefined) return;
    const isHit: boolean =
      (!blow.extra || mayStrikeAgain(self, target, blow)) &&
      strike(self, target, blow, Manner.Plain, undefined, lastHit === target) > 0;
    lastHit = isHit ? target : undefined;
  }
}

function isLeaving({ line, able }: Member): boolean {
  return able && line !== undefined && line.movement === Movement.Back;
}

function turnsItsBack(enemy: Member, leaver: Member): boolean {
  return isLeaving(leaver) && leaver.stance !== Stance.Withdrawing && canTouch(enemy, leaver);
}

export function enqueue(member: Member, step: TurnStep): void {
  member.fight.queues[step].add(member);
  member.fight.pending |= 1 << step;
}

/** When a whole front rank leaves, each enemy in reach may strike one who turns its back. */
export function offerFreeAttacks(team: Team, fight: Fight): void {
  const { rank } = team;
  const foe = foeOf(team, fight);
  if (!areInContact(fight) || foe.surprised || !fight.book.rules.retreat.free_attack) return;
  let backs = 0;
  for (let index = 0; index < rank.size; index++) {
    const member = rank.items[index];
    if (member.able && !isLeaving(member)) return;
    if (member.able && member.stance !== Stance.Withdrawing) backs++;
  }
  for (let index = 0; backs > 0 && index < foe.rank.size; index++) {
    const enemy = foe.rank.items[index];
    if (enemy.able && !isLeaving(enemy)) enqueue(enemy, TurnStep.FreeAttack);
  }
}

function strikeOutOfTurn(self: Member, pool: Group<Member>, manner: Manner, counted: Slot): void {
  const target = isAtFront(self) ? pool.any(self.fight.chance) : undefined;
  const blow = target && (manner === Manner.SetSpear ? self.held : weaponAgainst(self, target))?.blows.at(0);
  if (!blow || !target) return;
  self.fight.counts.add(counted, 1);
  strike(self, target, blow, manner);
}

export function freeAttack(self: Member): void {
  strikeOutOfTurn(
    self,
    sift(self, self.enemies.rank, turnsItsBack, undefined),
    Manner.Free,
    self.fight.counted.free_attack,
  );
}

function hasRun(self: Member, enemy: Member, feet: number): boolean {
  return enemy.able && enemy.ran >= feet && canTouch(self, enemy);
}

export function chargeFeet({ book }: Fight): number {
  return Math.max(1, book.rules.attack.charge_feet);
}

/** A set spear meets a charge, and one who withdrew meets whoever follows, before either can strike. */
export function react(self: Member): void {
  const { counted } = self.fight;
  const isSet = self.stance === Stance.SpearSet;
  const arrivals = sift(self, self.enemies.rank, hasRun, isSet ? chargeFeet(self.fight) : 1);
  if (arrivals.size > 0 && self.stance < Stance.Surrendering) self.stance = Stance.None;
  if (isSet) strikeOutOfTurn(self, arrivals, Manner.SetSpear, counted.set_spear_attack);
  else strikeOutOfTurn(self, arrivals, Manner.Riposte, counted.withdrawal_attack);
}
