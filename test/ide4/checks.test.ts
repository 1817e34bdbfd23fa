import { describe, expect, it } from "vitest";
import { Ending } from "../../src/kernel/fight.js";
import { attacker, type Cast, FAILURE, inTurn, PARTIAL, SUCCESS, TRAGEDY, TRIUMPH, table } from "./table.js";

async function outcomes(cast: Cast, faces: number[]) {
  const rules = { series: { step: 0 }, ...cast.rules };
  const t = await table({ ...cast, A: { policy: ["defend"], ...cast.A }, rules });
  return faces.map((face) => t.round(face).facts("check")[0].outcome).join(" ");
}

const everyDifficulty = (rows: object[]) => Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((level) => [level, rows]));

describe("a check", () => {
  it("has the best outcome whose margin it reaches", async () => {
    expect(await outcomes({}, [29, 30, 49, 50, 89, 90])).toBe("failure partial partial success success triumph");
    expect(await outcomes({ rules: { defaults: { attribute: 25 } } }, [14, 15])).toBe("tragedy failure");
  });

  it("adds the best listed attribute to the best listed skill", async () => {
    const A = {
      attributes: { endurance: 33 },
      skills: { melee: 5, shield: 9 },
      policy: [{ do: "defend", with: "stance" }],
    };
    expect((await table({ A })).turn(50).facts("check")[0].rating).toBe(42);
  });

  it("has naturals, which can be turned off", async () => {
    const master = { skills: { melee: 200 } };
    expect(await outcomes({ A: master }, [1, 2])).toBe("tragedy triumph");
    expect(await outcomes({ A: master, rules: { check: { naturals: { tragedy_up_to: 0 } } } }, [1])).toBe("triumph");
    const hard = { targets: { 3: 300 } };
    expect(await outcomes({ rules: { check: hard } }, [99, 100])).toBe("tragedy partial");
    expect(await outcomes({ rules: { check: { ...hard, naturals: { partial_from: 101 } } } }, [100])).toBe("tragedy");
  });

  it("reads the designer's table by rating, and never gives an outcome that a row leaves out", async () => {
    const rows = [
      { rating: 61, failure: 6, partial: 41, success: 61, triumph: 96 },
      { rating: 0, failure: 11, partial: 71, success: 91 },
    ];
    const rules = { check: { table: everyDifficulty(rows) } };
    expect(await outcomes({ rules }, [10, 11, 70, 71, 91, 100])).toBe(
      "tragedy failure failure partial success success",
    );
    expect(await outcomes({ rules, A: { skills: { melee: 1 } } }, [6, 41, 96])).toBe("failure partial triumph");
    const hopeless = { check: { table: everyDifficulty([{ rating: 0, failure: 2 }]) } };
    expect(await outcomes({ rules: hopeless }, [100])).toBe("failure");
  });

  it("adds up to as many dice of energy as are left, but a natural 1 stays a tragedy", async () => {
    const t = await table({ A: { energy: 4, policy: [{ do: "defend", energy: 3 }] }, rules: { series: { step: 0 } } });
    expect(t.round(20, 10, 10, 10).facts("check")[0]).toMatchObject({ energy: 30, outcome: "success" });
    expect(t.round(1, 10).facts("check")[0].outcome).toBe("tragedy");
    expect(t.round(20).facts("check")[0]).toMatchObject({ energy: 0, outcome: "failure" });
    expect(t.counted("rule.energy_spent")).toBe(4);
  });

  it("rerolls only the listed outcomes, keeps its energy, and stands by the second roll", async () => {
    const cast = { ambush: "a", A: { energy: 1, policy: [{ do: "attack", energy: 1 }] } };
    const advantage = { ambush: "reroll" };
    const attack = async (rules: object, ...rolls: number[]) => (await table({ ...cast, rules })).turn(...rolls).attack;
    expect(await attack({ advantage }, 10, 5, 25, 4)).toMatchObject({ rolls: [10, 25], outcome: "partial" });
    expect(await attack({ advantage }, 10, 5, TRAGEDY)).toMatchObject({ outcome: "tragedy" });
    expect(await attack({ advantage }, PARTIAL, 1, 4)).toMatchObject({ rolls: [PARTIAL] });
    expect(await attack({ advantage, check: { reroll_on: ["tragedy"] } }, 10, 5)).toMatchObject({ rolls: [10] });
  });

  it.each([
    ["resister", "long"],
    ["mover", "close"],
  ])("gives an opposed tie to the %s", async (opposed_tie, distance) => {
    const t = await table({ A: { policy: ["close_in"] }, B: { holding: true }, rules: { check: { opposed_tie } } });
    t.turn(50, 89);
    expect(t.distance()).toBe(distance);
  });

  it("is harder for every roller with a heavy wound, from a quarter of its hp down", async () => {
    const t = await table({ A: { policy: inTurn("attack", "attack") }, B: { policy: ["defend"] } });
    t.turn(TRIUMPH, 6);
    expect([t.B.hp, t.turn(PARTIAL).checks]).toEqual([4, ["dodge 4"]]);
    const lighter = await table({ A: attacker, B: { hp: 17, policy: ["defend"] } });
    lighter.turn(TRIUMPH, 6);
    expect(lighter.turn(PARTIAL).checks).toEqual(["dodge 3"]);
  });

  it("can be the designer's own, with an attribute, a skill, a cost and a lens of its own", async () => {
    const rules = {
      checks: { sorcery: { attributes: ["will"], skills: ["runes"], difficulty: 2, cost: 3 } },
      weapons: { bolt: { damage: 5, ranged: true, check: "sorcery", comfortable: ["long"] } },
      lenses: { sorcery: { failure: { hp: -1 } } },
    };
    const policy = inTurn("attack", { do: "defend", with: "sorcery" });
    const t = await table({ rules, A: { attributes: { will: 30 }, skills: { runes: 5 }, weapons: ["bolt"], policy } });
    expect(t.round(SUCCESS).attack).toMatchObject({ check: "sorcery", rating: 35, difficulty: 2 });
    expect(t.round(FAILURE).checks).toEqual(["sorcery 2"]);
    expect([t.B.hp, t.A.hp, t.A.stamina]).toEqual([11, 15, 4]);
  });
});

