/** One attack roll, and what comes of it. */

import { bothFight, raisePair, wholeValue } from "../../../kernel/events.js";
import { Status } from "../../../kernel/fight.js";
import { engage } from "../../../kernel/targets.js";
import type { Term } from "../../../kernel/words.js";
import { term, when } from "../../../kernel/words.js";
import { extraDamage } from "../attack-table.js";
import type { Blow, Missile } from "../compile/weapons.js";
import { Die } from "../data/common.js";
import { Value } from "../events.js";
import type { Fight, Member } from "../state.js";
import { breakTruce, deal } from "./landing.js";
import { affect } from "./magic.js";
import { entryFor, isParried, Manner, neededRoll } from "./odds.js";
import * as tell from "./tell.js";

/** What a trait's events say of this attack, beside its own values. */
function noteAttack({ values }: Fight, blow: Blow, face: number): void {
  values[Value.Kind] = blow.kind;
  values[Value.Natural] = face;
}

/** Runs on_attack and on_attacked, which leave what they decide in the fight's values. */
function raiseAttack(self: Member, target: Member, blow: Blow, manner: Manner): void {
  const { fight } = self;
  const { values } = fight;
  values[Value.Bonus] = values[Value.SureHit] = 0;
  values[Value.DiceTimes] = 1;
  values[Value.IsMissile] = Number(manner >= Manner.Shot);
  noteAttack(fight, blow, 0);
  raisePair(fight.on.attack, fight.on.attacked, self, target);
}

/** Stands for any face, where no rule reads it or none is rolled. */
const ANY_FACE = 2;

function hitWithoutRoll(self: Member, target: Member, blow: Blow): number {
  self.fight.values[Value.NeededRoll] = ANY_FACE;
  if (self.fight.narrator !== undefined) tell.sureHit(self, target, blow);
  breakTruce(self);
  return ANY_FACE;
}

function afterRoll(self: Member, target: Member, manner: Manner): void {
  const { counts, counted } = self.fight;
  if (isParried(target, manner)) counts.add(counted.parried_attack, 1);
  if (!target.able) counts.add(counted.helpless_attacked, 1);
  breakTruce(self);
}

/** What a critical hit, a manoeuvre, a spell or an easy target adds to a rolled die. */
function addedDamage(
  self: Member,
  target: Member,
  { dice }: Blow,
  manner: Manner,
  critical: boolean,
  rolled: number,
  terms: Term[] | undefined,
): number {
  const { book, chance, counts, counted } = self.fight;
  const { attack } = book.rules;
  let added = term(terms, "spell", self.effects.damage);
  if (critical) {
    counts.add(counted.critical_hit, 1);
    added += term(
      terms,
      "critical",
      attack.criticals === "max_damage" ? dice.max - rolled : chance.sum(dice) - dice.bonus,
    );
  }
  if (manner === Manner.SetSpear) added += term(terms, "set spear", rolled * (attack.set_spear_times - 1));
  if (manner === Manner.Smash) added += term(terms, "smash", self.profile.strength);
  if (book.extraDamage) added += term(terms, "easy target", extraDamage(entryFor(self, target, manner), book.plateau));
  return added;
}

/** What a hit deals, before any trait. */
function damageOf(
  self: Member,
  target: Member,
  blow: Blow,
  manner: Manner,
  face: number,
  rolled: number,
  diceTimes: number,
  terms: Term[] | undefined,
): number {
  const { book } = self.fight;
  const critical = face === Die.D20 && book.hasCriticals;
  let damage = rolled + blow.damage;
  if (diceTimes !== 1) damage += term(terms, "multiplied", (rolled - blow.dice.bonus) * (diceTimes - 1));
  if (critical || (manner | self.landed) !== 0 || book.extraDamage)
    damage += addedDamage(self, target, blow, manner, critical, rolled, terms);
  if (damage < book.minDamage) damage += term(terms, "minimum", book.minDamage - damage);
  if (target.landed !== 0 && target.effects.slainByBlow && manner < Manner.Shot) {
    damage += term(terms, "killing blow", Math.max(0, target.hp - target.profile.deadAt - damage));
  }
  return damage;
}

