// The splices that change one part in the style that is around it. Anchors are for the caller to mind.
import { copyOf, lastLineEnd, MERGE, type Part } from "./parts.js";
import {
  columnOf,
  commentedOut,
  indented,
  insertion,
  lineEnd,
  lineStart,
  newLineAt,
  type Splice,
  startsLine,
} from "./splices.js";

/** What may follow an item in brackets on a line that it has to itself. */
const REST_OF_LINE = /^ *(,?) *(#.*)?$/;

function ownLine(text: string, item: Part): { readonly comma: string } | undefined {
  const rest = REST_OF_LINE.exec(text.slice(item.end, lineEnd(text, item.end)));
  return rest && startsLine(text, item.start) ? { comma: rest[1] } : undefined;
}

/** A value of several lines, such as a priority list, took work to write. It stays, as a comment. */
function replaceLines(text: string, part: Part, source: string): Splice[] {
  const to = lastLineEnd(text, part);
  const lines = text.slice(part.head, to);
  const shift = Math.max(0, columnOf(text, part.start) + 2 - (/\n( *)\S/.exec(lines)?.[1].length ?? 0));
  return [{ from: part.head, to, insert: ` ${source}${commentedOut(indented(lines, shift))}` }];
}

export function replaceValue(text: string, part: Part, source: string): Splice[] {
  const hasLines = part.isBlock || (part.items.length > 0 && text.slice(part.from, part.end).includes("\n"));
  if (hasLines && part.parent?.isBlock) return replaceLines(text, part, source);
  const space = part.from === part.head && part.head > part.start ? " " : "";
  return [{ from: part.anchor?.from ?? part.from, to: part.end, insert: space + source }];
}

/** `item` is written as it will stand: with its key, or in a block list with its dash. With no `after` it goes first. */
export function insertItem(text: string, parent: Part, after: Part | undefined, item: string): Splice[] {
  const [first] = parent.items;
  if (!first) return [insertion(parent.from + 1, parent.kind === "map" ? ` ${item} ` : item)];
  if (!after) return [insertion(first.start, item + (parent.isBlock ? newLineAt(text, first.start) : ", "))];
  const line = newLineAt(text, after.start) + item;
  if (parent.isBlock) return [insertion(lastLineEnd(text, after), line)];
  const { comma } = ownLine(text, after) ?? {};
  if (comma === undefined) return [insertion(after.end, `, ${item}`)];
  return [insertion(after.end, comma ? "" : ","), insertion(lineEnd(text, after.end), line + comma)];
}

export function removeItem(text: string, item: Part): Splice[] {
  const parent = item.parent as Part;
  const index = parent.items.indexOf(item);
  const [before, after] = [parent.items[index - 1], parent.items[index + 1]];
  const cut = (from: number, to: number, insert = ""): Splice[] => [{ from, to, insert }];
  if (!before && !after) {
    const empty = parent.kind === "map" ? "{}" : "[]";
    if (!parent.isBlock) return cut(parent.from, parent.end, empty);
    return cut(item.start, lastLineEnd(text, item), (parent.kind === "list" ? " " : "") + empty);
  }
  if (parent.isBlock ? startsLine(text, item.start) : ownLine(text, item)) {
    const [from, to] = [lineStart(text, item.start), lastLineEnd(text, item)];
    return to < text.length ? cut(from, to + 1) : cut(from - 1, to);
  }
  return after ? cut(item.start, after.start) : cut(before.end, item.end);
}

export function removeAnchor(text: string, { anchor, from }: Part): Splice[] {
  if (!anchor) return [];
  const end = anchor.from + anchor.name.length + 1;
  const movesUp = from <= lineEnd(text, end) || columnOf(text, from) === columnOf(text, anchor.from);
  const isBare = text.slice(end, from).trim() === "";
  return [
    movesUp && isBare ? { from: anchor.from, to: from, insert: "" } : { from: anchor.from - 1, to: end, insert: "" },
  ];
}

/** Makes a part the only item of a list. A block may have no anchor. */
export function wrapInList(text: string, part: Part): Splice[] {
  if (!part.isBlock) {
    const source = part.kind === "scalar" ? copyOf(text, part) : text.slice(part.from, part.end);
    return [insertion(part.anchor?.from ?? part.from, "["), { from: part.from, to: part.end, insert: `${source}]` }];
  }
  const to = lastLineEnd(text, part.items.at(-1) as Part);
  return [{ from: part.from, to, insert: `- ${indented(text.slice(part.from, to), 2)}` }];
}

/** Puts an anchored map under `<<` in a new one, which can take keys that the anchor's aliases do not see. */
export function wrapInMerge(text: string, map: Part): Splice[] {
  const from = map.anchor?.from ?? map.from;
  if (!map.isBlock) return [insertion(from, `{ ${MERGE}: `), insertion(map.end, " }")];
  const to = lastLineEnd(text, map.items.at(-1) as Part);
  const merge = `${MERGE}: ${indented(text.slice(from, to), 2)}`;
  if (!map.key || startsLine(text, from)) return [{ from, to, insert: merge }];
  return [{ from: map.head, to, insert: newLineAt(text, map.from) + merge }];
}

/** Where a new key goes: after the last that fits on one line, and so above long lists. It follows every `<<`. */
export function lastShortEntry(text: string, map: Part): Part | undefined {
  const isShort = (item: Part): boolean => !map.isBlock || item.end <= lineEnd(text, item.start);
  return map.items.findLast((item) => isShort(item) || item.key?.name === MERGE) ?? map.items.at(-1);
}
