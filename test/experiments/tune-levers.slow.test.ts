import { expect, test } from "vitest";
import { parseTarget } from "../../src/experiments/tune/targets.js";
import { loadExperiment, matrix, parseScenario, perform, renderReport, run, withSettings } from "../../src/index.js";
import { exactMetrics, fightOf, rosterOf } from "./builds.js";
import { exact } from "./duels.js";

const record = await loadExperiment("tune");
const tuned = (subject, typed, options = {}) => perform(record, subject, typed, { trials: 4000, ...options });
const uneven = () => fightOf({ Red: { hp: 5 } }, { Blue: { hp: 8 } }, "trials: 4000");
const pathsOf = ({ values }) => Object.keys(values);

test("it offers three different fixes, each of which meets the target and is what run then gives", async () => {
  const scenario = await uneven();
  const { result, proposals, report } = await tuned(scenario, { target: "win_rate.red=48%", tolerance: 0.03 });
  expect(new Set(result.fixes.map((fix) => pathsOf(fix).join())).size).toBe(3);
  expect(result.best).toEqual(result.fixes[0]);
  for (const [index, { settings }] of proposals.entries()) {
    expect(settings.length).toBeLessThanOrEqual(2);
    expect(Math.abs((await exact(scenario, "win_rate.red", settings)) - 0.48)).toBeLessThan(0.03);
    expect((await run(withSettings(scenario, settings))).metrics).toEqual(result.fixes[index].metrics);
  }
  expect(await renderReport(report, "text")).toMatch(/Fix 3: .*[\s\S]*--set [\s\S]*It also moves/);
});

test("a roster with one overtuned build is brought within the target by a change to that build", async () => {
  const roster = await rosterOf({ A: {}, B: {}, Over: { hp: 12 }, C: {} });
  const { result, proposals } = await tuned(roster, { target: "spread<=0.1" }, { trials: 3000 });
  expect(result.today.metrics.spread.low).toBeGreaterThan(0.3);
  expect(result.fixes).toHaveLength(3);
  expect(pathsOf(result.best).filter((path) => !path.startsWith("roster.Over."))).toEqual([]);
  const fixed = withSettings(roster, proposals[0].settings);
  expect((await exactMetrics(fixed)).spread).toBeLessThanOrEqual(0.1);
  expect((await matrix(fixed, { trials: 3000 })).metrics).toEqual(result.best.metrics);
});

test.each([[{}], [{ vary: ["sides.red.Red.hp=1..20", "sides.blue.Blue.hp=1..20"] }]])(
  "it meets several targets at once, given %j",
  async (typed) => {
    const scenario = await uneven();
    const { proposals } = await tuned(scenario, { ...typed, target: ["win_rate.red>=0.6", "rounds.mean <= 5"] });
    expect(await exact(scenario, "win_rate.red", proposals[0].settings)).toBeGreaterThanOrEqual(0.6);
    expect(await exact(scenario, "rounds.mean", proposals[0].settings)).toBeLessThanOrEqual(5);
  },
);

test("only and keep bound it, and only may name a value that it would not pick", async () => {
  const scenario = await uneven();
  const { result } = await tuned(scenario, {
    target: "win_rate.red>=0.5",
    only: "sides.RED",
    keep: "sides.red.Red.hp",
  });
  expect(result.levers.filter((path) => !path.startsWith("sides.red.") || path.endsWith(".hp"))).toEqual([]);
  expect(result.reached).toBe(true);
  expect((await tuned(scenario, { target: "win_rate.red>=0.6", only: "sides.red.Red.count" })).result.best.set).toEqual(
    ["sides.red.Red.count=2"],
  );
});

test("a target that is met needs no fix, and one out of reach gets a plain message", async () => {
  const met = await tuned(await uneven(), { target: "win_rate.red<=0.5", only: "sides" });
  expect([met.result.reached, met.result.fixes, met.result.best.set]).toEqual([true, [], []]);
  const { result, report } = await tuned(await uneven(), { target: "win_rate.red>=0.99", only: "sides.red.Red.ac" });
  expect([result.reached, result.fixes]).toEqual([false, []]);
  expect(report.verdict).toMatch(
    /^No change that was tried reaches the target of at least 99%\. The nearest changes the Red's ac/,
  );
});

test("on a fine lever, a fix whose fresh trials fall just outside is looked for again", async () => {
  // Under this seed, the first search stops at a luck of 0.91, which wins 48.8%.
  const scenario = await parseScenario(`
system: custom
seed: 2
rules:
  stats: { hp: 6, draw: 2, luck: 0.25 }
  counters: { heat: { max: 3 } }
  initiative: { roll: d10, every: round }
  actions:
    blast:
      when: heat < 3
      do:
        - let hits = count((draw + heat)d6 >= 5)
        - { if: d100 <= luck * 100, then: hits += 1 }
        - target.hp -= hits
        - heat += 1
    vent: { aim: self, do: heat = 0 }
sides: { a: [{ name: Ash, draw: 3 }], b: [{ name: Birch, hp: 9, luck: 0.5 }] }`);
  const { result, proposals } = await perform(record, scenario, { target: "win_rate.a=0.5", only: "sides.a.Ash.luck" });
  expect(result.reached).toBe(true);
  expect(Math.abs((await exact(scenario, "win_rate.a", proposals[0].settings)) - 0.5)).toBeLessThan(0.01);
});

test("with adapt, a side that only plays badly needs no fix", async () => {
  const scenario = await fightOf({ Red: { hp: 2, policy: ["wait"] } }, { Blue: { hp: 2 } }, "max_rounds: 10");
  const typed = { adapt: true, only: "sides.red.Red.hp" };
  const options = { effort: 0.01, trials: 2000 };
  expect((await tuned(scenario, { ...typed, target: "win_rate.red>=0.35" }, options)).result).toMatchObject({
    reached: true,
    fixes: [],
  });
  const { result, proposals, report } = await tuned(scenario, { ...typed, target: "win_rate.red>=0.7" }, options);
  expect(report.verdict).toContain("has luck of its own");
  expect((await run({ ...withSettings(scenario, proposals[0].settings), trials: 2000 })).metrics).toEqual(
    result.best.metrics,
  );
});

test.each([
  [{ target: ["win_rate.red>=0.6", "win_rate.red<=0.4"] }, /contradict/],
  [{ target: "win_rate.red=0.5", only: "sides.red.Rde" }, /--only .*Did you mean/],
  [{ target: "win_rate.red=0.5", keep: ["sides", "rules"] }, /no number left/],
  [{ target: "win_rate.red=0.5", keep: "rules", vary: "max_rounds=1,2" }, /With --vary/],
  [{ target: "" }, /“Target” is required/],
])("%j is refused", async (typed, message) => {
  await expect(tuned(await uneven(), typed)).rejects.toThrow(message);
});

test("a name may end in the sign of a relation", async () => {
  const roster = await rosterOf({ "<b>": {}, B: {} });
  expect(["score.<b>=0.5", "score.<b>>=40%", "spread ≤ 0.1"].map((text) => parseTarget(text, roster))).toEqual([
    { metric: "score.<b>", relation: "=", value: 0.5 },
    { metric: "score.<b>", relation: ">=", value: 0.4 },
    { metric: "spread", relation: "<=", value: 0.1 },
  ]);
});
