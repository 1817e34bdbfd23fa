import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { run } from "../../src/simulate/run.js";
import { becmi } from "../../src/systems/becmi/system.js";
import { dummy, hero, mage, orc, scenarioOf, THEY_GO, TIE, table, WE_GO } from "./table.js";

const monster = (from: string, sheet = {}) => ({ name: "M", from, hp: 20, ...sheet });
const cleric = (level: number, sheet = {}) => hero({ class: "cleric", level, policy: ["turn_undead"], ...sheet });
const undead = (turned_as: number, sheet = {}) => dummy({ turned_as, ...sheet });
const exact = async (us, them, keys = {}) => {
  const { metrics } = await solve(await scenarioOf(us, them, keys));
  return (name: string) => metrics[name].value;
};

it("the solver keeps the max_hp of one who strikes from 0 hp, on tied initiative", async () => {
  const rules = { traits: { heavy: { on_hit: "damage = max_hp" } } };
  const dealt = async (hp) =>
    (await exact(hero({ hp, traits: ["heavy"] }), orc({ attacks: [100] }), { max_rounds: 1, rules }))(
      "damage_dealt.Hero",
    );
  expect(await dealt("2d6")).toBeCloseTo(await dealt(7), 10);
});

describe("turning undead", () => {
  it.each([
    ["skeleton", 21],
    ["zombie", 10],
    ["ghoul", 3],
    ["wight", 0],
  ])("a first-level cleric's preset turns a %s on the first try %d times in 36", async (from, times) => {
    const value = await exact(cleric(1, { policy: undefined }), monster(from, { policy: ["wait"] }), { max_rounds: 1 });
    expect(value("fled_rate.M")).toBeCloseTo(times / 36, 12);
  });

  it.each([
    [2, 1, "fled"],
    [3, 1, "fled"],
    [4, 1, "down"],
    [9, 8, "fled"],
    [12, 8, "fled"],
    [13, 8, "down"],
  ])("a cleric of level %d needs no roll against row %d: %s", async (level, row, fate) => {
    expect((await table(cleric(level), undead(row))).round(WE_GO, 1, 1).status("Dummy")).toBe(fate);
  });

  it.each([
    [10, 2],
    [11, 3],
    [24, 3],
    [25, 4],
  ])("at level %d it destroys %dd6 Hit Dice of skeletons", async (level, dice) => {
    expect((await table(cleric(level), undead(1))).round(WE_GO, ...Array(dice).fill(1)).ending()).toBe("us");
  });

  it("affects the Hit Dice rolled, at least one monster, and only the target's kind", async () => {
    const zombies = undead(2, { hd: 2, count: 4 });
    const value = await exact(cleric(3), [zombies, dummy({ name: "Ghost", turned_as: 9 })], { max_rounds: 1 });
    // 2d6 of 2-3 turn one, 4-5 two, 6-7 three, and more all four.
    expect(value("fled_rate.Dummy")).toBeCloseTo((3 + 2 * 7 + 3 * 11 + 4 * 15) / 36 / 4, 12);
    expect(value("fled_rate.Ghost")).toBe(0);
    expect((await table(cleric(2), undead(1, { hd: 9 }))).round(WE_GO, 1, 1).ending()).toBe("us");
  });

  it("after a failure tries another kind, and never that one again", async () => {
    const fight = await table(cleric(1, { policy: [{ do: "turn_undead", target: "weakest" }] }), [
      undead(1, { hp: 1 }),
      undead(2, { name: "Zombie" }),
    ]);
    expect(fight.round(WE_GO, 1, 1).facts("action", "target")[0]).toBe("Dummy");
    expect(fight.round(WE_GO, 1, 1).facts("action", "target")[0]).toBe("Zombie");
    expect(fight.round(WE_GO).actions()[0]).toBe("Hero wait");
  });

  it("goes by whole Hit Dice without turned_as, and is only a cleric's", async () => {
    const ghost = dummy({ hd: "2+3", tags: ["undead"] });
    expect((await exact(cleric(1), ghost))("win_rate.us")).toBeCloseTo(10 / 36, 12);
    expect((await exact(cleric(9, { class: "fighter" }), ghost))("win_rate.us")).toBe(0);
  });
});

