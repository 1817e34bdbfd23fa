import type { Comparison } from "../experiments/compare.js";
import type { MatrixResult } from "../experiments/matrix.js";
import type { Roster, Scenario } from "../scenario/scenario.js";
import { isRoster, type Subject } from "../scenario/subject.js";
import type { PlayOptions } from "../simulate/runner.js";
import { playJobs } from "../simulate/schedule.js";
import type { Answer, Asked } from "./engine/answers.js";
import type { Score } from "./engine/score.js";
import type { Played, View } from "./engine/views.js";
import { NewestOnly } from "./latest.js";
import type { Workers } from "./workers.js";

/** The figures so far. */
export interface Figures {
  readonly score: Score;
  readonly results: View;
  /** With the pinned fight. */
  readonly comparison?: View;
  readonly isFinal: boolean;
}

type Show = (figures: Figures) => Promise<void>;

/** Trials of the rough passes, which show the shape of an answer at once. A roster plays as many for each pair. */
const SKETCHES = { scenario: [1_000], roster: [50, 1_000] };

/** Plays a record in a worker, first roughly if `isSketched`. Only the last pass is final. */
export async function* passes(
  { asking, runner }: Workers,
  asked: Asked,
  isSketched: boolean,
  { signal, onProgress }: PlayOptions,
): AsyncGenerator<[answer: Answer, isFinal: boolean]> {
  const { subject } = asked;
  const sketches = SKETCHES[isRoster(subject) ? "roster" : "scenario"].filter((trials) => trials < subject.trials);
  for (const trials of [...(isSketched ? sketches : []), undefined]) {
    const host = { runner, onProgress: trials === undefined ? onProgress : undefined };
    yield [await asking.call("answer", { ...asked, trials }, signal, host), trials === undefined];
  }
}

async function playScenario(
  { reading, runner }: Workers,
  scenario: Scenario,
  pinned: Scenario | undefined,
  show: Show,
  signal: AbortSignal,
): Promise<void> {
  const scores = new NewestOnly<Played>(async (played) =>
    show({
      score: await reading.call("score", played, signal),
      results: { name: "run", ...played },
      comparison: pinned && { name: "compare", ...played },
      isFinal: played.tally.trials === scenario.trials,
    }),
  );
  const failure = new AbortController();
  let scored = Promise.resolve();
  signal.addEventListener("abort", () => failure.abort(signal.reason));
  signal.throwIfAborted();
  try {
    await playJobs([{ scenario, base: pinned, first: 1, count: scenario.trials, curves: true }], {
      runner,
      signal: failure.signal,
      onTally: (_, tally) => {
        scored = scores.pass({ scenario, tally, pinned });
        scored.catch((error) => failure.abort(error));
      },
    });
  } finally {
    // Figures that came after a rule had failed would pass for current.
    await scored;
  }
}

async function playRoster(
  workers: Workers,
  roster: Roster,
  pinned: Subject | undefined,
  show: Show,
  signal: AbortSignal,
): Promise<void> {
  const asked: Asked = { name: pinned ? "compare" : "matrix", subject: roster, pinned };
  for await (const [answer, isFinal] of passes(workers, asked, true, { signal })) {
    const comparison = pinned && (answer.result as Comparison<MatrixResult>);
    const result = comparison?.b ?? (answer.result as MatrixResult);
    await show({
      score: await workers.reading.call("rosterScore", { roster, result, comparison, isFinal }, signal),
      results: { ...answer, name: "matrix", input: roster, result },
      comparison: pinned && answer,
      isFinal,
    });
  }
}

/** Plays what `fairfight run` does, or with a pin what `fairfight compare` does, and shows the figures as they sharpen. */
export function playAndScore(
  workers: Workers,
  { subject, pinned }: { readonly subject: Subject; readonly pinned?: Subject },
  show: Show,
  signal: AbortSignal,
): Promise<void> {
  return isRoster(subject)
    ? playRoster(workers, subject, pinned, show, signal)
    : playScenario(workers, subject, pinned as Scenario | undefined, show, signal);
}
