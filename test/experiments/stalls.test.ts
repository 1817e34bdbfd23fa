import { describe, expect, test } from "vitest";
import {
  check,
  compare,
  explain,
  matrix,
  parseScenario,
  readRoster,
  sensitivity,
  sweep,
  tactics,
  tune,
  withSettings,
} from "../../src/index.js";
import { compareReport } from "../../src/report/views/compare.js";

const RULES = {
  stats: { hp: 4 },
  turn: { actions: 1 },
  actions: { strike: { do: { if: "d6 > 2", then: "target.hp -= 2" } } },
};
const BUILDS = [
  { name: "Ant", hp: 2 },
  { name: "Bee", hp: 4 },
  { name: "Cat", hp: 8 },
];
const COMMON = { system: "custom", trials: 400, max_rounds: 20, rules: RULES };
const text = JSON.stringify({ ...COMMON, roster: BUILDS, expect: [{ metric: "spread", max: 0.1 }] });
const roster = await readRoster("builds.yaml", { resolve: (path) => path, read: async () => text });

const ACTIONS = "rules.turn.actions";
const stall = (subject) => withSettings(subject, [{ path: ACTIONS, value: 0 }]);
const stalled = stall(roster);
const vary = [{ path: ACTIONS, values: [0, 1, 2] }];
const EVEN = { metric: "spread", value: 0.1, relation: "<=" };

const told = (pairs) => `Most fights end in a draw or a timeout for ${pairs}. Each counts as half a win.`;
const TOLD = told("Ant against Bee, Ant against Cat and Bee against Cat");
const messages = ({ warnings }) => warnings.map(({ message }) => message);

describe("a roster in which nobody can win has no spread, and a warning", () => {
  test("in matrix and sensitivity, but not where fights are decided", async () => {
    const result = await matrix(stalled);
    expect(result.metrics.spread.value).toBe(0);
    expect(messages(result)).toEqual([TOLD]);
    expect(messages(await sensitivity(stalled))).toEqual([TOLD]);
    expect(messages(await matrix(roster))).toEqual([]);
  });

  test("under just the setting that stalls it", async () => {
    expect(messages(await matrix(roster, { vary }))).toEqual([`With ${ACTIONS}=0: ${TOLD}`]);
    expect(messages(await sweep(roster, vary))).toEqual([`With ${ACTIONS}=0: ${TOLD}`]);
    expect(messages(await tune(roster, vary, EVEN))).toEqual([TOLD]);
  });

  test("in compare", async () => {
    const comparison = await compare(roster, stalled);
    expect(compareReport({ pair: [roster, stalled], comparison }).warnings).toEqual([`In B only: ${TOLD}`]);
  });

  test("in tactics", async () => {
    expect(messages(await tactics(stalled, { build: "Ant", effort: 0.001 }))).toEqual([TOLD]);
  });

  test("in check", async () => {
    const { scenarios } = await check(new Map([["builds.yaml", stalled]]));
    expect(messages(scenarios[0])).toEqual([TOLD]);
  });

  test("in explain, as has a single fight", async () => {
    const options = { trials: 40 };
    expect(messages(await explain(stalled, { ...options, build: "Bee" }))).toEqual([
      told("Bee against Ant and Bee against Cat"),
    ]);
    const duel = await parseScenario(JSON.stringify({ ...COMMON, sides: { red: [BUILDS[0]], blue: [BUILDS[1]] } }));
    expect(messages(await explain(stall(duel), options))).toEqual([told("red against blue")]);
    expect(messages(await explain(duel, options))).toEqual([]);
  });
});

test("tune does not even a roster out by stopping its fights", async () => {
  // With many actions whoever goes first wins, which is even too, though a larger change than none at all.
  const { reached, best, warnings } = await tune(roster, [], EVEN, { only: [ACTIONS] });
  expect(best.values[ACTIONS]).toBeGreaterThan(1);
  expect({ reached, warnings }).toEqual({ reached: true, warnings: [] });
});
