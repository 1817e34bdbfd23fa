const LISTED_CHOICES = 12;
const COMPARED_LENGTH = 60;

/** The one spelling of a keyword: `Close In`, ` close-in ` and `CLOSE_IN` are all `close_in`. */
export function foldKeyword(text: string): string {
  return text
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** Edits between two names, with a swap of neighbouring letters counted as one. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
      }
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length];
}

/** The valid name that was most likely meant, if any is close. */
export function nearestName(typed: string, names: Iterable<string>): string | undefined {
  const folded = foldKeyword(typed).slice(0, COMPARED_LENGTH);
  const allowed = Math.max(2, Math.floor(folded.length * 0.4));
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const name of names) {
    const other = foldKeyword(name).slice(0, COMPARED_LENGTH);
    const edits = editDistance(folded, other);
    const partOf = Math.min(folded.length, other.length) >= 3 && (other.includes(folded) || folded.includes(other));
    const close = edits <= allowed && edits < Math.max(folded.length, other.length);
    if ((close || partOf) && edits < least) [best, least] = [name, edits];
  }
  return best;
}

/** `unknown weapon "sper". Did you mean "spear"?`, or the choices when none is close. */
export function unknownName(kind: string, typed: string, names: Iterable<string>): string {
  const known = [...names];
  const start = `unknown ${kind} "${typed}".`;
  const nearest = nearestName(typed, known);
  if (nearest !== undefined) return `${start} Did you mean "${nearest}"?`;
  if (known.length === 0) return `${start} There are none here.`;
  const rest = known.length > LISTED_CHOICES ? ` and ${known.length - LISTED_CHOICES} more` : "";
  return `${start} Choose from ${known.slice(0, LISTED_CHOICES).join(", ")}${rest}.`;
}
