import { rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileError, followLinks, makeFolder } from "./files.js";

const RETRY_MS = 20;
/** A lock is held only to read and write one file, so one this old was left by a process that was killed. */
const STALE_MS = 30_000;

function take(lock: string): boolean {
  try {
    writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const held = statSync(lock, { throwIfNoEntry: false });
  if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) rmSync(lock, { force: true });
  return false;
}

async function lockOf(file: string): Promise<string> {
  const real = followLinks(file);
  const lock = join(dirname(real), `.${basename(real)}.fairfight-lock`);
  makeFolder(dirname(lock));
  while (!take(lock)) await setTimeout(RETRY_MS);
  return lock;
}

/** Lets one process at a time read a file and write it back. */
export async function withLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  const lock = await lockOf(file).catch((error) => {
    throw fileError("write", file, error);
  });
  const release = (): void => rmSync(lock, { force: true });
  process.once("exit", release);
  try {
    return await work();
  } finally {
    process.off("exit", release);
    release();
  }
}
