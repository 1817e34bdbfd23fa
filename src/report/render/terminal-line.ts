import { type Paint, type Span, spansOf, spanText, type Text } from "../document.js";
import { harmlessLine, head, widthOf } from "../text.js";

/** Harmless text in one style. The style is an SGR code, or empty for plain text. */
export interface Run {
  readonly text: string;
  readonly style: string;
  /** Wraps as one word, as a figure, its interval or a command does. */
  readonly whole?: boolean;
}

export type Line = readonly Run[];

export const BOLD = "1";
export const DIM = "2";
const CODE = "36";

export const PAINT_STYLES: Readonly<Record<Paint | "warning" | "info", string>> = {
  0: "38;5;33",
  1: "38;5;208",
  accent: "35",
  neutral: "",
  faint: DIM,
  good: "32",
  bad: "31",
  warning: "33",
  info: DIM,
};

function styleOf(span: Span, base: string): string {
  if (typeof span === "string" || "link" in span) return base;
  if ("painted" in span) return PAINT_STYLES[span.paint];
  if ("badge" in span) return PAINT_STYLES[span.tone];
  if ("code" in span) return CODE;
  return "strong" in span ? BOLD : DIM;
}

export function toLine(text: Text, base = ""): Line {
  return spansOf(text).map((span) => ({
    text: harmlessLine(spanText(span)),
    style: styleOf(span, base),
    whole: typeof span !== "string" && "code" in span,
  }));
}

export function lineWidth(line: Line): number {
  return line.reduce((width, run) => width + widthOf(run.text), 0);
}

export function spaces(count: number): Run {
  return { text: " ".repeat(Math.max(0, count)), style: "" };
}

/** Words, each with the spaces that follow it. A word may change style part way. */
function wordsOf(line: Line): Run[][] {
  const words: Run[][] = [];
  for (const { text, style, whole } of line) {
    for (const piece of text.match(whole ? /.+/g : /[^ ]+ *| +/g) ?? []) {
      const last = words.at(-1);
      if (last && !last[last.length - 1].text.endsWith(" ")) last.push({ text: piece, style, whole });
      else words.push([{ text: piece, style, whole }]);
    }
  }
  return words;
}

function trimmed(line: Line): Line {
  const end = line.findLastIndex((run) => run.text.trim() !== "");
  return line.slice(0, end + 1).map((run, index) => (index === end ? { ...run, text: run.text.trimEnd() } : run));
}

export function longestWord(line: Line): number {
  return wordsOf(line).reduce((most, word) => Math.max(most, lineWidth(trimmed(word))), 0);
}

/** Breaks between words, and inside a word only when it is wider than a whole line. */
export function wrap(line: Line, width: number): Line[] {
  if (lineWidth(line) <= width) return [line];
  const lines: Run[][] = [[]];
  let used = 0;
  const breakLine = (): void => {
    lines.push([]);
    used = 0;
  };
  for (const word of wordsOf(line)) {
    if (used > 0 && used + lineWidth(trimmed(word)) > width) breakLine();
    for (let { text, style, whole } of word) {
      // A command that is cut could not be pasted, so the terminal is left to fold it.
      while (
        !(whole && text.trim().includes(" ") && style === CODE) &&
        text.trim() !== "" &&
        used + widthOf(text.trimEnd()) > Math.max(2, width)
      ) {
        const start = head(text, Math.max(2, width) - used);
        lines[lines.length - 1].push({ text: start, style });
        text = text.slice(start.length);
        breakLine();
      }
      lines[lines.length - 1].push({ text, style });
      used += widthOf(text);
    }
  }
  return lines.map(trimmed);
}

export function printLine(line: Line, colour: boolean): string {
  return trimmed(line)
    .map(({ text, style }) => (colour && style && text.trim() ? `\x1b[${style}m${text}\x1b[0m` : text))
    .join("");
}
