import { type Dice, parseDice } from "../../../chance/dice.js";
import { named } from "../data/common.js";
import type { Weapon } from "../data/equipment.js";
import type { AttackRule } from "../data/stat-block.js";
import { compilePower, type Magic, type MagicContext } from "./magic.js";
import { isMeleeWeapon, type Stats } from "./stats.js";

/** A modifier and what a replay calls it. */
export type Term = readonly [label: string, amount: number];

/** One attack roll and what a hit does, with all that the attacker's own sheet adds. */
export interface Blow {
  readonly name: string;
  readonly dice: Dice;
  readonly toHit: number;
  readonly toHitTerms: readonly Term[];
  readonly damage: number;
  readonly damageTerms: readonly Term[];
  readonly onHit: Magic | undefined;
  readonly hug: Dice | undefined;
  /** A fighter's second or later attack, which only an easy target allows. */
  readonly extra: boolean;
}

export interface Missile {
  readonly blow: Blow;
  /** The ends of short, medium and long range. */
  readonly range: readonly number[];
  readonly thrown: boolean;
  readonly rate: number;
  readonly reloads: boolean;
}

/** A weapon, or a creature's own teeth and claws. */
export interface Arm {
  readonly name: string;
  /** Its place among the owner's arms, and in the owner's stock. */
  readonly index: number;
  /** How many the owner starts with; for a bow, its shots. */
  readonly stock: number;
  /** A round of melee. A bow has none. */
  readonly blows: readonly Blow[];
  readonly missile: Missile | undefined;
  readonly twoHanded: boolean;
  /** How much worse the owner's AC is while this is held, for want of its shield. */
  readonly shieldLost: number;
  readonly sets: boolean;
  /** Whether it can be knocked from the hand. */
  readonly droppable: boolean;
}

function makeBlow(name: string, damage: string | number, toHitTerms: Term[], damageTerms: Term[]): Blow {
  const total = (terms: readonly Term[]): number => terms.reduce((sum, [, amount]) => sum + amount, 0);
  return {
    name,
    dice: parseDice(damage),
    toHit: total(toHitTerms),
    toHitTerms,
    damage: total(damageTerms),
    damageTerms,
    onHit: undefined,
    hug: undefined,
    extra: false,
  };
}

function meleeBlow(stats: Stats, name: string, weapon: Weapon, wielded: boolean): Blow {
  const { attack_bonus = 0, damage_bonus = 0, weapon_attack = 0, weapon_damage = 0 } = stats.sheet;
  const strength: Term = ["Strength", stats.modifier("str")];
  return makeBlow(
    name,
    weapon.damage,
    [strength, ["magic", attack_bonus], ["weapon", (weapon.attack_bonus ?? 0) + (wielded ? weapon_attack : 0)]],
    [strength, ["magic", damage_bonus], ["might", wielded ? weapon_damage : 0]],
  );
}

function withExtraAttacks(blow: Blow, stats: Stats): Blow[] {
  const earned = (stats.byClass("extra_attacks") ?? []).filter((milestone) => stats.hasFighterOption(milestone));
  if (earned.length > 0) stats.used.add("attack.extra_attacks_need");
  return [blow, ...earned.map(() => ({ ...blow, extra: true }))];
}

function missileOf(stats: Stats, name: string, weapon: Weapon): Missile | undefined {
  const { range, thrown = false, reload_strength = Number.POSITIVE_INFINITY } = weapon;
  if (!range) return undefined;
  const { attack_bonus = 0, damage_bonus = 0 } = stats.sheet;
  const toHit: Term[] = [
    ["Dexterity", stats.modifier("dex")],
    ["magic", attack_bonus],
    ["weapon", weapon.attack_bonus ?? 0],
    ["class", stats.byClass("missile_bonus") ?? 0],
  ];
  const damage: Term[] = [
    ["Strength", thrown ? stats.modifier("str") : 0],
    ["magic", damage_bonus],
  ];
  const reloads = weapon.reload === true && stats.score("str") < reload_strength;
  return { blow: makeBlow(name, weapon.damage, toHit, damage), range, thrown, rate: weapon.rate_of_fire ?? 1, reloads };
}

