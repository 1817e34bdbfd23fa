import { join } from "node:path";
import {
  type ExperimentOptions,
  InputError,
  type Invocation,
  type Options,
  type OptionValues,
  type Overrides,
  type Report,
  renderReport,
} from "../index.js";
import { writePage } from "../node/index.js";
import type { SharedFlags } from "./shared-flags.js";
import { printNote, printResult, printWritten } from "./terminal.js";

export interface Arguments {
  readonly invocation: Invocation;
  /** The command's own flags and the shared ones. */
  readonly values: OptionValues<Options> & SharedFlags;
  /** The names of the flags that were typed. */
  readonly given: readonly string[];
}

/** What a command is given to do its work with. */
export class Session {
  readonly flags: SharedFlags;
  readonly overrides: Overrides;
  /** The pool, a progress bar on a terminal, and a signal that Ctrl-C aborts. */
  readonly play: ExperimentOptions;
  /** What reports repeat, and pages are named after. */
  invocation: Invocation;
  /** Makes the exit code 1, once the command has ended. */
  checkFailed = false;
  private readonly given: readonly string[];

  constructor({ invocation, values, given }: Arguments, play: ExperimentOptions) {
    const { set, rules, seed, trials } = values;
    this.flags = values;
    this.overrides = { set, rules, seed, trials };
    this.play = { ...play, trials };
    this.invocation = invocation;
    this.given = given;
  }

  async show(report: Report, files: readonly string[]): Promise<void> {
    await this.print(report);
    await this.writeReport(report, files);
  }

  /** Prints in the chosen format, and warnings to standard error. A list of reports makes a JSON list. */
  async print(reports: Report | readonly Report[]): Promise<void> {
    const { stdout } = process;
    const terminal = { width: stdout.columns || undefined, colour: stdout.hasColors?.() };
    await printResult(await renderReport(reports, this.flags.format, terminal));
    const all = [reports].flat();
    for (const { title, warnings = [] } of all) {
      for (const warning of warnings) this.warn(all.length > 1 ? `${title}: ${warning}` : warning);
    }
  }

  /** Writes the page, unless `--no-report` is given. */
  async writeReport(report: Report, files: readonly string[]): Promise<string | undefined> {
    return this.flags["no-report"] ? undefined : this.writePage(await renderReport(report, "html"), files);
  }

  /** Writes a page into `--out`, named after the command and `files`, and gives its name within that folder. */
  writePage(html: string, files: readonly string[]): string {
    const name = writePage(this.flags.out, this.invocation.command, files, html);
    printWritten(join(this.flags.out, name));
    return name;
  }

  /** A line for standard error. */
  note(line: string): void {
    printNote(line);
  }

  warn(message: string): void {
    printNote(`warning: ${message}`);
  }

  /** Throws if any of these flags was given: "--seed cannot be used with " and then `conflict`. */
  refuse(flags: readonly string[], conflict: string): void {
    const refused = flags.filter((flag) => this.given.includes(flag));
    if (refused.length === 0) return;
    throw new InputError(refused.map((flag) => ({ message: `--${flag} cannot be used with ${conflict}.` })));
  }
}
