import { foldKeyword, nearestName } from "../diagnostics/names.js";
import { loosely, Words } from "../diagnostics/words.js";
import { HEADER_KEYS, type Reading, suitsSystem, type Visit } from "./files.js";
import { shapesOf } from "./keys.js";
import { knownKeys } from "./known-keys.js";
import { asList, normalise } from "./normalise.js";
import { type Place, quoted } from "./place.js";
import { normaliseSheet, type Row, readRows, withoutPrinted } from "./printed.js";
import type { Shape } from "./shape.js";
import { childOf, type Entry, isNull, type Node, scalar, type Table, table, withChild } from "./tree.js";

/** Named sheets, not yet laid over what they extend, and named policies. */
export interface Library {
  readonly combatants: ReadonlyMap<string, Entry>;
  readonly policies: ReadonlyMap<string, Entry>;
  /** The rows of its tables, each of which is read only when it is used. */
  readonly rows: ReadonlyMap<string, Row>;
}

const SHELVES = ["library", "combatants", "policies"];
const LIBRARY_KEYS = Words.of([...SHELVES, ...HEADER_KEYS]);

export function textAt(node: Node | undefined, key: string): string | undefined {
  const child = childOf(node, key)?.node;
  return child && "value" in child && typeof child.value === "string" ? child.value : undefined;
}

/** One combatant as it was written. A bare name stands for `{ from: name }`. */
export function readSheet(node: Node, { system, problems }: Reading): Table | undefined {
  const isName = node.kind === "scalar" && !isNull(node) && !/^[\p{L}_]+:\S/u.test(node.text);
  const typed = isName ? table({ from: node }, node.place) : node;
  const sheet = typed.kind === "table" ? withoutPrinted(typed, system, problems) : typed;
  if (!sheet) problems.lostNames.add(foldKeyword(textAt(typed, "name") ?? ""));
  return sheet && normaliseSheet(sheet, system, problems);
}

/** The combatants of a side, a roster or a library: a list, a single one, or a mapping by name. */
export function listedSheets(node: Node, { system }: Reading): readonly Node[] {
  if (isNull(node)) return [];
  if (node.kind !== "table") return asList(node).items;
  const { words } = shapesOf(system).sheet;
  const entries = [...node.entries];
  const isSheet = entries.some(([key, entry]) => words.find(key) !== undefined && entry.node.kind !== "table");
  return isSheet ? [node] : entries.map(([name, entry]) => underName(name, entry));
}

function underName(name: string, { node, place }: Entry): Node {
  const sheet = node.kind === "scalar" ? table(isNull(node) ? {} : { from: node }, place) : node;
  if (sheet.kind !== "table") return sheet;
  const named = [...sheet.entries].some(([key, entry]) => loosely(key) === "name" && !entry.inherited);
  return named ? sheet : { ...withChild(sheet, "name", scalar(name, place)), place };
}

function define(shelf: Map<string, Entry>, kind: string, name: string, entry: Entry, { problems }: Reading): void {
  const earlier = shelf.get(name);
  if (!earlier) shelf.set(name, entry);
  else if (!samePlace(earlier.place, entry.place)) {
    problems.add(entry.place, `the libraries already have a ${kind} named ${quoted(name)}. Rename one of the two.`);
  }
}

/** Two libraries may both name a third. */
function samePlace(a: Place | undefined, b: Place | undefined): boolean {
  return a?.origin === b?.origin && a?.offset === b?.offset;
}

function shelveCombatants(node: Node, shelf: Map<string, Entry>, reading: Reading): void {
  const keys = node.kind === "table" ? [...node.entries] : [];
  listedSheets(node, reading).forEach((listed, index) => {
    const sheet = readSheet(listed, reading);
    // In a mapping the key is what `from` says, even where the sheet has a name of its own.
    const [key, keyed] = listed === node ? [] : (keys[index] ?? []);
    const name = key ?? textAt(sheet, "name");
    if (sheet && name !== undefined) {
      define(shelf, "combatant", name, { node: sheet, place: keyed?.place ?? listed.place }, reading);
    } else if (sheet && !sheet.flawed) {
      reading.problems.add(listed.place, 'a combatant of a library needs the key "name".');
    }
  });
}

function shelvePolicies(node: Node, shelf: Map<string, Entry>, reading: Reading): void {
  const { system, problems } = reading;
  const shape = { ...(shapesOf(system).sheet.keys.get("policy") as Shape), optional: false };
  if (node.kind !== "table") {
    if (!isNull(node)) problems.add(node.place, "policies must be a mapping of `name: [priority list]`.");
    return;
  }
  for (const [name, { node: typed, place }] of node.entries) {
    const policy = normalise(typed, { shape, label: "a policy" }, problems);
    if (policy) define(shelf, "policy", foldKeyword(name), { node: policy, place }, reading);
    else problems.lostNames.add(foldKeyword(name));
  }
}

/** Two rows of one name are a mistake only for one who uses that name. */
function shelveRows(rows: readonly Row[], { combatants }: Pick<Library, "combatants">): Map<string, Row> {
  const shelf = new Map<string, Row>();
  for (const row of rows) {
    const { name, position } = row;
    const message = `the libraries already have a combatant named ${quoted(name)}. Rename one of the two.`;
    shelf.set(name, shelf.has(name) || combatants.has(name) ? { ...row, read: () => ({ message, position }) } : row);
  }
  return shelf;
}

export async function readLibrary(own: Node | undefined, file: string, reading: Reading): Promise<Library> {
  const library = {
    combatants: new Map<string, Entry>(),
    policies: new Map<string, Entry>(),
  };
  const rows: Row[] = [];
  reading.files.readTable = async (name, text) => {
    for (const row of await readRows(name, text, reading.system, true)) rows.push(row);
  };
  const visit: Visit = async (mapping, trail, isFile) => {
    if (!suitsSystem(mapping, reading)) return;
    // A file may also be nothing but combatants: a list of them, or a mapping by name.
    const keys = [...mapping.entries.keys()];
    const isListed = !isFile && !keys.some((key) => nearestName(key, SHELVES));
    if (isListed || !keys.some((key) => LIBRARY_KEYS.find(key) ?? nearestName(key, SHELVES))) {
      return shelveCombatants(mapping, library.combatants, reading);
    }
    const { entries, flawed } = knownKeys(mapping, LIBRARY_KEYS, reading.problems);
    const [inner, combatants, policies] = SHELVES.map((key) => entries.get(key)?.node);
    if (flawed) reading.files.incomplete = true;
    if (inner) await reading.files.follow(inner, "library", trail, visit);
    if (combatants) shelveCombatants(combatants, library.combatants, reading);
    if (policies) shelvePolicies(policies, library.policies, reading);
  };
  if (own) await reading.files.follow(own, "library", [file], visit);
  return { ...library, rows: shelveRows(rows, library) };
}
