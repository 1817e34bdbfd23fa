import type { Runner } from "../simulate/runner.js";
import { Pool } from "./pool.js";

/** The page's workers. Each kind of work has its own, so that none waits behind a slower kind. */
export interface Crew {
  /** Reads the scenario and scores the run: what the designer is waiting for. */
  readonly clerk: Pool;
  /** Draws charts and tells replays. */
  readonly painter: Pool;
  readonly runner: Runner;
}

/** The next edit waits for the chunks that are being played. */
const CHUNK_MS = 60;
const MOST_PLAYERS = 8;
const PLAYER_GRACE_MS = 400;
const GRACE_MS = 2_000;

export function hireCrew(script: string): Crew {
  // A page that is opened from disk may not load a worker from a file, but may from a Blob.
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const clerk = new Pool(url, 1, GRACE_MS);
  const players = new Pool(url, Math.min(MOST_PLAYERS, navigator.hardwareConcurrency), PLAYER_GRACE_MS);
  return {
    clerk,
    painter: new Pool(url, 1, GRACE_MS),
    runner: { size: players.size, chunkMs: CHUNK_MS, play: (job, signal) => players.call("playJob", job, signal) },
  };
}
