/** What can be seen in the input before a die is rolled: what is not played, and keys that do nothing where they stand. */

import { valueAt } from "../../../diagnostics/data.js";
import { nearestName } from "../../../diagnostics/names.js";
import type { Profile } from "../compile/profile.js";
import { magicOf } from "../compile/profile.js";
import { isMeleeWeapon } from "../compile/stats.js";
import { named } from "../data/common.js";
import type { EffectRule, PowerRule } from "../data/magic.js";
import type { Rules } from "../data/rules.js";
import type { Compiled } from "./compiled.js";

/** Keys, whether they are idle where they stand, and why. */
type Idle = readonly [keys: string, isIdle: unknown, why: string];

/** No descending armour class is worse than this. */
const WORST_AC = 10;

function warnOfIdle({ book }: Compiled, owner: string, item: object, cases: readonly Idle[], combatant?: string): void {
  for (const [keys, isIdle, why] of cases) {
    for (const key of isIdle ? keys.split(" ") : []) {
      if (valueAt(item, [key]) !== undefined) book.context.warn(`${owner}${key} does nothing: ${why}.`, combatant);
    }
  }
}

function warnOfAscending({ book }: Compiled, owner: string, ac = 0, combatant?: string): void {
  const advice = combatant ? `aac: ${ac}` : `ac: ${book.rules.ascending_base - ac}`;
  const message = `${owner}ac is ${ac}, which is played as worse than no armour. If it is ascending, write ${advice}.`;
  if (ac > WORST_AC) book.context.warn(message, combatant);
}

function idleOnSheet({ book, policies, stages }: Compiled, { stats, weapons, entry, fights, traits }: Profile): Idle[] {
  const { ac, saves, speed, morale, attacks, weapons: carried = [] } = stats.sheet;
  const wields =
    !attacks || attacks.some((attack) => (typeof attack === "object" ? attack.damage : attack) === "weapon");
  const onlyStrikes = (name: string): boolean => !named(book.rules.weapons, name)?.range;
  const flees =
    morale !== undefined ||
    policies[entry].entries.some((line) => line.do === "flee" && (line.when !== "outmatched" || book.hasProofs));
  return [
    ["aac", ac !== undefined, "its ac is played instead"],
    ["save_as", saves, "its saves are played instead"],
    ["armour", stats.statedAc() !== undefined && speed !== undefined, "its AC and its speed are both stated"],
    ["weapons", !wields && carried.length > 0 && carried.every(onlyStrikes), "its attacks replace a weapon's in melee"],
    ["weapon_attack weapon_damage", !wields, "none of its attacks has the damage `weapon`"],
    [
      "ammunition",
      !weapons.some(({ missile }) => missile) && stats.sheet.ammunition,
      "it has nothing to shoot or throw",
    ],
    ["initiative_bonus", !book.individual, "it needs rules.initiative.mode: individual"],
    ["unnoticed", stats.sheet.unnoticed && !traits.has("backstab"), "only a thief backstabs"],
    ["escape_path", !flees, "it has no morale, and its policy never flees"],
    ["surprises_on surprised_on", !fights.some((index) => stages[index].rollsSurprise), "it needs surprise: roll"],
  ];
}

function warnOfSheet(compiled: Compiled, profile: Profile): void {
  const { context, rules } = compiled.book;
  const { name, not_played = [], notes = [], ac, hd, armour, attacks = [], weapons = [] } = profile.stats.sheet;
  const hasSpecial = not_played.length + magicOf(profile).length + profile.traits.size + profile.weaponTraits.size > 0;
  const left = String(hd).includes("*") && !hasSpecial ? ["what the stars on its Hit Dice stand for"] : not_played;
  if (left.length > 0) context.warn(`Not played for ${name}: ${left.join("; ")}.`, name, "not_played");
  for (const note of notes) context.warn(`${name}: ${note}`, name);
  warnOfAscending(compiled, `${name}'s `, ac, name);
  warnOfAscending(compiled, `rules.armour.${armour}.`, named(rules.armour, armour ?? "none")?.ac);
  warnOfIdle(compiled, `${name}'s `, profile.listed.sheet, idleOnSheet(compiled, profile), name);
  for (const [index, attack] of attacks.entries()) {
    if (typeof attack !== "object") continue;
    const cases: Idle[] = [
      ["hug", index === 0, "no attack comes before it"],
      ["swallow_on swallow_by", attack.swallow === undefined, "the attack has no swallow"],
    ];
    warnOfIdle(compiled, `${name}'s attacks.${index}.`, attack, cases, name);
  }
  for (const key of weapons) {
    const weapon = named(rules.weapons, key) ?? { damage: 0 };
    warnOfIdle(compiled, `rules.weapons.${key}.`, weapon, [
      ["thrown flask rate_of_fire reload", !weapon.range, "it has no range"],
      ["reload_strength", weapon.reload === undefined, "it has no reload"],
      ["set", !isMeleeWeapon(weapon), "it is no melee weapon"],
    ]);
  }
}

