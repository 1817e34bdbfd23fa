import { foldKeyword, unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import type { MetricInfo } from "./metric.js";

/** The metric that a designer means: as typed, or else the only one with that spelling in any case. */
export function findMetric<M extends MetricInfo>(typed: string, metrics: readonly M[]): M {
  const exact = metrics.find(({ name }) => name === typed);
  if (exact) return exact;
  const folded = foldKeyword(typed);
  const alike = metrics.filter(({ name }) => foldKeyword(name) === folded);
  if (alike.length === 1) return alike[0];
  const family = metrics.filter((metric) => metric.family === folded);
  const names = (alike.length > 0 ? alike : family.length > 0 ? family : metrics).map(({ name }) => name);
  throw new NotationError(unknownName("metric", typed, names));
}
