import type { Dice } from "../../../chance/dice.js";
import type { DataPath } from "../../../diagnostics/data.js";
import type { Amount } from "../../../kernel/setup.js";
import { merge } from "../../../kernel/state.js";
import type { Term } from "../../../kernel/words.js";
import { when } from "../../../kernel/words.js";
import { Die, named } from "../data/common.js";
import type { WeaponRule } from "../data/equipment.js";
import type { AttackRule } from "../data/stat-block.js";
import type { Magic, Owner } from "./magic.js";
import { compilePower } from "./magic.js";
import type { Rulebook } from "./rulebook.js";
import type { Stats } from "./stats.js";
import { isBow, isMeleeWeapon } from "./stats.js";

/** One attack roll and what a hit does, with all that the attacker's own sheet adds. */
export interface Blow {
  readonly name: string;
  readonly dice: Dice;
  readonly toHit: number;
  readonly toHitTerms: readonly Term[];
  readonly damage: number;
  readonly damageTerms: readonly Term[];
  /** It deals no damage, not even the least that a hit does. */
  readonly isHarmless: boolean;
  readonly onHit: Magic | undefined;
  readonly hug: Dice | undefined;
  readonly swallow: { readonly dice: Dice; readonly on: number; readonly by: number } | undefined;
  readonly isPlainSilver: boolean;
  /** By entry: those to whom a hit does nothing at all, if there are any. */
  readonly glancesOff: readonly boolean[] | undefined;
  /** A fighter's second or later attack, which only an easy target allows. */
  readonly extra: boolean;
  /** The kind of its damage, and by trait whether it brings it. */
  readonly kind: number;
  readonly traits: readonly number[];
}

export interface Missile {
  readonly blow: Blow;
  /** The ends of short, medium and long range. */
  readonly range: readonly number[];
  readonly thrown: boolean;
  readonly rate: number;
  readonly reloads: boolean;
  readonly wastedOn: readonly boolean[] | undefined;
}

/** A weapon, or a creature's own teeth and claws. */
export interface Weapon {
  readonly name: string;
  /** Its place among the owner's weapons, and in the owner's stock. */
  readonly index: number;
  /** How many the owner starts with; for a bow, its shots. */
  readonly stock: number;
  /** A round of melee. A bow has none. */
  readonly blows: readonly Blow[];
  /** By entry: those whom it cannot harm in melee, if there are any. */
  readonly wastedOn: readonly boolean[] | undefined;
  readonly missile: Missile | undefined;
  readonly twoHanded: boolean;
  readonly slow: boolean;
  /** How much worse the owner's AC is while this is held, for want of its shield. */
  readonly shieldLost: number;
  readonly sets: boolean;
  /** Whether it can be knocked from the hand. */
  readonly droppable: boolean;
  readonly traits: readonly number[];
}

/** What a weapon or a stated attack says of its blow, and where its damage was written. */
type BlowRule = AttackRule &
  Pick<WeaponRule, "attack_bonus" | "magic" | "only" | "flask"> & { readonly path: DataPath };

function makeBlow({ stats, book }: Owner, name: string, rule: BlowRule, toHitTerms: Term[], damageTerms: Term[]): Blow {
  const { context } = book;
  const total = (terms: readonly Term[]): number => terms.reduce((sum, [, amount]) => sum + amount, 0);
  const diceOf = (notation: Amount): Dice => context.dice(notation, rule.path, () => stats.numbers());
  const { sheet } = stats;
  const isSilver = rule.silver === true || (sheet.silver === true && !rule.flask && name !== "unarmed");
  const isMagic = rule.magic ?? (rule.attack_bonus ?? 0) + (rule.flask ? 0 : (sheet.attack_bonus ?? 0)) > 0;
  const counts = [rule.kind ?? "weapon", ...when(isSilver, "silver"), ...when(isMagic, "magic")];
  const glancesOff =
    !book.hasProofs && !rule.only
      ? []
      : book.stats.map(
          ({ sheet: { hit_only_by = [] } }, entry) =>
            (hit_only_by.length > 0 && !hit_only_by.some((one) => counts.includes(one))) ||
            (rule.only !== undefined && !rule.only.some((tag) => book.tags[entry].includes(tag))),
        );
  return {
    name,
    dice: diceOf(rule.damage),
    toHit: total(toHitTerms),
    toHitTerms,
    damage: total(damageTerms),
    damageTerms,
    isHarmless: false,
    onHit: undefined,
    hug: rule.hug === undefined ? undefined : diceOf(rule.hug),
    swallow:
      rule.swallow === undefined
        ? undefined
        : { dice: diceOf(rule.swallow), on: rule.swallow_on ?? Die.D20, by: rule.swallow_by ?? Die.D20 },
    isPlainSilver: isSilver && !isMagic,
    glancesOff: glancesOff.includes(true) ? glancesOff : undefined,
    extra: false,
    kind: book.kindOf(rule.kind ?? "weapon"),
    traits: context.traitFlags([...(rule.traits ?? []), ...when(rule.hug !== undefined, "hug")]),
  };
}

