/** A command line, as a report repeats it. A shard file stores this. */
export interface Invocation {
  readonly command: string;
  readonly operands: readonly string[];
  /** The flags that bear on the figures, with their values, in the order in which they are declared. */
  readonly flags: readonly string[];
}

/** Where a result came from, so that its reader can repeat it. */
export interface ReportSource {
  /** With this, a page also shows the scenario. */
  readonly invocation?: Invocation;
  /** The scenario's text. */
  readonly yaml?: string;
  /** For a comparison: what A and B are, in the user's own terms. */
  readonly names?: readonly [a: string, b: string];
  /** The earlier release that played the trials, whose fights this one cannot repeat. */
  readonly playedBy?: string;
}

export function shellQuote(word: string): string {
  return /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./-]*$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The line to type, quoted for a POSIX shell. */
export function commandLine({ command, operands, flags }: Invocation): string {
  const files = operands.map((operand) => (operand.startsWith("-") ? `./${operand}` : operand));
  return ["npx", "fairfight", command, ...files, ...flags].map(shellQuote).join(" ");
}
