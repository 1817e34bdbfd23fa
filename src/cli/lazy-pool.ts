import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import type { Pool } from "../node/pool.js";

export interface LazyPool extends Pool {
  /** Starts the first thread ahead of the first job. */
  start(): Promise<Pool>;
}

/** A pool that costs nothing until it is started or given a job. */
export function lazyPool(workers: number = availableParallelism()): LazyPool {
  let pool: Promise<Pool> | undefined;
  const start = (): Promise<Pool> => {
    pool ??= import("../node/pool.js").then(({ createPool }) => {
      // Tallies pass through this thread and die young, which V8 would answer by growing its nursery as a run goes on.
      setFlagsFromString("--semi-space-growth-factor=1");
      return createPool({ workers });
    });
    return pool;
  };
  return {
    size: workers,
    start,
    play: async (job, signal) => (await start()).play(job, signal),
    close: async () => (await pool)?.close(),
  };
}
