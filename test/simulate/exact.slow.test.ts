import { describe, expect, test, vi } from "vitest";
import { parseScenario, solve } from "../../src/index.js";
import { Budget } from "../../src/simulate/exact/budget.js";
import { FightGraph } from "../../src/simulate/exact/graph.js";
import { Stage } from "../../src/simulate/exact/steps.js";
import { planOf } from "../../src/simulate/plan.js";
import { measure, summarise } from "../../src/simulate/results.js";
import { playJob } from "../../src/simulate/trials.js";

// Small fights through the rules that the reference fights do not reach: state that `save` forgot would show here.
const FIGHTS = {
  "IDE4: a group against one, with flanking and help": `
system: ide4
distance: close
max_rounds: 4
sides:
  pack: [{ name: Rat, count: 2, grouped: true, hp: 2, weapons: [unarmed], policy: [{ do: help, when: round == 1, chance: 0.3 }, attack] }]
  hero: [{ name: Hero, hp: 3, skills: { melee: 40 }, weapons: [knife], policy: [attack] }]`,
  "IDE4: an ambush, energy, ammunition, morale and escape": `
system: ide4
ambush: thief
max_rounds: 5
sides:
  thief: [{ name: Thief, hp: 6, energy: 1, skills: { ranged: 40 }, weapons: [throwing_knife], policy: [{ do: attack, energy: 1 }, escape] }]
  guard:
    - { name: Guard, hp: 8, alert: true, skills: { melee: 30 }, weapons: [sword], morale: { triggers: [heavy_wound], then: surrender }, policy: [attack] }`,
  "IDE4: conditions, subduing, and a condition that reads every round": `
system: ide4
distance: clinch
max_rounds: 6
sides:
  a: [{ name: A, hp: 4, skills: { melee: 40 }, weapons: [unarmed], policy: [{ when: round * 2 < stamina, do: attack, aim: knock_down }, { do: attack, aim: subdue }] }]
  b: [{ name: B, hp: 4, skills: { melee: 40 }, weapons: [knife], policy: [{ do: recover, chance: 0.5 }, attack] }]`,
  "BECMI: missiles, movement, surprise and morale": `
system: becmi
distance: 60
surprise: roll
sides:
  party: [{ name: Archer, class: fighter, level: 1, hp: 6, armour: leather, weapons: [short_bow, sword], ammunition: 2 }]
  foes: [{ from: goblin, name: Goblin, count: 2, hp: 3 }]`,
  "BECMI: spells, healing and paralysis": `
system: becmi
max_rounds: 6
sides:
  party: [{ name: Cleric, class: cleric, level: 2, hp: 5, armour: chain, weapons: [mace], spells: [cure_light_wounds] }]
  foes: [{ from: ghoul, name: Ghoul, hp: 5 }]`,
  "BECMI: individual initiative, and hp that are rolled": `
system: becmi
rules: { initiative: { mode: individual } }
distance: 30
sides:
  party: [{ name: Mage, class: magic_user, level: 1, weapons: [dagger], spells: [magic_missile] }]
  foes: [{ from: kobold, name: Kobold }]`,
};

describe.each(Object.entries(FIGHTS))("%s", (_, text) => {
  test("all that is solved agrees with sampling", async () => {
    const scenario = await parseScenario(text);
    const solved = await solve(scenario);
    const tally = playJob({ scenario, first: 1, count: 60_000, curves: true });
    const sampled = measure(scenario, tally, 4.5);
    for (const [name, { value }] of Object.entries(solved.metrics)) {
      if (sampled[name].value === null) continue;
      expect(value, name).toBeGreaterThanOrEqual(sampled[name].low - 1e-9);
      expect(value, name).toBeLessThanOrEqual(sampled[name].high + 1e-9);
    }
    const { curves, combatants } = summarise(scenario, tally);
    for (const [index, { name, policy }] of combatants.entries()) {
      expect(solved.curves.hp[name][1].mean).toBeCloseTo(curves.hp[name][1].mean, 1);
      expect(solved.curves.hp[name][1].n).toBeCloseTo(curves.hp[name][1].n / 60_000, 1);
      expect(solved.combatants[index].policy.map((line) => line.per_fight)).toEqual(
        policy.map((line) => expect.closeTo(line.per_fight, 1)),
      );
    }
  });
});

describe("a step that is copied from a precedent is what the rules give", () => {
  const MOST_NODES = 6_000;
  const rowOf = ({ bounds, indexes, amounts }, node) =>
    [indexes, amounts].map(({ items }) => items.slice(bounds.items[2 * node], bounds.items[2 * node + 1]).join());

  test.each([
    ...Object.entries(FIGHTS).filter(([name]) => name.startsWith("IDE4")),
    [
      "IDE4: one falls, and the fight goes on",
      `{ system: ide4, distance: close, sides: { a: [{ name: A, hp: 2, weapons: [knife] }, { name: B, hp: 2, weapons: [axe] }], b: [{ name: C, hp: 6, weapons: [sword] }] } }`,
    ],
    [
      "IDE4: stamina is carried to a second fight",
      `{ system: ide4, distance: close, fights: [{ name: one }, { name: two }], sides: { party: [{ name: A, hp: 5, weapons: [sword] }],
        foes: [{ name: B, fight: one, hp: 2, weapons: [knife] }, { name: C, fight: two, hp: 3, weapons: [axe] }] } }`,
    ],
  ])("%s", async (_, text) => {
    const plan = planOf(await parseScenario(text));
    const [graph, plain] = [0, 1].map(() => new FightGraph(plan, new Budget()));
    const copies = vi.spyOn(graph, "copyStep");
    plain.precedents.find = () => 0;
    for (let node = 0; node < Math.min(MOST_NODES, graph.steps.size); node++) {
      if (graph.steps.stage(node) >= Stage.Over) continue;
      const [copied, taken] = [graph, plain].map((each) => {
        while (!each.explore(node, true));
        return [rowOf(each.edges, node), rowOf(each.counts, node)].join(";");
      });
      expect(copied, `node ${node}`).toBe(taken);
    }
    const [copied, taken] = [graph, plain].map(({ steps: { states } }) =>
      states.rows.items.slice(0, states.size * states.width).join(),
    );
    expect(copied === taken).toBe(true);
    expect(copies).toHaveBeenCalled();
  });
});

test("what rests on a fight's history is left out, and nothing claims a sample", async () => {
  const solved = await solve(await parseScenario(Object.values(FIGHTS)[2]));
  for (const name of ["comeback_rate", "first_mover_win_rate", "exhausted_rate.A"])
    expect(solved.metrics).not.toHaveProperty([name]);
  expect(solved).toMatchObject({ exact: true, trials: null, seed: null });
});

test("a fight that never ends is all timeouts, however many rounds it has", async () => {
  const { metrics } = await solve(
    await parseScenario(
      "{ system: ide4, max_rounds: 10000, sides: { a: [{ name: A, policy: [rest] }], b: [{ name: B, policy: [rest] }] } }",
    ),
  );
  expect([metrics.timeout_rate.value, metrics["rounds.mean"].value, metrics["hit_rate.A"].value]).toEqual([
    1,
    10_000,
    null,
  ]);
});

test("dice too many to add up are refused before they are tried", async () => {
  const text = "{ system: becmi, sides: { a: [{ from: orc, hp: 1000d1000 }], b: [{ from: goblin }] } }";
  await expect(solve(await parseScenario(text))).rejects.toThrow(/too large/);
});
