import { LIMITS } from "../diagnostics/limits.js";
import { replayReport } from "../report/views/replay.js";
import type { Scenario } from "../scenario/scenario.js";
import { replay } from "../simulate/replay.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "replay",
  question: "What happened in that fight?",
  takes: ["scenario"],
  operands: "FILE",
  options: {
    trial: option.withDefault(
      option.whole("Trial", "The number of the trial, as a report names it", 1, LIMITS.trials),
      1,
    ),
  },
  examples: [
    ["replay fight.yaml --trial 17", "Show that trial blow by blow, with every roll"],
    ["replay fight.yaml --trial 17 --seed 2", "The same for a run that had --seed 2"],
  ],
  play: async (scenario: Scenario, { trial }) => replay(scenario, trial),
  report: replayReport,
});
