import { foldKeyword } from "../../../diagnostics/names.js";
import type { Observed } from "../../../kernel/contract.js";
import type { Encounter, Entry } from "../compile/encounter.js";
import { REACH } from "../compile/laws.js";
import { magicOf } from "../compile/profile.js";
import { Action } from "../sheet.js";

const ALWAYS = ["initiative", "attack.min_damage", "attack.criticals", "attack.plateau", "attack.extra_damage"];

/** A sheet's reading notes these, but they bear on a fight only where something else holds. */
const CONDITIONAL = /^(?:default_saves$|missiles\.|movement\.)|^classes\..*\.saves$/;

function when(holds: boolean, ...paths: string[]): string[] {
  return holds ? paths : [];
}

function ofSheet({ stats, profile }: Entry, savesMatter: boolean, moves: boolean, shoots: boolean): string[] {
  const { from } = profile.listed.sheet;
  const relevant = (path: string): boolean =>
    !CONDITIONAL.test(path) ||
    (path.startsWith("missiles.") ? shoots : path.startsWith("movement.") ? moves : savesMatter);
  return [
    ...[...stats.used].filter(relevant),
    ...when(from !== undefined, `bestiary.${foldKeyword(from ?? "")}`),
    ...when(stats.characterClass !== undefined, "death"),
    ...when(stats.sheet.morale !== undefined, "morale.enabled", "morale.fearless"),
  ];
}

/**
 * All that could change this result. A rule is left out only if nothing in the scenario can reach it, or if it
 * acts on something that never happened and cannot itself make that happen.
 */
export function rulesUsed(encounter: Encounter, observed: Observed): string[] {
  const { entries, camps, book, rules, names, distance } = encounter;
  const orders = entries.flatMap(({ tactics }) => tactics.orders);
  const magic = entries.flatMap(({ profile }) => magicOf(profile));
  const anyone = (...actions: Action[]): boolean => orders.some(({ action }) => actions.includes(action));
  const happened = (rule: string): boolean => observed(`rule.${rule}`) > 0;
  const conditions = book.inPlay.map(({ rule }) => rule);
  const helpless = conditions.some((rule) => rule.helpless);
  const savesMatter =
    magic.some(({ effects }) => effects.some(({ save }) => save >= 0)) ||
    conditions.some((rule) => rule.ends_on_save || rule.deflects);
  const routs = camps.some(({ triggers }) => triggers !== 0);
  const leaves = routs || anyone(Action.Retreat, Action.Flee);
  const spread =
    distance.max > REACH ||
    encounter.narrow ||
    entries.some(({ profile }) => profile.behind > 0) ||
    anyone(Action.Withdraw, Action.Retreat);
  const shoots = anyone(Action.Shoot) && (spread || leaves || helpless);
  const intoMelee = shoots && camps.some(({ size }) => size > 1);
  const { into_melee: mode } = rules.missiles;
  const unarmed = entries.some(({ profile: { arms }, tactics }) => {
    const weapons = arms.filter(({ blows, droppable }) => droppable && blows.length > 0);
    const throwsAll = tactics.orders.some(({ arm, keepsWeapon }) => arm?.missile?.thrown && !keepsWeapon);
    const mayLose = weapons.every(({ stock }) => stock === 0) || throwsAll || anyone(Action.Disarm);
    return arms.at(-1)?.name === "unarmed" && (mayLose || tactics.orders.some(({ arm }) => arm?.name === "unarmed"));
  });
  return [
    ...ALWAYS,
    ...entries.flatMap((entry) =>
      ofSheet(entry, savesMatter, spread || leaves, shoots || names.has("ammunition") || anyone(Action.Disarm)),
    ),
    ...book.inPlay.map(({ name }) => `conditions.${name}`),
    ...[...names].flatMap((name) => (name.startsWith("rules.") ? name.slice("rules.".length) : [])),
    ...camps.flatMap(({ size, entries: own }) =>
      when(
        own.some(({ profile }) => profile.morale > 0),
        "morale.dice",
        size > 1 ? "morale.group" : "morale.alone",
      ),
    ),
    ...when(routs && entries.some(({ profile }) => profile.morale > 0 && profile.listed.count > 1), "morale_by_entry"),
    ...when(happened("tied_initiative"), "simultaneous_turns"),
    ...when(encounter.rollsSurprise, "surprise"),
    ...when(spread || camps.some(({ size }) => size > 1), "line_of_battle"),
    ...when(encounter.narrow, "places_by_lot"),
    ...when(spread || leaves, "movement.run_times"),
    ...when(leaves, "retreat.free_attack"),
    ...when(happened("free_attack"), "retreat.attack_bonus", "one_free_attack"),
    ...when(routs || anyone(Action.Flee), "flight_succeeds"),
    ...when(anyone(Action.Withdraw), "retreat.withdrawal_feet"),
    ...when(shoots, "missiles.range"),
    ...when(intoMelee, "missiles.into_melee"),
    ...when(intoMelee && mode === "penalty", "missiles.into_melee_penalty"),
    ...when(intoMelee && mode === "friendly_fire", "missiles.friendly_fire_on"),
    ...when(shoots || anyone(Action.Disarm), "free_weapon_change"),
    ...when(unarmed, "weapons.unarmed"),
    ...when(anyone(Action.Smash), "attack.smash_penalty"),
    ...when(anyone(Action.Smash, Action.Disarm), "single_manoeuvre"),
    ...when(anyone(Action.Parry), "attack.parry_penalty"),
    ...when(anyone(Action.SetSpear), "attack.set_spear_times", "attack.charge_feet"),
    ...when(anyone(Action.Parry, Action.SetSpear, Action.Withdraw), "stance_lasts_a_turn"),
    ...when(anyone(Action.Cast), "spells.disruption"),
    ...when(happened("spell_disrupted"), "spells.disruption_spends_spell"),
    ...when(helpless, "attack.helpless_targets", "helpless_are_down"),
    ...when(happened("helpless_attacked") || (helpless && names.has("hit_chance")), "attack.helpless_bonus"),
    ...when(
      magic.some(({ effects }) => effects.some(({ condition, rounds }) => condition && !rounds)),
      "long_conditions",
    ),
    ...when(
      conditions.some((rule) => rule.fatal),
      "poison_kills_later",
    ),
    ...when(encounter.heals, "fallen_stay_down"),
    ...when(
      magic.some(({ area }) => area > 0),
      "areas_on_a_line",
    ),
  ];
}
