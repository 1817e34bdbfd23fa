import type { PackedFile } from "../../report/workbench-page.js";
import type { Setting } from "../../scenario/scenario.js";
import { cleanText } from "../../scenario/yaml-text.js";
import type { Files } from "../files.js";
import { attachFiles, withFileNamed } from "./attach.js";
import { addCombatants, copyCombatant, type NewSheet, removeCombatant } from "./combatants.js";
import { addFight, removeFight, renameFight } from "./fights.js";
import { renameCombatant, renameSide } from "./rename.js";
import { setValue, unsetValue, withSettingsWritten } from "./values.js";

/** With no sheets, one blank combatant. */
export interface Newcomers {
  readonly sheets?: readonly NewSheet[];
  /** A file that the scenario must take in for them. */
  readonly library?: PackedFile;
}

/** What a control asks for, as plain data. A `group` is the number of a side. */
export type Edit =
  | { readonly kind: "set"; readonly path: string; readonly value: string }
  | { readonly kind: "unset"; readonly path: string }
  | { readonly kind: "settings"; readonly settings: readonly Setting[] }
  | ({ readonly kind: "add"; readonly group: number; readonly fight?: string } & Newcomers)
  | ({ readonly kind: "addFight"; readonly name: string; readonly after?: string } & Newcomers)
  | { readonly kind: "renameFight"; readonly fight: string; readonly name: string }
  | { readonly kind: "removeFight"; readonly fight: string }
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

function withLibrary(files: Files, { library }: Newcomers): Files {
  return library ? withFileNamed([...files, library], "library", library.name) : files;
}

/** The files with an edit written into their text. Throws an `InputError` if that would stop the play. */
export async function applyEdit({ files: typed, edit, earlier = [] }: EditWanted): Promise<Edited> {
  const files = cleaned(typed);
  switch (edit.kind) {
    case "set":
      return { files: await setValue(files, edit.path, edit.value, earlier) };
    case "unset":
      return { files: await unsetValue(files, edit.path) };
    case "settings":
      return { files: await withSettingsWritten(files, edit.settings) };
    case "add":
      return addCombatants(withLibrary(files, edit), edit.group, edit.sheets ?? [], edit.fight);
    case "addFight":
      return addFight(withLibrary(files, edit), edit.name.trim(), edit.sheets ?? [], edit.after);
    case "renameFight":
      return { files: await renameFight(files, edit.fight, edit.name.trim()) };
    case "removeFight":
      return removeFight(files, edit.fight);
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
