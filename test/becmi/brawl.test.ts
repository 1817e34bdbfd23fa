import fc from "fast-check";
import { expect, it } from "vitest";
import { SeededChance } from "../../src/chance/seeded.js";
import { type Observer, Progress } from "../../src/kernel/fight.js";
import type { FightPlan } from "../../src/metrics/plan.js";
import { planOf } from "../../src/simulate/plan.js";
import { endingAfter } from "../../src/simulate/trials.js";
import { scenarioOf } from "./table.js";

const { constantFrom: one, record } = fc;

const sheet = record({
  from: one("kobold", "goblin", "skeleton", "owl_bear", "minotaur", "hill_giant", "wolf"),
  class: one(undefined, undefined, "fighter", "halfling"),
  thac0: one(undefined, undefined, -2),
  count: one(1, 1, 2, 5),
  morale: one(5, 9, 12, 12),
  escape_path: fc.boolean(),
  weapons: one(undefined, undefined, ["spear", "club"], ["short_bow", "sword"]),
  armour: one(undefined, "chain"),
  shield: fc.boolean(),
  behind: one(0, 0, 0, 0, 10),
  target: one("nearest", "random"),
  policy: one("balanced", ["attack"], ["attack", "shoot"]),
});

const side = (label: string) =>
  fc
    .array(sheet, { minLength: 1, maxLength: 2 })
    .map((sheets) => sheets.map((own, index) => ({ name: label + index, ...own })));

const keys = record({
  distance: one(5, 5, 5, 50, "1d10"),
  frontage: one(undefined, undefined, 2),
  surprise: one("none", "none", "roll", "us"),
  max_rounds: one(3, 100),
  rules: record({
    attack: record({
      criticals: one("none", "none", "double_dice"),
      extra_damage: one(false, false, true),
      min_damage: one(0, 1, 3),
    }),
    death: record({ dead_at: one(0, -3) }),
  }),
});

/** What a run sees of twenty trials in one fight, and how many steps they took. */
function play(plan: FightPlan, observer?: Observer) {
  const [chance, counters] = [new SeededChance(1), plan.newCounters()];
  const fight = plan.game.createFight(chance, counters, observer);
  const seen = [];
  let steps = 0;
  for (let trial = 1; trial <= 20; trial++) {
    counters.clear();
    chance.begin(trial);
    fight.start();
    for (let ending: number | undefined; ending === undefined; steps++) {
      const progress = fight.step();
      if (progress === Progress.Playing) continue;
      ending = endingAfter(progress, fight, plan.setup.maxRounds);
      const members = fight.members.map(({ hp, maxHp, status }) => [hp, maxHp, status]);
      seen.push([fight.round++, ending, fight.firstMover, members, plan.counted(counters), [...counters.fired]]);
    }
  }
  return { seen: JSON.stringify(seen), steps };
}

it("takes a short cut through toe-to-toe rounds that changes no roll and no count", async () => {
  let shortened = 0;
  await fc.assert(
    fc.asyncProperty(side("A"), side("B"), keys, async (us, them, field) => {
      const plan = planOf(await scenarioOf(us, them, field));
      // A watched fight always goes the long way.
      const [quick, full] = [play(plan), play(plan, () => {})];
      expect(quick.seen).toBe(full.seen);
      if (quick.steps < full.steps) shortened++;
    }),
    { seed: 1, numRuns: 100 },
  );
  expect(shortened).toBeGreaterThan(50);
});
