import * as vega from "vega";
import { compile } from "vega-lite";
import type { Chart } from "../document.js";
import { harmless, harmlessLine, widthOf } from "../text.js";
import { themed } from "../theme.js";

/** The mean width of a letter, in em. */
export const LETTER_WIDTH = 0.58;

/** The parts of Vega that its own types leave out. */
interface SceneItem {
  readonly fontSize: number;
  readonly limit?: number;
  readonly tooltip?: string;
  readonly items?: readonly SceneItem[];
  description?: string;
}

const { textMetrics } = vega as unknown as { textMetrics: { width(item: SceneItem, text: unknown): number } };

// With no canvas, Vega takes every letter for 0.8 em wide, which cuts labels short and leaves wide margins.
textMetrics.width = ({ fontSize, limit }, text) =>
  Math.min(limit || Number.POSITIVE_INFINITY, widthOf(String(text ?? "")) * fontSize * LETTER_WIDTH);

/** Vega writes no tooltips into an SVG, but it does write descriptions, which can then become `<title>`s. */
function describeByTooltip(item: SceneItem): void {
  if (item.tooltip) item.description = harmlessLine(item.tooltip);
  item.items?.forEach(describeByTooltip);
}

function descriptionsToTitles(svg: string): string {
  return svg.replace(
    /<path aria-label="([^"]*)" role="[^"]*" aria-roledescription="[^"]*"([^>]*)\/>/g,
    "<path$2><title>$1</title></path>",
  );
}

/** A chart as an SVG element. Its colours, its hatching and its name for a screen reader come from what holds it. */
export async function chartSvg({ spec }: Chart, width: number, tooltips = true): Promise<string> {
  const view = new vega.View(vega.parse(compile(themed(spec, width)).spec), { renderer: "none" });
  await view.runAsync();
  if (tooltips) describeByTooltip((view.scenegraph() as unknown as { root: SceneItem }).root);
  const svg = (await view.toSVG()).replace("<svg ", '<svg aria-hidden="true" ');
  view.finalize();
  return harmless(descriptionsToTitles(svg)).replace(/<[^>]*>/g, withShortNumbers);
}

/** A hundredth of a pixel is enough. It keeps pages small, and the same on every machine. */
function withShortNumbers(tag: string): string {
  return tag.replace(/\d*\.\d{5,}(?:e-\d+)?/g, (number) => String(Number(Number(number).toFixed(2))));
}
