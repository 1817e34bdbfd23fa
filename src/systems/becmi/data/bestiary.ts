import { catalogue } from "../../../kernel/ledger.js";
import { fromCyclopedia } from "./common.js";
import { type AttackRule, type StatBlock, statBlockSchema } from "./stat-block.js";

function clawsAndBite(claw: string, bite: string, extra: Partial<AttackRule> = {}): AttackRule[] {
  return [
    { name: "claw", damage: claw, ...extra },
    { name: "claw", damage: claw, ...extra },
    { name: "bite", damage: bite, ...extra },
  ];
}

function bite(damage: string): AttackRule[] {
  return [{ name: "bite", damage }];
}

const HUMANOID = ["humanoid"];
const UNDEAD = ["undead"];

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
    powers: ["regeneration"], tags: ["ogre_sized"],
  },
  skeleton: { ac: 7, hd: 1, speed: 20, save_as: "F1", morale: 12, tags: UNDEAD },
  zombie: {
    ac: 8, hd: 2, speed: 30, save_as: "F1", morale: 12, attacks: [{ name: "claw", damage: "1d8" }],
    initiative: "last", tags: UNDEAD,
  },
  ghoul: {
    ac: 6, hd: 2, speed: 30, save_as: "F2", morale: 9, attacks: clawsAndBite("1d3", "1d3", { on_hit: "paralysis" }),
    tags: UNDEAD,
  },
  wolf: { ac: 7, hd: "2+2", speed: 60, save_as: "F1", morale: 8, attacks: bite("1d6") },
  dire_wolf: { ac: 6, hd: "4+1", speed: 50, save_as: "F2", morale: 8, attacks: bite("2d4") },
  giant_rat: { ac: 7, hd: "1/2", speed: 40, save_as: "NM", morale: 8, attacks: bite("1d3") },
  bandit: { ac: 6, hd: 1, speed: 30, save_as: "T1", morale: 8, tags: HUMANOID },
  owl_bear: {
    ac: 5, hd: 5, speed: 40, save_as: "F3", morale: 9, tags: ["ogre_sized"],
    attacks: [{ name: "claw", damage: "1d8" }, { name: "claw", damage: "1d8", hug: "2d8" }, ...bite("1d8")],
  },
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
  small_white_dragon: {
    ac: 3, hd: 6, speed: 30, save_as: "F6", morale: 8, attacks: clawsAndBite("1d4", "2d8"),
    powers: ["cold_breath"], tags: ["large"],
  },
  small_red_dragon: {
    ac: -1, hd: 10, speed: 30, save_as: "F10", morale: 10, attacks: clawsAndBite("1d8", "4d8"),
    powers: ["fire_breath"], tags: ["large"],
  },
};

export const bestiary = catalogue(
  statBlockSchema,
  "The monsters that `from` may name. Each takes the keys of a combatant's sheet.",
  MONSTERS,
  fromCyclopedia(statBlockSchema, {
    "orc.morale": { mark: "reading", meaning: "Its morale score with a leader; 6 without one.", neighbours: [6] },
    "hill_giant.ammunition": { mark: "assumed", meaning: "The rocks that it has to hand.", neighbours: [1, 4] },
  }),
);
