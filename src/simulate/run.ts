import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import type { RunResult } from "../metrics/result.js";
import { EMPTY_TALLY, mergeTallies, type Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { Z_95 } from "../stats/figure.js";
import { wilson } from "../stats/intervals.js";
import { measure, summarise } from "./results.js";
import type { PlayOptions } from "./runner.js";
import { playJobs } from "./schedule.js";

export interface RunOptions extends PlayOptions {
  /** In place of the scenario's `trials`: play until each win rate's 95% interval has at most this half-width. */
  readonly precision?: number;
  /** Called with the result so far, each time that more trials come in. */
  readonly onPartial?: (result: RunResult) => void;
}

const FIRST_CHECKPOINT = 1_000;
const CHECKPOINT_GROWTH = 1.25;

/** Checkpoints are fixed, so that a run stops at the same trial on any number of threads. */
function nextCheckpoint(trials: number): number {
  return Math.max(1, Math.ceil((trials * CHECKPOINT_GROWTH) / FIRST_CHECKPOINT)) * FIRST_CHECKPOINT;
}

/** The checkpoint by which even a 50% win rate is this precise. */
function lastCheckpoint(precision: number): number {
  let trials = FIRST_CHECKPOINT;
  while (trials <= LIMITS.trials && wilson(trials / 2, trials, Z_95).high - 0.5 > precision)
    trials = nextCheckpoint(trials);
  if (!(precision > 0 && precision < 1) || trials > LIMITS.trials) {
    throw new InputError(`a precision of ${precision} is out of reach. Give a share such as 0.002.`);
  }
  return trials;
}

function isPrecise(scenario: Scenario, tally: Tally, precision: number): boolean {
  const metrics = measure(scenario, tally);
  return scenario.sides.every(({ name }) => {
    const figure = metrics[`win_rate.${name}`];
    return figure.value !== null && (figure.high - figure.low) / 2 <= precision;
  });
}

/** Plays a scenario's trials and says what came of them. */
export async function run(scenario: Scenario, options: RunOptions = {}): Promise<RunResult> {
  const { precision, onPartial, onProgress, runner, signal } = options;
  const planned = precision === undefined ? scenario.trials : lastCheckpoint(precision);
  let tally = EMPTY_TALLY;
  do {
    const before = tally;
    const until = precision === undefined ? planned : nextCheckpoint(before.trials);
    const [more] = await playJobs(
      [{ scenario, first: before.trials + 1, count: until - before.trials, curves: true }],
      {
        runner,
        signal,
        onProgress: (played) => onProgress?.(before.trials + played, planned),
        onTally: (_, partial) => onPartial?.(summarise(scenario, mergeTallies(before, partial))),
      },
    );
    tally = mergeTallies(before, more);
  } while (precision !== undefined && !isPrecise(scenario, tally, precision));
  return summarise(scenario, tally);
}
