import { expect, test } from "vitest";
import { complete } from "../../src/workbench/engine/completion.js";
import { BRAWL, CRYPT, DUEL, filesOf } from "./fights.js";

const TRAIT = "rules:\n  traits:\n    keen:\n      ";
const ACTION = "rules:\n  actions:\n    jab:\n      do:\n        - let reach = 2\n        - ";

async function wordsAfter(text: string, before: string) {
  return (await complete({ files: filesOf(text), file: "fight.yaml", before })).map(({ word }) => word);
}

test.each([
  ["the keys of a scenario, less those written", DUEL, "system: ide4\n", ["sides", "ambush"], ["system"]],
  ["the keys of a sheet", CRYPT, "sides:\n  a:\n    - { name: A, ", ["ac", "spells"], ["name", "skills"]],
  ["a game's weapons", DUEL, "sides:\n  a:\n    - weapons: [", ["spear"], ["name"]],
  ["the bestiary", CRYPT, "sides:\n  a:\n    - from: ", ["ogre"], []],
  ["a game's own events", DUEL, TRAIT, ["on_check", "on_round_end"], ["on_wounded"]],
  ["an event's values", CRYPT, `${TRAIT}on_hit: hp += `, ["damage", "hp", "max"], ["let"]],
  ["no value of another event", CRYPT, `${TRAIT}on_round_end: hp += `, ["hp"], ["damage"]],
  ["what a step can change", BRAWL, ACTION, ["hp", "let", "target"], ["max", "and"]],
  ["stats, numbers and the names of a `let`", BRAWL, `${ACTION}hp += `, ["might", "guard", "reach"], ["let"]],
  ["what a target has", BRAWL, `${ACTION}hp += target.`, ["might", "hp"], ["reach", "max"]],
])("completion offers %s", async (_, text, before, offered, left) => {
  const words = await wordsAfter(text, before);
  expect([...offered, ...left].filter((word) => words.includes(word))).toEqual(offered);
});

test("nothing is offered in a comment, and a text that never played still names its game", async () => {
  expect(await wordsAfter(DUEL, "system: ide4 # ")).toEqual([]);
  expect(await wordsAfter("system: becmi\nsides: [", "sides:\n  a:\n    - from: ")).toContain("ogre");
});
