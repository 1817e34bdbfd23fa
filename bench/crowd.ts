import { median } from "simple-statistics";
import { actionsIn } from "../dist/metrics/tally.js";
import { parseScenario } from "../dist/scenario/read.js";
import type { Scenario } from "../dist/scenario/scenario.js";
import { playJob } from "../dist/simulate/trials.js";
import type { Row } from "./row.js";
import { inFreshProcess, PAIRS, rounded, timed } from "./timing.js";

/** Soldiers with the default preset and the default choice of target. */
const SOLDIERS: Readonly<Record<string, string>> = { ide4: "weapons: [sword]", becmi: "from: orc" };
const MEMBERS_IN_A_RUN = 40_000;

function battle(system: string, count: number): Promise<Scenario> {
  const side = (name: string): string => `${name}: [{ name: ${name} soldier, count: ${count}, ${SOLDIERS[system]} }]`;
  return parseScenario(`{ system: ${system}, sides: { ${side("red")}, ${side("blue")} } }`);
}

function nanosecondsPerAction(scenario: Scenario): number {
  const count = MEMBERS_IN_A_RUN / Number(scenario.sides[0].combatants[0].count ?? 1);
  let actions = 0;
  const seconds = timed(() => {
    actions = actionsIn(playJob({ scenario, first: 1, count, curves: true }));
  });
  return (seconds * 1e9) / actions;
}

export async function crowdCost(system: string): Promise<Row> {
  const battles = [await battle(system, 100), await battle(system, 10)];
  const [, ...pairs] = Array.from({ length: PAIRS + 1 }, () => battles.map(nanosecondsPerAction));
  const [large, small] = [0, 1].map((side) => rounded(median(pairs.map((pair) => pair[side]))));
  return {
    measure: `${system}: time per action, 100 against 100 beside 10 against 10`,
    value: median(pairs.map(([many, few]) => many / few)),
    unit: "times",
    limit: { atMost: 10 },
    detail: `${large} against ${small} ns`,
  };
}

export async function benchCrowd(only?: string): Promise<Row[]> {
  return Object.keys(SOLDIERS)
    .filter((system) => only === undefined || only === system)
    .map((system) => inFreshProcess<Row>("./crowd.js", "crowdCost", system));
}
