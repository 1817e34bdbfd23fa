import type { DataPath } from "./data.js";

/** A place in a file. Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One thing wrong with the input. A flag has no position. */
export interface Problem {
  readonly message: string;
  readonly position?: Position;
}

export function formatProblem({ message, position }: Problem): string {
  return position ? `${position.file}:${position.line}:${position.column}: ${message}` : message;
}

/** Bad input or usage: something that the user can mend. Any other error is a fault of ours. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: string | readonly Problem[]) {
    const list = typeof problems === "string" ? [{ message: problems }] : problems;
    super(list.map(formatProblem).join("\n"));
    this.problems = list;
  }
}

/** A mistake inside one piece of text, such as dice or a condition. Whoever holds the text knows its position. */
export class NotationError extends Error {
  override readonly name = "NotationError";
  /** Characters from the start of the text. */
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

/**
 * Reports bad input that a schema cannot see. The path leads into the Setup: `["rules", …]`, `["field", …]` or
 * `["sides", 0, "combatants", 2, …]`. The offset counts characters into a text value.
 */
export type Complain = (path: DataPath, message: string, offset?: number) => void;

/** Runs a parser on a piece of a scenario's text, and turns its mistake into a complaint. */
export function attempt<T>(parse: () => T, path: DataPath, complain: Complain): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    complain(path, error.message, error.offset);
    return undefined;
  }
}
