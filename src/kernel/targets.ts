/** Whom an action is aimed at. Every tie is settled by lot. */

import { hpLeft, Status } from "./fight.js";
import type { Group } from "./group.js";
import { lot } from "./group.js";
import { Aim, type Line, type Member } from "./model.js";

/** Those of a pool who pass a test, which is handed `detail` so that it need not be a closure. */
export function sift<M extends Member, T>(
  self: M,
  pool: Group<M>,
  passes: (self: M, candidate: M, detail: T) => number | boolean,
  detail: T,
): Group<M> {
  const { candidates } = self.fight;
  const { items, size } = pool;
  candidates.size = 0;
  for (let index = 0; index < size; index++) if (passes(self, items[index], detail)) candidates.add(items[index]);
  return candidates;
}

/** Those of a pool with the lowest score. */
export function lowest<M extends Member>(self: M, pool: Group<M>, score: (self: M, candidate: M) => number): Group<M> {
  const { equals } = self.fight;
  const { items, size } = pool;
  let best = Number.POSITIVE_INFINITY;
  equals.size = 0;
  for (let index = 0; index < size; index++) {
    const value = score(self, items[index]);
    if (value > best) continue;
    if (value < best) equals.size = 0;
    best = value;
    equals.add(items[index]);
  }
  return equals;
}

const weakness = (_self: Member, enemy: Member): number => hpLeft(enemy);
const strength = (_self: Member, enemy: Member): number => -hpLeft(enemy);
export const shareLeft = (_self: Member, ally: Member): number => hpLeft(ally) / ally.maxHp;

/** One who last went for it, and then one who is not yet fighting anyone. */
function pairing(self: Member, enemy: Member): number {
  const { lastTarget } = enemy;
  if (lastTarget === self) return 0;
  return enemy.targetedBy === 0 && (lastTarget === undefined || lastTarget.status !== Status.Fighting) ? 1 : 2;
}

/** One of several who are all equally near, so that equal sides pair off. */
export function pairOff<M extends Member>(self: M, equals: Group<M>): M | undefined {
  const { lastTarget, fight } = self;
  if (equals.size < 2 || !fight.needs.pairsOff) return equals.any(fight.chance);
  if (lastTarget !== undefined && equals.indexOf(lastTarget) >= 0) return lastTarget;
  return takeUp(self, equals);
}

/** As `lowest` and a lot would, without listing the equals, of whom a large fight has hundreds. */
function takeUp<M extends Member>(self: M, { items, size }: Group<M>): M {
  let best = 2;
  let ties = 0;
  for (let index = 0; index < size; index++) {
    const score = pairing(self, items[index]);
    if (score < best) ties = 0;
    if (score < best) best = score;
    if (score === best) ties++;
  }
  let index = lot(self.fight.chance, ties);
  if (ties === size) return items[index];
  for (let left = index, at = 0; left >= 0; index = at++) if (pairing(self, items[at]) === best) left--;
  return items[index];
}

/** Notes whom it has gone for, or that it is going for nobody. */
export function engage<M extends Member>(self: M, target: M | undefined): void {
  if (self.needs.pairsOff === true && self.lastTarget !== target) turnTo(self, target);
}

function turnTo<M extends Member>(self: M, target: M | undefined): void {
  const { lastTarget } = self;
  if (target?.side === self.side) return;
  if (lastTarget !== undefined && lastTarget.status === Status.Fighting) lastTarget.targetedBy--;
  self.lastTarget = target;
  if (target !== undefined) target.targetedBy++;
}

/** The best of a pool by an aim. For an ally's name, the pool has only that entry's members. */
export function bestOf<M extends Member>(self: M, pool: Group<M>, aim: Aim): M | undefined {
  const { chance, mechanics } = self.fight;
  if (pool.size < 2 || aim === Aim.Random) return pool.any(chance);
  if (aim !== Aim.Nearest) {
    return lowest(self, pool, aim === Aim.Weakest ? weakness : aim === Aim.Strongest ? strength : shareLeft).any(
      chance,
    );
  }
  const { lastTarget } = self;
  const isKept = pool === self.enemies.standing && lastTarget !== undefined && lastTarget.status === Status.Fighting;
  if (isKept && mechanics.gap(self, lastTarget) <= mechanics.nearestGap(self)) return lastTarget;
  return pairOff(self, lowest(self, pool, mechanics.gap));
}

/** A new choice begins, in which each way to pick an enemy is settled once. */
export function unsettle({ fight }: Member): void {
  fight.settledAims = 0;
}

function settle<M extends Member>(self: M, aim: Aim): M | undefined {
  const { fight } = self;
  const known = fight.settled[aim];
  if (fight.settledAims & (1 << aim) && known?.status === Status.Fighting) return known;
  fight.settledAims |= 1 << aim;
  fight.settled[aim] = bestOf(self, self.enemies.standing, aim);
  return fight.settled[aim];
}

export function pickEnemy<M extends Member>(self: M, { aim }: Pick<Line<M>, "aim">): M | undefined {
  const { standing } = self.enemies;
  return standing.size === 1 ? standing.items[0] : settle(self, aim);
}

export function isAccepted<M extends Member>(self: M, other: M, { aim, ally, accepts }: Line<M>): boolean {
  return (aim !== Aim.NamedAlly || other.entry === ally) && (accepts === undefined || Boolean(accepts(self, other)));
}

/** The target of any line. */
export function pickTarget<M extends Member>(self: M, line: Line<M>): M | undefined {
  const { aim } = line;
  if (aim === Aim.Self) return isAccepted(self, self, line) ? self : undefined;
  if (aim < Aim.Self && line.accepts === undefined) return pickEnemy(self, line);
  return bestOf(self, sift(self, (aim < Aim.Self ? self.enemies : self.allies).standing, isAccepted, line), aim);
}

/** The enemy that a formula means where its target is a friend, or nobody. Reading draws no lots, so a tie goes to the first. */
export function enemyMeant<M extends Member>(self: M, target: M): M | undefined {
  if (target.side !== self.side) return target;
  const { mechanics } = self.fight;
  const { items, size } = self.enemies.standing;
  const least = mechanics.nearestGap(self);
  const { lastTarget } = self;
  if (lastTarget?.status === Status.Fighting && mechanics.gap(self, lastTarget) <= least) return lastTarget;
  for (let index = 0; index < size; index++) if (mechanics.gap(self, items[index]) <= least) return items[index];
  return undefined;
}
