import { z } from "zod";
import { traitList } from "../../../kernel/common-rules.js";
import { BUILT_IN, catalogue } from "../../../kernel/ledger.js";
import { dice, keyword, whole } from "../../../kernel/schemas.js";
import { bonus, fromCyclopedia, later, saveKind } from "./common.js";

const conditionSchema = z
  .strictObject({
    helpless: z.boolean().describe("The bearer cannot act."),
    slain_by_blow: z.boolean().describe("A hit in melee kills the bearer outright."),
    fatal: z.boolean().describe("The bearer dies when it runs out, or when the fight is over."),
    attack: bonus().describe("Added to the bearer's attack rolls."),
    damage: bonus().describe("Added to the damage of the bearer's hits."),
    saves: bonus().describe("Added to the bearer's saving throws."),
    morale: bonus().describe("Added to the bearer's morale score."),
    initiative: bonus().describe("Added to the bearer's initiative, or to its side's roll for the bearer alone."),
    attackers: bonus().describe("Added to attack rolls against the bearer."),
    ac: bonus().describe("The bearer's AC in melee, if its own is worse."),
    missile_ac: bonus().describe("The bearer's AC against missiles, if its own is worse."),
    speed_times: z.number().min(0).max(10).describe("Multiplies the bearer's speed."),
    attacks_times: whole(1, 10).describe("Multiplies the bearer's attacks and shots."),
    deflects: z.array(keyword()).describe("Kinds of damage that the bearer avoids with a save against spells."),
    wards_off: z.array(keyword()).describe("Creatures with one of these tags cannot strike the bearer in melee."),
    damage_per_round: dice(0).describe("What the bearer loses at the start of each of its turns."),
    regeneration: whole(1, 1000).describe("Hit points that the bearer regains at the end of each round."),
    regeneration_delay: whole(0, 100).describe("Rounds between a first wound and the start of regeneration."),
    regeneration_except: z.array(keyword()).describe("Kinds of damage that do not regenerate."),
    turns: whole(1, 10_000).describe("How many of the bearer's turns it lasts, where no effect's `rounds` says."),
    traits: traitList("the bearer has"),
    ends_on_damage: z.boolean().describe("It ends when the bearer is hurt."),
    ends_on_attack: z.boolean().describe("It ends when the bearer attacks."),
    out_of_reach: z.boolean().describe("No enemy can strike the bearer in melee."),
    ends_with_source: z
      .boolean()
      .describe("It ends when the enemy who gave it goes down. The bearer is `locked_on` that one."),
    ...BUILT_IN,
    ends_on_save: saveKind.describe("The bearer makes this saving throw in each of its turns, to end it."),
  })
  .partial();

export type ConditionRule = z.infer<typeof conditionSchema>;

export const conditions = catalogue(
  conditionSchema,
  "Lasting states that spells and powers bring. A policy reads each by its name.",
  {
    asleep: { helpless: true, slain_by_blow: true, ends_on_damage: true },
    paralysed: { helpless: true },
    held: { helpless: true },
    webbed: { helpless: true },
    poisoned: { fatal: true },
    shielded: { ac: 4, missile_ac: 2, deflects: ["magic_missile"] },
    protected: { attackers: -1, saves: 1 },
    warded: { wards_off: ["enchanted"], ends_on_attack: true },
    blessed: { attack: 1, damage: 1, morale: 1 },
    hasted: { speed_times: 2, attacks_times: 2 },
    regenerating: { regeneration: 3, regeneration_delay: 3, regeneration_except: ["fire", "acid"] },
    ...later<ConditionRule>({
      regenerating_at_once: { regeneration: 3 },
      regenerating_slowly: { regeneration: 1 },
      petrified: { helpless: true, fatal: true },
      charmed: { helpless: true, ends_with_source: true },
      terrified: { helpless: true, ends_with_source: true },
      swallowed: { fatal: true, out_of_reach: true, speed_times: 0, ends_with_source: true },
      bedridden: { helpless: true },
      ablaze: { traits: ["burns_on"] },
      displaced: { attackers: -2, saves: 2 },
    }),
  },
  fromCyclopedia(conditionSchema, {
    "charmed.helpless": {
      mark: "reading",
      meaning: "The charmed take no further part. They do not fight for the charmer.",
      neighbours: [false],
    },
    "asleep.slain_by_blow": {
      mark: "reading",
      meaning: "A hit in melee kills the sleeper outright. The Cyclopedia asks for an edged weapon.",
      neighbours: [false],
    },
  }),
);
