import type { Tally } from "../metrics/tally.js";
import type { Job, Runner } from "./runner.js";
import { playJob } from "./trials.js";

/** Lets timers, signals and clicks through, then stops if it has been told to. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}

const MS_BETWEEN_BREATHS = 20;
let lastBreath = Number.NEGATIVE_INFINITY;

/** Plays trials on the calling thread. */
export const inlineRunner: Runner = {
  size: 1,
  async play(job: Job, signal?: AbortSignal): Promise<Tally> {
    // A timer takes longer than a short job does.
    if (performance.now() - lastBreath > MS_BETWEEN_BREATHS) {
      await breathe(signal);
      lastBreath = performance.now();
    }
    signal?.throwIfAborted();
    return playJob(job);
  },
};
