import { z } from "zod";
import type { RuleSystem } from "../kernel/contract.js";
import { fightsSchema } from "../kernel/sheet.js";
import { allSystems } from "../systems/registry.js";
import { COMMON_KEYS } from "./keys.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const PERCENTAGE: JsonSchema = { type: "string", pattern: "^[0-9.]+ ?%$" };
const PATH: JsonSchema = { type: "string", description: "A file's path, relative to this file." };

/** `shared` gains the parts that refer to themselves. */
function convert(schema: z.ZodType, shared: Record<string, JsonSchema>): JsonSchema {
  const {
    $schema: _,
    definitions,
    ...converted
  } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    override({ jsonSchema }: { jsonSchema: JsonSchema }): void {
      const { spelling, aliases, prefix, type, minimum, maximum } = jsonSchema;
      if (prefix)
        Object.assign(jsonSchema, {
          patternProperties: { [`^${prefix}`]: orNull(jsonSchema.additionalProperties as JsonSchema) },
          additionalProperties: false,
        });
      // YAML reads `if: true` and `1: 2` as other things than text.
      if (spelling === "expression" && type) jsonSchema.type = ["string", "boolean"] as never;
      if (jsonSchema.propertyNames) delete jsonSchema.propertyNames;
      if (spelling === "action" && jsonSchema.enum) {
        jsonSchema.anyOf = [
          { enum: jsonSchema.enum },
          { type: "string", description: "An action from `rules.actions`." },
        ];
        delete jsonSchema.enum;
      }
      if (aliases && jsonSchema.enum) jsonSchema.enum = [...jsonSchema.enum, ...Object.keys(aliases)];
      if (spelling === "share" && type) jsonSchema.anyOf = [{ type, minimum, maximum }, PERCENTAGE];
      for (const key of spelling === "share" ? ["type", "minimum", "maximum"] : []) delete jsonSchema[key];
      delete jsonSchema.spelling;
      delete jsonSchema.aliases;
      delete jsonSchema.prefix;
      delete jsonSchema.id;
    },
  });
  Object.assign(shared, definitions);
  return converted;
}

function orNull({ description, ...schema }: JsonSchema): JsonSchema {
  return { description, anyOf: [schema, { type: "null" }] };
}

/** A mapping that is laid over another needs none of its keys, and may remove those that can go. */
function asPatch({ required = [], ...schema }: JsonSchema): JsonSchema {
  if (schema.type !== "object") return schema;
  const properties = Object.entries(schema.properties ?? {}).map(([key, inner]) => {
    const patch = asPatch(inner as JsonSchema);
    return [key, required.includes(key) ? patch : orNull(patch)];
  });
  const others = schema.additionalProperties;
  return {
    ...schema,
    properties: schema.properties && Object.fromEntries(properties),
    additionalProperties: typeof others === "object" ? orNull(asPatch(others)) : others,
  };
}

function oneOrMany(description: string, ...options: JsonSchema[]): JsonSchema {
  return { description, anyOf: [...options, { type: "array", items: { anyOf: options } }] };
}

function definitionsOf(system: RuleSystem): Record<string, JsonSchema> {
  const reference = (part: string): JsonSchema => ({ $ref: `#/definitions/${system.id}_${part}` });
  const combatants: JsonSchema = { type: "array", minItems: 1, items: reference("combatant") };
  const shared: Record<string, JsonSchema> = {};
  const sheet = asPatch(convert(system.sheetSchema, shared));
  const rules = asPatch(convert(system.rules.schema, shared));
  // Most combatants are in one fight, and name it without brackets.
  (sheet.properties?.fight as JsonSchema | undefined)?.anyOf?.unshift({ type: "string" });
  if (rules.properties?.stats)
    sheet.additionalProperties = {
      type: ["number", "string", "boolean"] as never,
      description: "One of `rules.stats`.",
    };
  const shelves: JsonSchema = { type: "object", description: "Named `combatants` and `policies`, written in place." };
  const scenario: JsonSchema = {
    type: "object",
    description: `A fight in ${system.title}.`,
    required: ["system"],
    properties: {
      system: { const: system.id, description: `The game: ${system.title}.` },
      ...convert(z.object({ ...COMMON_KEYS, fights: fightsSchema(system.fieldSchema) }), shared).properties,
      ...asPatch(convert(system.fieldSchema, shared)).properties,
      sides: {
        type: "object",
        description: "The two sides by name, each a list of combatants.",
        minProperties: 2,
        maxProperties: 2,
        additionalProperties: combatants,
      },
      roster: { ...combatants, minItems: 2, description: "In place of `sides`: the builds that `matrix` pairs off." },
      rules: oneOrMany("Changes to the game's rules: a mapping, a file, or a list of both.", reference("rules"), PATH),
      library: oneOrMany("Files of named combatants and policies, for `from` and `policy`.", PATH, shelves),
    },
    patternProperties: { "^(x-|\\.)": { description: "A place for YAML anchors, which is not read itself." } },
    additionalProperties: false,
  };
  return {
    [`${system.id}_scenario`]: scenario,
    [`${system.id}_combatant`]: sheet,
    [`${system.id}_rules`]: rules,
    ...shared,
  };
}

/** The JSON Schema of scenarios and rosters in every game, as text. It knows only the usual spellings. */
export function scenarioJsonSchema(): string {
  const schema: JsonSchema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "fairfight scenario",
    description: "A fight for fairfight to play, or a roster of combatants.",
    oneOf: allSystems().map(({ id }) => ({ $ref: `#/definitions/${id}_scenario` })),
    definitions: Object.assign({}, ...allSystems().map(definitionsOf)),
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}
