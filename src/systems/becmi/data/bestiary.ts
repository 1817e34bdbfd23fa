import { BUILT_IN, catalogue, type Note } from "../../../kernel/ledger.js";
import { fromCyclopedia, later } from "./common.js";
import { type AttackRule, type StatBlock, statBlockSchema } from "./stat-block.js";

type Extra = Partial<AttackRule>;

function attack(name: string, damage: string | number, extra: Extra = {}, times = 1): AttackRule[] {
  return Array.from({ length: times }, () => ({ name, damage, ...extra }));
}

function bite(damage: string | number, extra: Extra = {}): AttackRule[] {
  return attack("bite", damage, extra);
}

function clawsAndBite(claw: string, teeth: string, extra: Extra = {}): AttackRule[] {
  return [...attack("claw", claw, extra, 2), ...bite(teeth, extra)];
}

function hugAndBite(claw: string, teeth: string): AttackRule[] {
  return [...attack("claw", claw), ...attack("claw", claw, { hug: "2d8" }), ...bite(teeth)];
}

const POISON = { on_hit: "poison" };
const HUMANOID = ["humanoid"];
const UNDEAD = ["undead"];
const ANIMATED = ["undead", "enchanted"];
const [OGRE_SIZED, LARGE] = [["ogre_sized"], ["large"]];
const SILVER_OR_MAGIC = ["silver", "magic"];
const FLIGHT = "flight";
const GIANT = { speed: 40, morale: 9, tags: ["humanoid", "large"], weapons: ["giant_rock"], ammunition: 2 };
const STATUE = { morale: 11, immune: ["sleep", "charm", "poison"], tags: ["enchanted"] };
const WERE = { hit_only_by: SILVER_OR_MAGIC, not_played: ["calling its animal kin", "lycanthropy"] };

function dragon(hd: number, kind: string, claw: string, teeth: string, ...more: string[]): StatBlock {
  return {
    hd,
    speed: 30,
    save_as: `F${hd}`,
    attacks: clawsAndBite(claw, teeth),
    powers: [`${kind}_breath`],
    always_saves: [kind],
    tags: LARGE,
    not_played: [FLIGHT, `full immunity to breath of its own kind${kind === "fire" ? " and to oil" : ""}`, ...more],
  };
}

/** One with no `attacks` fights with a weapon. */
// biome-ignore format: one stat line for each monster
const MONSTERS: Record<string, StatBlock> = {
  kobold: { ac: 7, hd: "1/2", speed: 30, save_as: "NM", morale: 6, weapon_damage: -1, tags: HUMANOID },
  goblin: { ac: 6, hd: "1-1", speed: 30, save_as: "NM", morale: 7, tags: HUMANOID },
  orc: { ac: 6, hd: 1, speed: 40, save_as: "F1", morale: 8, tags: HUMANOID },
  hobgoblin: { ac: 6, hd: "1+1", speed: 30, save_as: "F1", morale: 8, tags: HUMANOID },
  gnoll: { ac: 5, hd: 2, speed: 30, save_as: "F2", morale: 8, weapon_damage: 1, tags: HUMANOID },
  bugbear: {
    ac: 5, hd: "3+1", speed: 30, save_as: "F3", morale: 9, weapon_attack: 1, weapon_damage: 1, surprises_on: 3,
    tags: ["humanoid", "ogre_sized"],
  },
  ogre: { ac: 5, hd: "4+1", speed: 30, save_as: "F4", morale: 10, weapon_damage: 2, tags: ["humanoid", "ogre_sized"] },
  troll: {
    ac: 4, hd: "6+3", speed: 40, save_as: "F6", morale: 10, attacks: clawsAndBite("1d6", "1d10"),
    powers: ["regeneration"], traits: ["fears_fire"], tags: ["ogre_sized"],
  },
  skeleton: { ac: 7, hd: 1, speed: 20, save_as: "F1", morale: 12, tags: ANIMATED, turned_as: 1 },
  zombie: {
    ac: 8, hd: 2, speed: 30, save_as: "F1", morale: 12, attacks: [{ name: "claw", damage: "1d8" }],
    initiative: "last", tags: ANIMATED, turned_as: 2,
  },
  ghoul: {
    ac: 6, hd: 2, speed: 30, save_as: "F2", morale: 9, attacks: clawsAndBite("1d3", "1d3", { on_hit: "paralysis" }),
    tags: UNDEAD, turned_as: 3,
  },
  wolf: { ac: 7, hd: "2+2", speed: 60, save_as: "F1", morale: 8, attacks: bite("1d6"), traits: ["small_pack"] },
  dire_wolf: { ac: 6, hd: "4+1", speed: 50, save_as: "F2", morale: 8, attacks: bite("2d4") },
  giant_rat: { ac: 7, hd: "1/2", speed: 40, save_as: "NM", morale: 8, attacks: bite("1d3"), not_played: ["disease"] },
  bandit: { ac: 6, hd: 1, speed: 30, save_as: "T1", morale: 8, tags: HUMANOID },
  owl_bear: { ac: 5, hd: 5, speed: 40, save_as: "F3", morale: 9, tags: OGRE_SIZED, attacks: hugAndBite("1d8", "1d8") },
  minotaur: {
    ac: 6, hd: 6, speed: 40, save_as: "F6", morale: 12, weapon_damage: 2, tags: ["ogre_sized"],
    attacks: [{ name: "horns", damage: "1d6" }, ...bite("1d6")],
  },
  hill_giant: {
    ac: 4, hd: 8, speed: 40, save_as: "F8", morale: 8, attacks: [{ name: "club", damage: "2d8" }],
    weapons: ["rock"], ammunition: 2, tags: ["humanoid", "large"],
  },
  giant_crab_spider: {
    ac: 7, hd: 2, speed: 40, save_as: "F1", morale: 7, surprises_on: 4,
    attacks: [{ name: "bite", damage: "1d8", on_hit: "weak_poison" }],
  },
  small_white_dragon: { ac: 3, morale: 8, ...dragon(6, "cold", "1d4", "2d8") },
  small_red_dragon: { ac: -1, morale: 10, ...dragon(10, "fire", "1d8", "4d8") },
};

