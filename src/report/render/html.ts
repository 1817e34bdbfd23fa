import {
  type Block,
  type Chart,
  columnLabel,
  type LegendItem,
  type Log,
  type Paint,
  type Report,
  type Span,
  spansOf,
  type Table,
  type Term,
  type Text,
  type Tile,
  warningNotices,
} from "../document.js";
import { escapeMarkup } from "../text.js";
import { colour, FADED, fillOf, HATCH } from "../theme.js";
import { REPORT_CSS } from "./style.js";

/** Each chart is drawn twice, since one shrunk to a phone's width could not be read. */
const WIDE = 760;
const NARROW = 330;
const STACKED_FIGURES = 3;
const LONG_VERDICT = 150;

/** Goes once into any page that shows charts or legends. */
export const CHART_DEFS = `<svg class="defs" aria-hidden="true">${HATCH}</svg>`;

/** Gives the markup that stands for a chart's drawing: its SVG, or an element in which to draw it live. */
export type DrawChart = (chart: Chart, inGrid?: boolean) => string | Promise<string>;

export function swatch({ paint, dash, faded, shade }: Omit<LegendItem, "label">): string {
  const opacity = faded ? ` opacity="${FADED}"` : "";
  const fill =
    shade === undefined
      ? `"${fillOf(paint)}"`
      : `"${colour(paint)}" fill-opacity="${shade}" stroke="${colour("line")}"`;
  const [width, shape] = dash
    ? [
        28,
        `<path d="M0 6H28" stroke="${colour(paint)}" stroke-width="2.5" stroke-dasharray="${dash.join(" ") || "none"}"/>`,
      ]
    : [12, `<rect width="12" height="12" rx="2" fill=${fill}/>`];
  return `<svg class="swatch" width="${width}" height="12" aria-hidden="true"${opacity}>${shape}</svg>`;
}

function span(piece: Span): string {
  if (typeof piece === "string") return escapeMarkup(piece);
  if ("code" in piece) return `<code>${escapeMarkup(piece.code)}</code>`;
  if ("strong" in piece) return `<strong>${escapeMarkup(piece.strong)}</strong>`;
  if ("muted" in piece) return `<span class="muted">${escapeMarkup(piece.muted)}</span>`;
  if ("badge" in piece) return `<span class="badge ${piece.tone}">${escapeMarkup(piece.badge)}</span>`;
  if ("painted" in piece) return `<span class="named">${swatch(piece)}${escapeMarkup(piece.painted)}</span>`;
  return `<a href="./${encodeURIComponent(piece.file)}">${escapeMarkup(piece.link)}</a>`;
}

function inline(text: Text): string {
  return spansOf(text).map(span).join("");
}

/** A phone shows each row of a `stacked` table as a small card, in which a figure needs its own label. */
function table({ columns, rows }: Table, stacked = false): string {
  const labels = columns.map((column) => escapeMarkup(columnLabel(column)));
  const classes = columns.map((column) => (typeof column === "string" ? "" : ' class="figure"'));
  const headings = labels.map((label, index) =>
    label ? `<th scope="col"${classes[index]}>${label}</th>` : "<td></td>",
  );
  const head = labels.some(Boolean) ? `<thead><tr>${headings.join("")}</tr></thead>` : "";
  const opens = classes.map((name, index) => `<td${name}${stacked && name ? ` data-label="${labels[index]}"` : ""}>`);
  const body = rows.map(
    (row) => `<tr>${row.map((cell, index) => `${opens[index]}${inline(cell)}</td>`).join("")}</tr>`,
  );
  // A table that scrolls sideways must take the focus, or the keyboard could not move it.
  return `<div class="scroll" tabindex="0"><table${stacked ? ' class="stacked"' : ""}>${head}<tbody>\n${body.join("\n")}</tbody></table></div>`;
}

function isTooWideForPhone({ columns }: Table): boolean {
  return columns.filter((column) => typeof column !== "string").length >= STACKED_FIGURES;
}

function paintStyle(paint: Paint | undefined): string {
  return paint === undefined ? "" : ` style="--paint:${colour(paint)}"`;
}

function tile({ label, value, note = "", paint }: Tile): string {
  const name = inline(paint === undefined ? label : [{ painted: label, paint }]);
  return `<div><dt>${name}</dt><dd><b>${inline(value)}</b> <span class="muted">${inline(note)}</span></dd></div>`;
}

function term({ term, meaning }: Term): string {
  return `<div><dt>${inline(term)}</dt><dd>${inline(meaning)}</dd></div>`;
}

