import { z } from "zod";
import { hasFormula, parseDice } from "../chance/notation.js";
import { LIMITS } from "../diagnostics/limits.js";
import { NotationError } from "../diagnostics/problem.js";
import { oncePerText } from "../diagnostics/reuse.js";

/**
 * Schemas accept only the usual spelling of a value. The scenario reader first brings what was typed to that
 * spelling, guided by each schema's type and by this metadata. A plain `z.string()` is kept as typed.
 */
export interface Spelling {
  /** `keyword`: folded. `share`: may be typed as `45%`. `expression`: a condition or formula, kept as typed.
   * `action`: a choice to which rules can add. */
  readonly spelling?: "keyword" | "share" | "dice" | "expression" | "action";
  /** Other folded spellings of a choice, such as the rulebook's letters. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Of a mapping with a `catchall`: how the keys that it does not list begin. */
  readonly prefix?: string;
}

export function whole(min: number = -LIMITS.amount, max: number = LIMITS.amount): z.ZodNumber {
  return wholeWithin(`${min} ${max}`);
}

// Making schemas is most of what loading a game costs, and none is ever changed.
const wholeWithin = oncePerText((range): z.ZodNumber => {
  const [min, max] = range.split(" ").map(Number);
  return z.number().int().min(min).max(max);
});
const KEYWORD = z
  .string()
  .min(1)
  .meta({ spelling: "keyword" } satisfies Spelling);
const EXPRESSION = z.string().meta({ spelling: "expression" } satisfies Spelling);

export function share(): z.ZodNumber {
  return z
    .number()
    .min(0)
    .max(1)
    .meta({ spelling: "share" } satisfies Spelling);
}

/** The name of something in the rules, such as a weapon. The system checks that it exists. */
export function keyword(): z.ZodString {
  return KEYWORD;
}

export function choice<const T extends readonly [string, ...string[]]>(
  values: T,
  aliases?: Readonly<Record<string, T[number]>>,
): z.ZodType<T[number]> {
  return aliases ? z.enum(values).meta({ aliases } satisfies Spelling) : z.enum(values);
}

/** Dice notation, or a whole number of at least `least`. */
export function dice(least: number = -LIMITS.amount): z.ZodType<string | number> {
  return z
    .union([z.number().meta({ minimum: least }), z.string()])
    .superRefine((notation, context) => {
      try {
        if (parseDice(notation).max < least && !hasFormula(notation)) context.addIssue(`must be at least ${least}.`);
      } catch (error) {
        if (!(error instanceof NotationError)) throw error;
        context.addIssue(error.message);
      }
    })
    .meta({ spelling: "dice" } satisfies Spelling);
}

/** A condition or a formula. The system compiles it against its own names. */
export function expression(): z.ZodString {
  return EXPRESSION;
}
