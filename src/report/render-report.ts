import type { RunResult } from "../metrics/result.js";
import type { Scenario } from "../scenario/scenario.js";
import { toYaml } from "../scenario/write.js";
import type { Report } from "./document.js";
import type { TerminalOptions } from "./render/terminal.js";
import { type Format, render } from "./render.js";
import { runReport } from "./views/run.js";

/** What a command prints, or its page. A list makes a JSON list, one CSV table, or one text after another. */
export async function renderReport(
  reports: Report | readonly Report[],
  format: Format | "html",
  terminal?: TerminalOptions,
): Promise<string> {
  if (format !== "html") return render(reports, format, terminal);
  const { toHtml } = await import("./render/html.js");
  return (await Promise.all([reports].flat().map(toHtml))).join("");
}

/** The result of `run` or `solve`, as the command prints it or as its HTML page. */
export async function renderRun(scenario: Scenario, result: RunResult, format: Format | "html"): Promise<string> {
  return renderReport(runReport(scenario, result, { yaml: toYaml(scenario) }), format);
}
