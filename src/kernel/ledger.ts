import { z } from "zod";
import { isMapping, leaves, type Value } from "../diagnostics/data.js";
import { choice, keyword } from "./schemas.js";
import { when } from "./words.js";

/** Where a rule comes from. A reading is one of several that the text allows; on an assumed rule the text is silent. A
 * designer's own `numbers` are marked `yours`. */
export type Mark = "book" | "cyclopedia" | "reading" | "assumed" | "yours";

export interface Note {
  readonly mark: Mark;
  readonly meaning: string;
  /** Other plausible values, which `sensitivity` tries. Every reading and assumption has some. */
  readonly neighbours?: readonly Value[];
}

export interface LedgerEntry extends Note {
  /** Dotted, from inside `rules`: `stamina.cost.rush`. */
  readonly path: string;
  /** The default. */
  readonly value: Value;
}

/** A way of playing that the book does not settle and that has no key. */
export interface Procedure {
  readonly id: string;
  readonly mark: Mark;
  readonly meaning: string;
}

/** Rules declared once: what may be written, the default, and where each default comes from. */
export interface RuleData<T> {
  readonly schema: z.ZodType<T>;
  readonly defaults: T;
  readonly ledger: readonly LedgerEntry[];
}

export function isGuess(mark: Mark): boolean {
  return mark === "reading" || mark === "assumed";
}

/** One rule value. With an optional schema the default may be undefined, and the ledger then shows null. */
export function rule<T>(schema: z.ZodType<T>, value: NoInfer<T>, note: Note): RuleData<T> {
  return {
    schema: schema.describe(`${note.meaning} (${note.mark})`),
    defaults: value,
    ledger: [{ path: "", value: (value ?? null) as Value, ...note }],
  };
}

/** Rules under fixed keys. */
export function section<T extends object>(
  parts: { readonly [K in keyof T]: RuleData<T[K]> },
  description?: string,
): RuleData<T> {
  const named = Object.entries<RuleData<unknown>>(parts);
  const schema = z.strictObject(Object.fromEntries(named.map(([key, part]) => [key, part.schema])));
  return {
    schema: (description ? schema.describe(description) : schema) as z.ZodType<T>,
    defaults: Object.fromEntries(
      named.filter(([, part]) => part.defaults !== undefined).map(([key, part]) => [key, part.defaults]),
    ) as T,
    ledger: named.flatMap(([key, part]) =>
      part.ledger.map((entry) => ({ ...entry, path: entry.path ? `${key}.${entry.path}` : key })),
    ),
  };
}

/** For the items of a catalogue. Ours have it if they came after the first release. */
export const BUILT_IN = {
  built_in: z
    .boolean()
    .describe("True changes the game's entry of this name. False, or a whole entry without it, replaces that.")
    .optional(),
};

/** The entries of these rules that are marked `built_in`. */
export function laterNames(rules: object): [catalogue: string, name: string][] {
  return Object.entries(rules).flatMap(([key, items]) =>
    Object.keys(isMapping(items) ? items : {}).flatMap((name) =>
      when<[string, string]>(items[name]?.built_in, [key, name]),
    ),
  );
}

/** Named things to which a designer may add, such as weapons. `annotate` is asked about each value of ours. */
export function catalogue<T>(
  item: z.ZodType<T>,
  description: string,
  items: Readonly<Record<string, NoInfer<T>>>,
  annotate: (name: string, key: string, value: Value) => Note,
): RuleData<Readonly<Record<string, T>>> {
  return {
    schema: z.record(keyword(), item).describe(description),
    defaults: items,
    ledger: Object.entries(items).flatMap(([name, values]) =>
      [...leaves(values)]
        .filter(([key]) => key !== "built_in")
        .map(([key, value]) => ({
          path: key ? `${name}.${key}` : name,
          value,
          ...annotate(name, key, value),
        })),
    ),
  };
}

/** A number, whose neighbours lie a step either way as far as its schema allows. */
export function stepped(schema: z.ZodNumber, value: number, mark: Mark, meaning: string, step = 1): RuleData<number> {
  const fits = (other: number): boolean => other >= (schema.minValue ?? other) && other <= (schema.maxValue ?? other);
  return rule(schema, value, { mark, meaning, neighbours: [value - step, value + step].filter(fits) });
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

/** A game's procedures, by id. */
export function procedures(table: Readonly<Record<string, readonly [Mark, string]>>): Procedure[] {
  return Object.entries(table).map(([id, [mark, meaning]]) => ({ id, mark, meaning }));
}
