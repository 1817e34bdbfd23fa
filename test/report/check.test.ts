import { describe, expect, it } from "vitest";
import { check, recordBaseline } from "../../src/experiments/check.js";
import { toHtml } from "../../src/report/render/html.js";
import { render } from "../../src/report/render.js";
import { checkReport } from "../../src/report/views/check.js";
import { toJunit } from "../../src/report/views/junit.js";
import { parseScenario } from "../../src/scenario/read.js";
import { quickDuel } from "../support/quick-duel.js";

const NAME = '=<b>"Копейщик" & ]]> \u001b[31m\u0000\ufffe\n';
const EXPECT = `expect:
  - { metric: win_rate.red, min: 0.45, max: 0.55 }
  - { metric: rounds.mean, max: 50 }
  - { metric: timeout_rate, max: 0 }`;

/** One expectation fails, one passes and one is too close to call; Red has drifted, and another scenario is gone. */
async function failedCheck() {
  const read = async (...set: string[]) => {
    const scenario = await parseScenario(quickDuel(), { trials: 500, set });
    return { ...scenario, name: NAME };
  };
  const [entry] = (await recordBaseline(new Map([["a&b.yaml", await read()]]))).baseline;
  const now = { ...(await read("sides.red.Red.hp=30")), expect: (await parseScenario(quickDuel(EXPECT))).expect };
  return check(new Map([["a&b.yaml", now]]), { baseline: [entry, { ...entry, file: "old.yaml", name: "Old" }] });
}

describe("a failed check", async () => {
  const result = await failedCheck();
  const report = checkReport(result, { baseline: "baseline.json" });

  it("gives the metric, what was expected, what was found and the value that differs", () => {
    const text = render(report, "text", { width: 120 });
    expect(text).toMatch(/FAIL\S* +win_rate\.red +45% to 55% +\S+/);
    expect(text).toMatch(/FAIL\S* +win_rate\.red +[\d.]+% ± 1 point +\S+ +\+\d+ points \(\+\d+ to \+\d+\)/);
    expect(text).toMatch(/sides\.red\.Red\.hp +3 +30/);
    expect(text).toMatch(/Old \(old\.yaml\) +in the baseline, and gone/);
    expect(render(report, "markdown")).toContain("| `sides.red.Red.hp` | 3 | 30 |");
  });

  it("leads with the changed input and a few headline metrics, and folds the rest", () => {
    const text = render(report, "text");
    expect(report.verdict).toMatch(/sides.red.Red.hp went from 3 to 30, and win_rate.red is /i);
    expect(text.indexOf("Value that differs")).toBeLessThan(text.indexOf("FAIL"));
    expect(text.match(/FAIL +(win_rate|rounds|\w+_rate|hp_left|rule)\S*/g)).toEqual(
      ["win_rate.red", "win_rate.red", "rounds.mean"].map((name) => expect.stringContaining(name)),
    );
    expect(text).toMatch(/\d\d other metrics changed too/);
  });

  it("has a CSV row for each finding, and for the scenario that is gone", () => {
    const { columns, rows } = report.csv;
    const records = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
    expect(records).toHaveLength(result.scenarios[0].findings.length + 1);
    expect(records[0]).toMatchObject({ kind: "expect", status: "fail", min: 0.45, max: 0.55, baseline: null });
    expect(records[3]).toMatchObject({ kind: "drift", metric: "win_rate.red", tolerance: 0.01, trials: 500 });
    expect(records.at(-1)).toMatchObject({ file: "old.yaml", kind: "gone", metric: null, status: "fail" });
  });

  it("counts its cases in JUnit, and names the value there too", () => {
    const xml = toJunit(result);
    expect(xml).toContain('<testsuites name="fairfight check" tests="5" failures="3" errors="0" time="0">');
    expect([/<testcase /g, /<failure /g, /<skipped /g].map((tag) => xml.match(tag)?.length)).toEqual([5, 3, 1]);
    expect(xml).toContain("sides.red.Red.hp: 3 in the baseline, now 30");
  });

  it("keeps any name as text in XML and on the page", async () => {
    const xml = toJunit(result);
    const tags = /<\?xml [^>]*>|<\/?(testsuites?|testcase|failure|skipped)( \w+="[^"<]*")*\/?>/g;
    expect(xml).toContain("=&lt;b&gt;&quot;Копейщик&quot; &amp; ]]&gt; \\u001b[31m\\u0000\\ufffe");
    expect(xml.replace(tags, "")).not.toMatch(/[<>]/);
    expect(xml).not.toMatch(/&(?!(amp|lt|gt|quot);)|[^\n -\ud7ff\ue000-\ufffd]/);
    expect(await toHtml(report)).not.toContain('<b>"');
  });
});
