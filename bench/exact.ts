import { InputError, parseScenario, type Scenario, solve } from "../dist/index.js";
import type { Row } from "./row.js";
import { inFreshProcess, referenceFight } from "./timing.js";

interface Attempt {
  readonly solved: boolean;
  readonly seconds: number;
  readonly megabytes: number;
}

const SOLVED = [
  ["fighter-vs-orc", 3],
  ["veteran-vs-bugbear", 3],
  ["fighter-vs-goblins", 30],
  ["spear-vs-dagger", 30],
  ["sword-vs-knife", 30],
] as const;

/** Each starts small and grows, so that its size does not show at once. */
const TOO_LARGE: Readonly<Record<string, string>> = {
  "IDE4, two against two": `{ system: ide4, sides: { a: [{ name: A, count: 2, weapons: [sword] }], b: [{ name: B, count: 2, weapons: [axe] }] } }`,
  "IDE4, two against one": `{ system: ide4, sides: { a: [{ name: A, weapons: [sword] }, { name: B, weapons: [axe] }], b: [{ name: C, weapons: [spear] }] } }`,
  "BECMI, two orcs against three goblins": `{ system: becmi, sides: { a: [{ from: orc, count: 2 }], b: [{ from: goblin, count: 3 }] } }`,
  "BECMI, three trolls against four ogres": `{ system: becmi, sides: { a: [{ from: troll, count: 3, hp: 30 }], b: [{ from: ogre, count: 4, hp: 19 }] } }`,
};

export async function attempt(name: string): Promise<Attempt> {
  const scenario: Scenario = await (name in TOO_LARGE ? parseScenario(TOO_LARGE[name]) : referenceFight(name));
  const started = performance.now();
  const solved = await solve(scenario).then(
    () => true,
    (error) => (error instanceof InputError ? false : Promise.reject(error)),
  );
  return { solved, seconds: (performance.now() - started) / 1000, megabytes: process.resourceUsage().maxRSS / 1000 };
}

function rowsOf(name: string, solvable: boolean, atMost: number): Row[] {
  const { solved, seconds, megabytes } = inFreshProcess<Attempt>("./exact.js", "attempt", name);
  if (solved !== solvable) throw new Error(`${name} was ${solved ? "solved" : "refused"}.`);
  const measure = `--exact ${solved ? "solves" : "refuses"} ${name}`;
  const memory: Row = { measure: `${measure}: peak memory`, value: megabytes, unit: "MB", limit: { atMost: 1000 } };
  return [{ measure, value: seconds, unit: "s", limit: { atMost } }, ...(solved ? [] : [memory])];
}

export async function benchExact(): Promise<Row[]> {
  return [
    ...SOLVED.flatMap(([name, seconds]) => rowsOf(name, true, seconds)),
    ...Object.keys(TOO_LARGE).flatMap((name) => rowsOf(name, false, 3)),
  ];
}
