import { expect, test } from "vitest";
import { explain, parseScenario, renderReport } from "../../src/index.js";
import { explainReport } from "../../src/report/views/explain.js";
import { exactMetrics, exactScore, exactShapley, fightOf, rosterOf } from "./builds.js";
import { errorsFrom } from "./duels.js";

const ZERO = { value: 0, low: 0, high: 0 };

async function explained(subject, options = {}) {
  const result = await explain(subject, { trials: 2000, ...options });
  const shares = Object.fromEntries(result.causes.map(({ path, share }) => [path, share]));
  expect(result.causes.reduce((sum, { share }) => sum + share.value, 0)).toBeCloseTo(result.lead.value, 12);
  return { ...result, shares, report: explainReport(subject, result) };
}

test("twins who differ in armour get all the lead from it, and none from a skill that they never use", async () => {
  const scenario = await parseScenario(`
system: ide4
distance: close
trials: 20000
sides:
  a: [{ name: Knight, hp: 6, armour: 3, weapons: [sword], skills: { ranged: 60 }, policy: [attack] }]
  b: [{ name: Squire, hp: 6, armour: 1, weapons: [sword], policy: [attack] }]`);
  const { lead, shares, report } = await explained(scenario, { trials: undefined });
  expect(errorsFrom((await exactScore(scenario)) - 0.5, lead)).toBeLessThan(4);
  expect(shares).toEqual({
    "sides.a.Knight.armour": expect.objectContaining({ value: expect.closeTo(lead.value, 12) }),
    "sides.a.Knight.skills.ranged": ZERO,
  });
  expect(report.verdict).toMatch(/^The Knight's lead of (\d+) points is armour \+\1\.$/);
  expect(await renderReport(report, "text")).toContain("Changed no fight's outcome by itself: ranged.");
});

test("shares are the exact Shapley values, and the story is the winner's", async () => {
  const [red, blue] = [
    { hp: 3, ac: 2, attacks: ["1d4"] },
    { hp: 7, ac: 7, attacks: ["1d6"] },
  ];
  const { shares, report } = await explained(await fightOf({ Red: red }, { Blue: blue }), { trials: 4000 });
  const truth = await exactShapley(red, blue);
  expect(Object.keys(shares).sort()).toEqual(Object.keys(truth).sort());
  for (const [path, share] of Object.entries(truth)) expect(errorsFrom(share, shares[path])).toBeLessThan(4);
  expect(report.verdict).toMatch(/^The Blue's lead of \d+ points is hp \+\d+, ac -\d+, attacks \+\d+\.$/);
});

test("the lead from the usual trials is sharper than the shares, which still add up to it", async () => {
  const scenario = await fightOf({ Red: { hp: 3, ac: 2, thac0: 12, cover: 1 } }, { Blue: { hp: 2, attacks: ["1d6"] } });
  const { lead, trials, shares } = await explained(scenario, { trials: undefined });
  expect(lead.high - lead.low).toBeLessThan(2 * Math.sqrt(1 / trials));
  expect(errorsFrom((await exactScore(scenario)) - 0.5, lead)).toBeLessThan(4);
  expect(shares["sides.red.Red.cover"]).toEqual(ZERO);
});

test("a mirror match has no lead, and a surprise is a cause", async () => {
  const even = await explained(await fightOf({ Red: {} }, { Blue: {} }));
  expect([even.lead, even.causes]).toEqual([ZERO, []]);
  expect(even.report.verdict).toContain("differ in nothing");
  const scenario = await fightOf({ Red: {} }, { Blue: {} }, "surprise: blue");
  const { shares } = await explained(scenario);
  expect(Object.keys(shares)).toEqual(["surprise"]);
  expect(errorsFrom((await exactScore(scenario)) - 0.5, shares.surprise)).toBeLessThan(4);
});

test("members are matched with their like, and one without a match counts for what it adds", async () => {
  const scenario = await fightOf(
    { Page: { hp: 2, thac0: 19 }, Big: { hp: 9, ac: 2 }, Small: { hp: 3, count: 2 } },
    { Large: { hp: 9 }, Little: { hp: 3 } },
  );
  const { shares, causes } = await explained(scenario, { trials: 1000 });
  expect(Object.keys(shares).sort()).toEqual(["sides.red.Big.ac", "sides.red.Page", "sides.red.Small.count"]);
  expect(causes.filter(({ share }) => share.low <= 0)).toEqual([]);
});

test("sides of different kinds, and monsters from the bestiary, are explained too", async () => {
  const fight = (party: string) =>
    parseScenario(`system: becmi\nsides: { party: [${party}], foes: [{ name: Orc, from: orc }] }`);
  const hero = (name: string) => `{ name: ${name}, class: fighter, level: 1, armour: plate, weapons: [sword] }`;
  const { shares } = await explained(await fight(`${hero("A")}, ${hero("B")}`), { trials: 200 });
  expect(Object.keys(shares).sort()).toEqual(["sides.foes.Orc", "sides.party.A", "sides.party.B"]);
  const monsters = await explained(await fight("{ name: Ogre, from: ogre }"), { trials: 200 });
  expect(monsters.causes.flatMap(({ paths }) => paths)).toEqual(
    expect.arrayContaining(["sides.party.Ogre.hp", "sides.party.Ogre.ac"]),
  );
});

test("values that cannot be played apart are one cause", async () => {
  const scenario = await fightOf({ Red: { hp: undefined, hd: 2, ac: 1 } }, { Blue: {} });
  const { causes } = await explained(scenario, { trials: 200 });
  expect(causes.map(({ paths }) => paths.toSorted()).sort()).toEqual([
    ["sides.red.Red.ac"],
    ["sides.red.Red.hd", "sides.red.Red.hp"],
  ]);
});

test("a build is explained against the field, whatever the roster gives to a side", async () => {
  const builds = { A: { hp: 9, ac: 7 }, B: {}, C: { ac: 7 } };
  const { lead, shares, report } = await explained(await rosterOf(builds), { build: "a" });
  expect(errorsFrom((await exactMetrics(await rosterOf(builds)))["score.A"] - 0.5, lead)).toBeLessThan(4);
  expect([shares["roster.A.hp"].low > 0, shares["roster.A.ac"].high < 0]).toEqual([true, true]);
  expect(report.verdict).toMatch(/^The A's lead of \d+ points against the field is hp/);
  expect((await explained(await rosterOf({ A: {}, B: {} }, "surprise: row"), { build: "A" })).lead).toEqual(ZERO);
});

test("a roster needs a build, and a fight takes none", async () => {
  await expect(explain(await rosterOf({ A: {}, B: {} }))).rejects.toThrow('--build "A"');
  await expect(explain(await fightOf({ A: {} }, { B: {} }), { build: "A" })).rejects.toThrow("--build is for a roster");
});
