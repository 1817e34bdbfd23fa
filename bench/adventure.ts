import { median } from "simple-statistics";
import { actionsIn } from "../dist/metrics/tally.js";
import { parseScenario } from "../dist/scenario/read.js";
import type { Scenario } from "../dist/scenario/scenario.js";
import { playJob } from "../dist/simulate/trials.js";
import type { Row } from "./row.js";
import { inFreshProcess, PAIRS, rounded, timed } from "./timing.js";

interface Dungeon {
  /** Too strong to be stopped, and rested at each door, so that the same fights are played both ways. */
  readonly party: readonly string[];
  readonly rest: string;
  readonly rooms: readonly string[];
}

const DUNGEONS: Readonly<Record<string, Dungeon>> = {
  becmi: {
    party: [
      "name: Fighter, count: 3, class: fighter, level: 3, hp: 90, armour: plate, weapons: [sword]",
      "name: Cleric, class: cleric, level: 3, hp: 90, armour: chain, weapons: [mace]",
    ],
    rest: "hp = max_hp",
    rooms: ["goblin, count: 8", "wolf, count: 3", "zombie, count: 4", "orc, count: 6", "ogre"].map(
      (monsters) => `from: ${monsters}`,
    ),
  },
  ide4: {
    party: ["name: Guard, count: 4, hp: 200, weapons: [sword]"],
    rest: "[hp = max_hp, stamina = max_stamina]",
    rooms: ["dagger", "spear", "sword", "axe", "greatsword"].map((weapon) => `count: 3, weapons: [${weapon}]`),
  },
};
const TRIALS = 3_000;

function play(scenarios: readonly Scenario[]): { seconds: number; actions: number } {
  let actions = 0;
  const seconds = timed(() => {
    for (const scenario of scenarios)
      actions += actionsIn(playJob({ scenario, first: 1, count: TRIALS, curves: true }));
  });
  return { seconds, actions };
}

export async function adventureCost(system: string): Promise<Row> {
  const { party, rest, rooms } = DUNGEONS[system];
  const listed = (sheets: readonly string[]): string => `[${sheets.map((sheet) => `{ ${sheet} }`)}]`;
  const read = (enemies: readonly string[], more = ""): Promise<Scenario> =>
    parseScenario(`{ system: ${system}, sides: { party: ${listed(party)}, dungeon: ${listed(enemies)} }, ${more} }`);
  const inARow = await read(
    rooms.map((room, at) => `name: Enemy ${at}, fight: room ${at}, ${room}`),
    `fights: ${listed(rooms.map((_, at) => `name: room ${at}, rest: ${rest}`))}`,
  );
  const apart = await Promise.all(rooms.map((room) => read([`name: Enemy, ${room}`])));
  const [, ...pairs] = Array.from({ length: PAIRS + 1 }, () => [[inARow], apart].map(play));
  const [seconds, actions] = (["seconds", "actions"] as const).map((key) =>
    [0, 1].map((side) => rounded(median(pairs.map((pair) => pair[side][key])))).join(" against "),
  );
  return {
    measure: `${system}: five fights in a row, beside the same five apart`,
    value: median(pairs.map(([together, alone]) => together.seconds / alone.seconds)),
    unit: "times",
    limit: { atMost: 1.3 },
    detail: `${seconds} s, for ${actions} actions`,
  };
}

export async function benchAdventure(only?: string): Promise<Row[]> {
  return Object.keys(DUNGEONS)
    .filter((system) => only === undefined || only === system)
    .map((system) => inFreshProcess<Row>("./adventure.js", "adventureCost", system));
}
