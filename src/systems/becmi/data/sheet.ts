import { z } from "zod";
import { dice, whole } from "../../../kernel/schemas.js";
import type { Combatant, Setup } from "../../../kernel/setup.js";
import { feet } from "./common.js";
import type { Rules } from "./rules.js";
import type { StatBlock } from "./stat-block.js";
import { statBlockSchema } from "./stat-block.js";

export const PURPOSES = ["attack", "healing", "boon"] as const;
export type Purpose = (typeof PURPOSES)[number];

export const SHEET_KEYS: z.ZodRawShape = {
  ...statBlockSchema.shape,
  stat_line: z
    .string()
    .describe("A monster's line as a module prints it, in quotes. Other keys win over it.")
    .optional(),
  unnoticed: z.boolean().describe("A thief who is, backstabs with its first attack of each fight.").optional(),
  behind: feet().describe("How many feet behind its side's front it starts.").optional(),
};

export type Sheet = Combatant &
  Omit<StatBlock, "hp" | "traits"> & {
    readonly behind?: number;
    readonly unnoticed?: boolean;
    readonly stat_line?: string;
  };

export const FIELD_SCHEMA = z.strictObject({
  distance: dice(0).describe("Feet between the two fronts, as a number or dice. 5 is melee reach."),
  frontage: whole(1, 1000).describe("How many of a side can be in melee at once, as in a corridor.").optional(),
  escape_path: z.boolean().describe("Whether there is a way out. A combatant's own `escape_path` overrides it."),
  surprise: z.string().describe("none, roll, or the name of the side that is surprised."),
  healing: z.boolean().describe("In one of several fights: whether healing spells are cast before it."),
  evade: z.array(z.string()).describe("The sides that slip away if only the enemy is surprised."),
});

export type Field = z.infer<typeof FIELD_SCHEMA>;

export const FIELD_DEFAULTS: Field = { distance: 5, escape_path: true, surprise: "none", healing: true, evade: [] };

export type BecmiSetup = Setup<Rules, Field, Sheet>;