function meleeBlow(owner: Owner, name: string, rule: BlowRule, wielded: boolean): Blow {
  const { attack_bonus = 0, damage_bonus = 0, weapon_attack = 0, weapon_damage = 0 } = owner.stats.sheet;
  const strength: Term = ["Strength", owner.stats.modifier("str")];
  const toHit: Term[] = [
    strength,
    ["magic", attack_bonus],
    ["weapon", (rule.attack_bonus ?? 0) + (wielded ? weapon_attack : 0)],
  ];
  return makeBlow(owner, name, rule, toHit, [
    strength,
    ["magic", damage_bonus],
    ["might", wielded ? weapon_damage : 0],
  ]);
}

function ruleOf(name: string, weapon: WeaponRule): BlowRule {
  return { ...weapon, path: ["rules", "weapons", name, "damage"] };
}

function withExtraAttacks(blow: Blow, stats: Stats): Blow[] {
  const earned = (stats.byClass("extra_attacks") ?? []).filter((milestone) => stats.hasFighterOption(milestone));
  if (earned.length > 0) stats.used.add("attack.extra_attacks_need");
  return [blow, ...earned.map(() => ({ ...blow, extra: true }))];
}

function missileOf(owner: Owner, name: string, weapon: WeaponRule): Missile | undefined {
  const { stats } = owner;
  const { range, thrown = false, flask = false, reload_strength = Number.POSITIVE_INFINITY } = weapon;
  if (!range) return undefined;
  const { attack_bonus = 0, damage_bonus = 0 } = stats.sheet;
  const toHit: Term[] = [
    ["Dexterity", stats.modifier("dex")],
    ["magic", attack_bonus],
    ["weapon", weapon.attack_bonus ?? 0],
    ["class", stats.byClass("missile_bonus") ?? 0],
  ];
  if (thrown && stats.modifier("str") !== 0) stats.used.add("missiles.strength_on_thrown");
  const strength = thrown && stats.rules.missiles.strength_on_thrown ? stats.modifier("str") : 0;
  const damage = when<Term>(!flask, ["Strength", strength], ["magic", damage_bonus]);
  const reloads = weapon.reload === true && stats.score("str") < reload_strength;
  const blow = makeBlow(owner, name, ruleOf(name, weapon), toHit, damage);
  return {
    blow,
    wastedOn: wastedOn([blow], owner.book),
    range,
    thrown: thrown || flask,
    rate: weapon.rate_of_fire ?? 1,
    reloads,
  };
}

function stockOf(stats: Stats, name: string, weapon: WeaponRule): number {
  const { ammunition, weapons = [] } = stats.sheet;
  const listed = weapons.filter((other) => other === name).length;
  if (!weapon.range) return listed;
  const hasBow = weapons.some((other) => isBow(named(stats.rules.weapons, other) ?? weapon));
  if (ammunition !== undefined && (isBow(weapon) || !hasBow)) return ammunition;
  const key = isBow(weapon) ? "ammunition" : "thrown";
  stats.used.add(`missiles.${key}`);
  return listed * stats.rules.missiles[key];
}

type Unplaced = Omit<Weapon, "index" | "wastedOn">;

function weaponOf(owner: Owner, name: string, written: WeaponRule): Unplaced {
  const { stats, book } = owner;
  const { attacks } = stats.sheet;
  // With none to throw, it still has the one in its hand.
  const weapon = written.thrown && stockOf(stats, name, written) === 0 ? { ...written, range: undefined } : written;
  const twoHanded = weapon.two_handed ?? false;
  stats.used.add(`weapons.${name}`);
  return {
    name,
    stock: stockOf(stats, name, weapon),
    blows:
      isMeleeWeapon(weapon) && !attacks
        ? withExtraAttacks(meleeBlow(owner, name, ruleOf(name, weapon), true), stats)
        : [],
    missile: missileOf(owner, name, weapon),
    twoHanded,
    slow: weapon.slow ?? twoHanded,
    shieldLost: twoHanded && stats.statedAc() === undefined ? stats.shieldBonus() : 0,
    sets: (weapon.set ?? false) && !attacks,
    droppable: true,
    traits: book.context.traitFlags(weapon.traits ?? []),
  };
}

