import { expect, test } from "vitest";
import { matrix, matrixJobs, matrixResult, planMatrix } from "../../src/experiments/matrix.js";
import { render } from "../../src/report/render.js";
import { matrixReport } from "../../src/report/views/matrix.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { pairing, readRoster } from "../../src/scenario/roster.js";
import { parseVary } from "../../src/scenario/vary.js";
import { playJob } from "../../src/simulate/trials.js";
import { errorsFrom, exact } from "./duels.js";

function roster(text: string) {
  return readRoster("builds.yaml", memorySource({ "builds.yaml": text }));
}

/** The damage formula plants a cycle: each of three attributes does extra harm to the holder of the next. */
const CYCLE = `
system: ide4
distance: close
rules:
  health:
    damage: 1 + 3 * strength * target.valour + valour * target.perception + perception * target.strength
roster:
  - &rock { name: Rock, attributes: { strength: 1, valour: 0, perception: 0, gross_motor: 60 }, hp: 4, weapons: [sword], policy: [attack] }
  - { <<: *rock, name: Paper, attributes: { strength: 0, valour: 0, perception: 1, gross_motor: 60 } }
  - { <<: *rock, name: Scissors, attributes: { strength: 0, valour: 1, perception: 0, gross_motor: 60 } }
  - { <<: *rock, name: Pebble, hp: 1 }
`;

function monsters(hps: [name: string, hp: number][], keys = "") {
  const builds = hps.map(
    ([name, hp]) => `  - { name: "${name}", hp: ${hp}, ac: 5, thac0: 15, attacks: [1d4], policy: [attack] }`,
  );
  return roster(`system: becmi\n${keys}\nroster:\n${builds.join("\n")}`);
}

test("a planted cycle, a dominated build, and the exact table and equilibrium", async () => {
  const builds = await roster(CYCLE);
  const result = await matrix(builds, { trials: 10_000 });
  expect(result.names).toEqual(["Rock", "Paper", "Scissors", "Pebble"]);
  expect(result.cycles).toEqual([["Rock", "Scissors", "Paper"]]);
  expect(result.dominated.find(({ name }) => name === "Pebble")?.by).toContain("Rock");
  expect(result.ranking.at(-1)?.name).toBe("Pebble");

  const wins = (row: number, column: number) => exact(pairing(builds, row, column), "win_rate.row");
  for (const [row, cells] of result.win_rate.entries()) {
    for (const [column, figure] of cells.entries()) {
      expect(Math.abs(figure.value - (await wins(row, column)))).toBeLessThan(4 * Math.sqrt(0.25 / 10_000));
    }
  }
  const leads = [2 * (await wins(2, 1)) - 1, 2 * (await wins(0, 2)) - 1, 2 * (await wins(1, 0)) - 1];
  const [Rock, Paper, Scissors] = leads.map((lead) => expect.closeTo(lead / (leads[0] + leads[1] + leads[2]), 1.7));
  expect(result.equilibrium).toEqual({ Rock, Paper, Scissors, Pebble: 0 });
  expect(matrixReport(builds, result).verdict).toMatch(/3 of the 4 builds are worth picking.*Pebble is dominated/);
});

test("an advantage that the scenario gives to a side goes to no build", async () => {
  const builds = await monsters(
    [
      ["A", 4],
      ["B", 4],
    ],
    "surprise: column",
  );
  expect(Math.abs((await exact(pairing(builds, 0, 1), "win_rate.row")) - 0.5)).toBeGreaterThan(0.05);
  const { score, ranking, dominated } = await matrix(builds, { trials: 10_000 });
  expect(errorsFrom(0.5, score[0][1])).toBeLessThan(4);
  expect([ranking.flatMap(({ beats }) => beats), dominated]).toEqual([[], []]);
});

test("draws and timeouts count for neither build", async () => {
  const builds = await monsters(
    [
      ["Big", 9],
      ["Small", 5],
    ],
    "max_rounds: 3",
  );
  const { win_rate, undecided_rate, score, equilibrium } = await matrix(builds, { trials: 5000 });
  expect(win_rate[0][1].value).toBeLessThan(0.5);
  expect(win_rate[0][1].value + win_rate[1][0].value + undecided_rate[0][1].value).toBeCloseTo(1, 12);
  expect(score[0][1].value).toBeCloseTo(win_rate[0][1].value + undecided_rate[0][1].value / 2, 12);
  expect(2 * win_rate[1][1].value + undecided_rate[1][1].value).toBeCloseTo(1, 12);
  expect(equilibrium).toEqual({ Big: 1, Small: 0 });
});

test("with vary, the top level is the mean of the settings' tables", async () => {
  const builds = await monsters([
    ["A", 6],
    ["B", 6],
  ]);
  const result = await matrix(builds, { trials: 2000, vary: [parseVary("roster.A.hp=4,12", builds)] });
  expect(result.variants.map(({ values, equilibrium }) => [values, equilibrium])).toEqual([
    [{ "roster.A.hp": 4 }, { A: 0, B: 1 }],
    [{ "roster.A.hp": 12 }, { A: 1, B: 0 }],
  ]);
  const [low, high] = result.variants.map(({ win_rate }) => win_rate[0][1].value);
  expect(result.win_rate[0][1].value).toBeCloseTo((low + high) / 2, 12);
  expect(result.equilibrium).toEqual({ A: 1, B: 0 });
});

test("odd names stay as typed and in listed order", async () => {
  const names = ["__proto__", "2", "1", "constructor", "=SUM(1)"];
  const builds = await monsters(names.map((name, index) => [name, 2 + 3 * index]));
  const report = matrixReport(builds, await matrix(builds, { trials: 1000 }));
  expect(render(report, "json")).toContain('{ "__proto__": 0, "2": 0, "1": 0, "constructor": 0, "=SUM(1)": 1 }');
  expect(report.verdict).toContain("=SUM(1) beats every other build");
  expect(render(report, "csv")).toContain("'=SUM(1),,equilibrium,1,1,1");
});

test.each([1, 101])("a plan of %i trials survives JSON, and its jobs give the same result", async (trials) => {
  const builds = await monsters([
    ["A", 4],
    ["B", 6],
  ]);
  const plan = JSON.parse(JSON.stringify(planMatrix(builds, { trials })));
  expect(matrixResult(plan, matrixJobs(plan).map(playJob))).toEqual(await matrix(builds, { trials }));
});

test("more pairs than an experiment may have are refused", async () => {
  const builds = await monsters(Array.from({ length: 141 }, (_, index) => [`M${index}`, 5]));
  expect(() => planMatrix(builds)).toThrow(/10,011 points/);
});
