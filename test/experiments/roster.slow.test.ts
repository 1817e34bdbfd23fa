import { describe, expect, test } from "vitest";
import {
  check,
  compare,
  formatBaseline,
  loadExperiment,
  matrix,
  parseBaseline,
  perform,
  recordBaseline,
  renderReport,
  sensitivity,
  sweep,
  tactics,
  withSettings,
} from "../../src/index.js";
import { matrixReport } from "../../src/report/views/matrix.js";
import { parseVary } from "../../src/scenario/vary.js";
import { exactMetrics, fightOf, rosterOf } from "./builds.js";
import { errorsFrom } from "./duels.js";

const BUILDS = { Big: { hp: 9 }, Plain: {}, Soft: { ac: 8 }, "Sir A, B.": { thac0: 13 } };
const builds = (...set: string[]) => rosterOf(BUILDS, "trials: 3000", ...set);

test("its metrics are the exact ones, and its scores are the ranking's", async () => {
  const roster = await builds();
  const { metrics, ranking } = await matrix(roster);
  const truth = await exactMetrics(roster);
  expect(Object.keys(metrics)).toEqual(Object.keys(truth));
  for (const [name, value] of Object.entries(truth)) expect(errorsFrom(value, metrics[name])).toBeLessThan(4);
  for (const { name, score } of ranking) expect(score).toEqual(metrics[`score.${name}`]);
});

test("the mix has intervals, and the verdict claims only what holds across them", async () => {
  const roster = await rosterOf({ A: {}, B: {}, Weak: { hp: 2 } });
  const result = await matrix(roster, { trials: 2000 });
  expect(result.mix).toMatchObject({ A: { low: 0, high: 1 }, B: { low: 0, high: 1 }, Weak: { value: 0, high: 0 } });
  expect(matrixReport(roster, result).verdict).toMatch(/too close to call among (A and B|B and A)\./);
});

