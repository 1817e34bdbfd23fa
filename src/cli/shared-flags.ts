import { LIMITS } from "../diagnostics/limits.js";
import { choice, type FlagValues, incidental, repeated, text, toggle, whole, withDefault } from "./flags.js";

const MOST_WORKERS = 1024;

/** Every command takes these. */
export const SHARED_FLAGS = {
  seed: whole("Seed of the dice, in place of the file's", 0, Number.MAX_SAFE_INTEGER),
  trials: whole("Fights to play, in place of the file's", 1, LIMITS.trials),
  rules: repeated("A rule file to lay over the scenario; may be repeated"),
  set: repeated("PATH=VALUE, changes one value; may be repeated"),
  workers: incidental(whole("Threads to play on (default: one for each core)", 1, MOST_WORKERS)),
  format: incidental(withDefault(choice("What to print", ["text", "json", "csv", "markdown"]), "text")),
  out: incidental(withDefault(text("Folder for reports and shards"), "reports")),
  "no-report": incidental(toggle("Write no report")),
};

export type SharedFlags = FlagValues<typeof SHARED_FLAGS>;
