import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { dummy, hero, mage, orc, scenarioOf, THEY_GO, TIE, table, WE_GO } from "./table.js";

const priest = (spell: string, sheet = {}) => mage(spell, { name: "Priest", class: "cleric", ...sheet });
const monster = (from: string, sheet = {}) => ({ name: "Monster", from, hp: 20, morale: 12, ...sheet });
const idle = (sheet = {}) => hero({ policy: ["wait"], ...sheet });
const APART = { distance: 60 };

describe("casting", () => {
  it("spends the spell", async () => {
    const fight = await table(mage("magic_missile"), dummy(), APART);
    expect(fight.round(WE_GO, 3).round(WE_GO).actions()[0]).toBe("Mage wait");
    expect([fight.hp("Dummy"), fight.counted("spells_used.Mage")]).toEqual([16, 1]);
  });

  it("needs the target in range", async () => {
    expect((await table(mage("magic_missile"), dummy(), { distance: 151 })).round(WE_GO).actions()[0]).toBe(
      "Mage wait",
    );
  });

  it("is barred to one who was hurt earlier in the round, who keeps the spell", async () => {
    const fight = (await table(mage("magic_missile"), orc())).round(THEY_GO, 10, 1);
    expect([fight.actions()[1], fight.counted("rule.spell_disrupted")]).toEqual(["Mage wait", 1]);
    expect(fight.round(WE_GO, 1, 1).hp("Orc")).toBe(18);
  });

  it("is not barred by a wound from the end of the round before", async () => {
    const rules = { traits: { smoke: { everyone: true, on_round_end: "hp -= 1" } } };
    const fight = await table(mage("magic_missile", { policy: [{ do: "cast", when: "round == 2" }] }), dummy(), {
      rules,
    });
    expect(fight.round(WE_GO).round(WE_GO, 3).counted("spells_used.Mage")).toBe(1);
  });

  it("strikes those in an area in an order drawn by lot, where they can strike back", async () => {
    const rules = { traits: { curse: { on_hurt: "target.hp = 0" } } };
    const cursed = ["B", "C"].map((name) => dummy({ name, hp: 500, traits: ["curse"] }));
    const { metrics } = await solve(await scenarioOf(mage("fireball"), cursed, { ...APART, rules }));
    expect([metrics["damage_dealt.B"].value, metrics["damage_dealt.C"].value]).toEqual(
      [10, 10].map((hp) => expect.closeTo(hp, 9)),
    );
  });

  it("can be made to lose the spell, or to ignore wounds", async () => {
    const hurt = async (spells: object) => table(mage("magic_missile"), orc(), { rules: { spells } });
    const lost = (await hurt({ disruption_spends_spell: true })).round(THEY_GO, 10, 1).round(WE_GO, 1);
    expect([lost.hp("Orc"), lost.counted("spells_used.Mage")]).toEqual([20, 1]);
    expect((await hurt({ disruption: false })).round(THEY_GO, 10, 1, 1).hp("Orc")).toBe(18);
  });

  it("is not disrupted on a tie", async () => {
    const sniper = orc({ weapons: ["sling"], policy: ["shoot"] });
    expect((await table(mage("magic_missile"), sniper, APART)).round(TIE, 19, 1, 1).hp("Orc")).toBe(18);
  });
});

