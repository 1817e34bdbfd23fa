import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  type Block,
  code,
  details,
  list,
  pageOnly,
  paragraph,
  type Report,
  section,
  table,
} from "../../src/report/document.js";
import { toCsv } from "../../src/report/render/csv.js";
import { toHtml } from "../../src/report/render/html.js";
import { toJson } from "../../src/report/render/json.js";
import { render } from "../../src/report/render.js";
import { widthOf } from "../../src/report/text.js";
import { HOSTILE_NAMES, unescapeMarkup } from "./hostile.js";

const reportOf = (...blocks: Block[]): Report => ({
  title: "Title",
  verdict: "Verdict.",
  blocks,
  json: { a: 1 },
  csv: { columns: ["a"], rows: [[1]] },
});

/** What follows the title and the verdict. */
const body = (format: "text" | "markdown", ...blocks: Block[]) =>
  render(reportOf(...blocks), format)
    .split("\n")
    .slice(4, -1);

describe("the terminal", () => {
  it("lines up columns whatever the script", () => {
    const rows = [
      ["槍兵", "1"],
      ["Копейщик", "22"],
      ["e\u0301", "333"],
    ];
    expect(body("text", table(["Name", { numeric: "Hp" }], rows))).toEqual([
      "  Name       Hp",
      "  槍兵        1",
      "  Копейщик   22",
      "  e\u0301         333",
    ]);
  });

  it("spells out control characters", () => {
    const name = "a\x1b[2Jb\x07\u202e\nc";
    expect(body("text", paragraph(name))).toEqual(["a\\u001b[2Jb\\u0007\\u202e c"]);
    expect(render(reportOf(code(name), table([name], [[name]])), "text")).not.toContain("\x1b");
  });

  it("keeps any text and any table within the width, and loses none of it", () => {
    const text = fc.string({ unit: fc.constantFrom("a", "a", "я", "槍", " ", "🗡"), maxLength: 150, size: "max" });
    fc.assert(
      fc.property(fc.array(text, { minLength: 1, maxLength: 12 }), (cells) => {
        for (const block of [
          table(
            cells.map(() => ""),
            [cells],
          ),
          list(cells),
          paragraph(...cells),
        ]) {
          const lines = body("text", block);
          expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(80);
          expect(lines.join("").split("槍").length).toBeGreaterThanOrEqual(cells.join("").split("槍").length);
        }
      }),
      { seed: 1 },
    );
  });

  it("splits a wide table into several that repeat the first column", () => {
    const columns = Array.from({ length: 14 }, (_, index) => ({ numeric: `col${index}` }));
    const lines = body("text", table(["Name", ...columns], [["Orc", ...columns.map(() => "12.34%")]]));
    expect(lines.filter((line) => line.startsWith("  Orc"))).toHaveLength(2);
    expect(lines.join(" ").match(/12\.34%/g)).toHaveLength(14);
  });

  it("moves an interval to the next line, whole, before it splits a table", () => {
    const figure = ["+2.63 points", " ", { muted: "(+2.54 to +2.73)" }];
    const lines = body("text", table(["", { numeric: "" }, { numeric: "" }], [["x".repeat(30), figure, figure]]));
    expect(lines.map((line) => line.trim().split(/ {2,}/))).toEqual([
      ["x".repeat(30), "+2.63 points", "+2.63 points"],
      ["(+2.54 to +2.73)", "(+2.54 to +2.73)"],
    ]);
  });

  it("uses colour only when asked", () => {
    expect(render(reportOf(), "text")).toBe("Title\n\nVerdict.\n");
    expect(render(reportOf(), "text", { colour: true })).toContain("\x1b[1mVerdict.\x1b[0m");
  });

  it("leaves out warnings and details, and never builds what is for the page", () => {
    const page = pageOnly(() => expect.unreachable(), [paragraph("short")]);
    const report = { ...reportOf(page, section("Empty", details("More", paragraph("long")))), warnings: ["careful"] };
    expect(render(report, "text")).toBe("Title\n\nVerdict.\n\nshort\n");
    expect(render(report, "markdown")).toMatch(/careful.*short.*<details>.*long/s);
  });
});

describe("Markdown", () => {
  it("keeps names as text", () => {
    const rows = [["<b>*x*"], ["__proto__"], ["a|b"], [[{ code: "a|`b" }]], ["win_rate"], ["@boss #1"]];
    expect(body("markdown", table(["Name"], rows)).slice(2)).toEqual([
      "| \\<b\\>\\*x\\* |",
      "| \\_\\_proto\\_\\_ |",
      "| a\\|b |",
      "| `` a\\|`b `` |",
      "| win_rate |",
      "| @<!---->boss \\#1 |",
    ]);
  });

  it("lets no name open a list or close a fence", () => {
    expect(body("markdown", list(["1. x", "- y", "1.5 z"]))).toEqual(["- 1\\. x", "- \\- y", "- 1.5 z"]);
    expect(body("markdown", code("```", "yaml"))).toEqual(["````yaml", "```", "````"]);
  });
});

describe("JSON", () => {
  it("writes a Map in its own order", () => {
    const text = toJson(new Map(HOSTILE_NAMES.map((name) => [name, { n: 1 }])));
    const keys = text.split("\n").flatMap((line) => /^ {2}(".*"): \{/.exec(line)?.[1] ?? []);
    expect(keys.map((key) => JSON.parse(key))).toEqual(HOSTILE_NAMES);
  });

  it("means what JSON.stringify means", () => {
    const same = (value: unknown) => {
      expect(JSON.parse(toJson(value))).toEqual(JSON.parse(JSON.stringify(value)));
    };
    fc.assert(fc.property(fc.jsonValue(), same), { seed: 1 });
    same({ gone: undefined, list: [undefined, Number.NaN] });
  });

  it("is a list for several reports, even a list of one", () => {
    expect(JSON.parse(render(reportOf(), "json"))).toEqual({ a: 1 });
    expect(JSON.parse(render([reportOf()], "json"))).toEqual([{ a: 1 }]);
  });
});

describe("CSV", () => {
  it("has a BOM, disarms formulas and leaves negative numbers alone", () => {
    const csv = toCsv({ columns: ["name"], rows: [["=SUM(1)", "-x", -0.5, 'a,"b"', "Копейщик", false, null]] });
    expect(csv).toBe(`\ufeffname\n'=SUM(1),'-x,-0.5,"a,""b""",Копейщик,false,\n`);
  });

  it("has one heading for several reports", () => {
    expect(render([reportOf(), reportOf()], "csv")).toBe("\ufeffa\n1\n1\n");
  });
});

describe("the page", () => {
  it.each(HOSTILE_NAMES)("shows %s as text", async (name) => {
    const spans = [name, { code: name }, { strong: name }, { link: name, file: `${name}.html` }];
    const blocks = [section(name, details(name, paragraph(...spans), table([name], [[name]]), code(name)))];
    const html = await toHtml({ ...reportOf(...blocks), title: name, verdict: name, warnings: [name] });
    expect(html).not.toMatch(/<b>|<script/);
    const texts = [...html.matchAll(/>([^<]+)</g)].map((match) => unescapeMarkup(match[1]));
    expect(texts.filter((text) => text === name)).toHaveLength(12);
  });

  it("links only to files beside it", async () => {
    const html = await toHtml(reportOf(paragraph({ link: "x", file: "javascript:a#b.html" })));
    expect(html).toContain('href="./javascript%3Aa%23b.html"');
  });
});
