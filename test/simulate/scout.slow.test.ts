import { expect, test } from "vitest";
import { BranchingChance } from "../../src/chance/branching.js";
import { parseScenario, solve, withSettings } from "../../src/index.js";
import { Budget } from "../../src/simulate/exact/budget.js";
import { checkSize, Scout } from "../../src/simulate/exact/scout.js";
import { Stage, Steps } from "../../src/simulate/exact/steps.js";
import { planOf } from "../../src/simulate/plan.js";
import { referenceFight } from "../support/reference.js";

const SMALL = {
  "an IDE4 duel": `{ system: ide4, sides: { a: [{ name: A, hp: 5, weapons: [sword] }], b: [{ name: B, hp: 5, weapons: [axe] }] } }`,
  "a BECMI group": `{ system: becmi, sides: { a: [{ from: orc, hp: 6 }], b: [{ from: goblin, count: 2 }] } }`,
};
const TWO_AGAINST_TWO = `system: ide4
sides: { a: [{ name: A, count: 2, weapons: [sword] }], b: [{ name: B, count: 2, weapons: [axe] }] }`;

test.each(Object.entries(SMALL))("the estimate for %s stays below the true work, and nears it", async (_, text) => {
  const plan = planOf(await parseScenario(text));
  const chance = new BranchingChance();
  const steps = new Steps(plan, chance, plan.newCounts(), new Budget());
  let all = 0;
  for (let node = 0; node < steps.size; node++) {
    if (steps.stage(node) >= Stage.Over) continue;
    do {
      steps.take(node);
      all += steps.work;
    } while (chance.next());
  }
  const scout = new Scout(plan, 100);
  for (const work of [1e6, 4e6, 16e6, 64e6]) expect(await scout.estimate(work)).toBeLessThan(all);
  expect(await scout.estimate(64e6)).toBeGreaterThan(all / 4);
});

test("a fight that only grows large later is refused without being explored", async () => {
  await expect(checkSize(planOf(await parseScenario(TWO_AGAINST_TWO)), 100)).rejects.toThrow(/too large/);
});

test("states that lie past the last round are not held against a fight", async () => {
  const { metrics } = await solve(await parseScenario(`${TWO_AGAINST_TWO}\nmax_rounds: 1`));
  expect(metrics["rounds.mean"].value).toBe(1);
});

test("of two fights near the limit, the one that can be solved is let through", async () => {
  const against = async (goblins) => {
    const scenario = withSettings(await referenceFight("fighter-vs-goblins"), [
      { path: "sides.goblins.Goblin.count", value: goblins },
    ]);
    return checkSize(planOf(scenario), 100);
  };
  await expect(against(5)).resolves.toBeUndefined();
  await expect(against(6)).rejects.toThrow(/too large/);
});

const becmi = (a, b) => `{ system: becmi, sides: { a: [${a}], b: [${b}] } }`;

test.each([
  becmi("{ name: F, class: fighter, level: 4, armour: chain, weapons: [sword] }", "{ from: goblin, count: 4 }"),
  becmi("{ from: orc, count: 2, hp: 5 }", "{ from: goblin, count: 4, hp: 4 }"),
  "{ system: ide4, sides: { a: [{ name: A, hp: 40, weapons: [sword] }], b: [{ name: B, hp: 40, weapons: [spear, knife] }] } }",
])("a large fight that release 0.1 solved is let through: %s", async (text) => {
  await expect(checkSize(planOf(await parseScenario(text)), 100)).resolves.toBeUndefined();
});

test("a fight whose estimate is small but still growing fast is refused, unless its targets are drawn by lot", async () => {
  const check = async (keys) => {
    const text = becmi(`{ from: orc, count: 3, hp: 4${keys} }`, `{ from: goblin, count: 4, hp: 3${keys} }`);
    return checkSize(planOf(await parseScenario(text)), 100);
  };
  await expect(check("")).rejects.toThrow(/too large/);
  await expect(check(", target: random")).resolves.toBeUndefined();
});
