import { describe, expect, test } from "vitest";
import { compare } from "../../src/index.js";
import { twins } from "./duels.js";
import { ask, CELLAR, fight, SPARRING } from "./written-fights.js";

describe("compare names the changes that nobody used", () => {
  const USED = "sides.blue.Blue.hp=14";
  const unused = async (text: string, ...set: string[]) =>
    (await compare(await fight(text), await fight(text, ...set))).unused;

  test.each([
    ["rules.numbers.spare=6", ["rules.numbers.spare"]],
    ["rules.tables.harm.50=8", ["rules.tables.harm.50"]],
    ["rules.counters.idle.max=5", ["rules.counters.idle.max"]],
    ["rules.actions.pray.do=hp += 1", ["rules.actions.pray.do"]],
    ["rules.traits.heavy.stats.might=3", ["rules.traits.heavy.stats.might"]],
    ["rules.stats.luck=3", ["rules.stats.luck"]],
    ["sides.red.Red.luck=3", ["sides.red.Red.luck"]],
    [
      "rules.traits.thorny.on_turn=[hp -= 1]",
      ["if", "then", ""].map((key) => `rules.traits.thorny.on_turn${key && `.${key}`}`),
    ],
    ["rules.traits.furious.description=Hits harder.", []],
    ["rules.title=Boxing", []],
    ["rules.numbers.fury=3", []],
    ["rules.tables.harm.4=2", []],
    ["rules.counters.nerve.start=2", []],
    ["rules.stats.might=2", []],
    ["sides.red.Red.traits=[heavy]", []],
    ["rules.traits.furious.on_hit={ if: hp < 5, then: damage += fury }", []],
  ])("%s, alone and beside one that is used", async (change, paths) => {
    expect(await unused(SPARRING, change)).toEqual(paths);
    expect(await unused(SPARRING, change, USED)).toEqual(paths);
  });

  test("a new trait and its number, unless somebody has that trait", async () => {
    const added = ["rules={ numbers: { sting: 1 }, traits: { spiky: { on_hit: damage += sting } } }"];
    expect(await unused(SPARRING, ...added, USED)).toEqual(["rules.numbers.sting", "rules.traits.spiky.on_hit"]);
    expect(await unused(SPARRING, ...added, "sides.blue.Blue.traits=[spiky]")).toEqual([]);
  });

  test("a value that was taken away", async () => {
    expect(await unused(SPARRING, "rules.traits.thorny=null", USED)).toHaveLength(2);
  });

  test("the keys of a fight", async () => {
    expect(await unused(CELLAR, "fights.stairs.max_rounds=9", "fights.Room 2.rest=hp += 1")).toEqual([
      "fights.stairs.max_rounds",
    ]);
  });

  test("but not changes that cancel, that each would do alone, or that only follow from another", async () => {
    const between = async (...set: string[]) =>
      (await compare(await twins("trials=300"), await twins("trials=300", ...set))).unused;
    expect(await between("sides.red.Red.thac0=16", "sides.blue.Blue.ac=6")).toEqual([]);
    expect(await between("sides.red.Red.thac0=30", "sides.blue.Blue.ac=-10")).toEqual([]);
    expect(await unused(SPARRING, "rules.stats.hp=9", "rules.default_target.first_side=weakest")).toEqual([
      "rules.default_target.first_side",
    ]);
  });
});

test.each([
  [
    "sweep",
    () => fight(SPARRING),
    { vary: "rules.numbers.divisor=0..2" },
    /^With rules.numbers.divisor=0: trial \d+: the action swing/,
  ],
  ["sensitivity", () => fight(SPARRING, "rules.numbers.divisor=1"), {}, /^With rules.numbers.divisor=0: trial/],
  ["sensitivity", () => fight(SPARRING, "rules.numbers.divisor=0"), {}, /^trial/],
  ["compare", () => Promise.all([fight(SPARRING), fight(SPARRING, "rules.numbers.divisor=0")]), {}, /^In B: trial/],
  ["compare", () => Promise.all([fight(SPARRING, "rules.numbers.divisor=0"), fight(SPARRING)]), {}, /^In A: trial/],
])("%s says under which variant a rule cannot be played", async (name, input, typed, message) => {
  await expect(ask(name, input(), typed)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
