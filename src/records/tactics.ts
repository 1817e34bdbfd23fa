import { policySettings } from "../experiments/tactics/playbook.js";
import { tactics } from "../experiments/tactics.js";
import { tacticsReport } from "../report/views/tactics.js";
import type { Subject } from "../scenario/subject.js";
import { BUILD } from "./common.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "tactics",
  question: "Is it the rules, or is this side just played badly?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: {
    side: {
      ...option.text("Side", "The side whose priority lists are searched", "side"),
      only: "scenario",
    },
    build: BUILD,
    both: {
      ...option.toggle("Both sides", "Let the sides answer each other in turn, until neither gains"),
      only: "scenario",
    },
    worth: option.toggle("Price each action", "Ban each action in turn and search again, to show what it is worth"),
    effort: option.withDefault(option.number("Effort", "How long to search, as a multiple of the usual", 0.01, 100), 1),
  },
  examples: [
    ["tactics fight.yaml --side spear", "a better list for one side"],
    ["tactics builds.yaml --build Archer", "a better list for one build, against all the others"],
    ["tactics fight.yaml --side dagger --worth", "what each of its actions is worth"],
  ],
  play: (subject: Subject, values, options) => tactics(subject, { ...options, ...values }),
  report: tacticsReport,
  proposals: (subject, { policies }) => [
    { label: "Play the lists found", settings: policySettings(subject, policies) },
  ],
});
