import { foldKeyword } from "../../../diagnostics/names.js";
import type { Observed } from "../../../kernel/contract.js";
import { when } from "../../../kernel/words.js";
import { ACTIONS } from "../actions/list.js";
import type { Profile } from "../compile/profile.js";
import { magicOf } from "../compile/profile.js";
import { Feet } from "../data/common.js";
import type { Counted } from "../data/coverage.js";
import { type Policy, TurnStep } from "../state.js";
import type { Compiled } from "./compiled.js";

const ALWAYS = ["initiative", "attack.min_damage", "attack.criticals", "attack.plateau", "attack.extra_damage"];

/** A sheet's reading notes these, but they bear on a fight only where something else holds. */
const CONDITIONAL = /^(?:default_saves$|missiles\.|movement\.)|^classes\..*\.saves$/;

function ofSheet(
  { stats, listed: { sheet } }: Profile,
  savesMatter: boolean,
  moves: boolean,
  shoots: boolean,
): string[] {
  const relevant = (path: string): boolean =>
    !CONDITIONAL.test(path) ||
    (path.startsWith("missiles.") ? shoots : path.startsWith("movement.") ? moves : savesMatter);
  return [
    ...[...stats.used].filter(relevant),
    ...when(sheet.from, `bestiary.${foldKeyword(sheet.from ?? "")}`),
    ...when(stats.characterClass, "death"),
    ...when(stats.sheet.morale, "morale.enabled", "morale.fearless"),
  ];
}

function mayFightUnarmed({ weapons }: Profile, { lines }: Policy, mayLoseAny: boolean): boolean {
  const melee = weapons.filter(({ blows, droppable }) => droppable && blows.length > 0);
  const throwsAll = lines.some(({ weapon, keepsWeapon }) => weapon?.missile?.thrown && !keepsWeapon);
  const mayLose = melee.every(({ stock }) => stock === 0) || throwsAll || mayLoseAny;
  return weapons.at(-1)?.name === "unarmed" && (mayLose || lines.some(({ weapon }) => weapon?.name === "unarmed"));
}

/**
 * All that could change this result. A rule is left out only if nothing in the scenario can reach it, or if it
 * acts on something that never happened and cannot itself make that happen.
 */
export function rulesUsed(
  { book, profiles, policies, stages, names, actions, uses, heals }: Compiled,
  observed: Observed,
): string[] {
  const magic = profiles.flatMap(magicOf);
  const effects = magic.flatMap((one) => one.effects);
  const anyone = (...taken: string[]): boolean => taken.some((action) => actions.has(action));
  const happened = (rule: Counted): boolean => observed(`rule.${rule}`) > 0;
  const { conditions } = book;
  const helpless = conditions.such((rule) => rule.helpless);
  const savesMatter =
    names.has("save") ||
    effects.some(({ save }) => save >= 0) ||
    conditions.such((rule) => rule.ends_on_save ?? rule.deflects) !== 0;
  const sides = stages.flatMap((stage) => stage.sides);
  const [routs, narrow, many] = [
    sides.some(({ alone, group }) => alone | group),
    stages.some((stage) => stage.narrow),
    sides.some(({ size }) => size > 1),
  ];
  const leaves = routs || anyone("retreat", "flee");
  const spread =
    narrow ||
    stages.some(({ distance }) => distance.max > Feet.Reach) ||
    profiles.some(({ behind }) => behind > 0) ||
    anyone("withdraw", "retreat");
  const shoots = anyone("shoot") && (spread || leaves || helpless !== 0);
  // An adventure reports what is left at each door.
  const countsAmmunition = names.has("ammunition") || stages[0].slots !== undefined;
  const lines = policies.flatMap((policy) => policy.lines);
  const { into_melee: mode } = book.rules.missiles;
  return [
    ...ALWAYS,
    ...ACTIONS.flatMap(({ name, restsOn = [] }) => when(anyone(name), ...restsOn)),
    ...new Set(
      profiles.flatMap((profile) =>
        ofSheet(profile, savesMatter, spread || leaves, shoots || countsAmmunition || anyone("disarm")),
      ),
    ),
    ...conditions.among(conditions.possible).map(({ name }) => `conditions.${name}`),
    ...sides.flatMap(({ size, profiles: own }) =>
      when(
        own.some(({ morale }) => morale > 0),
        "morale.dice",
        ...when(book.rules.morale[size > 1 ? "group" : "alone"].includes("first_death"), "morale.first_death"),
        size > 1 ? "morale.group" : "morale.alone",
        ...when(
          own.some(({ rolledCount }) => rolledCount),
          "morale.alone",
        ),
      ),
    ),
    ...when(routs && profiles.some(({ morale, listed }) => morale > 0 && listed.count > 1), "morale_by_entry"),
    ...when(happened("tied_initiative"), "simultaneous_turns"),
    ...when(
      stages.some(({ rollsSurprise }) => rollsSurprise),
      "surprise",
    ),
    ...when(spread || many, "line_of_battle"),
    ...when(narrow, "places_by_lot"),
    ...when(spread || leaves, "movement.run_times"),
    ...when(leaves, "retreat.free_attack"),
    ...when(happened("free_attack"), "retreat.attack_bonus", "one_free_attack"),
    ...when(routs, "flight_succeeds"),
    ...when(shoots, "missiles.range", "free_weapon_change"),
    ...when(
      shoots && many,
      "missiles.into_melee",
      ...when(mode === "penalty", "missiles.into_melee_penalty"),
      ...when(mode === "friendly_fire", "missiles.friendly_fire_on"),
    ),
    ...when(
      profiles.some((profile) =>
        mayFightUnarmed(profile, policies[profile.entry], anyone("disarm") || uses.includes("shoot")),
      ),
      "weapons.unarmed",
    ),
    ...when(happened("spell_disrupted"), "spells.disruption_spends_spell"),
    ...when(helpless, "attack.helpless_targets", "helpless_are_down"),
    ...when(happened("helpless_attacked") || (helpless && names.has("hit_chance")), "attack.helpless_bonus"),
    ...when(
      effects.some(({ condition, rounds }) => condition && !rounds),
      "long_conditions",
    ),
    ...when(
      conditions.such((rule) => rule.fatal),
      "poison_kills_later",
    ),
    ...when(names.has("drain"), "drained_levels"),
    ...when(heals, "fallen_stay_down"),
    ...when(
      magic.some(({ area }) => area > 0),
      "areas_on_a_line",
    ),
    ...when(spread && lines.some(({ step }) => step === TurnStep.Boon), "boons_come_first"),
    ...when(
      spread && many && lines.some(({ holds, magic }) => holds && magic?.aim === "enemy" && magic.area > 0),
      "friends_keep_clear",
    ),
  ];
}
