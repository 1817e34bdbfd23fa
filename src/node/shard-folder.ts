import { join } from "node:path";
import { isMapping, valueAt } from "../diagnostics/data.js";
import { InputError } from "../diagnostics/problem.js";
import { VERSION } from "../experiments/release.js";
import type { Experiment, Played, Sharding } from "../records/record.js";
import { EXPERIMENTS, loadExperiment } from "../records/registry.js";
import type { PlayOptions } from "../simulate/runner.js";
import { findSystem } from "../systems/registry.js";
import { readText, replaceFile } from "./files.js";
import { filesIn, isFolder, readEach } from "./load.js";
import { parseShard, parseShare, SHARD_FILE, type Shard } from "./shard-file.js";
import { completeSet, joinTallies, type NamedShard, playShard } from "./shards.js";

/** A shard of a large sweep is far past the limit for scenarios. This is near the longest string that Node holds. */
const SHARD_BYTES = 500 * 2 ** 20;

export interface Merged extends Pick<Shard, "fairfight" | "invocation" | "files" | "plan"> {
  readonly experiment: Experiment;
  /** What one machine would have found. */
  finish(): Played[];
}

/** Plays a share of a plan, typed as `2/4`, into a file in the folder `out`, and gives that file's path. */
export async function writeShard(
  sharding: Pick<Sharding, "jobs">,
  work: Pick<Shard, "invocation" | "files"> & { readonly plan: object },
  share: string,
  options: PlayOptions & { readonly out: string },
): Promise<string> {
  const { name, text } = await playShard({ share: parseShare(share), ...work }, sharding.jobs(work.plan), options);
  const file = join(options.out, name);
  replaceFile(file, text, SHARD_FILE);
  return file;
}

async function readShardsIn(path: string): Promise<NamedShard[]> {
  const names = (await isFolder(path)) ? await filesIn(path, /\.json$/i) : [path];
  if (names.length === 0) throw new InputError(`there is no shard file in ${path}.`);
  return readEach(names, async (name) => [{ ...parseShard(name, await readText(name, SHARD_BYTES)), name }]);
}

function overDefaults(value: unknown, defaults: unknown): unknown {
  if (!isMapping(value) || !isMapping(defaults)) return value === undefined ? defaults : value;
  const keys = new Set([...Object.keys(value), ...Object.keys(defaults)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, overDefaults(valueAt(value, [key]), valueAt(defaults, [key]))]),
  );
}

/** An earlier release's scenarios lack the rules that have been added since, without which they cannot be set up. */
function withNewDefaults(plan: unknown): unknown {
  if (Array.isArray(plan)) return plan.map(withNewDefaults);
  if (!isMapping(plan)) return plan;
  if (typeof plan.system !== "string" || !isMapping(plan.rules)) {
    return Object.fromEntries(Object.entries(plan).map(([key, inner]) => [key, withNewDefaults(inner)]));
  }
  const { rules, fieldDefaults } = findSystem(plan.system);
  return overDefaults(plan, { rules: rules.defaults, field: fieldDefaults });
}

/** Reads files and folders that hold all the shards of one piece of work. */
export async function readShards(paths: readonly string[]): Promise<Merged> {
  const shards = completeSet(await readEach(paths, readShardsIn));
  const [{ name, fairfight, invocation, files, plan: stored }] = shards;
  const plan = fairfight === VERSION ? stored : withNewDefaults(stored);
  const known = EXPERIMENTS.find((each) => each === invocation.command);
  const experiment = (known && (await loadExperiment(known))) as Experiment | undefined;
  const sharding = experiment?.sharding;
  if (!sharding) throw new InputError(`${name} is a shard of "${invocation.command}", which merge cannot finish.`);
  const finish = (): Played[] => sharding.finish(plan as object, joinTallies(shards, sharding.jobs(plan as object)));
  return { fairfight, invocation, files, plan, experiment, finish };
}
