import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { barChart } from "../../src/report/charts/bars.js";
import { columnChart } from "../../src/report/charts/columns.js";
import { heatMap } from "../../src/report/charts/heat-map.js";
import { lineChart } from "../../src/report/charts/lines.js";
import { plainText } from "../../src/report/document.js";
import { standaloneSvg } from "../../src/report/render/standalone.js";
import { chartSvg } from "../../src/report/render/svg.js";
import { exactly, type Figure, UNDEFINED } from "../../src/stats/figure.js";
import { HOSTILE_NAMES, unescapeMarkup } from "./hostile.js";

const around = (value: number): Figure => ({ value, low: value - 0.01, high: value + 0.01 });
const common = { title: "Title", xTitle: "a.b", yTitle: "<b>", unit: "share" } as const;

function everyKind(names: readonly string[], figures: readonly Figure[]) {
  const series = [{ name: "__proto__", paint: 1, figures }] as const;
  return {
    bars: barChart({ ...common, bars: names.map((label, index) => ({ label, figure: figures[index] })) }),
    lines: lineChart({ ...common, x: names, lines: series }),
    columns: columnChart({ ...common, x: names, series }),
    heat: heatMap({ ...common, columns: ["x"], rows: names, cells: figures.map((figure) => [figure]) }),
  };
}

const KINDS = ["bars", "lines", "columns", "heat"] as const;

// Vega reports a faulty spec on the console, and draws what it can.
beforeEach(() => {
  vi.spyOn(console, "warn");
  vi.spyOn(console, "error");
});

afterEach(() => {
  expect(console.warn).not.toHaveBeenCalled();
  expect(console.error).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

describe.each(KINDS)("%s", (kind) => {
  it("keeps every name, in order, in the drawing and the table", async () => {
    const chart = everyKind(
      HOSTILE_NAMES,
      HOSTILE_NAMES.map(() => around(0.5)),
    )[kind];
    const svg = await chartSvg(chart, 760);
    const tips = [...svg.matchAll(/<title>([^<]*)</g)].map((match) => unescapeMarkup(match[1]));
    for (const [index, name] of HOSTILE_NAMES.entries()) expect(tips[index]).toContain(name);
    expect(svg).not.toMatch(/<b>|<script/);
    expect(chart.table.rows.map(([name]) => name)).toEqual(HOSTILE_NAMES);
  });

  it.each([
    ["undefined figures", [UNDEFINED, UNDEFINED]],
    ["nothing but zeros", [exactly(0), exactly(0)]],
    ["a single point", [around(0.3)]],
  ])("draws %s", async (_, figures) => {
    const chart = everyKind(["a", "b"].slice(0, figures.length), figures)[kind];
    expect(await chartSvg(chart, 330)).not.toMatch(/NaN|undefined|Infinity/);
    expect((chart.drawing?.(78) ?? []).map(plainText).join("\n")).not.toMatch(/NaN|undefined/);
  });
});

it("draws a bar as long as its figure, and gives each side its own paint", async () => {
  const bars = ([0, 1] as const).map((paint) => ({ label: "x", paint, figure: exactly(0.25 + paint / 2) }));
  const chart = barChart({ ...common, bars, domain: [0, 1] });
  const svg = await chartSvg(chart, 760);
  const rightEnd = (fill: string) => {
    const path = svg.split("<path").find((tag) => tag.includes(`fill="${fill}"`));
    return Number(/L([\d.]+),/.exec(path?.split("C")[1] ?? "")?.[1]);
  };
  expect(rightEnd("url(#hatch) var(--side-1)") / rightEnd("var(--side-0)")).toBeCloseTo(3, 2);
  expect(chart.drawing?.(78).map((line) => plainText(line).match(/[█▒]/g)?.length)).toEqual([8, 23]);
});

it("draws changes to either side of 0", () => {
  const bars = [-0.1, 0.2].map((value) => ({ label: "x", figure: exactly(value) }));
  const lines = barChart({ ...common, bars, difference: true }).drawing?.(78);
  expect(lines?.map(plainText)).toEqual([
    `x  ${"█".repeat(10).padEnd(30)}  -10.00 points`,
    `x  ${"█".repeat(20).padStart(30)}  +20.00 points`,
  ]);
});

it("makes an image file that defines all the colours it uses", async () => {
  const svg = await standaloneSvg(Object.values(everyKind(["a"], [around(0.5)])), "A & B");
  for (const [, name] of svg.matchAll(/var\((--[\w-]+)\)/g)) expect(svg).toContain(`${name}:#`);
  expect(svg).toContain("<title>A &amp; B</title>");
});