describe("the spells", () => {
  it("magic missile: three at level 6, moving on when a target drops", async () => {
    const fight = await table(mage("magic_missile", { level: 6, target: "weakest" }), [
      dummy({ hp: 2 }),
      dummy({ name: "Next" }),
    ]);
    expect([fight.round(WE_GO, 1, 2, 3).status("Dummy"), fight.hp("Next")]).toEqual(["down", 13]);
  });

  it("sleep: 2d8 Hit Dice, the weakest first, none above 4+1 and no undead", async () => {
    const them = [
      dummy({ name: "Ogre", hd: "4+1" }),
      dummy({ name: "Goblin", hd: "1-1", count: 2 }),
      dummy({ name: "Gnoll", hd: 2 }),
      dummy({ name: "Giant", hd: "4+2" }),
      dummy({ name: "Skeleton", tags: ["undead"] }),
    ];
    const asleep = async (...dice: number[]) => {
      const fight = (await table(mage("sleep"), them, APART)).round(WE_GO, 1, ...dice);
      return fight.fight.members.map(({ name }) => name).filter((name) => fight.notes(name).includes("asleep"));
    };
    expect(await asleep(3, 4)).toEqual(["Goblin 1", "Goblin 2", "Gnoll"]);
    expect(await asleep(8, 8)).toEqual(["Ogre", "Goblin 1", "Goblin 2", "Gnoll"]);
  });

  it("sleep: a side that is all asleep has lost, and is down but not dead", async () => {
    const fight = (await table(mage("sleep"), orc())).round(WE_GO, 1, 1);
    expect([fight.ending(), fight.status("Orc"), fight.hp("Orc")]).toEqual(["us", "down", 20]);
    expect(["death_rate.Orc", "disabled_rate.Orc"].map(fight.counted)).toEqual([0, 1]);
  });

  it("sleep: sleepers are left for last, or else killed by one blow at +4", async () => {
    const them = [dummy(), dummy({ name: "Awake", hd: 9 })];
    const us = mage("sleep", { level: 1, weapons: ["dagger"], policy: ["cast", "attack"] });
    const spared = (await table(us, them)).round(WE_GO, 1, 1).round(WE_GO, 1);
    expect(spared.facts("attack", "target")).toEqual(["Awake"]);
    const slain = await table(us, them, { rules: { attack: { helpless_targets: "any" } } });
    slain.round(WE_GO, 1, 1).round(WE_GO, 1, 6, 1);
    expect([slain.needed(), slain.counted("death_rate.Dummy")]).toEqual([[6], 1]);
  });

  it("sleep: damage wakes a sleeper", async () => {
    const us = mage("sleep", { spells: ["sleep", "fireball"], policy: [{ do: "cast", spell: "sleep" }, "cast"] });
    const fight = await table(us, [dummy(), dummy({ name: "Awake", hd: 9 })], APART);
    expect(fight.round(WE_GO, 1, 1).notes("Dummy")).toEqual(["asleep"]);
    expect(fight.round(WE_GO, 1, 1, 1, 1, 1, 1, 1).notes("Dummy")).toEqual([]);
  });

  it("shield: AC 4, AC 2 against missiles, and a save against each magic missile", async () => {
    expect((await table(mage("shield"), orc())).round(WE_GO, 1).needed()).toEqual([15]);
    const sniper = orc({ weapons: ["sling"], policy: ["shoot"] });
    expect((await table(mage("shield"), sniper, APART)).round(WE_GO, 1).needed()).toEqual([17]);
    const rival = mage("magic_missile", { name: "Rival", level: 6 });
    expect((await table(mage("shield"), rival, APART)).round(WE_GO, 1, 15, 2, 14, 3, 20).hp("Mage")).toBe(17);
  });

  it("cure light wounds: 1d6+1 by touch, up to the maximum", async () => {
    const fight = await table([priest("cure_light_wounds", { behind: 5 }), idle()], orc());
    expect(fight.round(WE_GO, 10, 3).actions()[0]).toBe("Priest wait");
    expect(fight.round(WE_GO, 6, 1).hp("Hero")).toBe(20);
    const far = await table([priest("cure_light_wounds", { behind: 10 }), idle()], orc());
    expect(far.round(THEY_GO, 10, 3).hp("Hero")).toBe(17);
  });

  it("cure light wounds: ends paralysis instead of healing", async () => {
    const ghoul = orc({ attacks: [{ damage: 2, on_hit: "paralysis" }] });
    const fight = (await table([priest("cure_light_wounds", { behind: 5 }), idle()], ghoul)).round(THEY_GO, 10, 1);
    expect([fight.facts("condition", "gained"), fight.hp("Hero")]).toEqual([[true, false], 18]);
  });

  it("protection from evil: -1 to attackers and +1 to saves", async () => {
    const ghoul = orc({ attacks: [{ damage: 2, on_hit: "paralysis" }] });
    const fight = (await table(mage("protection_from_evil"), ghoul)).round(WE_GO, 11, 12);
    expect([fight.needed(), fight.facts("save", "needed"), fight.facts("save", "made")]).toEqual([[11], [12], [true]]);
  });

  it("protection from evil: keeps the enchanted off until the caster attacks", async () => {
    const policy = [{ do: "cast", when: "round == 1" }, "attack"];
    const fight = await table(mage("protection_from_evil", { policy }), orc({ tags: ["enchanted"] }));
    expect(fight.round(WE_GO).actions()).toEqual(["Mage cast", "Orc wait"]);
    expect(fight.round(WE_GO, 1, 1).actions()).toEqual(["Mage attack", "Orc attack"]);
  });

  it("bless: +1 to attack and damage, for allies who are not yet in melee", async () => {
    const us = [
      priest("bless", { behind: 5 }),
      idle(),
      hero({ name: "Second", behind: 10, policy: [{ do: "attack", when: "blessed" }] }),
    ];
    const fight = (await table(us, dummy())).round(WE_GO);
    expect(["Priest", "Hero", "Second"].map((name) => fight.notes(name).includes("blessed"))).toEqual([
      true,
      false,
      true,
    ]);
    expect([fight.round(WE_GO, 9, 3).needed(), fight.hp("Dummy")]).toEqual([[9], 16]);
  });

  it("hold person: up to four humanoids, and -2 to the save of one alone", async () => {
    const man = dummy({ tags: ["humanoid"] });
    const lone = (await table(priest("hold_person"), [man, dummy({ name: "Wolf" })], APART)).round(WE_GO, 17);
    expect([lone.facts("save", "needed"), lone.notes("Dummy")]).toEqual([[18], ["held"]]);
    const crowd = (await table(priest("hold_person"), { ...man, count: 5 }, APART)).round(WE_GO, 1, 1, 16, 16, 16, 16);
    expect(crowd.facts("save", "made")).toEqual([true, true, true, true]);
    expect([crowd.counted("saves_made.Dummy"), crowd.counted("tries.save_rate.Dummy")]).toEqual([4, 4]);
  });

  it("web: holds a man for good, and a giant for two of its turns", async () => {
    expect((await table(mage("web"), orc())).round(WE_GO).ending()).toBe("us");
    const fight = await table(mage("web"), orc({ tags: ["large"] }));
    expect(fight.round(WE_GO).round(THEY_GO).actions()).toEqual(["Mage wait"]);
    expect(fight.round(WE_GO, 1).actions()).toEqual(["Mage wait", "Orc attack"]);
  });

  it("fireball: a die a level within 20 feet, friends included, and half on a save", async () => {
    const us = [mage("fireball", { behind: 16 }), idle({ abilities: { wis: 13 } })];
    const them = [dummy(), dummy({ name: "Edge", behind: 20 }), dummy({ name: "Clear", behind: 21 })];
    const fight = (await table(us, them)).round(WE_GO, 3, 3, 3, 3, 3, 15, 15, 16);
    expect(["Mage", "Hero", "Dummy", "Edge", "Clear"].map(fight.hp)).toEqual([20, 13, 5, 13, 20]);
    expect(fight.counted("damage_dealt.Mage")).toBe(22);
  });

  it("fireball: never more than 20 dice, and halved again for a dwarf of rank G", async () => {
    const dwarf = idle({ class: "dwarf", attack_rank: "G", hp: 50 });
    const fight = await table(mage("fireball", { level: 30 }), dwarf, APART);
    expect(fight.round(WE_GO, ...Array(20).fill(2), 20).hp("Hero")).toBe(40);
  });

  it("lightning bolt: runs on from its target for 60 feet", async () => {
    const them = [dummy(), dummy({ name: "Edge", behind: 60 }), dummy({ name: "Clear", behind: 61 })];
    const fight = (await table(mage("lightning_bolt"), them)).round(WE_GO, 2, 2, 2, 2, 2, 1, 1);
    expect(["Mage", "Dummy", "Edge", "Clear"].map(fight.hp)).toEqual([20, 10, 10, 20]);
  });

  it("haste: doubles movement and attacks", async () => {
    const us = [mage("haste"), hero({ policy: [{ do: "attack", when: "hasted" }] })];
    expect((await table(us, dummy(), { distance: 85 })).round(WE_GO).round(WE_GO, 1, 1).needed()).toHaveLength(2);
  });
});

