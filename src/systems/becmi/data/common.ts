import { z } from "zod";
import { type Value, valueAt } from "../../../diagnostics/data.js";
import { oncePer } from "../../../diagnostics/reuse.js";
import type { Note } from "../../../kernel/ledger.js";
import { choice, whole } from "../../../kernel/schemas.js";

/** The five saving throws, in the order of the tables' columns. */
export const SAVES = ["poison", "wands", "paralysis", "breath", "spells"] as const;
export type Save = (typeof SAVES)[number];
export const saveKind = choice(SAVES, { death_ray: "poison", death: "poison", stone: "paralysis", spell: "spells" });

export const RANKS = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m"] as const;
export type Rank = (typeof RANKS)[number];

export const TOP_LEVEL = 100;

/** Rows of `[from, …values]`. Each holds from its first number until a higher row takes over. */
export type Table = readonly (readonly number[])[];

export function table(columns?: number): z.ZodType<Table> {
  const row = z.array(whole());
  return z.array(columns === undefined ? row.min(1) : row.length(columns + 1)).min(1);
}

const inOrder = oncePer((rows: Table) => rows.toSorted((a, b) => a[0] - b[0]));

/** The values in force at a level or score. Below every row, the lowest serves. */
export function rowAt(rows: Table, at: number): readonly number[] {
  const ordered = inOrder(rows);
  return (ordered.findLast((row) => row[0] <= at) ?? ordered[0]).slice(1);
}

/** A small number that is added to a roll. */
export function bonus(): z.ZodNumber {
  return whole(-100, 100);
}

export function feet(): z.ZodNumber {
  return whole(0, 100_000);
}

/** Enums, which the compiler writes out as the numbers that they are. */
export const enum Feet {
  /** Between two who are in melee, and between one rank and the next. */
  Reach = 5,
}

export const enum Die {
  D20 = 20,
}

/** Looks a name up without finding `constructor` by accident. */
export function named<T>(items: Readonly<Record<string, T>>, name: string): T | undefined {
  return valueAt(items, [name]) as T | undefined;
}

/** Where a catalogue's value does not come from the Rules Cyclopedia, by `name.key`. */
export type Exceptions = Readonly<Record<string, Partial<Note>>>;

/** Annotates a catalogue: each value means what its schema says, and is the Cyclopedia's unless excepted. */
export function fromCyclopedia(
  schema: z.ZodObject,
  exceptions: Exceptions = {},
): (name: string, key: string, value: Value) => Note {
  return (name, key) => {
    const field: z.ZodType | undefined = schema.shape[key.split(".")[0]];
    const meaning = (field instanceof z.ZodOptional ? (field.unwrap() as z.ZodType) : field)?.description ?? name;
    return { mark: "cyclopedia", meaning, ...exceptions[`${name}.${key}`] };
  };
}

/** Marks entries that came after the first release, so that a stored file's own of the same name replaces them. */
export function later<T>(items: Readonly<Record<string, T>>): Record<string, T> {
  return Object.fromEntries(Object.entries(items).map(([name, item]) => [name, { ...item, built_in: true }]));
}
