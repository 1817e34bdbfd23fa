import { InputError } from "../../diagnostics/problem.js";
import { VERSION } from "../../experiments/release.js";
import { readText } from "../../node/files.js";
import { filesIn, isFolder, readEach } from "../../node/load.js";
import { defineCommand, type Session } from "../command.js";
import { COMMAND_NAMES, loadCommand } from "../commands.js";
import { interruptible } from "../interruptible.js";
import { parseShard } from "../shard-file.js";
import { completeSet, joinTallies, type NamedShard } from "../shards.js";

/** A shard of a large sweep is far past the limit for scenarios. This is near the longest string that Node holds. */
const SHARD_BYTES = 500 * 2 ** 20;

async function readShards(path: string): Promise<NamedShard[]> {
  const names = (await isFolder(path)) ? await filesIn(path, /\.json$/i) : [path];
  if (names.length === 0) throw new InputError(`there is no shard file in ${path}.`);
  return readEach(names, async (name) => [{ ...parseShard(name, await readText(name, SHARD_BYTES)), name }]);
}

export default defineCommand({
  summary: "Joins the results of --shard runs",
  operands: "FILE...",
  flags: {},
  examples: [
    ["merge shards", "Join all the shard files in a folder"],
    ["merge shards/*.json --format json", "Print what one machine would have printed"],
  ],
  async run(session: Session, paths: readonly string[]): Promise<void> {
    session.refuse(["seed", "trials", "set", "rules"], "merge: the shards have already been played");
    const shards = completeSet(await readEach(paths, readShards));
    const [{ name, fairfight, invocation, plan, files }] = shards;
    const planned = COMMAND_NAMES.includes(invocation.command) && (await loadCommand(invocation.command)).planned;
    if (!planned) throw new InputError(`${name} is a shard of "${invocation.command}", which merge cannot finish.`);
    if (fairfight !== VERSION) {
      const doubt = "Its replays may differ from the fights that were counted, and a newer metric reads as 0";
      session.warn(`fairfight ${fairfight} played these shards, and this is ${VERSION}. ${doubt}.`);
    }
    await interruptible(() =>
      planned.finish(session.standingFor(invocation), plan, joinTallies(shards, planned.jobs(plan)), files),
    );
  },
});
