// What it costs to set a fight up and to sum it up, beside playing it.
import { fileURLToPath } from "node:url";
import { median } from "simple-statistics";
import { matrix, parseScenario, readRoster, run, sweep } from "../dist/index.js";
import { fileSource } from "../dist/node/index.js";
import type { Row } from "./row.js";
import { inFreshProcess, referenceFight, rounded, timedAsync } from "./timing.js";

const SOLDIERS: Readonly<Record<string, object>> = { ide4: { weapons: ["sword"] }, becmi: { from: "orc" } };
const CROWD = 400;
/** A few seconds of play. */
const CROWD_TRIALS: Readonly<Record<string, number>> = { ide4: 100, becmi: 1000 };
const POINTS = 300;

/** From the text to the result. */
function seconds(system: string, trials: number, side: (name: string) => object[]): Promise<number> {
  const text = JSON.stringify({ system, trials, sides: { red: side("Red"), blue: side("Blue") } });
  return timedAsync(async () => run(await parseScenario(text)));
}

async function ratio(measure: string, atMost: number, ...both: (() => Promise<number>)[]): Promise<Row> {
  const pairs: number[][] = [];
  for (let turn = 0; turn < 3; turn++) pairs.push([await both[0](), await both[1]()]);
  const [large, small] = [0, 1].map((side) => rounded(1000 * median(pairs.map((pair) => pair[side]))));
  const value = median(pairs.map(([more, fewer]) => more / fewer));
  return { measure, value, unit: "times", limit: { atMost }, detail: `${large} against ${small} ms` };
}

export function separateEntries(system: string): Promise<Row> {
  const soldier = SOLDIERS[system];
  const apart = (name: string): object[] =>
    Array.from({ length: CROWD }, (_, index) => ({ name: `${name} ${index}`, ...soldier }));
  return ratio(
    `${system}: ${CROWD} against ${CROWD} as separate entries, beside one entry with a count`,
    2,
    () => seconds(system, CROWD_TRIALS[system], apart),
    () => seconds(system, CROWD_TRIALS[system], (name) => [{ name, count: CROWD, ...soldier }]),
  );
}

export function longPolicy(system: string): Promise<Row> {
  const withEntries = (length: number): Promise<number> => {
    const idle = Array.from({ length }, (_, index) => ({ do: "attack", when: `hp > ${1000 + index}` }));
    const policy = [...idle, "attack"];
    return seconds(system, 1, (name) => [{ name, ...SOLDIERS[system], ...(name === "Red" && { policy }) }]);
  };
  return ratio(
    `${system}: one trial with 5,000 policy entries, beside 500`,
    10,
    () => withEntries(5000),
    () => withEntries(500),
  );
}

export async function sweepPoint(name: string): Promise<Row> {
  const scenario = await referenceFight(name);
  const values = Array.from({ length: POINTS }, (_, index) => index + 1);
  const all = await timedAsync(() => sweep(scenario, [{ path: "max_rounds", values }], { trials: 1 }));
  return { measure: `A sweep's point with one trial: ${name}`, value: (1000 * all) / POINTS, unit: "ms" };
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
    ...["separateEntries", "longPolicy"].flatMap((name) => Object.keys(SOLDIERS).map((system) => row(name, system))),
    ...["spear-vs-dagger", "party-vs-orcs"].map((name) => row("sweepPoint", name)),
    row("rosterPair"),
  ];
}
