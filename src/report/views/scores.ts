import type { Values } from "../../experiments/axes.js";
import { joinWords } from "../../kernel/words.js";
import type { Roster } from "../../scenario/scenario.js";
import { rosterMetrics } from "../../scenario/subject.js";
import { type Figure, UNDEFINED } from "../../stats/figure.js";
import { type Block, paragraph, section, table } from "../document.js";
import { formatData, formatValue } from "../figures.js";
import { pathWords } from "../words.js";
import { leftOut } from "./parts.js";

const MOST_COLUMNS = 24;

export interface ScoreColumn {
  readonly heading: string;
  readonly metrics: Readonly<Record<string, Figure>>;
}

/** A row for each build and for the roster's two measures of balance, and a column for each variant. */
export function scoresTable(roster: Roster, columns: readonly ScoreColumn[]): Block {
  const rows = rosterMetrics(roster).map(({ name, label, combatant }) => [
    combatant ?? [{ strong: label }],
    ...columns.map(({ metrics }) => formatValue(metrics[name] ?? UNDEFINED, "share")),
  ]);
  return table(["Mean score", ...columns.map(({ heading }) => ({ numeric: heading }))], rows);
}

export function scoresSideBySide(
  roster: Roster,
  variants: readonly (Pick<ScoreColumn, "metrics"> & { readonly values: Values })[],
): Block {
  const paths = Object.keys(variants[0].values);
  const columns = variants
    .slice(0, MOST_COLUMNS)
    .map(({ values, metrics }) => ({ heading: Object.values(values).map(formatData).join(", "), metrics }));
  return section(
    `Scores, by ${joinWords(paths.map((path) => pathWords(roster, path)))}`,
    scoresTable(roster, columns),
    paragraph({ muted: "The columns are values of " }, { code: paths.join(", ") }),
    ...leftOut(columns.length, variants.length, "settings"),
  );
}
