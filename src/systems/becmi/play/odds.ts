/** What an attack needs. Nothing here changes the fight, so a policy may ask freely. */

import type { Term } from "../../../kernel/words.js";
import { term } from "../../../kernel/words.js";
import { tableEntry } from "../attack-table.js";
import type { Blow, Missile } from "../compile/weapons.js";
import { Die } from "../data/common.js";
import type { Member } from "../state.js";
import { Stance } from "../state.js";
import { distanceTo, isAtFront } from "./line.js";

/** How an attack is made. The last two are missiles. */
export const enum Manner {
  Plain,
  Free,
  Riposte,
  SetSpear,
  Smash,
  Disarm,
  Shot,
  Throw,
}

export function mannerOf(missile: Missile): Manner {
  return missile.thrown ? Manner.Throw : Manner.Shot;
}

export function armourClass(attacker: Member, target: Member, manner: Manner): number {
  const { profile, effects } = target;
  const own = profile.ac + (manner === Manner.Free ? profile.shield : target.held.shieldLost);
  const dodge = profile.dodges === undefined ? 0 : profile.dodges[attacker.entry];
  return Math.min(own, manner >= Manner.Shot ? effects.missileAc : effects.ac) - dodge;
}

/** The attack table's entry for this attacker against this target. */
export function entryFor(attacker: Member, target: Member, manner: Manner): number {
  const { book } = attacker.fight;
  const { profile, levelsLost } = attacker;
  const thac0 = levelsLost === 0 ? profile.thac0 : profile.byLevelsLost[levelsLost].thac0;
  const entry = tableEntry(thac0 - armourClass(attacker, target, manner), book.plateau);
  return entry < 2 && !book.extraDamage ? 2 : entry;
}

export function isParried(target: Member, manner: Manner): boolean {
  return target.stance === Stance.Parrying && manner !== Manner.Shot;
}

/** Whether the target is in melee with one of the shooter's friends. */
export function isAmongFriends(self: Member, target: Member): boolean {
  return isAtFront(target) && self.allies.holding > (self.back <= self.allies.front ? 1 : 0);
}

function missileBonus(attacker: Member, target: Member, { range }: Missile, terms: Term[] | undefined): number {
  const { rules, intoMeleePenalty } = attacker.fight.book;
  const distance = distanceTo(attacker, target);
  const { short, medium, long } = rules.missiles.range;
  return (
    term(terms, "range", distance <= range[0] ? short : distance <= range[1] ? medium : long) +
    term(terms, "cover", 0 - target.profile.cover) +
    term(terms, "into melee", isAmongFriends(attacker, target) ? intoMeleePenalty : 0)
  );
}

/** All that the moment adds to the roll, beside what the attacker's own sheet does. */
export function situation(
  attacker: Member,
  target: Member,
  manner: Manner,
  missile: Missile | undefined,
  terms?: Term[],
): number {
  const { attack, retreat } = attacker.fight.book.rules;
  return (
    term(terms, "free attack", manner === Manner.Free ? retreat.attack_bonus : 0) +
    term(terms, "smash", manner === Manner.Smash ? attack.smash_penalty : 0) +
    (missile === undefined ? 0 : missileBonus(attacker, target, missile, terms)) +
    term(terms, "parry", isParried(target, manner) ? attack.parry_penalty : 0) +
    term(terms, "spell", attacker.effects.attack) +
    term(terms, "target's magic", target.effects.attackers) +
    term(terms, "helpless", target.effects.helpless ? attack.helpless_bonus : 0)
  );
}

/** The least face that hits. A natural 20 always does, and a natural 1 never. */
export function neededRoll(
  attacker: Member,
  target: Member,
  blow: Blow,
  manner: Manner,
  missile: Missile | undefined,
  bonus: number,
): number {
  let needed = entryFor(attacker, target, manner) - blow.toHit - bonus;
  if ((manner | target.stance | attacker.landed | target.landed) !== 0)
    needed -= situation(attacker, target, manner, missile);
  return Math.max(2, Math.min(needed, Die.D20));
}
