import { median } from "simple-statistics";
import { mergeTallies, type Tally } from "../dist/metrics/tally.js";
import { measure } from "../dist/simulate/results.js";
import { playJob } from "../dist/simulate/trials.js";
import type { Row } from "./row.js";
import { inFreshProcess, PAIRS, referenceFight, rounded, timed } from "./timing.js";
import { type LoopName, playLoop } from "./yardstick.js";

/** Enough trials for the loop to take about a quarter of a second. */
const FIGHTS: readonly { name: LoopName; system: string; trials: number }[] = [
  { name: "spear-vs-dagger", system: "ide4", trials: 250_000 },
  { name: "fighter-vs-orc", system: "becmi", trials: 1_500_000 },
  { name: "party-vs-orcs", system: "becmi", trials: 125_000 },
];

/** The engine plays them as a worker does, in chunks of about 200 ms. */
const CHUNKS = 5;

export async function againstLoop(name: LoopName, howMany: string): Promise<Row> {
  const scenario = await referenceFight(name);
  const trials = Number(howMany);
  const count = trials / CHUNKS;
  const jobs = Array.from({ length: CHUNKS }, (_, chunk) => ({
    scenario,
    first: 1 + chunk * count,
    count,
    curves: true,
  }));
  const play = (): Tally => jobs.map(playJob).reduce(mergeTallies);
  // This warms both up, and shows that they play the same fight.
  const engineWins = measure(scenario, play())[`win_rate.${scenario.sides[0].name}`].value ?? 0;
  const loopWins = playLoop(name, trials);
  if (Math.abs(engineWins - loopWins) > 4 * Math.sqrt(0.5 / trials)) {
    throw new Error(`${name}: the engine wins ${engineWins} of fights and the loop ${loopWins}.`);
  }
  const pairs = Array.from({ length: PAIRS }, () => [timed(play), timed(() => playLoop(name, trials))]);
  const [engine, loop] = [0, 1].map((side) => rounded(trials / median(pairs.map((pair) => pair[side]))));
  return {
    measure: `${name}, against its loop`,
    value: 100 * median(pairs.map(([engineTime, loopTime]) => loopTime / engineTime)),
    unit: "%",
    limit: { atLeast: 25 },
    detail: `${engine} against ${loop} fights a second`,
  };
}

/** One thread with every metric and curve on, beside a loop that plays only that fight. */
export async function benchSpeed(only?: string): Promise<Row[]> {
  return FIGHTS.filter(({ name, system }) => only === undefined || only === system || only === name).map(
    ({ name, trials }) => inFreshProcess<Row>("./speed.js", "againstLoop", name, String(trials)),
  );
}
