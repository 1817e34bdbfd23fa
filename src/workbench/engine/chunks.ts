import type { Tally } from "../../metrics/tally.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { Job } from "../../simulate/runner.js";
import { playJob } from "../../simulate/trials.js";

let known = new Map<string, Scenario | undefined>();

/** Each chunk of a run brings new copies of its scenarios, which would be compiled and warmed up anew. */
export function playChunk(job: Job): Tally {
  const texts = [job.scenario, job.base].map((one) => JSON.stringify(one ?? null));
  const [scenario = job.scenario, base = job.base] = texts.map((text) => known.get(text));
  known = new Map([
    [texts[0], scenario],
    [texts[1], base],
  ]);
  return playJob({ ...job, scenario, base });
}
