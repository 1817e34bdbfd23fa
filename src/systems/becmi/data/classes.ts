import { z } from "zod";
import { traitList } from "../../../kernel/common-rules.js";
import { catalogue } from "../../../kernel/ledger.js";
import { choice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, fromCyclopedia, RANKS, SAVES, type Table, TOP_LEVEL, table } from "./common.js";

const rank = choice(RANKS);
const milestone = z.union([whole(1, TOP_LEVEL), rank]);

const classSchema = z.strictObject({
  hit_die: whole(1, 100).describe("The faces of the die rolled for hit points at each early level."),
  hit_dice_levels: whole(1, TOP_LEVEL).describe("The last level that brings a hit die."),
  later_hp: whole(0, 100).describe("Hit points for each level after that, with no Constitution modifier."),
  max_level: whole(1, TOP_LEVEL).describe("The highest level."),
  thac0: table(1).describe("Rows of [from level, attack value]: the number that hits AC 0, before the plateaus."),
  saves: table(SAVES.length).describe("Rows of [from level, poison, wands, paralysis, breath, spells]."),
  top_rank: rank.describe("The attack rank held at the highest level. Only such a class has ranks.").optional(),
  fighter_options: milestone.describe("The level or attack rank that brings smash, parry and disarm.").optional(),
  extra_attacks: z.array(milestone).describe("The levels or attack ranks that each bring one more attack.").optional(),
  sets_spear: z.boolean().describe("Whether it can set a spear against a charge.").optional(),
  turns_undead: z.boolean().describe("Whether it has the action turn_undead.").optional(),
  backstabs: z.boolean().describe("Whether it has the trait backstab.").optional(),
  half_damage_from_spells: milestone.describe("The level or attack rank from which spells do half damage.").optional(),
  half_damage_from_breath: milestone
    .describe("The level or attack rank from which breath does half damage.")
    .optional(),
  spell_list: keyword().describe("The list from which it takes its spells.").optional(),
  spell_slots: table()
    .describe("Rows of [level, first-level spells, second-level spells, …]. Past the last row, nothing is checked.")
    .optional(),
  missile_bonus: bonus().describe("Added to its missile attacks.").optional(),
  initiative_bonus: bonus().describe("Added to its individual initiative.").optional(),
  dodges: z
    .strictObject({ tags: z.array(keyword()), ac_bonus: bonus() })
    .describe("How much better its AC is against attackers with one of these tags.")
    .optional(),
  tags: z.array(keyword()).describe("What it is, for spells and powers to test.").optional(),
  traits: traitList("all of this class have"),
  policy: keyword().describe("The preset that it plays when its sheet names none.").optional(),
});

export type CharacterClass = z.infer<typeof classSchema>;
export type Milestone = z.infer<typeof milestone>;

/** The attack value improves by 2 with each band of levels. */
function attackBands(...firstLevels: number[]): Table {
  return firstLevels.map((level, band) => [level, 19 - 2 * band]);
}

// biome-ignore format: one row for each band of levels
const FIGHTER_SAVES: Table = [
  [1, 12, 13, 14, 15, 16], [4, 10, 11, 12, 13, 14], [7, 8, 9, 10, 11, 12], [10, 6, 7, 8, 9, 10],
  [13, 6, 6, 7, 8, 9], [16, 5, 6, 6, 7, 8], [19, 5, 5, 6, 6, 7], [22, 4, 5, 5, 5, 6],
  [25, 4, 4, 5, 4, 5], [28, 3, 4, 4, 3, 4], [31, 3, 3, 3, 2, 3], [34, 2, 2, 2, 2, 2],
];

// biome-ignore format: one row for each level
const ELF_SLOTS: Table = [
  [1, 1], [2, 2], [3, 2, 1], [4, 2, 2], [5, 2, 2, 1], [6, 2, 2, 2], [7, 3, 2, 2, 1], [8, 3, 3, 2, 2],
  [9, 3, 3, 3, 2, 1], [10, 3, 3, 3, 3, 2],
];

const HUMAN = { hit_dice_levels: 9, max_level: 36, tags: ["humanoid"] };
const MIDDLING_ATTACKS = attackBands(1, 5, 9, 13, 17, 21, 25, 29, 33, 36);

