import { InputError } from "../diagnostics/problem.js";
import { looseEntry, readSubject } from "./draft.js";
import { memorySource } from "./memory-source.js";
import { Problems } from "./place.js";
import type { Overrides, Scenario, Source } from "./scenario.js";
import { withOverrides } from "./settings.js";
import type { Subject } from "./subject.js";
import { parseFile } from "./yaml.js";

export type { Overrides };

/** Reads a scenario with the rule files and libraries that it names. Throws an `InputError` with all its problems. */
export async function readScenario(file: string, source: Source, overrides: Overrides = {}): Promise<Scenario> {
  return withOverrides(await readSubject<Scenario>(file, source, "sides", overrides.rules), overrides);
}

/** Reads a scenario that names no other file. Its problems are placed in `scenario.yaml`. */
export function parseScenario(text: string, overrides: Overrides = {}): Promise<Scenario> {
  const file = "scenario.yaml";
  return readScenario(file, memorySource({ [file]: text }), overrides);
}

export type FileKind = "scenario" | "roster" | "other";

function hasKey(text: string): (key: string) => boolean {
  try {
    const content = parseFile("", text, new Problems());
    if (content) return (key) => content.kind === "table" && looseEntry(content, key) !== undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return (key) => new RegExp(`(^|[\\s{"'])${key}["']? ?:`, "i").test(text.replaceAll("\0", ""));
}

/**
 * What a file is meant to be. A broken scenario, or one with `sides` mistyped, is still a scenario: passing over it
 * would let a check succeed that never ran.
 */
export function fileKind(text: string): FileKind {
  // The usual case needs no parsing.
  if (/^sides:/m.test(text)) return "scenario";
  const has = hasKey(text);
  if (has("sides")) return "scenario";
  if (has("roster")) return "roster";
  return has("expect") ? "scenario" : "other";
}

/** Whether a file says what `check` should hold it to. */
export function asksToBeChecked(text: string): boolean {
  return ["expect", "baseline"].some(hasKey(text));
}

/** Reads a scenario or a roster, whichever the file is. */
export async function readSubjectFile(file: string, source: Source, overrides: Overrides = {}): Promise<Subject> {
  const castKey = fileKind(await source.read(file)) === "roster" ? "roster" : "sides";
  return withOverrides(await readSubject<Subject>(file, source, castKey, overrides.rules), overrides);
}
