import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BARROW, SPARRING } from "../experiments/written-fights.js";
import { inProject, workspace } from "../support/cli.js";
import { DUEL, ROSTER, SPEAR } from "./fights.js";

describe("merge gives the bytes and the pages of one machine, with no scenario at hand", () => {
  const files = {
    "spear.yaml": SPEAR,
    "duel.yaml": DUEL,
    "roster.yaml": ROSTER,
    "barrow.yaml": BARROW,
    "sparring.yaml": SPARRING,
  };

  test.each([
    ["run spear.yaml duel.yaml --trials 1001 --seed 4 --set max_rounds=9", "json", 2],
    ["run duel.yaml --trials 2", "text", 3],
    ["sweep spear.yaml --vary rules.stamina.cost.rush=1..3 --trials 301", "csv", 2],
    ["run barrow.yaml sparring.yaml --trials 301", "text", 2],
    ["sweep barrow.yaml --vary fights.crypt.frontage=1,2 --trials 101", "json", 2],
    ["matrix roster.yaml --trials 301", "markdown", 2],
  ])("%s, as %s, in %i shards", async (typed, format, total) => {
    const [one, many, last] = [workspace(files), workspace(files), workspace()];
    const line = typed.split(" ");
    const whole = await one.run(...line, "--format", format);
    expect(whole.code).toBe(0);
    for (let index = total; index > 0; index--) {
      const outcome = await many.run(...line, "--shard", `${index}/${total}`, "--out", "shards", "--workers", "1");
      expect(outcome).toMatchObject({ code: 0, stdout: "" });
    }
    expect(many.list("shards")).toHaveLength(total);
    expect(await last.run("merge", many.path("shards"), "--format", format)).toEqual(whole);
    const pages = ({ list, read }: typeof one) => list("reports").map((name) => [name, read(`reports/${name}`)]);
    expect(pages(last)).toEqual(pages(one));
  });
});

test("merge refuses with exit code 2", async () => {
  const { run } = workspace();
  const first = inProject("test/cli/format-1/run/1-of-2.json");
  expect(await run("merge", first)).toEqual({ code: 2, stdout: "", stderr: "error: shard 2/2 is missing.\n" });
  expect((await run("merge", first, first)).stderr).toContain("shard 1/2 is repeated");
  expect((await run("merge", first, "--trials", "5")).stderr).toContain("--trials cannot be used with merge");
});

// These files stand for shards that users have kept. Never write them again: mend the code that reads them.
test.each(["run", "sweep", "matrix"])("a %s shard of format 1 still opens", async (command) => {
  const expected = JSON.parse(readFileSync(inProject(`test/cli/format-1/${command}.expected.json`), "utf8"));
  expect(await workspace().json("merge", inProject(`test/cli/format-1/${command}`))).toMatchObject(expected);
});

test("shards of the first release show no replay by today's rules, and no column that it did not count", async () => {
  const { run, read } = workspace();
  const { stdout, stderr } = await run("merge", inProject("test/cli/format-1/presets.shard"));
  expect(stderr).toContain("What that release did not count is left out.");
  expect(stdout).not.toContain("Surrendered");
  const page = read("reports/party.html");
  expect(page).not.toContain("A typical win");
  expect(page).toContain("did not count surrendered_rate.Mage");
  expect(page).toContain("again, with fairfight 0.1.0.");
});