// biome-ignore format: one stat line for each monster
const LATER_MONSTERS: Record<string, StatBlock> = {
  wight: {
    ac: 5, hd: 3, speed: 30, save_as: "F3", morale: 12, attacks: attack("touch", 0, { on_hit: "energy_drain" }),
    tags: UNDEAD, turned_as: 4, hit_only_by: SILVER_OR_MAGIC,
  },
  wraith: {
    ac: 3, hd: 4, speed: 40, save_as: "F4", morale: 11, attacks: attack("touch", "1d6", { on_hit: "energy_drain" }),
    tags: UNDEAD, turned_as: 5, hit_only_by: SILVER_OR_MAGIC, traits: ["half_from_silver"], not_played: [FLIGHT],
  },
  mummy: {
    ac: 3, hd: "5+1", speed: 20, save_as: "F5", morale: 12, attacks: attack("touch", "1d12"), tags: ANIMATED, turned_as: 6,
    hit_only_by: ["magic", "fire"], resists: ["weapon", "magic", "magic_missile", "fire", "cold", "lightning", "holy"],
    traits: ["dreadful"], not_played: ["rot, which stops magical healing"],
  },
  spectre: {
    ac: 2, hd: 6, speed: 50, save_as: "F6", morale: 11, attacks: attack("touch", "1d8", { on_hit: "double_energy_drain" }),
    tags: ANIMATED, turned_as: 7, hit_only_by: ["magic"], not_played: [FLIGHT],
  },
  vampire: {
    ac: 2, hd: 7, speed: 40, save_as: "F7", morale: 11, attacks: attack("touch", "1d10", { on_hit: "double_energy_drain" }),
    tags: ANIMATED, turned_as: 8, hit_only_by: ["magic"], powers: ["charming_gaze"], conditions: ["regenerating_at_once"],
    not_played: ["its other forms, and its escape as gas at 0 hp", "summoning", "garlic, holy symbols and sunlight"],
  },
  medusa: {
    ac: 8, hd: 4, speed: 30, save_as: "F4", morale: 8, attacks: attack("snakes", "1d6", POISON), traits: ["petrifying_gaze"],
    not_played: ["+2 on her saves against spells", "mirrors"],
  },
  basilisk: {
    ac: 4, hd: "6+1", speed: 20, save_as: "F6", morale: 9, attacks: bite("1d10", { on_hit: "petrification" }),
    traits: ["petrifying_gaze"], tags: LARGE, not_played: ["mirrors"],
  },
  cockatrice: {
    ac: 6, hd: 5, speed: 30, save_as: "F5", morale: 7, attacks: attack("beak", "1d6", { on_hit: "petrification" }),
    not_played: [FLIGHT],
  },
  gorgon: {
    ac: 2, hd: 8, speed: 40, save_as: "F8", morale: 8, attacks: attack("horn", "2d6"), powers: ["stone_breath"],
    immune: ["petrified"], tags: LARGE, not_played: ["a charge for double damage"],
  },
  harpy: {
    ac: 7, hd: 3, speed: 20, save_as: "F6", morale: 7, attacks: [...attack("claw", "1d4", {}, 2), ...attack("weapon", "1d6")],
    traits: ["charming_song"], not_played: [FLIGHT],
  },
  carrion_crawler: {
    ac: 7, hd: "3+1", speed: 40, save_as: "F2", morale: 9, tags: OGRE_SIZED,
    attacks: attack("tentacle", 0, { on_hit: "strong_paralysis" }, 8),
  },
  gelatinous_cube: {
    ac: 8, hd: 4, speed: 20, save_as: "F2", morale: 12, attacks: attack("touch", "2d4", { on_hit: "strong_paralysis" }),
    immune: ["cold", "lightning"], surprises_on: 4, tags: LARGE,
  },
  thoul: {
    ac: 6, hd: 3, speed: 40, save_as: "F3", morale: 10, attacks: attack("claw", "1d3", { on_hit: "paralysis" }, 2),
    conditions: ["regenerating_slowly"],
  },
  gargoyle: {
    ac: 5, hd: 4, speed: 30, save_as: "F8", ...STATUE, attacks: [...clawsAndBite("1d3", "1d6"), ...attack("horn", "1d4")],
    hit_only_by: ["magic"], tags: ["enchanted", "ogre_sized"], not_played: [FLIGHT],
  },
  shadow: {
    ac: 7, hd: "2+2", speed: 30, save_as: "F2", morale: 12, attacks: attack("touch", "1d4"), hit_only_by: ["magic"],
    immune: ["sleep", "charm"], surprises_on: 5, tags: ["enchanted"], not_played: ["the Strength that each hit drains"],
  },
  wererat: { ac: 7, hd: 3, speed: 40, save_as: "F3", morale: 8, attacks: bite("1d4"), surprises_on: 4, ...WERE },
  werewolf: { ac: 5, hd: 4, speed: 60, save_as: "F4", morale: 8, attacks: bite("2d4"), ...WERE },
  wereboar: { ac: 4, hd: "4+1", speed: 50, save_as: "F4", morale: 9, attacks: attack("tusk", "2d6"), ...WERE },
  werebear: { ac: 2, hd: 6, speed: 40, save_as: "F6", morale: 10, attacks: hugAndBite("2d4", "2d8"), tags: OGRE_SIZED, ...WERE },
  doppleganger: {
    ac: 5, hd: 4, speed: 30, save_as: "F8", morale: 8, attacks: bite("1d12"), immune: ["sleep", "charm"],
    not_played: ["taking another's shape"],
  },
  gray_ooze: {
    ac: 8, hd: 3, speed: 3, save_as: "F2", morale: 12, attacks: attack("touch", "2d8", { on_hit: "attaches" }),
    immune: ["cold", "fire"], tags: OGRE_SIZED, not_played: ["dissolving armour"],
  },
  ochre_jelly: {
    ac: 8, hd: 5, speed: 10, save_as: "F3", morale: 12, attacks: attack("touch", "2d6"), tags: LARGE,
    hit_only_by: ["fire", "cold"], immune: ["lightning", "magic_missile"], not_played: ["splitting when it is struck"],
  },
  crystal_statue: { ac: 4, hd: 3, speed: 30, save_as: "F3", ...STATUE, attacks: attack("fist", "1d6", {}, 2) },
  iron_statue: {
    ac: 2, hd: 4, speed: 10, save_as: "F4", ...STATUE, attacks: attack("fist", "1d8", {}, 2),
    tags: ["enchanted", "ogre_sized"], not_played: ["metal weapons sticking in it"],
  },
  stirge: {
    ac: 7, hd: 1, speed: 10, save_as: "F2", morale: 9, attacks: attack("beak", "1d3", { on_hit: "attaches" }),
    not_played: ["flight, with +2 on its first dive"],
  },
  giant_leech: { ac: 7, hd: 6, speed: 30, save_as: "F3", morale: 10, attacks: bite("1d6", { on_hit: "attaches" }) },
  giant_weasel: { ac: 7, hd: "4+4", speed: 50, save_as: "F3", morale: 8, attacks: bite("2d4", { on_hit: "attaches" }), tags: OGRE_SIZED },
  purple_worm: {
    ac: 6, hd: 15, speed: 20, save_as: "F8", morale: 10, tags: LARGE,
    attacks: [...bite("2d8", { swallow: "3d6", swallow_by: 4 }), ...attack("sting", "1d8", POISON)],
  },
  caecilia: { ac: 6, hd: 6, speed: 20, save_as: "F3", morale: 9, attacks: bite("1d8", { swallow: "1d8", swallow_on: 19 }), tags: LARGE },
  lizard_man: { ac: 5, hd: "2+1", speed: 20, save_as: "F2", morale: 12, weapon_damage: 1, tags: HUMANOID },
  troglodyte: {
    ac: 5, hd: 2, speed: 40, save_as: "F2", morale: 9, attacks: clawsAndBite("1d4", "1d4"), surprises_on: 4,
    traits: ["stench"], tags: HUMANOID,
  },
  berserker: { ac: 7, hd: "1+1", speed: 40, save_as: "F1", morale: 12, traits: ["battle_fury"], tags: HUMANOID },
  stone_giant: { ac: 4, hd: 9, save_as: "F9", attacks: attack("club", "3d6"), ...GIANT, weapons: ["stone_giant_rock"] },
  frost_giant: { ac: 4, hd: "10+1", save_as: "F10", attacks: attack("axe", "4d6"), ...GIANT, immune: ["cold"] },
  fire_giant: { ac: 4, hd: "11+2", save_as: "F11", attacks: attack("sword", "5d6"), ...GIANT, immune: ["fire"] },
  cloud_giant: { ac: 4, hd: 13, save_as: "F12", attacks: attack("club", "6d6"), ...GIANT, morale: 10, surprised_on: 1 },
  storm_giant: {
    ac: 2, hd: 15, speed: 50, save_as: "F15", morale: 10, attacks: attack("sword", "8d6"), immune: ["lightning"],
    tags: GIANT.tags, not_played: ["lightning bolts in a storm", "thrown rocks"],
  },
  small_black_dragon: { ac: 2, morale: 8, ...dragon(7, "acid", "1d4+1", "2d10") },
  small_green_dragon: { ac: 1, morale: 9, ...dragon(8, "gas", "1d6", "3d8") },
  small_blue_dragon: { ac: 0, morale: 9, ...dragon(9, "lightning", "1d6+1", "3d10") },
  small_gold_dragon: { ac: -2, morale: 10, ...dragon(11, "fire", "2d4", "6d6", "its spells", "its breath of gas") },
  wyvern: {
    ac: 3, hd: 7, speed: 30, save_as: "F4", morale: 9, attacks: [...bite("2d8"), ...attack("sting", "1d6", POISON)],
    tags: LARGE, not_played: [FLIGHT],
  },
  manticore: {
    ac: 4, hd: "6+1", speed: 40, save_as: "F6", morale: 9, attacks: clawsAndBite("1d4", "2d4"),
    weapons: ["tail_spikes"], ammunition: 24, tags: LARGE, not_played: [FLIGHT],
  },
  hellhound: {
    ac: 4, hd: 3, speed: 40, save_as: "F3", morale: 9, attacks: bite("1d6"), powers: ["hound_breath"],
    not_played: ["immunity to ordinary fire", "breathing one round in three, where the presets breathe one in two"],
  },
  displacer_beast: { ac: 4, hd: 6, speed: 50, save_as: "F6", morale: 8, attacks: attack("tentacle", "2d4", {}, 2), conditions: ["displaced"] },
  giant_scorpion: {
    ac: 2, hd: 4, speed: 50, save_as: "F2", morale: 11, tags: OGRE_SIZED,
    attacks: [...attack("claw", "1d10", {}, 2), ...attack("sting", "1d4", POISON)], not_played: ["+2 on its sting after a claw hits"],
  },
  black_widow: { ac: 6, hd: 3, speed: 20, save_as: "F2", morale: 8, attacks: bite("2d6", POISON), not_played: ["its web"] },
  giant_centipede: { ac: 9, hd: "1/2", speed: 20, save_as: "NM", morale: 7, attacks: bite(0, { on_hit: "sickening_poison" }) },
  pit_viper: { ac: 6, hd: 2, speed: 30, save_as: "F1", morale: 7, attacks: bite("1d4", POISON), initiative: "first" },
  fire_beetle: { ac: 4, hd: "1+2", speed: 40, save_as: "F1", morale: 7, attacks: bite("2d4") },
  white_ape: { ac: 6, hd: 4, speed: 40, save_as: "F2", morale: 7, attacks: attack("claw", "1d4", {}, 2), not_played: ["thrown stones"] },
  black_bear: { ac: 6, hd: 4, speed: 40, save_as: "F2", morale: 7, attacks: hugAndBite("1d3", "1d6"), tags: OGRE_SIZED },
};

const monsterSchema = statBlockSchema.extend(BUILT_IN);
const ROCKS: Partial<Note> = { mark: "assumed", meaning: "The rocks that it has to hand.", neighbours: [1, 4] };

export const bestiary = catalogue<StatBlock>(
  monsterSchema,
  "The monsters that `from` may name. Each takes the keys of a combatant's sheet.",
  { ...MONSTERS, ...later(LATER_MONSTERS) },
  fromCyclopedia(statBlockSchema, {
    "orc.morale": { mark: "reading", meaning: "Its morale score with a leader; 6 without one.", neighbours: [6] },
    ...Object.fromEntries(
      ["hill", "stone", "frost", "fire", "cloud"].map((giant) => [`${giant}_giant.ammunition`, ROCKS]),
    ),
  }),
);
