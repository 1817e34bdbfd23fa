import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { RunResult } from "../dist/metrics/result.js";
import { standaloneSvg } from "../dist/report/render/standalone.js";
import { roundsChart } from "../dist/report/views/rounds.js";
import { winChart } from "../dist/report/views/run.js";

// The pages come from the very command that `npm start` runs, so that running it leaves them as they are.
const { scripts } = JSON.parse(readFileSync("package.json", "utf8")) as { scripts: { start: string } };
const [, ...startArguments] = scripts.start.split(" ");
const printed = execFileSync(process.execPath, [...startArguments, "--format", "json"], {
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
});

const [spear] = JSON.parse(printed) as RunResult[];
mkdirSync("docs/images", { recursive: true });
writeFileSync(
  "docs/images/spear-vs-dagger.svg",
  await standaloneSvg([winChart(spear), roundsChart(spear)], spear.scenario),
);
