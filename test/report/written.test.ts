import { describe, expect, test } from "vitest";
import { inWords, renderReport } from "../../src/index.js";
import { rosterOf } from "../experiments/builds.js";
import { ask, fight, SPARRING } from "../experiments/written-fights.js";

const invocation = { command: "run", operands: ["my game.yaml"], flags: [] };

describe("the report of a game of one's own", async () => {
  const { report, text } = await ask("run", fight(SPARRING), {}, { invocation });

  test("has its title, and points to its own rules", () => {
    expect(report.subtitle).toMatch(/^Sparring · /);
    expect(text).toContain("See fairfight rules 'my game.yaml'.");
  });

  test("has no column that the game cannot fill", () => {
    expect(text).toContain("Combatant Went down Hp left Damage dealt Red ");
  });

  test("draws a counter that goes below 0", async () => {
    expect(text).toMatch(/Mean nerve by round, of those still fighting Red █.* 1\.0 to -\d/);
    expect(text).not.toContain("undefined");
    expect(await renderReport(report, "html")).toMatch(/<b>Nerve<\/b>.*?>−2</s);
  });

  test("names the real preset, and who plays it", async () => {
    expect(text).toContain("This verdict rests on the preset “brawl” (Red).");
    expect((await ask("run", fight(SPARRING, "sides.red.Red.policy=[swing]"))).text).not.toContain("preset");
  });

  test("says how much each written rule was used, and shows each whole", async () => {
    expect(text).toMatch(/swing all of Red's and all of Blue's actions furious changed something [\d.]+ times/);
    expect(await renderReport(report, "html")).toContain("<code>rules.traits.thorny</code>");
  });
});

test("a replay names a trait on its line, and does not say whose turn it is on each of its steps", async () => {
  const { text } = await ask("replay", fight(SPARRING));
  expect(text).toContain("furious: damage += fury[2]");
  expect(text).toContain("swing: damage = harm(blow[");
  expect(text).not.toContain("Red's swing:");
});

test.each([
  ["rules.numbers.fury", "the number “fury”"],
  ["rules.stats.might", "the default might"],
  ["rules.tables.harm.4", "the harm table at 4"],
  ["rules.counters.nerve.max", "the nerve counter's max"],
  ["rules.traits.thorny.on_turn.if", "the thorny trait's steps on turn"],
  ["rules.traits.heavy.stats.might", "the heavy trait's might"],
  ["rules.actions.swing.do", "the swing action's steps"],
  ["sides.red.Red.luck", "the Red's luck"],
  ["rule.furious", "how often the furious trait acts"],
])("%s is %s", async (name, words) => {
  expect(inWords(await fight(SPARRING), name)).toBe(words);
});

describe("a warning about the input stands once in the report of", () => {
  const roster = () =>
    rosterOf({ Plain: {}, Odd: { ac: 17 }, Third: {} }, "trials: 20\nexpect: [{ metric: spread, max: 1 }]");
  const timesIn = ({ report }) => report.warnings.filter((warning) => /Odd.*17|17.*Odd/.test(warning)).length;

  test.each([
    ["matrix", {}],
    ["replay", { pair: "Plain,Odd" }],
    ["sweep", { vary: "roster.Plain.hp=5,6" }],
    ["explain", { build: "Plain" }],
  ])("%s of a roster", async (name, typed) => {
    expect(timesIn(await ask(name, roster(), typed, { trials: 20 }))).toBe(1);
  });

  test("compare and check of a roster", async () => {
    expect(timesIn(await ask("compare", Promise.all([roster(), roster()])))).toBe(1);
    expect(timesIn(await ask("check", { files: new Map([["builds.yaml", await roster()]]) }))).toBe(1);
  });

  test("a sweep in which only some points have it", async () => {
    const { report } = await ask(
      "sweep",
      rosterOf({ Plain: {}, Odd: {} }),
      { vary: "roster.Odd.ac=9,16,17" },
      { trials: 5 },
    );
    expect(report.warnings).toEqual([expect.stringMatching(/^With roster.Odd.ac=16: /)]);
  });
});
