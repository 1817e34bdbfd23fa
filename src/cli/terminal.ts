import { createRequire } from "node:module";
import { getSystemErrorMap } from "node:util";
import type { SingleBar } from "cli-progress";
import { harmless, InputError } from "../index.js";

const BAR_FORMAT = "{bar} {percentage}%  {value} of {total} trials  {eta_formatted}";

let bar: SingleBar | undefined;
let isPipeClosed = false;

/** The estimate is not a number until two counts have come in. */
function timeLeft(seconds: number): string {
  if (!(seconds > 0 && Number.isFinite(seconds))) return "";
  const [size, unit] = seconds < 100 ? [1, "s"] : seconds < 6000 ? [60, "min"] : [3600, "h"];
  return `about ${Math.round(seconds / size)} ${unit} left`;
}

function newBar(): SingleBar {
  const { SingleBar, Presets } = createRequire(import.meta.url)("cli-progress") as typeof import("cli-progress");
  return new SingleBar(
    {
      format: BAR_FORMAT,
      barsize: 20,
      etaBuffer: 100,
      formatTime: timeLeft,
      clearOnComplete: true,
      // Leaves the terminal's own setting alone, so that a killed process has nothing to restore.
      linewrap: true,
      formatValue: (value) => value.toLocaleString("en"),
    },
    Presets.shades_classic,
  );
}

export function showProgress(played: number, planned: number): void {
  if (!process.stderr.isTTY) return;
  if (!bar) {
    bar = newBar();
    bar.start(planned, played);
  }
  bar.setTotal(planned);
  bar.update(played);
}

export function clearProgress(): void {
  bar?.stop();
  bar = undefined;
}

/** Resolves when all the text has been handed over. A reader that has gone away, as `head` does, is no error. */
export async function printResult(text: string): Promise<void> {
  clearProgress();
  if (isPipeClosed) return;
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => process.stdout.write(text, done));
  isPipeClosed = error?.code === "EPIPE";
  if (!error || isPipeClosed) return;
  throw new InputError(
    `cannot write to standard output: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message}.`,
  );
}

/** Says where a file went, unless the reader has stopped listening. */
export function printWritten(file: string): void {
  if (!isPipeClosed) printNote(`Wrote ${file}`);
}

export function printNote(line: string): void {
  clearProgress();
  process.stderr.write(`${harmless(line)}\n`);
}