describe("initiative", () => {
  const order = async (cast: Cast, ...rolls: number[]) => (await table(cast, rolls)).started.facts("order")[0].order;
  const level = { position: 0 };

  it("goes by outcome, then position, then the initiator, then by lot", async () => {
    expect(await order({ initiator: "a" }, 20, 40)).toEqual(["B", "A"]);
    expect(await order({ initiator: "b" }, 40, 70)).toEqual(["A", "B"]);
    expect(await order({ initiator: "b", B: level }, 70, 40)).toEqual(["B", "A"]);
    expect(await order({ B: level }, 40, 40, 1)).toEqual(["B", "A"]);
    expect(await order({ B: level }, 40, 40, 2)).toEqual(["A", "B"]);
  });

  it("gives each order of a three-way tie one set of lots", async () => {
    const cast = { a: { A: level, C: level }, b: { B: level } };
    const lots = [1, 2].flatMap((first) => [1, 2, 3].map((second) => order(cast, 50, 50, 50, first, second)));
    expect(new Set((await Promise.all(lots)).map(String)).size).toBe(6);
  });

  it("lasts the whole fight", async () => {
    const t = await table({}, [20, 90]);
    expect([t.turn(), t.turn(), t.turn(), t.turn()].map(({ events }) => events[0].actor).join("")).toBe("BABA");
    expect(t.fight.firstMover).toBe(1);
  });
});

describe("quick combat", () => {
  const cast = { mode: "quick", a: { A: {}, C: { weapons: ["dagger", "bow"], skills: { ranged: 10 } } } };

  it.each([
    [40, 49, Ending.FirstSide],
    [39, 49, Ending.Draw],
    [39, 50, Ending.SecondSide],
  ])("sets each side's best attack rating against the other's: %i and %i", async (first, second, ending) => {
    const t = await table(cast, []);
    expect(t.turn(first, second).checks).toEqual(["ranged 3", "melee 3"]);
    expect(t.ending()).toBe(ending);
  });
});
