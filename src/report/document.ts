import type { TopLevelSpec } from "vega-lite";

/** A piece of a line. All text is plain: each renderer escapes it, so a view never does. */
export type Span =
  | string
  | { readonly code: string }
  | { readonly strong: string }
  | { readonly muted: string }
  /** A word in a small frame, such as a rule's mark. */
  | { readonly badge: string; readonly tone: Tone }
  /** Shown with a swatch of the paint, as a side's name is. */
  | { readonly painted: string; readonly paint: Paint }
  /** `file` is the name of a file beside the report. */
  | { readonly link: string; readonly file: string };

export type Text = string | readonly Span[];

/** 0 and 1 are the sides, which keep their colours everywhere. The rest are for what belongs to no side. */
export type Paint = 0 | 1 | "accent" | "neutral" | "faint" | "good" | "bad";

export type Tone = "info" | "good" | "warning" | "bad";

/** A bare label is a column of text; `{ numeric: label }` is one of figures, aligned to the right. */
export type Column = string | { readonly numeric: string };

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Text[])[];
}

export interface LegendItem {
  readonly label: string;
  readonly paint: Paint;
  /** A line's dashes and gaps in pixels, empty for a solid line. Without it, the item is a filled box. */
  readonly dash?: readonly number[];
  readonly faded?: boolean;
  /** A heat map's step: a plain box of this opacity. */
  readonly shade?: number;
}

/** The builders in `charts/` make these. */
export interface Chart {
  readonly kind: "chart";
  readonly title: string;
  /** How to read it. Only the page shows this. */
  readonly caption?: string;
  /** One view or layers, with no width and no config: `themed` adds those. Users' text goes in data, not in fields. */
  readonly spec: TopLevelSpec;
  readonly legend?: readonly LegendItem[];
  /** The figures as text: folded under the chart on the page, and in its place in Markdown. */
  readonly table: Table;
  /** Lines for the terminal, within `width` columns. Without it, the terminal prints the table. */
  readonly drawing?: (width: number) => readonly Text[];
}

/** One headline figure. */
export interface Tile {
  readonly label: string;
  readonly value: string;
  readonly note?: string;
  readonly paint?: Paint;
}

export interface Term {
  readonly term: Text;
  readonly meaning: Text;
}

export interface LogLine {
  readonly text: string;
  /** A roll or a consequence, indented under the choice that led to it. */
  readonly detail: boolean;
  readonly paint?: Paint;
}

/** A fight blow by blow, in parts such as "Round 3". */
export interface Log {
  readonly kind: "log";
  readonly parts: readonly {
    /** On the first part of each of several fights. */
    readonly heading?: string;
    readonly title: string;
    readonly lines: readonly LogLine[];
  }[];
}

export type Block =
  | { readonly kind: "section"; readonly id?: string; readonly title: Text; readonly blocks: readonly Block[] }
  | { readonly kind: "paragraph"; readonly text: Text }
  | { readonly kind: "notice"; readonly tone: Tone; readonly text: Text }
  | { readonly kind: "list"; readonly items: readonly Text[] }
  | { readonly kind: "tiles"; readonly tiles: readonly Tile[] }
  | ({ readonly kind: "table" } & Table)
  | { readonly kind: "code"; readonly text: string; readonly language: string }
  | { readonly kind: "details"; readonly summary: Text; readonly blocks: readonly Block[] }
  | { readonly kind: "page"; readonly build: () => readonly Block[]; readonly otherwise: readonly Block[] }
  | { readonly kind: "grid"; readonly blocks: readonly Block[] }
  | { readonly kind: "terms"; readonly terms: readonly Term[] }
  | Chart
  | Log;

export type CsvCell = string | number | boolean | null;

/** Tidy rows: one observation a row, with numbers unrounded. */
export interface Csv {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly CsvCell[])[];
}

/** What a command has to say, in no format yet. */
export interface Report {
  readonly title: string;
  /** How it was measured: "IDE4 · 100,000 trials · seed 1". */
  readonly subtitle?: string;
  /** The answer, in a sentence or two of plain words. */
  readonly verdict: string;
  /** Colours the verdict, where it is a pass or a failure. */
  readonly tone?: Tone;
  /** The page and Markdown show these under the verdict. The terminal text does not: they go to standard error. */
  readonly warnings?: readonly string[];
  readonly blocks: readonly Block[];
  /** Plain data. Use a Map where users' names are keys: it is written as an object, in its own order. */
  readonly json: unknown;
  readonly csv: Csv;
}

export function section(title: Text, ...blocks: Block[]): Block {
  return { kind: "section", title, blocks };
}

export function paragraph(...spans: Span[]): Block {
  return { kind: "paragraph", text: spans };
}

export function notice(tone: Tone, ...spans: Span[]): Block {
  return { kind: "notice", tone, text: spans };
}

export function list(items: readonly Text[]): Block {
  return { kind: "list", items };
}

export function tiles(items: readonly Tile[]): Block {
  return { kind: "tiles", tiles: items };
}

export function table(columns: Table["columns"], rows: Table["rows"]): Block {
  return { kind: "table", columns, rows };
}

/** Text to copy. The terminal never wraps or indents it. */
export function code(text: string, language = ""): Block {
  return { kind: "code", text, language };
}

/** Folded on the page and in Markdown, and left out of the terminal. */
export function details(summary: Text, ...blocks: Block[]): Block {
  return { kind: "details", summary, blocks };
}

/** Blocks that only the HTML page shows or even builds. The terminal and Markdown show `otherwise`. */
export function pageOnly(build: () => readonly Block[], otherwise: readonly Block[] = []): Block {
  return { kind: "page", build, otherwise };
}

/** Two abreast, where the page has room. */
export function grid(...blocks: Block[]): Block {
  return { kind: "grid", blocks };
}

/** Names with their explanations, which would be cramped in a table. */
export function terms(items: readonly Term[]): Block {
  return { kind: "terms", terms: items };
}

export function spansOf(text: Text): readonly Span[] {
  return typeof text === "string" ? [text] : text;
}

export function spanText(span: Span): string {
  if (typeof span === "string") return span;
  if ("code" in span) return span.code;
  if ("strong" in span) return span.strong;
  if ("muted" in span) return span.muted;
  if ("badge" in span) return span.badge;
  return "painted" in span ? span.painted : span.link;
}

export function plainText(text: Text): string {
  return spansOf(text).map(spanText).join("");
}

export function columnLabel(column: Column): string {
  return typeof column === "string" ? column : column.numeric;
}

/** A tile's value and note, for the formats that have no tiles. */
export function tileSpans({ value, note }: Tile): Span[] {
  return note ? [{ strong: value }, " ", { muted: `(${note})` }] : [{ strong: value }];
}

export function warningNotices({ warnings = [] }: Report): Block[] {
  return warnings.map((warning) => notice("warning", warning));
}
