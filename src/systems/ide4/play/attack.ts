import { Status } from "../../fight.js";
import { type Arm, NO_QUIVER, oddsAt } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { Fit } from "../compile/weapons.js";
import { Bonus, Outcome } from "../terms.js";
import { setLastTarget, spendHelp, takeOut, wound } from "./changes.js";
import { roll } from "./checks.js";
import { afflict } from "./conditions.js";
import { type Assessment, assessAttack, coverOf } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { applyLens } from "./lenses.js";
import { canAttack, distanceBetween } from "./reach.js";

function countRules(attacker: Fighter, target: Fighter, arm: Arm, exhausted: boolean, assessment: Assessment): void {
  const { arena } = attacker;
  const { coverage } = arena;
  arena.count(attacker.profile.slots.attacks);
  if (exhausted) arena.count(coverage.exhausted_attack);
  if (attacker.attackSeries > 0) arena.count(coverage.series_attack);
  if (arm.weapon.fit[distanceBetween(attacker, target)] === Fit.Awkward) arena.count(coverage.awkward_attack);
  if (arm !== attacker.inHand) arena.count(coverage.improvised_attack);
  if (arm.weapon.ranged && coverOf(target) > 0) arena.count(coverage.cover);
  if (attacker.manoeuvre !== Bonus.None) arena.count(coverage.manoeuvre_bonus);
  if (attacker.ambushing) arena.count(coverage.ambush_attack);
  if (assessment.helped) arena.count(coverage.help_used);
  if (assessment.flank) arena.count(coverage.flank);
  if (assessment.surrounded) arena.count(coverage.surrounded);
  if (assessment.defenceAdded !== 0) arena.count(coverage.defence_applied);
  if (assessment.defenceAdded < assessment.defence) arena.count(coverage.defence_ceiling);
}

/** What any attack uses up, hit or miss. */
function spend(attacker: Fighter, target: Fighter, arm: Arm): void {
  const { arena } = attacker;
  attacker.rushed = attacker.ambushing = false;
  attacker.manoeuvre = Bonus.None;
  spendHelp(attacker);
  if (attacker.profile.tracksTarget) setLastTarget(attacker, target);
  if (arm.quiver === NO_QUIVER) return;
  attacker.ammunition[arm.quiver]--;
  arena.count(arena.coverage.ammunition_spent);
}

/** The attacker's one check. The target never rolls. */
function rollAttack(
  attacker: Fighter,
  target: Fighter,
  arm: Arm,
  line: Line,
  exhausted: boolean,
  free: boolean,
): Outcome {
  const { arena } = attacker;
  const assessment = assessAttack(attacker, target, arm, exhausted, arena.narrator?.newTerms());
  const odds = oddsAt(arm.check, assessment.difficulty);
  const outcome = roll(attacker, odds, assessment.rerolls, line.energy, free ? undefined : attacker.group);
  arena.narrator?.attack(attacker, target, arm, assessment, free);
  countRules(attacker, target, arm, exhausted, assessment);
  if (outcome >= Outcome.Partial) arena.count(attacker.profile.slots.hits);
  spend(attacker, target, arm);
  return outcome;
}

function survivesSubdual(target: Fighter, arm: Arm): boolean {
  const { arena } = target;
  const killed = arm.weapon.lethal && arena.chance.flip(arena.book.lethalRisk);
  arena.count(killed ? arena.coverage.subdue_killed : target.profile.subduedSlot);
  if (killed) arena.narrator?.note("subdue_killed", target, `The ${arm.weapon.name} is lethal, and the blow kills`);
  return !killed;
}

function dealDamage(attacker: Fighter, target: Fighter, arm: Arm, outcome: Outcome, subdues: boolean): void {
  const { arena } = attacker;
  const rolled = arena.chance.sum(arm.weapon.dice);
  const damage = arm.damage[target.profile.kind].of(outcome, rolled);
  arena.narrator?.damage(attacker, target, arm, rolled, damage);
  wound(target, damage, attacker);
  if (target.hp === 0) takeOut(target, Status.Down, subdues && survivesSubdual(target, arm));
}

/** `exhausted` is whether the attacker had no stamina before it paid. */
export function attack(attacker: Fighter, target: Fighter, arm: Arm, line: Line, exhausted: boolean): void {
  const { book } = attacker.arena;
  const outcome = rollAttack(attacker, target, arm, line, exhausted, false);
  attacker.attackSeries = Math.min(book.seriesMax, attacker.attackSeries + book.seriesStep);
  applyLens(arm.check, outcome, attacker, target);
  if (outcome < Outcome.Partial || !target.fighting) return;
  if (!line.inflicts) dealDamage(attacker, target, arm, outcome, line.subdues);
  else if (outcome >= Outcome.Success) afflict(target, line.inflicts);
}

/** The free attack that a lens has granted against this fighter. It is off the attacker's turn, so it has no lens. */
export function sufferCounter(target: Fighter): void {
  const { arena } = target;
  const attacker = arena.counterer;
  arena.counterer = undefined;
  if (!attacker?.fighting || !target.fighting || !canAttack(attacker, target)) return;
  const arm = attacker.inHand;
  arena.count(arena.coverage.counter);
  const outcome = rollAttack(attacker, target, arm, attacker.profile.counter, attacker.stamina === 0, true);
  if (outcome >= Outcome.Partial) dealDamage(attacker, target, arm, outcome, false);
}
