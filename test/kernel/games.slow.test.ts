/** The shipped games played in full, and the commands that read them. */
import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { check, run } from "../../src/index.js";
import { loadSubjects, shippedGames } from "../../src/node/index.js";
import { workspace } from "../support/cli.js";

const games = await shippedGames();

describe.each(games)("the game $name", ({ name }) => {
  const folder = `scenarios/games/${name}`;

  it("has fights and a roster that meet their expectations, with no warning", async () => {
    const { loaded } = await loadSubjects([folder], { inFolders: ["scenario", "roster"], overrides: { trials: 1500 } });
    expect(loaded.length).toBeGreaterThanOrEqual(3);
    expect(readdirSync(folder)).toContain(`${name}.roster.yaml`);
    for (const { subject } of loaded) {
      expect(subject.expect).not.toEqual([]);
      if (subject.sides) expect((await run(subject)).warnings).toEqual([]);
    }
    const { scenarios } = await check(new Map(loaded.map(({ file, subject }) => [file, subject])));
    expect(scenarios.filter(({ status }) => status === "fail")).toEqual([]);
  });
});

describe("init", () => {
  it("starts from a shipped game, with its comments, and names them all", async () => {
    const space = workspace();
    expect((await space.run("init", "mine", "--from", "D20", "--system", "custom")).code).toBe(0);
    expect(space.read("mine.yaml")).toContain("# above 0 is advantage");
    expect((await space.json("run", "mine.yaml", "--trials", "10")).system).toBe("custom");
    const [unknown, other, help] = await Promise.all([
      space.run("init", "--from", "d21"),
      space.run("init", "--from", "d20", "--system", "becmi"),
      space.run("init", "--help"),
    ]);
    expect([unknown.code, other.code, space.list()]).toEqual([2, 2, ["mine.yaml"]]);
    for (const { name } of games) for (const said of [unknown.stderr, help.stdout]) expect(said).toContain(name);
  });
});

describe("rules", () => {
  it("is a command that takes a file, a shipped game or a system", async () => {
    const space = workspace({ "house.yaml": "system: becmi\nnumbers: { edge: 2 }" });
    const [file, game, typo] = await Promise.all([
      space.json("rules", "house.yaml", "--set", "rules.numbers.edge=3"),
      space.run("rules", "d100"),
      space.run("rules", "ide5"),
    ]);
    expect(file).toMatchObject({ system: "becmi", rules: [{ path: "rules.numbers.edge", value: 3, default: null }] });
    expect(game.stdout).toContain("Percentile with parries");
    expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "ide4"') });
  });
});
