import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Job } from "../simulate/runner.js";
import { playJob } from "../simulate/trials.js";

let last: { text: string; scenario: Scenario } | undefined;

/** Each chunk brings a new copy of its scenario, which would be compiled anew and leave garbage as the run goes on. */
export default function play(job: Job): Tally {
  const text = JSON.stringify(job.scenario);
  if (last?.text !== text) last = { text, scenario: job.scenario };
  return playJob({ ...job, scenario: last.scenario });
}
