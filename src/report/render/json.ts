import { harmless } from "../text.js";

const INDENT = "  ";
const LONGEST_LINE = 120;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function write(value: unknown, indent: string): string {
  if (!isNested(value)) return JSON.stringify(value ?? null);
  const isList = Array.isArray(value);
  const entries: [unknown, unknown][] = value instanceof Map || isList ? [...value.entries()] : Object.entries(value);
  const items = entries
    .filter(([, item]) => isList || item !== undefined)
    .map(([key, item]) => (isList ? "" : `${JSON.stringify(String(key))}: `) + write(item, indent + INDENT));
  const [open, close] = isList ? "[]" : "{}";
  if (items.length === 0) return open + close;
  const isFlat = !entries.some(([, item]) => isNested(item)) && items.join(", ").length <= LONGEST_LINE;
  if (isFlat) return isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  return `${open}\n${indent}${INDENT}${items.join(`,\n${indent}${INDENT}`)}\n${indent}${close}`;
}

/**
 * JSON with a figure to a line, and a final line break. A Map is written as an object in its own order, which
 * `JSON.stringify` cannot do: it would move a name such as `2` to the front.
 */
export function toJson(value: unknown): string {
  // What `harmless` spells out is a JSON escape, so a reader gets the very same text.
  return `${harmless(write(value, ""))}\n`;
}
