import { expect } from "vitest";
import { parseScenario, replay, run, solve } from "../../src/index.js";

export const read = (data) => parseScenario(typeof data === "string" ? data : JSON.stringify(data));

const valuesOf = ({ metrics }) =>
  Object.fromEntries(Object.entries<{ value: number }>(metrics).map(([name, { value }]) => [name, value]));

export const exact = async (data) => valuesOf(await solve(await read(data)));
export const sampled = async (data, trials = 200) => valuesOf(await run(await read({ ...data, trials })));

/** The lines of one trial. */
export const story = async (data, trial = 1) =>
  replay(await read(data), trial).steps.flatMap(({ events }) => events.map(({ text }) => text));

/** A game of one's own between A and B. Unless the rules say otherwise, A goes first and only A acts. */
export const game = (rules, a = {}, b = {}, keys = {}) => ({
  system: "custom",
  max_rounds: 1,
  ...keys,
  rules: { initiative: { roll: "speed" }, ...rules, stats: { speed: 0, ...rules.stats } },
  sides: {
    a: [a].flat().map((sheet) => ({ name: "A", speed: 1, ...sheet })),
    b: [b].flat().map((sheet) => ({ name: "B", policy: [], ...sheet })),
  },
});

/** Sampling agrees with the solver, within five standard errors. */
export async function expectAgreement(data, trials = 4000) {
  const scenario = await read({ ...data, trials });
  const [solved, played] = [await solve(scenario), await run(scenario)];
  for (const [name, { value }] of Object.entries(solved.metrics)) {
    const found = played.metrics[name];
    if (/^rounds\.(p|median)/.test(name) || found.value === null) continue;
    // Something rare may not have happened at all, and then the sample has no spread to show.
    const slack = (2.55 * (found.high - found.low)) / 2 + (30 * Math.max(1, value)) / trials;
    expect(Math.abs(found.value - value), `${name}: ${found.value} sampled, ${value} solved`).toBeLessThanOrEqual(
      slack,
    );
  }
  return solved;
}
