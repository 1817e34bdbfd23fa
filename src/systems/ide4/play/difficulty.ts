/** How hard a check is. Nothing here changes the fight, so a policy may ask freely. */
import type { Arm, Check } from "../compile/kit.js";
import { clampDifficulty } from "../compile/odds.js";
import { Bonus, Difficulty, Distance } from "../terms.js";
import type { Fighter } from "./fighter.js";
import type { Narrator } from "./narrator.js";
import { distanceBetween } from "./reach.js";

/** The pressure on someone who is surrounded, as the book's first example gives it. */
const SURROUNDED_PENALTY = 1;

export class Assessment {
  difficulty = 0;
  rerolls = 0;
  /** Whether anything below applied. Most attacks of a duel meet none of it, and skip it all. */
  circumstantial = false;
  helped = false;
  flank = false;
  surrounded = false;
  /** What the target's defence effect would add, and what it did add. */
  defence = 0;
  defenceAdded = 0;
}

/** The base, a heavy wound and conditions: what every check starts from. */
function ownSum(fighter: Fighter, check: Check, narrator: Narrator | undefined): number {
  const wound = fighter.heavyWound ? fighter.arena.book.woundDifficulty : 0;
  narrator?.beginCheck({ heavy_wound: wound, own_condition: fighter.ownChecks });
  return check.base + wound + fighter.ownChecks;
}

export function plainDifficulty(fighter: Fighter, check: Check, narrator: Narrator | undefined): number {
  return clampDifficulty(ownSum(fighter, check, narrator));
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
  if (effect <= 0) return Math.max(Difficulty.Easiest, difficulty + effect);
  return Math.max(difficulty, Math.min(ceiling, difficulty + effect));
}

/** Adds advantages, help and the target's defence to a sum. */
function settle(fighter: Fighter, sum: number, easier: number, rerolls: number, narrator: Narrator | undefined): void {
  const { assessment, book } = fighter.arena;
  const most = book.mostAdvantages;
  const own = Math.min(easier, most);
  const helped =
    fighter.helped && defended(clampDifficulty(sum - own), assessment.defence, book.ceiling) < Difficulty.Hardest;
  const help = helped ? Math.min(easier + fighter.helpEasier, most) - own : 0;
  narrator?.addTerms({ advantage: -own, help: -help });
  const clamped = clampDifficulty(sum - own - help);
  assessment.helped = helped;
  assessment.rerolls = Math.min(rerolls + (helped ? fighter.helpRerolls : 0), most);
  assessment.difficulty = defended(clamped, assessment.defence, book.ceiling);
  assessment.defenceAdded = assessment.difficulty - clamped;
}

export function assessDefence(fighter: Fighter, check: Check, narrator: Narrator | undefined): Assessment {
  const { assessment } = fighter.arena;
  const sum = ownSum(fighter, check, narrator) + fighter.defenceSeries;
  narrator?.addTerms({ series: fighter.defenceSeries });
  assessment.defence = 0;
  settle(fighter, sum, 0, 0, narrator);
  return assessment;
}

function countOf(bonus: Bonus, manoeuvre: Bonus, flank: Bonus, ambush: Bonus): number {
  return (manoeuvre === bonus ? 1 : 0) + (flank === bonus ? 1 : 0) + (ambush === bonus ? 1 : 0);
}

/** What the target's state, the crowd and any advantage do to an attack. */
function weighCircumstances(attacker: Fighter, target: Fighter, arm: Arm, sum: number, narrator?: Narrator): void {
  const { assessment, book } = attacker.arena;
  const { ranged } = arm.weapon;
  const distance = distanceBetween(attacker, target);
  const surrounded = wouldSurround(attacker, target, distance);
  const cover = ranged ? coverOf(target) : 0;
  const pressure = surrounded && book.surroundedHarder ? SURROUNDED_PENALTY : 0;
  narrator?.addTerms({ cover, target_condition: target.attacksAgainst, surrounded: pressure });

  const onFlank = !ranged && (target.flanked || isBusy(target, attacker));
  const flank = onFlank ? book.flank : Bonus.None;
  const ambush = attacker.ambushing ? book.ambush : Bonus.None;
  const { manoeuvre } = attacker;
  const ignored = target.noDefence || flank === Bonus.IgnoreDefence || ambush === Bonus.IgnoreDefence;
  assessment.flank = onFlank;
  assessment.surrounded = surrounded;
  assessment.defence = ignored || ranged || distance === Distance.Clinch ? 0 : target.defence;
  const easier = countOf(Bonus.Difficulty, manoeuvre, flank, ambush);
  const rerolls = countOf(Bonus.Reroll, manoeuvre, flank, ambush) + (surrounded && book.surroundedRerolls ? 1 : 0);
  settle(attacker, sum + cover + target.attacksAgainst + pressure, easier, rerolls, narrator);
}

/** `exhausted` is whether the attacker had no stamina before it paid. */
export function assessAttack(
  attacker: Fighter,
  target: Fighter,
  arm: Arm,
  distance: Distance,
  exhausted: boolean,
  narrator: Narrator | undefined,
): Assessment {
  const { assessment, book, crowded } = attacker.arena;
  const awkward = arm.awkward[distance];
  const rush = attacker.rushed ? book.rushDifficulty : 0;
  const series = attacker.attackSeries;
  const tired = exhausted ? book.exhaustedDifficulty : 0;
  const weapon = arm.weapon.difficulty;
  const sum = ownSum(attacker, arm.check, narrator) + awkward + rush + series + tired + weapon;
  narrator?.addTerms({ awkward_distance: awkward, rush, series, no_stamina: tired, weapon });
  const states = attacker.manoeuvre | attacker.helpEasier | attacker.helpRerolls | target.defence | target.conditions;
  if (states !== 0 || crowded || attacker.ambushing || arm.weapon.ranged) {
    assessment.circumstantial = true;
    weighCircumstances(attacker, target, arm, sum, narrator);
  } else {
    assessment.circumstantial = false;
    assessment.difficulty = clampDifficulty(sum);
    assessment.rerolls = 0;
  }
  return assessment;
}
