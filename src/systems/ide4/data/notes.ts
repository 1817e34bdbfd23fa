import { z } from "zod";
import { choice, keyword, whole } from "../../../kernel/schemas.js";

/** The largest change of difficulty that any one rule may make. Six already spans the scale. */
export const MODIFIER_LIMIT = 100;
export const STAMINA_LIMIT = 1_000;
export const RATING_LIMIT = 1_000;

export function modifier(): z.ZodNumber {
  return whole(-MODIFIER_LIMIT, MODIFIER_LIMIT);
}

export function listOf<const T extends readonly [string, ...string[]]>(words: T): z.ZodType<readonly T[number][]> {
  return z.array(choice(words));
}

/** The list with one word added if it lacks it, or taken out if it has it. */
export function toggled(list: readonly string[], word: string): string[] {
  return list.includes(word) ? list.filter((other) => other !== word) : [...list, word];
}

/** Actions by name, a designer's among them, so they are checked once the rules are known. */
export function actionList(): z.ZodType<readonly string[]> {
  return z.array(keyword());
}

export function meaningOf({ shape }: z.ZodObject, key: string): string {
  return (shape[key] instanceof z.ZodOptional ? shape[key].unwrap() : shape[key]).description;
}
