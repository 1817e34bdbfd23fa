import { InputError, option, readOptions, VERSION } from "../index.js";
import { createPool } from "../node/index.js";
import { type Line, parseArguments, splitLine } from "./arguments.js";
import type { Command } from "./command.js";
import { COMMAND_NAMES, loadCommand } from "./commands.js";
import { interruptible } from "./interruptible.js";
import { Session } from "./session.js";
import { SHARED_FLAGS } from "./shared-flags.js";
import { clearProgress, printNote, printResult, showProgress } from "./terminal.js";

const EXIT = { fine: 0, checkFailed: 1, badInput: 2, fault: 3, interrupted: 130 } as const;

/** The command is the first operand. Which word that is depends on its flags, so each that names one is asked. */
async function findCommand(args: readonly string[]): Promise<{ name?: string; command?: Command; line: Line }> {
  for (const word of args) {
    const name = word.trim().toLowerCase();
    if (!COMMAND_NAMES.includes(name)) continue;
    const command = await loadCommand(name);
    const line = splitLine(args, command.flags);
    if (line.operands[0] === word) return { name, command, line };
  }
  const line = splitLine(args);
  // An unknown flag may have taken the command for its value.
  if (args[0] !== line.operands[0]) readOptions(SHARED_FLAGS, line.typed);
  option.choice("", "", COMMAND_NAMES).read(line.operands.slice(0, 1), "command");
  return { line };
}

/** Tallies pass through this thread and die young, which V8 would answer by growing its nursery as a run goes on. */
function onProgress(played: number, planned: number): void {
  if (played < planned) process.getBuiltinModule("node:v8").setFlagsFromString("--semi-space-growth-factor=1");
  showProgress(played, planned);
}

async function runCommand(
  name: string,
  command: Command,
  args: readonly string[],
  signal: AbortSignal,
): Promise<number> {
  const typed = parseArguments(name, command, args);
  const runner = createPool({ workers: typed.values.workers, shortWorkInline: true });
  try {
    const session = new Session(typed, { runner, signal, onProgress, runBlocking: interruptible });
    await command.run(session, typed.invocation.operands, typed.values);
    return session.checkFailed ? EXIT.checkFailed : EXIT.fine;
  } finally {
    clearProgress();
    await runner.close();
  }
}

/** Laying out help takes the whole of yargs, where parsing takes only its parser. */
function loadHelp(): Promise<typeof import("./help.js")> {
  return import("./help.js");
}

async function execute(words: readonly string[], signal: AbortSignal): Promise<number> {
  const args = words[0] === "help" ? [...words.slice(1), "--help"] : words;
  const { name = "", command, line } = await findCommand(args);
  if (line.version) {
    await printResult(`${VERSION}\n`);
  } else if (line.help) {
    const { commandHelp, generalHelp } = await loadHelp();
    await printResult(await (command ? commandHelp(name, command) : generalHelp()));
  } else if (command) {
    return runCommand(name, command, args, signal);
  } else {
    printNote(await (await loadHelp()).generalHelp());
    throw new InputError("a command is needed.");
  }
  return EXIT.fine;
}

/** Says what went wrong, and gives the exit code. */
function explain(error: unknown): number {
  if (error instanceof InputError) {
    for (const problem of error.problems) {
      const line = problem.position ? new InputError([problem]).message : `error: ${problem.message}`;
      printNote(line.replace(/\r?\n|\t/g, " "));
    }
    return EXIT.badInput;
  }
  const { message, stack, cause } = error instanceof Error ? error : new Error(String(error));
  printNote(`error: ${message}\nThis is a fault of fairfight ${VERSION} or of the machine, not of your files.`);
  if (process.env.FAIRFIGHT_TRACE) printNote((cause as Error | undefined)?.stack ?? stack ?? "");
  else printNote("Set FAIRFIGHT_TRACE=1 to see where it happened.");
  return EXIT.fault;
}

const interruption = new AbortController();
process.on("SIGINT", () => {
  interruption.abort();
  printNote("Interrupted.");
  process.exit(EXIT.interrupted);
});
// Node's own code for an uncaught error is 1, which would read as a failed balance check.
process.on("uncaughtException", (error) => process.exit(explain(error)));
// `printResult` learns of a failed write from its callback, and a failure on standard error can be told to nobody.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

/** Carries out a command line, and gives the exit code. */
export function main(words: readonly string[]): Promise<number> {
  return execute(words, interruption.signal).catch(explain);
}
