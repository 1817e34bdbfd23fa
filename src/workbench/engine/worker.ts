import type { Tally } from "../../metrics/tally.js";
import type { Job, PlayOptions } from "../../simulate/runner.js";
import { type FromWorker, outputOf, READY, type Reply, replyOf, type ToWorker } from "../protocol.js";
import { type Tasks, tasks } from "./tasks.js";

const waiting = new Map<number, (reply: Reply) => void>();
let jobs = 0;

function post(message: FromWorker): void {
  self.postMessage(message);
}

function play(job: Job): Promise<Tally> {
  post({ play: ++jobs, job });
  return new Promise<Reply>((resolve) => waiting.set(jobs, resolve)).then(outputOf<Tally>);
}

async function receive(message: ToWorker): Promise<void> {
  if ("played" in message) {
    waiting.get(message.played)?.(message.reply);
    waiting.delete(message.played);
    return;
  }
  const { task, input, runner } = message;
  const ended = new AbortController();
  const options: PlayOptions = {
    runner: runner && { ...runner, play },
    signal: ended.signal,
    onProgress: (...progress) => post({ progress }),
  };
  const reply = await replyOf(() => tasks[task as keyof Tasks](input as never, options));
  ended.abort();
  post(reply);
}

export function serve(): void {
  self.onmessage = ({ data }: MessageEvent<ToWorker>) => receive(data);
  post(READY);
}
