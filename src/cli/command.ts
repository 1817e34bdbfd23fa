import type { Tally } from "../metrics/tally.js";
import type { Loaded } from "../node/load.js";
import type { Report } from "../report/document.js";
import type { Overrides, Scenario, Source } from "../scenario/scenario.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import type { Invocation } from "./arguments.js";
import type { Flags, FlagValues } from "./flags.js";
import type { Share } from "./shard-flag.js";
import type { SharedFlags } from "./shared-flags.js";

export type { Loaded, Overrides };

/** What a command is given to do its work with. Bad input is thrown as an InputError, which exits with code 2. */
export interface Session {
  readonly flags: SharedFlags;
  readonly overrides: Overrides;
  readonly source: Source;
  /** The pool, which starts at its first job, and a progress bar on a terminal. Ctrl-C aborts the signal. */
  readonly play: PlayOptions;

  loadScenario(file: string, overrides?: Overrides): Promise<Scenario>;
  /** Files and folders. The problems of all of them are thrown at once. */
  loadScenarios(paths: readonly string[], overrides?: Overrides): Promise<Loaded[]>;

  /** `print`, then `writeReport`. */
  show(report: Report, files: readonly string[]): Promise<void>;
  /** Prints in the chosen format, and warnings to standard error. A list of reports makes a JSON list. */
  print(reports: Report | readonly Report[]): Promise<void>;
  /**
   * Writes the page into `--out`, named after the command and `files`, unless `--no-report` is given.
   * Returns the page's name within that folder.
   */
  writeReport(report: Report, files: readonly string[]): Promise<string | undefined>;
  /** Writes a finished page as `writeReport` would, even with `--no-report`. */
  writePage(html: string, files: readonly string[]): string;
  /** A line for standard error. */
  note(line: string): void;
  warn(message: string): void;
  /** The shell command that gives the same figures again, for these operands or else for those that were typed. */
  repeat(operands?: readonly string[]): string;

  /** Plays the command's `planned` and finishes it. Given a share, it plays only that and writes a shard file. */
  playPlan(plan: unknown, files: readonly string[], share: Share | undefined): Promise<void>;
  /** The same session, naming its reports and repeating its command as if this had been typed. */
  standingFor(invocation: Invocation): Session;
  /** Throws if any of these flags was given: "--seed cannot be used with " and then `conflict`. */
  refuse(flags: readonly string[], conflict: string): void;
  /** Makes the exit code 1, once the command has ended. */
  failCheck(): void;
}

/** Work that can be cut into shards. A plan is JSON-safe data without file names: shard files store it. */
export interface Planned<Plan> {
  jobs(plan: Plan): readonly Job[];
  /** Prints and writes the result from one tally for each job. `merge` calls it too, where `files` may not exist. */
  finish(session: Session, plan: Plan, tallies: readonly Tally[], files: readonly string[]): Promise<void>;
}

/** The default export of a file in `commands/`. Only the file of the command that is run is loaded. */
export interface Command<F extends Flags = Flags> {
  /** The designer's question that it answers. */
  readonly summary: string;
  /** As in a usage line, which also says how many are needed: `FILE`, `FILE...`, `A [B]`, `[FILE]`, or empty. */
  readonly operands: string;
  readonly flags: F;
  /** What follows `fairfight` on the line, and what that does. */
  readonly examples: readonly (readonly [line: string, meaning: string])[];
  /** Goes with a flag `shard: SHARD`. */
  readonly planned?: Planned<unknown>;
  run(session: Session, operands: readonly string[], flags: FlagValues<F>): Promise<void>;
}

/** Lets TypeScript infer the values that `run` is given from `flags`. */
export function defineCommand<F extends Flags>(command: Command<F>): Command<F> {
  return command;
}