/** Runs on_hit and on_hurt, and gives what they make of the damage. */
function damageOfTraits(
  self: Member,
  target: Member,
  blow: Blow,
  face: number,
  damage: number,
  followsHit: boolean,
): number {
  const { fight } = self;
  fight.values[Value.Damage] = damage;
  fight.values[Value.FollowsHit] = Number(followsHit);
  noteAttack(fight, blow, face);
  raisePair(fight.on.hit, fight.on.hurt, self, target);
  return Math.max(0, wholeValue(fight, Value.Damage));
}

/** Rolls and deals the damage of a hit, and then whatever the attack carries. */
export function dealHit(
  self: Member,
  target: Member,
  blow: Blow,
  manner: Manner,
  face: number,
  followsHit: boolean,
  diceTimes: number,
): void {
  const { chance, narrator, on } = self.fight;
  if (blow.glancesOff?.[target.entry]) {
    tell.unharmed(target);
    return;
  }
  const terms: Term[] | undefined = narrator === undefined ? undefined : when(!blow.isHarmless, ...blow.damageTerms);
  const rolled = chance.sum(blow.dice);
  let damage = blow.isHarmless ? 0 : damageOf(self, target, blow, manner, face, rolled, diceTimes, terms);
  if (on.hit !== undefined || on.hurt !== undefined) {
    damage += term(terms, "traits", damageOfTraits(self, target, blow, face, damage, followsHit) - damage);
    if (target.status !== Status.Fighting) return;
  }
  if (damage > 0 || !blow.isHarmless) {
    if (narrator !== undefined) narrator.giveAccount(tell.sum(blow.dice, rolled, terms));
    deal(self, target, damage, blow.kind);
  }
  if (blow.onHit !== undefined && target.hp > 0 && target.status === Status.Fighting) affect(self, blow.onHit, target);
}

function raiseMiss(self: Member, target: Member, blow: Blow, face: number): void {
  const { fight } = self;
  if (fight.on.miss === undefined && fight.on.missed === undefined) return;
  noteAttack(fight, blow, face);
  raisePair(fight.on.miss, fight.on.missed, self, target);
}

/** Gives the face if it hits, minus the face if it misses, and 0 if a trait has put an end to it. A disarm deals no damage. */
export function strike(
  self: Member,
  target: Member,
  blow: Blow,
  manner: Manner,
  missile?: Missile,
  followsHit?: boolean,
): number {
  const { fight, blow: outer, needs, profile } = self;
  const { chance, counts } = fight;
  const isHeard = needs.hearsAttacks === true;
  if (needs.hasTraits === true) self.blow = blow;
  engage(self, target);
  if (isHeard) raiseAttack(self, target, blow, manner);
  let face: number;
  if (isHeard && !bothFight(self, target)) face = 0;
  else if (isHeard && fight.values[Value.SureHit] !== 0) face = hitWithoutRoll(self, target, blow);
  else {
    const bonus = isHeard ? wholeValue(fight, Value.Bonus) : 0;
    const needed = neededRoll(self, target, blow, manner, missile, bonus);
    const readsFace = needs.readsFace === true;
    const shown = readsFace ? chance.die(Die.D20) : ANY_FACE;
    const isHit = readsFace ? shown >= needed : chance.reaches(Die.D20, needed);
    if (fight.on.hit !== undefined) fight.values[Value.NeededRoll] = needed;
    counts.add(profile.slots.attacks, 1);
    if (isHit) counts.add(profile.slots.hits, 1);
    if (fight.narrator !== undefined)
      tell.attack(self, target, blow, manner, missile, bonus, needed, readsFace ? shown : chance.face);
    if ((target.stance | target.landed | self.conditions) !== 0) afterRoll(self, target, manner);
    face = isHit ? shown : -shown;
  }
  if (face > 0 && manner !== Manner.Disarm)
    dealHit(self, target, blow, manner, face, followsHit === true, isHeard ? wholeValue(fight, Value.DiceTimes) : 1);
  if (needs.hasTraits === false) return face;
  if (face < 0) raiseMiss(self, target, blow, -face);
  self.blow = outer;
  return face;
}
