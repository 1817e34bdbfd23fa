import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Piscina } from "piscina";
import { InputError } from "../diagnostics/problem.js";
import { countMembers } from "../kernel/contract.js";
import type { Tally } from "../metrics/tally.js";
import { type Parcel, pack } from "../simulate/parcel.js";
import type { Job, Runner } from "../simulate/runner.js";
import { playJob } from "../simulate/trials.js";
import type { Answer } from "./worker.js";

/** In trials times members: a job that takes less time than a thread does to start. */
const SHORT_JOB = 2_000;
/** Short jobs that have taken this long in all are part of longer work. */
const MOST_MS_WITHOUT_THREADS = 100;

export interface PoolOptions {
  /** The most threads to play on. By default, one for each available core. */
  readonly workers?: number;
  /** Plays on the calling thread whatever would end before a thread had started. */
  readonly shortWorkInline?: boolean;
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

/** `report` hears of a death that takes no job with it, after which piscina may leave its queue waiting for ever. */
async function startThreads(workers: number, report: (cause: unknown) => void): Promise<Piscina<Parcel, Answer>> {
  const { Piscina } = await import("piscina");
  const threads = new Piscina<Parcel, Answer>({
    filename: new URL("worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: workers,
    idleTimeout: Number.POSITIVE_INFINITY,
    recordTiming: false,
    // Left alone, each thread's nursery grows by tens of MB in a long run, though fights allocate next to nothing.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  const started = new Set<number>();
  threads.on("error", report);
  threads.on("workerCreate", ({ id }) => started.add(id));
  threads.on("workerDestroy", ({ id }) => {
    // Waits a turn, since an "error" event with the real cause may follow.
    if (!started.delete(id)) setImmediate(report, new Error("it exited while starting"));
  });
  return threads;
}

class ThreadPool implements Pool {
  readonly size: number;
  private threads: Promise<Piscina<Parcel, Answer>> | undefined;
  private stopped: Promise<unknown> = Promise.resolve();
  private ending: Error | undefined;
  private inlineMsLeft: number;
  private waiting = 0;

  constructor(size: number, inlineMs: number) {
    this.size = size;
    this.inlineMsLeft = inlineMs;
  }

  play = async (job: Job, signal?: AbortSignal): Promise<Tally> => {
    const isShort = this.inlineMsLeft > 0 && (await this.isShortAndAlone(job));
    for (;;) {
      signal?.throwIfAborted();
      if (this.ending) throw this.ending;
      const answer = isShort ? this.playInline(job) : await this.playOnThread(job, signal);
      if (answer && "problems" in answer) throw new InputError(answer.problems);
      if (answer) return answer;
    }
  };

  close = async (): Promise<void> => {
    this.end(new Error("the pool is closed."));
    await this.stopped;
  };

  /** Longer work hands out several jobs at once. */
  private async isShortAndAlone({ count, scenario }: Job): Promise<boolean> {
    if (++this.waiting > 1 || count * countMembers(scenario) > SHORT_JOB) this.inlineMsLeft = 0;
    await nextTurn();
    this.waiting--;
    return this.inlineMsLeft > 0;
  }

  private playInline(job: Job): Tally {
    const started = performance.now();
    const tally = playJob(job);
    this.inlineMsLeft -= performance.now() - started;
    return tally;
  }

  /**
   * An abort stops all the threads, since piscina cannot tell one that is stopped while starting from one that died.
   * Other callers' jobs then give no answer, and are played again on new threads.
   */
  private async playOnThread(job: Job, signal?: AbortSignal): Promise<Answer | undefined> {
    const threads: Promise<Piscina<Parcel, Answer>> =
      this.threads ?? startThreads(this.size, (cause) => this.threads === threads && this.end(new WorkerError(cause)));
    this.threads = threads;
    const stop = (): unknown => this.threads === threads && this.stopThreads();
    // Every job in flight listens to the one signal.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", stop);
    try {
      const started = await threads;
      return this.threads === threads ? await started.run(pack(job)) : undefined;
    } catch (error) {
      if (this.threads === threads) throw new WorkerError(error);
      return undefined;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  private stopThreads(): void {
    this.stopped = Promise.allSettled([this.stopped, this.threads?.then((threads) => threads.destroy())]);
    this.threads = undefined;
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.stopThreads();
  }
}

export function createPool({ workers = availableParallelism(), shortWorkInline }: PoolOptions = {}): Pool {
  if (!Number.isInteger(workers) || workers < 1) throw new InputError("workers must be a whole number of at least 1.");
  return new ThreadPool(workers, shortWorkInline ? MOST_MS_WITHOUT_THREADS : 0);
}
