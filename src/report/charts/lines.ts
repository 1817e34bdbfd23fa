import type { Figure } from "../../stats/figure.js";
import { type Chart, type Paint, plainText, type Text } from "../document.js";
import { figureCell, type Unit } from "../figures.js";
import { colour, dashOf, FADED } from "../theme.js";
import { indexAxis, type LayerSpec, referenceLine, valueAxis } from "./axes.js";

const HEIGHT = 220;
const MOST_DOTS = 30;
const MOST_TOOLTIPS = 120;

export interface Line {
  readonly name: string;
  readonly paint: Paint;
  /** One for each `x`, or fewer if the line ends early. `low` and `high` bound its band. */
  readonly figures: readonly Figure[];
  /** By default the second side is dashed and all else is solid. */
  readonly dash?: readonly number[];
  /** Drawn paler and with no band, as "before" is beside "after". */
  readonly faded?: boolean;
}

export interface LineOptions {
  readonly title: string;
  readonly caption?: string;
  /** Numbers are drawn to scale. Words are spaced evenly, in this order. */
  readonly x: readonly (number | string)[];
  readonly xTitle: string;
  readonly yTitle?: string;
  readonly lines: readonly Line[];
  readonly unit: Unit;
  /** The height of a dashed line, such as the 0.5 of an even fight. */
  readonly reference?: number;
  /** The `x` of an upright dashed line, such as today's value. */
  readonly marker?: number | string;
  /** The ends of the upright axis. By default it fits the bands and 0. */
  readonly domain?: readonly [number, number];
  /** A point's text in the table and its tooltip, where the band is not an interval. */
  readonly describe?: (line: number, point: number) => Text;
}

function cellOf({ lines, unit, describe }: LineOptions, line: number, point: number): Text {
  const figure = lines[line].figures[point];
  if (figure === undefined) return "";
  return describe ? describe(line, point) : figureCell(figure, unit);
}

function layersOf(
  options: LineOptions,
  index: number,
  places: readonly number[],
): Record<"band" | "line", LayerSpec[]> {
  const { name, paint, figures, faded, dash = dashOf(paint) } = options.lines[index];
  const values = figures.map((figure, point) => ({
    ...figure,
    x: places[point],
    tip: `${name}, ${options.xTitle} ${options.x[point]}: ${plainText(cellOf(options, index, point))}`,
  }));
  const data = { values };
  const color = colour(paint);
  const opacity = faded ? FADED : 1;
  const encoding = {
    x: { field: "x", type: "quantitative" },
    y: { field: "value", type: "quantitative" },
  } as const;
  const band: LayerSpec = {
    data,
    mark: { type: "area", color, fillOpacity: 0.14, stroke: color, strokeOpacity: 0.35, strokeWidth: 0.75 },
    encoding: { x: encoding.x, y: { field: "low", type: "quantitative" }, y2: { field: "high" } },
  };
  const dots = { type: "point", shape: paint === 1 ? "diamond" : "circle", filled: true, size: 45, color } as const;
  const line: LayerSpec[] = [
    { data, mark: { type: "line", color, opacity, strokeWidth: 2.25, strokeDash: [...dash] }, encoding },
    {
      data: { values: values.filter((_, point) => point % Math.ceil(values.length / MOST_TOOLTIPS) === 0) },
      // Where dots would crowd the line they stay unseen, to carry the tooltips.
      mark: { ...dots, opacity: places.length > MOST_DOTS ? 0 : opacity },
      encoding: { ...encoding, tooltip: { field: "tip" } },
    },
  ];
  return { band: faded ? [] : [band], line };
}

/** Lines, each with its band. */
export function lineChart(options: LineOptions): Chart {
  const { title, caption, x, xTitle, lines, unit, domain, marker } = options;
  const toScale = x.every((place) => typeof place === "number");
  const places = toScale ? x : x.map((_, index) => index);
  const markerPlace = toScale && typeof marker === "number" ? marker : places[x.indexOf(marker ?? Number.NaN)];
  const numberAxis = { grid: false, format: ",.6~f", ...(places.every(Number.isInteger) && { tickMinStep: 1 }) };
  const layers = lines.map((_, index) => layersOf(options, index, places));
  const frame: LayerSpec = {
    data: { values: [] },
    mark: "point",
    encoding: {
      x: {
        field: "x",
        type: "quantitative",
        scale: { domain: [Math.min(...places), Math.max(...places)], nice: false, padding: 8 },
        axis: { ...(toScale ? numberAxis : indexAxis("labels", x.length)), title: xTitle, labelFlush: !toScale },
      },
      y: {
        field: "value",
        type: "quantitative",
        scale: domain ? { domain: [...domain] } : { zero: true },
        axis: { ...valueAxis(unit), title: options.yTitle ?? null },
      },
    },
  };
  return {
    kind: "chart",
    title,
    caption,
    spec: {
      height: HEIGHT,
      params: [{ name: "labels", value: toScale ? [] : x.map(String) }],
      layer: [
        frame,
        ...referenceLine("y", options.reference),
        ...referenceLine("x", markerPlace),
        ...layers.flatMap(({ band }) => band),
        ...layers.flatMap(({ line }) => line),
      ],
    },
    legend: lines.map(({ name, paint, faded, dash = dashOf(paint) }) => ({ label: name, paint, dash, faded })),
    table: {
      columns: [xTitle, ...lines.map(({ name }) => ({ numeric: name }))],
      rows: x.map((place, point) => [String(place), ...lines.map((_, line) => cellOf(options, line, point))]),
    },
  };
}
