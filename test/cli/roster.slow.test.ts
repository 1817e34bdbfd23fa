import { expect, test } from "vitest";
import { workspace } from "../support/cli.js";
import { DUEL, QUICK, ROSTER } from "./fights.js";

const FILES = { "in/roster.yaml": ROSTER, "in/duel.yaml": `${DUEL}expect: [{ metric: rounds.mean, max: 99 }]\n` };

test("run of a roster is matrix, in shards too, and in a list beside a fight", async () => {
  const { json, run } = workspace(FILES);
  const table = await json("matrix", "in/roster.yaml", ...QUICK);
  expect(await json("run", "in/roster.yaml", ...QUICK)).toEqual(table);
  expect((await json("run", "in/duel.yaml", "in/roster.yaml", ...QUICK))[1]).toEqual(table);
  await run("run", "in/roster.yaml", ...QUICK, "--shard", "1/1", "--out", "shards");
  expect(await json("merge", "shards")).toEqual(table);
  expect(await run("run", "in/roster.yaml", "--exact")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a roster"),
  });
});

test("a folder's roster is checked once it has an expectation or an entry", async () => {
  const { json, write } = workspace(FILES);
  const checked = async (...flags: string[]) =>
    (await json("check", "in", ...QUICK, ...flags)).scenarios.map(({ file }) => file);
  expect(await checked()).toEqual(["in/duel.yaml"]);
  await checked("--baseline", "b.json", "--update");
  expect(await checked("--baseline", "b.json")).toEqual(["in/duel.yaml", "in/roster.yaml"]);
  write("in/roster.yaml", `${ROSTER}expect: [{ metric: spread, max: 1 }]\n`);
  expect(await checked()).toEqual(["in/duel.yaml", "in/roster.yaml"]);
});

test.each([
  ["explain", "--build", "Orc"],
  ["compare", "--set", "roster.Orc.ac=2"],
  ["sweep", "--vary", "roster.Orc.ac=2..4"],
  ["tune", "--target", "spread<=0.2", "--only", "roster.Brute"],
])("%s writes a page with a chart", async (command, ...flags) => {
  const { run, read } = workspace(FILES);
  expect((await run(command, "in/roster.yaml", ...flags, ...QUICK)).code).toBe(0);
  expect(read(`reports/roster.${command}.html`)).toContain('class="mark-');
});
