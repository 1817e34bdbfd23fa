/**
 * State is declared once, as fields of a member, a team or a fight. Resetting, carrying over to the next fight, saving
 * for the exact solver, reading from a formula and the manual's tables all follow from the declaration.
 */

import { oncePer } from "../diagnostics/reuse.js";
import { Code } from "../language/code.js";

/** A value, or the way to find it from what is fixed about its holder. */
type Given<Holder, T> = T | ((holder: Holder, index: number) => T);

interface Declaration<Holder, T> {
  readonly meaning: string;
  /** What a formula calls it, if one may read it. */
  readonly name?: string;
  /** 0, false or nobody unless given. */
  readonly start?: Given<Holder, T>;
  /** It lasts from one fight to the next. */
  readonly carries?: Given<Holder, boolean>;
  /** False where nothing reads it, or where it follows from other fields. It is then not saved. */
  readonly matters?: Given<Holder, boolean>;
}

interface Range<Holder> {
  /** 0 unless given. */
  readonly min?: Given<Holder, number>;
  /** Without it, any 32-bit number. */
  readonly max?: Given<Holder, number>;
}

export interface Field<T = unknown, Holder = never> extends Declaration<Holder, unknown>, Range<Holder> {
  readonly kind: "whole" | "flag" | "member" | "option" | "list";
  readonly options?: (holder: Holder) => readonly unknown[];
  readonly length?: (holder: Holder) => number;
  /** The kernel sets it as a member comes, and saves it even of one who is out. */
  readonly isFate?: boolean;
  /** Only for `Values`. */
  readonly type?: T;
}

export type Fields = Readonly<Record<string, Field>>;

export type Values<Declared> = { -readonly [Key in keyof Declared]: Declared[Key] extends Field<infer T> ? T : never };

export interface FieldMakers<Holder> {
  whole<T extends number = number>(field: Declaration<Holder, T> & Range<Holder> & Pick<Field, "isFate">): Field<T>;
  flag(field: Declaration<Holder, boolean>): Field<boolean>;
  /** Another member, or nobody. */
  member<M>(field: Declaration<Holder, undefined>): Field<M | undefined>;
  /** One of a fixed few things, such as its weapons. */
  option<T>(field: Declaration<Holder, T> & { readonly options: (holder: Holder) => readonly T[] }): Field<T>;
  list(
    field: Declaration<Holder, number> & Range<Holder> & { readonly length: (holder: Holder) => number },
  ): Field<number[]>;
  /** It follows from other fields, and whoever changes those keeps it up to date. */
  derived<T>(meaning: string, start: Given<Holder, T>): Field<T>;
}

export function fieldsOf<Holder>(): FieldMakers<Holder> {
  const make = <T>(kind: Field["kind"], start: unknown, field: object): Field<T> =>
    ({ kind, start, ...field }) as Field<T>;
  return {
    whole: (field) => make("whole", 0, field),
    flag: (field) => make("flag", false, field),
    member: (field) => make("member", undefined, field),
    option: (field) => make("option", undefined, field),
    list: (field) => make("list", 0, field),
    derived: (meaning, start) => make("option", start, { meaning, matters: false }),
  };
}

export function given<T>(value: Given<never, T>, holder: unknown, index = 0): T {
  return typeof value === "function" ? (value as (holder: unknown, index: number) => T)(holder, index) : value;
}

/** The source of a declared value, for the holder `h`. */
export function sourceOf(value: unknown, code: Code, index: string | number = 0): string {
  return typeof value === "function" ? `${code.ref(value)}(h, ${index})` : String(value);
}

interface Merger {
  readonly firstKeys: readonly string[];
  readonly secondKeys: readonly string[];
  merge(first: object, second: object): object;
}

/** By the first key of the second object. */
const mergers = new Map<string, Merger[]>();

function hasKeys(object: object, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (key !== keys[count++]) return false;
  return count === keys.length;
}

/**
 * `{ ...first, ...second }`, for what the fight loop reads. The engine gives each spread a hidden class of its own,
 * which makes reading slow; here the same keys give the same class. The keys must be names of our own making.
 */
