import type { Figure } from "../../stats/figure.js";
import type { Chart, Paint } from "../document.js";
import { formatValue, type Unit } from "../figures.js";
import { FADED, fillOf } from "../theme.js";
import { indexAxis, valueAxis } from "./axes.js";

const HEIGHT = 200;
const COLUMN_WIDTH = 0.84;

export interface ColumnSeries {
  readonly name: string;
  readonly paint: Paint;
  /** One for each `x`. The intervals set the digits shown, and are not drawn. */
  readonly figures: readonly Figure[];
  readonly faded?: boolean;
}

export interface ColumnOptions {
  readonly title: string;
  readonly caption?: string;
  readonly x: readonly string[];
  readonly xTitle: string;
  readonly yTitle?: string;
  readonly series: readonly ColumnSeries[];
  readonly unit: Unit;
  /** On top of each other, and not side by side. */
  readonly stacked?: boolean;
}

function rectangles({ x, xTitle, series, unit, stacked }: ColumnOptions): object[] {
  const width = stacked ? COLUMN_WIDTH : COLUMN_WIDTH / series.length;
  return x.flatMap((label, place) => {
    let height = 0;
    return series.flatMap(({ name, paint, figures, faded }, index) => {
      const { value } = figures[place];
      if (!value) return [];
      const left = place - COLUMN_WIDTH / 2 + (stacked ? 0 : index * width);
      const bottom = stacked ? height : 0;
      height += value;
      const tip = `${name}, ${xTitle} ${label}: ${formatValue(figures[place], unit)}`;
      const opacity = faded ? FADED : 1;
      return [{ left, right: left + width, bottom, top: bottom + value, fill: fillOf(paint), opacity, tip }];
    });
  });
}

/** A histogram of one or more series. */
export function columnChart(options: ColumnOptions): Chart {
  const { title, caption, x, xTitle, series, unit } = options;
  return {
    kind: "chart",
    title,
    caption,
    spec: {
      height: HEIGHT,
      params: [{ name: "labels", value: x }],
      data: { values: rectangles(options) },
      mark: "rect",
      encoding: {
        x: {
          field: "left",
          type: "quantitative",
          scale: { domain: [-0.5, x.length - 0.5], nice: false, zero: false },
          axis: { ...indexAxis("labels", x.length, x.length), title: xTitle, labelFlush: false },
        },
        x2: { field: "right" },
        y: { field: "top", type: "quantitative", axis: { ...valueAxis(unit), title: options.yTitle ?? null } },
        y2: { field: "bottom" },
        fill: { field: "fill", type: "nominal", scale: null },
        opacity: { field: "opacity", type: "quantitative", scale: null },
        tooltip: { field: "tip" },
      },
    },
    legend: series.map(({ name, paint, faded }) => ({ label: name, paint, faded })),
    table: {
      columns: [xTitle, ...series.map(({ name }) => ({ numeric: name }))],
      rows: x.map((label, place) => [label, ...series.map(({ figures }) => formatValue(figures[place], unit))]),
    },
  };
}
