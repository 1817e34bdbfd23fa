import { z } from "zod";
import { traitList } from "../../../kernel/common-rules.js";
import { choice, dice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, RANKS, SAVES, TOP_LEVEL } from "./common.js";
import { hitDice } from "./hit-dice.js";

const attackDamage = z.union([choice(["weapon"]), dice()]);

const attackSchema = z.strictObject({
  damage: attackDamage.describe("What a hit deals: dice, `weapon` for its weapon's, or 0 for nothing at all."),
  name: z.string().min(1).describe("What a replay calls it, such as claw.").optional(),
  on_hit: keyword().describe("The power or trait that a hit carries, such as paralysis or energy_drain.").optional(),
  hug: dice(0).describe("Extra damage when this attack and the one before it hit the same target.").optional(),
  swallow: dice(0).describe("It can swallow the man-sized, who then take this damage each round.").optional(),
  swallow_on: whole(1, 20).describe("The natural roll from which a hit swallows; 20 unless given.").optional(),
  swallow_by: whole(0, 20).describe("A hit also swallows if it beats the needed roll by this much.").optional(),
  silver: z.boolean().describe("It is of silver, for `hit_only_by`.").optional(),
  kind: keyword().describe("The kind of its damage, such as fire; `weapon` unless given.").optional(),
  traits: traitList("it has while it makes this attack"),
});

export type AttackRule = z.infer<typeof attackSchema>;

const score = whole(3, 18);

/** The keys that describe a creature, on a sheet or in the bestiary. */
export const statBlockSchema = z
  .strictObject({
    class: keyword().describe("A character's class: fighter, cleric, magic_user, thief, dwarf, elf or halfling."),
    level: whole(1, TOP_LEVEL).describe("A character's level, or the level at which a monster casts."),
    attack_rank: choice(RANKS).describe("A demihuman's attack rank, past its highest level."),
    abilities: z
      .strictObject({ str: score, dex: score, con: score, int: score, wis: score, cha: score })
      .partial()
      .describe("Ability scores; 10 unless given."),
    hd: hitDice().describe("A monster's Hit Dice: 2, 4+1, 1-1, or a fraction such as 1/2."),
    hp: dice(1).describe("Hit points, as a number or as dice that are rolled anew in every fight."),
    ac: bonus().describe("Armour class, all told. Lower is better, and 9 is unarmoured."),
    aac: bonus().describe("Ascending armour class, in place of `ac`, which is `rules.ascending_base` less this."),
    thac0: bonus().describe("The number that hits AC 0."),
    armour: keyword().describe("The armour worn, such as leather, chain or plate."),
    shield: z.boolean().describe("Whether it carries a shield."),
    weapons: z.array(keyword()).max(20).describe("The weapons carried, the favourite first."),
    attacks: z
      .array(z.union([attackDamage, attackSchema]))
      .max(100)
      .describe("Its melee attacks in a round, each as damage dice or a mapping. They replace a weapon's."),
    attack_bonus: bonus().describe("Magic added to its attack rolls. Above 0, it makes its weapons magic."),
    damage_bonus: bonus().describe("Magic added to the damage of its hits."),
    silver: z.boolean().describe("All its weapons and missiles are of silver."),
    weapon_attack: bonus().describe("Added to a monster's attack rolls with a melee weapon."),
    weapon_damage: bonus().describe("Added to a monster's damage with a melee weapon."),
    ammunition: whole(0, 10_000).describe("Shots for each bow or sling; with neither, how many of each thrown weapon."),
    cover: whole(0, 6).describe("The penalty to missiles shot at it."),
    speed: whole(0, 1000).describe("Feet that it moves in a round."),
    spells: z.array(keyword()).max(200).describe("The spells memorised. Name one twice to have it twice."),
    powers: z.array(keyword()).max(20).describe("Its powers, such as fire_breath or regeneration."),
    conditions: z.array(keyword()).describe("Conditions that it has from the start, such as blessed."),
    save_as: z.string().describe("The class and level whose saves it uses: F3, cleric 5, or NM for a normal man."),
    saves: z
      .array(whole(1, 30))
      .length(SAVES.length)
      .describe("Its five saves, in place of `save_as`: poison, wands, paralysis, breath and spells."),
    morale: whole(2, 12).describe("Its morale score. Without one it never checks."),
    escape_path: z.boolean().describe("Whether it has a way out. Without one it surrenders when its morale breaks."),
    tags: z
      .array(keyword())
      .describe("What it is, for spells and powers: undead, humanoid, enchanted, ogre_sized, large, or your own."),
    immune: z.array(keyword()).describe("Kinds of damage, conditions, spells and powers that do nothing to it."),
    resists: z.array(keyword()).describe("Kinds of damage of which it takes half, rounded down."),
    vulnerable: z.array(keyword()).describe("Kinds of damage of which it takes double."),
    always_saves: z.array(keyword()).describe("Kinds of damage against which it makes every save, as a dragon does."),
    hit_only_by: z.array(keyword()).describe("The only weapons that harm it: silver, magic, or a kind such as fire."),
    turned_as: whole(0, 30).describe(
      "Its row of the turning table: 1 for a skeleton, up to 8 for a vampire; 0 for none. An undead's Hit Dice unless given.",
    ),
    surprises_on: whole(0, 6).describe("The d6 roll on or under which its enemies are surprised."),
    surprised_on: whole(0, 6).describe("The d6 roll on or under which its own side is surprised."),
    initiative: choice(["roll", "first", "last"]).describe("Whether it acts by the roll, or always first or last."),
    traits: traitList("it has"),
    initiative_bonus: bonus().describe("Added to its individual initiative."),
    not_played: z.array(z.string()).describe("What it has in print and not here. Every result warns of it."),
    notes: z.array(z.string()).describe("How its printed values were read. Every result shows these as warnings."),
  })
  .partial();

export type StatBlock = z.infer<typeof statBlockSchema>;
