import { InputError } from "../diagnostics/problem.js";
import { type Flag, incidental, parsed } from "./flags.js";

export const MOST_SHARDS = 10_000;

/** Share `index` of `total`, counted from 1. */
export interface Share {
  readonly index: number;
  readonly total: number;
}

export const SHARD: Flag<Share | undefined> = incidental(
  parsed("i/n, plays only share i of n and writes it to --out, for merge", (typed, name) => {
    const [index, total] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(typed) ?? []).slice(1).map(Number);
    if (index >= 1 && index <= total && total <= MOST_SHARDS) return { index, total };
    const most = MOST_SHARDS.toLocaleString("en");
    throw new InputError(`${name} needs i/n, such as 2/4, with i from 1 to n and n at most ${most}, not "${typed}".`);
  }),
);
