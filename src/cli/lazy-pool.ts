import { availableParallelism } from "node:os";
import type { Pool } from "../node/pool.js";

/** A pool that costs nothing until its first job. */
export function lazyPool(workers: number = availableParallelism()): Pool {
  let pool: Promise<Pool> | undefined;
  return {
    size: workers,
    play: async (job, signal) => {
      pool ??= import("../node/pool.js").then(({ createPool }) => createPool({ workers }));
      return (await pool).play(job, signal);
    },
    close: async () => (await pool)?.close(),
  };
}
