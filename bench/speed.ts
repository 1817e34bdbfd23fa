import { median } from "simple-statistics";
import type { Value } from "../dist/diagnostics/data.js";
import { listEntries } from "../dist/kernel/setup.js";
import { planFight } from "../dist/metrics/plan.js";
import { mergeTallies, type Tally } from "../dist/metrics/tally.js";
import type { Scenario } from "../dist/scenario/scenario.js";
import { withSettings } from "../dist/scenario/settings.js";
import { measure } from "../dist/simulate/results.js";
import { systemOf } from "../dist/systems/registry.js";
import type { Row } from "./row.js";
import { inFreshProcess, PAIRS, playAsWorker, referenceFight, rounded, timed } from "./timing.js";
import { type LoopName, playLoop } from "./yardstick.js";

/** Enough trials for the loop to take about a fifth of a second. */
const FIGHTS: readonly { name: LoopName; system: string; trials: number }[] = [
  { name: "spear-vs-dagger", system: "ide4", trials: 200_000 },
  { name: "fighter-vs-orc", system: "becmi", trials: 1_000_000 },
  { name: "party-vs-orcs", system: "becmi", trials: 100_000 },
  { name: "written/d20-duel", system: "custom", trials: 750_000 },
];

/** The engine plays them as a worker does, in chunks of about 200 ms. */
const CHUNKS = 5;

function player(scenario: Scenario, trials: number): () => Tally {
  const count = trials / CHUNKS;
  const jobs = Array.from({ length: CHUNKS }, (_, chunk) => ({
    scenario,
    first: 1 + chunk * count,
    count,
    curves: true,
  }));
  return () => jobs.map(playAsWorker).reduce(mergeTallies);
}

export async function againstLoop(name: LoopName, howMany: string): Promise<Row> {
  const scenario = await referenceFight(name);
  const trials = Number(howMany);
  const play = player(scenario, trials);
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
    limit: { atLeast: 20 },
    detail: `${engine} against ${loop} fights a second`,
  };
}

/** With an entry that never fires at the head of each policy, and a trait that changes nothing. Neither is known to be idle in advance. */
function withIdleRules(scenario: Scenario): Scenario {
  const { game } = planFight(systemOf(scenario), scenario);
  const policies = listEntries(scenario).map(({ sheet, side }, entry) => {
    const { policy } = game.entries[entry];
    const idle = { do: policy[policy.length - 1].do, when: "hp > 1000" };
    return { path: `sides.${scenario.sides[side].name}.${sheet.name}.policy`, value: [idle, ...policy] as Value };
  });
  const trait = { everyone: true, on_turn: { if: "hp > 1000", then: "hp -= 1" } };
  return withSettings(scenario, [...policies, { path: "rules.traits.idle", value: trait }]);
}

export async function secondsToPlay(name: string, howMany: string, isIdle: string): Promise<number> {
  const plain = await referenceFight(name);
  const play = player(isIdle ? withIdleRules(plain) : plain, Number(howMany) / 2);
  play();
  return Math.min(timed(play), timed(play));
}

/** Each in a process of its own, as a designer would run it. */
function withIdleBesidePlain(name: string, trials: number): Row {
  const seconds = (isIdle: string): number =>
    inFreshProcess("./speed.js", "secondsToPlay", name, String(trials), isIdle);
  return {
    measure: `${name} with an idle entry and trait, beside the plain fight`,
    value: median(Array.from({ length: 3 }, () => seconds("") / seconds("idle"))),
    unit: "times",
    limit: { atLeast: 0.8 },
  };
}

/** One thread with every metric and curve on, beside a loop that plays only that fight. */
export async function benchSpeed(only?: string): Promise<Row[]> {
  const fights = FIGHTS.filter(({ name, system }) => only === undefined || only === system || only === name);
  return [
    ...fights.map(({ name, trials }) => inFreshProcess<Row>("./speed.js", "againstLoop", name, String(trials))),
    ...fights.map(({ name, trials }) => withIdleBesidePlain(name, trials)),
  ];
}
