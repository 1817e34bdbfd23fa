import { compare, type SubjectPair } from "../experiments/compare.js";
import { compareReport, patchReport } from "../report/views/compare.js";
import { ADAPT } from "./common.js";
import { defineExperiment } from "./record.js";

/** Its input is a pair: A and B. */
export default defineExperiment({
  name: "compare",
  question: "What did my change do?",
  takes: ["scenario", "roster"],
  operands: "FILE...",
  options: { adapt: ADAPT },
  examples: [
    ["compare old.yaml new.yaml", "Two files are A and B; any --set or --rules applies to both"],
    ["compare fight.yaml --set max_rounds=10", "A is the file as written, and B is the file with the change"],
    ["compare scenarios --rules patch.yaml", "Try one rule file on every scenario in a folder"],
  ],
  play: ([a, b]: SubjectPair, values, options) => compare(a, b, { ...options, ...values }),
  report: (pair, comparison, source) => compareReport({ pair, comparison }, source),
  overview: async (all, source) =>
    patchReport(
      all.map(({ input, result }) => ({ pair: input, comparison: result })),
      source,
    ),
});
