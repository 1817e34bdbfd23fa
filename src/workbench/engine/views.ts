import { comparisonOf } from "../../experiments/compare.js";
import { type SweepPlan, sweepResult } from "../../experiments/sweep.js";
import type { Tally } from "../../metrics/tally.js";
import { type Block, paragraph, type Report, warningNotices } from "../../report/document.js";
import { toCsv } from "../../report/render/csv.js";
import { blocksToHtml, drawChart, toHtml } from "../../report/render/html.js";
import { escapeMarkup } from "../../report/text.js";
import { compareReport } from "../../report/views/compare.js";
import { caveatNotice } from "../../report/views/parts.js";
import { runReport, runSections } from "../../report/views/run.js";
import { sweepReport } from "../../report/views/sweep.js";
import type { Scenario } from "../../scenario/scenario.js";
import { toYaml } from "../../scenario/write.js";
import { summarise } from "../../simulate/results.js";

/** The trials played so far. With a pinned scenario, the tally holds that one's too, from the same trial numbers. */
export interface Played {
  readonly scenario: Scenario;
  readonly tally: Tally;
  readonly pinned?: Scenario;
}

/** What a report is made from, as plain data that a worker can be sent. */
export type View =
  | ({ readonly kind: "run" } & Played)
  | ({ readonly kind: "compare" } & Required<Played>)
  | { readonly kind: "sweep"; readonly plan: SweepPlan; readonly tallies: readonly Tally[] };

function reportOf(view: View, standsAlone: boolean): Report {
  const source = (scenario: Scenario): { yaml?: string } => (standsAlone ? { yaml: toYaml(scenario) } : {});
  switch (view.kind) {
    case "run":
      return runReport(view.scenario, summarise(view.scenario, view.tally), source(view.scenario));
    case "compare":
      return compareReport(
        { pair: [view.pinned, view.scenario], comparison: comparisonOf(view.pinned, view.scenario, view.tally) },
        { names: ["the pinned fight", "the fight as it is now"] },
      );
    case "sweep":
      return sweepReport(view.plan.scenario, sweepResult(view.plan, view.tallies), source(view.plan.scenario));
  }
}

/** The scoreboard has told the verdict and who wins, so the page leads with what it has not. */
function runBlocks({ scenario, tally }: Played): Block[] {
  const result = summarise(scenario, tally);
  const [outcome, rounds, curves, ...rest] = runSections(scenario, result);
  const description = scenario.description ? [paragraph({ muted: scenario.description })] : [];
  const warnings = warningNotices(runReport(scenario, result));
  return [...warnings, ...description, caveatNotice(scenario), rounds, curves, outcome, ...rest];
}

/** A report as markup for the page. */
export async function draw(view: View): Promise<string> {
  if (view.kind === "run") return blocksToHtml(runBlocks(view), drawChart);
  const report = reportOf(view, false);
  const { verdict, subtitle = "", blocks } = report;
  const heading = `<p class="verdict info">${escapeMarkup(verdict)}</p><p class="muted">${escapeMarkup(subtitle)}</p>`;
  return heading + (await blocksToHtml([...warningNotices(report), ...blocks], drawChart));
}

export async function reportFile({ view, format }: { view: View; format: "csv" | "html" }): Promise<string> {
  const report = reportOf(view, true);
  return format === "csv" ? toCsv(report.csv) : toHtml(report);
}
