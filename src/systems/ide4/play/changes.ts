/** Changes to a member that something else must be kept in step with. */

import { type Condition, give, lift } from "../../../kernel/conditions.js";
import { Status } from "../../../kernel/fight.js";
import type { Member } from "../state.js";
import { Bonus, DISTANCES, Distance } from "../terms.js";
import { isHeavyWound } from "./difficulty.js";
import { countAmongEnemies, distanceBetween, pairOf } from "./distances.js";
import * as tell from "./tell.js";

/** Says whether that changed anything. The first time in a trial that it has none is counted. */
export function setStamina(self: Member, stamina: number): boolean {
  const before = self.stamina;
  self.stamina = Math.max(0, Math.min(self.profile.maxStamina, stamina));
  if (self.stamina === 0 && !self.wasExhausted) {
    self.wasExhausted = true;
    self.fight.counts.add(self.profile.exhaustedSlot, 1);
  }
  return self.stamina !== before;
}

/** Works out afresh what its conditions do to it, and what it has in hand. */
export function applyConditions(self: Member): void {
  if (self.conditions !== self.effects.bits) self.effects = self.fight.book.conditions.effects(self.conditions);
  const { weapon } = self.effects;
  self.inHand = weapon === undefined ? self.drawn : self.profile.kit.weapon(weapon);
}

export function endConditions(self: Member, bits: number): boolean {
  if ((self.conditions & bits) === 0) return false;
  lift(self, self.fight.book.conditions, bits);
  applyConditions(self);
  return true;
}

export function setCondition(self: Member, condition: Condition, isOn: boolean): boolean {
  if (!isOn) return endConditions(self, condition.bit);
  const { book, counts, counted } = self.fight;
  if (book.conditions.effects(condition.bit).grips !== 0 && self.enemiesAt[Distance.Clinch] === 0) return false;
  give(self, condition, condition.rule.turns ?? 0);
  applyConditions(self);
  counts.add(counted.condition_given, 1);
  return true;
}

/** Nobody stays held by an enemy who has fallen or stepped back. */
function loosenGrip(self: Member): void {
  if (self.enemiesAt[Distance.Clinch] === 0) endConditions(self, self.effects.grips);
}

/** Counts a member in or out of those who surround the one that it last attacked. */
export function besiege(self: Member, change: 1 | -1): void {
  const target = self.lastAttacked;
  if (target !== undefined && distanceBetween(self, target) <= Distance.Long) target.besiegers += change;
}

export function setLastAttacked(self: Member, target: Member | undefined): void {
  besiege(self, -1);
  self.lastAttacked = target;
  besiege(self, 1);
}

/** Says whether it moved. A lens may have felled either of the two on the way. */
export function moveTo(self: Member, other: Member, distance: Distance): boolean {
  const { distances, narrator } = self.fight;
  const from = distanceBetween(self, other);
  if (self.status !== Status.Fighting || other.status !== Status.Fighting || distance === from) return false;
  for (let change: 1 | -1 = -1; change <= 1; change += 2) {
    distances[pairOf(self, other)] = change < 0 ? from : distance;
    besiege(self, change as 1 | -1);
    besiege(other, change as 1 | -1);
    self.enemiesAt[distances[pairOf(self, other)]] += change;
    other.enemiesAt[distances[pairOf(self, other)]] += change;
  }
  self.tookCover = false;
  narrator?.detail("distance", self, `${self.name} and ${other.name} are now at ${DISTANCES[distance]}`, {
    target: other.name,
    distance: DISTANCES[distance],
  });
  loosenGrip(self);
  loosenGrip(other);
  return true;
}

export function countHelp({ helping, helpGiven }: Member, change: 1 | -1): void {
  if (helping === undefined) return;
  if (helpGiven === Bonus.Reroll) helping.helpRerolls += change;
  else helping.helpEasier += change;
}

export function setHelp(helper: Member, ally: Member | undefined, bonus: Bonus): void {
  countHelp(helper, -1);
  helper.helping = ally;
  helper.helpGiven = bonus;
  countHelp(helper, 1);
}

/** An attack or a defence uses up all the help that was waiting for it, whether or not that did any good. */
export function spendHelp(self: Member): void {
  if (self.helpEasier + self.helpRerolls === 0) return;
  const { items, size } = self.allies.standing;
  for (let index = 0; index < size; index++)
    if (items[index].helping === self) setHelp(items[index], undefined, Bonus.None);
}

export function hpChanged(self: Member, before: number, by: Member | undefined): void {
  const { counts, counted, narrator } = self.fight;
  if (narrator !== undefined) tell.hpChanged(self, before, by);
  if (self.hp >= before) return;
  if (isHeavyWound(self, self.hp) && self.hp > 0 && !isHeavyWound(self, before)) counts.add(counted.heavy_wound, 1);
  if (self.helping === undefined) return;
  counts.add(counted.help_lost, 1);
  narrator?.detail("help_lost", self, `${self.name} is hurt, and ${self.helping.name} loses the help`);
  setHelp(self, undefined, Bonus.None);
}

/** A blow that was meant to subdue does so, unless the weapon is lethal and the dice are unkind. */
function isSubdued(self: Member): boolean {
  const { subduing, subdued, chance, book, counts, counted, narrator } = self.fight;
  if (subduing === undefined || subdued !== self || self.status !== Status.Down) return false;
  const killed = subduing.rule.lethal === true && chance.flip(book.rules.subdue.lethal_risk);
  counts.add(killed ? counted.subdue_killed : self.profile.subduedSlot, 1);
  if (killed) narrator?.detail("subdue_killed", self, `The ${subduing.name} is lethal, and the blow kills`);
  return !killed;
}

/** Someone has gone out of the fight. */
export function left(self: Member): void {
  const subdued = isSubdued(self);
  if (self.fight.narrator !== undefined) tell.out(self, subdued);
  if (self.fight.over) return;
  const { leader, objective } = self.profile.sheet;
  if (leader) self.allies.leaderLost = true;
  if (objective) (self.status === Status.Fled ? self.enemies : self.allies).aimLost = true;
  setLastAttacked(self, undefined);
  setHelp(self, undefined, Bonus.None);
  spendHelp(self);
  countAmongEnemies(self, -1);
  const { items, size } = self.enemies.standing;
  for (let index = 0; self.enemiesAt[Distance.Clinch] > 0 && index < size; index++) loosenGrip(items[index]);
}
