import { VERSION } from "../../index.js";
import { readShards } from "../../node/index.js";
import { defineCommand } from "../command.js";
import { showAnswers } from "../experiment-command.js";
import { interruptible } from "../interruptible.js";

export default defineCommand({
  summary: "Joins the results of --shard runs",
  operands: "FILE...",
  flags: {},
  examples: [
    ["merge shards", "Join all the shard files in a folder"],
    ["merge shards/*.json --format json", "Print what one machine would have printed"],
  ],
  async run(session, paths): Promise<void> {
    session.refuse(["seed", "trials", "set", "rules"], "merge: the shards have already been played");
    const { fairfight, invocation, files, plan, experiment, finish } = await readShards(paths);
    const playedBy = fairfight === VERSION ? undefined : fairfight;
    session.invocation = invocation;
    const answers = interruptible(finish).map((played, index) => ({ ...played, experiment, file: files[index] }));
    await showAnswers(session, answers, (plan as { asList?: boolean }).asList ?? false, playedBy);
  },
});
