import { eastAsianWidth } from "get-east-asian-width";

/** Control characters, what is no character at all, line separators, and the marks that reverse what follows. */
const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const PRINTABLE_ASCII = /^[ -~]*$/;

/** Spells out each character that a terminal would obey or XML would refuse. Line breaks and tabs stay. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function harmlessLine(text: string): string {
  return harmless(text.replace(/\r?\n|\t/g, " "));
}

/** For HTML and XML, in text or inside quotes. */
export function escapeMarkup(text: string): string {
  return harmless(text).replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[mark]};`);
}

/** Terminal columns. */
export function widthOf(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  let width = 0;
  for (const letter of text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")) width += eastAsianWidth(letter.codePointAt(0) ?? 0);
  return width;
}

/** The start of a text that fits in `width` columns. */
export function head(text: string, width: number): string {
  let kept = "";
  let used = 0;
  for (const letter of text) {
    used += widthOf(letter);
    if (used > width) break;
    kept += letter;
  }
  return kept;
}

/** Pads or shortens a name to exactly `width` columns. */
export function fitted(name: string, width: number): string {
  const line = harmlessLine(name);
  const shown = widthOf(line) > width ? `${head(line, width - 1)}…` : line;
  return shown + " ".repeat(width - widthOf(shown));
}

/** The width of a column of names, up to `most`. */
export function widest(names: readonly string[], most: number): number {
  return Math.min(
    most,
    names.reduce((width, name) => Math.max(width, widthOf(harmlessLine(name))), 1),
  );
}
