import { expect } from "vitest";
import { InputError, type Problem } from "../../src/diagnostics/problem.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { readScenario } from "../../src/scenario/read.js";
import { readRoster } from "../../src/scenario/roster.js";
import type { Overrides } from "../../src/scenario/scenario.js";

/** One file's text, or several files, of which the first is the one that is read. */
export type Texts = string | Record<string, string>;

/** Marks where a problem is expected. */
const MARK = "‸";

function filesOf(texts: Texts): [string, string][] {
  return typeof texts === "string" ? [["duel.yaml", texts]] : Object.entries(texts);
}

function open(texts: Texts) {
  const files = filesOf(texts).map(([file, text]) => [file, text.replaceAll(MARK, "")] as const);
  return [files[0][0], memorySource(new Map(files))] as const;
}

export const read = (texts: Texts, overrides?: Overrides) => readScenario(...open(texts), overrides);
export const roster = (texts: Texts, overrides?: Overrides) => readRoster(...open(texts), overrides);

export async function problemsOf(attempt: () => unknown): Promise<readonly Problem[]> {
  try {
    await attempt();
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
  return [];
}

function marksIn(texts: Texts): string[] {
  return filesOf(texts).flatMap(([file, text]) =>
    text
      .split("\n")
      .flatMap((line, row) =>
        [...line.matchAll(new RegExp(MARK, "g"))].map(
          ({ index }, earlier) => `${file}:${row + 1}:${index - earlier + 1}`,
        ),
      ),
  );
}

/** There is one problem at each mark, and no other. Their messages match in the order of the marks. */
export async function expectProblems(texts: Texts, messages: RegExp[], reader: (texts: Texts) => unknown = read) {
  const problems = await problemsOf(() => reader(texts));
  const found = problems.map(({ position: at, message }) => [`${at?.file}:${at?.line}:${at?.column}`, message]);
  const wanted = marksIn(texts).map((mark, index) => [mark, expect.stringMatching(messages[index])]);
  const byPlace = (a: string[], b: string[]) => a[0].localeCompare(b[0]);
  expect(wanted).toHaveLength(messages.length);
  expect(found.sort(byPlace)).toEqual(wanted.sort(byPlace));
}

/** An IDE4 fight, with more keys for its first combatant and more lines at the top. */
export function duel(sheet = "", top = ""): string {
  return `system: ide4\n${top}\nsides:\n  red:\n    - { name: Ann, ${sheet} }\n  blue:\n    - { name: Bob, weapons: [sword] }\n`;
}

/** The same, with the first combatant's keys on lines of their own. */
export function blockDuel(...lines: string[]): string {
  return duel().replace("{ name: Ann,  }", ["name: Ann", ...lines].join("\n      "));
}

/** A BECMI fight against one entry. */
export function encounter(entry: string, top = ""): string {
  return `system: becmi\n${top}\nsides:\n  party:\n    - { name: Hero, class: fighter, weapons: [sword] }\n  foes:\n    - ${entry}\n`;
}

export function numbered(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}
