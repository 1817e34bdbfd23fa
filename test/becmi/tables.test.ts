import { describe, expect, it } from "vitest";
import { isGuess } from "../../src/kernel/ledger.js";
import { extraDamage, tableEntry } from "../../src/systems/becmi/attack-table.js";
import { becmi } from "../../src/systems/becmi/system.js";
import { dummy, hero, mage, orc, scenarioOf, table, WE_GO } from "./table.js";

const complete = (sheet: object) => becmi.completeSheet({ name: "A", ...sheet }, becmi.rules.defaults);

describe("the attack table", () => {
  const row = (thac0: number, ...acs: number[]) => acs.map((ac) => tableEntry(thac0 - ac, 5));

  it("has the printed check values", () => {
    expect(row(19, 9, 0, -1, -5, -6, -14, -15, -19, -20)).toEqual([10, 19, 20, 20, 21, 29, 30, 30, 31]);
    expect(row(20, 1, 0, -4, -5)).toEqual([19, 20, 20, 21]);
  });

  it("repeats 2 five times, and then runs on to extra damage", () => {
    expect([3, 2, -2, -3, -4].map((gap) => tableEntry(gap, 5))).toEqual([3, 2, 2, 1, 0]);
    const extra = [-3, -4, -13, -14, -18, -19].map((gap) => extraDamage(tableEntry(gap, 5), 5));
    expect(extra).toEqual([0, 0, 9, 10, 10, 11]);
  });

  it("is a straight line with no plateaus", () => {
    expect([-3, 2, 25, 41].map((gap) => tableEntry(gap, 1))).toEqual([-3, 2, 25, 41]);
  });

  it("adds modifiers to the roll, after the plateau", async () => {
    const fight = await table(hero({ abilities: { str: 16 } }), dummy({ ac: -5 }));
    expect(fight.round(WE_GO, 17).needed()).toEqual([18]);
  });
});

describe("a sheet's numbers", () => {
  it.each([
    [{ class: "fighter", level: 3 }, 19],
    [{ class: "fighter", level: 4 }, 17],
    [{ class: "fighter", level: 36 }, -3],
    [{ class: "cleric", level: 5 }, 17],
    [{ class: "cleric", level: 35 }, 3],
    [{ class: "thief", level: 36 }, 1],
    [{ class: "magic_user", level: 5 }, 19],
    [{ class: "magic_user", level: 36 }, 5],
    [{ class: "dwarf", level: 12 }, 13],
    [{ class: "elf", attack_rank: "d" }, 12],
    [{ class: "halfling", level: 8, attack_rank: "b" }, 14],
    [{ class: "normal_man" }, 20],
    [{ hd: "1/2" }, 19],
    [{ hd: "1-1" }, 19],
    [{ hd: "1+1" }, 18],
    [{ hd: "4+1" }, 15],
    [{ hd: 9 }, 11],
    [{ hd: "9+1" }, 10],
    [{ hd: 11 }, 10],
    [{ hd: "11+1" }, 9],
    [{ hd: 35 }, -2],
    [{ hd: 36 }, -3],
    [{ hd: 3, thac0: 7 }, 7],
  ])("%j attacks with %i", (sheet, thac0) => {
    expect(complete(sheet).thac0).toBe(thac0);
  });

  it("gives the bestiary the attack values of its stat lines", () => {
    const thac0 = becmi.bestiary(becmi.rules.defaults).map((from) => complete({ from }).thac0);
    expect(thac0.slice(0, 21)).toEqual([
      19, 19, 19, 18, 18, 16, 15, 13, 19, 18, 18, 17, 15, 19, 19, 15, 14, 12, 18, 14, 10,
    ]);
  });

  it.each([
    [{ class: "fighter", level: 3, abilities: { con: 16 } }, "3d8+6"],
    [{ class: "fighter", level: 11, abilities: { con: 13 } }, "9d8+13"],
    [{ class: "dwarf", level: 12 }, "9d8+9"],
    [{ class: "magic_user", level: 2, abilities: { con: 8 } }, "2d4-2"],
    [{ class: "halfling", level: 8 }, "8d6"],
    [{ hd: "1/2" }, "1d4"],
    [{ hd: "6 + 3*" }, "6d8+3"],
  ])("%j has %s hp", (sheet, hp) => {
    expect(complete(sheet).hp).toBe(hp);
  });

  it("gives at least 1 hp for each of a character's dice, and 1 in all for a monster", async () => {
    const weakling = hero({ hp: undefined, level: 3, abilities: { con: 3 } });
    const fight = await table(weakling, orc({ hp: undefined, hd: "1-1" }), {}, [1, 2, 8, 1]);
    expect([fight.hp("Hero"), fight.hp("Orc")]).toEqual([7, 1]);
  });

  it("works out AC and speed from armour, shield and Dexterity", () => {
    expect(complete({ class: "fighter", armour: "plate", shield: true, abilities: { dex: 16 } })).toMatchObject({
      ac: 0,
      speed: 30,
    });
    expect(complete({ class: "thief", armour: "chain", abilities: { dex: 5 } })).toMatchObject({ ac: 7, speed: 40 });
    expect(complete({ class: "fighter", armour: "plate", ac: 8 }).ac).toBe(8);
  });

  it("lets an entry's own armour and weapons replace a bestiary's AC and attacks", () => {
    expect(complete({ from: "goblin", armour: "plate" }).ac).toBe(3);
    expect(complete({ from: "minotaur", weapons: ["battle_axe"] }).attacks).toBeUndefined();
    expect(complete({ from: "minotaur", weapons: ["short_bow"] }).attacks).toHaveLength(2);
  });
});

