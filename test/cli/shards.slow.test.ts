import { describe, expect, test } from "vitest";
import { BARROW, SPARRING } from "../experiments/written-fights.js";
import { workspace } from "../support/cli.js";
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
