import { describe, expect, it } from "vitest";
import { toHtml } from "../../src/report/render/html.js";
import { render } from "../../src/report/render.js";
import { runReport } from "../../src/report/views/run.js";
import { parseScenario } from "../../src/scenario/read.js";
import { solve } from "../../src/simulate/exact.js";
import { play, reference, swordFight } from "./runs.js";

describe("the page", () => {
  it("stays small for a crowd", async () => {
    const names = ["a", "b"].map((side) => Array.from({ length: 100 }, (_, index) => `${side}${index}`));
    const { report } = await play(swordFight(["a", "b"], names), [], 2);
    const html = await toHtml(report);
    expect(html.length).toBeLessThan(1_000_000);
    expect(html).toContain("60 of 200 combatants");
    expect(render(report, "text").split("\n").length).toBeLessThan(70);
  });

  it("explains a fight that nobody can win", async () => {
    const { report } = await play(swordFight(["a", "b"], [["A"], ["B"]], "policy: [rest]"), ["max_rounds=10000"], 2);
    const html = await toHtml(report);
    expect(html).toMatch(/class="notice warning">Every fight was still going/);
    expect(html).not.toMatch(/NaN|undefined|Infinity/);
  });
});

describe("the summary in the terminal", () => {
  it("shows an exact result with no intervals and no trials", async () => {
    const scenario = await parseScenario(reference("fighter-vs-orc"));
    const report = runReport(scenario, await solve(scenario));
    expect(render(report, "text")).toContain("solved exactly");
    expect(render(report, "text")).not.toMatch(/trial|%\)|imeout/);
    expect(await toHtml(report)).not.toContain('id="replays"');
  });
});