describe("the ledger", () => {
  it("has neighbours for every reading and assumption, and each can be played", async () => {
    const guesses = becmi.rules.ledger.filter(({ mark }) => isGuess(mark));
    expect(guesses.length).toBeGreaterThan(20);
    for (const { path, neighbours = [], value } of guesses) {
      expect(neighbours.length, path).toBeGreaterThan(0);
      for (const neighbour of neighbours) {
        expect(neighbour, path).not.toEqual(value);
        const rules = path.split(".").reduceRight<unknown>((inner, key) => ({ [key]: inner }), neighbour);
        await scenarioOf(mage("sleep", { policy: undefined }), orc(), { rules });
      }
    }
  });
});

describe("a sheet that cannot be right", () => {
  it.each([
    [hero({ class: "figther" }), /Did you mean "fighter"/],
    [hero({ weapons: ["sord"] }), /Did you mean "sword"/],
    [hero({ armour: "constructor" }), /unknown armour/],
    [hero({ class: "elf", level: 11 }), /highest level of the class elf is 10.*attack_rank/],
    [hero({ attack_rank: "D" }), /only a demihuman/],
    [hero({ hd: 2 }), /follow from its level/],
    [hero({ spells: ["sleep"] }), /casts no spells/],
    [mage("bless"), /not on the magic_user list/],
    [mage("fireball", { level: 4 }), /memorises no third-level spells, and this lists 1/],
    [mage("sleep", { level: 1, spells: ["sleep", "shield"] }), /memorises 1 first-level spell, and this lists 2/],
    [mage("hold_person", { level: 4 }), /no third-level/],
    [orc({ hd: "4d" }), /is not Hit Dice/],
    [orc({ save_as: "X3" }), /is not a class and level/],
    [orc({ attacks: [{ damage: "1d3", on_hit: "paralyse" }] }), /Did you mean "paralysis"/],
    [{ name: "Nobody" }, /give a class, hd or hp/],
    [hero({ policy: [{ do: "attack", spell: "sleep" }] }), /"spell" means nothing for attack. It goes with cast/],
    [hero({ policy: [{ do: "attack", target: "self" }] }), /attack is aimed at an enemy/],
    [hero({ policy: [{ do: "cast", spell: "cure_light_wounds", target: "nearest" }] }), /aimed at an ally/],
    [hero({ policy: [{ do: "attack", when: "has_spell(slep)" }] }), /Did you mean "sleep"/],
  ])("is refused: %j", async (sheet, message) => {
    await expect(scenarioOf(sheet, dummy())).rejects.toThrow(message);
  });

  it("takes spells above level 14 on trust", async () => {
    const spells = Array(12).fill("fireball");
    await expect(scenarioOf(mage("sleep", { level: 15, spells }), dummy())).resolves.toBeDefined();
    await expect(scenarioOf(mage("sleep", { level: 14, spells }), dummy())).rejects.toThrow(/memorises 4/);
  });

  it("refuses a side that does not exist", async () => {
    await expect(scenarioOf(hero(), orc(), { surprise: "thm" })).rejects.toThrow(/Did you mean "them"/);
    await expect(scenarioOf(hero(), orc(), { evade: ["party"] })).rejects.toThrow(/unknown side/);
  });
});
