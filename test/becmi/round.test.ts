import { describe, expect, it } from "vitest";
import { dummy, hero, mage, orc, THEY_GO, TIE, table, WE_GO } from "./table.js";

describe("surprise", () => {
  it("gives the alert side round 1 to itself", async () => {
    const fight = await table(hero(), orc(), { surprise: "roll" }, [3, 2]);
    expect(fight.round(10, 4).actions()).toEqual(["Hero attack"]);
    expect(fight.fight.firstMover).toBe(0);
    expect(fight.round(THEY_GO, 1, 1).actions()).toEqual(["Orc attack", "Hero attack"]);
  });

  it("wastes round 1 if both are surprised", async () => {
    const fight = await table(hero(), orc(), { surprise: "roll" }, [1, 2]);
    expect(fight.round().actions()).toEqual([]);
    expect([fight.fight.firstMover, fight.counted("rule.surprise")]).toEqual([-1, 2]);
  });

  it("uses an enemy's surprises_on, unless the side has its own surprised_on", async () => {
    const sly = orc({ surprises_on: 4 });
    expect((await table(hero(), sly, { surprise: "roll" }, [4, 3])).round(1).actions()).toEqual(["Orc attack"]);
    const wary = await table(hero({ surprised_on: 1 }), sly, { surprise: "roll" }, [2, 3]);
    expect(wary.counted("rule.surprise")).toBe(0);
  });

  it("lets a side that evades slip away from a surprised enemy, as a draw", async () => {
    const fight = (await table(hero(), orc(), { surprise: "them", evade: ["us"] })).round();
    expect([fight.ending(), fight.status("Hero"), fight.counted("rule.evasion")]).toEqual(["draw", "fled", 1]);
    const caught = await table(hero(), orc(), { surprise: "us", evade: ["us"] });
    expect(caught.round(1).ending()).toBe("none");
  });
});

describe("group initiative", () => {
  it("lets the winner make every attack before the other side acts", async () => {
    const fight = await table(hero({ hp: 8 }), orc({ attacks: ["1d6", "1d6"] }));
    expect(fight.round(THEY_GO, 10, 4, 10, 4).ending()).toBe("them");
    expect(fight.actions()).toEqual(["Orc attack"]);
  });

  it("lets both die on a tie", async () => {
    const fight = (await table(hero({ hp: 3 }), orc({ hp: 2 }))).round(TIE, 10, 6, 10, 6);
    expect([fight.ending(), fight.fight.firstMover]).toEqual(["draw", -1]);
    expect([fight.counted("damage_dealt.Hero"), fight.counted("damage_dealt.Orc")]).toEqual([2, 3]);
  });

  it("keeps the fallen as targets on a tie, and counts no damage past their hp", async () => {
    const fight = await table(hero({ count: 2, target: "random" }), dummy({ count: 2, hp: 3 }));
    fight.round(TIE, 1, 10, 5, 1, 10, 5);
    expect(fight.facts("attack", "target")).toEqual(["Dummy 1", "Dummy 1"]);
    expect([fight.counted("damage_dealt.Hero"), fight.status("Dummy 1")]).toEqual([3, "down"]);
  });

  it("is overridden by first and last", async () => {
    const slow = await table(hero(), orc({ initiative: "last" }));
    expect(slow.round(THEY_GO, 1, 1).actions()).toEqual(["Hero attack", "Orc attack"]);
    const quick = await table(hero({ hp: 1 }), orc({ initiative: "first" }));
    expect(quick.round(TIE, 10, 1).ending()).toBe("them");
  });

  it("runs a turn as movement, missiles, spells and melee", async () => {
    const us = [
      hero(),
      mage("magic_missile", { behind: 20 }),
      hero({ name: "Archer", weapons: ["sling"], behind: 20, policy: ["shoot"] }),
    ];
    const fight = (await table(us, dummy(), { distance: 30 })).round(WE_GO, 1, 1, 1);
    expect(fight.text().join(" ")).toMatch(/Hero moves 25 ft.*Archer's sling.*Mage casts.*Hero's sword/);
  });
});

describe("individual initiative", () => {
  const rules = { initiative: { mode: "individual" } };

  it("adds Dexterity, a bonus and a halfling's knack", async () => {
    const quick = hero({ class: "halfling", abilities: { dex: 16 }, initiative_bonus: 1 });
    const fight = await table(quick, orc(), { rules });
    expect(fight.round(2, 5, 1, 1).actions()).toEqual(["Hero attack", "Orc attack"]);
    expect(fight.round(1, 6, 1, 1).actions()).toEqual(["Orc attack", "Hero attack"]);
  });

  it("has equal totals act together", async () => {
    const fight = await table(hero({ hp: 1 }), orc({ hp: 1 }), { rules });
    expect(fight.round(4, 4, 10, 1, 10, 1).ending()).toBe("draw");
  });

  it("puts two-handed weapons last, which group initiative does not", async () => {
    const heavy = hero({ weapons: ["two_handed_sword"] });
    expect((await table(heavy, orc(), { rules })).round(6, 1, 1, 1).actions()[0]).toBe("Orc attack");
    expect((await table(heavy, orc())).round(WE_GO, 1, 1).actions()[0]).toBe("Hero attack");
  });
});

