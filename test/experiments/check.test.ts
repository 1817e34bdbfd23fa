import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/diagnostics/problem.js";
import type { Baseline } from "../../src/experiments/baseline.js";
import { parseBaseline } from "../../src/experiments/baseline-format.js";
import { type CheckResult, check, recordBaseline } from "../../src/experiments/check.js";
import { render } from "../../src/report/render.js";
import { checkReport } from "../../src/report/views/check.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Overrides } from "../../src/scenario/scenario.js";
import { run } from "../../src/simulate/run.js";
import { quickDuel } from "../support/quick-duel.js";

const TRIALS = 1000;
const STRONGER = { set: ["sides.red.Red.skills.melee=60"] };

async function duel(more = "", overrides: Overrides = {}, file = "duel.yaml") {
  return new Map([[file, await parseScenario(quickDuel(more), { trials: TRIALS, ...overrides })]]);
}

async function baselineOf(...args: Parameters<typeof duel>) {
  return (await recordBaseline(await duel(...args))).baseline;
}

function findingOf(result: CheckResult, metric: string) {
  return result.scenarios[0].findings.find((finding) => finding.metric === metric);
}

function withMetrics(baseline: Baseline, edit: (metrics: Map<string, unknown>) => void) {
  const metrics = new Map(baseline[0].metrics);
  edit(metrics);
  return [{ ...baseline[0], metrics }];
}

describe("expectations", () => {
  // Red wins half of the time. Four standard errors are 6.3 points at N, 3.2 at 4N and 1.6 at 16N.
  it.each([
    ["min: 0.3, max: 0.7", "pass", 1],
    ["min: 0.45, max: 0.55", "pass", 4],
    ["min: 0.47, max: 0.53", "pass", 16],
    ["min: 0.5", "warn", 16],
    ["min: 0.525", "fail", 16],
    ["max: 0.3", "fail", 1],
  ])("an even fight against { %s }: %s after %i times the trials", async (range, status, multiple) => {
    const result = await check(await duel(`expect: [{ metric: win_rate.red, ${range} }]`));
    expect(result.status).toBe(status);
    expect(result.scenarios[0]).toMatchObject({ status, standing: null, trials: TRIALS * multiple });
  });

  it("plays on with fresh trials, to an interval of four standard errors", async () => {
    const scenarios = await duel("expect: [{ metric: win_rate.red, min: 0.5 }]");
    const progress: number[] = [];
    const [finding] = (await check(scenarios, { onProgress: (played) => progress.push(played) })).scenarios[0].findings;
    const whole = await run({ ...[...scenarios.values()][0], trials: 16 * TRIALS });
    const { value, low, high } = (finding as { found: { value: number; low: number; high: number } }).found;
    expect(value).toBe(whole.metrics["win_rate.red"].value);
    expect((high - low) / 2).toBeCloseTo(4 * Math.sqrt(0.25 / (16 * TRIALS)), 4);
    expect(progress.at(-1)).toBe(16 * TRIALS);
  });

  it("fails a metric that is undefined", async () => {
    const idle = await duel("expect: [{ metric: hit_rate.Red, max: 1 }]", { set: ["sides.red.Red.policy=[rest]"] });
    expect(findingOf(await check(idle), "hit_rate.Red")).toMatchObject({ status: "fail", found: { value: null } });
  });

  it("refuses an unknown metric, and a run with nothing to check", async () => {
    const [[file, scenario]] = await duel();
    const typo = new Map([[file, { ...scenario, expect: [{ metric: "win_rate.rde", max: 1 }] }]]);
    await expect(check(typo)).rejects.toThrow(InputError);
    await expect(check(typo)).rejects.toThrow('Did you mean "win_rate.red"');
    await expect(check(await duel())).rejects.toThrow("nothing to check");
    await expect(check(await duel(), { baseline: [] })).rejects.toThrow("nothing to check");
  });
});

