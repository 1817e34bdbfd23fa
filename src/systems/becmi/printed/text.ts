/** One roll as it is printed: `1d6`, `2-7` or `3`. */
export const ROLL = "(?:\\d*[dк](?:\\d+|%)|\\d+(?:(?: ?- ?| to )\\d+(?![\\ddк]))?)(?!%|\\.?\\d)";
export const NONE = /^(?:-*|nil|none|n\/?a)$/i;

/** Typographic dashes, quotes and spaces as a keyboard has them. The length stays, so offsets hold. */
export function plain(text: string): string {
  const dashed = text.replace(/[\u2010-\u2015−]/g, "-").replace(/[^\S\n]/g, " ");
  const quoted = dashed.replace(/[‘’′´]/g, "'").replace(/[“”″]/g, '"');
  return quoted.replaceAll("×", "x");
}

/** The text with all that is in brackets blanked out, at the same length. */
export function maskBrackets(text: string): string {
  return text.replace(/[([](?:[^()[\]]|[([][^()[\]]*[)\]])*[)\]]/g, (found) => `(${"_".repeat(found.length - 2)}]`);
}

/** Splits at the separators that stand outside brackets. */
export function split(text: string, separator: RegExp): string[] {
  const cuts = [...maskBrackets(text).matchAll(new RegExp(separator, "gi"))];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index).trim()).filter(Boolean);
}

/** A number as a number, and dice as a sheet writes them. */
export function amount(text: string): string | number {
  const tight = text.toLowerCase().replace(" to ", "-").replaceAll(" ", "");
  return /^[-+]?\d+$/.test(tight) ? Number(tight) : tight;
}
