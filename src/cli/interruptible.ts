import { createContext, runInContext } from "node:vm";

let context: { work?: () => unknown } | undefined;

/**
 * Runs work that may hold this thread for seconds, such as measuring 10,000 points. A signal's listener would have
 * to wait for its end, so Node breaks it off first. Of an async function, this covers all before its first `await`.
 */
export function interruptible<T>(work: () => T): T {
  // Node has taken the listeners away meanwhile, so only the outermost call can hand the signal on.
  if (context?.work) return work();
  context ??= createContext();
  try {
    context.work = work;
    return runInContext("work()", context, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") process.emit("SIGINT");
    throw error;
  } finally {
    context.work = undefined;
  }
}
