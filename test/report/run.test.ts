import { describe, expect, it } from "vitest";
import type { RunResult } from "../../src/metrics/result.js";
import { toHtml } from "../../src/report/render/html.js";
import { render } from "../../src/report/render.js";
import { widthOf } from "../../src/report/text.js";
import { curvesOf, gaugesOf } from "../../src/report/views/curves.js";
import { indexReport } from "../../src/report/views/index-page.js";
import { replayReport } from "../../src/report/views/replay.js";
import { binShares, roundBins } from "../../src/report/views/rounds.js";
import { rulesReport } from "../../src/report/views/rules.js";
import { verdictOf } from "../../src/report/views/verdict.js";
import { replay } from "../../src/simulate/replay.js";
import { exactly, Z_95 } from "../../src/stats/figure.js";
import { wilson } from "../../src/stats/intervals.js";
import { allSystems } from "../../src/systems/registry.js";
import { HOSTILE_NAMES, unescapeMarkup } from "./hostile.js";
import { play, reference, swordFight } from "./runs.js";

const sectionOf = (html: string, id: string) => html.split(`<section id="${id}">`)[1].split("<section id=")[0];
const textOf = (html: string) => unescapeMarkup(html.replace(/<style>.*?<\/style>|<[^>]*>/gs, ""));

const spear = await play(reference("spear-vs-dagger"));

describe("the verdict", () => {
  function verdict(trials: number | null, ...counts: number[]) {
    const names = ["win_rate.spear", "win_rate.dagger", "draw_rate", "timeout_rate"];
    const figure = (count = 0) => (trials === null ? exactly(count) : wilson(count, trials, Z_95));
    const metrics = Object.fromEntries(names.map((name, index) => [name, figure(counts[index])]));
    return verdictOf(spear.scenario, { ...spear.result, trials, metrics: { ...spear.result.metrics, ...metrics } });
  }

  it("names the winner first", () => {
    expect(verdict(100_000, 27_200, 72_800)).toBe(
      "A clear favourite: the dagger side wins 72.8% of fights, and the spear side 27.2%.",
    );
  });

  it.each([
    ["An even fight", 100_000, 50_100, 49_900],
    ["Nearly even", 100_000, 51_500, 48_500],
    ["One side has the edge", 100_000, 56_000, 44_000],
    ["A one-sided fight", 100_000, 3_000, 97_000],
    ["Too close to call after 100 trials", 100, 50, 50],
    ["Too close to call after 10 trials", 10, 7, 3],
    ["One side has the edge", 100, 66, 34],
    ["A clear favourite", 20, 20, 0],
    ["An even fight", null, 0.5 + 1e-15, 0.5 - 1e-15],
  ])("is %s for %s trials won %d to %d", (label, trials, first, second) => {
    expect(verdict(trials, first, second).split(":")[0]).toBe(label);
  });

  it("gives a count, not a certainty, for what always happened", () => {
    expect(verdict(1_000, 1_000)).toContain("wins all 1,000 fights, and the dagger side none.");
  });

  it("leads with timeouts or draws when most fights have no winner", () => {
    expect(verdict(500, 0, 0, 0, 500)).toBe("Time runs out after 100 rounds in all 500 fights. Neither side wins any.");
    expect(verdict(1_000, 300, 20, 680)).toMatch(/^It is a draw in 68% of fights\. The spear side wins 30%/);
    expect(verdict(1_000, 700, 200, 0, 100)).toMatch(/^A clear favourite.* Time runs out after 100 rounds in 10%/);
  });

  it("tells of a loser who often gets away", () => {
    const metrics = { ...spear.result.metrics, "fled_rate.Spearman": wilson(560, 1_000, Z_95) };
    expect(verdictOf(spear.scenario, { ...spear.result, metrics })).toContain("Spearman gets away 56% of the time");
  });

  it("leads with the risk to a party", async () => {
    const { report } = await play(reference("party-vs-orcs"));
    expect(report.verdict).toMatch(
      /^The \S+ side has at least one member down in [\d.]+% of fights, and all of them down in/,
    );
  });
});

describe("the summary in the terminal", () => {
  it("has the verdict, both drawings and the caveat, within 80 columns", () => {
    const text = render(spear.report, "text");
    expect(text).toMatch(/A clear favourite.*fight ended.*[▁-█].*Mean stamina.*Spearman +█.*assumed rules/s);
    expect(Math.max(...text.split("\n").map(widthOf))).toBeLessThanOrEqual(80);
  });
});

