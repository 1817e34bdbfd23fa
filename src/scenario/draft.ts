import type { Mapping } from "../diagnostics/data.js";
import { nearestName, unknownName } from "../diagnostics/names.js";
import { isSlipOf, loosely, Words } from "../diagnostics/words.js";
import type { RuleSystem } from "../kernel/contract.js";
import { findSystem, SYSTEM_IDS } from "../systems/registry.js";
import { Cast } from "./combatants.js";
import { Files, type Reading } from "./files.js";
import { finish } from "./finish.js";
import { COMMON_KEYS, DEFAULTS, shapesOf, storedKey } from "./keys.js";
import { type KeyAdvice, knownKeys, withoutAnchorKeys } from "./known-keys.js";
import { readLibrary } from "./library.js";
import { isValid, normalise } from "./normalise.js";
import { clipped, Problems } from "./place.js";
import { readRules } from "./rule-layers.js";
import type { Roster, Scenario, Source } from "./scenario.js";
import type { Shape } from "./shape.js";
import { shapeOf } from "./shape.js";
import { childOf, type Entry, isNull, type Node, settled, type Table, table, toValue } from "./tree.js";
import { parseFile } from "./yaml.js";

/** The key that holds a file's combatants. */
export type CastKey = "sides" | "roster";

/** A top-level key of a file whose system is not known yet, even if it is mistyped. */
export function looseEntry(file: Table, key: string): Entry | undefined {
  const typed = Words.of(file.entries.keys()).find(key);
  return file.entries.get(typed ?? [...file.entries.keys()].find((name) => isSlipOf(loosely(name), key)) ?? key);
}

/** A mistyped system is reported, and then stands for the one that was meant. */
function readSystem(file: Table, problems: Problems): RuleSystem {
  const node = looseEntry(file, "system")?.node;
  const lines = SYSTEM_IDS.map((id) => `\`system: ${id}\``).join(" or ");
  if (node?.kind !== "scalar" || isNull(node)) {
    throw problems.fatal(node?.place ?? file.place, `the file must say which game it is for: ${lines}.`);
  }
  const id = Words.of(SYSTEM_IDS).find(node.text);
  if (id === undefined) problems.add(node.place, unknownName("system", clipped(node.text), SYSTEM_IDS));
  const meant = id ?? nearestName(node.text, SYSTEM_IDS);
  if (meant === undefined) throw problems.error();
  return findSystem(meant);
}

function nameOfFile(file: string): string {
  const name = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return name.replace(/(?<=.)\.(ya?ml|json|txt)$/i, "");
}

function readCommonKeys(top: Table, file: string, problems: Problems): Record<string, Node | undefined> {
  const defaults: Mapping = { name: nameOfFile(file), ...DEFAULTS };
  return Object.fromEntries(
    Object.entries(COMMON_KEYS).map(([key, schema]) => {
      const typed = top.entries.get(key)?.node;
      const mayBeBlank = ["name", "description", "expect", "baseline"].includes(key);
      const node =
        typed && !(mayBeBlank && isNull(typed)) && normalise(typed, { shape: shapeOf(schema), label: key }, problems);
      return [storedKey(key), node || settled(defaults[storedKey(key)])];
    }),
  );
}

function readField(top: Table, { system, problems }: Reading): Node | undefined {
  const shape = shapesOf(system).field;
  const entries = new Map([...top.entries].filter(([key]) => shape.keys.has(key)));
  const slot = { shape, label: "the scenario", defaults: system.fieldDefaults };
  return normalise({ kind: "table", entries, place: top.place }, slot, problems);
}

function readFights(top: Table, castKey: CastKey, { system, problems }: Reading): Node | undefined {
  const entry = top.entries.get("fights");
  if (!entry || isNull(entry.node)) return undefined;
  if (castKey === "roster") problems.add(entry.place, "a roster's builds meet in single fights. Remove `fights`.");
  return normalise(
    entry.node,
    { shape: shapesOf(system).stored.keys.get("fights") as Shape, label: "fights" },
    problems,
  );
}

