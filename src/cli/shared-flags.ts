import { COMMON_OPTIONS, type Option, type OptionValues, option } from "../index.js";

const MOST_WORKERS = 1024;

/** Marks a flag that only says where or how results are written, such as `--junit`. */
export function incidental<T>(flag: Option<T>): Option<T> {
  return { ...flag, incidental: true };
}

/** Every command takes these. */
export const SHARED_FLAGS = {
  ...COMMON_OPTIONS,
  workers: incidental(option.whole("Threads", "Threads to play on (default: one for each core)", 1, MOST_WORKERS)),
  format: incidental(
    option.withDefault(option.choice("Format", "What to print", ["text", "json", "csv", "markdown"]), "text"),
  ),
  out: incidental(option.withDefault(option.text("Folder", "Folder for reports and shards"), "reports")),
  "no-report": incidental(option.toggle("No report", "Write no report")),
};

export type SharedFlags = OptionValues<typeof SHARED_FLAGS>;
