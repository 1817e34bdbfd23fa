import { compare, type ScenarioPair } from "../experiments/compare.js";
import { compareReport, patchReport } from "../report/views/compare.js";
import { defineExperiment } from "./record.js";

/** Its input is a pair: A and B. */
export default defineExperiment({
  name: "compare",
  question: "What did my change do?",
  takes: ["scenario"],
  operands: "FILE...",
  options: {},
  examples: [
    ["compare old.yaml new.yaml", "Two files are A and B; any --set or --rules applies to both"],
    ["compare fight.yaml --set max_rounds=10", "A is the file as written, and B is the file with the change"],
    ["compare scenarios --rules patch.yaml", "Try one rule file on every scenario in a folder"],
  ],
  play: ([a, b]: ScenarioPair, _, options) => compare(a, b, options),
  report: (pair, comparison, source) => compareReport({ pair, comparison }, source),
  overview: async (all, source) =>
    patchReport(
      all.map(({ input, result }) => ({ pair: input, comparison: result })),
      source,
    ),
});
