import type { PackedFile } from "../../report/workbench-page.js";
import { cleanText } from "../../scenario/yaml-text.js";
import type { Files } from "../files.js";
import { attachFiles, withFileNamed } from "./attach.js";
import { addCombatant, copyCombatant, type NewSheet, removeCombatant } from "./combatants.js";
import { renameCombatant, renameSide } from "./rename.js";
import { setValue, unsetValue } from "./values.js";

/** What a control asks for, as plain data. A `group` is the number of a side. */
export type Edit =
  | { readonly kind: "set"; readonly path: string; readonly value: string }
  | { readonly kind: "unset"; readonly path: string }
  | { readonly kind: "add"; readonly group: number; readonly sheet?: NewSheet; readonly library?: PackedFile }
  | { readonly kind: "copy" | "remove"; readonly combatant: string }
  | { readonly kind: "rename"; readonly combatant: string; readonly name: string }
  | { readonly kind: "renameSide"; readonly group: number; readonly name: string }
  | { readonly kind: "attach"; readonly files: Files };

export interface Edited {
  readonly files: Files;
  /** The name of the one that it made or renamed. */
  readonly combatant?: string;
  /** What the designer should know about it. */
  readonly note?: string;
}

export interface EditWanted {
  readonly files: Files;
  readonly edit: Edit;
  /** See `setValue`. */
  readonly earlier?: readonly Files[];
}

/** The reader counts its positions in text that has been cleaned. */
export function cleaned(files: Files): Files {
  return files.map((file) => ({ ...file, text: cleanText(file.text) }));
}

/** The files with an edit written into their text. Throws an `InputError` if that would stop the play. */
export async function applyEdit({ files: typed, edit, earlier = [] }: EditWanted): Promise<Edited> {
  const files = cleaned(typed);
  switch (edit.kind) {
    case "set":
      return { files: await setValue(files, edit.path, edit.value, earlier) };
    case "unset":
      return { files: await unsetValue(files, edit.path) };
    case "add": {
      const { group, sheet, library } = edit;
      return addCombatant(library ? withFileNamed([...files, library], "library", library.name) : files, group, sheet);
    }
    case "copy":
      return copyCombatant(files, edit.combatant);
    case "remove":
      return removeCombatant(files, edit.combatant);
    case "rename":
      return { files: await renameCombatant(files, edit.combatant, edit.name.trim()), combatant: edit.name.trim() };
    case "renameSide":
      return { files: await renameSide(files, edit.group, edit.name.trim()) };
    case "attach":
      return attachFiles(files, edit.files);
  }
}
