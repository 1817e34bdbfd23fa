import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../dist/diagnostics/problem.js";
import { memorySource } from "../dist/scenario/memory-source.js";
import { readScenario } from "../dist/scenario/read.js";
import { GROWING, OVERSIZED, type Texts } from "./input-cases.js";

const RUNS = 3;

async function secondsToRead(texts: Texts): Promise<number> {
  const start = performance.now();
  await readScenario("fight.yaml", memorySource(texts));
  return (performance.now() - start) / 1000;
}

async function secondsToRefuse(texts: Texts): Promise<number> {
  const start = performance.now();
  const error: unknown = await secondsToRead(texts).catch((thrown: unknown) => thrown);
  if (!(error instanceof InputError) || !error.message.includes("limit"))
    throw new Error(`Not refused by a limit: ${error}`);
  return (performance.now() - start) / 1000;
}

/** The median time of the small input and of the large one, run in turn. */
async function secondsAtTwoSizes(grow: (size: number) => Texts): Promise<number[]> {
  const inputs = [grow(1), grow(10)];
  const times: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    for (const [size, texts] of inputs.entries()) times[size].push(await secondsToRead(texts));
  }
  return times.map((seconds) => seconds.sort((a, b) => a - b)[RUNS >> 1]);
}

const name: string = workerData;
parentPort?.postMessage(
  name in GROWING ? await secondsAtTwoSizes(GROWING[name]) : [await secondsToRefuse(OVERSIZED[name]())],
);
