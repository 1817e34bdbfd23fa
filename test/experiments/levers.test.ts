import { expect, test } from "vitest";
import { findLevers } from "../../src/experiments/tune/levers.js";
import { parseScenario } from "../../src/index.js";

async function notchesOf(text, paths) {
  const { levers } = findLevers(await parseScenario(text), new Set(), { only: paths });
  return levers.map(({ valueAt }) => [valueAt(-1), valueAt(1)]);
}

test("a designer's whole number moves by whole numbers, and a fraction by fractions", async () => {
  const game = `
system: custom
rules:
  stats: { hp: 10, skill: 0 }
  numbers: { aim: 3, share: 0.5 }
  counters: { rage: { max: 2 } }
  traits: { mail: { stats: { skill: -1 } } }
  tables: { harm: { 1: 2 } }
  actions: { strike: { do: { if: d6 + skill + aim >= 7, then: target.hp -= share * harm(d4) } } }
sides: { red: [{ name: Red }], blue: [{ name: Blue }] }`;
  const paths = ["rules.numbers.aim", "rules.stats.skill", "rules.tables.harm.1", "rules.numbers.share"];
  paths.push("rules.counters.rage.max", "rules.traits.mail.stats.skill", "rules.turn.actions");
  expect(await notchesOf(game, paths)).toEqual([
    [2, 4],
    [-1, 1],
    [1, 3],
    [0.49, 0.51],
    [1, 3],
    [-2, 0],
    [0, 2],
  ]);
});

test("a game's multiplier moves by fractions, though it is 1 today", async () => {
  const duel = "{ system: ide4, sides: { red: [{ name: Red }], blue: [{ name: Blue }] } }";
  expect(await notchesOf(duel, ["rules.health.multiplier.success"])).toEqual([[0.9, 1.1]]);
});

test("a monster's Hit Dice stay whole", async () => {
  const duel = "{ system: becmi, sides: { red: [{ name: Red, from: ghoul }], blue: [{ name: Blue, from: orc }] } }";
  expect(await notchesOf(duel, ["rules.bestiary.ghoul.hd"])).toEqual([[1, 3]]);
});
