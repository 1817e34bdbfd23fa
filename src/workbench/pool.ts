import { InputError, type Problem } from "../diagnostics/problem.js";
import type { Tasks } from "./engine/tasks.js";

export interface Request {
  readonly task: keyof Tasks;
  readonly input: unknown;
}

export type Reply =
  { readonly output: unknown } | { readonly problems: readonly Problem[] } | { readonly fault: string };

/** What a worker posts once, when its script has loaded. */
export const READY = "ready";

interface Call extends Request {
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
   */
  constructor(
    private readonly script: string,
    readonly size: number,
    private readonly grace: number,
  ) {
    this.threads = Array.from({ length: size }, () => this.startThread());
  }

  /** Rejects with the signal's reason as soon as it is aborted. */
  call<Task extends keyof Tasks>(
    task: Task,
    input: Parameters<Tasks[Task]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const cancel = (): void => {
        reject(signal?.reason);
        if (!this.waiting.delete(call)) setTimeout(() => this.stop(call), this.grace);
      };
      const call: Call = {
        task,
        input,
        settle(reply): void {
          signal?.removeEventListener("abort", cancel);
          if ("output" in reply) resolve(reply.output as Awaited<ReturnType<Tasks[Task]>>);
          else reject("problems" in reply ? new InputError(reply.problems) : new Error(reply.fault));
        },
      };
      signal?.addEventListener("abort", cancel);
      this.waiting.add(call);
      this.dispatch();
    });
  }

  private startThread(): Thread {
    const thread: Thread = { worker: new Worker(this.script), ready: false };
    const answer = (reply: Reply): void => {
      thread.call?.settle(reply);
      thread.call = undefined;
      this.dispatch();
    };
    thread.worker.onmessage = ({ data }: MessageEvent<Reply | typeof READY>) => {
      if (data !== READY) return answer(data);
      thread.ready = true;
      this.dispatch();
    };
    thread.worker.onerror = ({ message }) => {
      const reply = { fault: message ?? "the browser would not start a Web Worker" };
      if (!thread.ready) this.failure = reply;
      answer(reply);
    };
    return thread;
  }

  private dispatch(): void {
    for (const call of this.waiting) {
      const thread = this.threads.find(({ ready, call: busy }) => ready && !busy);
      if (thread) {
        thread.call = call;
        thread.worker.postMessage({ task: call.task, input: call.input } satisfies Request);
      } else if (this.failure) call.settle(this.failure);
      else return;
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
