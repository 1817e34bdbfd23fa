// What the page and its workers say to each other.
import { InputError, type Problem } from "../diagnostics/problem.js";
import type { Job, Runner } from "../simulate/runner.js";

export type Reply =
  { readonly output: unknown } | { readonly problems: readonly Problem[] } | { readonly fault: string };

/** What a worker posts once, when its script has loaded. */
export const READY = "ready";

/** A task may have the page's other workers play its jobs. Each job has a number, which its tally comes back with. */
export type ToWorker =
  | { readonly task: string; readonly input: unknown; readonly runner?: Omit<Runner, "play"> }
  | { readonly played: number; readonly reply: Reply };

export type FromWorker =
  | typeof READY
  | Reply
  | { readonly play: number; readonly job: Job }
  | { readonly progress: readonly [played: number, planned: number] };

/** An error loses its class on the way to another thread. */
export async function replyOf(work: () => unknown): Promise<Reply> {
  try {
    return { output: await work() };
  } catch (error) {
    return error instanceof InputError ? { problems: error.problems } : { fault: String(error) };
  }
}

export function outputOf<T>(reply: Reply): T {
  if ("output" in reply) return reply.output as T;
  throw "problems" in reply ? new InputError(reply.problems) : new Error(reply.fault);
}
