import { stringify } from "yaml";
import type { Mapping } from "../../diagnostics/data.js";
import { loosely } from "../../diagnostics/words.js";
import type { Subject } from "../../scenario/subject.js";
import { toYaml } from "../../scenario/write.js";
import { cleanText } from "../../scenario/yaml-text.js";
import { find } from "../edits/locate.js";
import type { Files } from "../files.js";
import { lastLineEnd, parseParts, partsIn, resolved } from "../yaml/parts.js";
import { commentedOut, spliced } from "../yaml/splices.js";
import { libraryShelf } from "./libraries.js";
import { attempt, isSameFight, readFiles } from "./reading.js";

export interface YamlFile {
  readonly text: string;
  /** What the designer should know about it. */
  readonly note?: string;
}

/** Turns a top-level key that names files into a comment, and puts `lines` after it. */
function withInlined(text: string, key: string, lines: string): string {
  const { part } = find(text, [], [key]);
  if (!part || resolved(part).kind === "map") return text;
  const to = lastLineEnd(text, part);
  const insert = `${commentedOut(text.slice(part.start, to))}\n${lines}`.trimEnd();
  return spliced(text, [{ from: part.start, to, insert }]);
}

/** The sheets that the text names, and those that these extend. */
function usedSheets(text: string, sheets: ReadonlyMap<string, Mapping>): Map<string, Mapping> {
  const words = new Set(partsIn(parseParts(text)).map(({ value }) => loosely(value ?? "")));
  const byWord = new Map(Array.from(sheets, ([name, sheet]) => [loosely(name), sheet]));
  for (const word of words) words.add(loosely(String(byWord.get(word)?.from ?? "")));
  return new Map([...sheets].filter(([name]) => words.has(loosely(name))));
}

function withFilesInlined(text: string, subject: Subject, sheets: ReadonlyMap<string, Mapping>): string {
  const full = toYaml(subject);
  const { part: rules } = find(full, [], ["rules"]);
  const library = { combatants: usedSheets(text, sheets), policies: subject.policies };
  const withRules = withInlined(text, "rules", rules ? full.slice(rules.start, rules.end) : "");
  return withInlined(withRules, "library", stringify({ library }, { lineWidth: 0, aliasDuplicateObjects: false }));
}

/** For a text whose layout defeats every edit: the fight written anew, above that text as comments. */
export function writtenOut(subject: Subject, text: string): string {
  return `${toYaml(subject)}\n# As it was typed:\n${commentedOut(text)}`;
}

/** One file that gives the page's numbers: the designer's own text, with what it takes from other files written in. */
export async function yamlFile(files: Files): Promise<YamlFile> {
  const [main] = files;
  const { subject, problems } = await readFiles(files);
  if (!subject) return { text: main.text, note: "The scenario has errors, and the file holds its text as it stands." };
  const standsAlone = async (text: string): Promise<boolean> => {
    const alone = await readFiles([{ name: main.name, text, links: [] }]);
    return alone.subject !== undefined && isSameFight(alone.subject, subject);
  };
  const note = problems.length > 0 ? "The command line will refuse this file until its `expect` is mended." : undefined;
  if (await standsAlone(main.text)) return { text: main.text, note };
  const { sheets } = await libraryShelf(files, subject);
  const text = attempt(() => withFilesInlined(cleanText(main.text), subject, sheets));
  const told = (words: string): string => `${words}, so that it gives these numbers on its own. ${note ?? ""}`.trim();
  if (text !== undefined && (await standsAlone(text))) {
    return { text, note: told("What the scenario takes from other files was written into it") };
  }
  return {
    text: writtenOut(subject, main.text),
    note: told("The scenario was written out in full"),
  };
}
