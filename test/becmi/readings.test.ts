import { describe, expect, it } from "vitest";
import { parseScenario } from "../../src/scenario/read.js";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import { becmi } from "../../src/systems/becmi/system.js";
import { dummy, hero, initiative, mage, orc, scenarioOf, THEY_GO, TIE, table, WE_GO } from "./table.js";

const INDIVIDUAL = { rules: { initiative: { mode: "individual" } } };
const played = (sheet, rules = {}) =>
  becmi.completeSheet({ name: "", ...sheet }, { ...becmi.rules.defaults, ...rules });
const warningsOf = async (us, them = dummy(), keys = {}) =>
  (await run(await scenarioOf(us, them, { trials: 5, ...keys }))).warnings
    .filter(({ kind }) => kind === "input")
    .map(({ message }) => message);

describe("input as it is printed", () => {
  it("attacks: [3-18] is 3d6", async () => {
    const scenario = await parseScenario(`system: becmi
sides:
  a: [{ name: F, class: fighter, level: 3, hp: 14, armour: plate, shield: true, weapons: [normal_sword] }]
  b: [{ name: M, hd: 3, hp: 14, ac: 5, attacks: [3-18] }]`);
    expect((await solve(scenario)).metrics["win_rate.a"].value).toBeCloseTo(0.24506, 5);
  });

  it.each([
    ["1/3", "1d3"],
    ["½", "1d4"],
    ["3/4", "1d6"],
    ["1-1", "1d8-1"],
  ])("hd: %s has %s hp", (hd, hp) => expect(played({ hd }).hp).toBe(hp));

  it("distance: 2d6x10 is rolled", async () => {
    expect((await table(hero(), dummy(), { distance: "2d6x10" }, [3, 4])).feet("Hero", "Dummy")).toBe(70);
  });

  it.each([
    [{ save_as: "Fighter: 4" }, 12],
    [{ save_as: "Normal man" }, 16],
    [{ saves: [1, 2, 3, 4, 5] }, 3],
  ])("%j needs %d against paralysis", async (sheet, needed) => {
    const fight = await table(dummy(sheet), orc({ attacks: [{ damage: 1, on_hit: "paralysis" }] }));
    expect(fight.round(THEY_GO, 10, 20).facts("save", "needed")).toEqual([needed]);
  });

  it("aac is taken from the ascending base, also over a bestiary's AC", async () => {
    const goblin = { from: "goblin", hp: 5, aac: 17, policy: ["wait"] };
    expect((await table(hero(), goblin)).round(WE_GO, 1).needed()).toEqual([17]);
    expect((await table(hero(), goblin, { rules: { ascending_base: 20 } })).round(WE_GO, 1).needed()).toEqual([16]);
  });

  it("an AC above 10 is warned of, wherever it is stated", async () => {
    expect(await warningsOf(hero(), dummy({ ac: 10 }))).toEqual([]);
    expect(await warningsOf(hero(), dummy({ ac: 17 }))).toEqual([expect.stringMatching(/Dummy's ac is 17.*aac: 17/)]);
    const rules = { armour: { mail: { ac: 15, weight: 0 } }, bestiary: { goblin: { ac: 13 } } };
    expect(await warningsOf(hero({ armour: "mail" }), { from: "goblin" }, { rules })).toHaveLength(2);
  });
});

describe("a key that does nothing where it stands is warned of", () => {
  const power = (rule, effect = {}) => ({
    rules: { powers: { aura: { ...rule, effects: [{ condition: "blessed", ...effect }] } } },
  });
  const AURA = { powers: ["aura"] };

  it.each([
    ["rounds", AURA, power({ constant: true }, { rounds: 2 })],
    ["uses", AURA, power({ constant: true, uses: 2 })],
    ["area", { weapons: [], attacks: [{ damage: 1, on_hit: "aura" }] }, power({ area: 20 })],
    ["save_bonus", AURA, power({}, { save_bonus: 2 })],
    ["per_level", AURA, power({}, { per_level: true })],
    [
      "regeneration_delay",
      { conditions: ["blessed"] },
      { rules: { conditions: { blessed: { regeneration_delay: 2 } } } },
    ],
    ["turns", { conditions: ["blessed"] }, { rules: { conditions: { blessed: { turns: 2 } } } }],
    ["rate_of_fire", {}, { rules: { weapons: { sword: { rate_of_fire: 2 } } } }],
    ["friendly_fire_on", {}, { rules: { missiles: { friendly_fire_on: 2 } } }],
    ["evade", {}, { evade: ["us"] }],
    ["healing", {}, { healing: false }],
    ["initiative_bonus", { initiative_bonus: 1 }, {}],
    ["surprises_on", { surprises_on: 4 }, {}],
    ["ammunition", { ammunition: 5 }, {}],
    ["weapons", { attacks: ["1d8"] }, {}],
    ["hug", { weapons: undefined, attacks: [{ damage: 1, hug: 2 }] }, {}],
    ["aac", { ac: 5, aac: 12 }, {}],
    ["unnoticed", { unnoticed: true }, {}],
    ["escape_path", { escape_path: false }, {}],
    ["undaed", { tags: ["undaed"] }, {}],
  ])("%s", async (key, sheet, keys) => {
    const us = hero(sheet);
    expect(await warningsOf({ ...us, weapons: us.weapons?.length ? us.weapons : undefined }, dummy(), keys)).toEqual([
      expect.stringContaining(`${key} does nothing: `),
    ]);
  });
});

describe("going last follows the weapon in use", () => {
  it("so a bow on the back costs nothing", async () => {
    const fighter = (name, weapons) => ({ name, class: "fighter", hp: 1, ac: 9, weapons });
    const { metrics } = await solve(
      await scenarioOf(fighter("A", ["short_bow", "sword"]), fighter("B", ["sword"]), INDIVIDUAL),
    );
    expect(metrics["win_rate.us"].value).toBeCloseTo(0.46839, 5);
    expect(metrics["win_rate.them"].value).toBeCloseTo(0.46839, 5);
  });

  it.each([
    [hero({ weapons: ["sword", "pike"], policy: [{ do: "attack", with: "pike" }] }), 5, true],
    [hero({ weapons: ["pike", "sword"], policy: [{ do: "attack", with: "sword" }] }), 5, false],
    [hero({ weapons: ["sword", "short_bow"], policy: undefined }), 100, true],
    [hero({ weapons: ["bastard_sword_two_handed"] }), 5, false],
    [mage("shield", { weapons: ["staff"] }), 5, false],
  ])("%j at %d feet is slow: %s", async (us, distance, isSlow) => {
    const fight = await table(us, dummy(), { distance, ...INDIVIDUAL });
    expect(fight.round(6, 1, ...(us.name === "Mage" ? [] : [1])).actions()[0] === "Dummy wait").toBe(isSlow);
  });

  it("and one who starts in melee has its shield up", async () => {
    const fight = await table(hero({ weapons: ["short_bow", "sword"], shield: true }), orc());
    expect(fight.round(THEY_GO, 1, 1).needed()[0]).toBe(11);
  });
});

it("a condition's initiative counts under group initiative, for its bearer alone", async () => {
  const us = [dummy({ name: "Quick", conditions: ["quick"] }), dummy({ name: "Plain" })];
  const fight = await table(us, dummy(), { rules: { conditions: { quick: { initiative: 2 } } } });
  expect(fight.round(initiative(3, 4)).actions()).toEqual(["Quick wait", "Dummy wait", "Plain wait"]);
  expect(fight.round(initiative(1, 4)).actions()).toEqual(["Dummy wait", "Quick wait", "Plain wait"]);
});

describe("the Cyclopedia", () => {
  const idle = (from, sheet = {}) => ({ name: "M", from, hp: 40, policy: ["wait"], ...sheet });

  it("a dragon always saves against its own element, and only against that", async () => {
    const cast = (from) => table(mage("fireball"), idle(from, { morale: 12 }), { distance: 50 });
    expect((await cast("small_red_dragon")).round(WE_GO, 2, 2, 2, 2, 2).hp("M")).toBe(35);
    expect((await cast("small_white_dragon")).round(WE_GO, 2, 2, 2, 2, 2, 1).hp("M")).toBe(30);
  });

  it("bless reaches every ally in its area, though they then charge", async () => {
    const cleric = hero({
      name: "Cleric",
      class: "cleric",
      level: 4,
      spells: ["bless"],
      policy: undefined,
      behind: 15,
    });
    const fight = await table([hero({ count: 20, policy: ["advance"] }), cleric], dummy(), { distance: 60 });
    fight.round(WE_GO, 1);
    expect(fight.facts("condition", "condition")).toHaveLength(20);
  });

  it("protection from evil keeps off skeletons and zombies", async () => {
    for (const from of ["skeleton", "zombie"]) {
      const fight = await table(dummy({ conditions: ["warded"] }), { from, hp: 5 });
      expect(fight.round(THEY_GO).needed()).toEqual([]);
    }
  });

  it.each([
    [{ armour: "chain" }, 40],
    [{ armour: "chain", weapons: ["dagger"] }, 30],
    [{ armour: "chain", shield: true }, 30],
    [{ armour: "leather", shield: true, weapons: ["sword", "long_bow"] }, 40],
    [{ armour: "suit", weapons: ["sword"] }, 20],
  ])("%j moves %d feet", (sheet, speed) => expect(played({ class: "fighter", ...sheet }).speed).toBe(speed));

  it.each([
    [{ count: 3 }, 6],
    [{ count: 4 }, 8],
    [{ count: 3, morale: 10 }, 10],
  ])("wolves with %j check at %d", async (sheet, score) => {
    const fight = await table(hero({ target: "weakest" }), [idle("wolf", sheet), dummy({ hp: 1 })]);
    expect(fight.round(WE_GO, 20, 1, 1, 1).facts("morale", "score")).toEqual([score]);
  });

  it.each([
    ["sword", 10],
    ["brand", 8],
  ])("a troll that a %s has hurt checks at %d", async (weapon, score) => {
    const rules = { weapons: { brand: { damage: "1d6", kind: "fire" } } };
    const fight = await table(hero({ weapons: [weapon] }), idle("troll"), { rules });
    expect(fight.round(WE_GO, 20, 1, 1, 1).facts("morale", "score")).toEqual([score]);
  });
});

describe("on_save and on_morale", () => {
  it("change a save as a condition does, and may roll one of their own", async () => {
    const rules = {
      traits: {
        lucky: { on_save: { if: "save_type == paralysis", then: "bonus += 1" } },
        twice: { on_save: "save_made = save(paralysis)" },
      },
    };
    const ghoul = orc({ attacks: [{ damage: 1, on_hit: "paralysis" }] });
    const lucky = await table(dummy({ traits: ["lucky"] }), ghoul, { rules });
    expect(lucky.round(THEY_GO, 10, 13).facts("save", "made")).toEqual([true]);
    const twice = await table(dummy({ traits: ["twice"] }), ghoul, { rules });
    expect(twice.round(THEY_GO, 10, 1, 14).facts("save", "made")).toEqual([false, true]);
  });

  it("change morale as the sheet does", async () => {
    const rules = { traits: { led: { on_morale: "morale_score += 2" } } };
    const [a, b] = await Promise.all(
      [{ morale: 8 }, { morale: 6, traits: ["led"] }].map(async (sheet) =>
        solve(await scenarioOf(hero({ hp: 6 }), orc({ hp: 8, ...sheet }), { rules })),
      ),
    );
    expect(b.metrics["fled_rate.Orc"].value).toBeCloseTo(a.metrics["fled_rate.Orc"].value, 12);
  });
});

describe("each reading has its other choice", () => {
  it.each([
    ["either_side", 1],
    ["own_side", 0],
  ])("first_death on %s", async (first_death, checks) => {
    const us = [dummy({ hp: 1 }), dummy({ name: "Back", behind: 50 })];
    const them = [orc({ morale: 7 }), dummy({ name: "Mate" })];
    const fight = (await table(us, them, { rules: { morale: { first_death } } })).round(THEY_GO, 10, 1);
    expect(fight.round(THEY_GO, ...Array(2 * checks).fill(1)).facts("morale", "score")).toHaveLength(checks);
  });

  it.each([
    [true, 15],
    [false, 18],
  ])("Strength on thrown damage: %s", async (strength_on_thrown, hp) => {
    const thrower = hero({ weapons: ["spear"], abilities: { str: 18 }, policy: ["shoot"] });
    const fight = await table(thrower, dummy(), { distance: 20, rules: { missiles: { strength_on_thrown } } });
    expect(fight.round(WE_GO, 20, 2).hp("Dummy")).toBe(hp);
  });

  it("the demihumans' attacks", () => {
    const middling = { attack: { ...becmi.rules.defaults.attack, demihumans: "middling" } };
    const values = (rules) => [4, 12].map((level) => played({ class: "dwarf", level }, rules).thac0);
    expect([values({}), values(middling), played({ class: "fighter", level: 4 }, middling).thac0]).toEqual([
      [17, 13],
      [19, 15],
      17,
    ]);
  });
});

describe("default play", () => {
  it("friends keep clear of a breath, and the dragon does not lose its turn", async () => {
    const them = [
      { name: "Dragon", from: "small_red_dragon", hp: 10 },
      { from: "kobold", hp: 1 },
    ];
    const fight = (await table(dummy(), them, { distance: 30 })).round(THEY_GO, 1);
    expect([fight.hp("Dummy"), fight.feet("Dummy", "kobold")]).toEqual([10, 30]);
  });

  it("stops just out of reach of an enemy who has yet to act, and only once", async () => {
    const fight = await table(hero({ policy: undefined }), orc({ speed: 30, policy: ["attack"], behind: 0 }), {
      distance: 70,
    });
    expect(fight.round(WE_GO).facts("move", "distance")).toEqual([46, 16]);
    const stubborn = await table(hero({ policy: undefined }), orc({ policy: [{ do: "attack", when: "engaged" }] }), {
      distance: 70,
    });
    expect(stubborn.round(WE_GO).feet("Hero", "Orc")).toBe(46);
    expect(stubborn.round(WE_GO, 1).feet("Hero", "Orc")).toBe(5);
  });

  it.each([THEY_GO, TIE])("runs in when the enemy has had its turn, or has it now (%d)", async (roll) => {
    const fight = await table(hero({ policy: undefined }), orc({ policy: [{ do: "attack", when: "engaged" }] }), {
      distance: 70,
    });
    expect(fight.round(roll).feet("Hero", "Orc")).toBe(5);
  });
});
