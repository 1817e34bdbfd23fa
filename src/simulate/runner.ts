import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";

/** A range of trials to play. Plain data: a worker compiles the scenario itself. */
export interface Job {
  readonly scenario: Scenario;
  /** The number of the first trial, from 1. */
  readonly first: number;
  readonly count: number;
  /** Curves are the bulk of a tally, and most experiments need none. */
  readonly curves: boolean;
  /** Also plays this scenario on the same trial numbers, so that differences from it can be measured. */
  readonly base?: Scenario;
  /** The metrics whose differences are wanted; all, if left out. */
  readonly paired?: readonly string[];
}

/** Plays jobs somewhere: on this thread, on worker threads or on Web Workers. */
export interface Runner {
  /** How many jobs it can play at once. */
  readonly size: number;
  /** How long a job should take, if stopping promptly matters more than usual. */
  readonly chunkMs?: number;
  /** Rejects with the signal's reason when it is aborted. */
  play(job: Job, signal?: AbortSignal): Promise<Tally>;
}

/** What everything that plays trials is given. */
export interface PlayOptions {
  /** By default, trials are played on the calling thread. */
  readonly runner?: Runner;
  readonly signal?: AbortSignal;
  /** Trials played and trials planned. The plan may grow while a search or a gate goes on. */
  readonly onProgress?: (played: number, planned: number) => void;
}
