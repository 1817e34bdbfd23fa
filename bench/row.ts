/** One measured line of the benchmark. */
export interface Row {
  /** What was measured: "spear-vs-dagger, against its loop". */
  readonly measure: string;
  /** The figure that is held to the limit: a ratio wherever it can be one. */
  readonly value: number;
  readonly unit: "%" | "times" | "s" | "ms" | "ns" | "MB";
  /** What is required of it. A share is given in percent. */
  readonly limit?: { readonly atLeast: number } | { readonly atMost: number };
  /** The raw figures behind it: "251,000 against 871,000 fights a second". */
  readonly detail?: string;
}

export function meetsLimit({ value, limit }: Row): boolean {
  return limit === undefined || ("atLeast" in limit ? value >= limit.atLeast : value <= limit.atMost);
}

export function formatRow(row: Row): string {
  const { measure, value, unit, limit, detail } = row;
  const amount = (figure: number): string => `${Number(figure.toPrecision(3))}${unit === "%" ? "" : " "}${unit}`;
  const required =
    limit && ("atLeast" in limit ? `at least ${amount(limit.atLeast)}` : `at most ${amount(limit.atMost)}`);
  const verdict = meetsLimit(row) ? "" : " MISSED";
  return `| ${measure} | ${amount(value)}${verdict} | ${required ?? ""} | ${detail ?? ""} |`;
}
