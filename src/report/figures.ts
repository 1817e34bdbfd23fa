import type { Value } from "../diagnostics/data.js";
import type { MetricInfo } from "../metrics/metric.js";
import { excludesZero, type Figure, type KnownFigure } from "../stats/figure.js";
import type { CsvCell, Text } from "./document.js";

export type Unit = MetricInfo["unit"];

const NOT_DEFINED = "n/a";
const EXACT_DECIMALS = 2;
const MOST_DECIMALS = 6;
const SMALLEST = 10 ** -MOST_DECIMALS;

/** `100,000`. Intl would cost a short run more time than all its formatting. */
export function formatCount(count: number): string {
  return fixed(count, 0);
}

/** `1 round`, `3 rounds`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A rule's or a sheet's value, much as YAML has it: `3`, `long`, `[spear, dagger]`. */
export function formatData(value: Value | undefined): string {
  if (value === undefined || value === null) return "not set";
  if (Array.isArray(value)) return `[${value.map(formatData).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${key}: ${formatData(inner)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

/** Halves go to the even digit, so that 81.5% and 18.5% are not shown as 82% and 19%. */
function roundTo(value: number, decimals: number): number {
  const scaled = Number((value * 10 ** decimals).toPrecision(14));
  const isHalf = Math.abs(scaled % 1) === 0.5;
  return (isHalf ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** decimals;
}

function fixed(value: number, decimals: number): string {
  return roundTo(value, decimals)
    .toFixed(decimals)
    .replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** Rounds, with more decimals where fewer would turn a rare event into 0 or a likely one into `ceiling`. */
export function rounded(value: number, decimals: number, ceiling = Number.NaN): string {
  if (value === 0 || value === ceiling) return fixed(value, 0);
  for (let places = decimals; places <= MOST_DECIMALS; places++) {
    const shown = roundTo(value, places);
    if (shown !== 0 && shown !== ceiling) return fixed(value, places);
  }
  if (Math.abs(value) >= SMALLEST) return `>${fixed(ceiling - SMALLEST, MOST_DECIMALS)}`;
  return `${value > 0 ? "<" : ">-"}${fixed(SMALLEST, MOST_DECIMALS)}`;
}

function scaleOf(unit: Unit): number {
  return unit === "share" ? 100 : 1;
}

/** The last decimal shown is the first one that the interval leaves in doubt. */
function decimalsOf({ value, low, high }: KnownFigure, unit: Unit): number {
  if (unit === "quantile") return 0;
  const halfWidth = ((high - low) / 2) * scaleOf(unit);
  if (halfWidth === 0) return unit === "amount" && Number.isInteger(value) ? 0 : EXACT_DECIMALS;
  return Math.min(MOST_DECIMALS, Math.max(0, -Math.floor(Math.log10(halfWidth))));
}

function digits(value: number, decimals: number, unit: Unit): string {
  return unit === "share" ? rounded(value * 100, decimals, 100) : rounded(value, decimals);
}

/** A number that has no interval, such as a target or a limit: `45%`, `12.5%`, `3.25`. */
export function formatNumber(value: number, unit: Unit, decimals = EXACT_DECIMALS): string {
  const text = digits(value, decimals, unit).replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  return unit === "share" ? `${text}%` : text;
}

/** An exact result gives a timeout some chance, however quick the fight. One too small to print needs no mention. */
export function isSeen(share: number | null): boolean {
  return share !== null && share * 100 >= SMALLEST;
}

/** The estimate alone: `27.2%`, `4.13`, and `none` or `all` for a share of 0 or 1. */
export function formatValue(figure: Figure, unit: Unit, mostDecimals = MOST_DECIMALS): string {
  if (figure.value === null) return NOT_DEFINED;
  const text = digits(figure.value, Math.min(mostDecimals, decimalsOf(figure, unit)), unit);
  if (unit !== "share") return text;
  if (figure.value === 0) return "none";
  return figure.value >= 1 ? "all" : `${text}%`;
}

/** A bound on something never seen is rounded outwards, so that it stays a bound. */
function outerBound(gap: number): number {
  const step = Math.min(1, 10 ** Math.floor(Math.log10(gap * 100)));
  return (Math.ceil((gap * 100) / step) * step) / 100;
}

/** The interval alone: `26.9–27.5%`, `below 0.004%`. It is empty for an exact or undefined figure. */
export function formatInterval(figure: Figure, unit: Unit): string {
  if (figure.value === null || figure.low === figure.high) return "";
  const { value, low, high } = figure;
  if (unit === "share" && value === 0) return `below ${formatNumber(outerBound(high), unit, MOST_DECIMALS)}`;
  if (unit === "share" && value === 1) return `above ${formatNumber(1 - outerBound(1 - low), unit, MOST_DECIMALS)}`;
  const [from, to] = [low, high].map((end) => digits(end, decimalsOf(figure, unit), unit));
  return `${from}${low < 0 ? " to " : "–"}${to}${unit === "share" ? "%" : ""}`;
}

function bracketed(value: string, interval: string): Text {
  return interval ? [value, " ", { muted: `(${interval})` }] : value;
}

function joined(value: string, interval: string): string {
  return interval ? `${value} (${interval})` : value;
}

function countedValue(figure: Figure, unit: Unit, trials?: number | null): string {
  const value = formatValue(figure, unit);
  return trials && unit === "share" && figure.value === 0 ? `${value} in ${formatCount(trials)}` : value;
}

/** `27.2% (26.9–27.5%)`, or, given the number of trials, `none in 100,000 (below 0.004%)`. */
export function formatFigure(figure: Figure, unit: Unit, trials?: number | null): string {
  return joined(countedValue(figure, unit, trials), formatInterval(figure, unit));
}

/** `formatFigure` for a table, with the interval in a quieter colour. */
export function figureCell(figure: Figure, unit: Unit, trials?: number | null): Text {
  return bracketed(countedValue(figure, unit, trials), formatInterval(figure, unit));
}

function signed(value: number, figure: KnownFigure, unit: Unit): string {
  const text = rounded(value * scaleOf(unit), decimalsOf(figure, unit));
  return value > 0 ? text.replace(/\d/, "+$&") : text;
}

/** A change alone: `+2.3 points` for a share, `-0.14` for the rest. */
export function formatChange(figure: Figure, unit: Unit): string {
  if (figure.value === null) return NOT_DEFINED;
  const decimals = decimalsOf(figure, unit);
  const lostInNoise = !excludesZero(figure) && roundTo(figure.value * scaleOf(unit), decimals) === 0;
  const text = signed(lostInNoise ? 0 : figure.value, figure, unit);
  return unit === "share" ? `${text} ${/^[+-]1$/.test(text) ? "point" : "points"}` : text;
}

function changeInterval(figure: Figure, unit: Unit): string {
  if (figure.value === null || figure.low === figure.high) return "";
  return `${signed(figure.low, figure, unit)} to ${signed(figure.high, figure, unit)}`;
}

/** `+2.3 points (+1.9 to +2.7)`. */
export function formatDifference(figure: Figure, unit: Unit): string {
  return joined(formatChange(figure, unit), changeInterval(figure, unit));
}

/** `formatDifference` for a table, with the interval in a quieter colour. */
export function differenceCell(figure: Figure, unit: Unit): Text {
  return bracketed(formatChange(figure, unit), changeInterval(figure, unit));
}

/** The CSV columns of a figure, and its cells. */
export const FIGURE_COLUMNS = ["value", "low", "high"] as const;

export function figureCsv({ value, low, high }: Figure): CsvCell[] {
  return [value, low, high];
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
