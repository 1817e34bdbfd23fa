import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Tally } from "../dist/metrics/tally.js";
import { fileSource } from "../dist/node/files.js";
import playParcel from "../dist/node/worker.js";
import { readScenario } from "../dist/scenario/read.js";
import type { Scenario } from "../dist/scenario/scenario.js";
import { pack } from "../dist/simulate/parcel.js";
import type { Job } from "../dist/simulate/runner.js";

/** Each ratio is the median of this many pairs of runs, taken in turn so that both feel the same load. */
export const PAIRS = 5;

/** Seconds of processor time, which other programs on the machine disturb less than they do the clock. */
export function timed(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export async function timedAsync(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Calls a function of a benchmark's module in a new process, where the compiler has seen no other fight. */
export function inFreshProcess<T>(module: string, name: string, ...args: readonly string[]): T {
  const script = fileURLToPath(new URL("./call.js", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [script, module, name, ...args], { encoding: "utf8" }));
}

/** On this thread, with the bundle that a run's threads load. */
export function playAsWorker(job: Job): Tally {
  return playParcel(pack(job)) as Tally;
}

export function referenceFight(name: string): Promise<Scenario> {
  return readScenario(fileURLToPath(new URL(`../test/reference/${name}.yaml`, import.meta.url)), fileSource);
}

export function rounded(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en");
}
