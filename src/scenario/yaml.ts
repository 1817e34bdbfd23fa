import {
  type Alias,
  Composer,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
  type Scalar as YamlScalar,
} from "yaml";
import { unknownName } from "../diagnostics/names.js";
import { clipped, fileText, grouped, type Place, type Problems, quoted } from "./place.js";
import { type Entry, type Node, type Scalar, sizeOf, type Table } from "./tree.js";
import { cleanText, explainSyntax, HYPHEN_FOR_DASH, isOversized, NOT_FOR_BANG, unreadable } from "./yaml-text.js";
import { tokensOf, YAML_LIMITS } from "./yaml-tokens.js";

const CURLY_QUOTED = /^[“„‘]([^“”„‘]*)[”“’]$/;
const STANDARD_TAG = "tag:yaml.org,2002:";

type YamlPair = Pair<ParsedNode | null, ParsedNode | null>;

function openBrackets(text: string): number {
  return text.split("(").length - text.split(")").length;
}

/** Inside [ ] or { } YAML cuts `max(1, hp)` at its comma. The pieces are put together again. */
function rejoinCalls(collection: YAMLMap.Parsed | YAMLSeq.Parsed, text: string): void {
  const plain = (node: unknown): YamlScalar.Parsed | undefined =>
    isScalar(node) && node.type === "PLAIN" ? (node as YamlScalar.Parsed) : undefined;
  const items: (ParsedNode | YamlPair)[] = [];
  let open: { readonly first: YamlScalar.Parsed; readonly length: number; depth: number } | undefined;
  for (const item of collection.items as typeof items) {
    const piece = open && plain(isPair(item) ? !item.value && item.key : item);
    const last = plain(isPair(item) ? item.value : item);
    items.push(item);
    if (!open || !piece)
      open =
        last && openBrackets(last.source) > 0
          ? { first: last, length: items.length, depth: openBrackets(last.source) }
          : undefined;
    else open.depth += openBrackets(piece.source);
    if (!open || !piece || open.depth > 0) continue;
    open.first.source = text.slice(open.first.range[0], piece.range[1]).replace(/\s*\n\s*/g, " ");
    items.length = open.length;
    open = undefined;
  }
  collection.items = items as never;
}

class TreeBuilder {
  /** An anchor has no node while we are still inside it. */
  private readonly anchors = new Map<string, { node?: Node }>();
  private aliased = 0;

  constructor(
    private readonly text: string,
    private readonly origin: Place["origin"],
    private readonly problems: Problems,
  ) {}

  /** Undefined after an error. */
  build(source: ParsedNode): Node | undefined {
    if (isAlias(source)) return this.alias(source);
    const anchor: { node?: Node } = {};
    if (source.anchor) this.anchors.set(source.anchor, anchor);
    anchor.node = this.content(source);
    if (source.tag === undefined || source.tag.startsWith(STANDARD_TAG)) return anchor.node;
    this.problems.add(this.at(this.text.lastIndexOf(source.tag, source.range[0])), NOT_FOR_BANG);
    return undefined;
  }

  private at(offset: number): Place {
    return { origin: this.origin, offset };
  }

  private content(source: Exclude<ParsedNode, Alias.Parsed>): Node {
    if (isCollection(source) && source.flow) rejoinCalls(source, this.text);
    if (isMap(source)) return this.table(source);
    if (!isSeq(source)) return this.scalar(source);
    const items = source.items.map((item) => this.build(item)).filter((item) => item !== undefined);
    return { kind: "list", items, place: this.at(source.range[0]), flawed: items.length < source.items.length };
  }

  private scalar({ source, type, range, tag }: YamlScalar.Parsed): Scalar {
    const plain = type === "PLAIN" && tag !== `${STANDARD_TAG}str`;
    if (plain && /^[–—•] /.test(source) && /\n *$/.test(this.text.slice(Math.max(0, range[0] - 80), range[0]))) {
      throw this.problems.fatal(this.at(range[0]), HYPHEN_FOR_DASH);
    }
    const text = plain ? (CURLY_QUOTED.exec(source)?.[1] ?? source) : source;
    const value = plain && /^(|~|null|Null|NULL)$/.test(source) ? null : text;
    return { kind: "scalar", value, text, place: this.at(range[0]) };
  }

  private alias({ source: name, range }: Alias.Parsed): Node | undefined {
    const place = this.at(range[0]);
    const anchor = this.anchors.get(name);
    if (!anchor) {
      const hint = unknownName("anchor", clipped(name), this.anchors.keys());
      this.problems.add(place, `${hint} An alias follows its &anchor, and text that starts with * goes in quotes.`);
    } else if (!anchor.node) {
      this.problems.add(place, `the alias *${clipped(name)} lies inside its own anchor, which makes a cycle.`);
    }
    this.aliased += anchor?.node ? sizeOf(anchor.node) : 0;
    if (this.aliased <= YAML_LIMITS.aliasedValues) return anchor?.node;
    throw this.problems.fatal(
      place,
      `aliases expand to over the limit of ${grouped(YAML_LIMITS.aliasedValues)} values.`,
    );
  }

