import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";

import { COMMAND_NAMES } from "../../src/cli/commands.js";

import { parseScenario } from "../../src/scenario/read.js";
import { run } from "../../src/simulate/run.js";
import { inProject, MAIN, workspace } from "../support/cli.js";
import { DUEL, preload, QUICK, ROSTER, SPEAR } from "./fights.js";

describe("usage", () => {
  test("--version and --help, in English whatever the locale", async () => {
    const { run, start } = workspace();
    const { version } = JSON.parse(readFileSync(inProject("package.json"), "utf8"));
    expect(await run("--version")).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
    const help = await start(["--help"], { env: { LC_ALL: "ru_RU.UTF-8" } }).ended;
    expect(help.code).toBe(0);
    for (const name of COMMAND_NAMES) expect(help.stdout).toContain(`\n  ${name} `);
    expect(help.stdout).not.toMatch(/\p{Script=Cyrillic}/u);
    expect((await run("help", "RUN")).stdout).toMatch(/^Usage: fairfight run FILE[\s\S]*--precision[\s\S]*Examples/);
  });

  test("a flag's value is never taken for the command", async () => {
    const { run, list } = workspace({ "duel.yaml": DUEL });
    expect((await run("--out", "check", "--exact", "run", "duel.yaml")).stderr).toBe("Wrote check/duel.html\n");
    expect((await run("--metric", "run", "sweep", "duel.yaml", "--vary", "max_rounds=1,2")).stderr).toMatch(
      /unknown metric "run"/,
    );
    expect(list()).toEqual(["check", "duel.yaml"]);
  });

  test.each([
    [["--trails", "run", "duel.yaml"], /Did you mean --trials/],
    [[], /Commands:[\s\S]*a command is needed/],
    [["rnu", "duel.yaml"], /unknown command "rnu". Did you mean "run"\?/],
    [["run", "duel.yaml", "--trails", "5"], /Did you mean --trials\?/],
    [["run", "nothing.yaml"], /cannot read nothing.yaml: there is no such file/],
    [["run", "duel.yaml", "--set", "max_round=5"], /max_rounds/],
    [["run", "duel.yaml", "--exact", "--trials", "5"], /--trials cannot be used with --exact/],
    [["run", "duel.yaml", "--precision", "0.01", "--shard", "1/2"], /--shard cannot be used with --precision/],
    [["rules", "becm"], /Did you mean "becmi"\?/],
  ])("%j exits with 2 and writes nothing", async (args, message) => {
    const space = workspace({ "duel.yaml": DUEL });
    const { code, stdout, stderr } = await space.run(...args);
    expect({ code, stdout, files: space.list() }).toEqual({ code: 2, stdout: "", files: ["duel.yaml"] });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("a name in a message cannot command the terminal", async () => {
    const { stderr } = await workspace().run("run", "\x1b[2Jx.yaml");
    expect(stderr).toContain("\\u001b[2Jx.yaml");
  });
});

describe("run", () => {
  test("gives the library's figures, in the same bytes on 1, 2 and 7 workers", async () => {
    const space = workspace({ "spear.yaml": SPEAR });
    const line = ["run", "spear.yaml", "--trials", "20000", "--seed", "5", "--format", "json", "--no-report"];
    const [one, two, seven] = await Promise.all(["1", "2", "7"].map((count) => space.run(...line, "--workers", count)));
    expect(one).toMatchObject({ code: 0, stderr: "" });
    expect([two, seven]).toEqual([one, one]);
    const { metrics } = await run(await parseScenario(SPEAR, { trials: 20_000, seed: 5 }));
    expect(JSON.parse(one.stdout).metrics).toEqual(metrics);
    expect(space.list()).toEqual(["spear.yaml"]);
  });

  test("loads vega only for a report", async () => {
    const hook = `export function resolve(name, context, next) {
      if (/^vega/.test(name)) throw new Error("vega was asked for");
      return next(name, context);
    }`;
    const node = preload(`(await import("node:module")).register(${JSON.stringify(preload(hook)[1])})`);
    const { start } = workspace({ "duel.yaml": DUEL });
    const line = ["run", "duel.yaml", ...QUICK, "--format", "json", "--workers", "1"];
    expect((await start([...line, "--no-report"], { node }).ended).code).toBe(0);
    expect((await start(line, { node }).ended).stderr).toContain("vega was asked for");
  });

  test("draws a progress bar on a terminal, and wipes it before the result", async () => {
    const node = preload("process.stderr.isTTY = true");
    const { start } = workspace({ "duel.yaml": DUEL });
    const { stderr } = await start(["run", "duel.yaml", "--trials", "5000", "--no-report"], { node }).ended;
    expect(stderr).toContain("of 5,000 trials");
    expect(stderr.endsWith("\x1b[2K")).toBe(true);
  });

  test("--exact meets the reference, and --precision is reached", async () => {
    const { json } = workspace({ "duel.yaml": DUEL });
    const reference = JSON.parse(readFileSync(inProject("test/reference/fighter-vs-orc.expected.json"), "utf8"));
    const exact = await json("run", "duel.yaml", "--exact");
    expect(exact.metrics["win_rate.fighter"].value).toBeCloseTo(reference.metrics["win_rate.fighter"], 6);
    const { low, high } = (await json("run", "duel.yaml", "--precision", "1%")).metrics["win_rate.fighter"];
    expect((high - low) / 2).toBeLessThanOrEqual(0.01);
    expect((high - low) / 2).toBeGreaterThan(0.008);
  });

  test("a folder gives a list, a page for each fight with its own command, and an index", async () => {
    const space = workspace({ "my fights/b.yaml": DUEL, "my fights/a.YML": SPEAR, "my fights/roster.yaml": ROSTER });
    const { stdout, code } = await space.run("run", "my fights", ...QUICK, "--format", "json");
    expect(code).toBe(0);
    expect(JSON.parse(stdout).map(({ system }: { system: string }) => system)).toEqual(["ide4", "becmi"]);
    expect(space.list("reports")).toEqual(["a.html", "b.html", "index.html"]);
    expect(space.read("reports/index.html")).toMatch(/href="(\.\/)?a.html"[\s\S]*href="(\.\/)?b.html"/);
    expect(space.read("reports/b.html")).toContain("npx fairfight run 'my fights/b.yaml' --trials 200");
  });

  test("warnings go to standard error, and --rules and --set take effect", async () => {
    const space = workspace({ "spear.yaml": SPEAR, "house.yaml": "stamina: { cost: { rush: 5 } }" });
    const line = ["run", "spear.yaml", ...QUICK];
    const { stdout, stderr } = await space.run(...line, "--set", "max_rounds=1", "--format", "json", "--no-report");
    expect(JSON.parse(stdout).metrics.timeout_rate.value).toBeGreaterThan(0.5);
    expect(stderr).toMatch(/^warning: /);
    const { metrics } = await run(await parseScenario(SPEAR, { trials: 200, set: ["rules.stamina.cost.rush=5"] }));
    expect((await space.json(...line, "--rules", "house.yaml")).metrics).toEqual(metrics);
  });
});

test("replay shows the very trial that a run names", async () => {
  const { json } = workspace({ "duel.yaml": DUEL });
  const { notable_trials, endings } = await json("run", "duel.yaml", ...QUICK, "--seed", "9");
  const longest = await json("replay", "duel.yaml", "--seed", "9", "--trial", String(notable_trials.longest));
  expect(longest.rounds).toBe(endings.at(-1).round);
});

test("validate checks scenarios and rosters, and gives the errors of all files at once", async () => {
  const space = workspace({ "in/duel.yaml": DUEL, "in/roster.yaml": ROSTER, "in/house.yaml": "morale: {}" });
  const { files } = await space.json("validate", "in");
  expect(files.map(({ kind }: { kind: string }) => kind)).toEqual(["scenario", "roster"]);
  space.write("in/duel.yaml", DUEL.replace("shield:", "sheild:"));
  space.write("in/roster.yaml", ROSTER.replace("ac: 8", "ac: x"));
  const { code, stderr } = await space.run("validate", "in");
  expect(code).toBe(2);
  expect(stderr).toMatch(/^in\/duel.yaml:5:\d+: .*"shield".*\nin\/roster.yaml:4:\d+: /);
});

test("validate reads a pipe", () => {
  const line = ["-c", 'cat | "$0" "$1" validate /dev/stdin', process.execPath, MAIN];
  expect(execFileSync("sh", line, { input: DUEL, encoding: "utf8" })).toContain("1 file is valid");
});

describe("init", () => {
  test.each(["ide4", "BECMI"])("writes a %s scenario that runs, and names a schema that is there", async (system) => {
    const space = workspace();
    expect((await space.run("init", "--system", system)).stdout).toContain("npx fairfight run fight.yaml");
    const [, schema] = /^# yaml-language-server: \$schema=(\S+)\n/.exec(space.read("fight.yaml")) ?? [];
    expect(existsSync(fileURLToPath(schema))).toBe(true);
    expect(space.read("fight.yaml").match(/yaml-language-server:/g)).toHaveLength(1);
    expect((await space.json("run", "fight.yaml", ...QUICK)).system).toBe(system.toLowerCase());
  });

  test("gives a bare name the ending by which a folder's run finds it", async () => {
    const space = workspace();
    await space.run("init", "fights/cave");
    expect(space.list("fights")).toEqual(["cave.yaml"]);
  });

  test("never overwrites", async () => {
    const space = workspace({ "mine/fight.yaml": "mine" });
    expect(await space.run("init", "mine")).toMatchObject({ code: 2, stderr: expect.stringContaining("exists") });
    expect(space.read("mine/fight.yaml")).toBe("mine");
  });
});

test("rules lists a system's ledger", async () => {
  const { code, stdout } = await workspace().run("rules", "IDE4", "--format", "csv");
  expect(code).toBe(0);
  expect(stdout).toMatch(/rules\.stamina\.cost\.rush,2,/);
});
