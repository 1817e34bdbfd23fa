/** A stretch of text, and what takes its place. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

export function insertion(at: number, insert: string): Splice {
  return { from: at, to: at, insert };
}

/** The splices may not overlap. Those at one place go in in the order given. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let [result, done] = ["", 0];
  for (const { from, to, insert } of splices.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(done, from) + insert;
    done = to;
  }
  return result + text.slice(done);
}

/** The one splice that makes `after` of `before`. */
export function spliceBetween(before: string, after: string): Splice {
  const [from, tail] = commonEnds(before, after, (a, b) => a === b);
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** How many items two sequences share at their start, and how many others at their end. */
export function commonEnds<A, B>(a: ArrayLike<A>, b: ArrayLike<B>, same: (a: A, b: B) => boolean): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && same(a[head], b[head])) head++;
  while (head + tail < most && same(a[a.length - 1 - tail], b[b.length - 1 - tail])) tail++;
  return [head, tail];
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

/** A line break, and the spaces up to the column of `offset`. */
export function newLineAt(text: string, offset: number): string {
  return `\n${" ".repeat(columnOf(text, offset))}`;
}

/** Moves every line but the first to the right, or with a negative number to the left. */
export function indented(lines: string, spaces: number): string {
  return lines.replace(/\n( *)(?=\S)/g, (_, old: string) => `\n${" ".repeat(Math.max(0, old.length + spaces))}`);
}

export function commentedOut(lines: string): string {
  return lines.replace(/^( *)(?=[^\s#])/gm, "$1# ");
}