  private table(source: YAMLMap.Parsed): Table {
    const entries = new Map<string, Entry>();
    const written = new Set<string>();
    let flawed = false;
    for (const pair of source.items) {
      const [key, node] = this.pair(pair, source) ?? [];
      if (!key || !node) {
        flawed = true;
      } else if (key.text === "<<" && isScalar(pair.key) && pair.key.type === "PLAIN") {
        flawed = !this.inherit(entries, node, key) || flawed;
      } else if (written.has(key.text)) {
        this.problems.add(key.place, `the key ${quoted(key.text)} is repeated. Keep one of the two.`);
      } else {
        written.add(key.text);
        entries.set(key.text, { node, place: key.place });
      }
    }
    return { kind: "table", entries, place: this.at(source.range[0]), flawed };
  }

  private pair(pair: YamlPair, parent: YAMLMap.Parsed): [Scalar, Node | undefined] | undefined {
    const key = pair.key ? this.build(pair.key) : undefined;
    if (key?.kind !== "scalar" || key.text === "") {
      if (key || !pair.key) this.problems.add(key?.place ?? this.at(parent.range[0]), "a key must be a name.");
      return undefined;
    }
    return pair.value ? [key, this.build(pair.value)] : this.loneKey(key);
  }

  /** Inside braces, whatever stands between two commas is a key to YAML. */
  private loneKey(key: Scalar): [Scalar, Node] | undefined {
    const offset = key.place?.offset ?? 0;
    const [, name, text] = /^([^:]+):(.+)$/.exec(key.text) ?? [];
    if (name) {
      const value = { ...key, text, value: text === "null" ? null : text, place: this.at(offset + name.length + 1) };
      return [{ ...key, text: name, value: name }, value];
    }
    const whole = /\d+,$/.exec(this.text.slice(Math.max(0, offset - 20), offset));
    if (whole && /^\d/.test(key.text)) {
      this.problems.add(this.at(offset - whole[0].length), commaInNumber(whole[0] + key.text));
    } else {
      const advice = "Inside { } a comma ends a value: put a list in [brackets], and text with a comma in quotes.";
      this.problems.add(key.place, `${quoted(key.text)} stands alone, where \`key: value\` belongs. ${advice}`);
    }
    return undefined;
  }

  private inherit(entries: Map<string, Entry>, merged: Node, key: Scalar): boolean {
    for (const parent of merged.kind === "list" ? merged.items : [merged]) {
      if (parent.kind !== "table") {
        this.problems.add(key.place, "`<<` takes the alias of a mapping, such as `<<: *base`, or a list of them.");
        return false;
      }
      for (const [name, entry] of parent.entries) {
        if (!entries.has(name)) entries.set(name, { ...entry, inherited: true });
      }
    }
    return true;
  }
}

export function commaInNumber(text: string): string {
  const thousands = /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? `, or ${text.replaceAll(",", "")} with no comma` : "";
  return `${quoted(text)} has a decimal comma. Write ${clipped(text).replace(",", ".")} with a point${thousands}.`;
}

/** Stops at the first document with an error, or the second with content. */
function compose(text: string, origin: Place["origin"], problems: Problems): Document.Parsed[] {
  const tokens = tokensOf(text, (offset, message) => problems.fatal({ origin, offset }, message));
  // The failsafe schema keeps `007` and `no` as typed. The package's check for repeated keys is quadratic.
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, uniqueKeys: false });
  const documents: Document.Parsed[] = [];
  // A file of stray brackets is an error a character, and their stack traces would fill the heap.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    for (const document of composer.compose(tokens, true, text.length)) {
      const { errors, contents } = document;
      const isEmpty = !contents || (isScalar(contents) && contents.source === "" && contents.type === "PLAIN");
      if (errors.length > 0) return [document];
      if (!isEmpty && documents.push(document) > 1) break;
    }
    return documents;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function parse(text: string, origin: Place["origin"], problems: Problems): Node | undefined {
  const [first, second] = compose(text, origin, problems);
  if (!first) {
    problems.add({ origin, offset: 0 }, "the file is empty, or holds only comments.");
  } else if (first.errors.length > 0) {
    // The errors after the first are mostly its echoes.
    const { offset, message } = explainSyntax(text, first);
    problems.add({ origin, offset }, message);
  } else if (second) {
    problems.add({ origin, offset: second.range[0] }, "`---` starts a second document here. Give each its own file.");
  } else {
    return new TreeBuilder(text, origin, problems).build(first.contents as ParsedNode);
  }
  return undefined;
}

/** The content of a file, with its aliases and merges followed. Undefined if it cannot be read at all. */
export function parseFile(file: string, typed: string, problems: Problems): Node | undefined {
  if (isOversized(typed)) {
    problems.add({ origin: fileText(file, ""), offset: 0 }, "the file is over the limit of 2 MB.");
    return undefined;
  }
  const origin = fileText(file, cleanText(typed));
  const slip = unreadable(origin.text);
  if (!slip) return parse(origin.text, origin, problems);
  problems.add({ origin, offset: slip.offset }, slip.message);
  return undefined;
}

/** A list, a mapping or quoted text inside a flag. */
export function parseFragment(text: string, flag: Place, problems: Problems): Node | undefined {
  return parse(cleanText(text), flag.origin, problems);
}