describe("a backstab", () => {
  const thief = (sheet = {}) => hero({ class: "thief", abilities: { str: 6 }, ...sheet });

  it("is at +4 on the surprised, and doubles the dice before modifiers", async () => {
    const fight = await table(thief({ weapons: ["bastard_sword"] }), dummy(), { surprise: "them" });
    expect([fight.round(7, 3).needed(), fight.hp("Dummy")]).toEqual([[7], 20 - (2 * 3 + 1 - 1)]);
    expect(fight.round(WE_GO, 1).needed()).toEqual([11]);
  });

  it("is the first attack of one who is unnoticed", async () => {
    const fight = await table(thief({ unnoticed: true }), dummy());
    expect([fight.round(WE_GO, 7, 1).needed(), fight.hp("Dummy")]).toEqual([[7], 19]);
    expect(fight.round(WE_GO, 1).needed()).toEqual([11]);
  });

  it.each([
    [{ weapons: ["staff"] }, 5, 11],
    [{ weapons: [] }, 5, 11],
    [{ class: "cleric" }, 5, 11],
    [{ weapons: ["dagger"], policy: ["shoot"] }, 20, 10],
  ])("is not made by %j", async (sheet, distance, needed) => {
    expect((await table(thief(sheet), dummy(), { surprise: "them", distance })).round(1).needed()).toEqual([needed]);
  });
});

it("a caster who is caught in its own fireball counts as friendly fire", async () => {
  const caster = { name: "Mage", class: "magic_user", level: 5, hp: 20, spells: ["fireball"], policy: ["cast"] };
  const scenario = await scenarioOf(caster, dummy(), { trials: 50, max_rounds: 1 });
  expect((await run(scenario)).metrics["rule.friendly_fire"].value).toBe(1);
});

describe("flasks", () => {
  const thrower = (flask: string) => hero({ weapons: [flask], abilities: { str: 18 }, policy: ["shoot"] });

  it.each([WE_GO, THEY_GO, TIE])("oil burns again in the next round, and no more (initiative %d)", async (first) => {
    const fight = await table(thrower("oil"), dummy(), { distance: 30 });
    expect(fight.round(first, 10, 4).hp("Dummy")).toBe(16);
    expect(fight.round(WE_GO, 7).hp("Dummy")).toBe(9);
    expect(fight.round(WE_GO).hp("Dummy")).toBe(9);
    expect([fight.counted("damage_dealt.Hero"), fight.counted("rule.friendly_fire")]).toEqual([11, 0]);
  });

  it("holy water harms only the undead, even those that need magic", async () => {
    const wight = monster("wight", { policy: ["wait"] });
    expect((await table(thrower("holy_water"), wight, { distance: 10 })).round(WE_GO, 20, 6).hp("M")).toBe(14);
    expect((await table(thrower("holy_water"), dummy(), { distance: 10 })).round(WE_GO, 20).hp("Dummy")).toBe(20);
  });

  it("are no weapon in melee, and reach 50 feet", async () => {
    const fight = await table(hero({ weapons: ["oil"], policy: undefined }), dummy());
    expect(fight.round(WE_GO, 1).facts("attack", "with")).toEqual(["unarmed"]);
    expect((await table(thrower("oil"), dummy(), { distance: 51 })).round(WE_GO).actions()[0]).toBe("Hero wait");
  });
});

