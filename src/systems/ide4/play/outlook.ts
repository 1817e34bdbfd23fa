/** What a member can expect of the rest of the fight. Nothing here changes the fight, so a policy may ask freely. */

import { Phase } from "../../../kernel/model.js";
import { type Check, oddsAt, type Weapon } from "../compile/kit.js";
import { clampDifficulty } from "../compile/odds.js";
import { gainOf, MOST_TURNS, Move, type Pace, sharedPace } from "../compile/pace.js";
import type { Member } from "../state.js";
import { Bonus, Difficulty, Distance } from "../terms.js";
import { assessAttack, finalDifficulty, ownPenalty } from "./difficulty.js";
import { canAttack, canUse, distanceBetween, weaponOf } from "./distances.js";

/** A pace is worked out when it is first asked for. Enemies whom a weapon hurts alike share them. */
function addPace(self: Member, enemy: Member, weapon: Weapon, sum: number, rerolls: number, manoeuvre: number): Pace {
  const damage = self.fight.damage.means(self, enemy, weapon);
  const paces = weapon.pacesByDamage.get(damage.join()) ?? [];
  weapon.pacesByDamage.set(damage.join(), paces);
  weapon.paces[enemy.profile.build] = paces;
  const { book, maxStamina, manoeuvre: check } = self.profile;
  const gain = manoeuvre === 0 ? 0 : gainOf(oddsAt(check, manoeuvre), check.lensed);
  const index = indexOf(sum, rerolls, manoeuvre);
  paces[index] ??= sharedPace({ book, maxStamina, odds: weapon.check.odds, damage }, { sum, rerolls, gain });
  return paces[index];
}

const indexOf = (sum: number, rerolls: number, manoeuvre: number): number => 16 * manoeuvre + 2 * sum + rerolls;

/** `manoeuvre` is that check's difficulty, or 0 where it would gain nothing. */
function paceOf(self: Member, enemy: Member, weapon: Weapon, sum: number, rerolls: number, manoeuvre: number): Pace {
  const kept = Math.max(0, Math.min(Difficulty.Hardest, sum));
  const rerolled = Math.min(1, rerolls);
  const known = weapon.paces[enemy.profile.build]?.[indexOf(kept, rerolled, manoeuvre)];
  return known ?? addPace(self, enemy, weapon, kept, rerolled, manoeuvre);
}

/** From where its weapon is at its best. */
function usualPace(self: Member, enemy: Member): Pace {
  const weapon = weaponOf(self);
  const penalty = ownPenalty(self);
  const manoeuvre = clampDifficulty(self.profile.manoeuvre.base + penalty);
  return paceOf(self, enemy, weapon, weapon.check.base + weapon.difficulty + penalty, 0, manoeuvre);
}

/** Until it falls, or its last enemy does. */
export function turnsLeft(self: Member, enemy: Member): number {
  const toFall = self.hp / usualPace(enemy, self).rate / Math.max(1, self.besiegers);
  const toWin = self.enemies.left > 1 ? MOST_TURNS : enemy.hp / usualPace(self, enemy).rate;
  return Math.min(MOST_TURNS, 1 + Math.min(toFall, toWin));
}

/** With the weapon in hand, or else with what it could improvise. */
export function bestMove(self: Member, enemy: Member): Move {
  if (self.effects.forbidsAttack) return Move.Attack;
  const { book } = self.fight;
  const distance = distanceBetween(self, enemy);
  const methods = self.profile.methods[self.inHand.index];
  let method = 0;
  while (method < methods.length && !canUse(self, methods[method], distance)) method++;
  if (method === methods.length) return Move.Attack;
  const { sum, rerolls, easier } = assessAttack(self, enemy, methods[method], distance, false);
  const held = book.manoeuvreRerolls ? rerolls : easier;
  const isOfUse = self.manoeuvre === Bonus.None && held < book.mostAdvantages;
  const manoeuvre = isOfUse ? clampDifficulty(self.profile.manoeuvre.base + ownPenalty(self)) : 0;
  const pace = paceOf(self, enemy, methods[method], sum - self.attackSeries, rerolls, manoeuvre);
  const move = pace.best(0, self.stamina, self.attackSeries);
  return move === Move.Depends ? pace.best(turnsLeft(self, enemy), self.stamina, self.attackSeries) : move;
}

/** The damage that a defence would keep off, in the enemy's average turns. A defence costs a whole turn. */
export function defenceSaves(self: Member, enemy: Member, { base, odds }: Check): number {
  const distance = distanceBetween(self, enemy);
  const { inHand } = enemy;
  if (!canAttack(enemy, self) || inHand.ranged || distance === Distance.Clinch || self.effects.noDefence) return 0;
  const { defenceEffects, ceiling } = self.fight.book;
  const { damage, rate } = usualPace(enemy, self);
  const { sum, rerolls } = assessAttack(enemy, self, inHand, distance, enemy.stamina === 0);
  const { chances } = odds[clampDifficulty(base + ownPenalty(self) + self.defenceSeries) - Difficulty.Easiest];
  let saved = oddsAt(inHand.check, clampDifficulty(sum)).meanOf(damage, rerolls);
  for (let outcome = 0; outcome < chances.length; outcome++) {
    const difficulty = finalDifficulty(sum, defenceEffects[outcome], ceiling);
    saved -= chances[outcome] * oddsAt(inHand.check, difficulty).meanOf(damage, rerolls);
  }
  return rate > 0 ? saved / rate : 0;
}

export function canWait(self: Member, enemy: Member): boolean {
  if (canAttack(self, enemy) || canAttack(enemy, self)) return false;
  const { items, size } = self.enemies.standing;
  for (let index = 0; index < size; index++) if (items[index].attackSeries > 0) return false;
  const { phase, order, cursor } = self.fight;
  return phase === Phase.InRound && order.indexOf(enemy) > cursor;
}
