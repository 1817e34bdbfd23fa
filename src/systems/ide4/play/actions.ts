import { Status } from "../../../kernel/fight.js";
import { type Arm, type Check, oddsAt } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { Action, has, Outcome } from "../terms.js";
import { attack, sufferCounter } from "./attack.js";
import { changeStamina, setHelp, spendHelp, takeOut } from "./changes.js";
import { plainCheck, roll } from "./checks.js";
import { applyConditions, endConditionsBy } from "./conditions.js";
import { assessDefence } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { withdrawalCost } from "./legality.js";
import { applyLens } from "./lenses.js";
import { closeIn, leave, rush, withdraw } from "./movement.js";
import { bestMethod, bestToDraw } from "./reach.js";

function defend(fighter: Fighter, enemy: Fighter, check: Check, line: Line): void {
  const { arena } = fighter;
  const { book, narrator } = arena;
  const { difficulty, rerolls, helped } = assessDefence(fighter, check, narrator);
  const outcome = roll(fighter, oddsAt(check, difficulty), rerolls, line.energy);
  narrator?.check(fighter, check, difficulty);
  if (helped) arena.count(arena.coverage.help_used);
  spendHelp(fighter);
  fighter.defence = book.defenceEffects[outcome];
  fighter.defenceSeries = Math.min(book.seriesMax, fighter.defenceSeries + book.seriesStep);
  if (line.holds && !has(fighter.forbidden, Action.Hold)) fighter.holding = true;
  narrator?.defended(fighter);
  applyLens(check, outcome, fighter, enemy);
}

function manoeuvre(fighter: Fighter, enemy: Fighter, line: Line): void {
  const outcome = plainCheck(fighter, fighter.profile.manoeuvre, line.energy);
  if (outcome >= Outcome.Success) {
    fighter.manoeuvre = line.bonus;
    fighter.arena.narrator?.bonus(fighter, line.bonus, "attack");
  }
  applyLens(fighter.profile.manoeuvre, outcome, fighter, enemy);
}

function intimidate(fighter: Fighter, target: Fighter, line: Line): void {
  const outcome = plainCheck(fighter, fighter.profile.intimidate, line.energy);
  if (outcome >= Outcome.Success) {
    target.intimidated = true;
    fighter.arena.narrator?.note("intimidated", target, `${target.name} is shaken, and must test morale`);
  }
  applyLens(fighter.profile.intimidate, outcome, fighter, target);
}

/** The effect of the less common actions. False if it was a move and did not work. */
function perform(fighter: Fighter, line: Line, target: Fighter, arm: Arm): boolean {
  switch (line.action) {
    case Action.CloseIn:
      return closeIn(fighter, target, line);
    case Action.Rush:
      return rush(fighter, target, line);
    case Action.Withdraw:
      return withdraw(fighter, target, line);
    case Action.Escape:
      return leave(fighter, line);
    case Action.Defend:
      defend(fighter, target, line.defence as Check, line);
      break;
    case Action.Swap:
      fighter.drawn = arm;
      applyConditions(fighter);
      break;
    case Action.Manoeuvre:
      manoeuvre(fighter, target, line);
      break;
    case Action.Help:
      setHelp(fighter, target, line.bonus);
      fighter.arena.narrator?.bonus(target, line.bonus, "attack or defence");
      break;
    case Action.TakeCover:
      fighter.tookCover = true;
      break;
    case Action.Intimidate:
      intimidate(fighter, target, line);
      break;
    case Action.Surrender:
      takeOut(fighter, Status.Surrendered);
      break;
  }
  return true;
}

/** What an attack is made with, or what a swap draws. */
function armFor(fighter: Fighter, line: Line, target: Fighter): Arm {
  if (line.arm !== undefined) return line.arm;
  if (line.anyMethod) return bestMethod(fighter, target);
  return line.action === Action.Swap ? bestToDraw(fighter, target) : fighter.inHand;
}

/** Takes a legal action: pays for it, plays it and clears up after it. Says whether an attack may follow. */
export function act(fighter: Fighter, line: Line, target: Fighter): boolean {
  const { arena, stamina, conditions } = fighter;
  const { action } = line;
  const arm = armFor(fighter, line, target);
  if (line.fireIndex !== undefined) arena.counters.fire(line.fireIndex);
  arena.counters.add(line.slot, 1);
  const cost = action === Action.Withdraw ? withdrawalCost(fighter, line, target) : line.cost;
  if (cost > 0) changeStamina(fighter, -cost);
  else if (action === Action.Rest) changeStamina(fighter, arena.book.rest);
  arena.narrator?.action(fighter, line, target, arm, stamina);

  let failed = false;
  if (action === Action.Attack) attack(fighter, target, arm, line, stamina === 0);
  else if (action === Action.Hold) fighter.holding = true;
  else if (action !== Action.Rest) failed = !perform(fighter, line, target, arm);

  if (line.clearsAttackSeries) fighter.attackSeries = 0;
  if (line.clearsDefenceSeries) fighter.defenceSeries = 0;
  if (conditions !== 0 && !failed && fighter.fighting) endConditionsBy(fighter, action, conditions);
  if (arena.counterer !== undefined) sufferCounter(fighter);
  return line.opensAttack && !failed && fighter.fighting && !arena.over;
}
