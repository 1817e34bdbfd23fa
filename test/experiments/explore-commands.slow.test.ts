import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { inProject, MAIN, workspace } from "../support/cli.js";
import { TWINS } from "./duels.js";

const SPEAR = inProject("test/reference/spear-vs-dagger.yaml");
const ROSTER = inProject("scenarios/duellists.roster.yaml");
const FIGURE = { value: expect.any(Number), low: expect.any(Number), high: expect.any(Number) };

test("sweep obeys --trials, and prints the same points on one worker and on two", async () => {
  const { json } = workspace();
  const args = ["sweep", SPEAR, "--vary", "distance=far,close", "--trials", "300", "--workers"];
  const result = await json(...args, "1");
  expect(result).toMatchObject({
    trials: 300,
    points: ["far", "close"].map((distance) => ({ values: { distance }, metrics: { "win_rate.spear": FIGURE } })),
  });
  expect(await json(...args, "2")).toEqual(result);
});

test("the flags that tune prints, pasted into a shell, give the promised figure", async () => {
  const { dir, run, json } = workspace({ "duel.yaml": TWINS.replace("name: Red", "name: Sir O'Red") });
  const args = ["tune", "duel.yaml", "--vary", "sides.red.Sir O'Red.hp=1..9", "--target", "win_rate.red=0.7"];
  const { stdout } = await run(...args, "--trials", "500", "--no-report");
  const line = `"$0" "$1" run duel.yaml --trials 500 --format json --no-report ${/--set .*/.exec(stdout)?.[0]}`;
  const pasted = execFileSync("sh", ["-c", line, process.execPath, MAIN], { cwd: dir, encoding: "utf8" });
  expect((await json(...args, "--trials", "500")).best.metrics).toEqual(JSON.parse(pasted).metrics);
});

test("matrix plays the shipped roster", async () => {
  const { names, win_rate, equilibrium } = await workspace().json("matrix", ROSTER, "--trials", "100");
  expect(win_rate).toEqual(Array(8).fill(Array(8).fill(FIGURE)));
  expect(Object.keys(equilibrium)).toEqual(names);
});

test.each([
  ["sweep", SPEAR, "--vary", "rules.stamina.cost.rush=1..3"],
  ["tune", SPEAR, "--vary", "rules.stamina.cost.rush=1..3", "--target", "win_rate.spear=50%"],
  ["matrix", ROSTER, "--vary", "distance=far,close"],
  ["sensitivity", SPEAR, "--sheet"],
])("%s writes a page with a chart", async (...args) => {
  const { run, list, read } = workspace();
  expect((await run(...args, "--trials", "50", "--workers", "1")).code).toBe(0);
  const [page] = list("reports");
  expect(page).toContain(args[0]);
  expect(read(`reports/${page}`)).toContain('class="mark-');
});

test.each([
  [/needs --vary/, "sweep", SPEAR],
  [/--target is required/, "tune", SPEAR, "--vary", "distance=far,long"],
  [/roster/, "matrix", SPEAR],
  [/Did you mean "rounds.mean"/, "sensitivity", SPEAR, "--metric", "round.mean"],
])("bad usage exits with 2 and says %s", async (message, ...args) => {
  expect(await workspace().run(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
