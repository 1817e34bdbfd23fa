import { describe, expect, it } from "vitest";
import { dummy, hero, orc, THEY_GO, TIE, table, WE_GO } from "./table.js";

const archer = (sheet = {}) =>
  hero({ name: "Archer", weapons: ["short_bow", "sword"], policy: ["shoot", "attack"], ...sheet });

describe("the line of battle", () => {
  it("rolls the distance, and starts members behind their front", async () => {
    const fight = await table(hero({ behind: 10 }), orc(), { distance: "2d6+20" }, [3, 4]);
    expect(fight.feet("Hero", "Orc")).toBe(37);
  });

  it("lets an attacker move its speed and strike, and a runner go three times as far", async () => {
    const runner = hero({ policy: ["attack", "advance"] });
    expect((await table(runner, dummy(), { distance: 45 })).round(WE_GO, 1).actions()[0]).toBe("Hero attack");
    const fight = await table(runner, dummy(), { distance: 171 });
    expect(fight.round(WE_GO).feet("Hero", "Dummy")).toBe(51);
    expect([fight.round(WE_GO).actions()[0], fight.feet("Hero", "Dummy")]).toEqual(["Hero advance", 5]);
  });

  it("has one whose only entry is attack walk up", async () => {
    expect((await table(hero(), dummy(), { distance: 100 })).round(WE_GO).feet("Hero", "Dummy")).toBe(60);
  });

  it("stops an advance where it is told to", async () => {
    const fight = await table(hero({ policy: [{ do: "advance", stop_at: 60 }] }), dummy(), { distance: 100 });
    expect(fight.round(WE_GO).round(WE_GO).feet("Hero", "Dummy")).toBe(60);
  });

  it("has movers who would cross meet in between, by their pace", async () => {
    const us = [hero({ speed: 60, policy: ["advance"] }), dummy({ name: "Post" })];
    const fight = (await table(us, orc({ speed: 30, policy: ["advance"] }), { distance: 95 })).round(TIE);
    expect([fight.feet("Hero", "Orc"), fight.feet("Post", "Orc")]).toEqual([5, 65]);
  });

  it("lets nobody past an enemy who can fight", async () => {
    const fight = await table(
      [dummy({ hp: 6 }), dummy({ name: "Rear", hp: 1, behind: 10 })],
      orc({ target: "weakest" }),
    );
    expect(fight.round(THEY_GO, 10, 6).facts("attack", "target")).toEqual(["Dummy"]);
    expect(fight.round(THEY_GO, 10, 1).ending()).toBe("them");
  });

  it("gives places in a corridor by lot, and refills one that falls free", async () => {
    const fight = await table(hero(), orc({ count: 3, hp: 1 }), { frontage: 1 }, [1, 2]);
    expect(["Orc 1", "Orc 2", "Orc 3"].map((name) => fight.feet("Hero", name))).toEqual([10, 10, 5]);
    expect(fight.round(THEY_GO, 1, 10, 1).actions()).toEqual([
      "Orc 1 wait",
      "Orc 2 wait",
      "Orc 3 attack",
      "Hero attack",
    ]);
    expect(fight.round(THEY_GO, 2, 1, 1).actions()).toEqual(["Orc 1 wait", "Orc 2 attack", "Hero attack"]);
    expect(fight.counted("rule.kept_out_of_melee")).toBe(3);
  });
});

