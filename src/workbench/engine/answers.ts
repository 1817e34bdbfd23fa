import { InputError } from "../../diagnostics/problem.js";
import { perform } from "../../records/form.js";
import type { Options, Typed } from "../../records/options.js";
import type { Proposal } from "../../records/record.js";
import type { ExperimentName } from "../../records/registry.js";
import type { Subject } from "../../scenario/subject.js";
import type { PlayOptions } from "../../simulate/runner.js";
import { OPERANDS } from "./operands.js";
import { optionsOf, recordOf } from "./questions.js";

export interface Asked {
  readonly name: ExperimentName;
  readonly subject: Subject;
  /** What `compare` sets it beside. */
  readonly pinned?: Subject;
  readonly typed?: Typed;
  /** For a first, rough pass. */
  readonly trials?: number;
}

/** All that a report is made from. A report itself holds functions, which a worker cannot send. */
export interface Answer {
  readonly name: ExperimentName;
  readonly subject: Subject;
  readonly input: unknown;
  readonly result: unknown;
  readonly proposals: readonly Proposal[];
}

/** Nobody here has typed a flag, so each is called what its field is. */
export function withoutFlags(text: string, options: Options): string {
  return text.replace(/--([a-z]+)/g, (flag, key) => (Object.hasOwn(options, key) ? `“${options[key].label}”` : flag));
}

export async function answer({ name, subject, pinned, typed = {}, trials }: Asked, play: PlayOptions): Promise<Answer> {
  const record = await recordOf(name);
  const input = pinned ? [pinned, subject] : (OPERANDS[name]?.input(subject, typed) ?? subject);
  const options = optionsOf(record);
  try {
    const { result, proposals } = await perform({ ...record, options }, input, typed, { ...play, trials });
    return { name, subject, input, result, proposals };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((one) => ({ ...one, message: withoutFlags(one.message, options) })));
  }
}
