import type { Runner } from "../simulate/runner.js";
import { Pool } from "./pool.js";

/** The page's workers. Each kind of work has its own, so that none waits behind a slower kind. */
export interface Workers {
  /** Edits and reads the scenario, and scores the run: what the designer is waiting for. */
  readonly reading: Pool;
  /** Draws charts and replays. */
  readonly drawing: Pool;
  /** Leads experiments, whose trials the runner plays. */
  readonly asking: Pool;
  readonly runner: Runner;
}

/** The next edit waits for the chunks that are being played. */
const CHUNK_MS = 60;
const MOST_PLAYING = 8;
const MOST_ASKING = 4;
const PLAYING_GRACE_MS = 400;
const GRACE_MS = 2_000;

export function startWorkers(script: string): Workers {
  // A page that is opened from disk may not load a worker from a file, but may from a Blob.
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const reading = new Pool(url, 1, GRACE_MS);
  const playing = new Pool(url, Math.min(MOST_PLAYING, navigator.hardwareConcurrency), PLAYING_GRACE_MS);
  return {
    reading,
    drawing: new Pool(url, 1, GRACE_MS),
    asking: new Pool(url, MOST_ASKING, PLAYING_GRACE_MS, 0),
    runner: { size: playing.size, chunkMs: CHUNK_MS, play: (job, signal) => playing.call("playChunk", job, signal) },
  };
}
