import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { formatProblem, InputError, type Problem } from "../diagnostics/problem.js";
import { Problems } from "../scenario/place.js";
import { type FileKind, fileKind, readScenario, readSubjectFile } from "../scenario/read.js";
import { readRoster } from "../scenario/roster.js";
import type { Overrides, Scenario } from "../scenario/scenario.js";
import type { Subject } from "../scenario/subject.js";
import { parseFile } from "../scenario/yaml.js";
import { fileError, fileSource } from "./files.js";

export interface Loaded {
  /** As it was given, or as it was found in a folder. */
  readonly file: string;
  readonly scenario: Scenario;
}

export const YAML_FILE = /\.ya?ml$/i;

/** Reads a scenario file and the files that it names. */
export function loadScenario(file: string, overrides?: Overrides): Promise<Scenario> {
  return readScenario(file, fileSource, overrides);
}

/** The same for a scenario or a roster. `text` is the file's, if it has been read: a pipe can be read only once. */
export async function loadSubject(file: string, overrides?: Overrides, text?: string): Promise<Subject> {
  const content = text ?? (await fileSource.read(file));
  const read = async (wanted: string): Promise<string> => (wanted === file ? content : fileSource.read(wanted));
  return readSubjectFile(file, { ...fileSource, read }, overrides);
}

export async function isFolder(path: string): Promise<boolean> {
  // What cannot be looked at is taken for a file, and reading it then says why.
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/** The files at any depth whose names match, in an order that is the same in every locale. */
export async function filesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
    throw fileError("read", folder, error);
  });
  const files: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(...(await filesIn(path, pattern)));
    else if (pattern.test(entry.name)) files.push(path);
  }
  return files;
}

/** Goes on after bad input, and throws all of it at the end, each problem once. */
export async function readEach<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Promise<readonly Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  const problems = new Map<string, Problem>();
  for (const item of items) {
    try {
      results.push(...(await read(item)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) problems.set(formatProblem(problem), problem);
    }
  }
  if (problems.size > 0) throw new InputError([...problems.values()]);
  return results;
}

/** A file that is not even YAML may have been meant as anything, so it is an error. */
export function kindOf(file: string, text: string): FileKind {
  const kind = fileKind(text);
  const problems = new Problems();
  if (kind === "other") parseFile(file, text, problems);
  problems.throwIfAny();
  return kind;
}

/** Reads each named file, and the `wanted` files of these kinds in each named folder. One that is reached twice is read once. */
export async function readPaths<Result>(
  paths: readonly string[],
  kinds: readonly FileKind[],
  read: (file: string) => Promise<Result>,
  wanted: (file: string, text: string, kind: FileKind) => boolean = () => true,
): Promise<Result[]> {
  const seen = new Set<string>();
  const readOnce = async (file: string): Promise<Result[]> => {
    if (seen.has(resolve(file))) return [];
    seen.add(resolve(file));
    return [await read(file)];
  };
  return readEach(paths, async (path) => {
    if (!(await isFolder(path))) return readOnce(path);
    let hasAny = false;
    const results = await readEach(await filesIn(path, YAML_FILE), async (file) => {
      const text = await fileSource.read(file);
      const kind = kindOf(file, text);
      if (!kinds.includes(kind) || !wanted(file, text, kind)) return [];
      hasAny = true;
      return readOnce(file);
    });
    if (!hasAny) throw new InputError(`there is no scenario in ${path}: no YAML file there has "sides".`);
    return results;
  });
}

/** Reads files and folders. A folder gives its files that have `sides`, and no rule file, library or roster. */
export function loadScenarios(paths: readonly string[], overrides?: Overrides): Promise<Loaded[]> {
  return readPaths(paths, ["scenario"], async (file) => ({ file, scenario: await loadScenario(file, overrides) }));
}

export interface LoadedSubject {
  readonly file: string;
  readonly subject: Subject;
}

export interface LoadOptions {
  readonly overrides?: Overrides;
  /** What a named file may be. By default, either. */
  readonly takes?: readonly ("scenario" | "roster")[];
  /** What is taken from a folder. By default, scenarios. */
  readonly inFolders?: readonly ("scenario" | "roster")[];
}

/** `loadScenarios` for rosters too. `isList` says whether more than one file, or a folder, was named. */
export async function loadSubjects(
  paths: readonly string[],
  options: LoadOptions = {},
): Promise<{ loaded: LoadedSubject[]; isList: boolean }> {
  const { overrides, takes = ["scenario", "roster"], inFolders = ["scenario"] } = options;
  const load = (file: string): Promise<Subject> => {
    if (takes.length > 1) return loadSubject(file, overrides);
    return (takes[0] === "roster" ? readRoster : readScenario)(file, fileSource, overrides);
  };
  const read = async (file: string): Promise<LoadedSubject> => ({ file, subject: await load(file) });
  if (inFolders.length === 0)
    return { loaded: await readEach(paths, async (file) => [await read(file)]), isList: paths.length > 1 };
  return { loaded: await readPaths(paths, inFolders, read), isList: paths.length > 1 || (await isFolder(paths[0])) };
}
