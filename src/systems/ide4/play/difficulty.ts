/** How hard a check is. Nothing here changes the fight, so a policy may ask freely. */
import type { Arm, Check } from "../compile/kit.js";
import { clampDifficulty } from "../compile/odds.js";
import { Fit } from "../compile/weapons.js";
import { Bonus, Distance, EASIEST, HARDEST } from "../terms.js";
import type { Fighter } from "./fighter.js";
import { distanceBetween } from "./reach.js";

/** The book's first example of pressure on someone who is surrounded. */
const SURROUNDED_PENALTY = 1;

/** One step in how a difficulty adds up. */
export interface Term {
  readonly label: string;
  readonly amount: number;
}

/** Collects the terms for a replay. Undefined when nobody is watching. */
export type Terms = Term[] | undefined;

export class Assessment {
  difficulty = 0;
  rerolls = 0;
  helped = false;
  flank = false;
  surrounded = false;
  /** What the target's defence effect would add, and what it did add. */
  defence = 0;
  defenceAdded = 0;
}

function term(terms: Terms, label: string, amount: number): number {
  if (terms !== undefined && amount !== 0) terms.push({ label, amount });
  return amount;
}

/** The base, a heavy wound and conditions: what every check starts from. */
function ownSum(fighter: Fighter, check: Check, terms: Terms): number {
  const wound = fighter.heavyWound ? fighter.arena.book.woundDifficulty : 0;
  return check.base + term(terms, "heavy wound", wound) + term(terms, "own condition", fighter.ownChecks);
}

export function plainDifficulty(fighter: Fighter, check: Check, terms: Terms): number {
  return clampDifficulty(ownSum(fighter, check, terms));
}

export function coverOf(fighter: Fighter): number {
  return Math.max(fighter.profile.cover, fighter.tookCover ? fighter.arena.book.coverTaken : 0);
}

export function isSurrounded(fighter: Fighter): boolean {
  return fighter.besiegers >= fighter.arena.book.surroundedBy;
}

/** The attacker counts among the besiegers from the moment that it names its target. */
function wouldSurround(attacker: Fighter, target: Fighter, distance: Distance): boolean {
  const joins = attacker.lastTarget !== target && distance <= Distance.Long;
  return target.besiegers + (joins ? 1 : 0) >= attacker.arena.book.surroundedBy;
}

function isBusy(target: Fighter, attacker: Fighter): boolean {
  const other = target.lastTarget;
  return other !== undefined && other !== attacker && other.fighting && distanceBetween(target, other) <= Distance.Long;
}

/** The defence effect comes last: it can lower a difficulty to [1], but raise it no higher than the ceiling. */
function defended(difficulty: number, effect: number, ceiling: number): number {
  if (effect <= 0) return Math.max(EASIEST, difficulty + effect);
  return Math.max(difficulty, Math.min(ceiling, difficulty + effect));
}

/** Adds advantages, help and the target's defence to a sum. */
function settle(fighter: Fighter, sum: number, easier: number, rerolls: number, terms: Terms): Assessment {
  const { assessment, book } = fighter.arena;
  const most = book.advantagesStack ? Number.MAX_SAFE_INTEGER : 1;
  const own = Math.min(easier, most);
  const helped =
    fighter.helpEasier + fighter.helpRerolls > 0 &&
    defended(clampDifficulty(sum - own), assessment.defence, book.ceiling) < HARDEST;
  const help = helped ? Math.min(easier + fighter.helpEasier, most) - own : 0;
  const clamped = clampDifficulty(sum + term(terms, "advantage", 0 - own) + term(terms, "help", 0 - help));
  assessment.helped = helped;
  assessment.rerolls = Math.min(rerolls + (helped ? fighter.helpRerolls : 0), most);
  assessment.difficulty = defended(clamped, assessment.defence, book.ceiling);
  assessment.defenceAdded = assessment.difficulty - clamped;
  return assessment;
}

export function assessDefence(fighter: Fighter, check: Check, terms: Terms): Assessment {
  const sum = ownSum(fighter, check, terms) + term(terms, "series", fighter.defenceSeries);
  fighter.arena.assessment.defence = 0;
  return settle(fighter, sum, 0, 0, terms);
}

function countOf(bonus: Bonus, manoeuvre: Bonus, flank: Bonus, ambush: Bonus): number {
  return (manoeuvre === bonus ? 1 : 0) + (flank === bonus ? 1 : 0) + (ambush === bonus ? 1 : 0);
}

/** `exhausted` is whether the attacker had no stamina before it paid. */
export function assessAttack(
  attacker: Fighter,
  target: Fighter,
  arm: Arm,
  exhausted: boolean,
  terms: Terms,
): Assessment {
  const { assessment, book } = attacker.arena;
  const { weapon } = arm;
  const distance = distanceBetween(attacker, target);
  const surrounded = attacker.profile.tracksTarget && wouldSurround(attacker, target, distance);
  const sum =
    ownSum(attacker, arm.check, terms) +
    term(terms, "awkward distance", weapon.fit[distance] === Fit.Awkward ? book.awkward : 0) +
    term(terms, "rush", attacker.rushed ? book.rushDifficulty : 0) +
    term(terms, "series", attacker.attackSeries) +
    term(terms, "no stamina", exhausted ? book.exhaustedDifficulty : 0) +
    term(terms, "weapon", weapon.difficulty) +
    term(terms, "cover", weapon.ranged ? coverOf(target) : 0) +
    term(terms, "target's condition", target.attacksAgainst) +
    term(terms, "surrounded", surrounded && book.surroundedHarder ? SURROUNDED_PENALTY : 0);

  const onFlank = !weapon.ranged && (target.flanked || isBusy(target, attacker));
  const flank = onFlank ? book.flank : Bonus.None;
  const ambush = attacker.ambushing ? book.ambush : Bonus.None;
  const { manoeuvre } = attacker;
  const ignored = target.noDefence || flank === Bonus.IgnoreDefence || ambush === Bonus.IgnoreDefence;
  assessment.flank = onFlank;
  assessment.surrounded = surrounded;
  assessment.defence = ignored || weapon.ranged || distance === Distance.Clinch ? 0 : target.defence;
  const rerolls = countOf(Bonus.Reroll, manoeuvre, flank, ambush) + (surrounded && book.surroundedRerolls ? 1 : 0);
  return settle(attacker, sum, countOf(Bonus.Difficulty, manoeuvre, flank, ambush), rerolls, terms);
}
