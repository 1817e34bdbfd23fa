import type { CheckResult } from "../../experiments/check.js";
import type { Finding } from "../../experiments/check-findings.js";
import { UNDEFINED } from "../../stats/figure.js";
import type { Csv, CsvCell } from "../document.js";
import { FIGURE_COLUMNS, figureCsv } from "../figures.js";
import { standingOf } from "./check-words.js";

function findingCells(finding: Finding): CsvCell[] {
  const { min = null, max = null } = finding.kind === "expect" ? finding : {};
  const { change = UNDEFINED, tolerance = null } = finding.kind === "drift" ? finding : {};
  const { found = UNDEFINED, trials = null } = finding.kind === "gone" ? {} : finding;
  const baseline = "baseline" in finding ? finding.baseline.value : null;
  const { kind, metric, status } = finding;
  return [kind, metric, status, ...figureCsv(found), trials, min, max, baseline, tolerance, ...figureCsv(change)];
}

/** A row for each finding, and one with no metric for a scenario that is new, gone or not given. */
export function checkCsv({ scenarios }: CheckResult): Csv {
  const limits = ["min", "max", "baseline", "tolerance", "change", "change_low", "change_high"];
  const columns = ["file", "scenario", "kind", "metric", "status", ...FIGURE_COLUMNS, "trials", ...limits];
  const rows = scenarios.flatMap((check) => {
    const ofScenario = standingOf(check) ? [[check.standing, null, check.standing === "gone" ? "fail" : "warn"]] : [];
    return [...ofScenario, ...check.findings.map(findingCells)].map((cells) => {
      const row = [check.file, check.scenario, ...cells];
      return columns.map((_, index) => row[index] ?? null);
    });
  });
  return { columns, rows };
}
