import { InputError, type Problem } from "../diagnostics/problem.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import type { Job } from "../simulate/runner.js";
import { playJob } from "../simulate/trials.js";

/** An error loses its class between threads, so bad input, such as a rule that never ends, comes back as data. */
export type Answer = Tally | { readonly problems: readonly Problem[] };

let last: { text: string; scenario: Scenario } | undefined;

/** Each chunk brings a new copy of its scenario, which would be compiled anew and leave garbage as the run goes on. */
export default function play(job: Job): Answer {
  const text = JSON.stringify(job.scenario);
  if (last?.text !== text) last = { text, scenario: job.scenario };
  try {
    return playJob({ ...job, scenario: last.scenario });
  } catch (error) {
    if (error instanceof InputError) return { problems: error.problems };
    throw error;
  }
}
