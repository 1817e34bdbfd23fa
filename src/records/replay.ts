import { LIMITS } from "../diagnostics/limits.js";
import { findPairing } from "../experiments/focus.js";
import { replayReport } from "../report/views/replay.js";
import type { Subject } from "../scenario/subject.js";
import { replay } from "../simulate/replay.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "replay",
  question: "What happened in that fight?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: {
    trial: option.withDefault(
      option.whole("Trial", "The number of the trial, as a report names it", 1, LIMITS.trials),
      1,
    ),
    pair: { ...option.text("Builds", "Of a roster: A,B, the two builds that fight", "pair"), only: "roster" },
  },
  examples: [
    ["replay fight.yaml --trial 17", "Show that trial blow by blow, with every roll"],
    ["replay fight.yaml --trial 17 --seed 2", "The same for a run that had --seed 2"],
    ["replay builds.yaml --pair Knight,Archer", "A fight between two builds of a roster"],
  ],
  // A pair's own seed comes from the roster's, which is the one to type.
  play: async (subject: Subject, { trial, pair }) => ({
    ...replay(findPairing(subject, pair), trial),
    seed: subject.seed,
  }),
  report: replayReport,
});
