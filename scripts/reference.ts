/** The manual's reference page, made from what the games and the commands declare. */
import { z } from "zod";
import { COMMAND_NAMES, loadCommand } from "../dist/cli/commands.js";
import { SHARED_FLAGS } from "../dist/cli/shared-flags.js";
import { type Options, parseScenario } from "../dist/index.js";
import type { KnownName, RuleSystem } from "../dist/kernel/contract.js";
import { SHEET_KEYS } from "../dist/kernel/sheet.js";
import { COMMON_KEYS, DEFAULTS, storedKey } from "../dist/scenario/keys.js";
import { planOf } from "../dist/scenario/plans.js";
import { custom } from "../dist/systems/custom/system.js";
import { allSystems } from "../dist/systems/registry.js";

type Schema = z.core.JSONSchema.JSONSchema;
type Values = Readonly<Record<string, unknown>>;
type Row = readonly string[];

/** What is shown beside the name of a catalogue's entry. */
const SHOWN_KEYS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  weapons: { damage: "" },
  armour: { ac: "AC " },
  spellbook: { level: "level " },
  bestiary: { hd: "HD ", ac: "AC " },
};
const WIDEST_VALUE = 60;
const MOST_WORDS = 8;
/** The steps that take no brackets. */
const VERBS = ["flee", "surrender"];

const code = (text: string): string => `\`${text}\``;
const codes = (names: readonly string[]): string => names.map(code).join(", ");

function shown(value: unknown): string {
  if (value === undefined || value === null || value === "") return "";
  const text = JSON.stringify(value).replaceAll('"', "").replace(/[,:]/g, "$& ").replace(/ +/g, " ");
  return code(text.length > WIDEST_VALUE ? `${text.slice(0, WIDEST_VALUE).replace(/,[^,]*$/, "")}, …` : text);
}

function table(headings: Row, rows: readonly Row[]): string {
  const line = (cells: Row): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? "" : [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

/** Rows that end in the same meaning become one, with their other cells listed in order. */
function merged(rows: readonly Row[]): Row[] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows) groups.set(row.at(-1) || row, [...(groups.get(row.at(-1)) ?? []), row]);
  return Array.from(groups.values(), (group) =>
    group[0].map((first, column) =>
      group.every((row) => row[column] === first) ? first : group.map((row) => row[column] || "none").join(", "),
    ),
  );
}

function jsonSchema(schema: z.ZodType): Schema {
  return z.toJSONSchema(schema, { io: "input" });
}

/** The keys of a mapping, which may be one of several forms, or the item of a list. */
function keysOf(schema: Schema | undefined): Record<string, Schema> {
  if (!schema) return {};
  const forms = [...(schema.anyOf ?? []), schema.items as Schema | undefined];
  return Object.assign({}, ...forms.map(keysOf), schema.properties);
}

function meaningOf(schema: Schema): string {
  const { description = "", enum: words = (schema.items as Schema | undefined)?.enum ?? [] } = schema;
  const unsaid = words.length <= MOST_WORDS && words.some((word) => !description.includes(String(word)));
  const inner = Object.keys(keysOf(schema));
  return [description, unsaid && `Takes ${codes(words.map(String))}.`, inner.length > 0 && `Keys: ${codes(inner)}.`]
    .filter(Boolean)
    .join(" ");
}

function without(keys: Record<string, Schema>, common: object): Record<string, Schema> {
  return Object.fromEntries(Object.entries(keys).filter(([key]) => !(key in common)));
}

function keyTable(of: "scenario" | "sheet", keys: Record<string, Schema>, defaults: Values): string {
  const usual = (value: unknown): string => (typeof value === "object" ? "" : shown(value));
  const rows = Object.entries(keys).map(([key, schema]) => [code(key), usual(defaults[key]), meaningOf(schema)]);
  return table([`Key of a ${of}`, of === "sheet" ? "If blank" : "Default", "Meaning"], merged(rows));
}

/** The keys under `rules` that take new names, each with the schema of its entries. */
function cataloguesOf(system: RuleSystem): Record<string, Schema> {
  const keys = Object.entries(keysOf(jsonSchema(system.rules.schema)));
  return Object.fromEntries(keys.filter(([, { propertyNames }]) => propertyNames));
}

function entryKeys(catalogue: Schema | undefined): Record<string, Schema> {
  const keys = Object.entries(keysOf(catalogue?.additionalProperties as Schema | undefined));
  return Object.fromEntries(keys.filter(([key]) => key !== "built_in" && !key.startsWith("on_")));
}

