import { linkSync, lstatSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { workspace } from "../support/cli.js";
import { quickDuel } from "../support/quick-duel.js";
import { DUEL, preload, QUICK } from "./fights.js";

const duel = (name = "Duel") => quickDuel("trials: 200\nexpect: [{ metric: rounds.mean, max: 99 }]", name);
const entries = (text: string) => JSON.parse(text).scenarios.map(({ file }) => file);
const UPDATE = ["--update", "--no-report", "--baseline"];

describe("no output replaces a file of another kind", () => {
  const FILES = { "a.yaml": duel(), "b.yaml": duel(), "notes.txt": "mine", "other.xml": "<project/>" };

  test.each([
    [["--junit", "a.yaml", "b.yaml"]],
    [["a.yaml", "--junit", "soft.xml"]],
    [["a.yaml", "--junit", "hard.xml"]],
    [["a.yaml", "--junit", "notes.txt"]],
    [["a.yaml", "--junit", "other.xml"]],
    [["a.yaml", "--update", "--baseline", "soft.xml"]],
    [["a.yaml", "--update", "--baseline", "notes.txt"]],
  ])("check %j", async (args) => {
    const space = workspace(FILES);
    symlinkSync("a.yaml", space.path("soft.xml"));
    linkSync(space.path("a.yaml"), space.path("hard.xml"));
    expect(await space.run("check", ...args)).toMatchObject({ code: 2, stdout: "" });
    expect(Object.keys(FILES).map(space.read)).toEqual(Object.values(FILES));
  });

  test("JUnit replaces JUnit, and never a baseline by another name", async () => {
    const space = workspace({ "a.yaml": duel(), "junit.xml": "<testsuites/>" });
    symlinkSync("base.json", space.path("alias.xml"));
    expect((await space.run("check", "a.yaml", ...UPDATE, "base.json", "--junit", "alias.xml")).code).toBe(2);
    expect(entries(space.read("base.json"))).toEqual(["a.yaml"]);
    expect((await space.run("check", "a.yaml", "--no-report", "--junit", "junit.xml")).code).toBe(0);
    expect(space.read("junit.xml")).toContain(
      '<testsuites name="fairfight check" tests="1" failures="0" errors="0" time="0">',
    );
  });

  test("a page steps around a link to its own scenario, and a shard stops at one", async () => {
    const text = `# <meta name="generator" content="fairfight">\n${DUEL}`;
    const space = workspace({ "duel.yaml": text });
    symlinkSync("duel.yaml", space.path("duel.html"));
    expect((await space.run("run", "duel.yaml", ...QUICK, "--out", ".")).stderr).toBe("Wrote duel-2.html\n");
    const shard = ["run", "duel.yaml", ...QUICK, "--shard", "1/2"];
    const file = space.path((await space.run(...shard)).stderr.slice("Wrote ".length).trim());
    rmSync(file);
    symlinkSync(space.path("duel.yaml"), file);
    expect(await space.run(...shard)).toMatchObject({ code: 2, stderr: expect.stringContaining("not a shard file") });
    expect(space.read("duel.yaml")).toBe(text);
  });
});

describe("check --update", () => {
  test("keeps every entry of runs that overlap, and gets past the lock of one that was killed", async () => {
    const names = ["a.yaml", "b.yaml", "c.yaml", "d.yaml"];
    const lock = ".base.json.fairfight-lock";
    const space = workspace({ ...Object.fromEntries(names.map((name) => [name, duel(name)])), [lock]: "" });
    utimesSync(space.path(lock), 0, 0);
    await space.run("check", "a.yaml", ...UPDATE, "base.json");
    await Promise.all(names.slice(1).map((name) => space.run("check", name, ...UPDATE, "base.json")));
    expect(entries(space.read("base.json"))).toEqual(names);
    expect(readdirSync(space.dir).sort()).toEqual([...names, "base.json"].sort());
  });

  test.each([
    ["store/base.json", ["../a.yaml", "../b.yaml"]],
    ["base.json", ["a.yaml", "b.yaml"]],
  ])("writes through a link to a baseline that was written as %s", async (first, files) => {
    const space = workspace({ "a.yaml": duel("A"), "b.yaml": duel("B"), "store/.keep": "" });
    await space.run("check", "a.yaml", ...UPDATE, first);
    renameSync(space.path(first), space.path("store/base.json"));
    symlinkSync("store/base.json", space.path("base.json"));
    await space.run("check", "b.yaml", ...UPDATE, "base.json");
    expect(lstatSync(space.path("base.json")).isSymbolicLink()).toBe(true);
    expect(entries(space.read("store/base.json"))).toEqual(files);
  });
});

test("a name's control characters reach the terminal in no format, and JSON keeps the name", async () => {
  const name = "A\u001b[2J\u009b\r\u202eB";
  const space = workspace({ "duel.yaml": DUEL.replace(/^name: .*/, 'name: "A\\e[2J\\x9b\\r\\u202eB"') });
  for (const format of ["csv", "json"]) {
    const { stdout } = await space.run("run", "duel.yaml", ...QUICK, "--no-report", "--format", format);
    expect(stdout).toContain("A\\u001b[2J\\u009b");
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    if (format === "json") expect(JSON.parse(stdout).scenario).toBe(name);
  }
});

test.each([
  ["18.20.0", 2],
  ["20.18.3", 2],
  ["21.7.0", 2],
  ["22.11.0", 2],
  ["22.12.0", 0],
])("Node %s gives exit code %d", async (version, code) => {
  const node = preload(`Object.defineProperty(process.versions, "node", { value: "${version}" })`);
  const stderr = code ? expect.stringMatching(/^error: fairfight needs Node.js 20.19.*\n$/) : "";
  expect(await workspace().start(["--version"], { node }).ended).toMatchObject({ code, stderr });
});

test("a short run starts no thread", async () => {
  const node = preload(
    'import { isMainThread } from "node:worker_threads"; if (!isMainThread) throw new Error("thread")',
  );
  const { start } = workspace({ "duel.yaml": DUEL });
  const run = (trials: string) => start(["run", "duel.yaml", "--no-report", "--trials", trials], { node }).ended;
  expect([(await run("1000")).code, (await run("100000")).code]).toEqual([0, 3]);
});
