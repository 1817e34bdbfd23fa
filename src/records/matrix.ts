import { type MatrixPlan, matrix, matrixJobs, matrixResult, planMatrix } from "../experiments/matrix.js";
import { matrixReport } from "../report/views/matrix.js";
import type { Roster } from "../scenario/scenario.js";
import { parseVary } from "../scenario/vary.js";
import { ADAPT } from "./common.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "matrix",
  question: "Which build beats which?",
  takes: ["roster"],
  operands: "ROSTER",
  options: {
    vary: option.repeated(
      "Values to try",
      "PATH=a,b,c or PATH=1..4, plays the whole table under each value; at most twice",
      "variation",
    ),
    mean: option.toggle("Show the mean", "Also show the mean over those values, as is done for a key such as distance"),
    adapt: ADAPT,
  },
  examples: [
    ["matrix builds.yaml", "every pair fights"],
    ["matrix builds.yaml --vary distance=far,long,close", "the same, from three distances"],
    ["matrix builds.yaml --vary roster.Knight.armour=2..4", "three rival fixes, side by side"],
  ],
  play: (roster: Roster, { vary, ...values }, options) =>
    matrix(roster, { ...options, ...values, vary: vary.map((typed) => parseVary(typed, roster)) }),
  report: matrixReport,
  sharding: {
    plan: ([roster], { vary, ...values }, trials) =>
      planMatrix(roster, { ...values, vary: vary.map((typed) => parseVary(typed, roster)), trials }),
    jobs: matrixJobs,
    finish: (plan: MatrixPlan, tallies) => [{ input: plan.roster, result: matrixResult(plan, tallies) }],
  },
});
