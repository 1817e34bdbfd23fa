import { isCollection, isMap, isNode, isScalar, type Node, type Pair, parseDocument, type YAMLMap } from "yaml";
import type { DataPath, Value } from "../../diagnostics/data.js";
import { formatValue } from "../../scenario/write.js";

/** Spelled so that it can stand anywhere, even between brackets. */
function flow(value: Value): string {
  return typeof value === "object" ? formatValue(value) : formatValue([value]).slice(1, -1);
}

function endOf(node: unknown): number {
  return (node as Node).range?.[1] ?? 0;
}

/** A list or mapping in block style ends with its line break, which has to stay. */
function replaced(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(from + text.slice(from, to).trimEnd().length);
}

function withNewKey(text: string, map: YAMLMap, [key, ...rest]: DataPath, value: Value): string {
  const pair = `${flow(key)}: ${flow(rest.reduceRight<Value>((inner, name) => ({ [name]: inner }), value))}`;
  const start = map.range?.[0] ?? 0;
  const last = map.items.at(-1);
  if (!last) return replaced(text, start, endOf(map), `{ ${pair} }`);
  const end = text.slice(0, endOf(last.value ?? last.key)).trimEnd().length;
  if (map.flow) return replaced(text, end, end, `, ${pair}`);
  const indent = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
  const lineEnd = `${text}\n`.indexOf("\n", end);
  return replaced(text, lineEnd, lineEnd, `\n${indent}${pair}`);
}

function setIn(text: string, node: unknown, keys: DataPath, value: Value): string {
  const [key, ...rest] = keys;
  if (isMap(node)) {
    const pair = node.items.find((item: Pair) => isScalar(item.key) && item.key.source === String(key));
    if (!pair) return withNewKey(text, node, keys, value);
    if (rest.length > 0) return setIn(text, pair.value, rest, value);
    return replaced(text, endOf(pair.key), endOf(pair.value), `: ${flow(value)}`);
  }
  const item = isCollection(node) ? node.get(key, true) : undefined;
  if (!isNode(item)) return text;
  return rest.length > 0
    ? setIn(text, item, rest, value)
    : replaced(text, item.range?.[0] ?? 0, endOf(item), flow(value));
}

/**
 * Sets one value in YAML text and leaves every other character as it was typed. Anchors and unusual spellings can
 * defeat it, so the caller must check what the text then means.
 */
export function withValue(text: string, keys: DataPath, value: Value): string {
  return setIn(text, parseDocument(text, { uniqueKeys: false }).contents, keys, value);
}
