import { InputError } from "../diagnostics/problem.js";
import { VERSION } from "../experiments/release.js";
import { mergeTallies, type Tally } from "../metrics/tally.js";
import { commandLine } from "../report/source.js";
import type { Job, PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import { stemOf } from "./pages.js";
import { digest, type Shard, type Share, shardText } from "./shard-file.js";

export interface NamedShard extends Shard {
  /** Where it was read from. */
  readonly name: string;
}

const LISTED_MISSING = 10;

/** Its part of a job's trials. With more shards than trials, some parts are empty. */
export function shareOf(job: Job, { index, total }: Share): Job {
  const cut = (shares: number): number => Number((BigInt(job.count) * BigInt(shares)) / BigInt(total));
  return { ...job, first: job.first + cut(index - 1), count: cut(index) - cut(index - 1) };
}

/** The same for shards that belong together, whatever their files were called on each machine. */
function workOf({ fairfight, invocation, plan, share }: Shard): string {
  return digest([fairfight, invocation.command, share.total, plan]);
}

/** Shards of different work never have one name. */
function shardName(shard: Shard): string {
  const { files, invocation, share } = shard;
  const parts = [stemOf(files), invocation.command, workOf(shard).slice(0, 8), `${share.index}-of-${share.total}`];
  return `${parts.filter(Boolean).join(".")}.json`;
}

/** Plays one share of the jobs, and gives the name and the text of its file. */
export async function playShard(
  work: Omit<Shard, "fairfight" | "tallies">,
  jobs: readonly Job[],
  options: PlayOptions,
): Promise<{ name: string; text: string }> {
  const parts = jobs.map((job) => shareOf(job, work.share));
  const shard = { fairfight: VERSION, ...work, tallies: await playJobs(parts, options) };
  return { name: shardName(shard), text: shardText(shard) };
}

function whyForeign(shard: Shard, usual: Shard): string {
  if (shard.fairfight !== usual.fairfight) return `fairfight ${shard.fairfight} played it, not ${usual.fairfight}`;
  const [line, usualLine] = [shard, usual].map(({ invocation }) => commandLine(invocation));
  if (line !== usualLine) return `it comes from "${line}", not from "${usualLine}"`;
  if (shard.share.total !== usual.share.total) return `it is one of ${shard.share.total}, not of ${usual.share.total}`;
  return "the command is the same, but the scenario or its rules had changed";
}

function groupBy<Key>(shards: readonly NamedShard[], keyOf: (shard: Shard) => Key): Map<Key, NamedShard[]> {
  const groups = new Map<Key, NamedShard[]>();
  for (const shard of shards) {
    const key = keyOf(shard);
    groups.set(key, [...(groups.get(key) ?? []), shard]);
  }
  return groups;
}

function missingShares(present: ReadonlyMap<number, unknown>, total: number): string[] {
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((index) => !present.has(index));
  if (missing.length === 0) return [];
  const listed = missing.slice(0, LISTED_MISSING).map((index) => `${index}/${total}`);
  const rest = missing.length > LISTED_MISSING ? ` and ${missing.length - LISTED_MISSING} more` : "";
  return [missing.length === 1 ? `shard ${listed} is missing.` : `shards ${listed.join(", ")}${rest} are missing.`];
}

/** The shards in order, if they are all the shares of one piece of work, once each. The odd ones out are foreign. */
export function completeSet(shards: readonly NamedShard[]): NamedShard[] {
  const [own, ...others] = [...groupBy(shards, workOf).values()].sort((a, b) => b.length - a.length);
  const [usual] = own;
  const { total } = usual.share;
  const byIndex = groupBy(own, ({ share }) => share.index);
  const messages = [
    ...others.flat().map((shard) => `${shard.name} does not belong with ${usual.name}: ${whyForeign(shard, usual)}.`),
    ...[...byIndex]
      .filter(([, copies]) => copies.length > 1)
      .map(([index, copies]) => `shard ${index}/${total} is repeated: ${copies.map(({ name }) => name).join(", ")}.`),
    ...missingShares(byIndex, total),
  ];
  if (messages.length > 0) throw new InputError(messages.map((message) => ({ message })));
  return own.toSorted((a, b) => a.share.index - b.share.index);
}

/** One tally for each job, as one machine would have it. */
export function joinTallies(shards: readonly NamedShard[], jobs: readonly Job[]): Tally[] {
  for (const { name, share, tallies } of shards) {
    const fits = (job: Job, index: number): boolean => tallies[index].trials === shareOf(job, share).count;
    if (tallies.length !== jobs.length || !jobs.every(fits)) {
      throw new InputError(`${name} does not hold the trials of shard ${share.index}/${share.total}. Play it again.`);
    }
  }
  return jobs.map((_, index) => shards.map(({ tallies }) => tallies[index]).reduce(mergeTallies));
}
