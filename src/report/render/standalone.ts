import type { Chart } from "../document.js";
import { escapeMarkup, widthOf } from "../text.js";
import { COLOUR_CSS, colour, FONT, HATCH } from "../theme.js";
import { swatch } from "./html.js";
import { chartSvg, LETTER_WIDTH } from "./svg.js";

const WIDTH = 720;
const MARGIN = 24;
const LINE_HEIGHT = 26;
const FONT_SIZE = 13;
const SWATCH_ROOM = { box: 18, line: 34 };

interface Strip {
  readonly markup: string;
  readonly height: number;
}

function heading(words: string, size: number): Strip {
  const markup = `<text y="${size}" font-size="${size}" font-weight="600">${escapeMarkup(words)}</text>`;
  return { markup, height: size + 12 };
}

function legend({ legend: items = [] }: Chart): Strip {
  let [x, y] = [0, 0];
  const keys = items.map((item) => {
    const indent = item.dash ? SWATCH_ROOM.line : SWATCH_ROOM.box;
    const width = indent + widthOf(item.label) * FONT_SIZE * LETTER_WIDTH + MARGIN;
    if (x > 0 && x + width > WIDTH) [x, y] = [0, y + LINE_HEIGHT];
    const label = `<text x="${indent}" y="11" font-size="${FONT_SIZE}">${escapeMarkup(item.label)}</text>`;
    const key = `<g transform="translate(${Math.round(x)},${y})">${swatch(item)}${label}</g>`;
    x += width;
    return key;
  });
  return { markup: keys.join(""), height: items.length > 0 ? y + LINE_HEIGHT : 0 };
}

async function stripsOf(chart: Chart): Promise<Strip[]> {
  const markup = await chartSvg(chart, WIDTH, false);
  const height = Number(/ height="([\d.]+)"/.exec(markup)?.[1]);
  return [heading(chart.title, 15), legend(chart), { markup, height: height + MARGIN }];
}

/** Charts, one under another, as an image file that brings its own background and follows the reader's dark mode. */
export async function standaloneSvg(charts: readonly Chart[], title?: string): Promise<string> {
  const strips = title ? [{ ...heading(title, 20), height: 44 }] : [];
  for (const chart of charts) strips.push(...(await stripsOf(chart)));
  let height = MARGIN;
  const groups = strips.map((strip) => {
    const group = `<g transform="translate(${MARGIN},${height})">${strip.markup}</g>`;
    height += strip.height;
    return group;
  });
  const width = WIDTH + 2 * MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>${escapeMarkup(title ?? charts.map((chart) => chart.title).join("; "))}</title>
<style>${COLOUR_CSS}
:root{font-family:${FONT};fill:${colour("ink")}}svg svg{overflow:visible}</style>
${HATCH}
<rect x=".5" y=".5" width="${width - 1}" height="${height - 1}" rx="10" fill="${colour("card")}" stroke="${colour("line")}"/>
${groups.join("\n")}
</svg>
`;
}
