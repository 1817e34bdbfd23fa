import { type CST, isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode, parseAllDocuments } from "yaml";
import type { DataPath, Value } from "../../diagnostics/data.js";
import { InputError } from "../../diagnostics/problem.js";
import { formatValue } from "../../scenario/write.js";
import { columnOf, lineEnd } from "./splices.js";

/** One value in YAML text, with the offsets that an edit needs. */
export interface Part {
  readonly kind: "map" | "list" | "scalar" | "alias";
  readonly parent?: Part;
  /** In a map. */
  readonly key?: { readonly name: string; readonly end: number };
  /** Of its key or its dash. In brackets, of the item itself. */
  readonly start: number;
  /** Just past its colon or its dash. */
  readonly head: number;
  readonly anchor?: { readonly name: string; readonly from: number };
  /** Of the value, past any anchor. */
  readonly from: number;
  /** Just past its last character that is no comment. */
  end: number;
  /** A map or a list that is laid out by indentation, and not in brackets. */
  readonly isBlock: boolean;
  /** What a scalar says. Null if it says nothing. */
  readonly value: string | null;
  readonly items: Part[];
  /** What an alias stands for. */
  readonly target?: Part;
  /** Those that stand for this. */
  readonly aliases: Part[];
}

export const MERGE = "<<";

/** The text is written in a way that this edit cannot follow. */
export class LayoutError extends InputError {
  constructor() {
    super("This could not be written into the text as it is laid out. Make the change in the YAML tab.");
  }
}

type Seat = Pick<Part, "parent" | "key" | "start" | "head">;

function offsetOf(tokens: readonly CST.SourceToken[] | undefined, type: string): number | undefined {
  return tokens?.find((token) => token.type === type)?.offset;
}

class PartBuilder {
  private readonly anchors = new Map<string, Part>();

  constructor(private readonly text: string) {}

  build(node: ParsedNode, seat: Seat): Part {
    const isBlank = isScalar(node) && node.type === "PLAIN" && node.source === "";
    const isNull = !isScalar(node) || (node.type === "PLAIN" && /^(|~|null|Null|NULL)$/.test(node.source));
    const part: Part = {
      ...seat,
      kind: isAlias(node) ? "alias" : isMap(node) ? "map" : isSeq(node) ? "list" : "scalar",
      anchor: node.anchor ? { name: node.anchor, from: this.startOf(node) } : undefined,
      from: isBlank && !node.anchor ? seat.head : node.range[0],
      end: isBlank && !node.anchor ? seat.head : node.range[1],
      isBlock: (isMap(node) || isSeq(node)) && !node.flow,
      value: isNull ? null : node.source,
      items: [],
      target: isAlias(node) ? this.anchors.get(node.source) : undefined,
      aliases: [],
    };
    part.target?.aliases.push(part);
    if (isMap(node)) for (const pair of node.items) part.items.push(this.entry(pair, part));
    if (isSeq(node)) {
      const tokens = (node.srcToken as CST.BlockSequence).items;
      const dashes = tokens.flatMap(({ start }) => offsetOf(start, "seq-item-ind") ?? []);
      for (const [index, item] of node.items.entries()) {
        const start = dashes[index] ?? this.startOf(item);
        part.items.push(this.build(item, { parent: part, start, head: start + Number(part.isBlock) }));
      }
    }
    // The parser counts the comments and line breaks that follow a block as part of it.
    part.end =
      (part.isBlock && part.items.at(-1)?.end) || part.from + this.text.slice(part.from, part.end).trimEnd().length;
    if (node.anchor) this.anchors.set(node.anchor, part);
    return part;
  }

  private startOf({ anchor, range }: ParsedNode): number {
    return anchor ? this.text.lastIndexOf(`&${anchor}`, range[0]) : range[0];
  }

  private entry({ key, value, srcToken }: Pair<ParsedNode, ParsedNode | null>, parent: Part): Part {
    if (!isScalar(key)) throw new LayoutError();
    const [start, end] = key.range;
    if (value) {
      const head = (offsetOf(srcToken?.sep, "map-value-ind") ?? end) + 1;
      return this.build(value, { parent, key: { name: key.source, end }, start, head });
    }
    // To YAML `{ melee:20 }` is a key alone, and to the scenario reader a key and its value.
    const [name, rest = null] = key.source.split(/:(.*)/s);
    const head = start + name.length + 1;
    const seat = { parent, key: { name, end: head - 1 }, start, head };
    return { ...seat, kind: "scalar", from: head, end, isBlock: false, value: rest, items: [], aliases: [] };
  }
}

/** Throws a `LayoutError` unless the text is YAML. */
export function parseParts(text: string): Part {
  const documents = parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, keepSourceTokens: true });
  const document = documents.find(({ contents }) => !isScalar(contents));
  if (!document?.contents || document.errors.length > 0) throw new LayoutError();
  return new PartBuilder(text).build(document.contents, { start: 0, head: 0 });
}

export function resolved(part: Part): Part {
  return part.target ?? part;
}

/** A part and all that is written inside it. */
export function partsIn(part: Part): Part[] {
  return [part, ...part.items.flatMap(partsIn)];
}

/** A map's entries as YAML reads them: those that it writes, and in the place of each `<<` those that it inherits. */
export function entriesOf(map: Part): Part[] {
  const entries = new Map<string | undefined, Part>();
  for (const item of resolved(map).items) {
    const merged = resolved(item);
    if (item.key?.name !== MERGE) entries.set(item.key?.name, item);
    else {
      for (const entry of (merged.kind === "list" ? merged.items : [merged]).flatMap(entriesOf)) {
        if (!entries.has(entry.key?.name)) entries.set(entry.key?.name, entry);
      }
    }
  }
  return [...entries.values()];
}

/** What one key or index leads to, through aliases and merges. */
export function childOf(part: Part, key: string | number): Part | undefined {
  const { kind, items } = resolved(part);
  if (kind === "map") return entriesOf(part).find((entry) => entry.key?.name === key);
  return typeof key === "number" ? items[key] : undefined;
}

export function partAt(root: Part, keys: DataPath): Part | undefined {
  return keys.reduce<Part | undefined>((part, key) => part && childOf(part, key), root);
}

/** The end of a part's last line, or of the comments that are indented under it. */
export function lastLineEnd(text: string, part: Part): number {
  const comments = new RegExp(`(?:\\n {${columnOf(text, part.start) + 1},}#.*)*`, "y");
  comments.lastIndex = lineEnd(text, part.end);
  comments.test(text);
  return comments.lastIndex;
}

/** A value, spelled so that it can stand anywhere, even between brackets. */
export function spell(value: Value): string {
  return typeof value === "object" ? formatValue(value) : formatValue([value]).slice(1, -1);
}

/** A copy of a part that can stand anywhere after it: on one line, with no comments and no anchors. */
export function copyOf(text: string, part: Part): string {
  const typed = text.slice(part.from, part.end);
  const { kind, items, value } = part;
  if (kind === "list") return `[${items.map((item) => copyOf(text, item)).join(", ")}]`;
  if (kind === "map") {
    const keyOf = (name = ""): string => (name === MERGE ? name : spell(name));
    const pairs = items.map((item) => `${keyOf(item.key?.name)}: ${copyOf(text, item)}`);
    return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
  }
  // A key with nothing after it is an empty section.
  if (typed === "") return "{}";
  return value === null || /^[^\n,[\]{}]*$/.test(typed) ? typed : spell(value);
}
