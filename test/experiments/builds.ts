import { memorySource } from "../../src/scenario/memory-source.js";
import { parseScenario } from "../../src/scenario/read.js";
import { pairing, readRoster } from "../../src/scenario/roster.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { solve } from "../../src/simulate/exact.js";

/** Small enough to solve in a moment, and with a written list, so that no preset bears on it. */
export const PLAIN = { hp: 6, ac: 5, thac0: 15, attacks: ["1d4"], policy: ["attack"] };

export function rosterText(builds: Record<string, object>, keys = "") {
  const roster = Object.entries(builds).map(([name, sheet]) => ({ name, ...PLAIN, ...sheet }));
  return `system: becmi\n${keys}\nroster: ${JSON.stringify(roster)}\n`;
}

export function rosterOf(builds: Record<string, object>, keys = "", ...set: string[]) {
  return readRoster("builds.yaml", memorySource({ "builds.yaml": rosterText(builds, keys) }), { set });
}

export function fightOf(red: Record<string, object>, blue: Record<string, object>, keys = "") {
  const side = (members: Record<string, object>) =>
    Object.entries(members).map(([name, sheet]) => ({ name, ...PLAIN, ...sheet }));
  return parseScenario(`system: becmi\n${keys}\nsides: ${JSON.stringify({ red: side(red), blue: side(blue) })}`);
}

/** The first side's wins, with a draw or a timeout as half. */
export async function exactScore(fight: Scenario) {
  const { metrics } = await solve(fight);
  const [wins, losses] = fight.sides.map(({ name }) => metrics[`win_rate.${name}`].value);
  return (1 + wins - losses) / 2;
}

export function metricsOfTable(names: string[], table: number[][]) {
  const scores = table.map((cells) => (cells.reduce((sum, cell) => sum + cell) - 0.5) / (table.length - 1));
  return {
    ...Object.fromEntries(names.map((name, build) => [`score.${name}`, scores[build]])),
    spread: Math.max(...scores) - Math.min(...scores),
    worst_matchup: Math.max(...table.flat()),
  };
}

export async function exactMetrics(roster) {
  const builds = [...roster.combatants.keys()];
  const table = await Promise.all(
    builds.map((row) => Promise.all(builds.map((column) => exactScore(pairing(roster, row, column))))),
  );
  return metricsOfTable(
    roster.combatants.map(({ name }) => name),
    table,
  );
}

/** By the definition: over every set of keys, from both mirror matches. */
export async function exactShapley(red: object, blue: object) {
  const keys = Object.keys(red);
  const factorial = (n: number) => (n < 2 ? 1 : n * factorial(n - 1));
  const mixed = (own: object, other: object, set: number) =>
    Object.fromEntries(keys.map((key, bit) => [key, ((set >> bit) & 1 ? own : other)[key]]));
  const worth: number[] = [];
  for (let set = 0; set < 2 ** keys.length; set++) {
    const fights = [
      await fightOf({ Red: mixed(red, blue, set) }, { Blue: blue }),
      await fightOf({ Red: red }, { Blue: mixed(blue, red, set) }),
    ];
    worth.push(((await exactScore(fights[0])) + (await exactScore(fights[1]))) / 2);
  }
  const shareOf = (bit: number) =>
    worth.reduce((sum, value, set) => {
      const size = keys.filter((_, each) => (set >> each) & 1).length;
      if ((set >> bit) & 1) return sum;
      return (
        sum +
        ((worth[set | (1 << bit)] - value) * factorial(size) * factorial(keys.length - size - 1)) /
          factorial(keys.length)
      );
    }, 0);
  return Object.fromEntries(keys.map((key, bit) => [`sides.red.Red.${key}`, shareOf(bit)]));
}