describe("the histogram", () => {
  it("puts every fight of a long spread in one of a few columns", () => {
    const endings = Array.from({ length: 10_000 }, (_, index) => ({
      round: index + 1,
      wins: [0.00005, 0.00003] as const,
      draws: 0,
      timeouts: index === 9_999 ? 0.2 : 0,
    }));
    const result = { endings, trials: 100_000 };
    const bins = roundBins([result]);
    const shares = binShares(result, bins).map(({ value }) => value ?? 0);
    expect(bins.map(({ label }) => label).slice(-2)).toEqual(["9501–10000", "timeout"]);
    expect(shares).toEqual([...Array(20).fill(0.04), 0.2]);
  });

  it("gathers the rare long fights in one column, and loses none", () => {
    const bins = roundBins([spear.result]);
    expect(bins.at(-1)?.label).toMatch(/^\d+\+$/);
    expect(binShares(spear.result, bins).reduce((sum, { value }) => sum + (value ?? 0), 0)).toBeCloseTo(1, 12);
  });
});

it("stops a curve where too few are left", () => {
  const [{ name, points }] = curvesOf(spear.result, gaugesOf(spear.scenario)[0]);
  expect(points.at(-1)?.n).toBeGreaterThanOrEqual(30);
  expect(spear.result.curves.stamina[name][points.length].n).toBeLessThan(30);
});

describe("the page", () => {
  it("needs no network and no script, and is the same each time", async () => {
    const html = await toHtml(spear.report);
    expect(html).not.toMatch(/<script|<link|src=|href=|NaN|undefined/);
    expect(await toHtml(spear.report)).toBe(html);
    expect(html.match(/<summary>Figures</g)?.length).toBe(html.match(/<figure>/g)?.length);
  });

  it("tells a win of each side, the scenario and the command", async () => {
    const html = await toHtml(spear.report);
    for (const [side, trial] of spear.result.notable_trials?.typical_wins.entries() ?? []) {
      const fight = replay(spear.scenario, trial ?? 0);
      expect(fight.winner).toBe(spear.result.sides[side]);
      expect(textOf(sectionOf(html, "replays"))).toContain(`win for ${fight.winner} · trial ${trial}`);
    }
    expect(textOf(sectionOf(html, "repeat"))).toMatch(/npx fairfight run x\.yaml.*name: Spearman/s);
  });

  it("lists the assumptions that the fight used apart from the designer's own values", async () => {
    const { report } = await play(reference("spear-vs-dagger"), ["rules.stamina.cost.rush=3"], 200);
    const [ours, own] = textOf(sectionOf(await toHtml(report), "assumptions")).split("1 value that you set");
    expect(ours).toContain("rules.check.targets.3 = 90");
    expect(ours).not.toMatch(/rules\.stamina\.cost\.rush|rules\.weapons\.bow/);
    expect(own).toMatch(/rules\.stamina\.cost\.rush = 3.*Default: 2/);
  });
});

describe("hostile names", async () => {
  const text = swordFight(["2", "__proto__"], [HOSTILE_NAMES.slice(0, 6), HOSTILE_NAMES.slice(6)]);
  const { scenario, result, report } = await play(text, [], 20);

  it("stay in listed order in JSON", () => {
    const json = render(report, "json");
    const curves = json.slice(json.indexOf('"stamina": {'), json.indexOf('"hp": {'));
    expect([...curves.matchAll(/^ {6}(".*"): \[/gm)].map((match) => JSON.parse(match[1]))).toEqual(HOSTILE_NAMES);
    expect(JSON.parse(json) as RunResult).toEqual(JSON.parse(JSON.stringify(result)));
  });

  it("stay text on every page", async () => {
    const pages = [report, replayReport(scenario, replay(scenario, 1))];
    for (const html of await Promise.all(pages.map(toHtml))) {
      expect(html).not.toMatch(/<script|<b><\/|<b> ×/);
      for (const name of HOSTILE_NAMES) expect(textOf(html)).toContain(name);
    }
  });

  it("stay whole in CSV and Markdown", () => {
    expect(render(report, "csv")).toContain(",down_rate.=SUM(1),,");
    expect(render(report, "csv")).toContain(',"curve.hp.mean.a|b ""c"" `d` [e]",0,16,,');
    expect(render(replayReport(scenario, replay(scenario, 1)), "csv")).toContain(",'=SUM(1),");
    expect(render(report, "markdown")).not.toMatch(/[^\\]<(b|script)/);
  });
});

it("links each fight from the index", async () => {
  const html = await toHtml(indexReport([{ ...spear, file: "копьё 1.html" }]));
  expect(html).toContain(`<a href="./${encodeURIComponent("копьё 1.html")}">Spear vs dagger with a rush</a>`);
  expect(html).toContain(spear.report.verdict);
});

it.each(allSystems())("lists every rule and procedure of $id in every format", (system) => {
  const report = rulesReport(system);
  const names = [...system.rules.ledger.map(({ path }) => `rules.${path}`), ...system.procedures.map(({ id }) => id)];
  for (const format of ["text", "json", "csv", "markdown"] as const) {
    const text = render(report, format);
    expect(names.filter((name) => !text.includes(name))).toEqual([]);
  }
});
