import { expect, it } from "vitest";
import { checkSavingChangesNothing } from "../support/invariants.js";
import { hero, orc, scenarioOf, table, WE_GO } from "./table.js";

const frail = orc({ name: "Frail", hp: 1 });

it.each([
  [
    "one who held back, once the melee has broken up",
    [
      { name: "Slow", armour: "chain", shield: true, hp: 20 },
      { name: "Quick", class: "cleric", hp: 1 },
    ],
    { name: "Guard", class: "normal_man", armour: "suit", hp: 20 },
    { distance: 40 },
  ],
  [
    "a written action whose target has fallen",
    hero({ count: 2, target: "weakest", policy: ["jab"] }),
    [frail, orc()],
    { rules: { actions: { jab: { when: "target.hp < 5", do: "target.hp -= 1" } } } },
  ],
])("the solver and a trial agree on %s", async (_, us, them, keys) => {
  const scenario = await scenarioOf(us, them, { max_rounds: 8, ...keys });
  for (let trial = 1; trial <= 200; trial++) checkSavingChangesNothing(scenario, trial);
});

it("hit_chance is 0 with no enemy on the field, whoever stood there last", async () => {
  const rules = { traits: { keen: { on_round_end: "hp -= 20 * hit_chance" } } };
  const fight = await table(hero({ traits: ["keen"] }), [frail, orc({ arrives: 9 })], { rules });
  expect(fight.round(WE_GO, 20, 1).hp("Hero")).toBe(20);
});

it("a timed hold that is lifted in a tie does not end the fight for the solver", async () => {
  const rules = {
    initiative: { die: 2 },
    conditions: { held: { turns: 3 } },
    traits: { jolt: { on_start: "held = true" }, free: { on_hit: "target.held = false" } },
  };
  const scenario = await scenarioOf(hero({ count: 2, traits: ["free"] }), orc({ traits: ["jolt"] }), { rules });
  for (let trial = 1; trial <= 50; trial++) checkSavingChangesNothing(scenario, trial);
});
