import type { TopLevelSpec } from "vega-lite";
import type { Unit } from "../figures.js";
import { colour } from "../theme.js";

export type LayerSpec = Extract<TopLevelSpec, { layer: unknown }>["layer"][number];

const MOST_LABELS = 12;

/** The labels of an axis of figures: percent for shares, and signed points for changes of them. */
export function valueAxis(unit: Unit, difference = false): { format: string; labelExpr?: string; tickCount: number } {
  if (!difference) return { format: unit === "share" ? ".6~%" : ",.6~f", tickCount: 5 };
  const factor = unit === "share" ? 100 : 1;
  return { format: "f", labelExpr: `datum.value == 0 ? '0' : format(datum.value * ${factor}, '+,.6~f')`, tickCount: 5 };
}

/**
 * An axis over the indexes of the list in the spec's parameter `param`. Vega keys its scales by plain objects and
 * reads dots in field names, so users' names never serve as either.
 */
export function indexAxis(
  param: string,
  count: number,
  most = MOST_LABELS,
): { labelExpr: string; values: number[]; grid: false; labelOverlap: "parity" } {
  const stride = Math.ceil(count / most);
  const values = Array.from({ length: Math.ceil(count / stride) }, (_, index) => index * stride);
  return { labelExpr: `${param}[datum.value]`, values, grid: false, labelOverlap: "parity" };
}

/** A dashed line across the chart, such as the 50% of an even fight. */
export function referenceLine(channel: "x" | "y", at: number | undefined): LayerSpec[] {
  if (at === undefined) return [];
  return [
    {
      data: { values: [{ at }] },
      mark: { type: "rule", color: colour("muted"), strokeDash: [3, 3] },
      encoding: { [channel]: { field: "at", type: "quantitative" } },
    },
  ];
}
