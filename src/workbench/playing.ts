import type { Scenario } from "../scenario/scenario.js";
import { playJobs } from "../simulate/schedule.js";
import type { Score } from "./engine/score.js";
import type { Played } from "./engine/views.js";
import { NewestOnly } from "./latest.js";
import type { Workers } from "./workers.js";

/**
 * Plays the job that `fairfight run` does, or with a pin the one that `fairfight compare` does, and shows its score as
 * often as that can be worked out.
 */
export async function playAndScore(
  { reading, runner }: Workers,
  { scenario, pinned }: { readonly scenario: Scenario; readonly pinned?: Scenario },
  show: (played: Played, score: Score) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const scores = new NewestOnly<Played>(async (played) => show(played, await reading.call("score", played, signal)));
  const failure = new AbortController();
  let scored = Promise.resolve();
  signal.addEventListener("abort", () => failure.abort(signal.reason));
  signal.throwIfAborted();
  await playJobs([{ scenario, base: pinned, first: 1, count: scenario.trials, curves: true }], {
    runner,
    signal: failure.signal,
    onTally: (_, tally) => {
      scored = scores.pass({ scenario, tally, pinned });
      scored.catch((error) => failure.abort(error));
    },
  });
  await scored;
}
