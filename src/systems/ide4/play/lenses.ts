import type { Consequence, Lens } from "../compile/conditions.js";
import type { Check } from "../compile/kit.js";
import type { Outcome } from "../terms.js";
import { changeStamina, fellIfSpent, wound } from "./changes.js";
import { afflict } from "./conditions.js";
import type { Fighter } from "./fighter.js";

function suffer(fighter: Fighter, consequence: Consequence, by: Fighter | undefined): void {
  const { stamina, hp, condition } = consequence;
  fighter.arena.narrator?.consequence(fighter, consequence);
  changeStamina(fighter, stamina);
  if (hp < 0) wound(fighter, -hp, by);
  else fighter.hp = Math.min(fighter.maxHp, fighter.hp + hp);
  fellIfSpent(fighter);
  if (condition && fighter.fighting) afflict(fighter, condition);
}

function apply(lens: Lens, roller: Fighter, enemy: Fighter): void {
  const { arena } = roller;
  arena.count(arena.coverage.lens);
  suffer(roller, lens.own, undefined);
  if (lens.target) suffer(enemy, lens.target, roller);
  if (lens.counter) arena.counterer = enemy;
}

/** For the check of the one whose turn it is. */
export function applyLens(check: Check, outcome: Outcome, roller: Fighter, enemy: Fighter): void {
  const lens = check.lenses[outcome];
  if (lens !== undefined) apply(lens, roller, enemy);
}
