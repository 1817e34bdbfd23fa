import { LIMITS } from "../diagnostics/limits.js";
import { policySettings } from "../experiments/tactics/playbook.js";
import { parseTarget } from "../experiments/tune/targets.js";
import { tune, USUAL_TOLERANCE } from "../experiments/tune.js";
import { tuneReport } from "../report/views/tune.js";
import { changedBy } from "../report/views/tune-words.js";
import { changesWords } from "../report/words.js";
import type { Subject } from "../scenario/subject.js";
import { parseVary } from "../scenario/vary.js";
import { ADAPT } from "./common.js";
import { option } from "./options.js";
import { defineExperiment } from "./record.js";

export default defineExperiment({
  name: "tune",
  question: "Which numbers make it fair?",
  takes: ["scenario", "roster"],
  operands: "FILE",
  options: {
    target: {
      ...option.repeated("Target", "METRIC=VALUE, or with <= or >= in quotes; may be repeated", "target"),
      required: true,
    },
    only: option.repeated(
      "Change only",
      "A path, or the start of some, outside which nothing changes; may be repeated",
      "path",
    ),
    keep: option.repeated(
      "Keep as it is",
      "A path, or the start of some, that must not change; may be repeated",
      "path",
    ),
    vary: option.repeated(
      "Values to choose from",
      "PATH=1..4, PATH=0..1:0.25 or PATH=a,b,c, in place of values that it picks; up to four times",
      "variation",
    ),
    tolerance: option.withDefault(
      option.number("Tolerance", "How near a target with = is near enough", 0, LIMITS.amount),
      USUAL_TOLERANCE,
    ),
    adapt: ADAPT,
  },
  examples: [
    ["tune fight.yaml --target win_rate.spear=50%", "three small ways to an even fight"],
    ['tune builds.yaml --target "spread<=0.1" --keep rules', "balance a roster, by its sheets alone"],
    ["tune fight.yaml --vary sides.goblins.Goblin.count=1..30 --target win_rate.party=0.9", "how many goblins"],
  ],
  play(subject: Subject, { vary, target, ...values }, options) {
    const axes = vary.map((typed) => parseVary(typed, subject));
    return tune(
      subject,
      axes,
      target.map((typed) => parseTarget(typed, subject)),
      { ...options, ...values },
    );
  },
  report: tuneReport,
  proposals: (subject, result) =>
    result.fixes.map((fix) => {
      const changes = changedBy(result, fix);
      return {
        label: `Change ${changesWords(subject, changes)}`,
        settings: [...changes, ...policySettings(subject, fix.policies ?? {})],
      };
    }),
});
