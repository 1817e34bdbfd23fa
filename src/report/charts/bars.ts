import type { Figure } from "../../stats/figure.js";
import { type Chart, type LegendItem, type Paint, plainText, spansOf, type Text } from "../document.js";
import { differenceCell, figureCell, formatChange, formatValue, type Unit } from "../figures.js";
import { fitted, widest } from "../text.js";
import { colour, FADED, fillOf } from "../theme.js";
import { type LayerSpec, valueAxis } from "./axes.js";
import { textBar } from "./drawing.js";

const ROW_HEIGHT = 44;
const DIGIT_WIDTH = 9;
const LONGEST_TEXT_BAR = 30;
const SHORTEST_TEXT_BAR = 10;

export interface Bar {
  readonly label: string;
  readonly figure: Figure;
  /** `accent` by default. */
  readonly paint?: Paint;
  /** Drawn paler, as "before" is beside "after". */
  readonly faded?: boolean;
  /** Where it starts, if not at 0. Bars that each start where the last ended make a waterfall. */
  readonly from?: number;
}

export interface BarOptions {
  readonly title: string;
  readonly caption?: string;
  readonly bars: readonly Bar[];
  readonly unit: Unit;
  /** The figures are changes: signed, and in points if they are shares. With both signs this is a tornado chart. */
  readonly difference?: boolean;
  /** A value to mark on every bar, such as the 0.5 of an even fight. */
  readonly reference?: number;
  /** The ends of the axis. By default it fits the intervals and 0. */
  readonly domain?: readonly [number, number];
  /** The table's two headings. */
  readonly headings?: readonly [string, string];
  readonly legend?: readonly LegendItem[];
  /** For "none in 100,000". */
  readonly trials?: number | null;
}

function cellOf({ figure }: Bar, { unit, difference, trials }: BarOptions): Text {
  return difference ? differenceCell(figure, unit) : figureCell(figure, unit, trials);
}

function placed({ figure, from = 0 }: Bar): Figure & { from: number } {
  if (figure.value === null) return { ...figure, from };
  return { value: from + figure.value, low: from + figure.low, high: from + figure.high, from };
}

function extent({ bars, domain, reference = 0 }: BarOptions): [number, number] {
  if (domain) return [...domain];
  const ends = [
    0,
    reference,
    ...bars.flatMap(({ figure, from = 0 }) => [from + (figure.low ?? 0), from + (figure.high ?? 0)]),
  ];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  return [least, most > least ? most : 1];
}

function draw(options: BarOptions, width: number): Text[] {
  const cells = options.bars.map((bar) => cellOf(bar, options));
  const room = width - widest(cells.map(plainText), width) - 4;
  const longest = widest(
    options.bars.map((bar) => bar.label),
    width,
  );
  // The end of a long path is what tells it from the next, so it gets a line of its own rather than be cut.
  const labelsAbove = longest > room - SHORTEST_TEXT_BAR;
  const labelWidth = labelsAbove ? 0 : longest;
  const barWidth = Math.max(1, Math.min(LONGEST_TEXT_BAR, room - labelWidth));
  const [least, most] = extent(options);
  const share = (value: number): number => Math.max(0, Math.min(1, (value - least) / (most - least)));
  return options.bars.flatMap(({ label, figure, from = 0, paint = "accent" }, index): Text[] => {
    const to = from + (figure.value ?? 0);
    const bar = textBar(share(Math.min(from, to)), share(Math.max(from, to)), barWidth, paint);
    const rest = ["  ", ...bar, "  ", ...spansOf(cells[index])];
    return labelsAbove ? [fitted(label, width), rest] : [[fitted(label, labelWidth), ...rest]];
  });
}

/** Horizontal bars with their intervals. Each label stands above its bar, so a long one fits a phone. */
export function barChart(options: BarOptions): Chart {
  const { title, caption, bars, unit, difference, legend, headings = ["", difference ? "Change" : "Value"] } = options;
  const values = bars.map((bar, row) => ({
    ...placed(bar),
    row,
    label: bar.label,
    shown: (difference ? formatChange : formatValue)(bar.figure, unit),
    fill: fillOf(bar.paint ?? "accent"),
    opacity: bar.faded ? FADED : 1,
    tip: `${bar.label}: ${plainText(cellOf(bar, options))}`,
  }));
  const quarters = unit === "share" && String(options.domain) === "0,1" && { values: [0, 0.25, 0.5, 0.75, 1] };
  const axis = {
    ...valueAxis(unit, difference),
    ...quarters,
    grid: false,
    title: difference && unit === "share" ? "points" : null,
  };
  const scale = { domain: extent(options), nice: !options.domain };
  const y = { field: "row", type: "ordinal", axis: null, scale: { domain: values.map(({ row }) => row) } } as const;
  const band = { type: "bar", height: 14, yOffset: 8, cornerRadius: 2 } as const;
  const valueRoom = 10 + DIGIT_WIDTH * Math.max(0, ...values.map(({ shown }) => shown.length));
  const labelSize = { expr: `clamp((width + ${valueRoom}) / (0.6 * length(datum.label)), 10.5, 13)` };
  const tooltip = { field: "tip" };
  const spec: Chart["spec"] = {
    height: ROW_HEIGHT * Math.max(1, bars.length),
    data: { values },
    layer: [
      { mark: { ...band, color: colour("wash") }, encoding: { y, x: { value: 0 }, x2: { value: "width" }, tooltip } },
      {
        mark: band,
        encoding: {
          y,
          x: { field: "value", type: "quantitative", stack: null, scale, axis },
          x2: { field: "from" },
          fill: { field: "fill", type: "nominal", scale: null },
          opacity: { field: "opacity", type: "quantitative", scale: null },
          tooltip,
        },
      },
      ...referenceTicks(options.reference ?? (difference ? 0 : undefined), y),
      {
        mark: { type: "rule", yOffset: 8, strokeWidth: 2.5 },
        encoding: { y, x: { field: "low", type: "quantitative" }, x2: { field: "high" } },
      },
      {
        mark: { type: "text", align: "left", dy: -9, fontSize: labelSize, limit: { expr: `width + ${valueRoom}` } },
        encoding: { y, x: { value: 0 }, text: { field: "label" }, tooltip },
      },
      {
        mark: { type: "text", align: "right", dx: valueRoom, dy: 8, fontWeight: 600 },
        encoding: { y, x: { value: "width" }, text: { field: "shown" } },
      },
    ],
  };
  const table = {
    columns: [headings[0], { numeric: headings[1] }],
    rows: bars.map((bar) => [bar.label, cellOf(bar, options)]),
  };
  return { kind: "chart", title, caption, legend, spec, table, drawing: (width) => draw(options, width) };
}

/** One tick on each bar: a line across the whole chart would strike through the labels. */
function referenceTicks(at: number | undefined, y: { field: string; type: "ordinal" }): LayerSpec[] {
  if (at === undefined) return [];
  const mark = { type: "tick", orient: "vertical", yOffset: 8, size: 20, color: colour("muted"), opacity: 1 } as const;
  return [{ mark, encoding: { y, x: { datum: at, type: "quantitative" } } }];
}
