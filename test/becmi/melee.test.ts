import { describe, expect, it } from "vitest";
import { solve } from "../../src/index.js";
import { dummy, hero, orc, scenarioOf, THEY_GO, TIE, table, WE_GO } from "./table.js";

describe("an attack", () => {
  it("adds Strength and magic to the roll and the damage, and says how", async () => {
    const fight = await table(hero({ abilities: { str: 16 }, attack_bonus: 1, damage_bonus: 1 }), dummy({ ac: 6 }));
    expect(fight.round(WE_GO, 9).hp("Dummy")).toBe(20);
    expect(fight.round(WE_GO, 10, 4).text()).toEqual([
      "Initiative: us 6, them 1. First to act: us.",
      "Hero attacks (policy entry 1: attack).",
      "Hero's sword at Dummy: needs 10 (13 against AC 6, +2 Strength +1 magic), rolls 10: hit.",
      "Dummy takes 7 (4 on 1d6 +2 Strength +1 magic): hp 20 to 13.",
      "Dummy waits (policy entry 1: wait).",
    ]);
  });

  it("always hits on a natural 20, and misses on a natural 1", async () => {
    expect((await table(hero(), dummy({ ac: -20 }))).round(WE_GO, 20, 3).hp("Dummy")).toBe(17);
    expect((await table(hero({ attack_bonus: 30 }), dummy())).round(WE_GO, 1).hp("Dummy")).toBe(20);
  });

  it("deals at least the minimum, and never heals", async () => {
    const feeble = hero({ abilities: { str: 3 } });
    expect((await table(feeble, dummy())).round(WE_GO, 19, 1).hp("Dummy")).toBe(19);
    expect(
      (await table(feeble, dummy(), { rules: { attack: { min_damage: 0 } } })).round(WE_GO, 19, 1).hp("Dummy"),
    ).toBe(20);
  });

  it.each([
    ["none", [20, 2], 3],
    ["double_dice", [20, 2, 5], 8],
    ["double_dice", [19, 2], 3],
    ["max_damage", [20, 2], 7],
  ])("under criticals: %s, %j deals %i", async (criticals, rolls, damage) => {
    const fight = await table(hero({ weapons: ["bastard_sword"] }), dummy(), { rules: { attack: { criticals } } });
    expect(fight.round(WE_GO, ...rolls).hp("Dummy")).toBe(20 - damage);
  });

  it("deals extra damage to a very easy target only under that option", async () => {
    const master = hero({ thac0: 2 });
    expect((await table(master, dummy())).round(WE_GO, 2, 1).hp("Dummy")).toBe(19);
    expect(
      (await table(master, dummy(), { rules: { attack: { extra_damage: true } } })).round(WE_GO, 2, 1).hp("Dummy"),
    ).toBe(16);
  });

  it("goes to the next target when its own has dropped", async () => {
    const them = [dummy({ hp: 2 }), dummy({ name: "Middle", hp: 5 }), dummy({ name: "Stout" })];
    const fight = await table(orc({ attacks: [2, 2], target: "weakest" }), them);
    expect(fight.round(WE_GO, 10, 10).facts("attack", "target")).toEqual(["Dummy", "Middle"]);
  });

  it("settles equal targets, and who strikes first, by lot", async () => {
    const fight = await table([hero({ target: "strongest" }), hero({ name: "Second" })], dummy({ count: 2 }));
    fight.round(WE_GO, 2, 2, 1, 1, 1);
    expect(fight.actions().slice(0, 2)).toEqual(["Second attack", "Hero attack"]);
    expect(fight.facts("attack", "target")).toEqual(["Dummy 1", "Dummy 2"]);
  });

  it("finds no shield on one who holds a two-handed weapon", async () => {
    const both = hero({ shield: true, weapons: ["short_bow", "sword"] });
    const fight = await table(both, orc(), { distance: 30 });
    expect(fight.round(THEY_GO, 1, 1).needed()[0]).toBe(10);
    expect(fight.round(THEY_GO, 1, 1).needed()[0]).toBe(11);
  });

  it("is harder on a halfling for anything larger than a man", async () => {
    const halfling = hero({ class: "halfling", policy: ["wait"] });
    expect((await table(halfling, orc({ tags: ["large"] }))).round(THEY_GO, 1).needed()).toEqual([12]);
    expect((await table(halfling, orc())).round(THEY_GO, 1).needed()).toEqual([10]);
  });

  it("uses a monster's own knack with weapons", async () => {
    const fight = (await table({ name: "Bugbear", from: "bugbear", hp: 9 }, dummy())).round(WE_GO, 6, 3);
    expect([fight.needed(), fight.hp("Dummy")]).toEqual([[6], 16]);
  });

  it("hugs when both of an owl bear's claws hit", async () => {
    const fight = await table({ name: "Bear", from: "owl_bear", hp: 9 }, dummy({ hp: 50 }));
    expect(fight.round(WE_GO, 19, 1, 19, 1, 5, 5, 1).hp("Dummy")).toBe(38);
    expect(fight.round(WE_GO, 1, 19, 1, 19, 1).hp("Dummy")).toBe(36);
  });

  it("does not hug one whom the second claw has felled, which would kill the unconscious", async () => {
    const bear = { name: "Bear", from: "owl_bear", hp: 9 };
    const fight = await table(bear, hero({ hp: 9, policy: ["wait"] }), { rules: { death: { dead_at: -10 } } });
    fight.round(WE_GO, 19, 1, 19, 8);
    expect([fight.hp("Hero"), fight.counted("rule.hug"), fight.counted("death_rate.Hero")]).toEqual([0, 0, 0]);
  });
});

