import { explain } from "../experiments/explain.js";
import { explainReport } from "../report/views/explain.js";
import type { Subject } from "../scenario/subject.js";
import { BUILD } from "./common.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "explain",
  question: "Why does this side win?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: { build: BUILD },
  examples: [
    ["explain fight.yaml", "what each difference between the sides is worth"],
    ["explain builds.yaml --build Archer", "the same for one build, against all the others"],
  ],
  play: (subject: Subject, values, options) => explain(subject, { ...options, ...values }),
  report: explainReport,
});
