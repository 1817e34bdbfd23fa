import {
  chmodSync,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import type { Source } from "../scenario/scenario.js";

const PLAINER_REASONS = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["EISDIR", "it is a folder"],
  ["ENOTDIR", "a file stands where a folder is needed"],
  ["EEXIST", "a file stands where a folder is needed"],
]);

/** A refusal by the operating system as something that the user can mend. Any other error is passed on. */
export function fileError(verb: "read" | "write", file: string, error: unknown): unknown {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) return error;
  const reason = PLAINER_REASONS.get(code) ?? getSystemErrorMap().get(errno)?.[1] ?? code;
  return new InputError(`cannot ${verb} ${file}: ${reason}.`);
}

/** Reads no more than one byte past the limit, so an endless file is refused as quickly as a large one. */
export async function readText(file: string, limit: number = LIMITS.fileBytes): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: limit })).catch((error) => {
    throw fileError("read", file, error);
  });
  if (bytes.length > limit) throw new InputError(`${file} is past the limit of ${limit / 2 ** 20} MB a file.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${file} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  }
}

/** Files on disk. A file named inside another is looked for beside it, with either kind of slash. */
export const fileSource: Source = {
  read: (file) => readText(file),
  resolve: (file, reference) =>
    isAbsolute(reference) ? reference : join(dirname(file), reference.replaceAll("\\", "/")),
};

/** Node's own recursive mkdir never returns where a folder exists and takes no new entries, as /proc does. */
export function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another run may have made it since.
    if (!existsSync(folder)) throw error;
  }
}

/** The file that a link leads to, even if that is still to be written. Any other name is its own. */
export function followLinks(file: string): string {
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  // Throws on a circle of links.
  statSync(file, { throwIfNoEntry: false });
  return followLinks(resolve(realpathSync(dirname(file)), readlinkSync(file)));
}

function swapIn(file: string, text: string, mode?: number): void {
  makeFolder(dirname(file));
  const draft = join(dirname(file), `.fairfight-${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(draft, text, { flag: "wx" });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** One kind of file that fairfight writes. No kind passes for a scenario, a rule file, a library or another kind. */
export interface OutputKind {
  /** With its article: "a baseline". */
  readonly name: string;
  recognises(text: string): boolean;
}

/** Whether nothing would be lost by writing this kind of file here. It goes by content, so by any name or link. */
export function isReplaceable(file: string, kind: OutputKind): boolean {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) return !found?.isDirectory();
  const text = readFileSync(file, "utf8").trim();
  return text === "" || kind.recognises(text);
}

/** Throws unless `isReplaceable`. Asking before the work spares the wait for a result that has nowhere to go. */
export function checkReplaceable(file: string, kind: OutputKind): void {
  try {
    if (isReplaceable(file, kind)) return;
  } catch (error) {
    throw fileError("write", file, error);
  }
  throw new InputError(
    `${file} is not ${kind.name}, and was left as it is. Name a new file, or ${kind.name} to replace.`,
  );
}

/** Replaces a file of its own kind, whole or not at all. It is synchronous so that Ctrl-C cannot leave a draft behind. */
export function replaceFile(file: string, text: string, kind: OutputKind): void {
  checkReplaceable(file, kind);
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    // A pipe or a device, such as /dev/stdout, must be written to and never replaced.
    if (found?.isFile() === false) writeFileSync(file, text);
    else swapIn(followLinks(file), text, found?.mode);
  } catch (error) {
    throw fileError("write", file, error);
  }
}

/** Writes a new file whole or not at all, and never over one that exists. */
export function createFile(file: string, text: string): void {
  try {
    const exists = lstatSync(file, { throwIfNoEntry: false }) !== undefined;
    if (exists) throw new InputError(`${file} already exists, and was left as it is. Give another name.`);
    swapIn(file, text);
  } catch (error) {
    throw fileError("write", file, error);
  }
}
