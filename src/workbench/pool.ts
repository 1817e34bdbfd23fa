import type { PlayOptions } from "../simulate/runner.js";
import type { Tasks } from "./engine/tasks.js";
import { type FromWorker, outputOf, READY, type Reply, replyOf, type ToWorker } from "./protocol.js";

interface Call extends PlayOptions {
  readonly task: keyof Tasks;
  readonly input: unknown;
  settle(reply: Reply): void;
}

interface Thread {
  readonly worker: Worker;
  ready: boolean;
  call?: Call;
}

/** Web Workers that take tasks in turn. */
export class Pool {
  private readonly threads: Thread[];
  private readonly waiting = new Set<Call>();
  /** Why no worker can be started, if none can. */
  private failure?: Reply;

  /**
   * @param grace How many milliseconds a cancelled task may go on before its worker is replaced. A short task is
   * cheaper to wait for than a new worker is to start and warm up.
   * @param atOnce How many start now. The rest start when they are needed.
   */
  constructor(
    private readonly script: string,
    readonly size: number,
    private readonly grace: number,
    atOnce = size,
  ) {
    this.threads = Array.from({ length: atOnce }, () => this.startThread());
  }

  /** Rejects with the signal's reason as soon as it is aborted. `host` plays the jobs of a task that has some. */
  async call<Task extends keyof Tasks>(
    task: Task,
    input: Parameters<Tasks[Task]>[0],
    signal?: AbortSignal,
    host?: Omit<PlayOptions, "signal">,
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    signal?.throwIfAborted();
    const reply = await new Promise<Reply>((resolve, reject) => {
      const cancel = (): void => {
        reject(signal?.reason);
        if (!this.waiting.delete(call)) setTimeout(() => this.stop(call), this.grace);
      };
      const settle = (settled: Reply): void => {
        signal?.removeEventListener("abort", cancel);
        resolve(settled);
      };
      const call: Call = { ...host, task, input, signal, settle };
      signal?.addEventListener("abort", cancel);
      this.waiting.add(call);
      this.dispatch();
    });
    return outputOf<never>(reply);
  }

  private startThread(): Thread {
    const thread: Thread = { worker: new Worker(this.script), ready: false };
    thread.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(thread, data);
    thread.worker.onerror = ({ message }) => {
      const reply = { fault: message ?? "the browser would not start a Web Worker" };
      if (!thread.ready) this.failure = reply;
      this.receive(thread, reply);
    };
    return thread;
  }

  private async receive(thread: Thread, message: FromWorker): Promise<void> {
    const { call, worker } = thread;
    if (message === READY) thread.ready = true;
    else if ("job" in message) {
      const reply = await replyOf(() => call?.runner?.play(message.job, call.signal));
      worker.postMessage({ played: message.play, reply } satisfies ToWorker);
    } else if ("progress" in message) {
      if (!call?.signal?.aborted) call?.onProgress?.(...message.progress);
    } else {
      call?.settle(message);
      thread.call = undefined;
    }
    this.dispatch();
  }

  private dispatch(): void {
    for (const call of this.waiting) {
      const { task, input, runner } = call;
      const thread = this.threads.find(({ ready, call: busy }) => ready && !busy);
      if (thread) {
        thread.call = call;
        const sizes = runner && { size: runner.size, chunkMs: runner.chunkMs };
        thread.worker.postMessage({ task, input, runner: sizes } satisfies ToWorker);
      } else if (this.failure) call.settle(this.failure);
      else {
        // A cancelled task is about to make room.
        const isFull = this.threads.every(({ call: busy }) => busy && !busy.signal?.aborted);
        if (isFull && this.threads.length < this.size) this.threads.push(this.startThread());
        return;
      }
      this.waiting.delete(call);
    }
  }

  private stop(call: Call): void {
    const index = this.threads.findIndex((thread) => thread.call === call);
    if (index < 0) return;
    this.threads[index].worker.terminate();
    this.threads[index] = this.startThread();
  }
}
