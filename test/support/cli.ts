import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** The absolute path of a file in the checkout: `inProject("test/reference/spear-vs-dagger.yaml")`. */
export function inProject(path: string) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const MAIN = inProject("dist/cli/main.js");

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

interface StartOptions {
  /** Flags for Node itself. */
  node?: string[];
  env?: Record<string, string>;
}

/** A temporary folder with these files, in which to run the built command. Call it inside a test, which removes it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const dir = mkdtempSync(join(tmpdir(), "fairfight-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name: string) => join(dir, name);

  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  function start(args: string[], { node = [], env = {} }: StartOptions = {}) {
    const child = spawn(process.execPath, [...node, MAIN, ...args], { cwd: dir, env: { ...process.env, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const outcome: Outcome = { code: null, stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        outcome[stream] += text;
      });
    }
    const ended = new Promise<Outcome>((resolve) => child.on("close", (code) => resolve({ ...outcome, code })));
    return { child, ended };
  }

  const run = (...args: string[]) => start(args).ended;

  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    dir,
    path,
    write,
    start,
    run,
    /** Runs with `--format json --no-report`, and throws unless the command succeeds. */
    async json(...args: string[]) {
      const { code, stdout, stderr } = await run(...args, "--format", "json", "--no-report");
      if (code !== 0) throw new Error(`fairfight ${args.join(" ")} exited with ${code}:\n${stderr}`);
      return JSON.parse(stdout);
    },
    read: (name: string) => readFileSync(path(name), "utf8"),
    exists: (name: string) => existsSync(path(name)),
    /** The sorted names in a folder, without hidden ones. */
    list: (name = ".") =>
      readdirSync(path(name))
        .filter((entry) => !entry.startsWith("."))
        .sort(),
  };
}
