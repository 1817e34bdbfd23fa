/** Rolling a check. */

import { Status } from "../../../kernel/fight.js";
import { type Check, oddsAt } from "../compile/kit.js";
import { clampDifficulty, type Odds } from "../compile/odds.js";
import { Value } from "../events.js";
import type { Member } from "../state.js";
import { D100, has, type Outcome } from "../terms.js";
import { ownPenalty } from "./difficulty.js";
import * as tell from "./tell.js";

function usesReroll({ fight }: Member, outcome: Outcome): boolean {
  if (!has(fight.book.rerollOn, outcome)) return false;
  fight.counts.add(fight.counted.reroll, 1);
  return true;
}

/** One d100, and its rerolls. Only the outcome is asked for, so the exact solver has five branches. */
export function roll(
  self: Member,
  odds: Odds,
  rerolls: number,
  bonus: number,
  account: tell.Account | undefined,
): Outcome {
  const { chance } = self.fight;
  const outcome: Outcome = chance.grade(bonus === 0 ? odds.table : odds.tableWith(bonus));
  account?.rolls.push({ face: chance.face, energy: 0, outcome });
  return rerolls > 0 && usesReroll(self, outcome) ? roll(self, odds, rerolls - 1, bonus, account) : outcome;
}

/** A first d100 that a group shares, or that has up to `dice` of energy added. The solver must follow each of its faces. */
export function rollByFace(
  self: Member,
  odds: Odds,
  rerolls: number,
  bonus: number,
  dice: number,
  isShared: boolean,
  account: tell.Account | undefined,
): Outcome {
  const { fight } = self;
  const { chance } = fight;
  let face = (isShared && fight.groupFace) || chance.die(D100);
  if (isShared) fight.groupFace = face;
  let energy = 0;
  for (let left = Math.min(dice, self.energy); left > 0; left--) {
    energy += chance.die(fight.book.rules.check.energy_die);
    self.energy--;
    fight.counts.add(fight.counted.energy_spent, 1);
  }
  for (let left = rerolls; ; left--) {
    const outcome = odds.outcome(face, energy + bonus);
    account?.rolls.push({ face, energy, outcome });
    if (left === 0 || !usesReroll(self, outcome)) return outcome;
    face = chance.die(D100);
  }
}

/** A check other than an attack. `energy` is the most dice that it is willing to spend. */
export function rollCheck(
  self: Member,
  check: Check,
  sum: number,
  rerolls: number,
  energy: number,
  account: tell.Account | undefined,
): Outcome {
  const difficulty = clampDifficulty(sum);
  const odds = oddsAt(check, difficulty);
  const outcome =
    energy > 0 && self.energy > 0
      ? rollByFace(self, odds, rerolls, 0, energy, false, account)
      : roll(self, odds, rerolls, 0, account);
  if (account !== undefined) tell.check(self, check, difficulty, account);
  return outcome;
}

/** A check with nothing for or against it but the roller's own state. */
export function plainCheck(self: Member, check: Check, energy = 0, base = check.base): Outcome {
  const account = self.fight.narrator && new tell.Account();
  return rollCheck(
    self,
    account ? { ...check, base } : check,
    base + ownPenalty(self, account?.terms),
    0,
    energy,
    account,
  );
}

/** The second half of an opposed check: the resister rolls against what the mover got. */
export function overcomes(moved: Outcome, resister: Member, check: Check): boolean {
  const resisted = plainCheck(resister, check);
  return moved === resisted ? resister.fight.book.moverWinsTies : moved > resisted;
}

/** Raises on_check, of which the lenses are a part, for a check on one's own turn. */
export function checked(self: Member, enemy: Member, check: Check, outcome: Outcome): void {
  const { fight } = self;
  const { values } = fight;
  if (has(check.lensed, outcome)) {
    fight.counts.add(fight.counted.lens, 1);
    if (fight.narrator !== undefined) tell.lens(self, enemy, check, outcome);
  } else if (!fight.book.hearsChecks) return;
  if (fight.on.check === undefined) return;
  values[Value.Outcome] = outcome;
  values[Value.Check] = check.id;
  values[Value.Alike] = check.kind;
  values[Value.Countered] = 0;
  fight.on.check(self, enemy);
  if (values[Value.Countered] !== 0 && enemy.side !== self.side && enemy.status === Status.Fighting)
    fight.counterer = enemy;
}
