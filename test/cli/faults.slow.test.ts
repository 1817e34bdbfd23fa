import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { inProject, MAIN, workspace } from "../support/cli.js";
import { DUEL, KNIFE, preload, QUICK, SPEAR } from "./fights.js";

const ENDLESS = ["--trials", "1e11"];

/** Runs the command inside a line of shell, where it is `"$@"`. */
function inShell(cwd: string, line: string, ...args: string[]) {
  return spawnSync("bash", ["-c", line, "bash", process.execPath, MAIN, ...args], { cwd, encoding: "utf8" });
}

describe("a worker that dies", () => {
  const afterTwoAnswers = (death: string) => `
    const send = MessagePort.prototype.postMessage;
    let answers = 0;
    MessagePort.prototype.postMessage = function (message) {
      if (message?.result && ++answers > 2) { ${death} }
      return send.apply(this, arguments);
    };`;

  test.each([
    ["exits in the middle of the run", afterTwoAnswers("process.exit(7)"), "exited with code: 7"],
    ["exits as if all were well", afterTwoAnswers("process.exit(0)"), "exited with code: 0"],
    ["throws while starting", 'throw new Error("no luck")', "no luck"],
    ["exits while starting", "process.exit(0)", "exited"],
    ["is the only one to exit while starting", "if (threadId === 2) process.exit(0)", "exited"],
  ])("%s", async (_, death, cause) => {
    const node = preload(`import { threadId } from "node:worker_threads"; if (threadId > 0) { ${death} }`);
    const space = workspace({ "duel.yaml": DUEL });
    const { code, stdout, stderr } = await space.start(["run", "duel.yaml", ...ENDLESS, "--workers", "2"], { node })
      .ended;
    expect({ code, stdout, files: space.list() }).toEqual({ code: 3, stdout: "", files: ["duel.yaml"] });
    expect(stderr).toMatch(new RegExp(`^error: a worker thread stopped .*${cause}`));
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe("Ctrl-C gives 130 and writes nothing", () => {
  // Loading takes less processor time than this, so by then the work itself has begun.
  const node = preload(`
    import { isMainThread } from "node:worker_threads";
    const watch = setInterval(() => {
      if (!isMainThread || process.cpuUsage().user < 1.2e6) return;
      clearInterval(watch);
      console.error("busy");
    }, 20).unref();`);

  test.each([
    ["run", "spear.yaml", ...ENDLESS],
    ["run", "knife.yaml", "--exact"],
    [
      "tune",
      "spear.yaml",
      "--vary",
      "rules.stamina.cost.rush=0..5",
      "--target",
      "win_rate.spear=0.5",
      "--trials",
      "1e9",
    ],
  ])("%s %s %s", async (...args) => {
    const space = workspace({ "spear.yaml": SPEAR, "knife.yaml": KNIFE });
    const { child, ended } = space.start(args, { node });
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await ended).toEqual({ code: 130, stdout: "", stderr: "busy\nInterrupted.\n" });
    expect(space.exists("reports")).toBe(false);
  });
});

test.each([
  ["alone", "interruptible(work)"],
  ["inside other such work", "interruptible(async () => interruptible(work))"],
])("Ctrl-C breaks off work that never lets go of the thread, %s", (_, call) => {
  const script = `
    import { interruptible } from ${JSON.stringify(pathToFileURL(inProject("dist/cli/interruptible.js")))};
    process.on("SIGINT", () => process.exit(130));
    const work = async () => {
      process.kill(process.pid, "SIGINT");
      for (;;);
    };
    ${call};`;
  const { status } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    timeout: 60_000,
    killSignal: "SIGKILL",
  });
  expect(status).toBe(130);
});

describe("standard output", () => {
  const crowd = Array.from({ length: 40 }, (_, index) => `    - { name: Orc ${index}, hd: 9, ac: 0, attacks: [1] }`);
  const LARGE = `${DUEL}${crowd.join("\n")}\n`;

  test("a closed pipe is quiet, and the report is still written", async () => {
    const space = workspace({ "duel.yaml": DUEL });
    const { child, ended } = space.start(["run", "duel.yaml", ...QUICK]);
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
    expect(space.exists("reports/duel.html")).toBe(true);
  });

  test("a large result reaches a slow reader whole", () => {
    const { dir } = workspace({ "large.yaml": LARGE });
    const line = ["run", "large.yaml", ...QUICK, "--format", "json", "--no-report"];
    const { stdout } = inShell(dir, '"$@" | { head -c 1; sleep 0.5; cat; }', ...line);
    expect(stdout.length).toBeGreaterThan(2 * 65_536);
    expect(JSON.parse(stdout).trials).toBe(200);
  });

  test.runIf(existsSync("/dev/full"))("a full one is a clear error", () => {
    const { status, stderr } = inShell(workspace().dir, '"$@" > /dev/full', "rules", "ide4");
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: "error: cannot write to standard output: no space left on device.\n",
    });
  });
});

describe("an --out that cannot be written is a clear error, and the result is still printed", () => {
  const line = ["run", "duel.yaml", ...QUICK, "--format", "json"];

  test("when it is a file", async () => {
    const { code, stdout, stderr } = await workspace({ "duel.yaml": DUEL }).run(...line, "--out", "duel.yaml");
    expect(code).toBe(2);
    expect(stderr).toBe("error: cannot write a report to duel.yaml: a file stands where a folder is needed.\n");
    expect(JSON.parse(stdout).trials).toBe(200);
  });

  test.runIf(existsSync("/proc/self"))("when its parent takes no new folders", async () => {
    const { code, stdout, stderr } = await workspace({ "duel.yaml": DUEL }).run(...line, "--out", "/proc/a/b");
    expect(code).toBe(2);
    expect(stderr).toMatch(/^error: cannot write a report to \/proc\/a\/b: /);
    expect(JSON.parse(stdout).trials).toBe(200);
  });

  test("when room runs out half way, which leaves the old report whole", async () => {
    const space = workspace({ "duel.yaml": DUEL });
    await space.run(...line);
    const [before, names] = [space.read("reports/duel.html"), readdirSync(space.path("reports"))];
    const { status, stdout, stderr } = inShell(space.dir, 'ulimit -f 8; "$@"', ...line, "--seed", "2");
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: "error: cannot write reports/duel.html: file too large.\n",
    });
    expect(JSON.parse(stdout).seed).toBe(2);
    expect(space.read("reports/duel.html")).toBe(before);
    expect(readdirSync(space.path("reports"))).toEqual(names);
  });
});

test("a report is named after its file, so a scenario's name cannot place it elsewhere", async () => {
  const space = workspace({ "deep/duel.yaml": DUEL.replace(/^name: .*/, "name: ../../escape") });
  expect((await space.run("run", "deep/duel.yaml", ...QUICK, "--out", "a/b")).stderr).toBe("Wrote a/b/duel.html\n");
  expect([space.list(), space.list("a"), space.list("a/b")]).toEqual([["a", "deep"], ["b"], ["duel.html"]]);
});
