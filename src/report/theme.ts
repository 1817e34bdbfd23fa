import type { Config, TopLevelSpec } from "vega-lite";
import type { Paint } from "./document.js";

/** Each colour in light and in dark. The sides are blue and orange, which every common colour blindness tells apart. */
const PALETTE = {
  page: ["#f6f5f1", "#14161a"],
  card: ["#ffffff", "#1d2026"],
  ink: ["#1c2128", "#e9ebee"],
  muted: ["#59626e", "#a3abb6"],
  line: ["#dfdfda", "#353a43"],
  wash: ["#f0efea", "#272b33"],
  "side-0": ["#1d64b8", "#5fa3ee"],
  "side-1": ["#e0800f", "#f3a545"],
  accent: ["#7150b5", "#b39aee"],
  neutral: ["#5f6875", "#aab2bd"],
  faint: ["#b9bec6", "#5b636f"],
  good: ["#17794f", "#58c596"],
  warning: ["#96650a", "#e3b74f"],
  bad: ["#bb3526", "#f2857a"],
} as const;

type ColourName = keyof typeof PALETTE;

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif';

/** The opacity of what is shown for comparison, as "before" is. */
export const FADED = 0.45;

/** Charts name their colours by CSS variable, so one drawing serves light, dark and print. */
export function colour(name: ColourName | Paint): string {
  return `var(--${typeof name === "number" ? `side-${name}` : name})`;
}

/** The second side's areas are hatched, so that colour is never the only sign of a side. */
export function fillOf(paint: Paint): string {
  return paint === 1 ? `url(#hatch) ${colour(1)}` : colour(paint);
}

/** For the same reason, its lines are dashed. */
export function dashOf(paint: Paint): readonly number[] {
  return paint === 1 ? [7, 3] : [];
}

/** What `fillOf` refers to. It goes once into any SVG element of a page. */
export const HATCH =
  '<defs><pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">' +
  `<rect width="7" height="7" fill="${colour(1)}"/><rect width="1.5" height="7" fill="${colour("card")}" opacity=".5"/>` +
  "</pattern></defs>";

function variables(scheme: 0 | 1): string {
  return Object.entries(PALETTE)
    .map(([name, shades]) => `--${name}:${shades[scheme]}`)
    .join(";");
}

/** Print keeps the light colours. */
export const COLOUR_CSS = `:root{${variables(0)}}
@media screen and (prefers-color-scheme:dark){:root{${variables(1)}}}`;

const CONFIG: Config = {
  font: FONT,
  aria: false,
  view: { stroke: null },
  mark: { color: colour("accent") },
  text: { color: colour("ink"), fontSize: 13 },
  rule: { color: colour("ink") },
  axis: {
    domain: false,
    ticks: false,
    gridColor: colour("line"),
    labelColor: colour("muted"),
    labelFontSize: 12,
    labelPadding: 6,
    labelSeparation: 8,
    titleColor: colour("muted"),
    titleFontSize: 12,
    titleFontWeight: "normal",
    titlePadding: 8,
  },
  legend: { labelColor: colour("muted"), titleColor: colour("muted"), labelFontSize: 12, orient: "top" },
};

/** A chart's spec with the look of the reports, fitted to a width in pixels or to the element that holds it. */
export function themed(spec: TopLevelSpec, width: number | "container"): TopLevelSpec {
  return {
    ...spec,
    width,
    autosize: { type: "fit-x", contains: "padding" },
    padding: 2,
    background: "transparent",
    config: CONFIG,
  } as TopLevelSpec;
}