function inline(keys: Record<string, Schema>): string {
  return merged(Object.entries(keys).map(([key, schema]) => [code(key), meaningOf(schema)]))
    .map((cells) => cells.filter(Boolean).join(": "))
    .join("<br>");
}

function entriesOf(catalogue: string, entries: object): string {
  return Object.entries(entries as Record<string, Values>)
    .map(([name, entry]) => {
      const facts = Object.entries(SHOWN_KEYS[catalogue] ?? {}).flatMap(([key, label]) =>
        entry[key] === undefined ? [] : `${label}${entry[key]}`,
      );
      return `${code(name)}${entry.built_in ? "†" : ""}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
    })
    .join(", ");
}

async function namesOf(system: RuleSystem): Promise<readonly KnownName[]> {
  const [from] = system.bestiary(system.rules.defaults);
  const text = JSON.stringify({ system: system.id, sides: { a: [{ name: "A", from }], b: [{ name: "B", from }] } });
  return planOf(await parseScenario(text)).game.names();
}

function nameRows(names: readonly KnownName[]): Row[] {
  return merged(
    names.map(({ name, kind, meaning, changes, words = [], events }) => {
      const called = kind === "function" || (kind === "step" && !VERBS.includes(name));
      const notes = [
        kind === "step" && "A step.",
        events && `In ${codes(events)}.`,
        meaning.replace(/^Its sheet's [\w.]+$/, "From its sheet."),
        words.length > 0 && words.length <= MOST_WORDS && `Words: ${codes(words)}.`,
        changes && "Steps can change it.",
      ];
      return [code(called ? `${name}(…)` : name), notes.filter(Boolean).join(" ")];
    }),
  );
}

function nameTables(names: readonly KnownName[]): string[] {
  const isOfEvent = ({ kind }: KnownName): boolean => kind === "event" || kind === "event_value";
  return [
    table(["Name in formulas", "Meaning"], nameRows(names.filter((name) => !isOfEvent(name)))),
    table(["Event, or its value", "Meaning"], nameRows(names.filter(isOfEvent))),
  ];
}

/** The keys of `rules` that every game has, with what all of them allow in each. */
const WRITTEN = Object.entries(cataloguesOf(custom))
  .filter(([key]) => allSystems().every((system) => key in system.rules.defaults))
  .map(([key, schema]) => {
    const isCommon = ([name]: [string, Schema]): boolean =>
      allSystems().every((system) => name in entryKeys(cataloguesOf(system)[key]));
    return { key, schema, keys: Object.fromEntries(Object.entries(entryKeys(schema)).filter(isCommon)) };
  });

function ruleRows(system: RuleSystem, isWanted: (path: string) => boolean): Row[] {
  const keys = jsonSchema(system.rules.schema);
  const rows = system.rules.ledger
    .filter(({ path }) => isWanted(path))
    .map(({ path, value, mark, meaning }) => {
      const { enum: words } = path.split(".").reduce((schema, key) => keysOf(schema)[key] ?? {}, keys);
      return [code(path), shown(value), mark === "yours" ? "" : mark, meaningOf({ description: meaning, enum: words })];
    });
  return merged(rows);
}

const RULE_HEADINGS = ["Under `rules`", "Default", "Mark", "Meaning"];
const isDefaultTarget = (path: string): boolean => path.startsWith("default_target.");

function commonPart(names: readonly KnownName[]): string[] {
  const defaults = Object.fromEntries(
    Object.keys(COMMON_KEYS).map((key) => [key, (DEFAULTS as Values)[storedKey(key)]]),
  );
  return [
    "## Every game",
    "A scenario has `system`, `sides` or `roster`, and may have `rules`, `library` and `fights`: see [scenarios](scenarios.md).",
    keyTable("scenario", keysOf(jsonSchema(z.object(COMMON_KEYS))), defaults),
    keyTable("sheet", keysOf(jsonSchema(z.object({ ...SHEET_KEYS, policy: custom.sheetSchema.shape.policy }))), {
      count: 1,
    }),
    table(RULE_HEADINGS, ruleRows(custom, isDefaultTarget)),
    table(
      ["Written rules", "Holds", "Keys of an entry"],
      WRITTEN.map(({ key, schema, keys }) => [code(key), schema.description ?? "", inline(keys)]),
    ),
    ...nameTables(names),
  ];
}

function gamePart(system: RuleSystem, names: readonly KnownName[]): string[] {
  const { id, title, rules, sheetSchema, actionMeanings, presets } = system;
  const catalogues = cataloguesOf(system);
  const sheet = keysOf(jsonSchema(sheetSchema));
  const options = without(keysOf(sheet.policy), WRITTEN.find(({ key }) => key === "presets")?.keys ?? {});
  const isPlain = (path: string): boolean =>
    path.startsWith("numbers.") || !(path.split(".")[0] in catalogues || isDefaultTarget(path));
  const catalogueRows = Object.entries(catalogues).flatMap(([key, schema]) => {
    const common = WRITTEN.find((written) => written.key === key);
    const own = without(entryKeys(schema), common?.keys ?? {});
    // A monster is a sheet, whose keys have their own table.
    const keys = key === "bestiary" ? "Those of a sheet." : inline(own);
    const entries = key === "numbers" ? "" : entriesOf(key, rules.defaults[key] as object);
    const isNews = key !== "presets" && (keys || entries);
    return isNews ? [[common ? code(key) : `${code(key)}: ${schema.description}`, entries, keys]] : [];
  });
  const isOwnEntry = ({ name }: KnownName): boolean =>
    ["numbers", "tables", "counters", "traits"].some((key) => name in (rules.defaults[key] as object));
  const described = (meanings: [string, string][]): Row[] => meanings.map(([name, meaning]) => [code(name), meaning]);
  return [
    `## ${title}`,
    `For ${code(`system: ${id}`)}.`,
    keyTable("scenario", keysOf(jsonSchema(system.fieldSchema)), system.fieldDefaults),
    keyTable(
      "sheet",
      without(sheet, { ...SHEET_KEYS, policy: true }),
      system.completeSheet({ name: "" }, rules.defaults),
    ),
    table(["Action", "What it does"], described(Object.entries(actionMeanings))),
    table(
      ["Option of an entry", "For which actions"],
      described(Object.entries(options).map(([key, schema]) => [key, meaningOf(schema)])),
    ),
    table(
      ["Preset", "How it fights"],
      described(Object.entries(presets).map(([name, { description }]) => [name, description])),
    ),
    ...nameTables(names.filter((name) => !isOwnEntry(name))),
    table(RULE_HEADINGS, ruleRows(system, isPlain)),
    table(["Catalogue under `rules`", "Entries", "Keys of an entry"], catalogueRows),
  ];
}

function flagsOf(flags: Options): string {
  return Object.entries(flags)
    .map(([name, { description, choices, default: usual }]) => {
      const note = usual === undefined ? "" : ` (default: ${usual})`;
      return `${code(`--${name}`)}: ${description}${choices ? `: ${choices.join(", ")}` : ""}${note}`;
    })
    .join("<br>");
}

async function commandsPart(): Promise<string[]> {
  const rows = await Promise.all(
    COMMAND_NAMES.map(async (name) => {
      const { operands, summary, flags } = await loadCommand(name);
      return [code(`${name} ${operands}`.trim()), summary, flagsOf(flags)];
    }),
  );
  return [
    "## Commands",
    table(["Command", "Answers", "Flags"], [...rows, ["Every command", "", flagsOf(SHARED_FLAGS)]]),
  ];
}

export async function referencePage(): Promise<string> {
  const names = await Promise.all(allSystems().map(namesOf));
  const isCommon = ({ name, kind }: KnownName): boolean =>
    name !== "distance" && names.every((own) => own.some((other) => other.name === name && other.kind === kind));
  const links = ["Commands", "Every game", ...allSystems().map(({ title }) => title)].map(
    (title) =>
      `[${title}](#${title
        .toLowerCase()
        .replace(/[^\w ]/g, "")
        .replaceAll(" ", "-")})`,
  );
  const parts = [
    "# Reference",
    links.join(" · "),
    "`npm run reference` writes this page from the program's own declarations. `fairfight rules SYSTEM` prints every value in\n" +
      "full, those of the catalogues too. An entry marked † came after release 0.1: [to change it](installing.md#new-built-in-names), add `built_in: true`.",
    ...(await commandsPart()),
    ...commonPart(names[allSystems().indexOf(custom)].filter(isCommon)),
    ...allSystems().flatMap((system, index) =>
      gamePart(
        system,
        names[index].filter((name) => !isCommon(name)),
      ),
    ),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
