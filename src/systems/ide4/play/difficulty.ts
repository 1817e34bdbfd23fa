/** How hard a check is. Nothing here changes the fight, so a policy may ask freely. */

import { Status } from "../../../kernel/fight.js";
import { type Term, term } from "../../../kernel/words.js";
import type { Check, Weapon } from "../compile/kit.js";
import { clampDifficulty } from "../compile/odds.js";
import type { Assessment, Member } from "../state.js";
import { Bonus, Difficulty, Distance } from "../terms.js";
import { distanceBetween } from "./distances.js";

/** The pressure on someone who is surrounded, as the book's first example gives it. */
const SURROUNDED_PENALTY = 1;
/** So that 0.1 of 30 hp counts as 3. */
const DUST = 1e-9;

export function isHeavyWound({ maxHp, fight }: Member, hp: number): boolean {
  return hp <= maxHp * fight.book.woundShare + DUST;
}

export function hasHeavyWound(self: Member): boolean {
  return isHeavyWound(self, self.hp);
}

/** A heavy wound and conditions: what is added to every check. */
export function ownPenalty(self: Member, terms?: Term[]): number {
  const wound = hasHeavyWound(self) ? self.fight.book.woundDifficulty : 0;
  terms?.push(["heavy_wound", wound], ["own_condition", self.effects.ownChecks]);
  return wound + self.effects.ownChecks;
}

export function coverOf(self: Member): number {
  return Math.max(self.profile.cover, self.tookCover ? self.fight.book.rules.cover.taken : 0);
}

export function isSurrounded(self: Member): boolean {
  return self.besiegers >= self.fight.book.surroundedBy;
}

export function isHelped(self: Member): boolean {
  return self.helpEasier + self.helpRerolls > 0;
}

function isBusy(target: Member, attacker: Member): boolean {
  const other = target.lastAttacked;
  return (
    other !== undefined &&
    other !== attacker &&
    other.status === Status.Fighting &&
    distanceBetween(target, other) <= Distance.Long
  );
}

/** The defence effect comes last: it can lower a difficulty to [1], but raise it no higher than the ceiling. */
export function finalDifficulty(sum: number, effect: number, ceiling: number): number {
  const difficulty = clampDifficulty(sum);
  if (effect <= 0) return Math.max(Difficulty.Easiest, difficulty + effect);
  return Math.max(difficulty, Math.min(ceiling, difficulty + effect));
}

/** Takes advantages and help off a sum. Help of the kind `extra` counts once beyond the usual limit. */
function addAdvantages(
  self: Member,
  sum: number,
  easier: number,
  rerolls: number,
  extra: Bonus,
  terms: Term[] | undefined,
): void {
  const { assessment, book } = self.fight;
  const most = book.mostAdvantages;
  const own = Math.min(easier, most);
  const helped = isHelped(self) && finalDifficulty(sum - own, assessment.defence, book.ceiling) < Difficulty.Hardest;
  const help = helped ? Math.min(own + self.helpEasier, most + Number(extra === Bonus.Difficulty)) - own : 0;
  assessment.helped = helped;
  assessment.easier = own + help;
  assessment.rerolls = Math.min(
    Math.min(rerolls, most) + (helped ? self.helpRerolls : 0),
    most + Number(extra === Bonus.Reroll),
  );
  assessment.sum = sum + term(terms, "advantage", 0 - own) + term(terms, "help", 0 - help);
}

export function assessDefence(self: Member, check: Check, terms: Term[] | undefined): Assessment {
  const { assessment } = self.fight;
  assessment.defence = 0;
  addAdvantages(
    self,
    check.base + ownPenalty(self, terms) + term(terms, "series", self.defenceSeries),
    0,
    0,
    Bonus.None,
    terms,
  );
  return assessment;
}

function countOf(bonus: Bonus, manoeuvre: Bonus, flank: Bonus, ambush: Bonus): number {
  return (manoeuvre === bonus ? 1 : 0) + (flank === bonus ? 1 : 0) + (ambush === bonus ? 1 : 0);
}

/** What the target's state, the crowd and any advantage do to an attack. */
function weighCircumstances(
  self: Member,
  target: Member,
  { ranged }: Weapon,
  distance: Distance,
  terms: Term[] | undefined,
): void {
  const { assessment, book } = self.fight;
  // The attacker counts among the besiegers from the moment that it names its target.
  const joins = self.lastAttacked !== target && distance <= Distance.Long;
  const surrounded = target.besiegers + (joins ? 1 : 0) >= book.surroundedBy;
  const sum =
    assessment.sum +
    term(terms, "cover", ranged ? coverOf(target) : 0) +
    term(terms, "target_condition", target.effects.attacksAgainst) +
    term(terms, "surrounded", surrounded && book.surroundedHarder ? SURROUNDED_PENALTY : 0);
  const onFlank = !ranged && (target.effects.flanked || isBusy(target, self));
  const flank = onFlank ? book.flank : Bonus.None;
  assessment.ambush = self.ambushing && (target.unaware || !book.ambushLapses);
  const ambush = assessment.ambush ? book.ambush : Bonus.None;
  const { manoeuvre } = self;
  const ignored = target.effects.noDefence || flank === Bonus.IgnoreDefence || ambush === Bonus.IgnoreDefence;
  assessment.flank = onFlank;
  assessment.surrounded = surrounded;
  assessment.defence = ignored || ranged || distance === Distance.Clinch ? 0 : target.defence;
  const rerolls = countOf(Bonus.Reroll, manoeuvre, flank, ambush) + (surrounded && book.surroundedRerolls ? 1 : 0);
  addAdvantages(
    self,
    sum,
    countOf(Bonus.Difficulty, manoeuvre, flank, ambush),
    rerolls,
    book.helpAddsToFlank ? flank : Bonus.None,
    terms,
  );
}

/** `exhausted` is whether the attacker had no stamina before it paid. */
export function assessAttack(
  self: Member,
  target: Member,
  weapon: Weapon,
  distance: Distance,
  exhausted: boolean,
  terms?: Term[],
): Assessment {
  const { assessment, book, isCrowded } = self.fight;
  const own = ownPenalty(self, terms);
  const awkward = weapon.awkward[distance];
  const rush = self.rushed ? book.rushDifficulty : 0;
  const tired = exhausted ? book.exhaustedDifficulty : 0;
  terms?.push(
    ["awkward_distance", awkward],
    ["rush", rush],
    ["series", self.attackSeries],
    ["no_stamina", tired],
    ["weapon", weapon.difficulty],
  );
  assessment.sum = weapon.check.base + own + awkward + rush + self.attackSeries + tired + weapon.difficulty;
  assessment.defence = assessment.easier = assessment.rerolls = 0;
  const states = self.manoeuvre | self.helpEasier | self.helpRerolls | target.defence | target.conditions;
  assessment.circumstantial = states !== 0 || isCrowded || self.ambushing || weapon.ranged;
  if (assessment.circumstantial) weighCircumstances(self, target, weapon, distance, terms);
  return assessment;
}
