import { expect, onTestFinished, test } from "vitest";
// Worker threads cannot load TypeScript, so this is the built pool.
import { createPool } from "../../dist/node/index.js";
import { parseScenario } from "../../src/scenario/read.js";
import { playJob } from "../../src/simulate/trials.js";
import { DUEL } from "../cli/fights.js";

const job = { scenario: await parseScenario(DUEL), first: 7, count: 500, curves: true };
const endless = { ...job, count: 1e11 };

function newPool() {
  const pool = createPool({ workers: 2 });
  onTestFinished(() => pool.close());
  return pool;
}

test("an abort stops running and waiting jobs with its reason, and the pool plays on", async () => {
  const pool = newPool();
  expect(await pool.play(job)).toEqual(playJob(job));
  const stop = new AbortController();
  const playing = Promise.allSettled([1, 2, 3].map(() => pool.play(endless, stop.signal)));
  stop.abort("enough");
  expect(await playing).toEqual(Array(3).fill({ status: "rejected", reason: "enough" }));
  expect(await pool.play(job)).toEqual(playJob(job));
});

test("closing rejects the jobs in hand and those that follow", async () => {
  const pool = newPool();
  const playing = expect(pool.play(endless)).rejects.toThrow("the pool is closed");
  await pool.close();
  await playing;
  await expect(pool.play(job)).rejects.toThrow("the pool is closed");
});

test("an error inside a worker comes back as a WorkerError", async () => {
  const broken = { ...job, scenario: { ...job.scenario, system: "chess" } };
  await expect(newPool().play(broken)).rejects.toMatchObject({
    name: "WorkerError",
    message: expect.stringContaining("chess"),
  });
});

test.each([0, 1.5, Number.NaN])("%d workers are refused", (workers) => {
  expect(() => createPool({ workers })).toThrow("workers must be a whole number");
});
