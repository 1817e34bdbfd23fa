import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { InputError } from "../diagnostics/problem.js";
import type { Tally } from "../metrics/tally.js";
import type { Job, Runner } from "../simulate/runner.js";

export interface PoolOptions {
  /** The most threads to play on. By default, one for each available core. */
  readonly workers?: number;
}

/** A Runner on worker threads. They start as they are needed, and idle ones do not keep the process alive. */
export interface Pool extends Runner {
  /** Stops the threads. Jobs that are still being played are rejected. */
  close(): Promise<void>;
}

/** A worker thread died, or threw. The error that it gave, if any, is the `cause`. */
export class WorkerError extends Error {
  override readonly name = "WorkerError";

  constructor(cause: unknown) {
    super(`a worker thread stopped before its trials were played: ${(cause as Error)?.message ?? cause}`, { cause });
  }
}

/** Reports a death that takes no job with it, after which piscina may leave its queue waiting for ever. */
function onIdleDeath(threads: Piscina, report: (cause: unknown) => void): void {
  const started = new Set<number>();
  threads.on("error", report);
  threads.on("workerCreate", ({ id }) => started.add(id));
  threads.on("workerDestroy", ({ id }) => {
    // Waits a turn, since an "error" event with the real cause may follow.
    if (!started.delete(id)) setImmediate(report, new Error("it exited while starting"));
  });
}

export function createPool({ workers = availableParallelism() }: PoolOptions = {}): Pool {
  if (!Number.isInteger(workers) || workers < 1) throw new InputError("workers must be a whole number of at least 1.");
  const threads = new Piscina<Job, Tally>({
    filename: new URL("worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: workers,
    idleTimeout: Number.POSITIVE_INFINITY,
    recordTiming: false,
    // Left alone, each thread's nursery grows by tens of MB in a long run, though fights allocate next to nothing.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  let ending: Error | undefined;
  let stopped: Promise<void> | undefined;
  const end = (reason: Error): Promise<void> => {
    ending ??= reason;
    stopped ??= threads.destroy();
    return stopped;
  };
  onIdleDeath(threads, (cause) => end(new WorkerError(cause)));

  return {
    size: workers,
    async play(job: Job, signal?: AbortSignal): Promise<Tally> {
      if (ending) throw ending;
      // Every job in flight listens to the one signal.
      if (signal) setMaxListeners(0, signal);
      try {
        return await threads.run(job, { signal });
      } catch (error) {
        signal?.throwIfAborted();
        throw ending ?? new WorkerError(error);
      }
    },
    close: () => end(new Error("the pool is closed.")),
  };
}
