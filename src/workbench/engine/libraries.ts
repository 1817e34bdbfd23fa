import { leaves, type Mapping } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import { loosely } from "../../diagnostics/words.js";
import type { PackedFile } from "../../report/workbench-page.js";
import { looseEntry } from "../../scenario/draft.js";
import { Files as NamedFiles } from "../../scenario/files.js";
import { readLibrary } from "../../scenario/library.js";
import { Problems } from "../../scenario/place.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Table, toValue } from "../../scenario/tree.js";
import { formatValue } from "../../scenario/write.js";
import { parseFile } from "../../scenario/yaml.js";
import { systemOf } from "../../systems/registry.js";
import type { Files } from "../files.js";
import { spell } from "../yaml/parts.js";
import { scenarioIn, sourceOf } from "./reading.js";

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

const MOST_SUMMARY_VALUES = 6;

/** The sheets of all libraries that the first file names. Empty if any has a problem. */
export async function librarySheets(files: Files, scenario: Scenario): Promise<Map<string, Mapping>> {
  const [{ name, text }] = files;
  const problems = new Problems();
  try {
    const reading = { system: systemOf(scenario), problems, files: new NamedFiles(sourceOf(files), problems) };
    const named = looseEntry(parseFile(name, text, problems) as Table, "library");
    const { combatants } = await readLibrary(named?.node, name, reading);
    problems.throwIfAny();
    return new Map(Array.from(combatants, ([key, { node }]) => [key, toValue(node) as Mapping]));
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

/** The sheets of one file, if it is a library for the scenario's game. */
export function sheetsInFile(file: PackedFile, scenario: Scenario): Promise<Map<string, Mapping>> {
  return librarySheets([{ name: "", text: `library: ${spell(file.name)}`, links: [] }, file], scenario);
}

function template(from: string, sheet: Mapping, source: string, library?: string): Template {
  const words = from.replaceAll("_", " ");
  const plain = Object.entries(sheet).filter(([key, value]) => key !== "name" && [...leaves(value)][0]?.[0] === "");
  const values = plain.slice(0, MOST_SUMMARY_VALUES).map(([key, value]) => `${key} ${formatValue(value as string)}`);
  const name =
    typeof sheet.name === "string" && sheet.name !== from ? sheet.name : words.charAt(0).toUpperCase() + words.slice(1);
  const summary = values.filter((value) => !value.includes("{")).join(" · ");
  return { from, name, summary: summary.replace(/[[\]]/g, "").replaceAll("_", " "), source, library };
}

/** The scenario's libraries, those among the page's `others` that it could take in, and its game's bestiary. */
export async function listTemplates({ files, others }: { files: Files; others: Files }): Promise<Template[]> {
  const scenario = await scenarioIn(files);
  const own = await librarySheets(files, scenario);
  const templates = Array.from(own, ([from, sheet]) => template(from, sheet, "Library"));
  const isNew = (from: string): boolean => !templates.some((one) => loosely(one.from) === loosely(from));
  const system = systemOf(scenario);
  const bestiary = system.bestiary(scenario.rules);
  for (const file of others.filter(({ name }) => !files.some((one) => one.name === name))) {
    const sheets = [...(await sheetsInFile(file, scenario))];
    // It may not change what a name in the scenario already means.
    if (!sheets.every(([from]) => isNew(from) && !bestiary.some((one) => loosely(one) === loosely(from)))) continue;
    templates.push(...sheets.map(([from, sheet]) => template(from, sheet, `Library: ${file.name}`, file.name)));
  }
  const blank = system.completeSheet({ name: "" }, scenario.rules);
  const monsters = bestiary
    .filter(isNew)
    .sort()
    .map((from) => {
      const sheet = Object.entries(system.completeSheet({ name: "", from }, scenario.rules));
      const telling = sheet.filter(([key, value]) => key === "hp" || (key !== "from" && value !== blank[key]));
      return template(from, Object.fromEntries(telling), "Bestiary");
    });
  return [...templates, ...monsters];
}
