import { readFileSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inProject, workspace } from "../support/cli.js";
import { quickDuel } from "../support/quick-duel.js";

const QUIET = ["--no-report", "--workers", "1"];
const AGAINST = ["--baseline", "fights/baseline.json", ...QUIET];
const duel = (more = "", name = "Duel") => quickDuel(`trials: 1000\n${more}`, name);

function standings(stdout: string) {
  return JSON.parse(stdout).scenarios.map(({ file, standing }: Record<string, string>) => `${file} ${standing}`);
}

describe("check", () => {
  it("exits with 1 on a failure and still writes every output, and with 0 on a close call", async () => {
    const space = workspace({
      "bad.yaml": duel("expect: [{ metric: win_rate.red, min: 70% }]"),
      "close.yaml": duel("expect: [{ metric: timeout_rate, max: 0 }]"),
    });
    const bad = await space.run("check", "bad.yaml", "--format", "markdown", "--junit", "out/junit.xml");
    expect(bad.code).toBe(1);
    expect(bad.stdout).toMatch(/`win_rate\.red` \| at least 70% \| \d\d% \(/);
    expect(space.read("out/junit.xml")).toContain('<failure message="win_rate.red: expected at least 70%');
    expect(space.read("reports/bad.check.html")).toContain("The check fails");

    const close = await space.run("check", "close.yaml", ...QUIET);
    expect(close.code).toBe(0);
    expect(close.stderr).toMatch(/too close to call after 16,000 trials: timeout_rate\. No number of trials/);
  });

  it.each([
    [[], "nothing to check"],
    [["--update"], "--update needs --baseline"],
    [["--baseline", "missing.json"], "there is no baseline in missing.json"],
    [["--baseline", "package.json", "--update"], "package.json is not a baseline"],
    [["--baseline", "package.json", "--junit", "./package.json"], "the same file"],
  ])("refuses %j with exit code 2, and changes no file", async (flags, message) => {
    const space = workspace({ "duel.yaml": duel(), "package.json": "{}" });
    const { code, stderr } = await space.run("check", "duel.yaml", ...flags);
    expect([code, space.list(), space.read("package.json")]).toEqual([2, ["duel.yaml", "package.json"], "{}"]);
    expect(stderr).toContain(message);
  });

  it("keeps a baseline of two scenarios of one name through updates, a move and a deletion", async () => {
    const space = workspace({
      "fights/a.yaml": duel(),
      "fights/more/b.yaml": duel().replace("hp: 3", "hp: 9"),
      "fights/rules.yaml": "stamina: { cost: { rush: 3 } }",
    });
    const checked = async (...args: string[]) => {
      const { code, stdout } = await space.run("check", ...args, ...AGAINST, "--format", "json");
      return [code, ...standings(stdout)];
    };
    await space.run("check", "fights", ...AGAINST, "--update");
    const written = space.read("fights/baseline.json");
    expect(JSON.parse(written).scenarios.map(({ file }: { file: string }) => file)).toEqual(["a.yaml", "more/b.yaml"]);
    expect(await checked(space.path("fights"))).toEqual([0, "fights/a.yaml compared", "fights/more/b.yaml compared"]);

    const partial = await space.run("check", "fights/a.yaml", ...AGAINST, "--update");
    expect(partial.stdout).toMatch(/b\.yaml +kept/);
    expect(space.read("fights/baseline.json")).toBe(written);
    expect(await checked("fights/a.yaml")).toEqual([0, "fights/a.yaml compared", "fights/more/b.yaml not_given"]);

    space.write("fights/c.yaml", space.read("fights/more/b.yaml"));
    rmSync(space.path("fights/more"), { recursive: true });
    expect(await checked("fights")).toEqual([0, "fights/a.yaml compared", "fights/c.yaml compared"]);
    rmSync(space.path("fights/c.yaml"));
    expect(await checked("fights")).toEqual([1, "fights/a.yaml compared", "fights/more/b.yaml gone"]);

    expect((await space.run("check", "fights", ...AGAINST, "--update")).stdout).toMatch(/b\.yaml +removed/);
    expect(space.read("fights/baseline.json")).not.toContain("b.yaml");
  });

  it("names a default that has changed since the baseline, and lets another seed pass", async () => {
    const space = workspace({ "fights/spear.yaml": readFileSync(inProject("scenarios/spear-vs-dagger.yaml")) });
    const flags = ["fights", ...AGAINST, "--trials", "2000"];
    // A baseline from a release in which a rush cost 3: the scenario itself never names the rule.
    await space.run("check", ...flags, "--update", "--set", "rules.stamina.cost.rush=3");
    const { code, stdout } = await space.run("check", ...flags);
    expect(code).toBe(1);
    expect(stdout).toMatch(/rules\.stamina\.cost\.rush +3 +2\n/);

    const reseeded = await space.run("check", ...flags, "--set", "rules.stamina.cost.rush=3", "--seed", "2");
    expect(reseeded.code).toBe(0);
  });
});