describe("the fighter options", () => {
  const veteran = (policy: string, sheet = {}) => hero({ level: 9, policy: [policy, "attack"], ...sheet });

  it("give several attacks only against a target that a 2 hits", async () => {
    const lord = hero({ level: 12, attack_bonus: 2 });
    expect((await table(lord, dummy())).round(WE_GO, 1, 1).needed()).toEqual([2, 2]);
    expect((await table(lord, dummy({ ac: 8 }))).round(WE_GO, 1).needed()).toEqual([3]);
    const off = await table(lord, dummy(), { rules: { attack: { fighter_options: false } } });
    expect(off.round(WE_GO, 1).needed()).toEqual([2]);
  });

  it.each([
    [{ level: 36 }, 4],
    [{ class: "dwarf", level: 11 }, 1],
    [{ class: "dwarf", level: 12 }, 2],
    [{ class: "elf", level: 10 }, 1],
    [{ class: "elf", attack_rank: "D" }, 2],
    [{ class: "halfling", attack_rank: "K" }, 3],
  ])("give %j %i attacks", async (sheet, attacks) => {
    const fight = await table(hero({ ...sheet, attack_bonus: 10 }), dummy());
    expect(fight.round(WE_GO, ...Array(attacks).fill(1)).needed()).toHaveLength(attacks);
  });

  it("are not had below level 9", async () => {
    expect((await table(veteran("smash", { level: 8 }), dummy())).round(WE_GO, 1).actions()[0]).toBe("Hero attack");
  });

  it("smash last in the round, at -5, adding the whole Strength score", async () => {
    const fight = (await table(veteran("smash", { abilities: { str: 13 } }), orc())).round(WE_GO, 1, 10, 2);
    expect([fight.facts("attack", "kind"), fight.needed(), fight.hp("Orc")]).toEqual([["melee", "smash"], [10, 10], 4]);
  });

  it("lose the smash of one who is killed first, but not on a tie", async () => {
    const frail = veteran("smash", { hp: 1 });
    expect((await table(frail, orc({ hp: 1 }))).round(WE_GO, 10, 1).ending()).toBe("them");
    expect((await table(frail, orc({ hp: 1 }))).round(TIE, 10, 1, 19, 1).ending()).toBe("draw");
  });

  it("parry blows and thrown weapons, but not arrows", async () => {
    const against = async (enemy: Record<string, unknown>, distance: number) =>
      (await table(veteran("parry"), enemy, { distance })).round(WE_GO, 1).needed();
    expect(await against(orc(), 5)).toEqual([14]);
    expect(await against(orc({ weapons: ["javelin"], policy: ["shoot"] }), 50)).toEqual([14]);
    expect(await against(orc({ weapons: ["sling"], policy: ["shoot"] }), 50)).toEqual([10]);
  });

  it("disarm on a d20 above the victim's Dexterity, and the victim draws its next weapon", async () => {
    const victim = hero({ name: "Victim", abilities: { dex: 13 }, weapons: ["sword", "club"] });
    const fight = await table(veteran("disarm"), victim);
    expect(fight.round(WE_GO, 19, 14, 1).facts("attack", "with")).toEqual(["sword", "sword"]);
    expect(fight.round(WE_GO, 19, 15, 1).facts("attack", "with")).toEqual(["sword", "club"]);
    expect(fight.round(WE_GO, 19, 15, 1).facts("attack", "with")).toEqual(["sword", "unarmed"]);
    expect([fight.hp("Victim"), fight.round(WE_GO, 1, 1).actions()[0]]).toEqual([20, "Hero attack"]);
  });

  it("cannot disarm one whom an ally has just left with bare hands", async () => {
    const victim = hero({ name: "Victim", policy: ["wait"] });
    const fight = (await table({ ...veteran("disarm"), count: 2 }, victim)).round(WE_GO, 1, 19, 20);
    expect([fight.facts("attack", "kind").length, fight.counted("rule.disarmed")]).toEqual([1, 1]);
  });

  it("set a spear, which meets a charge first and for double dice", async () => {
    const pikeman = hero({ weapons: ["spear"], abilities: { str: 13 }, policy: ["set_spear"] });
    const fight = (await table(pikeman, orc({ hp: 9 }), { distance: 40 })).round(WE_GO, 9, 4);
    expect([fight.facts("attack", "kind"), fight.hp("Orc"), fight.ending()]).toEqual([["set_spear"], 0, "us"]);
    const crept = (await table(pikeman, orc(), { distance: 20 })).round(WE_GO, 1);
    expect(crept.facts("attack", "kind")).toEqual(["melee"]);
  });
});

it.each([
  ["a ward that nobody casts", { class: "cleric", level: 3, spells: ["protection_from_evil"] }],
  ["an immunity of one who never comes", { immune: ["weapon"] }],
])("%s does not change whom a blow can fall on", async (_, bystander) => {
  const us = [hero(), hero({ name: "Second", behind: 10 }), hero({ name: "Late", arrives: 9, ...bystander })];
  const ghoul = orc({ tags: ["enchanted"], policy: [{ do: "attack", must_hurt: true }] });
  const damageTo = async (side) => {
    const { metrics } = await solve(await scenarioOf(side, ghoul, { max_rounds: 1 }));
    return metrics["hp_left.Second"].value;
  };
  expect(await damageTo(us)).toBeCloseTo(await damageTo(us.slice(0, 2)), 10);
});
