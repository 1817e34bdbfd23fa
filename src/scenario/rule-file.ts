/** Rules that are read with no fight. Their steps are checked against two blank sheets. */

import { unknownName } from "../diagnostics/names.js";
import { InputError, type Problem } from "../diagnostics/problem.js";
import { SYSTEM_IDS } from "../systems/registry.js";
import { fileKind, readScenario, readSubjectFile } from "./read.js";
import type { Overrides, Scenario, Source } from "./scenario.js";
import type { Subject } from "./subject.js";

/** No file has this name. */
const BLANK = "";
const OTHER_SYSTEM = /^this file is for the system "(.*?)"/;

export function blankFight(system: string, name = "blank"): string {
  const sides = { a: [{ name: "a blank sheet", hp: 10 }], b: [{ name: "another blank sheet", hp: 10 }] };
  return JSON.stringify({ name, system, sides });
}

/** How unlikely it is that a file with these problems was written for the game that found them. */
function misfit(problems: readonly Problem[]): number {
  const weight = ({ message }: Problem): number =>
    OTHER_SYSTEM.test(message) ? 1e6 : /^(unknown|the) key/.test(message) ? 1e3 : 1;
  return problems.reduce((sum, problem) => sum + weight(problem), 0);
}

/** A file that does not say its `system` is taken for the first game that it suits, or else the one that it suits best. */
async function readRuleFile(file: string, source: Source, overrides: Overrides): Promise<Scenario> {
  const refusals: (readonly Problem[])[] = [];
  for (const id of SYSTEM_IDS) {
    const read = async (name: string): Promise<string> => (name === BLANK ? blankFight(id, file) : source.read(name));

    try {
      return await readScenario(
        BLANK,
        { ...source, read },
        { ...overrides, rules: [file, ...(overrides.rules ?? [])] },
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error.problems);
    }
  }
  const [likeliest] = refusals.sort((a, b) => misfit(a) - misfit(b));
  throw new InputError(
    likeliest.map(({ message, position }) => {
      if (position?.file === BLANK) return { message, position: { file, line: 1, column: 1 } };
      const [, system] = OTHER_SYSTEM.exec(message) ?? [];
      return {
        message: system && !SYSTEM_IDS.includes(system) ? unknownName("system", system, SYSTEM_IDS) : message,
        position,
      };
    }),
  );
}

/** Reads a rule file, a scenario or a roster for the sake of its `rules`. Throws an `InputError` with all its problems. */
export async function readRulesOf(file: string, source: Source, overrides: Overrides = {}): Promise<Subject> {
  // A pipe can be read only once.
  const text = await source.read(file);
  const once: Source = {
    read: async (name) => (name === file ? text : source.read(name)),
    resolve: (from, reference) => source.resolve(from, reference),
  };
  return (fileKind(text) === "other" ? readRuleFile : readSubjectFile)(file, once, overrides);
}
