import { LIMITS } from "../diagnostics/limits.js";
import { parseTarget, tune, USUAL_TOLERANCE } from "../experiments/tune.js";
import { tuneReport } from "../report/views/tune.js";
import { changesWords } from "../report/words.js";
import type { Scenario } from "../scenario/scenario.js";
import { parseSetting } from "../scenario/settings.js";
import { parseVary } from "../scenario/vary.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "tune",
  question: "Which numbers make it fair?",
  takes: ["scenario"],
  operands: "FILE",
  options: {
    vary: option.repeated(
      "Values to choose from",
      "PATH=1..4, PATH=0..1:0.25 or PATH=a,b,c, the values to choose from; up to four times",
      "variation",
    ),
    target: { ...option.repeated("Target", "METRIC=VALUE, what to aim for", "target"), required: true },
    tolerance: option.withDefault(
      option.number("Tolerance", "How near the target is near enough", 0, LIMITS.amount),
      USUAL_TOLERANCE,
    ),
  },
  examples: [
    ["tune fight.yaml --vary sides.spear.Spearman.skills.melee=0..60 --target win_rate.spear=50%", "an even fight"],
    ["tune fight.yaml --vary sides.goblins.Goblin.count=1..30 --target win_rate.party=0.9", "how many goblins"],
  ],
  play: (subject: Scenario, { vary, target, tolerance }, options) =>
    tune(
      subject,
      vary.map((typed) => parseVary(typed, subject)),
      parseTarget(target[0], subject),
      { ...options, tolerance },
    ),
  report: tuneReport,
  proposals: (subject, { best }) => {
    const settings = best.set.map((text) => parseSetting(text, subject));
    return settings.length > 0 ? [{ label: changesWords(subject, settings), settings }] : [];
  },
});
