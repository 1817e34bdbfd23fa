/** An attack: one check by the attacker, and what comes of it. The target never rolls. */

import type { Condition } from "../../../kernel/conditions.js";
import { wound } from "../../../kernel/effects.js";
import { bothFight, raisePair, wholeValue } from "../../../kernel/events.js";
import { Status } from "../../../kernel/fight.js";
import { term, when } from "../../../kernel/words.js";
import { Fit, oddsAt, type Weapon } from "../compile/kit.js";
import { clampDifficulty } from "../compile/odds.js";
import { Value } from "../events.js";
import type { Assessment, Line, Member } from "../state.js";
import { Bonus, Outcome } from "../terms.js";
import { setCondition, setLastAttacked, spendHelp } from "./changes.js";
import { checked, roll, rollByFace } from "./checks.js";
import { assessAttack, coverOf, finalDifficulty } from "./difficulty.js";
import { canAttack, distanceBetween } from "./distances.js";
import * as tell from "./tell.js";

/** What an entry's `with` and `aim` say. */
export interface Intent {
  readonly weapon: Weapon | undefined;
  readonly anyMethod: boolean;
  readonly subdues: boolean;
  readonly inflicts: Condition | undefined;
  readonly needsClinch: boolean;
}

const COUNTER: Intent = {
  weapon: undefined,
  anyMethod: false,
  subdues: false,
  inflicts: undefined,
  needsClinch: false,
};

/** Counts and uses up whatever made an attack more than a plain one. */
function spendCircumstances(
  self: Member,
  target: Member,
  weapon: Weapon,
  { helped, flank, ambush, surrounded }: Assessment,
  account: tell.Account | undefined,
): void {
  const { counts, counted } = self.fight;
  const manoeuvred = self.manoeuvre !== Bonus.None;
  account?.advantages.push(
    ...when(manoeuvred, "manoeuvre"),
    ...when(flank, "flank"),
    ...when(ambush, "ambush"),
    ...when(surrounded, "surrounded"),
    ...when(helped, "help"),
  );
  if (weapon.ranged && coverOf(target) > 0) counts.add(counted.cover, 1);
  if (manoeuvred) counts.add(counted.manoeuvre_bonus, 1);
  if (ambush) counts.add(counted.ambush_attack, 1);
  if (helped) counts.add(counted.help_used, 1);
  if (flank) counts.add(counted.flank, 1);
  if (surrounded) counts.add(counted.surrounded, 1);
  self.ambushing = false;
  self.manoeuvre = Bonus.None;
  spendHelp(self);
  if (self.profile.isInCrowd) setLastAttacked(self, target);
}

/** All of an attack that comes before its roll. */
function declare(
  self: Member,
  target: Member,
  weapon: Weapon,
  exhausted: boolean,
  account: tell.Account | undefined,
): Assessment {
  const { counts, counted } = self.fight;
  const distance = distanceBetween(self, target);
  const assessment = assessAttack(self, target, weapon, distance, exhausted, account?.terms);
  if (exhausted) counts.add(counted.exhausted_attack, 1);
  if (self.attackSeries > 0) counts.add(counted.series_attack, 1);
  if (weapon.fit[distance] === Fit.Awkward) counts.add(counted.awkward_attack, 1);
  if (weapon !== self.inHand) counts.add(counted.improvised_attack, 1);
  if (assessment.circumstantial) spendCircumstances(self, target, weapon, assessment, account);
  if (weapon.quiver >= 0) {
    self.ammunition[weapon.quiver]--;
    counts.add(counted.ammunition_spent, 1);
  }
  self.rushed = self.unaware = false;
  return assessment;
}

/** Rolls that deal the same damage, or enough to fell the target, are one branch for the exact solver. */
function rollMeanings(self: Member, target: Member, outcome: Outcome): (roll: number) => number {
  const { damage, on } = self.fight;
  const isRead = on.hit !== undefined || on.hurt !== undefined || on.down !== undefined;
  return (roll) => Math.min(damage.of(self, target, outcome, roll), isRead ? Number.POSITIVE_INFINITY : target.hp);
}