describe("the powers", () => {
  it("paralysis: a party that is all paralysed has been wiped out", async () => {
    const fight = (await table(idle(), monster("ghoul"))).round(THEY_GO, 1, 1, 19, 1, 13);
    expect([fight.ending(), fight.status("Hero"), fight.counted("disabled_rate.Hero")]).toEqual(["them", "down", 1]);
  });

  it("paralysis: does nothing to an elf", async () => {
    expect((await table(idle({ class: "elf" }), monster("ghoul"))).round(THEY_GO, 1, 1, 19, 1).ending()).toBe("none");
  });

  it("paralysis: lands after a tied round's blows", async () => {
    const ghoul = orc({ hp: 1, attacks: [{ damage: 1, on_hit: "paralysis" }] });
    expect((await table(hero(), ghoul)).round(TIE, 2, 19, 1, 19, 1).ending()).toBe("draw");
  });

  it("paralysis: the enemy steps over the helpless to reach the rest", async () => {
    const ghoul = orc({ attacks: [{ damage: 1, on_hit: "paralysis" }] });
    const fight = (await table([idle(), dummy({ behind: 20 })], ghoul)).round(THEY_GO, 19, 1);
    expect(fight.round(THEY_GO, 1).facts("attack", "target")).toEqual(["Dummy"]);
  });

  it("poison: is saved against at +2, and kills when the fight is over", async () => {
    const fight = await table([hero(), dummy({ behind: 20 })], monster("giant_crab_spider", { hp: 6 }));
    expect(fight.round(THEY_GO, 19, 1, 9, 1).facts("save", "needed")).toEqual([10]);
    expect(fight.status("Hero")).toBe("fighting");
    fight.round(WE_GO, 19, 6);
    expect([fight.ending(), fight.status("Hero"), fight.counted("death_rate.Hero")]).toEqual(["us", "down", 1]);
  });

  it("regeneration: 3 hp a round from three rounds after the wound, but not from fire", async () => {
    const troll = monster("troll", { policy: ["wait"] });
    const us = mage("fireball", { spells: ["fireball", "magic_missile"] });
    const fight = (await table(us, troll, APART)).round(WE_GO, 1, 1, 1, 1, 1, 1).round(WE_GO, 4);
    expect([1, 2, 3, 4, 5].map(() => fight.round(WE_GO).hp("Monster"))).toEqual([10, 10, 13, 15, 15]);
  });

  it("breath: deals the dragon's current hp, first at once and then half the time, three times in all", async () => {
    const fight = await table(hero({ hp: 99, attacks: [4] }), monster("small_red_dragon"));
    expect(fight.round(THEY_GO, 14, 20).hp("Hero")).toBe(79);
    expect(fight.round(THEY_GO, false, 1, 1, 1, 1).actions()[0]).toBe("Monster attack");
    expect(fight.round(THEY_GO, true, 15, 1).hp("Hero")).toBe(71);
    expect(fight.round(THEY_GO, true, 1, 1).round(THEY_GO, 1, 1, 1, 1).actions()[0]).toBe("Monster attack");
  });

  it("breath: on a tie, ignores the damage of that round", async () => {
    const archer = hero({ hp: 99, weapons: ["sling"], policy: ["shoot"] });
    expect((await table(archer, monster("small_white_dragon"), APART)).round(TIE, 20, 4, 1).hp("Hero")).toBe(79);
  });
});
