import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { actionsIn } from "../dist/metrics/tally.js";
import { fileSource } from "../dist/node/files.js";
import { readScenario } from "../dist/scenario/read.js";
import type { Row } from "./row.js";
import { inFreshProcess, playAsWorker, rounded, timed } from "./timing.js";

const FOLDER = fileURLToPath(new URL("../scenarios", import.meta.url));
const ACTIONS_IN_A_RUN = 300_000;
const PROBE_TRIALS = 200;

export async function timePerAction(file: string): Promise<Row> {
  const scenario = await readScenario(join(FOLDER, file), fileSource);
  const play = (count: number): number => actionsIn(playAsWorker({ scenario, first: 1, count, curves: true }));
  const trials = Math.ceil((ACTIONS_IN_A_RUN * PROBE_TRIALS) / play(PROBE_TRIALS));
  const actions = play(trials);
  const seconds = Math.min(...Array.from({ length: 3 }, () => timed(() => play(trials))));
  const detail = `${rounded(trials / seconds)} fights a second`;
  return { measure: `${file}: time per action`, value: (seconds * 1e9) / actions, unit: "ns", detail };
}

export async function benchExamples(only = ""): Promise<Row[]> {
  return readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .filter((file) => /^(?!library)[^.]+\.yaml$/.test(file) && file.includes(only))
    .sort()
    .map((file) => inFreshProcess<Row>("./examples.js", "timePerAction", file));
}