function log({ parts }: Log, level: number): string {
  const items = parts.map(({ heading, title, lines }) => {
    const list = lines.map(
      ({ text, detail, paint }) => `<li${detail ? ' class="detail"' : ""}${paintStyle(paint)}>${inline(text)}</li>`,
    );
    const above = heading === undefined ? "" : `<h${level}>${inline(heading)}</h${level}>`;
    return `${above}<p>${inline(title)}</p><ul>\n${list.join("\n")}</ul>`;
  });
  return `<div class="log">${items.join("\n")}</div>`;
}

function folded(summary: Text, body: string): string {
  return `<details><summary>${inline(summary)}</summary>\n${body}</details>`;
}

async function figure(chart: Chart, draw: DrawChart): Promise<string> {
  const { title, caption, legend = [] } = chart;
  const keys = legend.map((item) => `<li>${swatch(item)}${inline(item.label)}</li>`);
  return [
    `<figure><figcaption><b>${inline(title)}</b>${caption ? ` <span class="muted">${inline(caption)}</span>` : ""}</figcaption>`,
    keys.length > 0 ? `<ul class="legend">${keys.join("")}</ul>` : "",
    `<div class="chart" role="img" aria-label="${escapeMarkup(title)}. The figures follow as a table.">${await draw(chart)}</div>`,
    `${folded("Figures", table(chart.table))}</figure>`,
  ].join("\n");
}

async function blockHtml(block: Block, draw: DrawChart, level: number): Promise<string> {
  switch (block.kind) {
    case "section": {
      const body = await blocksToHtml(block.blocks, draw, level + 1);
      const id = block.id ? ` id="${escapeMarkup(block.id)}"` : "";
      return body.trim() && `<section${id}><h${level}>${inline(block.title)}</h${level}>\n${body}</section>`;
    }
    case "paragraph":
      return `<p>${inline(block.text)}</p>`;
    case "notice":
      return `<p class="notice ${block.tone}">${inline(block.text)}</p>`;
    case "list":
      return `<ul>${block.items.map((item) => `<li>${inline(item)}</li>`).join("\n")}</ul>`;
    case "tiles":
      return `<dl class="tiles">${block.tiles.map(tile).join("\n")}</dl>`;
    case "table":
      return table(block, isTooWideForPhone(block));
    case "chart":
      return figure(block, draw);
    case "code":
      return `<pre tabindex="0"${block.language === "sh" ? ' class="command"' : ""}><code>${escapeMarkup(block.text.trimEnd())}</code></pre>`;
    case "details":
      return folded(block.summary, await blocksToHtml(block.blocks, draw, level));
    case "log":
      return log(block, level);
    case "terms":
      return `<dl class="terms">${block.terms.map(term).join("\n")}</dl>`;
    case "grid":
      return `<div class="grid">${await blocksToHtml(block.blocks, (chart) => draw(chart, true), level)}</div>`;
    case "page":
      return blocksToHtml(block.build(), draw, level);
  }
}

/** Markup for an element of class `report`, in a page that has `REPORT_CSS` and `CHART_DEFS`. */
export async function blocksToHtml(blocks: readonly Block[], draw: DrawChart, headingLevel = 2): Promise<string> {
  const parts: string[] = [];
  for (const block of blocks) parts.push(await blockHtml(block, draw, headingLevel));
  return parts.join("\n");
}

/** A chart as SVG that suits whatever width the page has. */
export async function drawChart(chart: Chart, inGrid = false): Promise<string> {
  // Vega takes longer to load than a short run takes to play, so only a page with a chart loads it.
  const { chartSvg } = await import("./svg.js");
  if (inGrid) return `<div class="small">${await chartSvg(chart, NARROW)}</div>`;
  const wide = await chartSvg(chart, WIDE);
  return `<div class="wide">${wide}</div><div class="narrow">${await chartSvg(chart, NARROW, false)}</div>`;
}

/** One file that needs no network and runs no script. */
export async function toHtml(report: Report): Promise<string> {
  const body = await blocksToHtml([...warningNotices(report), ...report.blocks], drawChart);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="generator" content="fairfight">
<title>${escapeMarkup(report.title)} · fairfight</title>
<style>
${REPORT_CSS}
</style>
</head>
<body>
${CHART_DEFS}
<main class="report sheet">
<header>
<h1>${inline(report.title)}</h1>
<p class="muted">${inline(report.subtitle ?? "")}</p>
<p class="verdict ${report.tone ?? "info"}${report.verdict.length > LONG_VERDICT ? " long" : ""}">${inline(report.verdict)}</p>
</header>
${body}
</main>
<footer>Made with fairfight. A range in brackets is where the true figure lies, with 95% confidence, unless the page says otherwise.</footer>
</body>
</html>
`;
}
