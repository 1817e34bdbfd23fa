import { Document, isMap, visit } from "yaml";
import type { Mapping } from "../diagnostics/data.js";
import { InputError, type Problem } from "../diagnostics/problem.js";
import { allSystems } from "../systems/registry.js";
import { readRows, TABLE_FILE } from "./printed.js";
import { type Table, toValue } from "./tree.js";

/** A table, or a text of stat lines. The name says which, and places its problems. */
export interface PrintedFile {
  readonly file: string;
  readonly text: string;
}

export interface Imported {
  readonly system: string;
  /** Each has its `name`. */
  readonly combatants: readonly Mapping[];
  readonly unread: readonly Problem[];
  /** The library, as a file holds it. */
  readonly yaml: string;
}

function libraryText(system: string, combatants: readonly Mapping[]): string {
  const byName = new Map(combatants.map(({ name, ...sheet }) => [name, sheet]));
  const document = new Document({ system, combatants: byName }, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path): void {
      const isInSheet = path.filter(isMap).length > 2;
      if (isInSheet && JSON.stringify(node).length <= 90) node.flow = true;
    },
    Scalar(_, node): void {
      // The reader would take these for a merge, or mend their quotes.
      if (/^[“„‘]|^<<$/.test(String(node.value))) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Throws an `InputError` only if nothing in the file can be read. */
export async function importPrinted({ file, text }: PrintedFile): Promise<Imported> {
  const system = allSystems().find(({ printed }) => printed) ?? allSystems()[0];
  const read = async (isTable: boolean): Promise<(Table | Problem)[]> =>
    (await readRows(file, text, system, isTable)).map((row) => row.read());
  let rows = await read(TABLE_FILE.test(file));
  // A table is also pasted, or saved as .txt.
  if (!TABLE_FILE.test(file) && rows.every((row) => "message" in row)) rows = await read(true).catch(() => rows);
  const combatants = rows.flatMap((row) => ("message" in row ? [] : [toValue(row) as Mapping]));
  const unread = rows.filter((row) => "message" in row);
  if (rows.length === 0) {
    const forms = "Give a table with a header such as Name, AC, HD, Damage, or stat lines like AC 6; HD 1; D 1-6.";
    throw new InputError(`${file} has no monster in it. ${forms}`);
  }
  if (combatants.length === 0) throw new InputError(unread);
  return { system: system.id, combatants, unread, yaml: libraryText(system.id, combatants) };
}
