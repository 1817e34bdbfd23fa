import type { MetricInfo } from "../metrics/metric.js";
import type { Guarded } from "../scenario/expectations.js";
import type { Expectation } from "../scenario/scenario.js";
import { type Figure, UNDEFINED } from "../stats/figure.js";
import { type BaselineEntry, storedFigure } from "./baseline.js";
import { type Drift, type Judgement, judgeDrift, judgeExpectation } from "./gate.js";

export type CheckStatus = "pass" | "warn" | "fail";

interface Measured {
  readonly metric: string;
  readonly unit: MetricInfo["unit"];
  /** A warning on an expectation or on drift means "too close to call". */
  readonly status: CheckStatus;
  /** Its interval, like all of a check's, is of four standard errors. */
  readonly found: Figure;
  /** The trials that it took to settle this finding. */
  readonly trials: number;
}

export type Finding =
  | (Measured & { readonly kind: "expect"; readonly min: number | null; readonly max: number | null })
  | (Measured & { readonly kind: "drift"; readonly baseline: Figure } & Omit<Drift, "judgement">)
  /** The baseline has no figure for it. */
  | (Measured & { readonly kind: "new" })
  /** Only the baseline has it. */
  | { readonly kind: "gone"; readonly metric: string; readonly status: "fail"; readonly baseline: Figure };

/** A scenario's figures after some number of trials. */
export interface Look {
  readonly figures: Readonly<Record<string, Figure>>;
  readonly trials: number;
}

const STATUSES: Readonly<Record<Judgement, CheckStatus>> = { pass: "pass", fail: "fail", undecided: "warn" };

export function isUndecided({ kind, status }: Finding): boolean {
  return status === "warn" && kind !== "new";
}

export function worstStatus(items: readonly { readonly status: CheckStatus }[]): CheckStatus {
  return (["fail", "warn"] as const).find((worst) => items.some(({ status }) => status === worst)) ?? "pass";
}

export function expectationFinding(expectation: Expectation, { name, unit }: MetricInfo, look: Look): Finding {
  const { min = null, max = null } = expectation;
  const found = look.figures[name];
  const status = STATUSES[judgeExpectation(expectation, found)];
  return { kind: "expect", metric: name, unit, status, min, max, found, trials: look.trials };
}

function driftFinding(
  entry: BaselineEntry,
  { name: metric, unit, tolerance: chosen }: Guarded,
  { figures, trials }: Look,
): Finding {
  const baseline = entry.metrics.get(metric);
  // Rounded as the baseline's was, so that the same trials show a change of exactly 0.
  const found = storedFigure(figures[metric]);
  if (baseline === undefined || (baseline.value === null && found.value !== null)) {
    return { kind: "new", metric, unit, status: "warn", found, trials };
  }
  const { judgement, change, tolerance }: Drift =
    baseline.value === null
      ? { judgement: "pass", change: UNDEFINED, tolerance: null }
      : judgeDrift({ figure: baseline, trials: entry.trials }, { figure: found, trials }, unit, chosen);
  return { kind: "drift", metric, unit, status: STATUSES[judgement], baseline, found, change, tolerance, trials };
}

/** One finding for each guarded metric. Unless the scenario `chose` those, one more for each that only its entry has. */
export function baselineFindings(
  entry: BaselineEntry,
  metrics: readonly Guarded[],
  look: Look,
  chose: boolean,
): Finding[] {
  const gone = [...entry.metrics].filter(([metric]) => !chose && !Object.hasOwn(look.figures, metric));
  return [
    ...metrics.map((metric) => driftFinding(entry, metric, look)),
    ...gone.map(([metric, baseline]): Finding => ({ kind: "gone", metric, status: "fail", baseline })),
  ];
}
