import type { Draft, PackedFile } from "../report/workbench-page.js";

/** A scenario's text, then that of the files that it names. They alone decide what is played. */
export type Files = readonly PackedFile[];

export function isSameFiles(a: Files, b: Files): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** By default, in the scenario's own file. */
export function withText(files: Files, text: string, name: string = files[0].name): Files {
  return files.map((file) => (file.name === name ? { ...file, text } : file));
}

/** The form in which files are stored and sent. */
export function toDraft(files: Files): Draft {
  return { files: [...files], rules: [], changes: [] };
}

/** Whether a stored draft has nothing that lies on top of its text. */
export function isAllText({ rules, changes }: Draft): boolean {
  return rules.length + changes.length === 0;
}

/** A scenario that the page has made, in a file that is named after it. */
export function oneFile(title: string, text: string): Files {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "fight";
  return [{ name: `${stem}.yaml`, text, links: [] }];
}

export function stemOf(name: string): string {
  return name.replace(/\.ya?ml$/i, "");
}
