import { planSweep, type SweepPlan, sweepJobs, sweepResult } from "../../experiments/sweep.js";
import { sweepReport } from "../../report/views/sweep.js";
import { parseVary } from "../../scenario/vary.js";
import { toYaml } from "../../scenario/write.js";
import { defineCommand, type Planned } from "../command.js";
import { repeated, text } from "../flags.js";
import { SHARD } from "../shard-flag.js";

const planned: Planned<SweepPlan> = {
  jobs: sweepJobs,
  finish(session, plan, tallies, files): Promise<void> {
    const source = { command: session.repeat(), yaml: toYaml(plan.scenario) };
    return session.show(sweepReport(plan.scenario, sweepResult(plan, tallies), source), files);
  },
};

export default defineCommand({
  summary: "How does it move with this number, or these two?",
  operands: "FILE",
  flags: {
    vary: repeated("PATH=1..4, PATH=0..1:0.25 or PATH=a,b,c; once for a line, twice for a heat map"),
    metric: text("The metric to draw (default: the first side's win rate)"),
    shard: SHARD,
  },
  examples: [
    ["sweep fight.yaml --vary rules.stamina.cost.rush=0..5", "where the price of a rush makes it even"],
    ["sweep fight.yaml --vary sides.goblins.Goblin.count=2..12 --metric wipe_rate.party", "the risk, by goblins"],
  ],
  planned,
  async run(session, [file], { vary, metric, shard }): Promise<void> {
    const scenario = await session.loadScenario(file);
    const axes = vary.map((typed) => parseVary(typed, scenario));
    await session.playPlan(planSweep(scenario, axes, { metric, trials: session.flags.trials }), [file], shard);
  },
});
