import { z } from "zod";
import type { Value } from "../../../diagnostics/data.js";
import { LIMITS } from "../../../diagnostics/limits.js";
import { traitList } from "../../../kernel/common-rules.js";
import { catalogue, type Note } from "../../../kernel/ledger.js";
import { keyword, whole } from "../../../kernel/schemas.js";
import { OUTCOMES, UNARMED } from "../terms.js";
import { actionList, meaningOf, modifier, STAMINA_LIMIT } from "./notes.js";

const conditionSchema = z.strictObject({
  attacks_against: modifier().describe("Added to the difficulty of attacks on the bearer.").optional(),
  own_checks: modifier().describe("Added to the difficulty of the bearer's own checks.").optional(),
  flanked: z.boolean().describe("Melee attacks on the bearer get the flank advantage.").optional(),
  no_defence: z.boolean().describe("The bearer's defence effect does not count.").optional(),
  forbids: actionList().describe("Actions that the bearer cannot take.").optional(),
  weapon: keyword().describe("The bearer has this in hand in place of its weapon.").optional(),
  turns: whole(1, LIMITS.rounds).describe("It lapses when this many of the bearer's turns have started.").optional(),
  ended_by: actionList().describe("Actions of the bearer that end it, when they work.").optional(),
  needs_clinch: z.boolean().describe("It ends as soon as no enemy is in a clinch with the bearer.").optional(),
  traits: traitList("the bearer has"),
});
export type ConditionRule = z.infer<typeof conditionSchema>;

function neighboursOf(key: string, value: Value): Value[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return key === "turns" ? [value + 1] : [value - 1, value + 1];
  if (key === "weapon") return ["knife"];
  return key === "forbids" ? [[]] : [[...(value as string[]), "rest"]];
}

export const conditions = catalogue(
  conditionSchema,
  "States that a lens or an attack's `aim` can give. Add your own beside these.",
  {
    exposed: { attacks_against: -1, turns: 1 },
    prone: {
      own_checks: 1,
      flanked: true,
      forbids: ["rush", "close_in", "withdraw", "escape", "hold"],
      ended_by: ["recover"],
    },
    disarmed: { weapon: UNARMED, ended_by: ["recover", "swap"] },
    held: {
      own_checks: 1,
      flanked: true,
      no_defence: true,
      forbids: ["rush", "close_in", "escape", "defend", "hold"],
      ended_by: ["withdraw"],
      needs_clinch: true,
    },
  },
  (_name, key, value) => ({
    mark: "assumed",
    meaning: meaningOf(conditionSchema, key),
    neighbours: neighboursOf(key, value),
  }),
);

/** In a lens, takes one of our conditions away again. */
export const NO_CONDITION = "none";

const consequence = {
  stamina: whole(-STAMINA_LIMIT, STAMINA_LIMIT).describe("Stamina gained, or lost if negative.").optional(),
  hp: whole().describe("Hp gained, or lost if negative.").optional(),
  condition: keyword().describe(`A condition gained, or ${NO_CONDITION}.`).optional(),
};

const lensSchema = z.strictObject({
  ...consequence,
  target: z.strictObject(consequence).describe("What happens to the enemy.").optional(),
  counter: z.boolean().describe("The enemy makes a free attack, which cannot be countered.").optional(),
});
export type LensRule = z.infer<typeof lensSchema>;

function annotateLens(check: string, key: string, value: Value): Note {
  const [outcome, what] = key.split(".");
  return {
    mark: "assumed",
    meaning: `The ${what === "stamina" ? "change of stamina" : "condition"} that a ${outcome} on a ${check} check brings.`,
    neighbours: typeof value === "number" ? [value - 1, value + 1] : [NO_CONDITION, "prone"],
  };
}

export const lenses = catalogue(
  z.strictObject(Object.fromEntries(OUTCOMES.map((outcome) => [outcome, lensSchema.optional()]))),
  "For each check, what an outcome does to the one whose turn it is, beyond its main effect.",
  {
    melee: { tragedy: { stamina: -1 } },
    ranged: { tragedy: { stamina: -1 } },
    manoeuvre: { tragedy: { condition: "exposed" } },
  },
  annotateLens,
);
