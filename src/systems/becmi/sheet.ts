import { z } from "zod";
import type { Combatant, Setup } from "../../kernel/contract.js";
import { choice, dice, keyword, whole } from "../../kernel/schemas.js";
import { sheetSchema } from "../../kernel/sheet.js";
import { feet } from "./data/common.js";
import type { Rules } from "./data/rules.js";
import { type StatBlock, statBlockSchema } from "./data/stat-block.js";

export const ACTIONS = [
  "attack",
  "smash",
  "disarm",
  "shoot",
  "cast",
  "use",
  "advance",
  "withdraw",
  "retreat",
  "flee",
  "parry",
  "set_spear",
  "surrender",
  "wait",
] as const;

/** In the order of `ACTIONS`. The three that strike in melee come first. */
export const enum Action {
  Attack,
  Smash,
  Disarm,
  Shoot,
  Cast,
  Use,
  Advance,
  Withdraw,
  Retreat,
  Flee,
  Parry,
  SetSpear,
  Surrender,
  Wait,
}

export const PURPOSES = ["attack", "healing", "boon"] as const;
export type Purpose = (typeof PURPOSES)[number];

const optionsSchema = z
  .strictObject({
    with: keyword().describe("The weapon to use. Unless given, the first listed that suits."),
    keep_weapon: z.boolean().describe("For shoot: never throw its best melee weapon, unless it has another as good."),
    spell: keyword().describe("For cast: the spell. Unless given, each is tried, the highest level first."),
    power: keyword().describe("For use: the power. Unless given, each is tried."),
    kind: choice(PURPOSES).describe("For cast and use: try only attacks, healing or boons."),
    stop_at: feet().describe("For advance: come no nearer than this many feet."),
  })
  .partial();

export type EntryOptions = z.infer<typeof optionsSchema>;

export const SHEET_SCHEMA = sheetSchema(
  {
    ...statBlockSchema.shape,
    behind: feet().describe("How many feet behind its side's front it starts.").optional(),
  },
  ACTIONS,
  optionsSchema.shape,
);

export type Sheet = Combatant & StatBlock & { readonly behind?: number };

export const FIELD_SCHEMA = z.strictObject({
  distance: dice(0).describe("Feet between the two fronts, as a number or dice. 5 is melee reach."),
  frontage: whole(1, 1000).describe("How many of a side can be in melee at once, as in a corridor.").optional(),
  escape_path: z.boolean().describe("Whether there is a way out. A combatant's own `escape_path` overrides it."),
  surprise: z.string().describe("none, roll, or the name of the side that is surprised."),
  evade: z.array(z.string()).describe("The sides that slip away if only the enemy is surprised."),
});

export type Field = z.infer<typeof FIELD_SCHEMA>;

export const FIELD_DEFAULTS: Field = { distance: 5, escape_path: true, surprise: "none", evade: [] };

export type BecmiSetup = Setup<Rules, Field, Sheet>;
