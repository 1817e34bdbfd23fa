import { describe, expect, test } from "vitest";
import { SeededChance } from "../../src/chance/seeded.js";
import { equilibrium, mixIntervals } from "../../src/experiments/equilibrium.js";
import { rosterFigures, tableOf } from "../../src/experiments/roster-table.js";
import { compare, explain } from "../../src/index.js";
import { playJob } from "../../src/simulate/trials.js";
import { Z_95 } from "../../src/stats/figure.js";
import { exactMetrics, exactScore, exactShapley, fightOf, metricsOfTable, rosterOf } from "./builds.js";

/** `COVERAGE=10` takes ten times the seeds, and prints how often each interval held the truth. */
const SCALE = Number(process.env.COVERAGE ?? 1);

/** The usual runner waits a millisecond between jobs, and these are thousands of tiny ones. */
const RUNNER = { size: 1, play: async (job) => playJob(job) };

/** Each 95% interval must hold its truth no less often than luck allows, at three standard errors. */
async function expectCoverage(label: string, seeds: number, truth: Record<string, number>, figuresAt) {
  const runs = seeds * SCALE;
  const held = Object.fromEntries(Object.keys(truth).map((name) => [name, 0]));
  for (let seed = 1; seed <= runs; seed++) {
    const figures = await figuresAt(seed);
    for (const [name, value] of Object.entries(truth))
      held[name] += Number(figures[name].low - 1e-9 <= value && value <= figures[name].high + 1e-9);
  }
  if (process.env.COVERAGE)
    console.log(
      label,
      runs,
      Object.entries(held)
        .map(([name, count]) => `${name} ${(count / runs).toFixed(3)}`)
        .join(", "),
    );
  expect(Object.entries(held).filter(([, count]) => count / runs < 0.95 - 3 * Math.sqrt((0.95 * 0.05) / runs))).toEqual(
    [],
  );
}

/** From the scores above the diagonal, row by row. */
function square(upper: number[][]) {
  const builds = [...Array(upper.length + 1).keys()];
  return builds.map((i) => builds.map((j) => (i === j ? 0.5 : i < j ? upper[i][j - i - 1] : 1 - upper[j][i - j - 1])));
}

function drawn(table: number[][], trials: number, seed: number) {
  const chance = new SeededChance(seed);
  chance.begin(1);
  const wins = table.map((cells, row) =>
    cells.slice(0, row).map((cell) => Array.from({ length: trials }).filter(() => chance.flip(cell)).length),
  );
  const scores = table.map((cells, row) =>
    cells.map((_, column) => wins[row][column] ?? trials - (wins[column][row] ?? 0)),
  );
  return tableOf(
    scores.map((cells) => cells.map((won) => ({ wins: won, losses: trials - won, trials }))),
    Z_95,
  );
}

describe.each([
  ["all even", square([[0.5, 0.5, 0.5, 0.5], [0.5, 0.5, 0.5], [0.5, 0.5], [0.5]]), false],
  ["a close cycle", square([[0.53, 0.46, 0.52, 0.6], [0.55, 0.49, 0.55], [0.51, 0.45], [0.58]]), true],
  ["a clear cycle", square([[0.7, 0.35, 0.9], [0.6, 0.97], [0.8]]), true],
])("a table of %s", async (label, table, hasOneMix) => {
  const names = [..."ABCDE"].slice(0, table.length);
  const roster = await rosterOf(Object.fromEntries(names.map((name) => [name, {}])));

  test("scores, spread and the worst matchup", () =>
    expectCoverage(label, 400, metricsOfTable(names, table), (seed) =>
      rosterFigures(roster, drawn(table, 300, seed), Z_95),
    ));

  if (!hasOneMix) return;
  test("the mix", () => {
    const mixOf = (scores: number[][]) => equilibrium(scores.map((cells) => cells.map((cell) => 2 * cell - 1)));
    return expectCoverage(`${label}, mix`, 100, { ...mixOf(table) }, (seed) => {
      const estimates = drawn(table, 1000, seed);
      return mixIntervals(estimates, mixOf(estimates.map((cells) => cells.map(({ value }) => value))));
    });
  });
});

test("a played roster's metrics, and their changes", async () => {
  const builds = { A: { hp: 4 }, B: { hp: 3 }, C: { hp: 3, ac: 6 }, D: { hp: 3, thac0: 14 } };
  const [a, b] = [await rosterOf(builds), await rosterOf(builds, "", "roster.A.ac=9")];
  const [was, now] = [await exactMetrics(a), await exactMetrics(b)];
  const changes = Object.keys(was).map((name) => [`change in ${name}`, now[name] - was[name]]);
  await expectCoverage("played", 60, { ...was, ...Object.fromEntries(changes) }, async (seed) => {
    const comparison = await compare({ ...a, seed }, b, { trials: 400, runner: RUNNER });
    return {
      ...comparison.a.metrics,
      ...Object.fromEntries(
        Object.entries(comparison.differences).map(([name, figure]) => [`change in ${name}`, figure]),
      ),
    };
  });
});

test.each([
  ["in every order", 30, { hp: 2, ac: 2, attacks: ["1d4"] }, { hp: 4, ac: 7, attacks: ["1d3"] }],
  [
    "in random orders",
    10,
    { hp: 2, ac: 2, attacks: ["1d4"], thac0: 17, attack_bonus: 3, damage_bonus: 0, cover: 1 },
    { hp: 4, ac: 7, attacks: ["1d2"], thac0: 13, attack_bonus: 0, damage_bonus: 1, cover: 0 },
  ],
])("Shapley shares %s", async (label, seeds, red, blue) => {
  const scenario = await fightOf({ Red: red }, { Blue: blue });
  const truth = { ...(await exactShapley(red, blue)), lead: (await exactScore(scenario)) - 0.5 };
  await expectCoverage(label, seeds, truth, async (seed) => {
    const { lead, causes } = await explain({ ...scenario, seed }, { trials: 400, runner: RUNNER });
    return { lead, ...Object.fromEntries(causes.map(({ path, share }) => [path, share])) };
  });
});
