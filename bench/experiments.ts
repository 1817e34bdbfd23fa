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

const DUEL = "bench/knight-vs-knife.yaml";

const CASES: readonly (readonly [measure: string, line: string, seconds: number])[] = [
  ["sweep, a line of 13 points", `sweep ${SPEAR} ${MELEE}`, 20],
  ["sweep, a map of 65 points", `sweep ${SPEAR} ${MELEE} ${RUSH}`, 20],
  ["tune, one path", `tune ${SPEAR} ${MELEE} ${EVEN}`, 20],
  ["tune, four paths and 4,225 settings", `tune ${SPEAR} ${MELEE} ${RUSH} ${SHEET} ${EVEN}`, 20],
  ["tune, picking its own levers", `tune ${SPEAR} ${EVEN}`, 20],
  ["tune, eight builds to a spread of 0.1", `tune ${ROSTER} --target spread<=0.1`, 90],
  ["explain, a duel of five differences", `explain ${SPEAR}`, 10],
  ["explain, a duel of seven differences", `explain ${DUEL}`, 10],
  ["explain, one build against seven", `explain ${ROSTER} --build Knight`, 45],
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
      const printed = execFileSync(process.execPath, [...args, "--format", "json"], {
        cwd: PROJECT,
        stdio: "pipe",
        encoding: "utf8",
        maxBuffer: 1e9,
      });
      const value = (performance.now() - started) / 1000;
      if (!line.includes("--vary") && JSON.parse(printed).reached === false)
        throw new Error(`${line} did not reach its target.`);
      return { measure, value, unit: "s", limit: { atMost: seconds }, detail: `\`${line}\`` };
    });
  } finally {
    rmSync(out, { recursive: true });
  }
}
