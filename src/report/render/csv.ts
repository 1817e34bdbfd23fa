import { stringify } from "csv-stringify/browser/esm/sync";
import type { Csv } from "../document.js";

/** CSV that Excel opens with every script intact, and in which no name runs as a formula. */
export function toCsv({ columns, rows }: Csv): string {
  return stringify([columns, ...rows] as unknown[][], { bom: true, escape_formulas: true, cast: { boolean: String } });
}
