import type { Paint, Span, Text } from "../document.js";
import { fitted, widest, widthOf } from "../text.js";

const LEVELS = " ▁▂▃▄▅▆▇█";
const STEPS = LEVELS.length - 1;
const NAME_WIDTH = 22;
const WIDEST_CELL = 4;
/** A long curve skips rounds to fit, down to this many columns. */
const LEAST_ROOM = 34;
const LONGEST_STACK = 44;

export interface Spark {
  readonly name: string;
  readonly paint: Paint;
  readonly values: readonly number[];
  /** The values of an empty column and of a full one. */
  readonly bottom: number;
  readonly top: number;
  /** Printed after the drawing. */
  readonly note?: string;
}

/** Without colour, the shade is all that tells one part of a bar from another. */
function glyphOf(paint: Paint): string {
  return paint === 1 ? "▒" : paint === "neutral" ? "=" : paint === "faint" ? "·" : "█";
}

/** A line for each row, whose bar is made of one stretch for each part, and then a key to the parts. */
export function stackedBars(
  rows: readonly { readonly label: string; readonly note: string }[],
  parts: readonly Pick<Spark, "name" | "paint" | "values">[],
  width: number,
): Text[] {
  const [labelWidth, noteWidth] = (["label", "note"] as const).map((key) =>
    widest(
      rows.map((row) => row[key]),
      NAME_WIDTH,
    ),
  );
  const totals = rows.map((_, row) => parts.reduce((sum, { values }) => sum + values[row], 0));
  const scale = Math.min(LONGEST_STACK, width - labelWidth - noteWidth - 4) / Math.max(Number.EPSILON, ...totals);
  const lines = rows.map(({ label, note }, row): Text => {
    let [sum, drawn] = [0, 0];
    const stretches = parts.map(({ paint, values }): Span => {
      sum += values[row];
      const length = Math.round(sum * scale) - drawn;
      drawn += length;
      return { painted: glyphOf(paint).repeat(length), paint };
    });
    return [
      fitted(label, labelWidth),
      "  ",
      note.padStart(noteWidth),
      "  ",
      ...stretches,
      drawn === 0 && sum > 0 ? "▏" : "",
    ];
  });
  const room = Math.max(3, Math.floor(width / parts.length) - 4);
  const key = parts.flatMap(({ name, paint }): Span[] => [
    { painted: glyphOf(paint), paint },
    ` ${fitted(name, widest([name], room))}  `,
  ]);
  return [...lines, key];
}

/** A stretch of a bar from `from` to `to`, both as shares of `width`. Anything above nothing leaves a mark. */
export function textBar(from: number, to: number, width: number, paint: Paint): Span[] {
  const start = Math.min(width - 1, Math.round(from * width));
  const length = Math.round(to * width) - start;
  const bar = length > 0 ? (paint === 1 ? glyphOf(paint) : "█").repeat(length) : to > from ? "▏" : "";
  return [" ".repeat(start), { painted: bar, paint }, " ".repeat(width - start - bar.length)];
}

/** Every so many labels, evenly spaced. */
function axisLine(labels: readonly string[], cell: number): string {
  const stride = Math.ceil((widest(labels.slice(0, -1), NAME_WIDTH) + 1) / cell);
  return labels.map((label, index) => (index % stride === 0 ? label.padEnd(stride * cell) : "")).join("");
}

/** Small columns for each series, over a line of labels. */
export function sparklines(sparks: readonly Spark[], labels: readonly string[], width: number): Text[] {
  const nameWidth = widest(
    sparks.map((spark) => spark.name),
    NAME_WIDTH,
  );
  const room = Math.max(
    LEAST_ROOM,
    width - nameWidth - 6 - Math.max(...sparks.map((spark) => widthOf(spark.note ?? ""))),
  );
  const stride = Math.ceil(labels.length / room);
  const kept = labels.map((_, index) => index).filter((index) => index % stride === 0);
  const cell = Math.min(WIDEST_CELL, Math.floor(room / kept.length));
  const lines = sparks.map(({ name, paint, values, note, bottom, top }): Text => {
    const columns = kept.map((index) => {
      const value = values[index] ?? bottom;
      const level = Math.min(STEPS, Math.round(((value - bottom) / (top - bottom)) * STEPS));
      const glyph = index < values.length && value !== 0 && level === 0 ? "." : LEVELS[level];
      return glyph.repeat(cell > 2 ? cell - 1 : cell).padEnd(cell);
    });
    return [fitted(name, nameWidth), "  ", { painted: columns.join(""), paint }, { muted: note ? ` ${note}` : "" }];
  });
  const axis = axisLine(
    kept.map((index) => labels[index]),
    cell,
  );
  return [...lines, [" ".repeat(nameWidth + 2), { muted: axis }]];
}
