import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { fileError, followLinks, isReplaceable, makeFolder, type OutputKind, replaceFile } from "./files.js";

/** Holds one small file for each page in `--out`, which says whose report that is. */
const CLAIMS = ".fairfight";
const CLAIM: OutputKind = { name: "a page's record", recognises: (text) => /^.+\.html\n.+$/.test(text) };
const PAGE: OutputKind = {
  name: "a page by fairfight",
  recognises: (text) => /^<!doctype html>/i.test(text) && text.includes('<meta name="generator" content="fairfight"'),
};
/** At four bytes a character, this leaves room for a suffix within the usual 255 bytes of a name. */
const LONGEST_STEM = 56;
const MOST_FILES_IN_A_NAME = 2;
const INDEX = "index";

/** A name made of the files' own, which is safe on any file system and cannot lead out of a folder. */
export function stemOf(files: readonly string[]): string {
  if (files.length > MOST_FILES_IN_A_NAME) return "";
  const joined = files.map((file) => basename(resolve(file)).replace(/\.ya?ml$/i, "")).join("+");
  return [...joined.replace(/[\p{Cc}<>:"/\\|?*]|^\./gu, "_")].slice(0, LONGEST_STEM).join("");
}

/** The user did not choose these names, so a link under one of them is not followed out of the folder. */
function isFree(file: string, kind: OutputKind): boolean {
  return followLinks(file) === file && isReplaceable(file, kind);
}

/** Takes a name for an owner, unless another's page has it. Names that differ only in case count as one. */
function claim(out: string, name: string, owner: string): boolean {
  const record = join(out, CLAIMS, name.normalize("NFC").toLowerCase().replace(/html$/, "txt"));
  const text = `${name}\n${owner}\n`;
  if (!isFree(join(out, name), PAGE) || !isFree(record, CLAIM)) return false;
  try {
    writeFileSync(record, text, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const held = readFileSync(record, "utf8");
  if (held === text) return true;
  const [page] = held.split("\n");
  if (page && existsSync(join(out, page))) return false;
  replaceFile(record, text, CLAIM);
  return true;
}

function freeName(out: string, stem: string, owner: string): string {
  makeFolder(join(out, CLAIMS));
  for (let copy = 1; ; copy++) {
    const name = `${stem}${copy > 1 ? `-${copy}` : ""}.html`;
    const isKeptForIndex = name.toLowerCase() === `${INDEX}.html` && owner !== INDEX;
    if (!isKeptForIndex && claim(out, name, owner)) return name;
  }
}

function write(out: string, stem: string, owner: string, html: string): string {
  try {
    const name = freeName(out, stem, owner);
    replaceFile(join(out, name), html, PAGE);
    return name;
  } catch (error) {
    throw fileError("write", `a report to ${out}`, error);
  }
}

/**
 * Writes `fight.html` for a run of `fight.yaml`, `fight.sweep.html` for its sweep, and `index.html` for a run with
 * no one file. It replaces only the page of the same command and files; any other takes `-2`, `-3` and so on.
 */
export function writePage(out: string, command: string, files: readonly string[], html: string): string {
  const stem = stemOf(files);
  if (command === "run" && files.length === 0) return write(out, INDEX, INDEX, html);
  if (!stem) return write(out, command, command, html);
  const owner = JSON.stringify([command, ...files.map((file) => relative(out, file))]);
  return write(out, command === "run" ? stem : `${stem}.${command}`, owner, html);
}
