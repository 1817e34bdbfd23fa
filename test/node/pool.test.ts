import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
// Worker threads cannot load TypeScript, so this is the built pool.
import { InputError } from "../../dist/index.js";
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

test.each([0, 10, 40])("an abort %d ms in, while threads start, spares the pool and other callers", async (ms) => {
  const pool = newPool();
  const stop = new AbortController();
  const playing = Promise.allSettled([endless, endless].map((each) => pool.play(each, stop.signal)));
  const bystander = pool.play(job);
  await setTimeout(ms);
  stop.abort("enough");
  expect(await playing).toEqual(Array(2).fill({ status: "rejected", reason: "enough" }));
  expect([await bystander, await pool.play(job)]).toEqual([playJob(job), playJob(job)]);
});

test("bad input inside a worker comes back as an InputError, a fault as a WorkerError, and the pool plays on", async () => {
  const pool = newPool();
  const refusal = await pool.play({ ...job, scenario: { ...job.scenario, system: "chess" } }).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.problems).toEqual([{ message: expect.stringMatching(/^unknown system "chess"/) }]);
  const broken = { ...job, scenario: { ...job.scenario, sides: null } };
  await expect(pool.play(broken)).rejects.toMatchObject({ name: "WorkerError" });
  expect(await pool.play(job)).toEqual(playJob(job));
});

test.each([0, 1.5, Number.NaN])("%d workers are refused", (workers) => {
  expect(() => createPool({ workers })).toThrow("workers must be a whole number");
});
