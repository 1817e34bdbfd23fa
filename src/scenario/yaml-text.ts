import { type Document, isScalar, visit } from "yaml";
import { LIMITS } from "../diagnostics/limits.js";

/** A mistake in the YAML itself. */
export interface Slip {
  readonly offset: number;
  readonly message: string;
}

/** Undoes what editors, chats and web pages do to text. Lines and columns stay as an editor shows them. */
export function cleanText(text: string): string {
  return text
    .replace(/[\ufeff\u200b]/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[\u00a0\u2007\u202f]/g, " ");
}

export function isOversized(text: string): boolean {
  return text.length > LIMITS.fileBytes || new TextEncoder().encode(text).length > LIMITS.fileBytes;
}

/** What keeps a text from being YAML at all. */
export function unreadable(text: string): Slip | undefined {
  if (text.includes("\0")) {
    return { offset: 0, message: "this is not UTF-8 text; it looks like UTF-16. Save it with the encoding UTF-8." };
  }
  const fence = /^(```|~~~)/m.exec(text);
  return fence
    ? { offset: fence.index, message: `this is a Markdown fence. Delete the lines that start with ${fence[1]}.` }
    : undefined;
}

export const NOT_FOR_BANG =
  "YAML reads `!` as the start of a tag. Write `not`, as in `not holding`, or put a name in quotes.";

export const HYPHEN_FOR_DASH = "a list item starts with a plain hyphen and a space: `- `.";

/** Habits that break YAML, by the look of the line. The first group ends where the habit starts. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^( *)\t/, "a tab is used for indentation, which YAML forbids. Indent with spaces."],
  [/^()(<{7}|={7}|>{7})/, "this is the mark of a merge conflict. Keep one version, and delete the marks."],
  [/^( *)[–—•*−] /, HYPHEN_FOR_DASH],
  [/^( *-)[\p{L}{]/u, "put a space after the hyphen that starts a list item."],
  [/^([ -]*[\p{L}_][\p{L}\p{N}_ -]*:)[^\s/]/u, "put a space after the colon."],
  [/^([ -]*[\p{L}_][\p{L}\p{N}_]* *)=[^:]*$/u, "a key and its value are joined by a colon and a space, not by `=`."],
  [/^( *)\/\//, "a comment starts with `#`."],
  [/^(.*?\bwhen: *)!/i, NOT_FOR_BANG],
  [/^(.*?\bwhen:.*? )in *[[(]/i, "a condition has no `in`. Write `distance == long or distance == far`."],
  [/^(.*?[{,] *\w+: *)[-+\d]+ *\[/, 'inside { }, a value with a square bracket goes in quotes, as in "6 [13]".'],
  [/^(.*?[:,[-] *)[“”‘’„]/, 'YAML does not take curly quotes for quotes. Use straight ones: "…".'],
];

const NEEDS_QUOTES = "Text that holds `: ` or starts with a symbol goes in quotes.";

const MISALIGNED =
  "this line does not line up with its neighbours. Keys of one mapping, or items of one list, are indented alike.";

/** By the parser's code and message. */
const PLAIN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^TAB_AS_INDENT/, HABITS[0][1]],
  [/^BAD_INDENT|item without -|seq-item-ind|block sequence may not/i, MISALIGNED],
  [/^BLOCK_AS_IMPLICIT_KEY/, `a second colon starts another key here. ${NEEDS_QUOTES}`],
  [/^MULTILINE_IMPLICIT_KEY|followed by map values/, "this line has no `key: value`, or is not indented enough."],
  [/^BAD_SCALAR_START/, `a value cannot start with this character. ${NEEDS_QUOTES}`],
  [/^BAD_DQ_ESCAPE/, "inside double quotes a backslash starts an escape. Use single quotes, or `/` in a file's path."],
  [/at node end/, 'more follows a closing quote or bracket. Put the whole value in "double quotes".'],
  [/Missing , (or :|between)|not allowed within flow/, `a comma is missing inside these brackets. ${NEEDS_QUOTES}`],
];

const LONGEST_LINE = 400;

const CLOSERS: Readonly<Record<string, string>> = { "[": "]", "{": "}", '"': '"', "'": "'" };

/** The parser notices a missing closer where it gives up, which may be the end of the file. */
function unclosed(text: string, document: Document.Parsed, noticed: number): Slip | undefined {
  let slip: Slip | undefined;
  visit(document, {
    Value(_, node): void {
      const [start, end] = node.range ?? [0, 0];
      const closer = CLOSERS[text[start]];
      const opens = isScalar(node) ? node.type?.startsWith("QUOTE") : node.flow;
      if (!opens || !closer || start > noticed || (end - start > 1 && text[end - 1] === closer)) return;
      const what = isScalar(node) ? "quote" : text[start];
      slip = {
        offset: start,
        message: `this ${what} is never closed. Add ${closer}, and indent any further lines inside it.`,
      };
    },
  });
  return slip;
}

/** The parser's first error in the words of a designer, with its cause where the line shows one. */
export function explainSyntax(text: string, document: Document.Parsed): Slip {
  const [error] = document.errors;
  const [offset] = error.pos;
  const lineStart = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const nextStart = text.indexOf("\n", offset) + 1;
  // A line that is no `key: value` continues the value above it, and the parser blames that one.
  const starts = error.code === "BLOCK_AS_IMPLICIT_KEY" && nextStart > 0 ? [lineStart, nextStart] : [lineStart];
  for (const start of starts) {
    const [line] = text.slice(start, start + LONGEST_LINE).split("\n");
    for (const [pattern, message] of HABITS) {
      const match = pattern.exec(line);
      if (match) return { offset: start + match[1].length, message };
    }
  }
  const [, message] = PLAIN_WORDS.find(([pattern]) => pattern.test(`${error.code} ${error.message}`)) ?? [];
  const runsOn = starts.length > 1 && !/:(\s|$)/.test(text.slice(offset, nextStart));
  const blamed = runsOn ? nextStart : offset;
  return (
    unclosed(text, document, offset) ?? {
      offset: blamed + (/^ */.exec(text.slice(blamed))?.[0].length ?? 0),
      message: runsOn ? MISALIGNED : (message ?? `this is not valid YAML. ${error.message}.`),
    }
  );
}
