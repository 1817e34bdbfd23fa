import type { RunResult } from "../metrics/result.js";
import type { Scenario } from "../scenario/scenario.js";
import { toYaml } from "../scenario/write.js";
import { toHtml } from "./render/html.js";
import { type Format, render } from "./render.js";
import { runReport } from "./views/run.js";

/** The result of `run` or `solve`, as the command prints it or as its HTML page. */
export async function renderRun(scenario: Scenario, result: RunResult, format: Format | "html"): Promise<string> {
  const report = runReport(scenario, result, { yaml: toYaml(scenario) });
  return format === "html" ? toHtml(report) : render(report, format);
}
