import { z } from "zod";
import { leaves, type Value } from "../diagnostics/data.js";
import { keyword } from "./schemas.js";

/** Where a rule comes from. A reading is one of several that the text allows; on an assumed rule the text is silent. */
export type Mark = "book" | "cyclopedia" | "reading" | "assumed";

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
      [...leaves(values)].map(([key, value]) => ({
        path: key ? `${name}.${key}` : name,
        value,
        ...annotate(name, key, value),
      })),
    ),
  };
}
