import { availableParallelism } from "node:os";
import type { Pool } from "../node/pool.js";

export interface LazyPool extends Pool {
  /** Starts the first thread ahead of the first job. */
  start(): Promise<Pool>;
}

/** A pool that costs nothing until it is started or given a job. */
export function lazyPool(workers: number = availableParallelism()): LazyPool {
  let pool: Promise<Pool> | undefined;
  const start = (): Promise<Pool> => {
    pool ??= import("../node/pool.js").then(({ createPool }) => createPool({ workers }));
    return pool;
  };
  return {
    size: workers,
    start,
    play: async (job, signal) => (await start()).play(job, signal),
    close: async () => (await pool)?.close(),
  };
}
