import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { dummy, hero, orc, scenarioOf, THEY_GO, table, WE_GO } from "./table.js";

const rooms = (second = {}, first = {}) => ({
  fights: [
    { name: "a", ...first },
    { name: "b", ...second },
  ],
});
const first = (sheet = {}) => orc({ name: "First", hp: 1, fight: "a", ...sheet });
const SECOND = dummy({ name: "Second", fight: "b" });
const touch = (on_hit: string, sheet = {}) => first({ attacks: [{ damage: 0, on_hit }], target: "weakest", ...sheet });
const exact = async (us, them, keys = {}) => {
  const { metrics } = await solve(await scenarioOf(us, them, keys));
  return (name: string) => metrics[name].value as number;
};

describe("from one fight to the next", () => {
  it("a full rest gives the product of the two win rates, and none gives less", async () => {
    const [us, foe] = [hero({ hp: 6 }), orc({ hp: 5, morale: 7 })];
    const them = ["a", "b"].map((fight) => ({ ...foe, name: fight, fight }));
    const once = (await exact(us, foe))("win_rate.us");
    expect((await exact(us, them, rooms({ rest: "hp = max_hp" })))("win_rate.us")).toBeCloseTo(once ** 2, 9);
    expect((await exact(us, them, rooms()))("win_rate.us")).toBeLessThan(once ** 2 - 0.02);
  });

  it("hp, ammunition, spells and uses of powers carry over, and a condition ends", async () => {
    const elf = hero({
      ...{ class: "elf", weapons: ["sling"], ammunition: 1, spells: ["shield"], powers: ["once"] },
      policy: ["cast", "use", "shoot"],
    });
    const rules = { powers: { once: { uses: 1, aim: "self", effects: [{ condition: "blessed" }] } } };
    const slinger = first({ weapons: ["sling"], policy: [{ do: "shoot", when: "round == 1" }] });
    const fight = await table(elf, [slinger, SECOND], { ...rooms(), rules, distance: 30 });
    fight.round(THEY_GO, 20, 3).round(WE_GO).round(WE_GO, 20, 1).door();
    expect([fight.hp("Hero"), fight.notes("Hero").filter((note) => note !== "sling")]).toEqual([17, []]);
    expect(fight.round(WE_GO).actions()[0]).toBe("Hero wait");
  });

  it("drained levels stay lost, and healing does not bring their hp back", async () => {
    const fight = await table(hero({ level: 4 }), [touch("energy_drain"), SECOND], rooms({ rest: "hp += 100" }));
    fight.round(THEY_GO, 20, 20, 1).door();
    expect([fight.hp("Hero"), fight.round(WE_GO, 1).needed()]).toEqual([15, [10]]);
  });

  it.each([
    ["poison", "down"],
    ["petrification", "down"],
    ["paralysis", "fighting"],
  ])("after %s, one is %s in the next fight", async (power, status) => {
    const fight = await table([hero(), dummy({ hp: 5 })], [touch(power), SECOND], rooms());
    fight.round(THEY_GO, 20, 1, 20, 1).door();
    expect([fight.status("Dummy"), fight.counted("disabled_rate.Dummy")]).toEqual([status, 0]);
  });

  it("one who fled is back, with its morale afresh", async () => {
    const us = [hero(), dummy({ name: "Porter", morale: 2, behind: 50 }), dummy({ hp: 1 })];
    const them = [
      first({ hp: 2, target: "weakest", attacks: [1] }),
      dummy({ name: "Second", fight: "b", hp: 1 }),
      dummy({ name: "Third", fight: "b", behind: 50 }),
    ];
    const fight = await table(us, them, rooms());
    expect(fight.round(THEY_GO, 20, 6, 6, 1).status("Porter")).toBe("fled");
    fight.round(WE_GO, 20, 6).door();
    expect([fight.status("Porter"), fight.status("Dummy")]).toEqual(["fighting", "down"]);
    expect(fight.round(WE_GO, 20, 6).facts("morale", "score")).toEqual([]);
    expect(fight.round(WE_GO, 1, 1).facts("morale", "causes")).toEqual([["first_death"]]);
  });

  it("a cleric who failed may try again", async () => {
    const cleric = hero({ class: "cleric", policy: ["turn_undead", "attack"] });
    const them = [first({ turned_as: 1, policy: ["wait"] }), { ...SECOND, turned_as: 1 }];
    const fight = (await table(cleric, them, rooms())).round(WE_GO, 1, 1).round(WE_GO, 20, 1).door();
    expect(fight.round(WE_GO, 6, 6, 1, 1).ending()).toBe("us");
  });
});

