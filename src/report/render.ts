import type { Report } from "./document.js";
import { toCsv } from "./render/csv.js";
import { toJson } from "./render/json.js";
import { toMarkdown } from "./render/markdown.js";
import { type TerminalOptions, toTerminal } from "./render/terminal.js";

export type Format = "text" | "json" | "csv" | "markdown";

/**
 * What a command prints. Several reports of one kind make a JSON list, one CSV table, or one text after another.
 * The page is made by `toHtml`.
 */
export function render(reports: Report | readonly Report[], format: Format, terminal?: TerminalOptions): string {
  const all = [reports].flat();
  switch (format) {
    case "text":
      return all.map((report) => toTerminal(report, terminal)).join("\n\n");
    case "markdown":
      return all.map(toMarkdown).join("\n");
    case "json":
      return toJson("json" in reports ? reports.json : reports.map((report) => report.json));
    case "csv":
      return toCsv({ columns: all[0]?.csv.columns ?? [], rows: all.flatMap((report) => report.csv.rows) });
  }
}
