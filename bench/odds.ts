import { odds } from "../dist/index.js";
import type { Row } from "./row.js";
import { inFreshProcess } from "./timing.js";

const FORMULAS = ["count(100d6 >= 5)", "100d6", "100d6!", "100d100", "20d6kh10", "100d6kh50"];

export function millisecondsFor(formula: string): number {
  const started = performance.now();
  odds(formula);
  return performance.now() - started;
}

export async function benchOdds(): Promise<Row[]> {
  return FORMULAS.map((formula) => ({
    measure: `odds of ${formula}`,
    value: inFreshProcess<number>("./odds.js", "millisecondsFor", formula),
    unit: "ms",
    limit: { atMost: 1000 },
  }));
}
