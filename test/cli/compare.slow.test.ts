import { describe, expect, it } from "vitest";
import { workspace } from "../support/cli.js";
import { quickDuel } from "../support/quick-duel.js";

const duel = quickDuel("trials: 500");
const FILES = {
  "fights/a.yaml": duel,
  "fights/b.yaml": duel.replace("hp: 3", "hp: 9"),
  "fights/patch.yaml": "stamina: { cost: { rush: 3 } }",
};
const RUSH = { path: "rules.stamina.cost.rush", before: 2, after: 3 };

describe("compare", () => {
  it("takes one file as A, and that file with the change as B", async () => {
    const flags = ["--set", "sides.red.Red.hp=9", "--set", "trials=800", "--seed", "5"];
    const result = await workspace(FILES).json("compare", "fights/a.yaml", ...flags);
    expect(result).toMatchObject({ seed: 5, trials: 800, inputs: [{ path: "sides.red.Red.hp", before: 3, after: 9 }] });
    expect(Object.keys(result.differences["win_rate.red"])).toEqual(["value", "low", "high"]);
    expect(result.differences["win_rate.red"].low).toBeGreaterThan(0);
  });

  it("takes two files as A and B, lays a change over both, and says so", async () => {
    const space = workspace(FILES);
    const { stdout, stderr } = await space.run("compare", "fights/a.yaml", "fights/b.yaml", "--set", "max_rounds=50");
    expect(stderr).toContain("--set max_rounds=50 applies to both A and B");
    expect(stdout).toMatch(/The win rate of red rises[\s\S]*sides\.red\.Red\.hp +3 +9\n\nReal changes/);
    expect(space.read("reports/a+b.compare.html")).toContain("<svg");
  });

  it.each([[["fights"]], [["fights/a.yaml", "fights/b.yaml", "--each"]]])(
    "tries a patch on each of %j",
    async (args) => {
      const results = await workspace(FILES).json("compare", ...args, "--rules", "fights/patch.yaml");
      expect(results.map(({ inputs }: { inputs: unknown }) => inputs)).toEqual([[RUSH], [RUSH]]);
    },
  );

  it("leaves out a scenario of a game that the patch is not for, and says so", async () => {
    const orcs = "system: becmi\ntrials: 100\nsides: { a: [{ name: A, from: orc }], b: [{ name: B, from: orc }] }";
    const space = workspace({ ...FILES, "fights/orcs.yaml": orcs });
    const flags = ["--rules", "fights/patch.yaml", "--format", "json", "--no-report"];
    const { code, stdout, stderr } = await space.run("compare", "fights", ...flags);
    expect([code, JSON.parse(stdout).length]).toEqual([0, 2]);
    expect(stderr).toMatch(/left out.*orcs\.yaml/);

    const mixed = await space.json("compare", "fights/a.yaml", "fights/orcs.yaml");
    expect(mixed.inputs[0]).toEqual({ path: "system", before: "ide4", after: "becmi" });
    expect(mixed.differences).toHaveProperty(["rounds.mean"]);
  });

  it.each([
    [["fights/a.yaml"], "nothing to compare"],
    [["fights", "--seed", "2"], "nothing to compare"],
    [["fights", "--set", "rules.stamina.cost.rsh=3"], "rush"],
  ])("refuses %j with exit code 2", async (args, message) => {
    const { code, stderr } = await workspace(FILES).run("compare", ...args);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
  });
});
