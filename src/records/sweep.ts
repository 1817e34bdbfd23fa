import { planSweep, type SweepPlan, sweep, sweepJobs, sweepResult } from "../experiments/sweep.js";
import { sweepReport } from "../report/views/sweep.js";
import type { Subject } from "../scenario/subject.js";
import { parseVary } from "../scenario/vary.js";
import { METRIC } from "./common.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "sweep",
  question: "How does it move with this number, or these two?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: {
    vary: option.repeated(
      "Values to try",
      "PATH=1..4, PATH=0..1:0.25 or PATH=a,b,c; once for a line, twice for a heat map",
      "variation",
    ),
    metric: METRIC,
  },
  examples: [
    ["sweep fight.yaml --vary rules.stamina.cost.rush=0..5", "where the price of a rush makes it even"],
    ["sweep fight.yaml --vary sides.goblins.Goblin.count=2..12 --metric wipe_rate.party", "the risk, by goblins"],
  ],
  play: (subject: Subject, { vary, metric }, options) =>
    sweep(
      subject,
      vary.map((typed) => parseVary(typed, subject)),
      { ...options, metric },
    ),
  report: sweepReport,
  sharding: {
    plan: ([subject], { vary, metric }, trials) =>
      planSweep(
        subject,
        vary.map((typed) => parseVary(typed, subject)),
        { metric, trials },
      ),
    jobs: sweepJobs,
    finish: (plan: SweepPlan<Subject>, tallies) => [{ input: plan.scenario, result: sweepResult(plan, tallies) }],
  },
});