describe("drift", () => {
  it("is exactly 0 on the baseline's own seed, even when an expectation plays on", async () => {
    const close = "expect: [{ metric: win_rate.red, min: 0.5 }]";
    const baseline = await baselineOf(close);
    expect(baseline).toEqual(await baselineOf());
    const [{ findings, trials }] = (await check(await duel(close), { baseline })).scenarios;
    const drift = findings.filter((finding) => finding.kind === "drift");
    expect(trials).toBe(16 * TRIALS);
    expect(drift.map(({ metric }) => metric)).toEqual([...baseline[0].metrics.keys()]);
    expect(drift.filter(({ status, change }) => status !== "pass" || change.value)).toEqual([]);
  });

  it("does not fail on other seeds", async () => {
    const baseline = await baselineOf();
    for (let seed = 2; seed <= 6; seed++) {
      expect((await check(await duel("", { seed }), { baseline })).status).not.toBe("fail");
    }
  });

  it("fails on a real change, and names the value", async () => {
    const result = await check(await duel("", STRONGER), { baseline: await baselineOf() });
    expect(findingOf(result, "win_rate.red")).toMatchObject({ kind: "drift", status: "fail", tolerance: 0.01 });
    expect(result.scenarios[0].inputs).toEqual([{ path: "sides.red.Red.skills.melee", before: 20, after: 60 }]);
    expect(result.status).toBe("fail");
  });

  it("fails a metric that is gone or undefined, and warns of one that is new", async () => {
    const [baseline, scenarios] = [await baselineOf(), await duel()];
    const extra = withMetrics(baseline, (metrics) => metrics.set("down_rate.Ghost", { value: 0, low: 0, high: 0 }));
    const gone = await check(scenarios, { baseline: extra });
    expect([gone.status, findingOf(gone, "down_rate.Ghost")?.kind]).toEqual(["fail", "gone"]);

    const fresh = await check(scenarios, { baseline: withMetrics(baseline, (metrics) => metrics.delete("draw_rate")) });
    expect([fresh.status, findingOf(fresh, "draw_rate")?.kind]).toEqual(["warn", "new"]);
    expect(fresh.scenarios[0].trials).toBe(TRIALS);

    const idle = await check(await duel("", { set: ["sides.red.Red.policy=[rest]"] }), { baseline });
    expect(findingOf(idle, "hit_rate.Red")).toMatchObject({ status: "fail", found: { value: null } });
  });

  it("passes a metric that was undefined and still is", async () => {
    const idle = { set: ["sides.red.Red.policy=[rest]"] };
    expect((await check(await duel("", idle), { baseline: await baselineOf("", idle) })).status).toBe("pass");
  });

  it("fails a scenario that is gone, and warns of one that is new or was not given", async () => {
    const [entry] = await baselineOf();
    const baseline = [entry, { ...entry, file: "a.yaml", name: "A" }, { ...entry, file: "b.yaml", name: "B" }];
    const scenarios = new Map([...(await duel()), ...(await duel("", {}, "new.yaml"))]);
    const result = await check(scenarios, { baseline, remaining: new Set(["a.yaml"]) });
    expect(result.scenarios.map(({ file, standing, status }) => `${file} ${standing} ${status}`)).toEqual([
      "duel.yaml compared pass",
      "new.yaml new warn",
      "a.yaml not_given warn",
      "b.yaml gone fail",
    ]);
  });
});

describe("a scenario that chooses its baseline's metrics", () => {
  const chosen = (tolerance: string) => `baseline: [rounds.mean, { metric: Win_Rate, tolerance: ${tolerance} }]`;

  it("stores and checks those alone, within its own tolerances", async () => {
    expect([...(await baselineOf(chosen("5%")))[0].metrics.keys()]).toEqual([
      "win_rate.red",
      "win_rate.blue",
      "rounds.mean",
    ]);
    const baseline = await baselineOf();
    const checked = async (tolerance: string) => check(await duel(chosen(tolerance), STRONGER), { baseline });
    expect((await checked("5%")).scenarios[0].findings).toHaveLength(3);
    expect(findingOf(await checked("5%"), "win_rate.red")).toMatchObject({ status: "fail", tolerance: 0.05 });
    expect(findingOf(await checked("0.6"), "win_rate.red")).toMatchObject({ status: "pass" });
  });

  it.each([
    ["baseline: [win_rate.rde]", /:\d+:\d+: .*Did you mean "win_rate.red"/],
    ["baseline: []", /at least one metric/],
    [chosen("2"), /For two points, write 2%/],
    [chosen("-1"), /below 0/],
  ])("refuses %s", async (key, message) => {
    await expect(duel(key)).rejects.toThrow(message);
  });
});

describe("a baseline of the first release", () => {
  const FOLDER = "test/fixtures/baseline-format-1";
  const [plain, houseRule] = parseBaseline(readFileSync(`${FOLDER}/written-by-0.1.baseline`, "utf8"), "");

  /** As if this release had changed a default, added another, and moved the figures. */
  async function checked(entry, ...set: string[]) {
    const scenario = await parseScenario(readFileSync(`${FOLDER}/duel.yaml`, "utf8"), { set });
    const rules = { ...scenario.rules, rush: { ...scenario.rules.rush, steps: 1, added: true } };
    const metrics = new Map(entry.metrics).set("rounds.mean", { value: 90, low: 89, high: 91 });
    const files = new Map([["duel.yaml", { ...scenario, rules }]]);
    const result = await check(files, { baseline: [{ ...entry, metrics }] });
    return { ...result.scenarios[0], text: render(checkReport(result, { files }), "text").replace(/\s+/g, " ") };
  }

  it("blames the release, and lists none of its defaults as the designer's", async () => {
    const { inputs, defaults, text } = await checked(plain);
    expect(inputs).toEqual([]);
    expect(defaults.map(({ path }) => path)).toEqual(expect.arrayContaining(["rules.rush.steps", "rules.rush.added"]));
    expect(text).toMatch(/fairfight 0\.1\.0.*the release moved these figures, not your rules.*--update/);
    expect(text).not.toContain("rules.rush");
  });

  it("still names a rule that the designer has set since, or has stopped setting", async () => {
    const set = await checked(plain, "rules.stamina.cost.rush=5");
    expect(set.inputs).toEqual([{ path: "rules.stamina.cost.rush", before: 2, after: 5 }]);
    expect(set.text).toContain("as well as your own change");
    const values = new Map(plain.values).set(
      "rules.stamina.cost.rush",
      houseRule.values.get("rules.stamina.cost.rush"),
    );
    expect((await checked({ ...plain, values })).inputs).toMatchObject([
      { path: "rules.stamina.cost.rush", before: 3 },
    ]);
  });
});
