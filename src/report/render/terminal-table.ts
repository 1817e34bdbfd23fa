import { columnLabel, type Table, type Text } from "../document.js";
import { DIM, type Line, lineWidth, longestWord, spaces, toLine, wrap } from "./terminal-line.js";

const GAP = 2;
/** A word longer than this may be cut to save a table's layout. */
const LONGEST_KEPT_WORD = 40;

function total(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width + GAP, -GAP);
}

function measure(rows: readonly Line[][], column: number, size: (line: Line) => number): number {
  return rows.reduce((most, row) => Math.max(most, size(row[column] ?? [])), 0);
}

/** Takes a column at a time from the widest that can spare one. */
function shrink(natural: readonly number[], least: readonly number[], room: number): number[] {
  const widths = natural.map((width) => Math.min(width, room));
  while (total(widths) > room) {
    const spare = widths.map((width, column) => (width > least[column] ? width : 0));
    if (Math.max(...spare) === 0) break;
    widths[spare.indexOf(Math.max(...spare))]--;
  }
  return widths;
}

/** Columns that cannot fit side by side go into further tables, each led by the first column again. */
function panels(least: readonly number[], room: number): number[][] {
  const groups = [[0]];
  for (let column = 1; column < least.length; column++) {
    const group = groups[groups.length - 1];
    if (group.length > 1 && total([...group, column].map((index) => least[index])) > room) groups.push([0, column]);
    else group.push(column);
  }
  return groups;
}

function rowLines(cells: readonly Line[], widths: readonly number[], right: readonly boolean[]): Line[] {
  const wrapped = cells.map((cell, column) => wrap(cell, widths[column]));
  return Array.from({ length: Math.max(...wrapped.map((lines) => lines.length)) }, (_, index) =>
    wrapped.flatMap((lines, column) => {
      const line = lines[index] ?? [];
      const slack = widths[column] - lineWidth(line);
      return right[column] ? [spaces(slack), ...line, spaces(GAP)] : [...line, spaces(slack + GAP)];
    }),
  );
}

function cellLine(cell: Text, isFigure: boolean): Line {
  return toLine(cell).map((run) => ({ ...run, whole: isFigure && run.text.length <= LONGEST_KEPT_WORD }));
}

export function tableLines({ columns, rows }: Table, room: number): Line[] {
  const right = columns.map((column) => typeof column !== "string");
  const body = rows.map((row) => row.map((cell, column) => cellLine(cell, right[column])));
  const heading = columns.map((column) => toLine(columnLabel(column), DIM));
  const all = heading.some((cell) => lineWidth(cell) > 0) ? [heading, ...body] : body;
  const natural = columns.map((_, column) => measure(all, column, lineWidth));
  // Any two columns must fit side by side.
  const kept = Math.min(LONGEST_KEPT_WORD, Math.floor((room - GAP) / 2));
  const words = columns.map((_, column) => Math.min(kept, measure(all, column, longestWord)));
  const unwrapped = words.map((word, column) => Math.max(word, Math.min(kept, measure(body, column, lineWidth))));
  // Prose wraps first, then figures, and the names that lead the rows never do.
  const roomy = words.map((word, column) => (right[column] || column === 0 ? unwrapped[column] : word));
  const least = total(roomy) <= room ? roomy : words.with(0, unwrapped[0]);
  return panels(least, room).flatMap((panel, index) => {
    const pick = <T>(items: readonly T[]): T[] => panel.map((column) => items[column]);
    // A wrapped column may need less than it was allowed.
    const widths = shrink(pick(natural), pick(least), room).map((allowed, at) =>
      measure(all, panel[at], (cell) => Math.max(...wrap(cell, allowed).map(lineWidth))),
    );
    const lines = all.flatMap((row) =>
      rowLines(
        pick(row).map((cell) => cell ?? []),
        widths,
        pick(right),
      ),
    );
    return index > 0 ? [[], ...lines] : lines;
  });
}
