import { extraDamage, tableEntry } from "../attack-table.js";
import type { Blow, Missile, Term } from "../compile/arms.js";
import { Critical, IntoMelee, Way } from "../compile/laws.js";
import { Action } from "../sheet.js";
import { type Creature, Stance } from "./creature.js";
import { affect } from "./effects.js";
import { land, lift, wound } from "./harm.js";
import { isAmongFriends } from "./targets.js";

export const D20 = 20;

/** Where a replay wants to know how a number adds up, the terms are noted here. */
export type Terms = Term[] | undefined;

export function term(terms: Terms, label: string, amount: number): number {
  if (terms !== undefined && amount !== 0) terms.push([label, amount]);
  return amount;
}

export function armourClass(attacker: Creature, target: Creature, way: Way): number {
  const { profile, modifiers } = target;
  const own = profile.ac + (way === Way.Free ? profile.shield : target.held.shieldLost);
  const dodge = profile.dodges === undefined ? 0 : profile.dodges[attacker.entry];
  return Math.min(own, way >= Way.Shot ? modifiers.missileAc : modifiers.ac) - dodge;
}

/** The attack table's entry for this attacker against this target. */
export function entryFor(attacker: Creature, target: Creature, way: Way): number {
  const { plateau, extraDamage: runsOn } = attacker.battle.laws;
  const entry = tableEntry(attacker.profile.thac0 - armourClass(attacker, target, way), plateau);
  return entry < 2 && !runsOn ? 2 : entry;
}

function isParried(target: Creature, way: Way): boolean {
  return target.stance === Stance.Parrying && way !== Way.Shot;
}

function missileBonus(attacker: Creature, target: Creature, { range }: Missile, terms: Terms): number {
  const { missiles } = attacker.battle.encounter.rules;
  const distance = attacker.distanceTo(target);
  const intoMelee = attacker.battle.laws.intoMelee === IntoMelee.Penalty && isAmongFriends(attacker, target);
  const { short, medium, long } = missiles.range;
  return (
    term(terms, "range", distance <= range[0] ? short : distance <= range[1] ? medium : long) +
    term(terms, "cover", -target.profile.cover) +
    term(terms, "into melee", intoMelee ? missiles.into_melee_penalty : 0)
  );
}

/** All that the moment adds to the roll, beside what the attacker's own sheet does. */
export function situation(
  attacker: Creature,
  target: Creature,
  way: Way,
  missile: Missile | undefined,
  terms: Terms,
): number {
  const { encounter, laws } = attacker.battle;
  let bonus = 0;
  if (way !== Way.Plain) bonus += term(terms, way === Way.Free ? "free attack" : "smash", laws.wayBonus[way]);
  if (missile !== undefined) bonus += missileBonus(attacker, target, missile, terms);
  if (isParried(target, way)) bonus += term(terms, "parry", encounter.rules.attack.parry_penalty);
  if ((attacker.felt | target.felt) === 0) return bonus;
  return (
    bonus +
    term(terms, "spell", attacker.modifiers.attack) +
    term(terms, "target's magic", target.modifiers.attackers) +
    term(terms, "helpless", target.modifiers.helpless ? encounter.rules.attack.helpless_bonus : 0)
  );
}

/** The least face that hits. A natural 20 always does, and a natural 1 never. */
export function neededRoll(attacker: Creature, target: Creature, blow: Blow, way: Way, missile?: Missile): number {
  const needed = entryFor(attacker, target, way) - blow.toHit - situation(attacker, target, way, missile, undefined);
  return Math.max(2, Math.min(needed, D20));
}

export function wayOf(missile: Missile): Way {
  return missile.thrown ? Way.Throw : Way.Shot;
}

/** Of the attack that is being weighed or, for any other action and for the target, of a plain blow. */
export function hitChance(self: Creature, target: Creature): number {
  const order = self === self.battle.chooser ? self.order : undefined;
  const missile = order?.action === Action.Shoot ? order.arm?.missile : undefined;
  const blow = missile?.blow ?? (order?.arm ?? self.meleeArm).blows.at(0);
  if (!blow) return 0;
  const way = missile ? wayOf(missile) : order?.action === Action.Smash ? Way.Smash : Way.Plain;
  return (D20 + 1 - neededRoll(self, target, blow, way, missile)) / D20;
}

