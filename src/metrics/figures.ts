import { NO_SLOT } from "../kernel/counts.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import { FEW_TRIALS, meanFigure, pairedDifference, type RatioSums, shareFigure } from "../stats/intervals.js";
import { quantileFigure } from "../stats/quantiles.js";
import { sharedMetrics } from "./pairs.js";
import type { Book, Metric } from "./scoreboard.js";
import type { EndingCell, Sums, Tally } from "./tally.js";

const ZEROS: Sums = ["0", "0", "0", "0"];

function sumsOf(plan: Book, tally: Tally, { top, bottom, per }: Metric): RatioSums {
  const { trials, counters } = tally;
  const tops = counters[plan.slots[top].name];
  const x = tops ? BigInt(tops[0]) : 0n;
  const xx = tops ? BigInt(tops[1]) : 0n;
  if (bottom === NO_SLOT) {
    const each = BigInt(per);
    const y = each * BigInt(trials);
    return { trials, x, xx, xy: x * each, y, yy: y * each, informative: trials };
  }
  const bottoms = counters[plan.slots[bottom].name] ?? ZEROS;
  const xy = tops ? BigInt(tops[2]) : 0n;
  return { trials, x, xx, xy, y: BigInt(bottoms[0]), yy: BigInt(bottoms[1]), informative: Number(bottoms[3]) };
}

/** The weight of the fights that ended in each round. */
export function roundHistogram(endings: readonly EndingCell[]): Float64Array {
  const histogram = new Float64Array((endings.at(-1)?.[0] ?? 0) + 1);
  for (const [round, , weight] of endings) histogram[round] += weight;
  return histogram;
}

function figureOf(plan: Book, tally: Tally, metric: Metric, z: number): Figure {
  if (tally.trials === 0) return UNDEFINED;
  if (metric.quantile !== undefined) return quantileFigure(roundHistogram(tally.endings), metric.quantile, z);
  return (metric.unit === "share" ? shareFigure : meanFigure)(sumsOf(plan, tally, metric), z);
}

/** Every metric, with an interval of z standard errors. */
export function figuresOf(plan: Book, tally: Tally, z: number): Record<string, Figure> {
  const figures: Record<string, Figure> = {};
  let unseen: Metric | undefined;
  for (const metric of plan.metrics) {
    // Most are of things that never happened, and neighbours among those mostly have the same figure.
    const isUnseen = metric.quantile === undefined && tally.counters[plan.slots[metric.top].name] === undefined;
    const isAlike =
      isUnseen && unseen?.unit === metric.unit && unseen.bottom === metric.bottom && unseen.per === metric.per;
    figures[metric.name] = isAlike ? figures[(unseen as Metric).name] : figureOf(plan, tally, metric, z);
    if (isUnseen) unseen = metric;
  }
  return figures;
}

/** From one end of each interval to the other: safe whatever the two have in common. */
function widestDifference(a: Figure, b: Figure): Figure {
  if (a.value === null || b.value === null) return UNDEFINED;
  return { value: b.value - a.value, low: b.low - a.high, high: b.high - a.low };
}

/** Each paired metric of a paired job, as this fight's minus the base's. */
export function differencesOf(base: Book, plan: Book, tally: Tally, z: number): Record<string, Figure> {
  const { base: baseTally, pairs } = tally;
  if (!baseTally || !pairs) throw new Error("Differences need the tally of a paired job.");
  const wanted = sharedMetrics(base, plan).filter(([{ name, unit }]) => unit === "quantile" || name in pairs);
  const differences = wanted.map(([a, b]): [string, Figure] => {
    const [sumsA, sumsB] = [sumsOf(base, baseTally, a), sumsOf(plan, tally, b)];
    // A quantile has no value in a single trial, so it has no per-trial difference either.
    if (b.unit === "quantile" || Math.min(sumsA.informative, sumsB.informative) < FEW_TRIALS) {
      return [b.name, widestDifference(figureOf(base, baseTally, a, z), figureOf(plan, tally, b, z))];
    }
    const [xaxb, xayb, yaxb, yayb] = pairs[b.name].map(BigInt);
    return [b.name, pairedDifference(sumsA, sumsB, { xaxb, xayb, yaxb, yayb }, z)];
  });
  return Object.fromEntries(differences);
}
