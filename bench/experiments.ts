import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Row } from "./row.js";

const PROJECT = fileURLToPath(new URL("..", import.meta.url));
const SPEAR = "scenarios/spear-vs-dagger.yaml";
const ROSTER = "scenarios/duellists.roster.yaml";
const RUSH = "--vary rules.stamina.cost.rush=0..4";
const MELEE = "--vary sides.spear.Spearman.skills.melee=0..60:5";
const SHEET = "--vary sides.spear.Spearman.armour=0..4 --vary sides.spear.Spearman.hp=12..24";
const EVEN = "--target win_rate.spear=0.5";

const CASES: readonly (readonly [measure: string, line: string, seconds: number])[] = [
  ["sweep, a line of 13 points", `sweep ${SPEAR} ${MELEE}`, 20],
  ["sweep, a map of 65 points", `sweep ${SPEAR} ${MELEE} ${RUSH}`, 20],
  ["tune, one path", `tune ${SPEAR} ${MELEE} ${EVEN}`, 20],
  ["tune, four paths and 4,225 settings", `tune ${SPEAR} ${MELEE} ${RUSH} ${SHEET} ${EVEN}`, 20],
  ["matrix, eight builds", `matrix ${ROSTER}`, 20],
  ["matrix, eight builds at four distances", `matrix ${ROSTER} --vary distance=far,long,close,clinch`, 20],
  ["sensitivity", `sensitivity ${SPEAR}`, 20],
  ["sensitivity --sheet", `sensitivity ${SPEAR} --sheet`, 20],
  ["tactics", `tactics ${SPEAR} --side spear`, 30],
];

/** Each command as a designer runs it, on two workers: seconds by the clock, from its start to its written report. */
export async function benchExperiments(only?: string): Promise<Row[]> {
  const out = mkdtempSync(join(tmpdir(), "fairfight-bench-"));
  try {
    return CASES.filter(([measure]) => measure.startsWith(only ?? "")).map(([measure, line, seconds]) => {
      const args = ["dist/cli/main.js", ...line.split(" "), "--workers", "2", "--out", out];
      const started = performance.now();
      execFileSync(process.execPath, args, { cwd: PROJECT, stdio: "pipe" });
      const value = (performance.now() - started) / 1000;
      return { measure, value, unit: "s", limit: { atMost: seconds }, detail: `\`${line}\`` };
    });
  } finally {
    rmSync(out, { recursive: true });
  }
}
