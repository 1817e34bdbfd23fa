import type { Scenario } from "../dist/scenario/scenario.js";
import { solve } from "../dist/simulate/exact.js";

/** Something that happens on some seeds, and the percentages between which it must. */
export interface Rate {
  readonly measure: string;
  readonly limit: readonly [min: number, max: number];
  readonly outcomes: readonly boolean[];
}

/** Enough at once to keep every thread busy, and few enough to keep memory small. */
const BATCH = 50;

/** What `play` gives for each seed from 1 to `count`. */
export async function overSeeds<T>(count: number, play: (seeds: number[]) => Promise<T[]>): Promise<T[]> {
  const results: T[] = [];
  for (let done = 0; done < count; done += BATCH) {
    results.push(...(await play(Array.from({ length: Math.min(BATCH, count - done) }, (_, at) => done + at + 1))));
  }
  return results;
}

/** A fight's true value of each metric. */
export async function truthOf(scenario: Scenario): Promise<(metric: string) => number> {
  const { metrics } = await solve(scenario);
  return (metric) => {
    const value = metrics[metric]?.value;
    if (typeof value !== "number") throw new Error(`${scenario.name} has no exact ${metric}.`);
    return value;
  };
}
