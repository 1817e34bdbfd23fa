import {
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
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

function swapIn(file: string, text: string): void {
  makeFolder(dirname(file));
  const draft = join(dirname(file), `.fairfight-${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(draft, text, { flag: "wx" });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Replaces a file whole or not at all. It is synchronous so that Ctrl-C cannot leave a draft behind. */
export function replaceFile(file: string, text: string): void {
  try {
    // A pipe or a device, such as /dev/stdout, must be written to and never replaced.
    if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(file, text);
    else swapIn(file, text);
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
