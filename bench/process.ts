import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { median } from "simple-statistics";
import type { Row } from "./row.js";
import { rounded } from "./timing.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MAIN = "dist/cli/main.js";
const FIGHT = "spear-vs-dagger";
const RUN = [MAIN, "run", `test/reference/${FIGHT}.yaml`, "--no-report", "--trials"];

const MOST_OUTPUT = 2 ** 24;
const STARTUP_PAIRS = 15;
const LONG_PAIRS = 3;
const MEMORY_TRIALS = 500_000;
const PROBE_TRIALS = 2_000_000;
/** Aims past ten seconds, so that the run on two workers lasts at least that long. */
const LONG_RUN_SECONDS = 13;
const LOOP_TRIALS = 5_000_000;

const MS_BEFORE_INTERRUPT = 2_000;
const INTERRUPTED = [
  `run test/reference/${FIGHT}.yaml --trials 1e10`,
  "run test/reference/fighter-vs-goblins.yaml --exact",
  `tactics test/reference/${FIGHT}.yaml --side spear --worth`,
  `sweep test/reference/${FIGHT}.yaml --vary sides.spear.Spearman.skills.melee=1..100 --vary max_rounds=1..100`,
];

const PRINT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(process.resourceUsage().maxRSS));
`)}`;

function script(code: string): string[] {
  return ["--input-type=module", "--eval", code];
}

function node(args: readonly string[]): Promise<{ stderr: string }> {
  return promisify(execFile)(process.execPath, args, { cwd: ROOT, maxBuffer: MOST_OUTPUT });
}

/** Seconds on the clock until all of these processes, started together, have ended. */
async function seconds(...processes: readonly string[][]): Promise<number> {
  const start = performance.now();
  await Promise.all(processes.map(node));
  return (performance.now() - start) / 1000;
}

/** The median of each measurement. They are taken in turn, so that all feel the same load. */
async function inTurn(times: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const found = measurements.map((): number[] => []);
  for (let turn = 0; turn < times; turn++) {
    for (const [index, measure] of measurements.entries()) found[index].push(await measure());
  }
  return found.map((values) => median(values));
}

/** Seconds on the clock for `run` of a scenario, as a designer would type it. */
export function commandSeconds(file: string): Promise<number> {
  return seconds([MAIN, "run", file, "--no-report"]);
}

export async function benchStartup(): Promise<Row[]> {
  const [run, imports] = await inTurn(
    STARTUP_PAIRS,
    () => seconds([...RUN, "1000"]),
    () => seconds(script('import "yargs"; import "yaml"; import "zod"; import "piscina";')),
  );
  return [
    {
      measure: "A run of 1,000 trials, against importing yargs, yaml, zod and piscina",
      value: run / imports,
      unit: "times",
      limit: { atMost: 1.1 },
      detail: `${rounded(run * 1000)} against ${rounded(imports * 1000)} ms`,
    },
  ];
}

async function peakMegabytes(trials: number): Promise<number> {
  const { stderr } = await node(["--import", PRINT_PEAK, ...RUN, String(trials), "--workers", "2"]);
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

export async function benchMemory(): Promise<Row[]> {
  const [few, many] = await inTurn(
    LONG_PAIRS,
    () => peakMegabytes(MEMORY_TRIALS),
    () => peakMegabytes(10 * MEMORY_TRIALS),
  );
  return [
    {
      measure: "Peak memory at ten times the trials",
      value: many / few,
      unit: "times",
      limit: { atMost: 1.15 },
      detail: `${rounded(many)} MB for ${rounded(10 * MEMORY_TRIALS)} trials, against ${rounded(few)} MB`,
    },
  ];
}

export async function benchWorkers(): Promise<Row[]> {
  const run = (trials: number, workers: number): string[] => [...RUN, String(trials), "--workers", String(workers)];
  const loop = script(`import { playLoop } from "./.bench/yardstick.js"; playLoop("${FIGHT}", ${LOOP_TRIALS});`);
  const probe = (await seconds(run(PROBE_TRIALS, 2))) - (await seconds(run(1, 2)));
  const trials = Math.round((PROBE_TRIALS * LONG_RUN_SECONDS) / probe);
  const [oneWorker, twoWorkers, oneLoop, twoLoops] = await inTurn(
    LONG_PAIRS,
    () => seconds(run(trials, 1)),
    () => seconds(run(trials, 2)),
    () => seconds(loop),
    () => seconds(loop, loop),
  );
  const [ours, theirs] = [oneWorker / twoWorkers, (2 * oneLoop) / twoLoops];
  const times = `${rounded(oneWorker)} s down to ${rounded(twoWorkers)} s`;
  return [
    {
      measure: "Two workers against one, beside two copies of the loop against one",
      value: (100 * ours) / theirs,
      unit: "%",
      limit: { atLeast: 85 },
      detail: `${rounded(ours)} times (${times}), against ${rounded(theirs)} times`,
    },
  ];
}

async function millisecondsToStop(line: string): Promise<number> {
  const child = spawn(process.execPath, [MAIN, ...line.split(" "), "--no-report"], { cwd: ROOT, stdio: "ignore" });
  const exited = once(child, "exit");
  await setTimeout(MS_BEFORE_INTERRUPT);
  const start = performance.now();
  child.kill("SIGINT");
  const [code] = await exited;
  if (code !== 130) throw new Error(`${line} exited with ${code}, and not by the interrupt.`);
  return performance.now() - start;
}

export async function benchInterrupt(): Promise<Row[]> {
  const times = await inTurn(LONG_PAIRS, ...INTERRUPTED.map((line) => () => millisecondsToStop(line)));
  return [
    {
      measure: "From Ctrl-C to exit, the slowest of a run, an exact solution, a search and a large sweep",
      value: Math.max(...times),
      unit: "ms",
      limit: { atMost: 1000 },
      detail: `${times.map(rounded).join(", ")} ms`,
    },
  ];
}
