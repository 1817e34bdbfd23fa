import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planOf } from "../../src/scenario/plans.js";
import { parseScenario } from "../../src/scenario/read.js";
import { withOverrides } from "../../src/scenario/settings.js";
import { pack, unpack } from "../../src/simulate/parcel.js";
import { run } from "../../src/simulate/run.js";

const fight = async (name, more = "") =>
  parseScenario(`${readFileSync(`test/reference/${name}.yaml`, "utf8")}trials: 40\n${more}`);

const VARIANTS = {
  "spear-vs-dagger": [
    "sides.dagger.Knife fighter.policy=balanced",
    "sides.spear.Spearman.skills.melee=45",
    "sides.spear.Spearman.count=2",
    "sides.spear.Spearman.count=1d2",
    "sides.spear.Spearman.name=Pikeman",
    "rules.stamina.rest=1",
    "rules.stamina.cost.attack=3",
    "rules.check.margins.success=40",
    "rules.lenses.melee.failure={ hp: -1 }",
    "rules.checks.melee.attributes=[strength]",
    "rules.weapons.dagger.damage=2d6",
    "rules.traits.keen={ everyone: true, on_hit: damage += 1 }",
    "sides.dagger.Knife fighter.armour=3",
    "sides.dagger.Knife fighter.policy=[{ do: rest, when: prone or stamina < rules.stamina.rest }, attack, close_in]",
    "rules.lenses.melee.partial={ target: { condition: prone } }",
    "rules.stamina.rest=4",
    "rules.stamina.cost.rush=9",
    "distance=clinch",
    "max_rounds=2",
  ],
  "party-vs-orcs": [
    "sides.orcs.Orc.attacks=[{ damage: 1d6, kind: frost }]",
    "sides.party.Fighter.immune=[weapon]",
    "sides.orcs.Orc.tags=[undead]",
    "sides.party.Fighter.policy=[turn_undead, attack]",
    "rules.initiative.die=2",
    "rules.numbers.backstab_bonus=1",
    "rules.actions.rally={ aim: self, when: hp < 3, do: hp += 1 }",
    "rules.traits.keen={ everyone: true, on_hit: damage += 1 }",
    "max_rounds=2",
  ],
};

test.each(Object.entries(VARIANTS))("variants of %s play as copies that share nothing do", async (name, settings) => {
  const original = await fight(name);
  // Each alone, and then each on top of those before it.
  const variants = settings.flatMap((setting, index) => [
    withOverrides(original, { set: [setting] }),
    settings.slice(0, index + 1).reduce((soFar, one) => withOverrides(soFar, { set: [one] }), original),
  ]);
  const results = [];
  for (const variant of variants) results.push(await run(variant));
  for (const [index, variant] of [...variants.entries()].reverse()) {
    await run(await parseScenario("system: becmi\ntrials: 1\nsides: { a: [{ from: orc }], b: [{ from: goblin }] }"));
    expect(await run(structuredClone(variant))).toEqual(results[index]);
  }
});

test.each([
  ["ide4", { weapons: ["spear"], hp: 12 }],
  ["ide4", { weapons: ["sword"], policy: [{ do: "help", chance: 0.3 }, "attack", "close_in"] }],
  ["becmi", { class: "cleric", level: 4, weapons: ["mace"], spells: ["cure_light_wounds"] }],
  ["becmi", { class: "magic_user", level: 3, weapons: ["dagger"], spells: ["sleep", "magic_missile"] }],
  ["becmi", { hd: 2, policy: [{ do: "parry", when: "hit_chance < 0.3 or hp < 4" }, "attack"] }],
])("%s entries with one sheet, %j, play and are counted as if each were compiled alone", async (system, sheet) => {
  const play = async (second) => {
    const side = (name) => [sheet, second].map((keys, index) => ({ name: `${name} ${index}`, ...keys }));
    const scenario = await parseScenario(
      JSON.stringify({ system, trials: 200, sides: { a: side("A"), b: side("B") } }),
    );
    return [await run(scenario), JSON.stringify({ ...scenario.sides[0].combatants[1], name: 0 })];
  };
  const [alike, alikeText] = await play(sheet);
  // With its keys in another order, a sheet is not known for the same.
  const [apart, apartText] = await play(Object.fromEntries(Object.entries(sheet).reverse()));
  expect(apartText).not.toBe(alikeText);
  expect(alike).toEqual(apart);
});

test("a mistake that entries share is told of each", async () => {
  const sheet = "hd: 1, weapons: [swrod], policy: [{ do: attack, when: hq < 1 }]";
  const text = `system: becmi\nsides:\n  a:\n    - { name: A, ${sheet} }\n    - { name: B, ${sheet} }\n  b: [{ from: orc }]`;
  const { problems } = await parseScenario(text).catch((error) => error);
  expect(problems.map(({ position }) => position.line)).toEqual([4, 4, 5, 5]);
});

test("a new seed or number of trials compiles nothing, and plays by its own dice", async () => {
  const first = await fight("spear-vs-dagger");
  const second = withOverrides(first, { seed: 2, trials: 50 });
  expect(planOf(second)).toBe(planOf(first));
  expect(await run(second)).toEqual(await run(structuredClone(second)));
  expect((await run(second)).trials).toBe(50);
});

test("a mistake is told each time that it is made", async () => {
  const rows = "[{ rating: 90, partial: 50 }]";
  const table = `rules: { check: { table: { ${[1, 2, 3, 4, 5, 6, 7].map((level) => `${level}: ${rows}`).join(", ")} } } }`;
  const sound = await parseScenario(
    `system: ide4\n${table.replace("check:", "defaults: { attribute: 90 }, check:")}\nsides: { a: [{ name: A }], b: [{ name: B }] }`,
  );
  const party = await fight("party-vs-orcs");
  for (let time = 0; time < 2; time++) {
    expect(() => withOverrides(sound, { set: ["rules.defaults.attribute=10"] })).toThrow("no row serves a rating");
    expect(() => withOverrides(party, { set: ["rules.tables.turning_roll=null"] })).toThrow('"turning_roll"');
  }
});

test("a job comes out of its parcel as it went in, with the order of its rules and the shipped ones themselves", async () => {
  const base = await fight("party-vs-orcs");
  const scenario = await fight("party-vs-orcs", "rules: { traits: { hug: null, keen: {} }, attack: { plateau: 3 } }");
  const job = { scenario, base, first: 3, count: 5, curves: false, paired: ["draw_rate"] };
  const [once, again] = [1, 2].map(() => unpack(structuredClone(pack(job))));
  expect(once).toEqual(job);
  expect(JSON.stringify(once.scenario.rules)).toBe(JSON.stringify(scenario.rules));
  expect(once.scenario.rules.bestiary).toBe(base.rules.bestiary);
  expect(again.scenario).toBe(once.scenario);
  expect(again.base).toBe(once.base);
});