describe("defences", () => {
  it.each([
    [{ resists: ["weapon"] }, 18],
    [{ vulnerable: ["weapon"] }, 10],
    [{ immune: ["weapon"] }, 20],
    [{ immune: ["fire"] }, 15],
  ])("%j leave %d hp after a blow of 5", async (sheet, hp) => {
    expect((await table(hero(), dummy(sheet))).round(WE_GO, 10, 5).hp("Dummy")).toBe(hp);
  });

  it("halve a spell after its save, and keep a caster from wasting it", async () => {
    const fight = await table(mage("fireball"), dummy({ resists: ["fire"] }), { distance: 50 });
    expect(fight.round(WE_GO, 3, 3, 3, 3, 3, 20).hp("Dummy")).toBe(17);
    const immune = await table(mage("fireball"), dummy({ immune: ["fire"] }), { distance: 50 });
    expect(immune.round(WE_GO).actions()[0]).toBe("Mage wait");
  });

  it.each(["paralysed", "paralysis"])("immune: [%s] stops the condition, whatever brings it", async (name) => {
    const rules = { traits: { numbs: { on_hit: "target.paralysed = true" } } };
    const attacker = orc({ attacks: [{ damage: 1, on_hit: "strong_paralysis" }], traits: ["numbs"] });
    const fight = await table(attacker, dummy({ immune: [name] }), { rules });
    expect([fight.round(WE_GO, 10).ending(), fight.notes("Dummy")]).toEqual(["none", []]);
  });

  it.each([
    [{}, ["silver", "magic"], false],
    [{ weapons: ["silver_dagger"] }, ["silver", "magic"], true],
    [{ silver: true }, ["silver"], true],
    [{ silver: true }, ["magic"], false],
    [{ attack_bonus: 1 }, ["magic"], true],
    [{ weapons: ["blade"] }, ["magic"], true],
    [{ damage_bonus: 1 }, ["magic"], false],
  ])("%j against hit_only_by %j harms: %s", async (sheet, hit_only_by, harms) => {
    const rules = { weapons: { blade: { damage: 1, attack_bonus: 1 } } };
    const value = await exact(hero(sheet), dummy({ hit_only_by }), { rules, max_rounds: 1 });
    expect(Number(value("damage_dealt.Hero")) > 0).toBe(harms);
  });

  it("a slip in a name is refused", async () => {
    await expect(scenarioOf(hero(), dummy({ immune: ["fier"] }))).rejects.toThrow(/Did you mean "fire"/);
  });

  it("a wraith takes half from silver, and all from magic", async () => {
    const wraith = monster("wraith", { policy: ["wait"], morale: 12 });
    expect((await table(hero({ silver: true }), wraith)).round(WE_GO, 20, 5).hp("M")).toBe(18);
    expect((await table(hero({ silver: true, attack_bonus: 1 }), wraith)).round(WE_GO, 20, 5).hp("M")).toBe(15);
  });
});

describe.each(Object.keys(becmi.presets))("the preset %s", (policy) => {
  const proof = dummy({ hit_only_by: ["silver"] });

  it("strikes one whom it can hurt, with a weapon that can", async () => {
    const value = await exact(hero({ policy }), [proof, dummy({ name: "Soft" })], { max_rounds: 1 });
    expect(value("damage_dealt.Hero")).toBeCloseTo(0.55 * 3.5, 12);
    const armed = await table(hero({ policy, weapons: ["sword", "silver_dagger"] }), proof);
    expect(armed.round(WE_GO, 1).facts("attack", "with")).toEqual(["silver_dagger"]);
  });

  it("runs if nobody on its side can hurt the enemy", async () => {
    const fight = await table(hero({ policy, weapons: ["sword", "sling"] }), proof, { distance: 30 });
    expect(fight.round(WE_GO).status("Hero")).toBe("fled");
  });
});

it("in a corridor, one who can do no harm gives way to one who can", async () => {
  const us = [hero({ policy: undefined }), hero({ name: "Knight", policy: undefined, silver: true, behind: 5 })];
  const { metrics } = await run(
    await scenarioOf(us, orc({ hit_only_by: ["silver"], attacks: [0] }), { frontage: 1, trials: 50 }),
  );
  expect([metrics["win_rate.us"].value, metrics["hit_rate.Hero"].value]).toEqual([1, null]);
});

