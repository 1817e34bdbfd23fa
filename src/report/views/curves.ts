import { ownNames } from "../../experiments/own-rules.js";
import type { Gauge } from "../../kernel/contract.js";
import { CURVE_ROUNDS } from "../../metrics/curves.js";
import type { CurvePoint, RunResult } from "../../metrics/result.js";
import type { Subject } from "../../scenario/subject.js";
import { systemOf } from "../../systems/registry.js";
import { sparklines } from "../charts/drawing.js";
import { type Line, lineChart } from "../charts/lines.js";
import { type Block, type Chart, grid, paragraph, section, type Text } from "../document.js";
import { formatNumber } from "../figures.js";
import { fromBothSides, leftOut } from "./parts.js";

/** A curve is drawn while at least this share of its members, and this many of them over all trials, are left. */
const LEAST_SHARE = 0.01;
const LEAST_MEMBERS = 30;
const MOST_CHARTS = 8;
const MOST_SPARKS = 6;
const MOST_DRAWINGS = 4;
const SMALL_HEIGHT = 110;

const HOW_TO_READ =
  "A line is the mean at the end of each round, among those still in the fight; round 0 is the start. " +
  `Its band runs from the 10th to the 90th percentile. It stops when too few are left, or at round ${CURVE_ROUNDS}.`;

const OVER_SEVERAL_FIGHTS =
  " Rounds are counted over all fights for those who are in the first, and within its own first fight for anyone else.";

export interface Curve {
  readonly name: string;
  readonly paint: 0 | 1;
  readonly points: readonly CurvePoint[];
}

/** The game's own gauges, the designer's counters that have a curve, and then hp. */
export function gaugesOf(scenario: Subject): Gauge[] {
  return [...systemOf(scenario).gauges, { name: "hp", label: "Hp" }];
}

/** Each combatant's curve, without the thin tail in which a few survivors would pass for a trend. */
export function curvesOf(result: RunResult, gauge: Gauge): Curve[] {
  return result.combatants.flatMap(({ name, side }) => {
    const all = result.curves[gauge.name]?.[name] ?? [];
    // A counter that a combatant never uses would be a flat line at 0.
    if (all.every(({ mean, p10, p90 }) => mean === 0 && p10 === 0 && p90 === 0)) return [];
    const least = Math.max(all[0].n * LEAST_SHARE, result.exact ? 0 : Math.min(LEAST_MEMBERS, all[0].n / 2));
    const points = all.slice(0, all.findLastIndex(({ n }) => n >= least) + 1);
    return [{ name, paint: side === result.sides[0] ? 0 : 1, points }];
  });
}

function mean(point: CurvePoint): string {
  return point.mean.toFixed(1).replace(/^-(0\.0)$/, "$1");
}

function describe(points: readonly CurvePoint[], round: number): Text {
  const { p10, p90, n } = points[round];
  return [
    mean(points[round]),
    " ",
    { muted: `(${p10}${p10 < 0 ? " to " : "–"}${p90}; ${formatNumber(n / points[0].n, "share", 0)} left)` },
  ];
}

function drawing(curves: readonly Curve[], rounds: readonly number[], width: number): Text[] {
  const sparks = curves.map(({ name, paint, points }) => {
    const values = points.map((point) => point.mean);
    const note = `${mean(points[0])} to ${mean(points[points.length - 1])}`;
    return { name, paint, values, bottom: Math.min(0, ...values), top: Math.max(1, ...values), note };
  });
  return sparklines(sparks, rounds.map(String), width);
}

/** Means with their p10-p90 bands, on one pair of axes. */
export function curveChart(title: string, curves: readonly (Curve & Pick<Line, "faded">)[], span = curves): Chart {
  const rounds = Array.from({ length: Math.max(...span.map(({ points }) => points.length)) }, (_, round) => round);
  const chart = lineChart({
    title,
    x: rounds,
    xTitle: "Round",
    unit: "amount",
    lines: curves.map(({ points, ...line }) => ({
      ...line,
      figures: points.map((point) => ({ value: point.mean, low: point.p10, high: point.p90 })),
    })),
    describe: (line, round) => describe(curves[line].points, round),
  });
  const columns = ["Round", ...curves.map(({ name }) => ({ numeric: `${name}: mean (p10–p90)` }))];
  return { ...chart, table: { ...chart.table, columns }, drawing: (width) => drawing(curves, rounds, width) };
}

/** Small drawings for the terminal: of the game's first gauge or else of hp, and of the designer's counters. */
export function shortCurves(scenario: Subject, result: RunResult): Block[] {
  const counters = ownNames(scenario, "counters");
  const gauges = gaugesOf(scenario).filter(({ name }, index) => index === 0 || counters.includes(name));
  return gauges.slice(0, MOST_DRAWINGS).flatMap((gauge) => {
    const curves = fromBothSides(curvesOf(result, gauge), MOST_SPARKS);
    return curves.length > 0
      ? curveChart(`Mean ${gauge.label.toLowerCase()} by round, of those still fighting`, curves)
      : [];
  });
}

/** A duel shares a chart. More bands than two would hide each other, so then each combatant gets a small one. */
function gaugeBlocks(result: RunResult, gauge: Gauge): Block[] {
  const curves = curvesOf(result, gauge);
  if (curves.length <= 2) return curves.length > 0 ? [curveChart(gauge.label, curves)] : [];
  const shown = fromBothSides(curves, MOST_CHARTS);
  const charts = shown.map((curve): Chart => {
    const chart = curveChart(`${curve.name} (${result.sides[curve.paint]})`, [curve], shown);
    return { ...chart, legend: [], spec: { ...chart.spec, height: SMALL_HEIGHT } as Chart["spec"] };
  });
  return [section(gauge.label, grid(...charts), ...leftOut(shown.length, curves.length, "combatants"))];
}

export function curvesSection(scenario: Subject, result: RunResult): Block {
  const charts = gaugesOf(scenario).flatMap((gauge) => gaugeBlocks(result, gauge));
  const blocks =
    charts.length > 0 ? [paragraph(HOW_TO_READ, scenario.fights ? OVER_SEVERAL_FIGHTS : ""), ...charts] : [];
  return { kind: "section", id: "curves", title: "Round by round", blocks };
}