function stockOf(stats: Stats, name: string, weapon: Weapon): number {
  const { ammunition, weapons = [] } = stats.sheet;
  const listed = weapons.filter((other) => other === name).length;
  if (!weapon.range) return listed;
  const hasBow = weapons.some((other) => !isMeleeWeapon(named(stats.rules.weapons, other) ?? weapon));
  if (ammunition !== undefined && !(weapon.thrown && hasBow)) return ammunition;
  const key = weapon.thrown ? "thrown" : "ammunition";
  stats.used.add(`missiles.${key}`);
  return listed * stats.rules.missiles[key];
}

type Unplaced = Omit<Arm, "index">;

function weaponArm(stats: Stats, name: string, written: Weapon): Unplaced {
  const { attacks, ac } = stats.sheet;
  // With none to throw, it still has the one in its hand.
  const weapon = written.thrown && stockOf(stats, name, written) === 0 ? { ...written, range: undefined } : written;
  const twoHanded = weapon.two_handed ?? false;
  stats.used.add(`weapons.${name}`);
  return {
    name,
    stock: stockOf(stats, name, weapon),
    blows: isMeleeWeapon(weapon) && !attacks ? withExtraAttacks(meleeBlow(stats, name, weapon, true), stats) : [],
    missile: missileOf(stats, name, weapon),
    twoHanded,
    shieldLost: twoHanded && ac === undefined ? stats.shieldBonus() : 0,
    sets: (weapon.set ?? false) && !attacks,
    droppable: true,
  };
}

function plainArm(name: string, blows: readonly Blow[], droppable: boolean): Unplaced {
  return { name, stock: 1, blows, missile: undefined, twoHanded: false, shieldLost: 0, sets: false, droppable };
}

function statedBlow(attack: string | number | AttackRule, index: number, context: MagicContext): Blow {
  const { stats } = context;
  const { damage, name = "attack", on_hit, hug }: AttackRule = typeof attack === "object" ? attack : { damage: attack };
  const power = on_hit && stats.find("attacks", "power", stats.rules.powers, on_hit, index, "on_hit");
  // Assigned and not spread, so that all blows keep one shape, which is faster to read.
  return Object.assign(meleeBlow(stats, name, { damage }, false), {
    onHit: on_hit && power ? compilePower(on_hit, power, context) : undefined,
    hug: hug === undefined ? undefined : parseDice(hug),
  });
}

/** In order of preference. Stated attacks come first; without them, bare hands come last. Neither is ever lost. */
export function compileArms(context: MagicContext): Arm[] {
  const { stats } = context;
  const { rules, sheet } = stats;
  const { weapons = [], attacks } = sheet;
  const arms = [...new Set(weapons)].flatMap((name) => {
    const weapon = stats.find("weapons", "weapon", rules.weapons, name, weapons.indexOf(name));
    if (weapon?.range?.some((end, band, ends) => end < ends[band - 1])) {
      context.complain(["rules", "weapons", name, "range"], "list short, medium and long range from least to most.");
    }
    return weapon ? [weaponArm(stats, name, weapon)] : [];
  });
  if (attacks) {
    const blows = attacks.map((attack, index) => statedBlow(attack, index, context));
    arms.unshift(plainArm("attacks", blows, false));
  } else {
    if (!stats.characterClass && arms.every(({ blows }) => blows.length === 0)) {
      stats.used.add("monsters.weapon");
      arms.push(plainArm("weapon", [meleeBlow(stats, "weapon", { damage: rules.monsters.weapon }, true)], true));
    }
    const fists = meleeBlow(stats, "unarmed", rules.weapons.unarmed ?? { damage: 0 }, false);
    arms.push(plainArm("unarmed", withExtraAttacks(fists, stats), false));
  }
  return arms.map((arm, index) => ({ index, ...arm }));
}
