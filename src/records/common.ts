import { LIMITS } from "../diagnostics/limits.js";
import { option } from "./options.js";

/** What is laid over a file before any experiment: its `Overrides`. */
export const COMMON_OPTIONS = {
  seed: option.whole("Seed", "Seed of the dice, in place of the file's", 0, Number.MAX_SAFE_INTEGER),
  trials: option.whole("Trials", "Fights to play, in place of the file's", 1, LIMITS.trials),
  rules: option.repeated("Rule files", "A rule file to lay over the scenario; may be repeated"),
  set: option.repeated("Changes", "PATH=VALUE, changes one value; may be repeated"),
};

export const METRIC = option.text(
  "Metric",
  "The metric to follow (default: the first side's win rate, or a roster's spread)",
  "metric",
);

export const BUILD = {
  ...option.text("Build", "Of a roster: the build to set against all the others", "build"),
  only: "roster",
} as const;

export const ADAPT = {
  ...option.toggle("Let play adapt", "Let each side or build look for better priority lists under each variant first"),
  excludes: { options: ["shard"], because: "decides what to play as it goes" },
};