describe("morale", () => {
  it("is checked by one alone at its first wound and at a quarter of its hp", async () => {
    const fight = await table(hero({ attacks: ["1d20"] }), dummy({ morale: 7 }));
    expect(fight.round(WE_GO, 10, 1, 3, 4).facts("morale", "causes")).toEqual([["first_damage"]]);
    expect(fight.round(WE_GO, 10, 13).facts("morale", "causes")).toEqual([]);
    fight.round(WE_GO, 10, 1, 4, 4, 1);
    expect(fight.facts("morale", "causes")).toEqual([["quarter_hp"]]);
    expect([fight.status("Dummy"), fight.ending()]).toEqual(["fled", "us"]);
  });

  it("is one check for triggers that come true together", async () => {
    const fight = await table(hero({ attacks: [16] }), dummy({ morale: 7 }));
    expect(fight.round(WE_GO, 10, 1, 1).counted("rule.morale_check")).toBe(1);
    expect(fight.round(WE_GO, 1).counted("rule.morale_check")).toBe(1);
  });

  it("is checked by a group at the first death, and when half are down", async () => {
    const fight = await table(hero(), dummy({ count: 4, hp: 1, morale: 7 }));
    expect(fight.round(WE_GO, 1, 10, 1, 1, 1).facts("morale", "causes")).toEqual([["first_death"]]);
    expect(fight.round(THEY_GO, 1, 10, 1).facts("morale", "causes")).toEqual([]);
    expect(fight.round(THEY_GO, 1, 1, 1, 1).facts("morale", "causes")).toEqual([["half_down"]]);
  });

  it("counts a death on the other side as the first death", async () => {
    const fight = await table(
      dummy({ name: "Victim", count: 2, hp: 1 }),
      orc({ count: 2, morale: 7, target: "random" }),
    );
    fight.round(THEY_GO, 1, 10, 1, 1);
    expect(fight.round(THEY_GO, 1, 1, 1, 1).facts("morale", "causes")).toEqual([["first_death"]]);
  });

  it("is rolled for each entry, and can be set off by odds of two to one", async () => {
    const them = [dummy({ morale: 5, escape_path: false }), dummy({ name: "Chief", morale: 9 })];
    const fight = await table(dummy({ name: "Host", count: 4 }), them, {
      rules: { morale: { group: ["outnumbered"] } },
    });
    fight.round(WE_GO, 3, 3, 3, 3);
    expect([fight.status("Dummy"), fight.status("Chief")]).toEqual(["surrendered", "fighting"]);
  });

  it("ends in surrender where the scenario has no way out", async () => {
    const fight = (await table(hero(), dummy({ morale: 7 }), { escape_path: false })).round(WE_GO, 10, 1, 6, 6);
    expect([fight.status("Dummy"), fight.ending()]).toEqual(["surrendered", "us"]);
  });

  it.each([
    [{ morale: 12 }, {}],
    [{}, {}],
    [{ morale: 3 }, { morale: { enabled: false } }],
  ])("is never checked by %j under %j", async (sheet, rules) => {
    const fight = await table(hero(), dummy(sheet), { rules });
    expect(fight.round(WE_GO, 10, 6).counted("rule.morale_check")).toBe(0);
  });
});

describe("death", () => {
  it("comes at 0 hp", async () => {
    const fight = (await table(hero({ hp: 4 }), orc())).round(THEY_GO, 10, 4);
    expect([fight.status("Hero"), fight.counted("death_rate.Hero")]).toEqual(["down", 1]);
  });

  it("leaves a character unconscious down to dead_at, but not a monster", async () => {
    const rules = { death: { dead_at: -3 } };
    const deaths = async (damage: number) =>
      (await table(hero({ hp: 1 }), orc({ hp: 1 }), { rules })).round(TIE, 10, 1, 10, damage);
    const spared = await deaths(3);
    expect(["death_rate.Hero", "death_rate.Orc", "rule.knocked_out"].map(spared.counted)).toEqual([0, 1, 1]);
    expect(spared.status("Hero")).toBe("down");
    expect((await deaths(4)).counted("death_rate.Hero")).toBe(1);
  });
});
