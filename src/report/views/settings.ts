import type { Value } from "../../diagnostics/data.js";
import type { Values } from "../../experiments/axes.js";
import { joinWords } from "../../kernel/words.js";
import type { MetricInfo } from "../../metrics/metric.js";
import type { CsvCell, Paint } from "../document.js";
import { formatData } from "../figures.js";

/** `distance = long and rules.stamina.rest = 3` */
export function settingsText(values: Values): string {
  return joinWords(Object.entries(values).map(([path, value]) => `${path} = ${formatData(value)}`));
}

/** A path as a label, without `rules.` or the side: a combatant's name is enough to find it. */
export function shortPath(path: string, sides: readonly string[]): string {
  const starts = ["rules.", ...sides.map((side) => `sides.${side}.`)];
  return path.slice(starts.find((start) => path.startsWith(start))?.length);
}

/** A number stays a number, so that a spreadsheet can draw it. */
export function settingCell(value: Value): CsvCell {
  return typeof value === "object" && value !== null ? formatData(value) : value;
}

/** A win rate has its side's colour. Any other metric may be good or bad for its owner, so it has none. */
export function metricPaint({ family, side }: MetricInfo, sides: readonly [string, string]): Paint {
  return family !== "win_rate" ? "accent" : side === sides[0] ? 0 : 1;
}
