import { join } from "node:path";
import { InputError } from "../diagnostics/problem.js";
import { blaming, variantWords } from "../experiments/blame.js";
import { FIRST_VERSION, VERSION } from "../experiments/release.js";
import type { Experiment, Played, Sharding } from "../records/record.js";
import { EXPERIMENTS, loadExperiment } from "../records/registry.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Subject } from "../scenario/subject.js";
import type { PlayOptions } from "../simulate/runner.js";
import { readText, replaceFile } from "./files.js";
import { asFirstCounted, migratePlan } from "./first-shards.js";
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
  subjects: readonly Subject[] = [],
): Promise<string> {
  const where = (played: Scenario): string =>
    subjects.length === 1 ? variantWords(subjects[0], played) : `In ${played.name}`;
  const { name, text } = await playShard(
    { share: parseShare(share), ...work },
    sharding.jobs(work.plan),
    blaming(options, where),
  );
  const file = join(options.out, name);
  replaceFile(file, text, SHARD_FILE);
  return file;
}

async function readShardsIn(path: string): Promise<NamedShard[]> {
  const names = (await isFolder(path)) ? await filesIn(path, /\.json$/i) : [path];
  if (names.length === 0) throw new InputError(`there is no shard file in ${path}.`);
  return readEach(names, async (name) => [{ ...parseShard(name, await readText(name, SHARD_BYTES)), name }]);
}

/** Reads files and folders that hold all the shards of one piece of work. */
export async function readShards(paths: readonly string[]): Promise<Merged> {
  const shards = completeSet(await readEach(paths, readShardsIn));
  const [{ name, fairfight, invocation, files, plan: stored }] = shards;
  const isFirst = fairfight === FIRST_VERSION;
  // What another release counted is not known, and a metric that it lacked would read as 0.
  if (!isFirst && fairfight !== VERSION) {
    throw new InputError(
      `fairfight ${fairfight} played ${name}, and this is ${VERSION}. Merge its shards with that release.`,
    );
  }
  const plan = isFirst ? migratePlan(stored) : stored;
  const known = EXPERIMENTS.find((each) => each === invocation.command);
  const experiment = (known && (await loadExperiment(known))) as Experiment | undefined;
  const sharding = experiment?.sharding;
  if (!sharding) throw new InputError(`${name} is a shard of "${invocation.command}", which merge cannot finish.`);
  const finish = (): Played[] =>
    sharding
      .finish(plan as object, joinTallies(shards, sharding.jobs(plan as object)))
      .map((played) => (isFirst ? asFirstCounted(played) : played));
  return { fairfight, invocation, files, plan, experiment, finish };
}