function dealDamage(self: Member, target: Member, weapon: Weapon, outcome: Outcome, subdues: boolean): void {
  const { fight } = self;
  const { on, values, narrator, chance } = fight;
  if (chance.expect !== undefined && fight.damage.isFixed) chance.expect(rollMeanings(self, target, outcome));
  const rolled = chance.sum(weapon.dice);
  let damage = fight.damage.of(self, target, outcome, rolled);
  const account = narrator && tell.damageSum(self, target, weapon, rolled, outcome, damage);
  if (on.hit !== undefined || on.hurt !== undefined) {
    values[Value.Damage] = damage;
    values[Value.Outcome] = outcome;
    raisePair(on.hit, on.hurt, self, target);
    damage = Math.max(0, wholeValue(fight, Value.Damage));
    if (target.status !== Status.Fighting) return;
  }
  narrator?.giveAccount(account, rolled);
  if (subdues) {
    fight.subduing = weapon;
    fight.subdued = target;
  }
  wound(target, damage, self);
  if (subdues) fight.subduing = undefined;
}

/** Runs on_attack and on_attacked, and gives what they make of the difficulty's sum. Their bonus stays in the values. */
function raiseAttack(self: Member, target: Member, sum: number): number {
  const { fight } = self;
  fight.values[Value.Bonus] = 0;
  fight.values[Value.Difficulty] = sum;
  raisePair(fight.on.attack, fight.on.attacked, self, target);
  return wholeValue(fight, Value.Difficulty);
}

/** What follows from the roll. */
function land(self: Member, target: Member, weapon: Weapon, { inflicts, subdues }: Intent, outcome: Outcome): void {
  const { on, values, counts } = self.fight;
  if (outcome >= Outcome.Partial) {
    counts.add(self.profile.slots.hits, 1);
    if (target.status !== Status.Fighting) return;
    if (inflicts === undefined) dealDamage(self, target, weapon, outcome, subdues);
    else if (outcome >= Outcome.Success) setCondition(target, inflicts, true);
  } else if (on.miss !== undefined || on.missed !== undefined) {
    values[Value.Outcome] = outcome;
    raisePair(on.miss, on.missed, self, target);
  }
}

/** A counter has no line. `stamina` is what the attacker had before it paid. */
export function strike(
  self: Member,
  target: Member,
  line: Line<Intent> | undefined,
  weapon: Weapon,
  stamina: number,
): void {
  const { fight, striking: outer } = self;
  const { on, book } = fight;
  const inUse = weapon === self.inHand ? undefined : weapon;
  if (inUse !== outer) self.striking = inUse;
  const account = fight.narrator === undefined ? undefined : new tell.Account();
  let { sum, defence, rerolls } = declare(self, target, weapon, stamina === 0, account);
  if (line !== undefined) self.attackSeries = Math.min(book.seriesMax, self.attackSeries + book.seriesStep);
  const isHeard = on.attack !== undefined || on.attacked !== undefined;
  if (isHeard) sum += term(account?.terms, "traits", raiseAttack(self, target, sum) - sum);
  if (!isHeard || bothFight(self, target)) {
    const bonus = isHeard ? wholeValue(fight, Value.Bonus) : 0;
    const difficulty = finalDifficulty(sum, defence, book.ceiling);
    if (defence !== 0) countDefence(self, difficulty - clampDifficulty(sum), defence);
    const odds = oddsAt(weapon.check, difficulty);
    // No attack off the attacker's turn shares a group's roll, and a counter has no energy either.
    const isShared = line !== undefined && self.profile.actsAsOne && fight.acting === self.index;
    const energy = line !== undefined && self.energy > 0 ? line.energy : 0;
    const outcome =
      isShared || energy > 0
        ? rollByFace(self, odds, rerolls, bonus, energy, isShared, account)
        : roll(self, odds, rerolls, bonus, account);
    fight.counts.add(self.profile.slots.attacks, 1);
    if (account !== undefined)
      tell.attack(self, target, weapon, difficulty, Object.assign(account, { bonus, defence }), line === undefined);
    if (line !== undefined) checked(self, target, weapon.check, outcome);
    land(self, target, weapon, line === undefined ? COUNTER : line.means, outcome);
  }
  if (inUse !== outer) self.striking = outer;
}

function countDefence({ fight: { counts, counted } }: Member, added: number, effect: number): void {
  if (added !== 0) counts.add(counted.defence_applied, 1);
  if (added < effect) counts.add(counted.defence_ceiling, 1);
}

/** The free attack that a lens has granted against this member. */
export function sufferCounter(target: Member): void {
  const { fight } = target;
  const attacker = fight.counterer;
  fight.counterer = undefined;
  if (
    attacker === undefined ||
    attacker.side === target.side ||
    !bothFight(attacker, target) ||
    !canAttack(attacker, target)
  )
    return;
  fight.counts.add(fight.counted.counter, 1);
  strike(attacker, target, undefined, attacker.inHand, attacker.stamina);
}
