import { setFlagsFromString } from "node:v8";
import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { formatProblem, InputError } from "../diagnostics/problem.js";
import { VERSION } from "../experiments/release.js";
import { createPool } from "../node/pool.js";
import { harmlessLine } from "../report/text.js";
import { parseArguments } from "./arguments.js";
import { COMMAND_NAMES, loadCommand } from "./commands.js";
import { clearProgress, printNote, printResult, showProgress } from "./terminal.js";

const EXIT = { fine: 0, checkFailed: 1, badInput: 2, fault: 3, interrupted: 130 } as const;

/** The command is the first word, unless flags come before it. */
function findCommand(args: readonly string[]): { name?: string; rest: string[] } {
  const isKnown = (arg: string): boolean => COMMAND_NAMES.includes(foldKeyword(arg));
  const at = args[0]?.startsWith("-") ? args.findIndex(isKnown) : 0;
  if (args[at] === undefined) return { rest: [...args] };
  if (!isKnown(args[at])) throw new InputError(unknownName("command", args[at], COMMAND_NAMES));
  return { name: foldKeyword(args[at]), rest: args.toSpliced(at, 1) };
}

async function runCommand(name: string, args: readonly string[], signal: AbortSignal): Promise<number> {
  const [command, { CommandSession }] = await Promise.all([loadCommand(name), import("./session.js")]);
  const typed = parseArguments(name, command, args);
  const pool = createPool({ workers: typed.values.workers, shortWorkInline: true });
  // Tallies pass through this thread and die young, which V8 would answer by growing its nursery as a run goes on.
  setFlagsFromString("--semi-space-growth-factor=1");
  try {
    const session = new CommandSession(typed, { runner: pool, signal, onProgress: showProgress });
    await command.run(session, typed.invocation.operands, typed.values);
    return session.checkFailed ? EXIT.checkFailed : EXIT.fine;
  } finally {
    clearProgress();
    await pool.close();
  }
}

/** Laying out help takes the whole of yargs, which is slower to load than a short run is to play. */
function loadHelp(): Promise<typeof import("./help.js")> {
  return import("./help.js");
}

async function execute(line: readonly string[], signal: AbortSignal): Promise<number> {
  const args = line[0] === "help" ? [...line.slice(1), "--help"] : line;
  const flags = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).map((arg) => arg.toLowerCase());
  const { name, rest } = findCommand(args);
  if (flags.includes("--version") || flags.includes("-v")) {
    await printResult(`${VERSION}\n`);
  } else if (flags.includes("--help") || flags.includes("-h")) {
    const { commandHelp, generalHelp } = await loadHelp();
    await printResult(await (name ? commandHelp(name, await loadCommand(name)) : generalHelp()));
  } else if (name) {
    return runCommand(name, rest, signal);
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
      printNote(harmlessLine(problem.position ? formatProblem(problem) : `error: ${problem.message}`));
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

// The process ends by itself, so that no output is cut short.
process.exitCode = await execute(process.argv.slice(2), interruption.signal).catch(explain);
