import { z } from "zod";
import { LIMITS } from "../diagnostics/limits.js";
import { ENEMY_TARGETS, ENTRY_KEYS, steps, traitList } from "./common-rules.js";
import { choice, dice, keyword, whole } from "./schemas.js";

/** The keys that a sheet has in every game. */
export const SHEET_KEYS = {
  name: z.string().min(1).describe("Its name, unique in the scenario."),
  count: z
    .union([whole(1, LIMITS.combatants), dice(1)])
    .describe("How many of it there are. Dice are rolled for each trial.")
    .optional(),
  from: z.string().min(1).describe("The library or bestiary entry that it extends.").optional(),
  hp: z
    .union([whole(1), dice(1), z.array(whole(1)).min(1).max(LIMITS.combatants)])
    .describe("Hit points: a number, dice that are rolled for each trial, or a list with one number for each member.")
    .optional(),
  wounds: z
    .union([whole(0), dice(0)])
    .describe("It starts this far below its full hp, at no less than 1.")
    .optional(),
  arrives: z
    .union([whole(1, LIMITS.rounds), dice(1)])
    .describe("It joins as this round begins. Dice are rolled once for the entry.")
    .optional(),
  fight: z
    .array(z.string())
    .min(1)
    .describe("Which of the scenario's `fights` it is in; all of them unless given.")
    .optional(),
  traits: traitList("it has"),
  target: choice(ENEMY_TARGETS).describe("Which enemy it goes for.").optional(),
};

/** The schema of a combatant: what every system has, around this system's own keys and policy options. */
export function sheetSchema(own: z.ZodRawShape, action: z.ZodType, entryOptions: z.ZodRawShape): z.ZodObject {
  const { name, count, from, ...rest } = SHEET_KEYS;
  const entry = z.strictObject({ do: action.describe("The action to take."), ...ENTRY_KEYS, ...entryOptions });
  const policy = z
    .union([keyword(), z.array(z.union([action, entry]))])
    .describe("A preset's name, or a priority list: the first entry that is legal and whose `when` holds is taken.")
    .optional();
  return z.strictObject({ name, count, from, ...own, ...rest, policy });
}

const MOST_FIGHTS = 100;

/** Several fights in a row, each with any of the game's own scenario keys. */
export function fightsSchema(field: z.ZodObject): z.ZodArray<z.ZodObject> {
  const fight = z.strictObject({
    name: z.string().min(1).describe("Its name, which a combatant's `fight` gives."),
    max_rounds: whole(1, LIMITS.rounds).describe("The scenario's `max_rounds`, for this fight alone.").optional(),
    rest: steps("Steps that run before it, for each of its members who was in an earlier fight.").optional(),
    ...field.partial().shape,
  });
  return z
    .array(fight)
    .min(1)
    .max(MOST_FIGHTS)
    .describe("Fights that are played in order, for as long as the first side wins.");
}