test("rival changes are set side by side, and situations are averaged", async () => {
  const roster = await builds();
  const text = async (typed: string, mean = false) =>
    renderReport(
      matrixReport(roster, await matrix(roster, { trials: 500, vary: [parseVary(typed, roster)], mean })),
      "text",
    );
  expect(await text("roster.Big.hp=6,12")).toMatch(/closest with the Big's hp at 6[\s\S]*Mean score +6 +12\n/);
  expect(await text("roster.Big.hp=6,12")).not.toContain("Who beats whom");
  expect(await text("roster.Big.hp=6,12", true)).toMatch(/means over 2 settings[\s\S]*Who beats whom/);
  expect(await text("max_rounds=5,50")).toContain("means over 2 settings");
});

describe("compare", () => {
  test("measures the exact changes, and none where no fight changed", async () => {
    const [a, b] = [await builds(), await builds("roster.Big.hp=6")];
    const { differences, real, a: before } = await compare(a, { ...b, combatants: b.combatants.toReversed() });
    const [was, now] = [await exactMetrics(a), await exactMetrics(b)];
    for (const name of Object.keys(was)) expect(errorsFrom(now[name] - was[name], differences[name])).toBeLessThan(4);
    expect(real).toEqual(expect.arrayContaining(["score.Big", "spread"]));
    expect(before).toEqual(await matrix(a));
    const idle = await compare(a, await builds("roster.Big.cover=1"));
    expect([idle.unused, idle.differences.spread]).toEqual([["roster.Big.cover"], { value: 0, low: 0, high: 0 }]);
  });

  test("takes rosters with other builds, and refuses a roster against a fight", async () => {
    const { only_b, differences } = await compare(await builds(), await rosterOf({ ...BUILDS, Tiny: { hp: 1 } }));
    expect([only_b, differences.spread.low > 0]).toEqual([["score.Tiny"], true]);
    await expect(compare(await builds(), await fightOf({ A: {} }, { B: {} }))).rejects.toThrow("two of one kind");
  });
});

test("a sweep's point is the matrix under that setting", async () => {
  const roster = await builds();
  const { points, metric } = await sweep(roster, [parseVary("roster.Big.hp=2,20", roster)]);
  expect([metric, points[1].favoured]).toEqual(["spread", "Big"]);
  expect(points[1].metrics).toEqual((await matrix(await builds("roster.Big.hp=20"))).metrics);
});

test("sensitivity moves each build's numbers", async () => {
  const { effects, base } = await sensitivity(await builds(), { sheet: true, metric: "score.Soft", trials: 500 });
  expect(base.favoured).toBe("Big");
  expect(effects[0].path).toBe("roster.Soft.damage_bonus");
  expect(effects.find(({ path, value }) => path === "roster.Soft.hp" && value === 8).difference.low).toBeGreaterThan(0);
});

test("expect and a baseline take its metrics", async () => {
  const files = async (...set: string[]) =>
    new Map([["r.yaml", await rosterOf(BUILDS, "trials: 2000\nexpect: [{ metric: Spread, max: 60% }]", ...set)]]);
  const baseline = parseBaseline(formatBaseline((await recordBaseline(await files())).baseline), "b.json");
  expect((await check(await files(), { baseline })).status).toBe("pass");
  const [{ findings, inputs }] = (await check(await files("roster.Big.hp=30"), { baseline })).scenarios;
  expect(inputs).toEqual([{ path: "roster.Big.hp", before: 9, after: 30 }]);
  expect(findings.filter(({ metric }) => metric === "spread")).toMatchObject([
    { kind: "expect", status: "fail" },
    { kind: "drift", status: "fail" },
  ]);
  await expect(rosterOf(BUILDS, "expect: [{ metric: score.Bgi, max: 1 }]")).rejects.toThrow('Did you mean "score.Big"');
});

test("replay takes a pair, even with a comma in a name", async () => {
  const record = await loadExperiment("replay");
  const { result } = await perform(record, await builds(), { pair: "Sir A, B., soft" });
  expect([result.seed, ...result.members.map(({ name }) => name)]).toEqual([1, "Sir A, B.", "Soft"]);
  await expect(perform(record, await builds())).rejects.toThrow("which has no sides");
  await expect(perform(record, await builds(), { pair: "Big,Sfot" })).rejects.toThrow('Did you mean "Soft"');
});

describe("a build that only waits", () => {
  const lazy = () => rosterOf({ Lazy: { hp: 2, policy: ["wait"] }, Keen: { hp: 2 } }, "max_rounds: 10");
  const QUICK = { effort: 0.01, trials: 2000 };

  test("learns to fight from tactics, whose proposal gives the promised score", async () => {
    const { result, proposals } = await perform(
      await loadExperiment("tactics"),
      await lazy(),
      { build: "lazy", effort: 0.01 },
      QUICK,
    );
    expect([result.metric, result.before.high < 0.1, result.after.high > 0.5]).toEqual(["score.Lazy", true, true]);
    expect(
      (await matrix(withSettings(await lazy(), proposals[0].settings), { trials: 2000 })).metrics["score.Lazy"],
    ).toEqual(result.after);
    await expect(tactics(await lazy(), { side: "row" })).rejects.toThrow("--build");
  });

  test("is no outlier once play has adapted", async () => {
    const { metrics, policies } = await matrix(await lazy(), { ...QUICK, adapt: true });
    expect(Object.keys(policies)).toContain("Lazy");
    expect(metrics.spread.value).toBeLessThan(0.15);
  });
});

test("a change that only spoils a written list does nothing once play adapts", async () => {
  const fight = (hp: number) =>
    fightOf(
      { Red: { hp, policy: [{ when: "hp == 2", do: "attack" }, "wait"] } },
      { Blue: { hp: 2, attacks: [3] } },
      "trials: 2000",
    );
  const [a, b] = [await fight(2), await fight(3)];
  expect((await compare(a, b)).differences["win_rate.red"].high).toBeLessThan(-0.2);
  const { differences, inputs, adapted } = await compare(a, b, { adapt: true, effort: 0.01 });
  expect(Math.abs(differences["win_rate.red"].value)).toBeLessThan(0.05);
  expect([inputs.map(({ path }) => path), "Red" in adapted[1].policies]).toEqual([["sides.red.Red.hp"], true]);
});
