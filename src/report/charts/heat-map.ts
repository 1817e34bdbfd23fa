import type { Figure } from "../../stats/figure.js";
import type { Chart, LegendItem, Paint } from "../document.js";
import { formatFigure, formatNumber, formatValue, type Unit } from "../figures.js";
import { colour } from "../theme.js";
import { indexAxis } from "./axes.js";

const ROW_HEIGHT = 36;
const TALLEST = 520;
/** Ink stays readable on the strongest cell, in light and in dark. */
const STRONGEST = 0.6;
const MOST_NUMBERED = 20;
const MOST_LABELS = 30;
const MOST_SLANTED = 10;
const UPRIGHT_LETTERS = 36;

export interface HeatMapOptions {
  readonly title: string;
  readonly caption?: string;
  readonly columns: readonly string[];
  /** From the top. */
  readonly rows: readonly string[];
  readonly xTitle: string;
  readonly yTitle: string;
  /** By row, then by column. An undefined figure leaves its cell empty. */
  readonly cells: readonly (readonly Figure[])[];
  readonly unit: Unit;
  /** Colour grows both ways from this value, such as the 0.5 of an even fight. Without it, up from the least. */
  readonly centre?: number;
  /** The paints above and below the centre: by default the two sides, or with no centre `accent`. */
  readonly paints?: readonly [above: Paint, below: Paint];
}

interface Shading {
  readonly legend: readonly LegendItem[];
  shade(value: number): { fill: string; opacity: number };
}

function shadingOf({ cells, unit, centre, paints }: HeatMapOptions): Shading {
  const values = cells.flat().flatMap(({ value }) => value ?? []);
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const zero = centre ?? least;
  const reach = Math.max(most - zero, zero - least) || 1;
  const [above, below] = paints ?? (centre === undefined ? (["accent", "accent"] as const) : ([0, 1] as const));
  const strength = (value: number): number => Number(((Math.abs(value - zero) / reach) * STRONGEST).toFixed(3));
  const paintOf = (value: number): Paint => (value >= zero ? above : below);
  const stops = new Set([least, (least + zero) / 2, zero, (zero + most) / 2, most].sort((a, b) => a - b));
  return {
    shade: (value) => ({ fill: colour(paintOf(value)), opacity: strength(value) }),
    legend: [...stops].map((stop) => ({
      label: formatNumber(stop, unit, unit === "share" ? 0 : 1),
      paint: paintOf(stop),
      shade: strength(stop),
    })),
  };
}

/** A grid of shaded cells. Each shows its number where there is room. */
export function heatMap(options: HeatMapOptions): Chart {
  const { title, caption, columns, rows, xTitle, yTitle, cells, unit } = options;
  const { shade, legend } = shadingOf(options);
  const values = cells.flatMap((line, row) =>
    line.flatMap((figure, column) => {
      if (figure.value === null) return [];
      const shown = formatNumber(figure.value, unit, unit === "share" ? 0 : 1);
      const tip = `${yTitle} ${rows[row]}, ${xTitle} ${columns[column]}: ${formatFigure(figure, unit)}`;
      return [{ row, column, shown, tip, ...shade(figure.value) }];
    }),
  );
  const crowded = columns.some((label) => label.length > 3) && columns.join("").length > UPRIGHT_LETTERS;
  const slanted = columns.length > MOST_SLANTED ? { labelAngle: -90 } : { labelAngle: -45, labelOverlap: false };
  const place = (field: string, param: string, names: readonly string[], axis: object): object => ({
    field,
    type: "ordinal",
    scale: { domain: names.map((_, index) => index), paddingInner: names.length > MOST_LABELS ? 0 : 0.05 },
    axis: {
      ...indexAxis(param, names.length, MOST_LABELS),
      labelLimit: 100,
      labelSeparation: 0,
      labelColor: colour("ink"),
      ...axis,
    },
  });
  const fontSize = {
    expr: `min(13, bandwidth('x') / ${0.8 * values.reduce((most, { shown }) => Math.max(most, shown.length), 1)})`,
  };
  const numbers = {
    mark: { type: "text", fontSize, opacity: { expr: `${fontSize.expr} < 8 ? 0 : 1` } },
    encoding: { text: { field: "shown" } },
  } as const;
  return {
    kind: "chart",
    title,
    caption,
    legend,
    spec: {
      height: Math.min(TALLEST, ROW_HEIGHT * rows.length),
      params: [
        { name: "columnNames", value: columns },
        { name: "rowNames", value: rows },
      ],
      data: { values },
      encoding: {
        x: place("column", "columnNames", columns, { title: xTitle, ...(crowded ? slanted : { labelAngle: 0 }) }),
        y: place("row", "rowNames", rows, { title: yTitle }),
        tooltip: { field: "tip" },
      },
      layer: [
        {
          mark: { type: "rect", cornerRadius: columns.length > MOST_LABELS ? 0 : 2 },
          encoding: {
            fill: { field: "fill", type: "nominal", scale: null },
            fillOpacity: { field: "opacity", type: "quantitative", scale: null },
          },
        },
        ...(Math.max(columns.length, rows.length) <= MOST_NUMBERED ? [numbers] : []),
      ],
    },
    table: {
      columns: [`${yTitle} ↓ ${xTitle} →`, ...columns.map((numeric) => ({ numeric }))],
      rows: cells.map((line, row) => [rows[row], ...line.map((figure) => formatValue(figure, unit))]),
    },
  };
}
