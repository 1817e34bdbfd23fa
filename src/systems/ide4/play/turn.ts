import { Aimed, type Line } from "../compile/lines.js";
import { Action, Distance, has } from "../terms.js";
import { act } from "./actions.js";
import { lapseConditions } from "./conditions.js";
import type { Fighter } from "./fighter.js";
import { isLegal } from "./legality.js";
import { testMorale } from "./morale.js";
import { distanceBetween } from "./reach.js";

/**
 * Takes the first line that is legal, whose condition holds and whose chance comes up, and then any attack that may
 * follow it. Lines with no target of their own go for `engaged`, if there is one.
 */
function takeFirst(fighter: Fighter, lines: readonly Line[], engaged: Fighter | undefined): Line | undefined {
  const { arena, stamina, onlyEnemy } = fighter;
  let distance = onlyEnemy === undefined ? Distance.Far : arena.distances.between(fighter, onlyEnemy);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    let target = onlyEnemy;
    if (target === undefined || line.action === Action.Help) {
      target = engaged !== undefined && !line.ownTarget ? engaged : arena.targets.of(fighter, line);
      if (target === undefined) continue;
      if (line.aimed <= Aimed.Random) distance = distanceBetween(fighter, target);
    }
    if (!isLegal(fighter, line, target, distance, stamina)) continue;
    if (line.test !== undefined && !line.test(fighter, target)) continue;
    if (line.chance !== undefined && !arena.chance.flip(line.chance)) continue;
    const opening = act(fighter, line, target);
    if (opening) takeFirst(fighter, fighter.profile.attackLines, target.fighting ? target : undefined);
    return line;
  }
  return undefined;
}

/** Rests or surrenders without its policy's say, unless a condition forbids even that. */
function fallBack(fighter: Fighter, line: Line): void {
  if (!has(fighter.forbidden, line.action)) act(fighter, line, fighter);
  else fighter.arena.narrator?.turnLost(fighter);
}

/** Someone whose morale has broken runs if it can, gets its breath back if that is all it lacks, or else gives up. */
function takeFlight(fighter: Fighter): void {
  const { targets, book } = fighter.arena;
  const { flight, rest, surrender, maxStamina } = fighter.profile;
  if (takeFirst(fighter, flight, undefined)) return;
  let winded = false;
  for (const line of flight) {
    const enemy = targets.enemy(fighter, Aimed.Nearest);
    winded ||= isLegal(fighter, line, enemy, distanceBetween(fighter, enemy), maxStamina);
  }
  fallBack(fighter, winded && book.rest > 0 ? rest : surrender);
}

export function playTurn(fighter: Fighter): void {
  const { arena, profile } = fighter;
  fighter.defence = 0;
  fighter.holding = false;
  if (fighter.conditions !== 0) lapseConditions(fighter);
  arena.targets.newTurn();
  if (profile.morale !== undefined) {
    testMorale(fighter, profile.morale);
    if (!fighter.fighting || arena.over) return;
    if (fighter.broken) {
      takeFlight(fighter);
      return;
    }
  }
  let taken = takeFirst(fighter, profile.lines, undefined);
  if (taken !== undefined && taken.action === Action.Hold && !arena.book.holdEndsTurn) {
    taken = takeFirst(fighter, profile.linesWhileHolding, undefined);
  }
  if (taken === undefined) fallBack(fighter, profile.rest);
}
