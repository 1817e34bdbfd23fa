import { describe, expect, it } from "vitest";
import { attacker, FAILURE, inTurn, PARTIAL, SUCCESS, TRAGEDY, TRIUMPH, table } from "./table.js";

describe("the chapter's ten invariants", () => {
  it("1. an attack is one roll by the attacker", async () => {
    const t = await table({ A: attacker });
    expect(t.turn(FAILURE).attack).toMatchObject({ rolls: [FAILURE], hit: false });
  });

  it("2. a defender does not roll against each attack", async () => {
    const t = await table({ a: { A: { policy: ["defend"] } }, b: { B: attacker, C: attacker } });
    t.turn(1, SUCCESS);
    for (const attack of [t.turn(FAILURE), t.turn(FAILURE)])
      expect([attack.difficulty, attack.checks]).toEqual([4, []]);
  });

  it("3. a defence is made on one's own turn and lasts until the next", async () => {
    const t = await table({ A: { policy: inTurn("defend") }, B: attacker, rules: { series: { step: 0 } } });
    t.turn(TRIUMPH);
    expect(t.turn(FAILURE).difficulty).toBe(5);
    t.turn();
    expect(t.turn(FAILURE).difficulty).toBe(3);
  });

  it("4. what an outcome means comes from the lens, and there is no counterattack without one", async () => {
    const plain = await table({ A: attacker });
    expect(plain.turn(TRAGEDY).facts("attack")).toHaveLength(1);
    expect(plain.A.stamina).toBe(6);
    const changed = await table({ A: attacker, rules: { lenses: { melee: { tragedy: { stamina: 0, hp: -3 } } } } });
    changed.turn(TRAGEDY);
    expect([changed.A.stamina, changed.A.hp]).toEqual([7, 13]);
  });

  it("5. damage comes from the health rules alone: a manoeuvre does not change it", async () => {
    const t = await table({ A: { policy: [...inTurn("manoeuvre"), "attack"] } });
    t.round(SUCCESS, 50, 3);
    expect(t.B.hp).toBe(16 - 5);
    t.round(SUCCESS, 3);
    expect(t.B.hp).toBe(16 - 10);
  });

  it("6. attacks and other checks share one scale of difficulty", async () => {
    const t = await table({ A: { policy: inTurn("attack", "defend") }, rules: { check: { targets: { 3: 200 } } } });
    expect(t.round(99).attack.outcome).toBe("failure");
    expect(t.round(99).facts("check")[0].outcome).toBe("failure");
  });

  it.each([
    ["far", undefined],
    ["long", 3],
    ["close", 4],
    ["clinch", undefined],
  ])("7. the distance decides whether a way of attacking is open: a spear at %s", async (distance, difficulty) => {
    const t = await table({ distance, A: { ...attacker, weapons: ["spear"] } });
    expect((difficulty ? t.turn(FAILURE) : t.turn()).facts("attack")[0]?.difficulty).toBe(difficulty);
  });

  it("8. [00] is no difficulty: nothing eases it, and it closes only that method", async () => {
    const rules = { weapons: { bow: { difficulty: -10 } } };
    const A = { weapons: ["bow"], policy: ["attack", { do: "attack", with: "unarmed" }] };
    expect((await table({ distance: "clinch", rules, A })).turn(FAILURE).attack.with).toBe("unarmed");
  });

  it("9. no sum goes past [7], and [7] can be reached by anyone", async () => {
    const t = await table({
      A: { ...attacker, attributes: { gross_motor: 0 } },
      rules: { weapons: { sword: { difficulty: 9 } } },
    });
    expect(t.round(99).attack).toMatchObject({ difficulty: 7, hit: false });
    expect(t.round(100, 4).attack).toMatchObject({ difficulty: 7, outcome: "partial" });
  });

  it("10. no roll is hidden", async () => {
    const A = { weapons: ["dagger"], energy: 1, policy: ["rush", { do: "attack", energy: 1 }] };
    const t = await table({ A, B: { holding: true } }, [61, 62]);
    const text = `${t.started.text}\n${t.turn(93, 14, 77, 9, 5).text}`;
    for (const shown of [
      "rolls 61",
      "rolls 62",
      "rolls 93",
      "rolls 14",
      "rolls 77 +60 rating +9 energy = 146",
      "1d6+2 rolls 7",
    ]) {
      expect(text).toContain(shown);
    }
  });
});

describe("the chapter's four examples", () => {
  it("sword against knife: the bandit dodges once, and does not roll when the sword comes", async () => {
    const t = await table({ A: attacker, B: { weapons: ["knife"], policy: [{ do: "defend", with: "dodge" }] } });
    expect(t.turn(SUCCESS, 4).attack).toMatchObject({ check: "melee", difficulty: 3, outcome: "success" });
    expect([t.A.stamina, t.B.hp]).toEqual([7, 10]);
    expect(t.turn(SUCCESS).checks).toEqual(["dodge 3"]);
    const again = t.turn(FAILURE);
    expect(again.text).toContain("[3] +1 series = [4] +1 defence = [5]");
    expect(again.checks).toEqual([]);
  });

  it("spear against dagger: a rush from long to clinch is contested, costs 2, and makes one attack harder", async () => {
    const t = await table({
      A: { weapons: ["spear"], policy: ["hold"] },
      B: { weapons: ["dagger"], policy: ["attack", "rush"] },
    });
    t.turn();
    const rush = t.turn(SUCCESS, PARTIAL, FAILURE);
    expect([rush.actions, rush.checks]).toEqual([
      ["rush", "attack"],
      ["move 3", "hold 3"],
    ]);
    expect(rush.text).toContain("entry 2: rush");
    expect(rush.text).toContain("[3] +1 rush = [4]");
    expect([t.distance(), t.B.stamina]).toEqual(["clinch", 8 - 2 - 1]);
    t.turn();
    expect(t.turn(FAILURE).attack.terms).toEqual([{ cause: "series", amount: 1 }]);
  });

  it.each([
    [{ do: "withdraw" }, [SUCCESS, FAILURE]],
    [{ do: "swap", to: "dagger" }, []],
    [{ do: "attack", with: "bow_strike" }, [FAILURE]],
  ])("archer at point blank: no shot, but %o is open", async (entry, rolls) => {
    const t = await table({ distance: "close", A: { weapons: ["bow", "dagger"], policy: ["attack", entry] } });
    expect(t.turn(...rolls).facts("action")).toMatchObject([{ action: entry.do, line: 1 }]);
  });

  it("a stance's +1 counts on the enemy's turn, and lapses unless it is made again", async () => {
    const t = await table({ A: { policy: inTurn({ do: "defend", with: "stance" }) }, B: attacker });
    t.turn(SUCCESS);
    expect(t.turn(FAILURE).attack).toMatchObject({ difficulty: 4, defence: 1 });
    t.turn();
    expect(t.turn(FAILURE).attack.defence).toBe(0);
  });
});
