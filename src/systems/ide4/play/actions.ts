import { Status } from "../../fight.js";
import { type Check, oddsAt } from "../compile/kit.js";
import { type Line, NOT_IN_POLICY } from "../compile/lines.js";
import { Action, has, Outcome } from "../terms.js";
import { attack, sufferCounter } from "./attack.js";
import { changeStamina, setHelp, spendHelp, takeOut } from "./changes.js";
import { plainCheck, roll } from "./checks.js";
import { applyConditions, endConditionsBy } from "./conditions.js";
import { assessDefence } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { costOf } from "./legality.js";
import { applyLens } from "./lenses.js";
import { closeIn, leave, rush, withdraw } from "./movement.js";
import { armFor } from "./reach.js";

function defend(fighter: Fighter, enemy: Fighter, check: Check, line: Line): void {
  const { arena } = fighter;
  const { book, narrator } = arena;
  const { difficulty, rerolls, helped } = assessDefence(fighter, check, narrator?.newTerms());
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

/** The effect of any action but an attack or a swap. False if it was a move and did not work. */
function perform(fighter: Fighter, line: Line, target: Fighter): boolean {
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
    case Action.Hold:
      fighter.holding = true;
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

/** Takes a legal action: pays for it, plays it and clears up after it. Says whether it worked. */
export function act(fighter: Fighter, line: Line, target: Fighter): boolean {
  const { arena, stamina, conditions } = fighter;
  const { book } = arena;
  const { action } = line;
  const arm = armFor(fighter, line, target);
  if (line.index !== NOT_IN_POLICY) arena.counters.fire(line.fireIndex);
  arena.count(line.slot);
  changeStamina(fighter, action === Action.Rest ? book.rest : 0 - costOf(fighter, line, target));
  arena.narrator?.action(fighter, line, target, arm, stamina);

  let worked = true;
  if (action === Action.Attack) attack(fighter, target, arm, line, stamina === 0);
  else if (action === Action.Swap) {
    fighter.drawn = arm;
    applyConditions(fighter);
  } else worked = perform(fighter, line, target);

  if (has(book.clearsAttackSeries, action)) fighter.attackSeries = 0;
  if (has(book.clearsDefenceSeries, action)) fighter.defenceSeries = 0;
  if (worked && conditions !== 0 && fighter.fighting) endConditionsBy(fighter, action, conditions);
  if (arena.counterer) sufferCounter(fighter);
  return worked;
}
