import { InputError, type Problem } from "../../diagnostics/problem.js";
import type { Change, Draft, PackedFile } from "../../report/workbench-page.js";
import { memorySource } from "../../scenario/memory-source.js";
import { readScenario } from "../../scenario/read.js";
import type { Scenario, Source } from "../../scenario/scenario.js";
import { withOverrides } from "../../scenario/settings.js";

export interface Reading {
  /** What the text says, if it has no errors. */
  readonly written?: Scenario;
  /** That with the changes, if they all apply. */
  readonly scenario?: Scenario;
  readonly problems: readonly Problem[];
}

function sourceOf(files: readonly PackedFile[]): Source {
  const { read, resolve } = memorySource(new Map(files.map(({ name, text }) => [name, text])));
  const linked = (file: string, reference: string): string | undefined =>
    new Map(files.find(({ name }) => name === file)?.links).get(reference);
  return { read, resolve: (file, reference) => linked(file, reference) ?? resolve(file, reference) };
}

export function settingOf({ path, value }: Change): string {
  return `${path}=${value}`;
}

export function withChanges(written: Scenario, changes: readonly Change[]): Scenario {
  return withOverrides(written, { set: changes.map(settingOf) });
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

export async function readDraft({ files, rules, changes }: Draft): Promise<Reading> {
  let written: Scenario | undefined;
  try {
    written = await readScenario(files[0].name, sourceOf(files), { rules });
    return { written, scenario: withChanges(written, changes), problems: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { written, problems: error.problems };
  }
}
