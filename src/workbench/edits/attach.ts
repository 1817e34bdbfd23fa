import { InputError } from "../../diagnostics/problem.js";
import { plural } from "../../report/figures.js";
import type { PackedFile } from "../../report/workbench-page.js";
import { TABLE_FILE } from "../../scenario/printed.js";
import { shelfOfFile } from "../engine/libraries.js";
import { readFiles, subjectIn } from "../engine/reading.js";
import { type Files, withText } from "../files.js";
import { spell } from "../yaml/parts.js";
import { withLayer } from "./values.js";

/** Names a file at the end of the scenario's `rules` or `library`. */
export function withFileNamed(files: Files, key: "rules" | "library", name: string): Files {
  const [main, ...rest] = files;
  // The scenario may already write this name for another file.
  const reference = main.links.some(([written, file]) => written === name && file !== name) ? `./${name}` : name;
  const text = withLayer(main.text, key, spell(reference));
  return [{ ...main, text, links: [...main.links, [reference, name]] }, ...rest];
}

async function attachFile(files: Files, file: PackedFile): Promise<{ files: Files; note: string }> {
  const { name, text } = file;
  if (files.some((one) => one.name === name)) {
    return { files: withText(files, text, name), note: `${name} took the place of the page's copy.` };
  }
  const all = [...files, file];
  const { subject } = await readFiles(files);
  // A scenario that cannot be played may be waiting for this very file.
  if (!subject) return { files: all, note: `${name} is now among the scenario's files.` };
  const { sheets, badRows } = await shelfOfFile(file, subject);
  const isLibrary = sheets.size > 0 || TABLE_FILE.test(name) || /^(combatants|policies):/im.test(text);
  const named = withFileNamed(all, isLibrary ? "library" : "rules", name);
  await subjectIn(named).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    const message = `${name} was not opened: it is not a scenario, nor a library or rule file that suits this one.`;
    throw new InputError([{ message }, ...error.problems.slice(0, 1)]);
  });
  const role = isLibrary
    ? "a library of this scenario. Press Add combatant to pick from it"
    : "part of this scenario's rules";
  const bad = badRows.length > 0 ? ` ${plural(badRows.length, "row")} cannot be read, and will be listed there.` : "";
  return { files: named, note: `${name} is now ${role}.${bad}` };
}

/** Takes in files that are no scenarios: newer copies, those that the scenario names, libraries and rule files. */
export async function attachFiles(original: Files, opened: Files): Promise<{ files: Files; note: string }> {
  let files = original;
  const notes: string[] = [];
  for (const file of opened) {
    const attached = await attachFile(files, file);
    files = attached.files;
    notes.push(attached.note);
  }
  return { files, note: notes.join(" ") };
}
