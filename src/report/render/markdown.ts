import {
  type Block,
  columnLabel,
  type Log,
  plainText,
  type Report,
  type Span,
  spansOf,
  type Table,
  type Text,
  type Tone,
  tileSpans,
  warningNotices,
} from "../document.js";
import { escapeMarkup, harmless, harmlessLine } from "../text.js";

const TONE_LABELS: Readonly<Record<Tone, string>> = {
  info: "",
  good: "",
  warning: "**Warning:** ",
  bad: "**Problem:** ",
};

/** An underscore inside a word is no markup, and metric names read better without the backslashes. */
const MARKUP = /[\\`*[\]<>|~&#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

function escaped(text: string): string {
  // The comment keeps GitHub from calling the user whom a name such as `@boss` happens to match.
  return harmlessLine(text).replace(MARKUP, "\\$&").replaceAll("@", "@<!---->");
}

/** More backticks than the text has in a row. */
function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(text: string, inTable: boolean): string {
  const line = harmlessLine(text);
  const fence = fenceFor(line, 1);
  const space = line.includes("`") ? " " : "";
  return line && fence + space + (inTable ? line.replaceAll("|", "\\|") : line) + space + fence;
}

function span(piece: Span, inTable: boolean): string {
  if (typeof piece === "string") return escaped(piece);
  if ("code" in piece) return codeSpan(piece.code, inTable);
  if ("strong" in piece) return piece.strong.trim() && `**${escaped(piece.strong.trim())}**`;
  return escaped(plainText([piece]));
}

function inline(text: Text, inTable = false): string {
  return spansOf(text)
    .map((piece) => span(piece, inTable))
    .join("");
}

/** At the start of a line, a name such as `1.` or `- x` would open a list. */
function line(text: Text): string {
  return inline(text)
    .trimStart()
    .replace(/^(\d+(?=[.)](?: |$))|(?=[-+=]))/, "$1\\");
}

function table({ columns, rows }: Table): string {
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return [
    row(columns.map((column) => escaped(columnLabel(column)))),
    row(columns.map((column) => (typeof column === "string" ? "---" : "---:"))),
    ...rows.map((cells) => row(cells.map((cell) => inline(cell, true)))),
  ].join("\n");
}

function fenced(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${harmless(text).trimEnd()}\n${fence}`;
}

function log({ parts }: Log, level: number): string[] {
  return parts.flatMap(({ heading, title, lines }) => [
    ...(heading === undefined ? [] : [`${"#".repeat(level)} ${inline(heading)}`]),
    inline([{ strong: title }]),
    lines.map(({ text, detail }, index) => `${detail && index > 0 ? "  " : ""}- ${line(text)}`).join("\n"),
  ]);
}

function paragraphs(block: Block, level: number): string[] {
  const inner = (blocks: readonly Block[]): string[] => blocks.flatMap((one) => paragraphs(one, level + 1));
  switch (block.kind) {
    case "section": {
      const body = inner(block.blocks);
      return body.length > 0 ? [`${"#".repeat(level)} ${inline(block.title)}`, ...body] : [];
    }
    case "paragraph":
      return [line(block.text)];
    case "notice":
      return [`> ${TONE_LABELS[block.tone]}${line(block.text)}`];
    case "list":
      return [block.items.map((item) => `- ${line(item)}`).join("\n")];
    case "tiles":
      return [block.tiles.map((tile) => `- ${line([`${tile.label}: `, ...tileSpans(tile)])}`).join("\n")];
    case "table":
      return [table(block)];
    case "chart":
      return [inline([{ strong: block.title }]), table(block.table)];
    case "code":
      return [fenced(block.text, block.language)];
    case "details":
      return [
        `<details><summary>${escapeMarkup(harmlessLine(plainText(block.summary)))}</summary>`,
        ...inner(block.blocks),
        "</details>",
      ];
    case "log":
      return log(block, level);
    case "terms":
      return [block.terms.map(({ term, meaning }) => `- ${line(term)}: ${inline(meaning)}`).join("\n")];
    case "grid":
      return block.blocks.flatMap((one) => paragraphs(one, level));
    case "page":
      return block.otherwise.flatMap((one) => paragraphs(one, level));
  }
}

/** GitHub's Markdown, fit for a pull request or a job summary. */
export function toMarkdown(report: Report): string {
  const parts = [
    `## ${escaped(report.title)}`,
    inline([{ strong: report.verdict }]),
    line(report.subtitle ?? ""),
    ...[...warningNotices(report), ...report.blocks].flatMap((block) => paragraphs(block, 3)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
