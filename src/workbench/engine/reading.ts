import { InputError, type Problem } from "../../diagnostics/problem.js";
import type { PackedFile } from "../../report/workbench-page.js";
import { memorySource } from "../../scenario/memory-source.js";
import { TABLE_FILE } from "../../scenario/printed.js";
import type { FileKind } from "../../scenario/read.js";
import { fileKind, readSubjectFile } from "../../scenario/read.js";
import type { Source } from "../../scenario/scenario.js";
import type { Subject } from "../../scenario/subject.js";
import { inputDifferences } from "../../scenario/values.js";
import { cleanText } from "../../scenario/yaml-text.js";
import { find } from "../edits/locate.js";
import { type Files, withText } from "../files.js";
import { withoutItem } from "../yaml/edit.js";
import { combatantNames } from "./groups.js";

export interface Reading {
  /** Undefined if the files cannot be played. */
  readonly subject?: Subject;
  /** Beside a scenario, these are only about its `expect`, which the page has no use for. */
  readonly problems: readonly Problem[];
}

/** An edit reads the text before it and after it, and the controls read some earlier ones. */
const MOST_REMEMBERED = 8;
const remembered = new Map<string, Promise<Reading>>();

/** The page has no folders. A file is found by the links that it came with, or else by its bare name. */
export function sourceOf(files: Files): Source {
  const byName = new Map(files.map((file) => [file.name, file]));
  const inFolders = memorySource({});
  /** The path by which each file was first reached, so that `a/house.yaml` is never taken for `b/house.yaml`. */
  const paths = new Map([[files[0].name, files[0].name]]);
  return {
    resolve(file: string, reference: string): string {
      const path = inFolders.resolve(paths.get(file) ?? file, reference);
      const linked = new Map(byName.get(file)?.links).get(reference);
      const name = linked ?? path.slice(path.lastIndexOf("/") + 1);
      if (!paths.has(name)) paths.set(name, path);
      const isOther = linked === undefined && paths.get(name) !== path;
      return isOther ? `./${path}` : name;
    },
    async read(name: string): Promise<string> {
      const text = byName.get(name)?.text;
      if (text !== undefined) return text;
      const advice = name.includes("/") ? "Another file here has its name: rename one." : "Press Open, and choose it.";
      throw new InputError(`the file ${name} is not in this page. ${advice}`);
    },
  };
}

/** Undefined where the input does not allow it. */
export function attempt<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function readAll(files: Files): Promise<Reading> {
  try {
    return { subject: await readSubjectFile(files[0].name, sourceOf(files)), problems: [] };
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}

async function readLeniently(files: Files): Promise<Reading> {
  const reading = await readAll(files);
  if (reading.subject) return reading;
  const text = cleanText(files[0].text);
  const rest = attempt(() => withoutItem(text, find(text, [], ["expect"]).keys));
  return rest === undefined ? reading : { ...reading, subject: (await readAll(withText(files, rest))).subject };
}

export function readFiles(files: Files): Promise<Reading> {
  const key = JSON.stringify(files);
  const reading = remembered.get(key) ?? readLeniently(files);
  remembered.delete(key);
  remembered.set(key, reading);
  if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]);
  return reading;
}

/** Throws the files' problems if they cannot be played. */
export async function subjectIn(files: Files): Promise<Subject> {
  const { subject, problems } = await readFiles(files);
  if (!subject) throw new InputError(problems);
  return subject;
}

/** Whether two scenarios give the same figures under the same names. */
export function isSameFight(a: Subject, b: Subject): boolean {
  const heading = (one: Subject): string =>
    JSON.stringify([one.name, one.description, one.system, one.seed, one.trials, combatantNames(one)]);
  return heading(a) === heading(b) && inputDifferences(a, b).length === 0;
}

export function kindOfFile({ name, text }: PackedFile): FileKind {
  return TABLE_FILE.test(name) ? "other" : fileKind(text);
}
