import { describe, expect, it } from "vitest";
import type { RunResult } from "../../src/metrics/result.js";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import { scenarioOf } from "./table.js";

type Sheet = Record<string, unknown>;

const TRIALS = 3000;
const renamed = (sheets: Sheet[], prefix: string) =>
  sheets.map((sheet) => ({ ...sheet, name: `${prefix} ${sheet.name}` }));

const BAND: Sheet[] = [
  {
    name: "Fighter",
    class: "fighter",
    level: 2,
    count: 2,
    armour: "chain",
    weapons: ["spear", "sword"],
    target: "weakest",
  },
  { name: "Cleric", class: "cleric", level: 2, armour: "chain", weapons: ["mace"], spells: ["cure_light_wounds"] },
  { name: "Archer", class: "thief", level: 2, weapons: ["short_bow", "dagger"], morale: 8 },
  { name: "Mage", class: "magic_user", level: 2, weapons: ["dagger"], spells: ["magic_missile", "shield"] },
];

const MONSTERS: Sheet[] = [
  { name: "Goblin", from: "goblin", count: 3 },
  { name: "Ghoul", from: "ghoul" },
  { name: "Wolf", from: "wolf" },
];

/** The metrics on which two results lie more than 4.5 standard errors apart. There are hundreds, so 4 is too few. */
function disagreements(a: RunResult, b: RunResult) {
  return Object.entries(a.metrics).flatMap(([name, first]) => {
    const second = b.metrics[name];
    if (first.value === null || second === undefined || second.value === null || /median|p10|p90/.test(name)) return [];
    const error = Math.hypot(first.high - first.low, second.high - second.low) / (2 * 1.96);
    return Math.abs(first.value - second.value) > 4.5 * error + 1e-3
      ? [`${name}: ${first.value}, ${second.value}`]
      : [];
  });
}

describe("a mirror match", () => {
  it.each([
    ["one", [{ name: "A", class: "fighter", hp: 6, weapons: ["spear"] }], { distance: 48, surprise: "roll" }],
    [
      "two",
      [{ name: "A", from: "orc", hp: 2, count: 2, weapons: ["sling"], ammunition: 1 }],
      { distance: 46, frontage: 1 },
    ],
    [
      "healers",
      [{ name: "A", class: "cleric", level: 2, hp: 4, weapons: ["club"], spells: ["cure_light_wounds"] }],
      {},
    ],
  ])("of %s a side is exactly even", async (_, sheets, keys) => {
    const { metrics } = await solve(await scenarioOf(renamed(sheets, "Our"), renamed(sheets, "Their"), keys));
    expect(metrics["win_rate.us"].value).toBeGreaterThan(0.3);
    expect(metrics["win_rate.us"].value).toBeCloseTo(metrics["win_rate.them"].value ?? 0, 9);
  });

  it.each([{ distance: 52, frontage: 2 }, { rules: { initiative: { mode: "individual" } } }])(
    "of five a side is even under %j",
    async (keys) => {
      const { metrics } = await run(
        await scenarioOf(renamed(BAND, "Our"), renamed(BAND, "Their"), { ...keys, trials: TRIALS }),
      );
      const lead = (metrics["win_rate.us"].value ?? 0) - (metrics["win_rate.them"].value ?? 0);
      expect(Math.abs(lead)).toBeLessThan(4 / Math.sqrt(TRIALS));
    },
  );
});

describe("the order of a listing", () => {
  it.each([{}, { distance: 42, frontage: 2 }])("changes no metric under %j", async (field) => {
    const keys = { ...field, trials: TRIALS };
    const listed = await run(await scenarioOf(BAND, MONSTERS, keys));
    const reversed = await scenarioOf(BAND.toReversed(), MONSTERS.toReversed(), { ...keys, seed: 2 });
    const swapped = await run({ ...reversed, sides: [reversed.sides[1], reversed.sides[0]] });
    expect(disagreements(listed, swapped)).toEqual([]);
  });
});

describe("the exact solver", () => {
  it.each([
    [
      "a caster and a troll",
      { class: "magic_user", level: 3, hp: 6, weapons: ["dagger"], spells: ["web", "magic_missile"] },
      { from: "troll", hp: 7, attacks: ["1d3"] },
      { distance: 10 },
    ],
    [
      "an archer and two ghouls",
      { class: "fighter", hp: 4, weapons: ["short_bow", "dagger"], ammunition: 2 },
      { from: "ghoul", hp: 2, count: 2, attacks: [{ damage: 1, on_hit: "paralysis" }] },
      { distance: 120 },
    ],
    [
      "a spear and a spider",
      { class: "fighter", hp: 9, weapons: ["spear"], policy: ["set_spear", "attack"] },
      { from: "giant_crab_spider", hp: "1d4+2" },
      { distance: 70, surprise: "roll" },
    ],
  ])("agrees with sampling on %s", async (_, us, them, keys) => {
    const scenario = await scenarioOf({ name: "A", ...us }, { name: "B", ...them }, { ...keys, trials: 10_000 });
    expect(disagreements(await solve(scenario), await run(scenario))).toEqual([]);
  });
});
