import { stringify } from "csv-stringify/browser/esm/sync";
import type { Csv } from "../document.js";
import { harmless } from "../text.js";

/** CSV that Excel opens with every script intact, and in which no name runs as a formula or commands a terminal. */
export function toCsv({ columns, rows }: Csv): string {
  return stringify([columns, ...rows] as unknown[][], {
    bom: true,
    escape_formulas: true,
    cast: { boolean: String, string: harmless },
  });
}
