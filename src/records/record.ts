import type { ExperimentOptions } from "../experiments/variants.js";
import type { Tally } from "../metrics/tally.js";
import type { Report } from "../report/document.js";
import type { ReportSource } from "../report/source.js";
import type { Setting } from "../scenario/scenario.js";
import type { Subject } from "../scenario/subject.js";
import type { Job } from "../simulate/runner.js";
import type { Options, OptionValues } from "./options.js";

export type SubjectKind = "scenario" | "roster";

/** Something that a result proposes, such as a fix or a priority list. `withSettings` applies it. */
export interface Proposal {
  /** In plain words, for a button. */
  readonly label: string;
  readonly settings: readonly Setting[];
}

export interface Played<Input = Subject, Result = unknown> {
  readonly input: Input;
  readonly result: Result;
  /** The name of its own page, if it has one. */
  readonly page?: string;
}

/** Work that can be cut into shards. A plan is JSON-safe data without file names: shard files store it. */
export interface Sharding<
  Input = Subject,
  O extends Options = Options,
  Result = unknown,
  Plan extends object = object,
> {
  plan(inputs: readonly Input[], values: OptionValues<O>, trials?: number): Plan;
  jobs(plan: Plan): readonly Job[];
  /** From one tally for each job. */
  finish(plan: Plan, tallies: readonly Tally[]): Played<Input, Result>[];
}

/** One question that a designer can ask. Its command and its form are made from this, and it needs no Node. */
export interface Experiment<Input = Subject, O extends Options = Options, Result = unknown> {
  readonly name: string;
  readonly question: string;
  /** What it is about. If that is no file, its input is the words after its name, and `operands` names them. */
  readonly takes: readonly SubjectKind[];
  /** The experiment that answers in its place when it is given a roster. */
  readonly forRoster?: "matrix";
  /** As in a usage line: `FILE`, `FILE...`, `SYSTEM`. */
  readonly operands: string;
  readonly options: O;
  /** What follows `fairfight` on the line, and what that does. */
  readonly examples: readonly (readonly [line: string, meaning: string])[];
  /** The result is what `--format json` prints. Bad input is thrown as an InputError. */
  play(input: Input, values: OptionValues<O>, options: ExperimentOptions): Promise<Result>;
  report(input: Input, result: Result, source: ReportSource): Report;
  /** The best first. */
  proposals?(input: Input, result: Result): Proposal[];
  /** One report on several inputs. */
  overview?(all: readonly Played<Input, Result>[], source: ReportSource): Promise<Report>;
  readonly sharding?: Sharding<Input, O, Result>;
}

/** Lets TypeScript infer the values that `play` is given from `options`. */
export function defineExperiment<Input, O extends Options, Result>(
  record: Experiment<Input, O, Result>,
): Experiment<Input, O, Result> {
  return record;
}