it("faces_undead holds only in a fight that lists one", async () => {
  const us = hero({ policy: [{ do: "wait", when: "faces_undead" }, "attack"] });
  const fight = await table(us, [first({ policy: ["wait"] }), { ...SECOND, tags: ["undead"] }], rooms());
  expect(fight.round(WE_GO, 20, 1).actions()).toEqual(["Hero attack"]);
  expect(fight.door().round(WE_GO).actions()[0]).toBe("Hero wait");
});

describe("healing before a fight", () => {
  const party = [
    hero({ wounds: 10 }),
    dummy({ name: "Frail", hp: 8, wounds: 5 }),
    dummy({ name: "Grazed", hp: 5, wounds: 4 }),
    dummy({
      name: "Cleric",
      class: "cleric",
      hd: undefined,
      level: 3,
      spells: ["cure_light_wounds", "cure_light_wounds"],
    }),
  ];
  const hp = (fight) => ["Hero", "Frail", "Grazed"].map(fight.hp);
  const cleared = async (keys) =>
    (await table(party, [first({ policy: ["wait"] }), SECOND], rooms(keys))).round(WE_GO, 20, 1);

  it("goes to the worst off of those who have lost the spell's mean, and then comes the rest", async () => {
    const fight = (await cleared({ rest: "hp += 1" })).door(1, 4);
    expect([hp(fight), fight.counted("spells_used.Cleric")]).toEqual([[16, 6, 2], 2]);
  });

  it("is cast first by one of the healers, drawn by lot", async () => {
    const healers = [hero({ wounds: 5 }), party[3], { ...party[3], name: "Other" }];
    const casts = async (lot) => {
      const fight = await table(healers, [first({ policy: ["wait"] }), SECOND], rooms());
      fight.round(WE_GO, 20, 1).door(lot, 4);
      return ["Cleric", "Other"].map((name) => fight.counted(`spells_used.${name}`));
    };
    expect([await casts(1), await casts(2)]).toEqual([
      [1, 0],
      [0, 1],
    ]);
  });

  it("is left out with healing: false", async () => {
    expect(hp((await cleared({ healing: false })).door())).toEqual([10, 3, 1]);
  });
});

describe("who comes", () => {
  it("one who arrives is not touched before, and its side has not lost", async () => {
    const fight = await table(hero(), [orc({ hp: 1 }), orc({ name: "Late", arrives: "1d3+1" })], {}, [2]);
    expect([fight.round(WE_GO, 20, 1).ending(), fight.round(WE_GO).status("Late")]).toEqual(["none", "waiting"]);
    expect(fight.round(THEY_GO, 1, 1).facts("attack", "target")).toEqual(["Hero", "Late"]);
  });

  it("wounds never leave less than 1", async () => {
    expect((await table(hero({ hp: 3, wounds: "1d6" }), dummy(), {}, [6])).hp("Hero")).toBe(1);
  });

  it("a rolled count is the mean of the fights that it stands for, with the morale of one alone or of a pack", async () => {
    const win = async (count) =>
      (await exact(hero({ hp: 6 }), { name: "Wolf", from: "wolf", hp: 5, count }))("win_rate.us");
    expect(await win("1d2")).toBeCloseTo(((await win(1)) + (await win(2))) / 2, 9);
  });
});
