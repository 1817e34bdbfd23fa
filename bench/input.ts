import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { GROWING, OVERSIZED } from "./input-cases.js";
import type { Row } from "./row.js";

const HEAP_MB = 512;

/** Each case has a fresh thread, so that it starts cold and fails if it outgrows the heap. */
async function secondsOf(name: string): Promise<number[]> {
  const worker = new Worker(new URL("./input-worker.js", import.meta.url), {
    workerData: name,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  const [seconds] = await once(worker, "message");
  return seconds;
}

const milliseconds = (seconds: number): string => `${Math.round(seconds * 1000)} ms`;

async function refusalRow(): Promise<Row> {
  const times: [name: string, seconds: number][] = [];
  for (const name of Object.keys(OVERSIZED)) times.push([name, (await secondsOf(name))[0]]);
  const [[slowest, value]] = times.sort((a, b) => b[1] - a[1]);
  return {
    measure: `Refusing input past a limit, in a heap of ${HEAP_MB} MB`,
    value,
    unit: "s",
    limit: { atMost: 2 },
    detail: `the slowest of ${times.length} cases: ${slowest}`,
  };
}

async function growthRow(name: string): Promise<Row> {
  const [small, large] = await secondsOf(name);
  return {
    measure: `Reading ten times the ${name}`,
    value: large / small,
    unit: "times",
    // Quadratic reading would come near 100.
    limit: { atMost: 15 },
    detail: `${milliseconds(large)} against ${milliseconds(small)}`,
  };
}

export async function benchInput(): Promise<Row[]> {
  const rows = [await refusalRow()];
  for (const name of Object.keys(GROWING)) rows.push(await growthRow(name));
  return rows;
}
