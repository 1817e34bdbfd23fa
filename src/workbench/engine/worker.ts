import { InputError } from "../../diagnostics/problem.js";
import { READY, type Reply, type Request } from "../pool.js";
import { tasks } from "./tasks.js";

async function answer({ task, input }: Request): Promise<Reply> {
  try {
    return { output: await tasks[task](input as never) };
  } catch (error) {
    return error instanceof InputError ? { problems: error.problems } : { fault: String(error) };
  }
}

export function serve(): void {
  self.onmessage = async ({ data }: MessageEvent<Request>) => self.postMessage(await answer(data));
  self.postMessage(READY);
}
