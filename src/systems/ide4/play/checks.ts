/** Rolling a check. */
import { type Check, oddsAt } from "../compile/kit.js";
import type { Odds } from "../compile/odds.js";
import { D100, has, type Outcome } from "../terms.js";
import { plainDifficulty } from "./difficulty.js";
import type { Fighter, GroupRoll } from "./fighter.js";

function rollEnergy(fighter: Fighter, dice: number): number {
  const { chance, book, counters, coverage } = fighter.arena;
  let total = 0;
  for (let die = 0; die < dice; die++) total += chance.die(book.energyDie);
  fighter.energy -= dice;
  counters.add(coverage.energy_spent, dice);
  return total;
}

/** A first d100 that is not the roller's alone, or has energy added. The exact solver must follow each of its faces. */
function rollByFace(
  fighter: Fighter,
  odds: Odds,
  rerolls: number,
  dice: number,
  group: GroupRoll | undefined,
): Outcome {
  const { chance, narrator } = fighter.arena;
  const face = group?.face || chance.die(D100);
  if (group) group.face = face;
  const energy = rollEnergy(fighter, dice);
  let outcome = odds.outcome(face, energy);
  narrator?.rolled(face, energy, outcome);
  for (let left = rerolls; left > 0 && usesReroll(fighter, outcome); left--) {
    const again = chance.die(D100);
    outcome = odds.outcome(again, energy);
    narrator?.rolled(again, energy, outcome);
  }
  return outcome;
}

function usesReroll({ arena }: Fighter, outcome: Outcome): boolean {
  if (!has(arena.book.rerollOn, outcome)) return false;
  arena.count(arena.coverage.reroll);
  return true;
}

/** `energy` is the most dice that it is willing to spend. */
export function roll(fighter: Fighter, odds: Odds, rerolls: number, energy: number, group?: GroupRoll): Outcome {
  if (group !== undefined || (energy > 0 && fighter.energy > 0)) {
    return rollByFace(fighter, odds, rerolls, Math.min(energy, fighter.energy), group);
  }
  const { chance, narrator } = fighter.arena;
  const outcome: Outcome = chance.grade(odds.table);
  narrator?.rolled(chance.face, 0, outcome);
  return rerolls > 0 && usesReroll(fighter, outcome) ? roll(fighter, odds, rerolls - 1, 0) : outcome;
}

/** A check with nothing for or against it but the roller's own state. */
export function plainCheck(fighter: Fighter, check: Check, energy: number): Outcome {
  const { narrator } = fighter.arena;
  const difficulty = plainDifficulty(fighter, check, narrator);
  const outcome = roll(fighter, oddsAt(check, difficulty), 0, energy);
  narrator?.check(fighter, check, difficulty);
  return outcome;
}

/** The second half of an opposed check: the resister rolls against what the mover got. */
export function overcomes(moved: Outcome, resister: Fighter, check: Check): boolean {
  const resisted = plainCheck(resister, check, 0);
  return moved === resisted ? resister.arena.book.moverWinsTies : moved > resisted;
}
