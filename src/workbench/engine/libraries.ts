import { leaves, type Mapping } from "../../diagnostics/data.js";
import { InputError, type Problem } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import type { PackedFile } from "../../report/workbench-page.js";
import { looseEntry } from "../../scenario/draft.js";
import { Files as NamedFiles } from "../../scenario/files.js";
import { importPrinted } from "../../scenario/import.js";
import { readLibrary } from "../../scenario/library.js";
import { Problems } from "../../scenario/place.js";
import type { Subject } from "../../scenario/subject.js";
import { toValue } from "../../scenario/tree.js";
import { formatValue } from "../../scenario/write.js";
import { parseFile } from "../../scenario/yaml.js";
import { systemOf } from "../../systems/registry.js";
import type { NewSheet } from "../edits/combatants.js";
import type { Files } from "../files.js";
import { spell } from "../yaml/parts.js";
import { sourceOf, subjectIn } from "./reading.js";

/** Something that a new combatant can extend. */
export interface Template {
  /** As `from` takes it. */
  readonly from: string;
  /** What the combatant will be called. */
  readonly name: string;
  readonly summary: string;
  /** The heading under which it is listed. */
  readonly source: string;
  /** The name of a library that the scenario must first take in. */
  readonly library?: string;
}

/** All that the dialog for a new combatant offers. */
export interface Offers {
  readonly templates: readonly Template[];
  /** The rows of the scenario's tables that cannot be read. */
  readonly badRows: readonly Problem[];
  /** Its game has stat lines. */
  readonly hasPrinted: boolean;
}

export interface Shelf {
  readonly sheets: Map<string, Mapping>;
  readonly badRows: readonly Problem[];
}

const MOST_SUMMARY_VALUES = 6;

/** What is in all the libraries that the first file names. Empty if any has a problem. */
export async function libraryShelf(files: Files, subject: Subject): Promise<Shelf> {
  const [{ name, text }] = files;
  const problems = new Problems();
  try {
    const reading = { system: systemOf(subject), problems, files: new NamedFiles(sourceOf(files), problems) };
    const root = parseFile(name, text, problems);
    const named = root?.kind === "table" ? looseEntry(root, "library") : undefined;
    const { combatants, rows } = await readLibrary(named?.node, name, reading);
    problems.throwIfAny();
    const sheets = new Map(Array.from(combatants, ([key, { node }]) => [key, toValue(node) as Mapping]));
    const badRows: Problem[] = [];
    for (const [key, row] of rows) {
      const read = row.read();
      if ("message" in read) badRows.push(read);
      else sheets.set(key, toValue(read) as Mapping);
    }
    return { sheets, badRows };
  } catch (error) {
    if (error instanceof InputError) return { sheets: new Map(), badRows: [] };
    throw error;
  }
}

/** What is in one file, if it is a library for the scenario's game. */
export function shelfOfFile(file: PackedFile, subject: Subject): Promise<Shelf> {
  return libraryShelf([{ name: "", text: `library: ${spell(file.name)}`, links: [] }, file], subject);
}

/** Pasted stat lines, or rows of a spreadsheet. Throws unless all of them can be read. */
export async function pastedSheets(text: string): Promise<NewSheet[]> {
  const { combatants, unread } = await importPrinted({ file: "This", text });
  if (unread.length > 0) throw new InputError(unread);
  // One with no name is called after its line.
  return combatants.map((sheet) => ({ ...sheet, name: String(sheet.name).replace(/^line \d+$/, "Monster") }));
}

function template(from: string, sheet: Mapping, source: string, library?: string): Template {
  const words = from.replaceAll("_", " ");
  const plain = Object.entries(sheet).filter(
    ([key, value]) => !["name", "notes"].includes(key) && [...leaves(value)][0]?.[0] === "",
  );
  const values = plain.slice(0, MOST_SUMMARY_VALUES).map(([key, value]) => `${key} ${formatValue(value as string)}`);
  const name =
    typeof sheet.name === "string" && sheet.name !== from ? sheet.name : words.charAt(0).toUpperCase() + words.slice(1);
  const summary = values.filter((value) => !value.includes("{")).join(" · ");
  return { from, name, summary: summary.replace(/[[\]]/g, "").replaceAll("_", " "), source, library };
}

/** The scenario's libraries, those among the page's `others` that it could take in, and its game's bestiary. */
export async function listOffers({ files, others }: { files: Files; others: Files }): Promise<Offers> {
  const subject = await subjectIn(files);
  const { sheets: own, badRows } = await libraryShelf(files, subject);
  const templates = Array.from(own, ([from, sheet]) => template(from, sheet, "Library"));
  const taken = new Set([...own.keys()].map(loosely));
  const isNew = (from: string): boolean => !taken.has(loosely(from));
  const system = systemOf(subject);
  const bestiary = system.bestiary(subject.rules);
  for (const file of others.filter(({ name }) => !files.some((one) => one.name === name))) {
    const sheets = [...(await shelfOfFile(file, subject)).sheets];
    // It may not change what a name in the scenario already means.
    if (!sheets.every(([from]) => isNew(from) && !bestiary.some((one) => loosely(one) === loosely(from)))) continue;
    for (const [from] of sheets) taken.add(loosely(from));
    templates.push(...sheets.map(([from, sheet]) => template(from, sheet, `Library: ${file.name}`, file.name)));
  }
  const blank = system.completeSheet({ name: "" }, subject.rules);
  const monsters = bestiary
    .filter(isNew)
    .sort()
    .map((from) => {
      const sheet = Object.entries(system.completeSheet({ name: "", from }, subject.rules));
      const telling = sheet.filter(([key, value]) => key === "hp" || (key !== "from" && value !== blank[key]));
      return template(from, Object.fromEntries(telling), "Bestiary");
    });
  return { templates: [...templates, ...monsters], badRows, hasPrinted: system.printed !== undefined };
}
