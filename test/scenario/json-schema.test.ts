import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { scenarioJsonSchema } from "../../src/scenario/json-schema.js";
import { fileKind } from "../../src/scenario/read.js";
import { allSystems } from "../../src/systems/registry.js";
import { duel, encounter } from "./support.js";

const schema = JSON.parse(scenarioJsonSchema());
const validator = z.fromJSONSchema(schema);
const issuesOf = (text: string) => validator.safeParse(parse(text, { merge: true })).error?.issues ?? [];

it("is committed as `npm run schema` writes it", () => {
  expect(readFileSync("schema/scenario.schema.json", "utf8").replaceAll("\r\n", "\n")).toBe(scenarioJsonSchema());
});

const shipped = ["scenarios", "test/reference"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => file.endsWith(".yaml"))
  .map((file) => [file, readFileSync(file, "utf8")])
  .filter(([, text]) => fileKind(text) !== "other");

it.each([
  ...shipped,
  ...allSystems().map(({ id, starter }) => [`the ${id} starter`, starter]),
  ["a patch of rules", duel("", "rules: [house.yaml, { weapons: { axe: null, spear: { long: false } } }]")],
  ["a percentage", duel("", "expect: [{ metric: draw_rate, max: 5% }]")],
  ["a bestiary entry with no name", encounter("{ from: goblin, count: 6 }")],
])("accepts %s", (_, text) => {
  expect(issuesOf(text)).toEqual([]);
});

it.each([
  duel("wepons: [axe]"),
  duel("hp: 0"),
  duel("thac0: 19"),
  duel("policy: [{ when: holding }]"),
  duel("", "rules: { stamna: {} }"),
])("refuses %j", (text) => {
  expect(issuesOf(text)).not.toEqual([]);
});

it("describes each key of a scenario and of a combatant", () => {
  for (const name of allSystems().flatMap(({ id }) => [`${id}_scenario`, `${id}_combatant`])) {
    const keys = Object.entries<{ description?: string }>(schema.definitions[name].properties);
    expect(keys.filter(([, key]) => !key.description)).toEqual([]);
  }
});