describe("missiles", () => {
  it.each([
    [50, 9],
    [51, 10],
    [100, 10],
    [150, 11],
  ])("at %i feet need %i", async (distance, needed) => {
    expect((await table(archer(), dummy(), { distance })).round(WE_GO, 1).needed()).toEqual([needed]);
  });

  it("cannot be shot out of range, or with an enemy in reach", async () => {
    expect((await table(archer(), dummy(), { distance: 151 })).round(WE_GO).actions()[0]).toBe("Archer attack");
    expect((await table(archer(), dummy())).round(WE_GO, 1).facts("attack", "with")).toEqual(["sword"]);
  });

  it("take Dexterity and cover, and Strength only for the damage of a throw", async () => {
    const strong = { abilities: { str: 16, dex: 18 }, class: "halfling" };
    const shot = (await table(archer(strong), dummy({ cover: 2 }), { distance: 60 })).round(WE_GO, 8, 3);
    expect([shot.needed(), shot.hp("Dummy")]).toEqual([[8], 17]);
    const thrown = await table(archer({ ...strong, weapons: ["javelin"] }), dummy(), { distance: 60 });
    expect(thrown.round(WE_GO, 6, 3).hp("Dummy")).toBe(15);
  });

  it("run out, and a thrown weapon is gone", async () => {
    const fight = await table(archer({ ammunition: 1 }), dummy(), { distance: 100 });
    expect(fight.round(WE_GO, 1).round(WE_GO).actions()[0]).toBe("Archer attack");
    expect([fight.counted("ammunition_used.Archer"), fight.counted("rule.out_of_ammunition")]).toEqual([1, 1]);
    const thrower = await table(archer({ weapons: ["spear"] }), dummy(), { distance: 30 });
    expect(thrower.round(WE_GO, 1).round(WE_GO, 1).facts("attack", "with")).toEqual(["unarmed"]);
  });

  it("leave a last weapon in the hand if the entry says so", async () => {
    const policy = [{ do: "shoot", keep_weapon: true }, "wait"];
    const fight = await table(archer({ weapons: ["dagger", "dagger"], policy }), dummy(), { distance: 30 });
    expect(fight.round(WE_GO, 1).round(WE_GO).actions()[0]).toBe("Archer wait");
  });

  it("throw the lesser weapon and keep the better", async () => {
    const policy = [{ do: "shoot", keep_weapon: true }, "wait"];
    const fight = await table(archer({ weapons: ["spear", "dagger"], policy }), dummy(), { distance: 30 });
    expect(fight.round(WE_GO, 1).facts("attack", "with")).toEqual(["dagger"]);
    expect(fight.round(WE_GO).actions()[0]).toBe("Archer wait");
  });

  it("leave a spear in the hand of one with no ammunition", async () => {
    const fight = await table(archer({ weapons: ["spear"], ammunition: 0 }), dummy(), { distance: 30 });
    expect(fight.round(WE_GO, 1).facts("attack", "kind")).toEqual(["melee"]);
    expect(fight.facts("attack", "with")).toEqual(["spear"]);
  });

  it("come at the weapon's rate: a heavy crossbow every other round, unless with Strength 18", async () => {
    const heavy = await table(archer({ weapons: ["heavy_crossbow"] }), dummy(), { distance: 60 });
    expect(heavy.round(WE_GO, 1).round(WE_GO).round(WE_GO, 1).counted("ammunition_used.Archer")).toBe(2);
    const strong = await table(archer({ weapons: ["heavy_crossbow"], abilities: { str: 18 } }), dummy(), {
      distance: 60,
    });
    expect(strong.round(WE_GO, 1).round(WE_GO, 1).counted("ammunition_used.Archer")).toBe(2);
    const rapid = await table(archer(), dummy(), {
      distance: 60,
      rules: { weapons: { short_bow: { rate_of_fire: 2 } } },
    });
    expect(rapid.round(WE_GO, 1, 1).needed()).toHaveLength(2);
  });

  describe("into melee", () => {
    const shootInto = (into_melee: string, them = [dummy()]) =>
      table([archer({ behind: 20, policy: ["shoot"] }), dummy({ name: "Friend" })], them, {
        rules: { missiles: { into_melee } },
      });

    it("take a penalty", async () => {
      expect((await shootInto("penalty")).round(WE_GO, 1).needed()).toEqual([13]);
    });

    it("can be forbidden, which leaves those behind", async () => {
      expect((await shootInto("forbidden")).round(WE_GO).actions()[0]).toBe("Archer wait");
      const fight = await shootInto("forbidden", [dummy(), dummy({ name: "Rear", behind: 10 })]);
      expect(fight.round(WE_GO, 1).facts("attack", "target")).toEqual(["Rear"]);
    });

    it("can hit a friend on a miss of 1 to 4, which is no damage dealt", async () => {
      const fight = await shootInto("friendly_fire");
      expect(fight.round(WE_GO, 5).round(WE_GO, 4, 3).hp("Friend")).toBe(17);
      expect(["rule.friendly_fire", "damage_dealt.Archer"].map(fight.counted)).toEqual([1, 0]);
    });
  });
});

describe("leaving melee", () => {
  const leaver = (action: string, sheet = {}) => hero({ shield: true, policy: [action], ...sheet });
  const watcher = orc({ attacks: ["1d4", "1d6"], policy: ["wait"] });

  it("by retreat gives one free attack, at +2 and with no shield", async () => {
    const fight = (await table(leaver("retreat"), watcher)).round(WE_GO, 8, 4);
    expect([fight.needed(), fight.hp("Hero"), fight.feet("Hero", "Orc")]).toEqual([[8], 16, 45]);
  });

  it("gives no free attack if an ally stays, if the enemy is surprised, or if the rule is off", async () => {
    expect((await table([leaver("retreat"), dummy()], watcher)).round(WE_GO).feet("Hero", "Orc")).toBe(45);
    expect((await table(leaver("retreat"), watcher, { surprise: "them" })).round().needed()).toEqual([]);
    const off = await table(leaver("retreat"), watcher, { rules: { retreat: { free_attack: false } } });
    expect(off.round(WE_GO).needed()).toEqual([]);
  });

  it("by flight is out at the round's end, unless cut down first", async () => {
    const fled = (await table(leaver("flee"), watcher)).round(WE_GO, 1);
    expect([fled.status("Hero"), fled.ending()]).toEqual(["fled", "them"]);
    expect((await table(leaver("flee", { hp: 1 }), watcher)).round(WE_GO, 10, 1).status("Hero")).toBe("down");
    const shot = await table(leaver("flee", { hp: 1 }), archer(), { distance: 10 });
    expect(shot.round(WE_GO, 19, 1).status("Hero")).toBe("down");
  });

  it("by withdrawal goes 5 feet, and strikes only one who follows, first", async () => {
    const left = (await table(leaver("withdraw"), watcher)).round(WE_GO);
    expect([left.needed(), left.feet("Hero", "Orc")]).toEqual([[], 10]);
    for (const order of [WE_GO, TIE]) {
      const followed = (await table(leaver("withdraw"), orc())).round(order, 1, 1);
      expect(followed.facts("attack", "kind")).toEqual(["withdrawal", "melee"]);
    }
  });

  it("by surrender is out before the enemy's turn", async () => {
    const fight = (await table(leaver("surrender"), orc())).round(WE_GO);
    expect([fight.status("Hero"), fight.ending()]).toEqual(["surrendered", "them"]);
  });
});
