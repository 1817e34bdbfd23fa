import { isMap, isScalar, isSeq, type ParsedNode, parseDocument } from "yaml";
import type { DataPath } from "../../diagnostics/data.js";

/** Where the end of a text lies in its YAML, which may be unfinished or have errors. */
export interface Cursor {
  /** As they are typed. */
  readonly keys: DataPath;
  /** The offset of each of those. */
  readonly starts: readonly number[];
  /** The key or the value up to the cursor. */
  readonly typed: string;
  /** If it is in a key: the keys before it in that map. */
  readonly siblings?: readonly string[];
}

/** A character for private use. It stands for the cursor, so that there is something to find even before a word. */
const MARK = "\uE000";

function typedIn(node: ParsedNode | null): string | undefined {
  return isScalar(node) && node.source.includes(MARK) ? node.source.slice(0, node.source.indexOf(MARK)) : undefined;
}

function search(node: ParsedNode | null, keys: DataPath, starts: readonly number[]): Cursor | undefined {
  if (isSeq(node)) {
    const last = node.items.at(-1);
    return last && search(last, [...keys, node.items.length - 1], [...starts, last.range[0]]);
  }
  const pair = isMap(node) ? node.items.at(-1) : undefined;
  const typed = typedIn(pair ? pair.key : node);
  const siblings = isMap(node) ? node.items.map(({ key }) => String(key)) : undefined;
  if (typed !== undefined) return { keys, starts, typed, siblings };
  return pair && search(pair.value, [...keys, String(pair.key)], [...starts, pair.key.range[0]]);
}

/** Undefined in a comment. */
export function cursorAfter(text: string): Cursor | undefined {
  // The last character of an unclosed string is taken for its quote.
  const { contents } = parseDocument(text + MARK + MARK, {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  return search(contents, [], []);
}
