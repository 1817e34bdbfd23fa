import type { RunResult } from "../metrics/result.js";
import { runReport } from "../report/views/run.js";
import type { Scenario } from "../scenario/scenario.js";
import { summarise } from "../simulate/results.js";
import { run } from "../simulate/run.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

interface RunPlan {
  readonly scenarios: readonly Scenario[];
}

export default defineExperiment({
  name: "run",
  question: "Who wins, how fast, and why?",
  takes: ["scenario"],
  forRoster: "matrix",
  operands: "FILE...",
  options: {
    precision: {
      ...option.number("Precision", "Play until each win rate is known to within this, such as 0.002", 0.000001, 0.5),
      excludes: { options: ["trials", "shard"], because: "finds the number of trials as it goes" },
    },
    exact: {
      ...option.toggle("Solve exactly", "Work a small fight out exactly, with no trials"),
      excludes: { options: ["trials", "precision", "shard"], because: "plays no trials" },
    },
  },
  examples: [
    ["run fight.yaml", "Play a fight, and write reports/fight.html"],
    ["run scenarios --trials 20000", "Play every scenario in a folder"],
    ["run fight.yaml --set max_rounds=10 --precision 0.002", "Try a change, to a fifth of a point"],
    ["run fight.yaml --format json --no-report", "Print the figures and write nothing"],
  ],
  async play(scenario: Scenario, { precision, exact }, options): Promise<RunResult> {
    if (!exact) return run(scenario, { ...options, precision });
    return (await import("../simulate/exact.js")).solve(scenario, options);
  },
  report: runReport,
  overview: async (all) =>
    (await import("../report/views/index-page.js")).indexReport(
      all.map(({ input, result, page }) => ({ scenario: input, result, file: page })),
    ),
  sharding: {
    plan: (scenarios): RunPlan => ({ scenarios }),
    jobs: ({ scenarios }: RunPlan) =>
      scenarios.map((scenario) => ({ scenario, first: 1, count: scenario.trials, curves: true })),
    finish: ({ scenarios }: RunPlan, tallies) =>
      scenarios.map((input, index) => ({ input, result: summarise(input, tallies[index]) })),
  },
});
