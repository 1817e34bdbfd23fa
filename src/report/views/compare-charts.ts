import type { Comparison } from "../../experiments/compare.js";
import type { Gauge } from "../../kernel/contract.js";
import type { RunResult } from "../../metrics/result.js";
import type { Subject } from "../../scenario/subject.js";
import { type Bar, barChart } from "../charts/bars.js";
import { columnChart } from "../charts/columns.js";
import { type Block, type Chart, grid, paragraph, section } from "../document.js";
import { type Curve, curveChart, curvesOf, gaugesOf } from "./curves.js";
import { fromBothSides, leftOut } from "./parts.js";
import { binShares, roundBins } from "./rounds.js";

const MOST_CURVES = 6;

/** Each outcome in A, drawn pale, and under it in B. */
export function outcomesChart({ a, b, trials }: Comparison): Chart {
  const barsOf = (label: string, metric: string, paint: Bar["paint"]): Bar[] =>
    [a, b].flatMap(({ metrics }, index) =>
      metrics[metric] ? [{ label: `${label}, in ${"AB"[index]}`, figure: metrics[metric], paint, faded: !index }] : [],
    );
  const paintOf = (side: string): 0 | 1 => ((a.sides.includes(side) ? a : b).sides[0] === side ? 0 : 1);
  const undecided = [barsOf("Draws", "draw_rate", "neutral"), barsOf("Timeouts", "timeout_rate", "faint")];
  return barChart({
    title: "Wins",
    caption: "The short stroke at the end of a bar is its 95% interval.",
    bars: [
      ...[...new Set([...a.sides, ...b.sides])].flatMap((side) => barsOf(side, `win_rate.${side}`, paintOf(side))),
      ...undecided.filter((bars) => bars.some(({ figure }) => figure.value)).flat(),
    ],
    unit: "share",
    domain: [0, 1],
    reference: 0.5,
    headings: ["Outcome", "Share of fights"],
    trials,
  });
}

/** The share of parties that get past each fight that both have, in A and under it in B. */
export function fightsChart({ fights = [] }: Subject, { a, b, trials }: Comparison): Chart {
  const shared = fights.filter(({ name }) => `cleared_rate.${name}` in b.metrics);
  return barChart({
    title: "Share of parties that get past each fight",
    bars: shared.flatMap(({ name }) =>
      [a, b].map(({ metrics }, index): Bar => {
        const figure = metrics[`cleared_rate.${name}`];
        return { label: `${name}, in ${"AB"[index]}`, figure, paint: 0, faded: index === 0 };
      }),
    ),
    unit: "share",
    domain: [0, 1],
    headings: ["Fight", "Get past it"],
    trials,
  });
}

function lengthsChart({ a, b }: Comparison): Chart {
  const bins = roundBins([a, b]);
  return columnChart({
    title: "The round in which the fight ended",
    caption: "Each column is a share of all fights.",
    x: bins.map(({ label }) => label),
    xTitle: "Round",
    series: [
      { name: "A", paint: "accent", figures: binShares(a, bins), faded: true },
      { name: "B", paint: "accent", figures: binShares(b, bins) },
    ],
    unit: "share",
  });
}

/** One chart for each combatant who is in both. */
function gaugeBlocks(a: RunResult, b: RunResult, gauge: Gauge): Block[] {
  const inB = new Map(curvesOf(b, gauge).map((curve) => [curve.name, curve]));
  const shared = curvesOf(a, gauge).filter(({ name }) => inB.has(name));
  const charts = fromBothSides(shared, MOST_CURVES).map(({ name, paint, points }) =>
    curveChart(`${gauge.label}: ${name}`, [
      { name: "A", paint, points, faded: true },
      { name: "B", paint, points: (inB.get(name) as Curve).points },
    ]),
  );
  return charts.length > 0 ? [grid(...charts), ...leftOut(charts.length, shared.length, "combatants")] : [];
}

/** The length of a fight and the curves, with B laid over A. */
export function overlaidCharts(scenario: Subject, comparison: Comparison): Block[] {
  const { a, b } = comparison;
  const curves = gaugesOf(scenario).flatMap((gauge) => gaugeBlocks(a, b, gauge));
  const howToRead = paragraph(
    "A line is the mean at the end of each round, among those still in the fight. ",
    "The pale line is A. The band runs from B's 10th percentile to its 90th.",
  );
  return [
    section("How long it takes", lengthsChart(comparison)),
    ...(curves.length > 0 ? [section("Round by round", howToRead, ...curves)] : []),
  ];
}
