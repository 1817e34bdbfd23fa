import { availableParallelism, cpus } from "node:os";
import { benchAdventure } from "./adventure.js";
import { benchCrowd } from "./crowd.js";
import { benchDefaultPlay } from "./default-play.js";
import { benchExact } from "./exact.js";
import { benchExamples } from "./examples.js";
import { benchExperiments } from "./experiments.js";
import { benchInput } from "./input.js";
import { benchLibrary } from "./library.js";
import { benchOdds } from "./odds.js";
import { benchInterrupt, benchMemory, benchStartup, benchWorkers } from "./process.js";
import { formatRow, meetsLimit, type Row } from "./row.js";
import { benchSetup } from "./setup.js";
import { benchSpeed } from "./speed.js";
import { benchWorkbench } from "./workbench.js";

const PARTS: ReadonlyMap<string, (only?: string) => Promise<Row[]>> = new Map([
  ["speed", benchSpeed],
  ["examples", benchExamples],
  ["crowd", benchCrowd],
  ["setup", benchSetup],
  ["adventure", benchAdventure],
  ["exact", benchExact],
  ["odds", benchOdds],
  ["startup", benchStartup],
  ["memory", benchMemory],
  ["workers", benchWorkers],
  ["interrupt", benchInterrupt],
  ["input", benchInput],
  ["library", benchLibrary],
  ["experiments", benchExperiments],
  ["play", benchDefaultPlay],
  ["workbench", benchWorkbench],
]);

const [part, only] = process.argv.slice(2);
if (part !== undefined && !PARTS.has(part)) {
  console.error(`Usage: npm run bench -- [${[...PARTS.keys()].join(" | ")}] [game or fight]`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
console.log("| Measure | Found | Required | Behind it |\n|---|---|---|---|");
for (const [name, measure] of PARTS) {
  if (part !== undefined && part !== name) continue;
  for (const row of await measure(only)) {
    console.log(formatRow(row));
    if (!meetsLimit(row)) process.exitCode = 1;
  }
}
