import { type Block, type Log, type LogLine, type Report, type Text, type Tone, tileSpans } from "../document.js";
import { harmless } from "../text.js";
import {
  BOLD,
  DIM,
  type Line,
  lineWidth,
  PAINT_STYLES,
  printLine,
  type Run,
  spaces,
  toLine,
  wrap,
} from "./terminal-line.js";
import { tableLines } from "./terminal-table.js";

const NARROWEST = 40;
const WIDEST = 100;
const INDENT = 2;

const TONE_LABELS: Readonly<Record<Tone, string>> = { info: "", good: "", warning: "Warning: ", bad: "Problem: " };

export interface TerminalOptions {
  /** The terminal's columns: 80 by default, and no more than 100 are used. */
  readonly width?: number;
  /** Whether to use ANSI colours. */
  readonly colour?: boolean;
}

function indented(lines: readonly Line[]): Line[] {
  return lines.map((line) => [spaces(INDENT), ...line]);
}

/** Wraps text after a lead such as a bullet, with later lines under its start. */
function hanging(lead: Run, text: Text, width: number, style = ""): Line[] {
  const gap = spaces(lead.text.length);
  return wrap(toLine(text, style), width - lead.text.length).map((line, index) => [index > 0 ? gap : lead, ...line]);
}

function separated(groups: readonly (readonly Line[])[]): Line[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? [[], ...lines] : lines));
}

function titled(title: Text, body: readonly Line[], width: number): Line[] {
  return body.length > 0 ? [...wrap(toLine(title, BOLD), width), ...body] : [];
}

/** A line that wraps goes on further in, so that it does not pass for the next. */
function logLine({ text, detail, paint }: LogLine, width: number): Line[] {
  const indent = detail ? 2 * INDENT + 2 : INDENT;
  const line = toLine(text, detail || paint === undefined ? "" : PAINT_STYLES[paint]);
  const lines = lineWidth(line) + indent <= width ? [line] : wrap(line, width - indent - INDENT);
  return lines.map((part, index) => [spaces(indent + (index > 0 ? INDENT : 0)), ...part]);
}

function logLines({ parts }: Log, width: number): Line[] {
  return separated(
    parts.flatMap(({ heading, title, lines }) => [
      heading === undefined ? [] : wrap(toLine(`== ${heading} ==`, BOLD), width),
      titled(
        title,
        lines.flatMap((line) => logLine(line, width)),
        width,
      ),
    ]),
  );
}

function allLines(blocks: readonly Block[], width: number): Line[] {
  return separated(blocks.map((block) => linesOf(block, width)));
}

function linesOf(block: Block, width: number): Line[] {
  const inner = width - INDENT;
  switch (block.kind) {
    case "section":
      return titled(block.title, allLines(block.blocks, width), width);
    case "paragraph":
      return wrap(toLine(block.text), width);
    case "notice": {
      const style = PAINT_STYLES[block.tone];
      const label = TONE_LABELS[block.tone];
      return hanging({ text: label, style }, block.text, width, label ? "" : style);
    }
    case "list":
      return block.items.flatMap((item) => hanging({ text: "  - ", style: DIM }, item, width));
    case "tiles":
      return indented(
        tableLines({ columns: ["", ""], rows: block.tiles.map((tile) => [tile.label, tileSpans(tile)]) }, inner),
      );
    case "table":
      return indented(tableLines(block, inner));
    case "chart": {
      const body = block.drawing?.(inner).map((text) => toLine(text)) ?? tableLines(block.table, inner);
      return titled(block.title, indented(body), width);
    }
    case "code":
      return harmless(block.text.trimEnd())
        .split("\n")
        .map((text) => [{ text, style: "" }]);
    case "log":
      return logLines(block, width);
    case "terms":
      return block.terms.flatMap(({ term, meaning }) => [
        ...hanging(spaces(INDENT), term, width),
        ...hanging(spaces(3 * INDENT), meaning, width),
      ]);
    case "grid":
      return allLines(block.blocks, width);
    case "page":
      return allLines(block.otherwise, width);
    case "details":
      return [];
  }
}

/** The short form of a report. It leaves out the warnings, which belong on standard error. */
export function toTerminal(report: Report, options: TerminalOptions = {}): string {
  const width = Math.max(NARROWEST, Math.min(WIDEST, options.width ?? 80));
  const toneStyle = report.tone && report.tone !== "info" ? `${BOLD};${PAINT_STYLES[report.tone]}` : BOLD;
  const heading: Text = [{ strong: report.title }, "  ", { muted: report.subtitle ?? "" }];
  const lines = separated([
    wrap(toLine(heading), width),
    wrap(toLine(report.verdict, toneStyle), width),
    allLines(report.blocks, width),
  ]);
  return `${lines.map((line) => printLine(line, options.colour ?? false)).join("\n")}\n`;
}
