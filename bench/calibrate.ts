import { createPool } from "../dist/node/pool.js";
import { coverageRates } from "./calibrate-coverage.js";
import { gateRates } from "./calibrate-gate.js";
import type { Rate } from "./calibrate-seeds.js";

const PARTS = new Map([
  ["coverage", coverageRates],
  ["gate", gateRates],
]);

function report({ measure, limit: [min, max], outcomes }: Rate): void {
  const count = outcomes.filter(Boolean).length;
  const percent = (100 * count) / outcomes.length;
  const missed = percent < min || percent > max;
  const seeds = `${count.toLocaleString("en")} of ${outcomes.length.toLocaleString("en")}`;
  const required = min === max ? `${min}%` : `${min}–${max}%`;
  console.log(`| ${measure} | ${seeds} | ${percent.toFixed(1)}%${missed ? " MISSED" : ""} | ${required} |`);
  if (missed) process.exitCode = 1;
}

const [wanted] = process.argv.slice(2);
if (wanted !== undefined && !PARTS.has(wanted)) {
  console.error(`Usage: npm run calibrate -- [${[...PARTS.keys()].join(" | ")}]`);
  process.exit(2);
}

const runner = createPool();
console.log("| Measure | Seeds | Share | Required |\n|---|---|---|---|");
for (const [name, rates] of PARTS) {
  if (wanted !== undefined && wanted !== name) continue;
  for await (const rate of rates({ runner })) report(rate);
}
await runner.close();
