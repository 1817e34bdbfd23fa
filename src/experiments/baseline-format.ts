import { z } from "zod";
import { toDotPath } from "zod/v4/core";
import { isMapping, isWithin, type Value } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import type { Baseline, BaselineEntry } from "./baseline.js";

const FORMAT = 1;

type Values = ReadonlyMap<string, Value>;

// Keys are paths and metric names, which never look like a number or `__proto__`, so objects keep them in order.
const valuesSchema = z.record(z.string(), z.json());

const figureSchema = z.union(
  [
    z.null().transform(() => ({ value: null, low: null, high: null })),
    z
      .object({ value: z.number(), low: z.number(), high: z.number() })
      .refine(({ value, low, high }) => low <= value && value <= high, "expected low <= value <= high"),
  ],
  "expected null, or numbers for value, low and high",
);

const fileSchema = z.object({
  format: z.literal(FORMAT),
  scenarios: z
    .array(
      z.object({
        file: z.string(),
        name: z.string(),
        system: z.string(),
        fairfight: z.string().optional(),
        seed: z.int().min(0),
        trials: z.int().min(1),
        metrics: z.record(z.string(), figureSchema),
        values: valuesSchema,
        own: z.array(z.string()).optional(),
      }),
    )
    .refine((list) => new Set(list.map(({ file }) => file)).size === list.length, "a file is listed twice"),
  rules: z.record(z.string(), valuesSchema),
});

/** The value that most have; among equals, the first. */
function commonest(values: readonly Value[]): Value {
  const counts = new Map<string, number>();
  const texts = values.map((value) => JSON.stringify(value));
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return values[texts.findIndex((text) => counts.get(text) === most)];
}

/** A system's rules are written once for all of its scenarios, so that a changed default is one changed line. */
function sharedRules(entries: Baseline): Values {
  const paths = [...entries[0].values.keys()].filter(
    (path) => isWithin(path, "rules") && entries.every(({ values }) => values.has(path)),
  );
  return new Map(paths.map((path) => [path, commonest(entries.map(({ values }) => values.get(path) ?? null))]));
}

function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function block(brackets: "{}" | "[]", items: readonly string[]): string {
  if (items.length === 0) return brackets;
  return `${brackets[0]}\n  ${items.join(",\n").replaceAll("\n", "\n  ")}\n${brackets[1]}`;
}

function object(members: readonly (readonly [key: string, json: string])[]): string {
  return block(
    "{}",
    members.map(([key, json]) => `${JSON.stringify(key)}: ${json}`),
  );
}

function valuesText(values: Iterable<[string, Value]>): string {
  return object([...values].sort(([a], [b]) => byText(a, b)).map(([path, value]) => [path, JSON.stringify(value)]));
}

function entryText(entry: BaselineEntry, shared: Values): string {
  const own = [...entry.values].filter(([path, value]) => JSON.stringify(shared.get(path)) !== JSON.stringify(value));
  const metrics = [...entry.metrics].map(([name, { value, low, high }]): [string, string] => [
    name,
    value === null ? "null" : `{ "value": ${value}, "low": ${low}, "high": ${high} }`,
  ]);
  return object([
    ...(["file", "name", "system", "fairfight", "seed", "trials"] as const)
      .filter((key) => entry[key] !== undefined)
      .map((key) => [key, JSON.stringify(entry[key])] as const),
    ["metrics", object(metrics)],
    ["values", valuesText(own)],
    ...(entry.own ? [["own", JSON.stringify(entry.own)] as const] : []),
  ]);
}

/** JSON with one metric or value a line, in an order that does not depend on how the files were named to `check`. */
export function formatBaseline(baseline: Baseline): string {
  const entries = baseline.toSorted((a, b) => byText(a.file, b.file));
  const systems = [...new Set(entries.map(({ system }) => system))].sort(byText);
  const rules = new Map(systems.map((id) => [id, sharedRules(entries.filter(({ system }) => system === id))]));
  const scenarios = entries.map((entry) => entryText(entry, rules.get(entry.system) ?? new Map()));
  return `${object([
    ["format", String(FORMAT)],
    ["scenarios", block("[]", scenarios)],
    ["rules", object([...rules].map(([id, values]) => [id, valuesText(values)]))],
  ])}\n`;
}

function unreadable(file: string, cause: string): InputError {
  return new InputError(
    `${file} cannot be read as a baseline: ${cause}. Restore it, or delete it and write a new one with --update.`,
  );
}

function parseJson(text: string, file: string): unknown {
  if (/^<{7} /m.test(text)) throw unreadable(file, "it holds an unresolved merge conflict");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unreadable(file, `it is not JSON (${(error as SyntaxError).message})`);
  }
}

/** `file` names the baseline in messages. */
export function parseBaseline(text: string, file: string): Baseline {
  const data = parseJson(text, file);
  if (!isMapping(data) || typeof data.format !== "number" || !("scenarios" in data)) {
    throw new InputError(
      `${file} is not a baseline. Name a file that check --update wrote, or a new file with --update.`,
    );
  }
  if (data.format > FORMAT) {
    throw new InputError(
      `${file} is a baseline of format ${data.format}, and this fairfight reads format ${FORMAT}. Use a newer fairfight.`,
    );
  }
  const parsed = fileSchema.safeParse(data);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw unreadable(file, `${toDotPath(path)}: ${message}`);
  }
  const rules = new Map(Object.entries(parsed.data.rules));
  return parsed.data.scenarios.map((entry) => ({
    ...entry,
    metrics: new Map(Object.entries(entry.metrics)),
    values: new Map(Object.entries({ ...rules.get(entry.system), ...entry.values })),
  }));
}
