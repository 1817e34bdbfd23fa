import { z } from "zod";
import { Words } from "../diagnostics/words.js";
import type { Spelling } from "../kernel/schemas.js";

export type Choice = string | number | boolean;

type Form =
  | { readonly kind: "number"; readonly min?: number; readonly max?: number; readonly whole: boolean }
  | { readonly kind: "boolean" | "text" | "dice" }
  | { readonly kind: "choice"; readonly choices: readonly Choice[]; readonly words: Words<Choice> }
  | { readonly kind: "list"; readonly item: (index: number) => Shape }
  | {
      readonly kind: "object";
      readonly keys: ReadonlyMap<string, Shape>;
      readonly words: Words<string>;
      /** It also takes any other key that begins so. */
      readonly others?: { readonly prefix: string; readonly shape: () => Shape };
    }
  | { readonly kind: "record"; readonly key: Shape; readonly value: Shape }
  | { readonly kind: "union"; readonly options: readonly Shape[] };

/** What a zod schema accepts, in the few forms that the reader tells apart. */
export type Shape = Form & {
  readonly schema: z.ZodType;
  readonly optional: boolean;
  /** It has checks of its own, beyond those of its parts. */
  readonly refined: boolean;
  readonly description?: string;
  readonly spelling?: Spelling["spelling"];
};

export type ShapeOf<Kind extends Shape["kind"]> = Extract<Shape, { kind: Kind }>;

const shapes = new WeakMap<z.core.$ZodType, Shape>();

export function shapeOf(schema: z.core.$ZodType): Shape {
  let shape = shapes.get(schema);
  if (!shape) {
    shape = describe(schema as z.ZodType);
    shapes.set(schema, shape);
    // Only now, since a step holds steps.
    if (schema instanceof z.ZodObject) {
      const { keys } = shape as unknown as { keys: Map<string, Shape> };
      for (const [key, inner] of Object.entries<z.ZodType>(schema.shape)) keys.set(key, shapeOf(inner));
    }
  }
  return shape;
}

function describe(schema: z.ZodType): Shape {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodReadonly) {
    const inner = shapeOf(schema.unwrap());
    const optional = inner.optional || schema instanceof z.ZodOptional;
    return { ...inner, optional, description: schema.description ?? inner.description };
  }
  const { spelling, aliases } = (schema.meta() ?? {}) as Spelling;
  const refined = (schema.def.checks?.length ?? 0) > 0 || schema instanceof z.ZodTuple;
  const form: Form = spelling === "dice" ? { kind: "dice" } : formOf(schema, aliases);
  return { ...form, schema, optional: false, refined, description: schema.description, spelling };
}

function formOf(schema: z.ZodType, aliases: Spelling["aliases"] = {}): Form {
  if (schema instanceof z.ZodString) return { kind: "text" };
  if (schema instanceof z.ZodBoolean) return { kind: "boolean" };
  if (schema instanceof z.ZodNumber) {
    const [min, max] = [schema.minValue, schema.maxValue].map((end) =>
      Number.isFinite(end) ? Number(end) : undefined,
    );
    return { kind: "number", min, max, whole: schema.format?.includes("int") ?? false };
  }
  if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral) {
    const choices = (schema instanceof z.ZodEnum ? schema.options : [...schema.values]) as Choice[];
    const named = choices.map((choice) => [String(choice), choice] as const);
    return { kind: "choice", choices, words: new Words<Choice>([...named, ...Object.entries(aliases)]) };
  }
  if (schema instanceof z.ZodArray) return { kind: "list", item: () => shapeOf(schema.element) };
  if (schema instanceof z.ZodTuple) {
    const { items } = schema.def;
    return { kind: "list", item: (index) => shapeOf(items[Math.min(index, items.length - 1)]) };
  }
  if (schema instanceof z.ZodObject) {
    const { prefix } = (schema.meta() ?? {}) as Spelling;
    const others =
      prefix === undefined ? undefined : { prefix, shape: () => shapeOf(schema.def.catchall as z.ZodType) };
    return { kind: "object", keys: new Map(), words: Words.of(Object.keys(schema.shape)), others };
  }
  if (schema instanceof z.ZodRecord) return recordForm(schema);
  if (schema instanceof z.ZodUnion) {
    const options = schema.options.map(shapeOf).flatMap((one) => (one.kind === "union" ? one.options : [one]));
    if (options.filter(isMappingShape).length <= 1) return { kind: "union", options };
    throw new Error("The scenario reader cannot tell apart two kinds of mapping in one union.");
  }
  throw new Error(`The scenario reader does not know schemas of type "${schema.def.type}".`);
}

/** A record whose keys are a fixed few is an object. */
function recordForm(schema: z.ZodRecord): Form {
  const [key, value] = [shapeOf(schema.keyType), shapeOf(schema.valueType)];
  if (key.kind !== "choice") return { kind: "record", key, value };
  const optional = schema.safeParse({}).success;
  return {
    kind: "object",
    keys: new Map(key.choices.map((choice) => [String(choice), { ...value, optional }])),
    words: new Words(key.words.names.map((name) => [name, String(key.words.find(name))])),
  };
}

export function optionsOf(shape: Shape): readonly Shape[] {
  return shape.kind === "union" ? shape.options : [shape];
}

export function isMappingShape(shape: Shape): shape is ShapeOf<"object" | "record"> {
  return shape.kind === "object" || shape.kind === "record";
}

export function isScalarShape(shape: Shape): boolean {
  return shape.kind !== "list" && !isMappingShape(shape);
}

/** The catalogue among an object's keys that is named after a word, as `spellbook` is after `spells`. */
export function catalogueNamedAfter(shape: ShapeOf<"object">, word: string): string | undefined {
  const stem = word.replace(/s$/, "");
  for (const [key, { kind }] of shape.keys) if (kind === "record" && key.startsWith(stem)) return key;
  return undefined;
}

/** Text that is not ours to respell: a name, a description or a condition. */
export function isFreeText(shape: Shape): boolean {
  return shape.kind === "text" && shape.spelling !== "keyword";
}

/** What belongs here, to follow "must be". */
export function expected(shape: Shape): string {
  switch (shape.kind) {
    case "number":
      if (shape.spelling === "share") return "a share, such as 0.45 or 45%";
      return shape.whole ? "a whole number" : "a number";
    case "boolean":
      return "true or false";
    case "text":
      return shape.spelling === "keyword" ? "a name" : "text";
    case "dice":
      return "a whole number or dice";
    case "choice":
      return shape.choices.length === 1 ? String(shape.choices[0]) : `one of ${shape.choices.join(", ")}`;
    case "list":
      return "a list";
    case "object":
      return `a mapping with keys such as ${[...shape.keys.keys()].slice(0, 4).join(", ")}`;
    case "record":
      return "a mapping of `name: value`";
    case "union": {
      const hasDice = shape.options.some(({ kind }) => kind === "dice");
      const options = shape.options.filter((option) => !(hasDice && option.kind === "number" && option.whole));
      return [...new Set(options.map(expected))].join(", or ");
    }
  }
}
