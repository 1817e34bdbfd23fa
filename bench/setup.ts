// What it costs to set a fight up and to sum it up, beside playing it.

import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";
import { matrix, parseScenario, readRoster, run, sweep } from "../dist/index.js";
import { fileSource } from "../dist/node/index.js";
import { commandSeconds } from "./process.js";
import type { Row } from "./row.js";
import { inFreshProcess, referenceFight, rounded, timedAsync } from "./timing.js";

const SOLDIERS: Readonly<Record<string, object>> = { ide4: { weapons: ["sword"] }, becmi: { from: "orc" } };
const CROWD = 400;
/** A few seconds of play. */
const CROWD_TRIALS: Readonly<Record<string, number>> = { ide4: 100, becmi: 1000 };
const POINTS = 300;

/** The paths that each fight is swept along: one that no rule reads, a number on a sheet, and a rule. */
const SWEPT: Readonly<Record<string, readonly string[]>> = {
  "spear-vs-dagger": ["max_rounds", "sides.spear.Spearman.energy", "rules.stamina.rest"],
  "party-vs-orcs": ["max_rounds", "sides.orcs.Orc.speed", "rules.missiles.ammunition"],
};

export async function librarySeconds(file: string): Promise<number> {
  const text = await readFile(file, "utf8");
  return timedAsync(async () => run(await parseScenario(text)));
}

/**
 * From the text to the result: in the library's processor time, or by the clock for the whole command. Each has a new
 * process, or the first to be timed would warm the engine and its caches up for the second.
 */
const TIMERS = {
  library: (file: string) => inFreshProcess<number>("./setup.js", "librarySeconds", file),
  command: commandSeconds,
};
type Face = keyof typeof TIMERS;

async function seconds(face: Face, system: string, trials: number, side: (name: string) => object[]): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), "fairfight-bench-"));
  try {
    const file = join(folder, "fight.yaml");
    await writeFile(file, JSON.stringify({ system, trials, sides: { red: side("Red"), blue: side("Blue") } }));
    return await TIMERS[face](file);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function ratio(measure: string, atMost: number, ...both: (() => Promise<number>)[]): Promise<Row> {
  const pairs: number[][] = [];
  for (let turn = 0; turn < 3; turn++) pairs.push([await both[0](), await both[1]()]);
  const [large, small] = [0, 1].map((side) => rounded(1000 * median(pairs.map((pair) => pair[side]))));
  const value = median(pairs.map(([more, fewer]) => more / fewer));
  return { measure, value, unit: "times", limit: { atMost }, detail: `${large} against ${small} ms` };
}

export function separateEntries(system: string, face: Face = "library"): Promise<Row> {
  const soldier = SOLDIERS[system];
  const apart = (name: string): object[] =>
    Array.from({ length: CROWD }, (_, index) => ({ name: `${name} ${index}`, ...soldier }));
  return ratio(
    `${system}, ${face}: ${CROWD} against ${CROWD} as separate entries, beside one entry with a count`,
    2,
    () => seconds(face, system, CROWD_TRIALS[system], apart),
    () => seconds(face, system, CROWD_TRIALS[system], (name) => [{ name, count: CROWD, ...soldier }]),
  );
}

export function longPolicy(system: string, face: Face = "library"): Promise<Row> {
  const withEntries = (length: number): Promise<number> => {
    const idle = Array.from({ length }, (_, index) => ({ do: "attack", when: `hp > ${1000 + index}` }));
    const policy = [...idle, "attack"];
    return seconds(face, system, 1, (name) => [{ name, ...SOLDIERS[system], ...(name === "Red" && { policy }) }]);
  };
  return ratio(
    `${system}, ${face}: one trial with 5,000 policy entries, beside 500`,
    10,
    () => withEntries(5000),
    () => withEntries(500),
  );
}

export async function sweepPoint(name: string, path = "max_rounds"): Promise<Row> {
  const scenario = await referenceFight(name);
  const values = Array.from({ length: POINTS }, (_, index) => index + 1);
  const all = await timedAsync(() => sweep(scenario, [{ path, values }], { trials: 1 }));
  return { measure: `A sweep's point with one trial: ${name}, ${path}`, value: (1000 * all) / POINTS, unit: "ms" };
}

export async function rosterPair(): Promise<Row> {
  const roster = await readRoster(
    fileURLToPath(new URL("../scenarios/duellists.roster.yaml", import.meta.url)),
    fileSource,
  );
  const { length } = roster.combatants;
  const values = [1, 2, 3, 4, 5, 6, 7, 8];
  const all = await timedAsync(() => matrix(roster, { trials: 1, vary: [{ path: "max_rounds", values }] }));
  const pairs = (values.length * length * (length + 1)) / 2;
  return { measure: "A roster's pair with one trial", value: (1000 * all) / pairs, unit: "ms" };
}

export async function benchSetup(): Promise<Row[]> {
  const row = (name: string, ...args: string[]): Row => inFreshProcess("./setup.js", name, ...args);
  return [
    ...["separateEntries", "longPolicy"].flatMap((name) =>
      Object.keys(SOLDIERS).flatMap((system) => Object.keys(TIMERS).map((face) => row(name, system, face))),
    ),
    ...Object.entries(SWEPT).flatMap(([name, paths]) => paths.map((path) => row("sweepPoint", name, path))),
    row("rosterPair"),
  ];
}