function plainWeapon(name: string, blows: readonly Blow[], droppable: boolean, traits: readonly number[]): Unplaced {
  return {
    name,
    stock: 1,
    blows,
    missile: undefined,
    twoHanded: false,
    slow: false,
    shieldLost: 0,
    sets: false,
    droppable,
    traits,
  };
}

/** What `weapon` means in its attacks: the first melee weapon that it lists, or a monster's usual one. */
function wieldedBy({ sheet, rules, used }: Stats): BlowRule & { readonly name: string } {
  const name = sheet.weapons?.find((one) => isMeleeWeapon(named(rules.weapons, one) ?? { damage: 0, range: [] }));
  used.add(name ? `weapons.${name}` : "monsters.weapon");
  return name
    ? { ...ruleOf(name, rules.weapons[name]), name }
    : { name: "weapon", damage: rules.monsters.weapon, path: ["rules", "monsters", "weapon"] };
}

function statedBlow(attack: Amount | AttackRule, index: number, owner: Owner): Blow {
  const { stats, book, pathOf } = owner;
  const rule: AttackRule = typeof attack === "object" ? attack : { damage: attack };
  const wielded = rule.damage === "weapon" ? wieldedBy(stats) : undefined;
  const { name = wielded?.name ?? "attack", on_hit } = rule;
  const path = [...pathOf("attacks"), index];
  const { powers, traits: known } = stats.rules;
  const power = on_hit && named(powers, on_hit);
  const isTrait =
    on_hit && !power && stats.find<unknown>("attacks", "power", { ...powers, ...known }, on_hit, index, "on_hit");
  const traits = [...(wielded?.traits ?? []), ...(rule.traits ?? []), ...when(isTrait, on_hit as string)];
  book.context.traits(rule.traits, path);
  const whole = wielded ? { ...wielded, ...rule, traits, damage: wielded.damage } : { ...rule, traits, path };
  // Assigned and not spread, so that all blows keep one shape, which is faster to read.
  return Object.assign(meleeBlow(owner, name, whole, wielded !== undefined), {
    isHarmless: rule.damage === 0,
    onHit: on_hit && power ? compilePower(on_hit, power, owner) : undefined,
  });
}

/** In order of preference. Stated attacks come first; without them, bare hands come last. Neither is ever lost. */
export function compileWeapons(owner: Owner): Weapon[] {
  const { stats, book } = owner;
  const { rules, sheet } = stats;
  const { weapons = [], attacks } = sheet;
  const none = book.context.traitFlags([]);
  const all = [...new Set(weapons)].flatMap((name) => {
    const weapon = stats.find("weapons", "weapon", rules.weapons, name, weapons.indexOf(name));
    return weapon ? [weaponOf(owner, name, weapon)] : [];
  });
  if (attacks) {
    all.unshift(
      plainWeapon(
        "attacks",
        attacks.map((attack, index) => statedBlow(attack, index, owner)),
        false,
        none,
      ),
    );
  } else {
    if (!stats.characterClass && all.every(({ blows }) => blows.length === 0)) {
      const blow = meleeBlow(owner, "weapon", wieldedBy(stats), true);
      all.push(plainWeapon("weapon", [blow], true, none));
    }
    const fists = meleeBlow(owner, "unarmed", ruleOf("unarmed", rules.weapons.unarmed), false);
    all.push(plainWeapon("unarmed", withExtraAttacks(fists, stats), false, fists.traits));
  }
  return all.map((weapon, index) => merge(weapon, { index, wastedOn: wastedOn(weapon.blows, book) }));
}

/** By entry: those on whom these blows are wasted, if there are any. */
function wastedOn(blows: readonly Blow[], { defences, hasProofs }: Rulebook): boolean[] | undefined {
  if (!hasProofs && !blows.some(({ glancesOff }) => glancesOff)) return undefined;
  const wasted = defences.map(({ takes }, entry) =>
    blows.every(({ glancesOff, kind, onHit }) => glancesOff?.[entry] || (takes[kind] === 0 && !onHit)),
  );
  return wasted.includes(true) ? wasted : undefined;
}
