import { type CheckOptions, check, type ScenarioFiles } from "../experiments/check.js";
import { checkReport } from "../report/views/check.js";
import { defineExperiment } from "./record.js";

interface Checked extends Pick<CheckOptions, "baseline"> {
  readonly files: ScenarioFiles;
  /** What the report calls the baseline. */
  readonly baselineName?: string;
}

export default defineExperiment({
  name: "check",
  question: "Is the balance still as agreed?",
  takes: ["scenario", "roster"],
  operands: "FILE...",
  options: {},
  examples: [
    ["check scenarios", "enforce each scenario's expect"],
    ["check scenarios --baseline baseline.json --update", "record today's balance"],
    ["check scenarios --baseline baseline.json", "fail if it has moved"],
  ],
  play: ({ files, baseline }: Checked, _, options) => check(files, { ...options, baseline }),
  report: ({ files, baselineName }, result, source) =>
    checkReport(result, { ...source, files, baseline: baselineName }),
});