describe("monsters' attacks", () => {
  it("one without damage deals none, not even the minimum", async () => {
    const fight = await table(dummy(), orc({ attacks: [{ damage: 0, on_hit: "paralysis" }], damage_bonus: 2 }));
    expect([fight.round(THEY_GO, 10, 1).ending(), fight.hp("Dummy")]).toEqual(["them", 20]);
  });

  it("a drain takes a level's hp, attack value and saves, and the last level kills", async () => {
    const fight = await table(hero({ level: 4, hp: 22 }), monster("wight"));
    expect([fight.round(THEY_GO, 20, 1).needed()[1], fight.hp("Hero")]).toEqual([14, 17]);
    expect(fight.fight.members[0].maxHp).toBe(17);
    fight.round(THEY_GO, 20, 1).round(THEY_GO, 20, 1);
    expect([fight.hp("Hero"), fight.round(THEY_GO, 20).counted("death_rate.Hero")]).toEqual([6, 1]);
    const both = orc({ attacks: ["energy_drain", "paralysis"].map((on_hit) => ({ damage: 0, on_hit })) });
    const saver = await table(hero({ level: 4, policy: ["wait"] }), both);
    expect(saver.round(THEY_GO, 20, 20, 20).facts("save", "needed")).toEqual([14]);
  });

  it("a spectre drains two levels", async () => {
    const fight = await table(hero({ level: 2, hp: 50 }), monster("spectre"));
    expect(fight.round(THEY_GO, 20, 1).ending()).toBe("them");
  });

  it("an attached bite stays on its victim, and needs no roll", async () => {
    const fight = await table(
      [dummy({ hp: 4 }), dummy({ name: "Other", hp: 5 })],
      monster("stirge", { target: "strongest" }),
    );
    expect(fight.round(THEY_GO, 10, 2).hp("Other")).toBe(3);
    expect(fight.round(THEY_GO, 3).status("Other")).toBe("down");
    expect(fight.round(THEY_GO, 1).facts("attack", "target")).toEqual(["Dummy"]);
  });

  it("a gaze is met once, and then all look away", async () => {
    const fight = await table(hero(), monster("basilisk", { ac: 9, morale: 12 }));
    expect(fight.round(WE_GO, 1, 14, 1).needed()).toEqual([10, 2]);
    expect(fight.round(WE_GO, 1, 1).needed()).toEqual([14, 2]);
    const stone = (await table(hero(), monster("medusa"))).round(THEY_GO, 13);
    expect([stone.ending(), stone.counted("death_rate.Hero")]).toEqual(["them", 1]);
  });

  it("only the surprised meet it from afar", async () => {
    const medusa = monster("medusa", { policy: ["wait"] });
    expect((await table(dummy(), medusa, { distance: 50 })).round(THEY_GO).ending()).toBe("none");
    expect((await table(dummy(), medusa, { distance: 50, surprise: "us" })).round(1).ending()).toBe("them");
  });

  it("a song calls for one save, and its charm ends with the singer", async () => {
    const harpies = monster("harpy", { count: 2, policy: ["wait"] });
    expect((await exact(dummy(), harpies, { max_rounds: 3 }))("win_rate.them")).toBeCloseTo(15 / 20, 12);
    const us = [hero({ tags: ["undead"] }), dummy()];
    const fight = await table(us, [
      monster("harpy", { hp: 1, ac: 9, policy: ["wait"] }),
      dummy({ name: "Far", behind: 50 }),
    ]);
    expect(fight.round(THEY_GO, 1, 1, 1).notes("Dummy")).toContain("charmed");
    expect(fight.round(WE_GO, 10, 1).notes("Dummy")).not.toContain("charmed");
  });

  it("a singer who dies of poison after the fight frees the charmed, but too late if its side has won", async () => {
    const singer = monster("harpy", { conditions: ["poisoned"], policy: ["wait"] });
    const band = [singer, dummy({ name: "Ally" })];
    const keys = { max_rounds: 1 };
    const [listedFirst, listedSecond] = [await exact(dummy(), band, keys), await exact(band, dummy(), keys)];
    const charmed = expect.closeTo(15 / 20, 12);
    expect([listedFirst("win_rate.us"), listedFirst("win_rate.them")]).toEqual([0, charmed]);
    expect([listedSecond("win_rate.them"), listedSecond("win_rate.us")]).toEqual([0, charmed]);
    expect((await exact(dummy(), singer, keys))("win_rate.us")).toEqual(charmed);
    expect((await exact(singer, dummy(), keys))("win_rate.them")).toEqual(charmed);
  });

  it("the swallowed take damage each round, strike from inside, and are freed when it dies", async () => {
    const fight = await table(hero({ hp: 30 }), monster("caecilia", { hp: 6, morale: 12 }));
    expect(fight.round(THEY_GO, 18, 1, 1).needed()).toEqual([5, 13]);
    expect(fight.round(THEY_GO, 19, 1, 1).needed()).toEqual([5, 16]);
    expect([fight.round(THEY_GO, 8, 16, 6).needed(), fight.hp("Hero"), fight.ending()]).toEqual([[16], 20, "us"]);
  });

  it("a worm swallows on four more than it needs, and nothing large", async () => {
    const worm = monster("purple_worm", { attacks: [{ damage: 1, swallow: 1, swallow_by: 4 }], thac0: 19 });
    for (const [face, tags, notes] of [
      [13, [], []],
      [14, [], ["swallowed"]],
      [20, ["large"], []],
    ]) {
      expect((await table(dummy({ tags }), worm)).round(THEY_GO, face).notes("Dummy")).toEqual(notes);
    }
  });

  it.each([
    [11, 12],
    [12, 10],
  ])("a stench calls for one save: after a %d, blows need %d", async (save, needed) => {
    const fight = await table(hero(), monster("troglodyte", { ac: 9, policy: ["wait"] }));
    expect([fight.round(WE_GO, save, 1).needed(), fight.round(WE_GO, 1).needed()]).toEqual([[needed], [needed]]);
  });

  it("the sight of a mummy holds those who fail their save", async () => {
    const value = await exact(dummy(), monster("mummy", { policy: ["wait"] }), { max_rounds: 2 });
    expect(value("win_rate.them")).toBeCloseTo(13 / 20, 12);
  });
});

