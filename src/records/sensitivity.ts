import { sensitivity } from "../experiments/sensitivity.js";
import { sensitivityReport } from "../report/views/sensitivity.js";
import type { Subject } from "../scenario/subject.js";
import { METRIC } from "./common.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "sensitivity",
  question: "Does my conclusion rest on an assumed rule?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: {
    sheet: option.toggle("Move the sheets", "Move the combatants' own numbers, in place of the rules"),
    metric: METRIC,
  },
  examples: [
    ["sensitivity fight.yaml", "moves each reading and assumption that the fight uses"],
    ["sensitivity fight.yaml --sheet", "what +5 melee is worth beside +1 armour"],
  ],
  play: (subject: Subject, values, options) => sensitivity(subject, { ...options, ...values }),
  report: sensitivityReport,
});
