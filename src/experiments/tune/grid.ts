import type { Value } from "../../diagnostics/data.js";
import { isNumeric, sameValue } from "../axes.js";

/** One combination of settings: for each axis, a place in its list of values. */
export type Point = readonly number[];

export interface GridAxis {
  /** For each value, how many steps it lies from today's. */
  readonly steps: readonly number[];
  /** Between two numbers, a result is likely to lie between theirs. Words promise nothing. */
  readonly numeric: boolean;
}

const EVEN_MARKS = 5;

/** A step is one place along the list. If today's value is not listed, the values next to it are one step away. */
export function gridAxis(values: readonly Value[], today: Value): GridAxis {
  const numeric = isNumeric(values);
  const at = values.findIndex((value) => sameValue(value, today));
  if (at >= 0) return { numeric, steps: values.map((_, place) => Math.abs(place - at)) };
  if (!numeric || typeof today !== "number") return { numeric, steps: values.map(() => 1) };
  const below = values.filter((value) => value < today).length;
  return { numeric, steps: values.map((_, place) => (place < below ? below - place : place - below + 1)) };
}

export function moved(point: Point, axis: number, place: number): Point {
  return point.with(axis, place);
}

/** 1, 2, 4 and so on, below a limit. */
function doublings(limit: number): number[] {
  return Array.from({ length: Math.ceil(Math.log2(limit)) }, (_, power) => 2 ** power);
}

/** The digits of `index`, mirrored about the point: successive indexes fill 0..1 evenly (a Halton sequence). */
function halton(index: number, base: number): number {
  return index === 0 ? 0 : ((index % base) + halton(Math.floor(index / base), base)) / base;
}

/** The combinations that `tune` may choose from, and ways to move among them without listing them all. */
export class Grid {
  readonly axes: readonly GridAxis[];
  /** The point nearest to today's settings. */
  readonly home: Point;
  readonly size: number;

  constructor(axes: readonly GridAxis[]) {
    this.axes = axes;
    this.home = axes.map(({ steps }) => steps.indexOf(Math.min(...steps)));
    this.size = axes.reduce((product, { steps }) => product * steps.length, 1);
  }

  has(point: Point): boolean {
    return point.every((place, axis) => place >= 0 && place < this.axes[axis].steps.length);
  }

  steps(point: Point): number {
    return point.reduce((sum, place, axis) => sum + this.axes[axis].steps[place], 0);
  }

  /** Along each axis from a point: every word, and of numbers a few, closer together near the point. */
  linesThrough(point: Point): Point[] {
    return this.axes.flatMap(({ steps, numeric }, axis) => {
      const last = steps.length - 1;
      const even = Array.from({ length: EVEN_MARKS }, (_, mark) => Math.round((mark * last) / (EVEN_MARKS - 1)));
      const near = [1, -1, 3, -3].map((offset) => point[axis] + offset);
      return (numeric ? [...even, ...near] : [...steps.keys()]).map((place) => moved(point, axis, place));
    });
  }

  corners(): Point[] {
    return this.axes.reduce<Point[]>(
      (corners, { steps }) => corners.flatMap((corner) => [0, steps.length - 1].map((end) => [...corner, end])),
      [[]],
    );
  }

  /** Points spread evenly over the whole grid. */
  scatter(count: number): Point[] {
    const bases = [2, 3, 5, 7];
    return Array.from({ length: count }, (_, index) =>
      this.axes.map(({ steps }, axis) => Math.floor(halton(index + 1, bases[axis]) * steps.length)),
    );
  }

  neighbours(point: Point): Point[] {
    return point
      .flatMap((place, axis) => [moved(point, axis, place - 1), moved(point, axis, place + 1)])
      .filter((neighbour) => this.has(neighbour));
  }

  /** Whether some axis has many values, so that a step may move a metric by less than its noise. */
  isFine(): boolean {
    return this.axes.some(({ steps }) => steps.length > 2 * EVEN_MARKS);
  }

  /** A fifth of each axis away from the point, either way, or as far as the axis goes. */
  strides(point: Point): Point[] {
    return this.axes.flatMap(({ steps }, axis) => {
      const stride = Math.ceil(steps.length / EVEN_MARKS);
      const places = [Math.max(0, point[axis] - stride), Math.min(steps.length - 1, point[axis] + stride)];
      return places.map((place) => moved(point, axis, place));
    });
  }

  /** The point with one of its changes undone, for each change. */
  retreats(point: Point): Point[] {
    return point.map((_, axis) => moved(point, axis, this.home[axis]));
  }

  /** Gives back some steps on one axis and spends as many on another. `far` also trades more than one step. */
  trades(point: Point, far: boolean): Point[] {
    return point.flatMap((place, from) => {
      const spent = place - this.home[from];
      if (spent === 0) return [];
      return (far ? [...doublings(Math.abs(spent)), Math.abs(spent)] : [1]).flatMap((stride) => {
        const back = moved(point, from, place - Math.sign(spent) * stride);
        return point.flatMap((other, to) =>
          to === from ? [] : [moved(back, to, other - stride), moved(back, to, other + stride)],
        );
      });
    });
  }
}
