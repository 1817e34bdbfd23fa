import { Status } from "../../../kernel/fight.js";
import { type Arm, oddsAt } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import type { Odds } from "../compile/odds.js";
import { Fit } from "../compile/weapons.js";
import { Bonus, Outcome } from "../terms.js";
import { setLastTarget, spendHelp, takeOut, wound } from "./changes.js";
import { roll } from "./checks.js";
import { afflict } from "./conditions.js";
import { type Assessment, assessAttack, coverOf } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { applyLens } from "./lenses.js";
import { canAttack } from "./reach.js";

/** An attack that has been declared and paid for, and is ready to be rolled. */
export interface Blow {
  arm: Arm;
  line: Line | undefined;
  odds: Odds;
  rerolls: number;
  /** It is one d100 and no more: no reroll, energy, group or observer. */
  bare: boolean;
}

/** Counts and uses up whatever made an attack more than a plain one. */
function spendCircumstances(attacker: Fighter, target: Fighter, arm: Arm, assessment: Assessment): void {
  const { arena } = attacker;
  const { coverage } = arena;
  if (arm.weapon.ranged && coverOf(target) > 0) arena.count(coverage.cover);
  if (attacker.manoeuvre !== Bonus.None) arena.count(coverage.manoeuvre_bonus);
  if (attacker.ambushing) arena.count(coverage.ambush_attack);
  if (assessment.helped) arena.count(coverage.help_used);
  if (assessment.flank) arena.count(coverage.flank);
  if (assessment.surrounded) arena.count(coverage.surrounded);
  if (assessment.defenceAdded !== 0) arena.count(coverage.defence_applied);
  if (assessment.defenceAdded < assessment.defence) arena.count(coverage.defence_ceiling);
  attacker.ambushing = false;
  attacker.manoeuvre = Bonus.None;
  spendHelp(attacker);
  if (attacker.profile.tracksTarget) setLastTarget(attacker, target);
}

/** All of an attack that comes before its roll. A counter has no line. The blow is reused, so strike it at once. */
function declare(attacker: Fighter, target: Fighter, arm: Arm, line: Line | undefined, exhausted: boolean): Blow {
  const { counters, coverage, distances, narrator } = attacker.arena;
  const distance = distances.between(attacker, target);
  const assessment = assessAttack(attacker, target, arm, distance, exhausted, narrator);
  narrator?.declared(attacker, assessment);
  counters.add(attacker.profile.slots.attacks, 1);
  if (exhausted) counters.add(coverage.exhausted_attack, 1);
  if (attacker.attackSeries > 0) counters.add(coverage.series_attack, 1);
  if (arm.weapon.fit[distance] === Fit.Awkward) counters.add(coverage.awkward_attack, 1);
  if (arm !== attacker.inHand) counters.add(coverage.improvised_attack, 1);
  if (assessment.circumstantial) spendCircumstances(attacker, target, arm, assessment);
  if (arm.quiver !== undefined) {
    attacker.ammunition[arm.quiver]--;
    counters.add(coverage.ammunition_spent, 1);
  }
  attacker.rushed = false;
  const { blow } = attacker;
  blow.arm = arm;
  blow.line = line;
  blow.odds = oddsAt(arm.check, assessment.difficulty);
  blow.rerolls = assessment.rerolls;
  blow.bare = assessment.rerolls + (line?.energy ?? 0) === 0 && attacker.group === undefined && narrator === undefined;
  return blow;
}

function survivesSubdual(target: Fighter, arm: Arm): boolean {
  const { arena } = target;
  const killed = arm.weapon.lethal && arena.chance.flip(arena.book.lethalRisk);
  arena.count(killed ? arena.coverage.subdue_killed : target.profile.subduedSlot);
  if (killed) arena.narrator?.note("subdue_killed", target, `The ${arm.weapon.name} is lethal, and the blow kills`);
  return !killed;
}

function dealDamage(attacker: Fighter, target: Fighter, arm: Arm, outcome: Outcome, line: Line | undefined): void {
  const { arena } = attacker;
  const rolled = arena.chance.sum(arm.weapon.dice);
  const damage = arm.damage[target.profile.kind].of(outcome, rolled);
  arena.narrator?.damage(attacker, target, arm, rolled, damage);
  wound(target, damage, attacker);
  if (target.hp === 0) takeOut(target, Status.Down, line?.subdues === true && survivesSubdual(target, arm));
}

/** A counter is off the attacker's turn, so it has no energy and does not share a group's roll. */
function rollBlow(attacker: Fighter, target: Fighter, { arm, line, odds, rerolls }: Blow): Outcome {
  const outcome = roll(attacker, odds, rerolls, line?.energy ?? 0, line === undefined ? undefined : attacker.group);
  attacker.arena.narrator?.attack(attacker, target, arm, line === undefined);
  return outcome;
}

/** The attacker's one check, and what comes of it. The target never rolls. */
export function strike(attacker: Fighter, target: Fighter, blow: Blow): void {
  const { arena } = attacker;
  const { arm, line } = blow;
  const outcome: Outcome = blow.bare === true ? arena.chance.grade(blow.odds.table) : rollBlow(attacker, target, blow);
  if (arm.check.lenses[outcome] !== undefined && line !== undefined) applyLens(arm.check, outcome, attacker, target);
  if (outcome < Outcome.Partial) return;
  arena.counters.add(attacker.profile.slots.hits, 1);
  if (!target.fighting) return;
  if (line === undefined || line.inflicts === undefined) dealDamage(attacker, target, arm, outcome, line);
  else if (outcome >= Outcome.Success) afflict(target, line.inflicts);
}

/** `exhausted` is whether the attacker had no stamina before it paid. */
export function attack(attacker: Fighter, target: Fighter, arm: Arm, line: Line, exhausted: boolean): void {
  const { book, holdBack } = attacker.arena;
  const blow = declare(attacker, target, arm, line, exhausted);
  attacker.attackSeries = Math.min(book.seriesMax, attacker.attackSeries + book.seriesStep);
  if (holdBack === undefined) strike(attacker, target, blow);
  else holdBack(blow);
}

/** The free attack that a lens has granted against this fighter. */
export function sufferCounter(target: Fighter): void {
  const { arena } = target;
  const attacker = arena.counterer;
  arena.counterer = undefined;
  if (!attacker?.fighting || !target.fighting || !canAttack(attacker, target)) return;
  arena.count(arena.coverage.counter);
  strike(attacker, target, declare(attacker, target, attacker.inHand, undefined, attacker.stamina === 0));
}
