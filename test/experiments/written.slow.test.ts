import { afterAll, describe, expect, test } from "vitest";
import { createPool, loadScenario } from "../../dist/node/index.js";
import { explain, sensitivity, tactics, tune } from "../../src/index.js";
import { exactScore } from "./builds.js";
import { ask, fight, SPARRING } from "./written-fights.js";

const runner = createPool();
afterAll(() => runner.close());

describe("tactics", () => {
  const search = async (scenario, side: string, effort = 0.03) => {
    const result = await tactics(await scenario, { side, effort, runner, trials: 10_000 });
    return { ...result, actions: Object.values(result.policies)[0].map((entry) => entry.do) };
  };

  const CHARGING = `
system: custom
rules:
  stats: { hp: 30 }
  numbers: { blast: 16 }
  counters: { charge: { max: 2 } }
  actions:
    jab: { do: target.hp -= d6 }
    dance: { aim: self, do: hp += 0 }
    gather: { aim: self, do: charge += 1 }
    release: { do: [{ if: charge == 2, then: target.hp -= blast }, charge = 0] }
sides:
  a: [{ name: A, policy: [jab] }]
  b: [{ name: B, policy: [jab] }]`;

  test("finds a play of two actions, neither of which gains alone, and leaves it when it does not pay", async () => {
    const found = await search(fight(CHARGING), "a");
    expect(found.actions).toEqual(expect.arrayContaining(["gather", "release"]));
    expect(found.after.low).toBeGreaterThan(0.95);
    expect((await search(fight(CHARGING, "rules.numbers.blast=6"), "a")).actions).toEqual(["jab"]);
  });

  test("finds a feint that a trait cashes in, and leaves it when it does not pay", async () => {
    const text = `
system: ide4
rules:
  numbers: { feint_damage: 12 }
  counters: { opening: { max: 1 } }
  traits: { openings: { everyone: true, on_hit: [damage += opening * feint_damage, opening = 0] } }
  actions:
    feint: { when: stamina >= 1 and opening == 0, do: [stamina -= 1, opening = 1] }
sides:
  north: [{ name: Raider, weapons: [sword], skills: { melee: 30 } }]
  south: [{ name: Guard, weapons: [sword], skills: { melee: 30 } }]`;
    expect((await search(fight(text), "north")).actions).toContain("feint");
    expect((await search(fight(text, "rules.numbers.feint_damage=0"), "north")).actions).not.toContain("feint");
  });

  test("takes up a lunge or drops it, by its bonus", async () => {
    const duel = (bonus: number) =>
      loadScenario("test/reference/written/two-dice.yaml", { set: [`rules.numbers.lunge_bonus=${bonus}`] });
    expect((await search(duel(5), "quick")).actions).toContain("lunge");
    expect((await search(duel(0), "heavy")).actions).not.toContain("lunge");
  });

  test("finds a free action", async () => {
    const duel = loadScenario("test/reference/written/d20-duel.yaml", { set: ["sides.town.Soldier.policy=[strike]"] });
    expect((await search(duel, "town")).actions).toEqual(["catch_breath", "strike"]);
  });
});