/** To attack ends a ward, and whatever else lasts only until then. */
export function breakTruce(attacker: Creature): void {
  const ended = attacker.conditions & attacker.battle.encounter.book.endsOnAttack;
  if (ended === 0) return;
  lift(attacker, ended);
  land(attacker);
}

function countSituation({ battle }: Creature, target: Creature, way: Way): void {
  if (isParried(target, way)) battle.counters.add(battle.coverage.parried_attack, 1);
  if (!target.able) battle.counters.add(battle.coverage.helpless_attacked, 1);
}

/**
 * Rolls an attack. Gives the face if it hits, and minus the face if it misses.
 * Unless some rule reads the face, it is not asked for, and 2 stands for any.
 */
export function rollAttack(attacker: Creature, target: Creature, blow: Blow, way: Way, missile?: Missile): number {
  const { battle, slots } = attacker;
  const { chance, counters } = battle;
  const needed = neededRoll(attacker, target, blow, way, missile);
  const { readsFace } = battle.laws;
  const face = readsFace ? chance.die(D20) : 2;
  const hit = readsFace ? face >= needed : chance.reaches(D20, needed);
  counters.add(slots.attacks, 1);
  if (hit) counters.add(slots.hits, 1);
  battle.narrator?.attack({ attacker, target, blow, way, missile, needed, hit, face: readsFace ? face : chance.face });
  if (target.stance !== Stance.None || !target.able) countSituation(attacker, target, way);
  if (attacker.conditions !== 0) breakTruce(attacker);
  return hit ? face : -face;
}

/** What a critical hit, a manoeuvre, a spell or an easy target adds to a rolled die. */
function addedDamage(
  attacker: Creature,
  target: Creature,
  blow: Blow,
  way: Way,
  critical: boolean,
  rolled: number,
  terms: Terms,
): number {
  const { battle } = attacker;
  const { laws, chance, encounter } = battle;
  const { dice } = blow;
  let added = term(terms, "spell", attacker.modifiers.damage);
  if (critical) {
    battle.counters.add(battle.coverage.critical_hit, 1);
    const more = laws.critical === Critical.MaxDamage ? dice.max - rolled : chance.sum(dice) - dice.bonus;
    added += term(terms, "critical", more);
  }
  if (way === Way.SetSpear) added += term(terms, "set spear", rolled * (encounter.rules.attack.set_spear_times - 1));
  if (way === Way.Smash) added += term(terms, "smash", attacker.profile.strength);
  if (laws.extraDamage) added += term(terms, "easy target", extraDamage(entryFor(attacker, target, way), laws.plateau));
  return added;
}

/** Rolls and deals the damage of a hit, and then whatever the attack carries. */
export function dealHit(attacker: Creature, target: Creature, blow: Blow, way: Way, face: number): void {
  const { laws, chance, narrator } = attacker.battle;
  const terms: Terms = narrator && [...blow.damageTerms];
  const critical = face === D20 && laws.critical !== Critical.None;
  const rolled = chance.sum(blow.dice);
  let damage = rolled + blow.damage;
  if (critical || way !== Way.Plain || attacker.felt !== 0 || laws.extraDamage) {
    damage += addedDamage(attacker, target, blow, way, critical, rolled, terms);
  }
  if (damage < laws.minDamage) damage += term(terms, "minimum", laws.minDamage - damage);
  if (target.modifiers.slainByBlow && way < Way.Shot) {
    damage += term(terms, "killing blow", Math.max(0, target.hp - target.profile.deadAt - damage));
  }
  wound(attacker, target, damage, "", narrator?.sum(blow.dice, rolled, terms));
  if (blow.onHit !== undefined && target.hp > 0) affect(attacker, blow.onHit, target);
}
