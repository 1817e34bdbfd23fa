import { Aimed, type Line } from "../compile/lines.js";
import { Action, has } from "../terms.js";
import { act } from "./actions.js";
import { lapseConditions } from "./conditions.js";
import type { Fighter } from "./fighter.js";
import { canPay, costOf, isPossible } from "./legality.js";
import { testMorale } from "./morale.js";

/**
 * The first line that is legal, whose condition holds and whose chance comes up. Its target is left in `targets.chosen`.
 * Lines with no target of their own go for `engaged`, if there is one.
 */
function choose(fighter: Fighter, lines: readonly Line[], engaged: Fighter | undefined): Line | undefined {
  const { targets, chance } = fighter.arena;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const target = engaged && !line.ownTarget ? engaged : targets.of(fighter, line);
    if (!target || !isPossible(fighter, line, target) || !canPay(fighter, line, target)) continue;
    if (line.test && !line.test(fighter, target)) continue;
    if (line.chance !== undefined && !chance.flip(line.chance)) continue;
    targets.chosen = target;
    return line;
  }
  return undefined;
}

/** Rests or surrenders without its policy's say, unless a condition forbids even that. */
function fallBack(fighter: Fighter, line: Line): void {
  const { narrator } = fighter.arena;
  if (!has(fighter.forbidden, line.action)) act(fighter, line, fighter);
  else narrator?.turnLost(fighter);
}

/** Someone whose morale has broken runs if it can, gets its breath back if that is all it lacks, or else gives up. */
function takeFlight(fighter: Fighter): void {
  const { targets, book } = fighter.arena;
  const { flight, rest, surrender, maxStamina } = fighter.profile;
  const line = choose(fighter, flight, undefined);
  if (line) {
    act(fighter, line, targets.chosen);
    return;
  }
  let winded = false;
  for (const step of flight) {
    const enemy = targets.enemy(fighter, Aimed.Nearest);
    winded ||= isPossible(fighter, step, enemy) && costOf(fighter, step, enemy) <= maxStamina;
  }
  fallBack(fighter, winded && book.rest > 0 ? rest : surrender);
}

function followPolicy(fighter: Fighter): void {
  const { arena, profile } = fighter;
  const { targets, book } = arena;
  let line = choose(fighter, profile.lines, undefined);
  if (line?.action === Action.Hold) {
    act(fighter, line, targets.chosen);
    if (book.holdEndsTurn) return;
    line = choose(fighter, profile.lines, undefined);
  }
  if (!line) {
    fallBack(fighter, profile.rest);
    return;
  }
  const target = targets.chosen;
  if (!act(fighter, line, target) || !has(book.attackAfter, line.action) || !fighter.fighting || arena.over) return;
  const attack = choose(fighter, profile.attackLines, target.fighting ? target : undefined);
  if (attack) act(fighter, attack, targets.chosen);
}

export function playTurn(fighter: Fighter): void {
  const { arena } = fighter;
  const { morale } = fighter.profile;
  fighter.defence = 0;
  fighter.holding = false;
  lapseConditions(fighter);
  arena.targets.newTurn();
  if (morale) {
    testMorale(fighter, morale);
    if (!fighter.fighting || arena.over) return;
  }
  if (fighter.broken) takeFlight(fighter);
  else followPolicy(fighter);
}