describe("rules that a scenario does not use", () => {
  it("stay out of its metrics, the rules that it rests on, its state and its tactics", async () => {
    const us = ["cleric", "thief"].map((name) => hero({ name, class: name, policy: undefined }));
    const scenario = await scenarioOf(us, { from: "orc", count: 2 }, { trials: 20 });
    const { metrics, rules_used } = await run(scenario);
    const { traits, tables, numbers, counters } = becmi.rules.defaults;
    const ours = Object.keys({ ...traits, ...tables, ...numbers, ...counters, turn_undead: 0 }).filter(
      (name) => name !== "hug" && name !== "regeneration",
    );
    const found = JSON.stringify([
      Object.keys(metrics).filter((name) => name.startsWith("rule.")),
      rules_used,
      becmi.repertoire(scenario, 0),
    ]);
    expect(ours.filter((name) => new RegExp(`\\b${name}\\b`).test(found))).toEqual([]);
    expect((await table(us, orc())).fight.members[0].counters).toEqual([]);
  });

  it("give way to a stored file's own of the same name", async () => {
    const rules = {
      bestiary: { wight: { hd: 1, ac: 9, attacks: [{ damage: 1, on_hit: "energy_drain" }] } },
      powers: { energy_drain: { effects: [{ condition: "surprised" }] } },
      conditions: { surprised: { attack: -1 }, charmed: { attack: 5 }, outmatched: { attack: 2 } },
      weapons: { oil: { damage: 3 } },
    };
    const us = hero({ weapons: ["oil"], conditions: ["charmed"], policy: [{ do: "attack", when: "surprised" }] });
    const fight = await table(us, monster("wight"), { rules });
    expect([fight.round(THEY_GO, 10, 6).needed(), fight.hp("Hero"), fight.hp("M")]).toEqual([[10, 6], 19, 17]);
    const { warnings } = await run(await scenarioOf(us, monster("wight"), { rules, trials: 5 }));
    expect(warnings.filter(({ message }) => /replaces the game's own/.test(message))).toHaveLength(3);
  });
});
