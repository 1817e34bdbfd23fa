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

function monsters(hps: [name: string, hp: number][], keys = "") {
  const builds = hps.map(
    ([name, hp]) => `  - { name: "${name}", hp: ${hp}, ac: 5, thac0: 15, attacks: [1d4], policy: [attack] }`,
  );
  return roster(`system: becmi\n${keys}\nroster:\n${builds.join("\n")}`);
}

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
