import { comparisonOf } from "../../experiments/compare.js";
import type { MatrixResult } from "../../experiments/matrix.js";
import type { Tally } from "../../metrics/tally.js";
import type { Options } from "../../records/options.js";
import { type Block, type Report, spansOf, warningNotices } from "../../report/document.js";
import { toCsv } from "../../report/render/csv.js";
import { blocksToHtml, drawChart, toHtml } from "../../report/render/html.js";
import type { ReportSource } from "../../report/source.js";
import { escapeMarkup } from "../../report/text.js";
import type { Roster, Scenario } from "../../scenario/scenario.js";
import { toYaml } from "../../scenario/write.js";
import { summarise } from "../../simulate/results.js";
import { type Answer, withoutFlags } from "./answers.js";
import { matrixHtml } from "./duel-table.js";
import { recordOf } from "./questions.js";

/** The trials played so far. With a pinned scenario, the tally holds that one's too, from the same trial numbers. */
export interface Played {
  readonly scenario: Scenario;
  readonly tally: Tally;
  readonly pinned?: Scenario;
}

/** What a report is made from, as plain data that a worker can be sent. A run is sent as it is being tallied. */
export type View = ({ readonly name: "run" | "compare" } & Played) | Answer;

export interface DrawingWanted {
  readonly view: View;
  /** The scenario's, for the commands that a report names. */
  readonly file: string;
}

const NAMES = ["the pinned fight", "the fight as it is now"] as const;

function outcomeOf(view: View): Pick<Answer, "input" | "result"> {
  if (!("tally" in view)) return view;
  const { name, scenario, tally, pinned } = view;
  return name === "compare" && pinned
    ? { input: [pinned, scenario], result: comparisonOf(pinned, scenario, tally) }
    : { input: scenario, result: summarise(scenario, tally) };
}

async function reportOf(view: View, source: ReportSource): Promise<Report> {
  const { input, result } = outcomeOf(view);
  return (await recordOf(view.name)).report(input, result, { names: NAMES, ...source });
}

/** The blocks as a page has them, less the command that repeats the run: that would need the page's edits saved. */
function pageBlocks(blocks: readonly Block[], options: Options): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.kind === "page") return pageBlocks(block.build(), options);
    if (block.kind === "section") {
      return block.id === "repeat" ? [] : [{ ...block, blocks: pageBlocks(block.blocks, options) }];
    }
    if (block.kind !== "notice" && block.kind !== "paragraph") return [block];
    const text = spansOf(block.text).map((span) => (typeof span === "string" ? withoutFlags(span, options) : span));
    return [{ ...block, text }];
  });
}

/** The scoreboard has told the verdict and who wins, so the page leads with what it has not. */
function afterScoreboard(blocks: readonly Block[]): Block[] {
  const place = (id: string): number => blocks.findIndex((block) => block.kind === "section" && block.id === id);
  const [outcome, curves] = [place("outcome"), place("curves")];
  const ordered = blocks.toSpliced(outcome, 1).toSpliced(Math.max(outcome, curves), 0, blocks[outcome]);
  return ordered.filter(({ kind }) => kind !== "tiles");
}

/** A report as markup for the page. */
export async function draw({ view, file }: DrawingWanted): Promise<string> {
  const report = await reportOf(view, { invocation: { command: view.name, operands: [file], flags: [] } });
  const blocks = pageBlocks([...warningNotices(report), ...report.blocks], (await recordOf(view.name)).options);
  if ("tally" in view && view.name === "run") return blocksToHtml(afterScoreboard(blocks), drawChart);
  const { verdict, subtitle = "", tone = "info" } = report;
  const heading = `<p class="verdict ${tone}">${escapeMarkup(verdict)}</p><p class="muted">${escapeMarkup(subtitle)}</p>`;
  if (view.name !== "matrix") return heading + (await blocksToHtml(blocks, drawChart));
  return heading + (await matrixHtml(blocks, view.subject as Roster, view.result as MatrixResult));
}

export async function reportFile({ view, format }: { view: View; format: "csv" | "html" }): Promise<string> {
  const subject = "tally" in view ? view.scenario : view.subject;
  const report = await reportOf(view, view.name === "compare" ? {} : { yaml: toYaml(subject) });
  return format === "csv" ? toCsv(report.csv) : toHtml(report);
}
