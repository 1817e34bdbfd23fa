import { z } from "zod";
import type { Value } from "../../../diagnostics/data.js";
import { LIMITS } from "../../../diagnostics/limits.js";
import { traitList } from "../../../kernel/common-rules.js";
import { catalogue, type Note } from "../../../kernel/ledger.js";
import { keyword, whole } from "../../../kernel/schemas.js";
import { OUTCOMES, UNARMED } from "../terms.js";
import { actionList, modifier, STAMINA_LIMIT } from "./notes.js";

const MEANINGS = {
  attacks_against: "Added to the difficulty of attacks on the bearer.",
  own_checks: "Added to the difficulty of the bearer's own checks.",
  flanked: "Melee attacks on the bearer get the flank advantage.",
  no_defence: "The bearer's defence effect does not count.",
  forbids: "Actions that the bearer cannot take.",
  weapon: "The bearer has this in hand in place of its weapon.",
  turns: "It lapses when this many of the bearer's turns have started.",
  ended_by: "Actions of the bearer that end it, when they work.",
  needs_clinch: "It ends as soon as no enemy is in a clinch with the bearer.",
};

const conditionSchema = z.strictObject({
  attacks_against: modifier().describe(MEANINGS.attacks_against).optional(),
  own_checks: modifier().describe(MEANINGS.own_checks).optional(),
  flanked: z.boolean().describe(MEANINGS.flanked).optional(),
  no_defence: z.boolean().describe(MEANINGS.no_defence).optional(),
  forbids: actionList().describe(MEANINGS.forbids).optional(),
  weapon: keyword().describe(MEANINGS.weapon).optional(),
  turns: whole(1, LIMITS.rounds).describe(MEANINGS.turns).optional(),
  ended_by: actionList().describe(MEANINGS.ended_by).optional(),
  needs_clinch: z.boolean().describe(MEANINGS.needs_clinch).optional(),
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
    meaning: MEANINGS[key as keyof typeof MEANINGS],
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