function idleOnEffect({ damage, damage_is_hp, save }: EffectRule, isConstant: boolean): Idle[] {
  const hurts = damage !== undefined || damage_is_hp;
  if (isConstant) {
    return [
      ["rounds", true, "a constant power's conditions last the whole fight"],
      ["damage damage_is_hp heal cures save only unless", true, "a constant power only gives its owner conditions"],
    ];
  }
  return [
    ["per_level", damage === undefined, "the effect has no damage dice"],
    ["kind", !hurts && !save, "the effect deals no damage"],
    ["on_save", !hurts, "the effect deals no damage"],
    ["save_bonus lone_save_bonus", !save, "the effect has no save"],
  ];
}

function warnOfMagic(compiled: Compiled, key: "spellbook" | "powers", name: string, isOnlyCarried: boolean): void {
  const rule = named<PowerRule>(compiled.book.rules[key], name);
  if (!rule) return;
  const isConstant = rule.constant === true && !isOnlyCarried;
  const reach = "uses range area shape targets hit_dice repeats";
  warnOfIdle(compiled, `rules.${key}.${name}.`, rule, [
    [`${reach} max_hit_dice not_in_melee`, isConstant, "a constant power takes no action"],
    [`${reach} constant`, isOnlyCarried, "a hit carries this power, to the one who is hit"],
    ["range", rule.aim === "self" && !isConstant && !isOnlyCarried && !rule.targets, "it is aimed at its user"],
  ]);
  for (const [index, effect] of rule.effects.entries())
    warnOfIdle(compiled, `rules.${key}.${name}.effects.${index}.`, effect, idleOnEffect(effect, isConstant));
}

/** A tag that nothing tests is most likely a slip for one that something does. */
function warnOfTags({ book, profiles, names }: Compiled): void {
  const { spellbook, powers, conditions, classes } = book.rules;
  let tested: string[] | undefined;
  for (const { sheet } of profiles.map(({ listed }) => listed)) {
    for (const tag of sheet.tags ?? []) {
      tested ??= [
        ...[...Object.values(spellbook), ...Object.values(powers)].flatMap(({ effects }) =>
          effects.flatMap(({ only = [], unless = [] }) => [...only, ...unless]),
        ),
        ...Object.values(book.rules.weapons).flatMap(({ only = [] }) => only),
        ...Object.values(conditions).flatMap(({ wards_off = [] }) => wards_off),
        ...Object.values(classes).flatMap(({ dodges, tags = [] }) => [...(dodges?.tags ?? []), ...tags]),
      ];
      if (tested.includes(tag) || names.has(`has_tag(${tag})`)) continue;
      const meant = nearestName(tag, tested);
      const hint = meant ? ` Did you mean "${meant}"?` : "";
      book.context.warn(`${sheet.name}'s tag ${tag} does nothing: no rule tests it.${hint}`, sheet.name);
    }
  }
}

function warnOfRules(compiled: Compiled): void {
  const { rules, conditions, context } = compiled.book;
  const { missiles, spells } = context.system.rules.defaults as Rules;
  const changed = (own: object, usual: object): object =>
    Object.fromEntries(Object.entries(own).filter(([key, value]) => value !== valueAt(usual, [key])));
  warnOfIdle(compiled, "rules.missiles.", changed(rules.missiles, missiles), [
    ["into_melee_penalty", rules.missiles.into_melee !== "penalty", "it needs into_melee: penalty"],
    ["friendly_fire_on", rules.missiles.into_melee !== "friendly_fire", "it needs into_melee: friendly_fire"],
  ]);
  warnOfIdle(compiled, "rules.spells.", changed(rules.spells, spells), [
    ["disruption_spends_spell", !rules.spells.disruption, "disruption is off"],
  ]);
  const atStart = compiled.profiles.reduce((bits, profile) => bits | profile.conditions, 0);
  for (const { name, rule, bit } of conditions.among(conditions.possible)) {
    warnOfAscending(compiled, `rules.conditions.${name}.`, rule.ac);
    warnOfIdle(compiled, `rules.conditions.${name}.`, rule, [
      ["regeneration_delay regeneration_except", !rule.regeneration, "the condition has no regeneration"],
      ["turns", atStart & bit, "on one who starts with it, it lasts the whole fight"],
    ]);
  }
  const { field, fights } = context.setup;
  const isSurprised = compiled.stages.some(({ rollsSurprise, surprised }) => rollsSurprise || surprised >= 0);
  warnOfIdle(compiled, "", field, [
    ["evade", field.evade.length > 0 && !isSurprised, "nobody is ever surprised"],
    ["healing", !field.healing && !fights, "it is for the time between several `fights`"],
  ]);
}

export function warnOfInput(compiled: Compiled): void {
  const { profiles } = compiled;
  const listed = new Set(profiles.flatMap(({ stats }) => stats.sheet.powers ?? []));
  for (const profile of profiles) {
    warnOfSheet(compiled, profile);
    for (const { name, level } of magicOf(profile)) {
      if (level > 0 || !listed.has(name)) warnOfMagic(compiled, level > 0 ? "spellbook" : "powers", name, level === 0);
    }
  }
  for (const name of listed) warnOfMagic(compiled, "powers", name, false);
  warnOfTags(compiled);
  warnOfRules(compiled);
}
