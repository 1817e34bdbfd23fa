import { createHash } from "node:crypto";
import { z } from "zod";
import { valueAt } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import type { Tally } from "../metrics/tally.js";
import { tallySchema } from "../metrics/tally-schema.js";
import type { Invocation } from "../report/source.js";
import type { OutputKind } from "./files.js";

const KIND = "fairfight shard";
const FORMAT = 1;
const MOST_SHARDS = 10_000;

export const SHARD_FILE: OutputKind = {
  name: "a shard file",
  recognises: (text) => /^\{\s*"kind": ?"fairfight shard"/.test(text),
};

/** Share `index` of `total`, counted from 1. */
export interface Share {
  readonly index: number;
  readonly total: number;
}

export function parseShare(typed: string): Share {
  const [index, total] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(typed) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= total && total <= MOST_SHARDS) return { index, total };
  const most = MOST_SHARDS.toLocaleString("en");
  throw new InputError(`--shard needs i/n, such as 2/4, with i from 1 to n and n at most ${most}, not "${typed}".`);
}

/** One share of the trials of a plan, with all that is needed to finish the command on another machine. */
export interface Shard {
  /** The release that played it. */
  readonly fairfight: string;
  readonly share: Share;
  readonly invocation: Invocation;
  /** The scenario files, after which reports are named. They are never read again. */
  readonly files: readonly string[];
  readonly plan: unknown;
  /** One for each job of the plan. */
  readonly tallies: readonly Tally[];
}

const words = z.array(z.string());
const count = z.number().int().min(1).max(MOST_SHARDS);

const shardSchema: z.ZodType<Shard> = z.object({
  fairfight: z.string(),
  share: z.object({ index: count, total: count }).refine(({ index, total }) => index <= total),
  invocation: z.object({ command: z.string(), operands: words, flags: words }),
  files: words,
  plan: z.unknown(),
  tallies: z.array(tallySchema),
});

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

export function shardText(shard: Shard): string {
  const content = { kind: KIND, format: FORMAT, ...shard };
  return `${JSON.stringify({ ...content, checksum: digest(content) })}\n`;
}

function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${file} is not a shard file, or was cut short: it is not JSON.`);
  }
}

export function parseShard(file: string, text: string): Shard {
  const data = parseJson(file, text);
  if (valueAt(data, ["kind"]) !== KIND) throw new InputError(`${file} is not a shard file. --shard i/n writes one.`);
  const { checksum, ...content } = data as Record<string, unknown>;
  if (content.format !== FORMAT) {
    const found = JSON.stringify(content.format);
    throw new InputError(`${file} is a shard of format ${found}, and this release reads format ${FORMAT}.`);
  }
  const damaged = (why: string): InputError => new InputError(`${file} is damaged: ${why}. Play that shard again.`);
  if (checksum !== digest(content)) throw damaged("it has changed since it was written");
  const { data: shard, error } = shardSchema.safeParse(content);
  if (!shard) throw damaged(`${error.issues[0].path.join(".")} is not valid`);
  return shard;
}