// biome-ignore format: tables stay in rows
const CLASSES: Record<string, CharacterClass> = {
  fighter: {
    ...HUMAN, hit_die: 8, later_hp: 2,
    thac0: attackBands(1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 34),
    saves: FIGHTER_SAVES,
    fighter_options: 9, extra_attacks: [12, 24, 36], sets_spear: true,
  },
  cleric: {
    ...HUMAN, hit_die: 6, later_hp: 1,
    thac0: MIDDLING_ATTACKS,
    saves: [
      [1, 11, 12, 14, 16, 15], [5, 9, 10, 12, 14, 13], [9, 7, 8, 10, 12, 11], [13, 6, 7, 8, 10, 9],
      [17, 5, 6, 6, 8, 7], [21, 4, 5, 5, 6, 5], [25, 3, 4, 4, 4, 4], [29, 2, 3, 3, 3, 3], [33, 2, 2, 2, 2, 2],
    ],
    turns_undead: true, spell_list: "cleric",
    spell_slots: [
      [1, 0], [2, 1], [3, 2], [4, 2, 1], [5, 2, 2], [6, 2, 2, 1], [7, 3, 2, 2], [8, 3, 3, 2, 1], [9, 3, 3, 3, 2],
      [10, 4, 4, 3, 2, 1], [11, 4, 4, 3, 3, 2], [12, 4, 4, 4, 3, 2, 1], [13, 5, 5, 4, 3, 2, 2], [14, 5, 5, 5, 3, 3, 2],
    ],
  },
  magic_user: {
    ...HUMAN, hit_die: 4, later_hp: 1,
    thac0: attackBands(1, 6, 11, 16, 21, 26, 31, 36),
    saves: [
      [1, 13, 14, 13, 16, 15], [6, 11, 12, 11, 14, 12], [11, 9, 10, 9, 12, 9], [16, 7, 8, 7, 10, 6],
      [21, 5, 6, 5, 8, 4], [25, 4, 4, 4, 6, 3], [29, 3, 3, 3, 4, 2], [33, 2, 2, 2, 2, 2],
    ],
    spell_list: "magic_user",
    spell_slots: [
      ...ELF_SLOTS, [11, 4, 3, 3, 3, 2, 1], [12, 4, 4, 4, 3, 2, 1], [13, 4, 4, 4, 3, 2, 2], [14, 4, 4, 4, 4, 3, 2],
    ],
    policy: "caster",
  },
  thief: {
    ...HUMAN, hit_die: 4, later_hp: 2, backstabs: true,
    thac0: MIDDLING_ATTACKS,
    saves: [
      [1, 13, 14, 13, 16, 15], [5, 11, 12, 11, 14, 13], [9, 9, 10, 9, 12, 11], [13, 7, 8, 7, 10, 9],
      [17, 5, 6, 5, 8, 7], [21, 4, 5, 4, 6, 5], [25, 3, 4, 3, 4, 4], [29, 2, 3, 2, 3, 3], [33, 2, 2, 2, 2, 2],
    ],
  },
  dwarf: {
    hit_die: 8, hit_dice_levels: 9, later_hp: 3, max_level: 12, top_rank: "c",
    thac0: attackBands(1, 4, 7, 10),
    saves: [[1, 8, 9, 10, 13, 12], [4, 6, 7, 8, 10, 9], [7, 4, 5, 6, 7, 6], [10, 2, 3, 4, 4, 3]],
    fighter_options: "c", extra_attacks: ["c", "k"], sets_spear: true, half_damage_from_spells: "g",
    tags: ["humanoid", "dwarf"],
  },
  elf: {
    hit_die: 6, hit_dice_levels: 9, later_hp: 1, max_level: 10, top_rank: "c",
    thac0: attackBands(1, 4, 7, 10),
    saves: [[1, 12, 13, 13, 15, 15], [4, 8, 10, 10, 11, 11], [7, 4, 7, 7, 7, 7], [10, 2, 4, 4, 3, 3]],
    fighter_options: "d", extra_attacks: ["d", "k"], sets_spear: true, half_damage_from_breath: "g",
    spell_list: "magic_user", spell_slots: ELF_SLOTS,
    tags: ["humanoid", "elf"],
  },
  halfling: {
    hit_die: 6, hit_dice_levels: 8, later_hp: 0, max_level: 8, top_rank: "a",
    thac0: attackBands(1, 4, 7),
    saves: [[1, 8, 9, 10, 13, 12], [4, 5, 6, 7, 9, 8], [7, 2, 3, 4, 5, 4]],
    fighter_options: "d", extra_attacks: ["d", "k"], sets_spear: true,
    half_damage_from_spells: "b", half_damage_from_breath: "h",
    missile_bonus: 1, initiative_bonus: 1, dodges: { tags: ["ogre_sized", "large"], ac_bonus: 2 },
    tags: ["humanoid", "halfling"],
  },
  normal_man: {
    hit_die: 8, hit_dice_levels: 1, later_hp: 0, max_level: 1,
    thac0: [[1, 20]],
    saves: [[1, 14, 15, 16, 17, 17]],
    tags: ["humanoid"],
  },
};

export const classes = catalogue(
  classSchema,
  "The character classes.",
  CLASSES,
  fromCyclopedia(classSchema, {
    "magic_user.policy": { mark: "assumed", neighbours: ["balanced"] },
    "normal_man.hit_die": { mark: "assumed", neighbours: [4, 6] },
    "elf.later_hp": { mark: "reading", neighbours: [2] },
    "halfling.dodges.ac_bonus": { mark: "reading", neighbours: [1] },
  }),
);