export function merge<First extends object, Second extends object>(first: First, second: Second): First & Second {
  let head = "";
  for (head in second) break;
  const known = mergers.get(head) ?? [];
  let merger = known.find((one) => hasKeys(second, one.secondKeys) && hasKeys(first, one.firstKeys));
  if (!merger) {
    const [firstKeys, secondKeys] = [Object.keys(first), Object.keys(second)];
    const keys = [...new Set([...firstKeys, ...secondKeys])];
    const fields = keys.map((key) => `this.${key} = ${key in second ? "b" : "a"}.${key};`);
    // Unlike a literal's, a constructor's fields are known to hold the same class each time, and are read unchecked.
    const source = `function Merged(a, b) { ${fields.join(" ")} }
      Merged.prototype = Object.prototype; return (a, b) => new Merged(a, b);`;
    merger = { firstKeys, secondKeys, merge: new Code().build(source) };
    mergers.set(head, [...known, merger]);
  }
  return merger.merge(first, second) as First & Second;
}

export function record<T>(entries: Iterable<readonly [string, unknown]>): T {
  return merge({}, Object.fromEntries(entries)) as T;
}

const BLANK = { whole: "0", flag: "false", member: "undefined", option: "undefined", list: "[]" };
const classes = new Map<Fields, new (fixed: object, ...args: unknown[]) => object>();

/** Makes a holder of some fields. Only in a constructor of its own does it get them all in one block of memory. */
export function createHolder<T>(fields: Fields, fixed: object, base: object = Object, ...args: unknown[]): T {
  let holder = classes.get(fields);
  if (!holder) {
    const code = new Code();
    const blank = (field: Field): string =>
      typeof field.start === "number" && field.kind !== "list" ? "0" : BLANK[field.kind];
    const own = Object.keys(fixed).map((key) => `this.${key} = fixed.${key};`);
    const declared = Object.entries(fields).map(([key, field]) => `this.${key} = ${blank(field)};`);
    const parent = base === Object ? ["", ""] : [`extends ${code.ref(base)}`, "super(...args);"];
    holder = code.build(
      `return class ${parent[0]} { constructor(fixed, ...args) { ${parent[1]} ${[...own, ...declared].join(" ")} } };`,
    );
    classes.set(fields, holder as NonNullable<typeof holder>);
  }
  return new (holder as NonNullable<typeof holder>)(fixed, ...args) as T;
}

const listsIn = oncePer((fields: Fields) => Object.keys(fields).filter((key) => fields[key].kind === "list"));

/** Gives the lists their lengths, which may depend on all the other holders. */
export function sizeLists(fields: Fields, holder: object): void {
  for (const key of listsIn(fields)) {
    for (let left = given(fields[key].length ?? 0, holder); left > 0; left--)
      (holder as Record<string, number[]>)[key].push(0);
  }
}

/** The function that sets the fields as a fight begins: all of them or, if `carrying`, those that do not carry over. */
export function resetOf<Holder>(
  fields: Fields,
  holders: readonly Holder[],
  carrying: boolean,
): (holder: Holder) => void {
  const isEmpty = (key: string): boolean =>
    holders.every((holder) => (holder as Record<string, number[]>)[key].length === 0);
  const empty = listsIn(fields).filter(isEmpty);
  const [known, key] = [resets(fields), `${carrying} ${empty}`];
  if (!known.has(key)) known.set(key, buildReset(fields, empty, carrying));
  return known.get(key) as (holder: Holder) => void;
}

const resets = oncePer((_: Fields) => new Map<string, unknown>());

function buildReset(fields: Fields, empty: readonly string[], carrying: boolean): unknown {
  const code = new Code();
  const lines = Object.entries(fields).flatMap(([key, { kind, start, carries = false, isFate }]) => {
    if (isFate || (carrying && carries === true)) return [];
    const unless = carrying && carries !== false ? `if (!${sourceOf(carries, code, kind === "list" ? "i" : 0)}) ` : "";
    if (kind !== "list") return `${unless}h.${key} = ${sourceOf(start, code)};`;
    if (empty.includes(key)) return [];
    return `for (let list = h.${key}, i = 0; i < list.length; i++) ${unless}list[i] = ${sourceOf(start, code, "i")};`;
  });
  return code.build(`return (h) => {\n${lines.join("\n")}\n};`);
}
