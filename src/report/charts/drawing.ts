import { type Paint, plainText, type Span, type Text } from "../document.js";
import { fitted, widest, widthOf } from "../text.js";

const LEVELS = " ▁▂▃▄▅▆▇█";
const STEPS = LEVELS.length - 1;
const NAME_WIDTH = 22;
const WIDEST_CELL = 4;
/** A long curve may skip rounds to fit. A histogram may not, and has no more columns than this. */
const LEAST_ROOM = 34;

export interface Spark {
  readonly name: string;
  readonly paint: Paint;
  readonly values: readonly number[];
  /** The value of a full column. By default, the largest of all series. */
  readonly top?: number;
  /** Printed after the drawing. */
  readonly note?: string;
}

/** A stretch of a bar from `from` to `to`, both as shares of `width`. Anything above nothing leaves a mark. */
export function textBar(from: number, to: number, width: number, paint: Paint): Span[] {
  const start = Math.min(width - 1, Math.round(from * width));
  const length = Math.round(to * width) - start;
  const bar = length > 0 ? (paint === 1 ? "▓" : "█").repeat(length) : to > from ? "▏" : "";
  return [" ".repeat(start), { painted: bar, paint }, " ".repeat(width - start - bar.length)];
}

/** Every so many labels, evenly spaced. */
function axisLine(labels: readonly string[], cell: number): string {
  const stride = Math.ceil((widest(labels.slice(0, -1), NAME_WIDTH) + 1) / cell);
  return labels.map((label, index) => (index % stride === 0 ? label.padEnd(stride * cell) : "")).join("");
}

/** Small columns for each series, `height` lines tall, over a line of labels. */
export function sparklines(sparks: readonly Spark[], labels: readonly string[], width: number, height: number): Text[] {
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
  const largest = Math.max(Number.MIN_VALUE, ...sparks.flatMap((spark) => spark.values));
  const lines = sparks.flatMap(({ name, paint, values, note, top = largest }) =>
    Array.from({ length: height }, (_, fromTop): Text => {
      const below = (height - 1 - fromTop) * STEPS;
      const columns = kept.map((index) => {
        const value = values[index] ?? 0;
        const level = Math.round((value / top) * height * STEPS);
        const isTrace = value > 0 && level === 0 && below === 0;
        const glyph = isTrace ? "." : LEVELS[Math.max(0, Math.min(STEPS, level - below))];
        return glyph.repeat(cell > 2 ? cell - 1 : cell).padEnd(cell);
      });
      const last = below === 0;
      const after = last && note ? ` ${note}` : "";
      return [fitted(last ? name : "", nameWidth), "  ", { painted: columns.join(""), paint }, { muted: after }];
    }).filter((line, fromTop) => fromTop === height - 1 || plainText(line).trim() !== ""),
  );
  const axis = axisLine(
    kept.map((index) => labels[index]),
    cell,
  );
  return [...lines, [" ".repeat(nameWidth + 2), { muted: axis }]];
}
