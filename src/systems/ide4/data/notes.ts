import { z } from "zod";
import { type Mark, type RuleData, rule } from "../../../kernel/ledger.js";
import { choice, whole } from "../../../kernel/schemas.js";

/** The largest change of difficulty that any one rule may make. Six already spans the scale. */
export const MODIFIER_LIMIT = 100;
export const STAMINA_LIMIT = 1_000;
export const RATING_LIMIT = 1_000;

export function modifier(): z.ZodNumber {
  return whole(-MODIFIER_LIMIT, MODIFIER_LIMIT);
}

/** A number, whose neighbours lie a step either way as far as its schema allows. */
export function stepped(schema: z.ZodNumber, value: number, mark: Mark, meaning: string, step = 1): RuleData<number> {
  const neighbours = [value - step, value + step].filter((other) => schema.safeParse(other).success);
  return rule(schema, value, { mark, meaning, neighbours });
}

export function toggle(value: boolean, mark: Mark, meaning: string): RuleData<boolean> {
  return rule(z.boolean(), value, { mark, meaning, neighbours: [!value] });
}

/** One of several words, the first by default. */
export function oneOf<const T extends readonly [string, ...string[]]>(
  words: T,
  mark: Mark,
  meaning: string,
): RuleData<T[number]> {
  return rule(choice(words), words[0], { mark, meaning, neighbours: words.slice(1) });
}

export function listOf<const T extends readonly [string, ...string[]]>(words: T): z.ZodType<readonly T[number][]> {
  return z.array(choice(words));
}

/** The list with one word added if it lacks it, or taken out if it has it. */
export function toggled(list: readonly string[], word: string): string[] {
  return list.includes(word) ? list.filter((other) => other !== word) : [...list, word];
}
