import { NO_SLOT } from "../kernel/counts.js";
import { ExactSums } from "../stats/sums.js";
import type { Recorder } from "./recorder.js";
import type { Book, Metric } from "./scoreboard.js";
import type { Sums } from "./tally.js";

const PRODUCTS = 4;

/** The metrics that two fights share, each as the base has it and as the other has. */
export function sharedMetrics(base: Book, plan: Book): (readonly [Metric, Metric])[] {
  const byName = new Map(base.metrics.map((metric) => [metric.name, metric]));
  return plan.metrics.flatMap((metric) => {
    const inBase = byName.get(metric.name);
    return inBase ? [[inBase, metric] as const] : [];
  });
}

function latestBottom(recorder: Recorder, { bottom, per }: Metric): number {
  return bottom === NO_SLOT ? per : recorder.latest(bottom);
}

/** Sums the products between two fights' results on each trial number: all that a paired difference needs. */
export class PairRecorder {
  private readonly metrics: readonly (readonly [Metric, Metric])[];
  private readonly sums: ExactSums;

  constructor(base: Book, plan: Book, wanted?: readonly string[]) {
    this.metrics = sharedMetrics(base, plan).filter(
      ([{ name, unit }]) => unit !== "quantile" && (wanted?.includes(name) ?? true),
    );
    this.sums = new ExactSums(this.metrics.length * PRODUCTS);
  }

  ended(base: Recorder, other: Recorder): void {
    for (let index = 0; index < this.metrics.length; index++) {
      const a = this.metrics[index][0];
      const b = this.metrics[index][1];
      const xa = base.latest(a.top);
      const xb = other.latest(b.top);
      const ya = latestBottom(base, a);
      const yb = latestBottom(other, b);
      this.sums.add(index * PRODUCTS, xa, xb);
      this.sums.add(index * PRODUCTS + 1, xa, yb);
      this.sums.add(index * PRODUCTS + 2, ya, xb);
      this.sums.add(index * PRODUCTS + 3, ya, yb);
    }
  }

  tally(): Record<string, Sums> {
    const sumsAt = (index: number): Sums =>
      Array.from({ length: PRODUCTS }, (_, product) => String(this.sums.total(index * PRODUCTS + product)));
    return Object.fromEntries(this.metrics.map(([{ name }], index) => [name, sumsAt(index)]));
  }
}
