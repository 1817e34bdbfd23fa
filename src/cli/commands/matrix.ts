import { type MatrixPlan, matrixJobs, matrixResult, planMatrix } from "../../experiments/matrix.js";
import { matrixReport } from "../../report/views/matrix.js";
import { readRoster } from "../../scenario/roster.js";
import { parseVary } from "../../scenario/vary.js";
import { toYaml } from "../../scenario/write.js";
import { defineCommand, type Planned } from "../command.js";
import { repeated } from "../flags.js";
import { SHARD } from "../shard-flag.js";

const planned: Planned<MatrixPlan> = {
  jobs: matrixJobs,
  finish(session, plan, tallies, files): Promise<void> {
    const source = { command: session.repeat(), yaml: toYaml(plan.roster) };
    return session.show(matrixReport(plan.roster, matrixResult(plan, tallies), source), files);
  },
};

export default defineCommand({
  summary: "Which build beats which?",
  operands: "ROSTER",
  flags: {
    vary: repeated("PATH=a,b,c or PATH=1..4, plays the whole table under each value; at most twice"),
    shard: SHARD,
  },
  examples: [
    ["matrix builds.yaml", "every pair fights"],
    ["matrix builds.yaml --vary distance=far,long,close", "the same, from three distances"],
  ],
  planned,
  async run(session, [file], flags): Promise<void> {
    const roster = await readRoster(file, session.source, session.overrides);
    const vary = flags.vary.map((typed) => parseVary(typed, roster));
    await session.playPlan(planMatrix(roster, { vary, trials: session.flags.trials }), [file], flags.shard);
  },
});
