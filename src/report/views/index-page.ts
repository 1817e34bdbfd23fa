import { isAboutInput } from "../../experiments/before-play.js";
import type { RunResult } from "../../metrics/result.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type Block, type Csv, notice, paragraph, type Report, section, tiles } from "../document.js";
import { plural } from "../figures.js";
import { caveatNotice, subtitleOf } from "./parts.js";
import { headlineTiles } from "./run.js";
import { RUN_COLUMNS, runCsv, runJson } from "./run-data.js";
import { verdictOf } from "./verdict.js";

export interface IndexedRun {
  readonly scenario: Scenario;
  readonly result: RunResult;
  /** The name of its own page, which lies beside the index. */
  readonly file?: string;
}

function entry({ scenario, result, file }: IndexedRun): Block {
  const warnings = result.warnings.length > 0 ? ` · ${plural(result.warnings.length, "warning")}` : "";
  return section(
    file ? [{ link: result.scenario, file }] : result.scenario,
    paragraph({ muted: subtitleOf(scenario, result.trials) + warnings }),
    paragraph(verdictOf(scenario, result)),
    ...result.warnings.filter(isAboutInput).map(({ message }) => notice("warning", message)),
    tiles(headlineTiles(scenario, result)),
  );
}

/** The page that leads to the reports of several scenarios. */
export function indexReport(runs: readonly IndexedRun[]): Report {
  const systems = new Set(runs.map(({ scenario }) => scenario.system));
  return {
    title: plural(runs.length, "fight"),
    verdict: "Each name leads to its full report.",
    blocks: [
      ...runs.map(entry),
      section("What was assumed", ...[...systems].map((system) => caveatNotice({ system }))),
    ],
    json: runs.map(({ result }) => runJson(result)),
    get csv(): Csv {
      return { columns: RUN_COLUMNS, rows: runs.flatMap(({ result }) => runCsv(result).rows) };
    },
  };
}
