import type { Options, OptionValues, Overrides } from "../index.js";
import type { Session } from "./session.js";

export type { Overrides, Session };

/** Bad input is thrown as an InputError, which exits with code 2. */
export interface Command<F extends Options = Options> {
  /** The designer's question that it answers. */
  readonly summary: string;
  /** As in a usage line, which also says how many are needed: `FILE`, `FILE...`, `A [B]`, `[FILE]`, or empty. */
  readonly operands: string;
  readonly flags: F;
  /** What follows `fairfight` on the line, and what that does. */
  readonly examples: readonly (readonly [line: string, meaning: string])[];
  run(session: Session, operands: readonly string[], flags: OptionValues<F>): Promise<void>;
}

/** Lets TypeScript infer the values that `run` is given from `flags`. */
export function defineCommand<F extends Options>(command: Command<F>): Command<F> {
  return command;
}
