import { z } from "zod";
import { LIMITS } from "../diagnostics/limits.js";
import type { RuleSystem } from "../kernel/contract.js";
import { keyword, type Spelling, whole } from "../kernel/schemas.js";
import { fightsSchema } from "../kernel/sheet.js";
import { type ShapeOf, shapeOf } from "./shape.js";

export const DEFAULTS = { description: "", trials: 100_000, seed: 1, maxRounds: 100, expect: [] } as const;

const bound = z.number().meta({ spelling: "share" } satisfies Spelling);

const expectation = z.strictObject({
  metric: z.string().min(1).describe("A metric's name, such as `win_rate.<side>` or `rounds.mean`."),
  min: bound.describe("The least that it may be. A share may be written as 45%.").optional(),
  max: bound.describe("The most that it may be. A share may be written as 55%.").optional(),
});

const watched = z.strictObject({
  metric: z.string().min(1).describe("A metric's name, or a family of them such as `win_rate`."),
  tolerance: bound.describe("How far it may move from the baseline. For a share, 2% is two points.").optional(),
});

/** The keys that mean the same in every game and hold plain values. */
export const COMMON_KEYS = {
  name: z.string().min(1).describe("The title of the fight. By default, the name of the file."),
  description: z.string().describe("The question that the fight asks."),
  trials: whole(1, LIMITS.trials).describe("How many times the fight is played."),
  seed: whole(0, Number.MAX_SAFE_INTEGER).describe("Where the dice start. The same seed gives the same results."),
  max_rounds: whole(1, LIMITS.rounds).describe("A fight that is still going after this round is a timeout."),
  expect: z.array(expectation).describe("The ranges that `check` enforces."),
  baseline: z
    .array(z.union([z.string(), watched]))
    .describe("The metrics that a baseline guards. By default, all.")
    .optional(),
};

/** What a key of a file is called in a Scenario. */
export function storedKey(key: string): string {
  return key === "max_rounds" ? "maxRounds" : key;
}

/** The shapes that one game gives to the parts of a file. */
export interface Shapes {
  readonly rules: ShapeOf<"object">;
  readonly field: ShapeOf<"object">;
  readonly sheet: ShapeOf<"object">;
  /** One of several fights. */
  readonly fight: ShapeOf<"object">;
  /** A sheet with nothing written, whose names, such as those of skills, may be spelled in other ways. */
  readonly blankSheet: unknown;
  /** A whole Scenario or Roster. */
  readonly stored: ShapeOf<"object">;
}

const known = new WeakMap<z.ZodObject, Shapes>();

function objectShape(schema: z.ZodType): ShapeOf<"object"> {
  return shapeOf(schema) as ShapeOf<"object">;
}

export function shapesOf(system: RuleSystem): Shapes {
  const cached = known.get(system.sheetSchema);
  if (cached) return cached;
  const combatants = z.array(system.sheetSchema);
  const fights = fightsSchema(system.fieldSchema);
  const stored = z.strictObject({
    ...Object.fromEntries(Object.entries(COMMON_KEYS).map(([key, schema]) => [storedKey(key), schema])),
    system: z.string(),
    rules: system.rules.schema,
    ownRules: z.array(z.string()),
    policies: z.record(keyword(), system.sheetSchema.shape.policy).optional(),
    field: system.fieldSchema,
    fights: fights.optional(),
    sides: z.array(z.strictObject({ name: z.string(), combatants })).optional(),
    combatants: combatants.optional(),
  });
  const shapes = {
    rules: objectShape(system.rules.schema),
    field: objectShape(system.fieldSchema),
    sheet: objectShape(system.sheetSchema),
    fight: objectShape(fights.element),
    blankSheet: system.completeSheet({ name: "" }, system.rules.defaults),
    stored: objectShape(stored),
  };
  known.set(system.sheetSchema, shapes);
  return shapes;
}
