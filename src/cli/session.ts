import { join } from "node:path";
import { InputError } from "../diagnostics/problem.js";
import { fileSource, replaceFile } from "../node/files.js";
import { type Loaded, loadScenario, loadScenarios } from "../node/load.js";
import type { Report } from "../report/document.js";
import { render } from "../report/render.js";
import type { Scenario, Source } from "../scenario/scenario.js";
import type { PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import { type Arguments, commandLine, type Invocation } from "./arguments.js";
import type { Overrides, Session } from "./command.js";
import { loadCommand } from "./commands.js";
import { interruptible } from "./interruptible.js";
import { writePage } from "./pages.js";
import type { Share } from "./shard-flag.js";
import type { SharedFlags } from "./shared-flags.js";
import { printNote, printResult, printWritten } from "./terminal.js";

export class CommandSession implements Session {
  readonly flags: SharedFlags;
  readonly overrides: Overrides;
  readonly source: Source = fileSource;
  readonly play: PlayOptions;
  checkFailed = false;
  private readonly typed: Arguments;

  constructor(typed: Arguments, play: PlayOptions) {
    this.typed = typed;
    this.play = play;
    this.flags = typed.values;
    const { set, rules, seed, trials } = this.flags;
    this.overrides = { set, rules, seed, trials };
  }

  loadScenario(file: string, overrides: Overrides = this.overrides): Promise<Scenario> {
    return loadScenario(file, overrides);
  }

  loadScenarios(paths: readonly string[], overrides: Overrides = this.overrides): Promise<Loaded[]> {
    return loadScenarios(paths, overrides);
  }

  async show(report: Report, files: readonly string[]): Promise<void> {
    await this.print(report);
    await this.writeReport(report, files);
  }

  async print(reports: Report | readonly Report[]): Promise<void> {
    const { stdout } = process;
    await printResult(
      render(reports, this.flags.format, { width: stdout.columns || undefined, colour: stdout.hasColors?.() }),
    );
    const all = [reports].flat();
    for (const { title, warnings = [] } of all) {
      for (const warning of warnings) this.warn(all.length > 1 ? `${title}: ${warning}` : warning);
    }
  }

  async writeReport(report: Report, files: readonly string[]): Promise<string | undefined> {
    if (this.flags["no-report"]) return undefined;
    const { toHtml } = await import("../report/render/html.js");
    return this.writePage(await toHtml(report), files);
  }

  writePage(html: string, files: readonly string[]): string {
    const name = writePage(this.flags.out, this.typed.invocation.command, files, html);
    printWritten(join(this.flags.out, name));
    return name;
  }

  note(line: string): void {
    printNote(line);
  }

  warn(message: string): void {
    printNote(`warning: ${message}`);
  }

  repeat(operands: readonly string[] = this.typed.invocation.operands): string {
    return commandLine({ ...this.typed.invocation, operands });
  }

  async playPlan(plan: unknown, files: readonly string[], share: Share | undefined): Promise<void> {
    const { invocation } = this.typed;
    const { planned } = await loadCommand(invocation.command);
    if (!planned) throw new Error(`${invocation.command} has no planned work.`);
    const jobs = interruptible(() => planned.jobs(plan));
    if (!share) {
      const tallies = await playJobs(jobs, this.play);
      return interruptible(() => planned.finish(this, plan, tallies, files));
    }
    const { playShard, SHARD_FILE } = await import("./shards.js");
    const { name, text } = await playShard({ share, invocation, files, plan }, jobs, this.play);
    const file = join(this.flags.out, name);
    replaceFile(file, text, SHARD_FILE);
    printWritten(file);
  }

  standingFor(invocation: Invocation): Session {
    return new CommandSession({ ...this.typed, invocation }, this.play);
  }

  refuse(flags: readonly string[], conflict: string): void {
    const refused = flags.filter((flag) => this.typed.given.includes(flag));
    if (refused.length === 0) return;
    throw new InputError(refused.map((flag) => ({ message: `--${flag} cannot be used with ${conflict}.` })));
  }

  failCheck(): void {
    this.checkFailed = true;
  }
}
