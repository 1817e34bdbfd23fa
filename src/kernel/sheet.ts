import { z } from "zod";
import { LIMITS } from "../diagnostics/limits.js";
import { choice, expression, keyword, share, whole } from "./schemas.js";

export const ENEMY_TARGETS = ["nearest", "weakest", "strongest", "random"] as const;
export type EnemyTarget = (typeof ENEMY_TARGETS)[number];

/** The schema of a combatant: what every system has, around this system's own keys and policy options. */
export function sheetSchema(
  own: z.ZodRawShape,
  actions: readonly [string, ...string[]],
  entryOptions: z.ZodRawShape,
): z.ZodObject {
  const entry = z.strictObject({
    do: choice(actions).describe("The action to take."),
    when: expression().describe("A condition that must hold, such as `stamina >= 3`.").optional(),
    chance: share().describe("How often the entry is taken when it is reached and could be.").optional(),
    target: z
      .string()
      .describe("nearest, weakest, strongest or random; for help or healing, self, weakest_ally or an ally's name.")
      .optional(),
    ...entryOptions,
  });
  return z.strictObject({
    name: z.string().min(1).describe("Its name, unique in the scenario."),
    count: whole(1, LIMITS.combatants).describe("How many of it there are.").optional(),
    from: z.string().min(1).describe("The library or bestiary entry that it extends.").optional(),
    ...own,
    target: choice(ENEMY_TARGETS).describe("Which enemy it goes for. Ties are settled by lot.").optional(),
    policy: z
      .union([keyword(), z.array(z.union([choice(actions), entry]))])
      .describe("A preset's name, or a priority list: the first entry that is legal and whose `when` holds is taken.")
      .optional(),
  });
}
