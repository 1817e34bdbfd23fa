/** The shipped games, `init` and `rules FILE`. */
import { describe, expect, it } from "vitest";
import { loadExperiment, parseScenario, perform, readRulesOf, renderReport, run } from "../../src/index.js";
import { loadScenario, shippedGames } from "../../src/node/index.js";
import { memorySource } from "../../src/scenario/memory-source.js";
import { custom } from "../../src/systems/custom/system.js";

const games = await shippedGames();

describe.each(games)("the game $name", ({ name, text }) => {
  const folder = `scenarios/games/${name}`;

  it("is the same duel as one text", async () => {
    expect(await parseScenario(text)).toEqual(await loadScenario(`${folder}/${name}-duel.yaml`));
  });
});

describe("init", () => {
  it("writes a game of about thirty lines that runs with no warning", async () => {
    expect(custom.starter.split("\n").length).toBeLessThanOrEqual(32);
    expect((await run(await parseScenario(custom.starter, { trials: 500 }))).warnings).toEqual([]);
  });
});

describe("rules", () => {
  const read = (text) => readRulesOf("rules.yaml", memorySource({ "rules.yaml": text }));
  const summary = async (input) => {
    const { report } = await perform(await loadExperiment("rules"), input);
    return (await renderReport(report, "text")).replace(/\s+/g, " ");
  };

  it("sums up a whole game", async () => {
    const text = await summary(await loadScenario("scenarios/games/2d6/2d6-duel.yaml"));
    for (const part of [
      "The rules of Opposed 2d6 with grit",
      "stamina 3",
      "riposte_on 4",
      "initiative.every = round",
      "harm(x) From 1: 1. From 3: 2.",
      "Starts at stamina, and stays from 0 to stamina.",
      "Legal while grit >= push_cost.",
      "else: run the target's on_parried",
      "on_parried clash riposte, unflagging",
      "reckless push, then clash",
    ])
      expect(text).toContain(part);
  });

  it("shows only what house rules add, change and remove", async () => {
    const text = await summary(
      await read("stamina: { cost: { rush: 3 } }\nweapons: { axe: null }\ntraits: { keen: { on_attack: bonus += 5 } }"),
    );
    expect(text).toMatch(/House rules for IDE4 .* 1 trait and 2 changes to IDE4/);
    expect(text).toMatch(/stamina.cost.rush = 3 .* Default: 2\. weapons.axe Removed\..* on_attack: bonus \+= 5/);
    expect(text).not.toContain("spear");
  });

  it("shows a system's own written rules as steps", async () => {
    expect(await summary(["becmi"])).toContain("on_hit: if follows_a_hit and damage < target.hp: damage += hug_damage");
  });

  it.each([
    ["stats: { skill: 1 }\nactions: { a: { do: hp -= ‸skil } }", /Did you mean "skill"/],
    ["system: becmi\ntraits: { t: { on_hit: ‸damge += 1 } }", /Did you mean "damage"/],
    ["stamina: { cost: { ‸rsh: 1 } }", /Did you mean "rush"/],
    ["system: custom\n‸stast: { skill: 1 }", /Did you mean "stats"/],
    ["system: ‸custm\nstats: { skill: 1 }", /Did you mean "custom"/],
    ["system: custom\nrules:\n  traits: { t: { ‸on_trun: hp -= 1 } }", /Did you mean "on_turn"/],
  ])("finds the mistake in %j, with no scenario", async (marked, message) => {
    const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
    const position = { file: "rules.yaml", line: lines.length, column: lines.at(-1).length + 1 };
    await expect(read(marked.replace("‸", ""))).rejects.toMatchObject({
      problems: [{ message: expect.stringMatching(message), position }],
    });
  });
});