const CAST_ADVICE: Readonly<Record<CastKey, string>> = {
  sides:
    "this is a roster, whose pairs `matrix` plays. Here a single fight is needed, with `sides` in place of `roster`.",
  roster: "this is a single fight. A roster has `roster`, a list of combatants, in place of `sides`.",
};

function readCast(top: Table, castKey: CastKey, cast: Cast, problems: Problems): Record<string, Node> {
  const entry = top.entries.get(castKey);
  const other = top.entries.get(castKey === "sides" ? "roster" : "sides");
  if (other) problems.add(other.place, entry ? "a file has `sides` or `roster`, and not both." : CAST_ADVICE[castKey]);
  if (!entry) {
    const needed = castKey === "sides" ? "two names, each with its list of combatants" : "a list of combatants";
    if (!other) problems.add(top.place, `the file needs the key "${castKey}": ${needed}.`);
    return {};
  }
  if (castKey === "sides") return { sides: cast.sides(entry.node, entry.place) };
  const combatants = cast.list(entry.node, "the roster", entry.place);
  if (combatants.items.length === 1 && !combatants.flawed)
    problems.add(entry.place, "a roster needs at least two combatants.");
  return { combatants };
}

function topAdvice(system: RuleSystem): KeyAdvice {
  const { rules, sheet, field, stored } = shapesOf(system);
  return {
    suits(key: string, node: Node): boolean {
      const shape = key in COMMON_KEYS ? stored.keys.get(storedKey(key)) : field.keys.get(key);
      if (shape) return isValid(node, { shape, label: key });
      return node.kind !== "scalar" || key === "system" || /\.ya?ml$/i.test(node.text);
    },
    homeOf(typed: string, node: Node): string | undefined {
      if (node.kind === "table" && rules.words.find(typed)) return "under `rules`";
      if (sheet.words.find(typed)) return "to a combatant";
      const isSide = node.kind === "list" && ["name", "from"].some((key) => childOf(node.items[0], key));
      return isSide && !nearestName(typed, ["roster"]) ? "under `sides`" : undefined;
    },
  };
}

function readTop(file: string, text: string, problems: Problems): Table {
  const content = parseFile(file, text, problems);
  if (!content) throw problems.error();
  if (content.kind === "table") return withoutAnchorKeys(content);
  throw problems.fatal(content.place, "a scenario is a mapping of `key: value` lines, with a space after each colon.");
}

/** Reads a scenario or a roster with all the files that it names. */
export async function readSubject<T extends Scenario | Roster>(
  file: string,
  source: Source,
  castKey: CastKey,
  ruleFiles: readonly string[] = [],
): Promise<T> {
  const problems = new Problems();
  const typed = readTop(file, await source.read(file), problems);
  problems.fallback = typed.place;
  const system = readSystem(typed, problems);
  const files = new Files(source, problems);
  const keys = ["system", "sides", "roster", "rules", "library", "fights", ...shapesOf(system).field.keys.keys()];
  const words = Words.of([...keys, ...Object.keys(COMMON_KEYS)]);
  const top = knownKeys(typed, words, problems, topAdvice(system));
  const { rules, ownRules } = await readRules(top.entries.get("rules")?.node, file, ruleFiles, {
    system,
    problems,
    files,
  });
  const reading: Reading = { system: system.withRules(toValue(rules as Node) as Mapping), problems, files };
  const library = await readLibrary(top.entries.get("library")?.node, file, reading);
  const cast = new Cast(library, system.bestiary(toValue(rules as Node) as Mapping), reading);
  const draft = table({
    ...readCommonKeys(top, file, problems),
    system: settled(system.id),
    rules,
    ownRules,
    policies: library.policies.size > 0 ? { kind: "table", entries: library.policies } : undefined,
    field: readField(top, reading),
    fights: readFights(top, castKey, reading),
    ...readCast(top, castKey, cast, problems),
  });
  // What an unread file defines would all be called unknown.
  if (reading.files.incomplete) throw problems.error();
  return finish<T>(draft, system, problems, (path, message) =>
    problems.add(top.place, `${path.join(".")}: ${message}`),
  );
}