describe("explain", () => {
  const shares = ({ causes }) =>
    Object.fromEntries(causes.map(({ path, share }) => [path.replace("sides.red.Red.", ""), share]));
  const holdsLead = async (scenario, { lead }) =>
    expect(Math.abs(lead.value - ((await exactScore(scenario)) - 0.5))).toBeLessThan(4 * Math.sqrt(0.25 / 8000));

  test("gives each trait, stat and key of a sheet its own share", async () => {
    const scenario = await fight(
      SPARRING,
      "sides.red.Red={ traits: [furious, thorny], luck: 2, wounds: 3, policy: [swing] }",
    );
    const result = await explain(scenario, { runner, trials: 8000 });
    const found = shares(result);
    expect(Object.keys(found).sort()).toEqual(["hp", "luck", "traits.furious", "traits.thorny", "wounds"]);
    expect([found.luck.value, found["traits.thorny"].value]).toEqual([0, 0]);
    expect([found["traits.furious"].low > 0, found.wounds.high < 0, found.hp.high < 0]).toEqual([true, true, true]);
    await holdsLead(scenario, result);
  });

  test("sets a stat that one sheet writes against what the other's trait gives", async () => {
    const scenario = await fight(
      SPARRING,
      "sides.red.Red={ traits: [heavy], hp: 12, policy: [swing] }",
      "sides.blue.Blue.might=3",
    );
    const found = shares(await explain(scenario, { runner, trials: 8000 }));
    expect([found.might.high < 0, found.traits.value]).toEqual([true, 0]);
  });

  test("takes a list of hp, a rolled count and default targets that differ", async () => {
    const scenario = await fight(
      SPARRING,
      "sides.red.Red.hp=[5, 6]",
      "sides.blue.Blue={ count: 1d2+1, hp: 6 }",
      "rules.default_target.first_side=weakest",
      "rules.counters.nerve={ min: 0, start: 0, max: 0 }",
    );
    const result = await explain(scenario, { runner, trials: 8000 });
    expect(shares(result).target.low).toBeGreaterThan(0);
    await holdsLead(scenario, result);
  });
});

test("tune picks numbers, stats and counts, rolled or not, and its fixes hold", async () => {
  const scenario = await fight(
    SPARRING,
    "trials=4000",
    "sides.red.Red.hp=[4, 5]",
    "sides.blue.Blue={ count: 1d2, blow: (might)d6 }",
  );
  const target = { metric: "win_rate.red", value: 0.8, relation: ">=" } as const;
  const { levers, best, reached } = await tune(scenario, [], target, { runner, keep: ["rules.numbers.divisor"] });
  expect(levers).toEqual(
    expect.arrayContaining(["rules.numbers.fury", "sides.red.Red.might", "sides.blue.Blue.count"]),
  );
  expect(levers.filter((path) => /Red\.(hp|count)$/.test(path))).toEqual([]);
  expect([reached, best.metrics["win_rate.red"].value >= 0.8]).toEqual([true, true]);
});

test("sensitivity moves the numbers that the fight uses, and no others", async () => {
  const { result, report } = await ask("sensitivity", fight(SPARRING));
  const numbers = result.effects.filter(({ path }) => path.startsWith("rules.numbers."));
  expect(numbers.map(({ path, value }) => `${path.slice(14)}=${value}`).sort()).toEqual([
    "divisor=1",
    "divisor=3",
    "fury=1",
    "fury=3",
  ]);
  expect(numbers.find(({ path, value }) => path.endsWith("fury") && value === 3).difference.low).toBeGreaterThan(0);
  expect(report.verdict).toContain("changes to the numbers and defaults");
  expect(result.stuck).toEqual([]);
});

test("sensitivity shows how much hangs on each side's default target in a mirror match", async () => {
  const { effects } = await sensitivity(
    await fight(
      SPARRING,
      "sides.red.Red.count=4",
      "sides.blue.Blue={ count: 4, hp: 8, traits: [furious] }",
      "rules.stats.hp=20",
      "sides.blue.Blue.hp=20",
    ),
  );
  const weakest = (side) =>
    effects.find(({ path, value }) => path === `rules.default_target.${side}_side` && value === "weakest");
  expect([weakest("first").favoured, weakest("second").favoured]).toEqual(["red", "blue"]);
});

test("sensitivity --sheet moves wounds, and leaves a list of hp alone", async () => {
  const scenario = await fight(SPARRING, "sides.red.Red.hp=[5, 6]", "sides.blue.Blue={ count: 1d2, wounds: 2 }");
  const { effects, invalid } = await sensitivity(scenario, { sheet: true, trials: 50 });
  const paths = [...effects, ...invalid].map(({ path }) => path);
  expect(paths).toContain("sides.blue.Blue.wounds");
  expect(paths).not.toContain("sides.red.Red.hp");
});
