import fc from "fast-check";
import { becmi } from "../../src/systems/becmi/system.js";

const { constantFrom: one, integer, record } = fc;
const some = <T>(values: readonly T[], maxLength: number) => fc.array(one(...values), { maxLength });
const sometimes = <T>(value: fc.Arbitrary<T>) => fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, value);
const between = (min: number, max: number) => integer({ min, max });
const { defaults } = becmi.rules;

const CONDITIONS = [
  "round <= 2",
  "engaged",
  "distance > 20",
  "hp_fraction < 0.6",
  "target.hp < 5 or target.helpless",
  "hit_chance > target.hit_chance",
  "allies_in_area == 0 and enemies_in_area > 1",
  "won_initiative",
  "allies < enemies",
  "lowest_ally_hp_fraction < 0.5",
  "has_spell(sleep) or ammunition > 1",
  "not blessed and not target.fleeing",
];

// biome-ignore format: one list
const WEAPONS = ["sword", "dagger", "spear", "pike", "short_bow", "heavy_crossbow", "sling", "oil", "holy_water", "silver_dagger"];
// biome-ignore format: one list
const SPECIAL = ["zombie", "wight", "mummy", "vampire", "medusa", "harpy", "stirge", "purple_worm", "troglodyte", "wolf", "troll"];

const entry = record({
  do: one(...becmi.actions.filter((action) => action !== "surrender"), "attack", "cast"),
  when: sometimes(one(...CONDITIONS)),
  chance: sometimes(one(0.3, 0.7)),
});

const common = {
  count: sometimes(one(1, 2, 3, 4, "1d3", "1d3-1")),
  behind: sometimes(one(3, 5, 10, 30)),
  cover: sometimes(between(0, 6)),
  ammunition: sometimes(between(0, 3)),
  weapons: sometimes(some(WEAPONS, 3)),
  wounds: sometimes(one(2, "1d6")),
  arrives: sometimes(sometimes(one(2, "1d3"))),
  silver: sometimes(fc.boolean()),
  unnoticed: sometimes(fc.boolean()),
  immune: sometimes(some(["fire", "weapon", "paralysis", "charmed"], 1)),
  resists: sometimes(some(["fire", "weapon"], 1)),
  morale: sometimes(between(4, 12)),
  escape_path: sometimes(fc.boolean()),
  initiative: sometimes(one("first", "last", "roll")),
  conditions: sometimes(some(["burning", "hasted", "dazed", "quick"], 1)),
  target: sometimes(one("nearest", "weakest", "strongest", "random")),
  policy: fc.oneof(
    sometimes(one(...Object.keys(becmi.presets))),
    fc.array(entry, { maxLength: 4 }).map((list) => [...list, "attack"]),
  ),
};

const gear = {
  abilities: record({ str: between(3, 18), dex: between(3, 18), con: between(3, 18) }),
  armour: one(...Object.keys(defaults.armour)),
  shield: fc.boolean(),
};

const spellsOn = (list: string) =>
  Object.keys(defaults.spellbook).filter((name) => defaults.spellbook[name].lists?.includes(list));

/** A high level has room for any spells, and few hit points keep the fight short. */
const caster = (list: string) =>
  record({
    ...common,
    ...gear,
    class: one(list),
    level: one(15),
    hp: one(6, "3d6"),
    spells: some([...spellsOn(list), "hex"], 5),
  });

const combatant = fc.oneof(
  record({ ...common, from: one(...Object.keys(defaults.bestiary)), tags: sometimes(one(["enchanted"])) }),
  record({ ...common, from: one("goblin", "orc", "ghoul") }),
  record({ ...common, from: one(...SPECIAL), hp: one(4, "2d6") }),
  record({ ...common, ...gear, class: one(...Object.keys(defaults.classes)) }),
  record({ ...common, ...gear, class: one("fighter"), level: one(9, 24), hp: one(15, "4d8") }),
  caster("cleric"),
  caster("magic_user"),
);

const side = (label: string) =>
  fc
    .array(combatant, { minLength: 1, maxLength: 3 })
    .map((sheets) => sheets.map((sheet, index) => ({ name: `${label}${index}`, ...sheet })));

const rules = record({
  initiative: record({ mode: one("group", "group", "individual"), die: one(2, 6) }),
  attack: record({
    criticals: one("none", "double_dice", "max_damage"),
    helpless_targets: one("last", "any"),
    extra_damage: fc.boolean(),
  }),
  missiles: record({ into_melee: one("penalty", "forbidden", "friendly_fire") }),
  spells: record({ disruption_spends_spell: fc.boolean() }),
  morale: record({ first_death: one("either_side", "own_side") }),
  death: record({ dead_at: one(0, -5) }),
  conditions: fc.constant({
    burning: { damage_per_round: "1d4", ends_on_save: "breath" },
    quick: { initiative: 2 },
    dazed: { helpless: true, ends_on_save: "paralysis" },
  }),
  spellbook: fc.constant({
    hex: {
      level: 1,
      range: 60,
      targets: 2,
      effects: [
        { condition: "poisoned", rounds: "1d3", save: "spells" },
        { condition: "held", rounds: 1 },
      ],
    },
  }),
});

const single = record({
  system: one("becmi"),
  seed: between(1, 1000),
  max_rounds: between(1, 12),
  distance: one(5, 5, 12, 40, "4d20", 150),
  frontage: sometimes(between(1, 3)),
  surprise: one("none", "none", "roll", "red"),
  evade: one([], [], [], ["blue"]),
  rules,
  sides: record({ red: side("R"), blue: side("B") }),
});

const fight = (name: string) =>
  record({
    name: one(name),
    distance: sometimes(one(5, "2d6x10")),
    frontage: sometimes(between(1, 2)),
    surprise: sometimes(one("roll", "blue")),
    healing: sometimes(fc.boolean()),
    rest: sometimes(one("hp += 1d3", "blessed = true")),
  });

/** The first side is sturdy, and the first room weak, so that later fights are reached. */
const several = fc
  .tuple(single, fight("a"), fight("b"), fight("c"), side("C"), one(["b"], ["b", "c"]))
  .map(([scenario, a, b, c, last, middle]) => ({
    ...scenario,
    max_rounds: 12,
    fights: [a, b, c],
    sides: {
      red: [
        { name: "Anchor", class: "fighter", level: 9, hp: 60, ac: -2, attack_bonus: 3, attacks: ["3d8", "3d8"] },
        ...scenario.sides.red,
      ],
      blue: [
        { name: "Gate", from: "ghoul", hp: [2, 3], fight: ["a"] },
        ...scenario.sides.blue.map((sheet) => ({ ...sheet, fight: middle })),
        ...last.map((sheet) => ({ ...sheet, fight: ["c"] })),
      ],
    },
  }));

export const scenarios = fc.oneof({ weight: 2, arbitrary: single }, several);
