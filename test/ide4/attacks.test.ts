import { describe, expect, it } from "vitest";
import { Ending, Status } from "../../src/kernel/fight.js";
import { attacker, type Cast, FAILURE, inTurn, PARTIAL, SUCCESS, TRAGEDY, TRIUMPH, table } from "./table.js";

const archer = { ...attacker, weapons: ["bow"] };

describe("damage", () => {
  async function dealt(cast: Cast, ...rolls: number[]) {
    const t = await table({ ...cast, A: { ...attacker, ...cast.A }, B: { hp: 100, ...cast.B } });
    t.turn(...rolls);
    return 100 - t.B.hp;
  }
  const formula = (damage: string) => ({ rules: { health: { damage } } });

  it("is the roll times the outcome's multiplier, rounded down, less armour", async () => {
    const hits = [PARTIAL, SUCCESS, TRIUMPH].map((face) => dealt({ B: { armour: 1 } }, face, 5));
    expect(await Promise.all(hits)).toEqual([2, 6, 9]);
  });

  it("never heals, and is at least the minimum", async () => {
    expect(await dealt({ B: { armour: 50 } }, SUCCESS, 5)).toBe(0);
    expect(await dealt({ B: { armour: 50 }, rules: { health: { min_damage: 2 } } }, SUCCESS, 5)).toBe(2);
  });

  it("follows the designer's formula, which reads both sheets and is rounded down", async () => {
    const sheets = { A: { attributes: { strength: 45 }, skills: { fury: 3 } }, B: { attributes: { strength: 10 } } };
    expect(
      await dealt({ ...sheets, ...formula("roll + strength / 10 + fury - target.strength / 5") }, SUCCESS, 5),
    ).toBe(12);
    expect(await dealt(formula("roll * 1.1 * 10 - 70"), SUCCESS, 5)).toBe(7);
  });

  it("tells apart targets that the formula tells apart", async () => {
    const t = await table({
      A: { ...attacker, target: "random" },
      b: { B: { armour: 1 }, C: { armour: 3 } },
      rules: { series: { step: 0 } },
    });
    t.round(1, SUCCESS, 5);
    t.round(2, SUCCESS, 5);
    expect([t.B.hp, t.C.hp]).toEqual([10, 12]);
  });

  it("is the same for dice too large to tabulate", async () => {
    const rules = { weapons: { sword: { damage: "400d1000-399" } } };
    expect(await dealt({ rules, B: { armour: 1 } }, TRIUMPH, 8, ...Array(399).fill(1))).toBe(11);
  });

  it("fells at 0 hp, wins the fight at once, and is not counted beyond the target's hp", async () => {
    const t = await table({ A: attacker, B: { hp: 3 } });
    t.turn(TRIUMPH, 8);
    expect([t.B.status, t.ending(), t.counted("damage_dealt.A")]).toEqual([Status.Down, Ending.FirstSide, 3]);
  });
});

describe("stamina and the series", () => {
  it.each([
    [29, 6],
    [30, 7],
    [59, 7],
    [60, 8],
  ])("endurance %i gives %i stamina, and rest adds no more", async (endurance, stamina) => {
    const t = await table({ A: { attributes: { endurance } } });
    t.turn();
    expect(t.A.stamina).toBe(stamina);
  });

  it("starts at a sheet's own stamina, which can raise the maximum but does not lower it", async () => {
    const t = await table({ A: { stamina: 0 }, B: { stamina: 12 } });
    t.round();
    expect([t.A.stamina, t.B.stamina, t.counted("exhausted_rate.A")]).toEqual([2, 12, 1]);
  });

  it("makes attacks in a row harder by up to 2, and by one more at stamina 0, until a rest", async () => {
    const t = await table({ A: { stamina: 4, policy: [{ when: "round == 6", do: "rest" }, "attack"] } });
    expect([1, 2, 3, 4, 5].map(() => t.round(FAILURE).difficulty)).toEqual([3, 4, 5, 5, 6]);
    t.round();
    expect(t.round(FAILURE).difficulty).toBe(3);
    expect([t.counted("rule.exhausted_attack"), t.counted("exhausted_rate.A")]).toEqual([1, 1]);
  });

  it.each([
    [["rest"], 4],
    [["move"], 3],
  ])("with attack_cleared_by %j, an attack after a step is at [%i]", async (attack_cleared_by, difficulty) => {
    const t = await table({
      A: { policy: inTurn("attack", "close_in", "attack") },
      rules: { series: { attack_cleared_by } },
    });
    t.round(FAILURE);
    t.round();
    expect(t.round(FAILURE).difficulty).toBe(difficulty);
  });

  it("makes defences in a row harder, until an attack", async () => {
    const t = await table({ A: { policy: [{ when: "round == 5", do: "attack" }, "defend"] } });
    const checks = [1, 2, 3, 4, 5, 6].flatMap(() => t.round(FAILURE).checks);
    expect(checks).toEqual(["dodge 3", "dodge 4", "dodge 5", "dodge 5", "dodge 3"]);
  });

  it("bars what must be paid in full, and lets the rest pay what is left", async () => {
    const A = { stamina: 1, policy: ["rush", "close_in"] };
    const t = await table({ A, rules: { stamina: { cost: { close_in: 3 } } } });
    expect([t.turn().actions, t.A.stamina]).toEqual([["close_in"], 0]);
    expect((await table({ A, rules: { stamina: { must_pay: [] } } })).turn().actions).toEqual(["rush"]);
    const spent = await table({ A: { stamina: 0, policy: [{ do: "defend", with: "stance" }, "manoeuvre"] } });
    expect(spent.turn().facts("action")).toMatchObject([{ action: "rest", line: null }]);
  });
});

describe("a defence", () => {
  async function against(defence: number, cast: Cast = {}) {
    const t = await table({ A: { policy: ["defend"] }, B: attacker, ...cast });
    t.turn(defence);
    return [t.turn(2).difficulty, t.counted("rule.defence_ceiling")];
  }
  const harder = (difficulty: number) => ({ rules: { weapons: { sword: { difficulty } } } });

  it("changes melee attacks by its outcome", async () => {
    const all = await Promise.all(
      [TRAGEDY, PARTIAL, SUCCESS, TRIUMPH].map(async (face) => (await against(face, harder(1)))[0]),
    );
    expect(all).toEqual([2, 4, 5, 6]);
  });

  it("cannot raise a difficulty above the ceiling, leaves a [7] alone, and lowers one after it is clamped", async () => {
    expect(await against(TRIUMPH, harder(2))).toEqual([6, 1]);
    expect(await against(TRIUMPH, harder(4))).toEqual([7, 1]);
    expect(await against(FAILURE, harder(9))).toEqual([6, 0]);
  });

  it("does not count against a missile or in a clinch, and cannot be made in one", async () => {
    expect(await against(TRIUMPH, { distance: "far", B: archer })).toEqual([3, 0]);
    const t = await table({ A: { policy: ["defend"] }, B: { weapons: ["dagger"], policy: ["rush", "attack"] } });
    t.turn(TRIUMPH);
    expect(t.turn(FAILURE).attack).toMatchObject({ difficulty: 4, defence: 0 });
    expect(t.turn().actions).toEqual(["rest"]);
  });
});

describe("a manoeuvre", () => {
  const A = { policy: ["manoeuvre", "attack"] };

  it("eases the attack after it on a success, and the two cost 2", async () => {
    const t = await table({ A });
    expect([t.round(SUCCESS, 2).difficulty, t.A.stamina]).toEqual([2, 6]);
    expect(t.round(PARTIAL, FAILURE).difficulty).toBe(4);
  });

  it("gives a reroll when the entry or the rules say so", async () => {
    const byEntry = await table({ A: { policy: [{ do: "manoeuvre", bonus: "reroll" }, "attack"] } });
    const byRule = await table({ A, rules: { advantage: { manoeuvre: "reroll" } } });
    for (const t of [byEntry, byRule])
      expect(t.turn(SUCCESS, 5, 6).attack).toMatchObject({ difficulty: 3, rolls: [5, 6] });
  });

  it("keeps its bonus waiting, and cannot be repeated meanwhile", async () => {
    const t = await table({ A: { policy: ["manoeuvre", { when: "round == 2", do: "attack" }] } });
    expect(t.round(SUCCESS).actions).toEqual(["manoeuvre"]);
    expect(t.round(2).difficulty).toBe(2);
  });

  it("leaves its maker exposed on a tragedy, until its next turn", async () => {
    const t = await table({ A: { policy: inTurn("manoeuvre") }, B: attacker, rules: { series: { step: 0 } } });
    t.turn(TRAGEDY);
    expect(t.turn(2).difficulty).toBe(2);
    t.turn();
    expect(t.turn(2).difficulty).toBe(3);
  });
});

describe("missiles", () => {
  it("are hindered by cover, which a sword ignores", async () => {
    expect((await table({ distance: "far", A: archer, B: { cover: 2 } })).turn(FAILURE).difficulty).toBe(5);
    expect((await table({ A: attacker, B: { cover: 2 } })).turn(FAILURE).difficulty).toBe(3);
  });

  it("meet cover that was taken, until its taker moves", async () => {
    const cast = { distance: "far", A: { policy: inTurn("take_cover", "rest", "close_in") }, B: archer };
    const t = await table({ ...cast, cover_nearby: true, rules: { series: { step: 0 } } });
    const causes = [1, 2, 3].map(() => t.turn() && t.turn(FAILURE).attack.terms);
    expect(causes).toMatchObject([[{ cause: "cover" }], [{ cause: "cover" }], [{ cause: "awkward_distance" }]]);
    expect((await table(cast)).turn().actions).toEqual(["rest"]);
  });

  it("run out", async () => {
    const t = await table({ A: { ...attacker, weapons: ["throwing_knife"] } });
    for (let knife = 0; knife < 3; knife++) t.round(FAILURE);
    expect(t.round().actions).toEqual(["rest"]);
  });

  it("cannot be used with another enemy at close", async () => {
    const A = { ...archer, target: "weakest" };
    const t = await table({
      distance: "far",
      distances: [{ between: ["A", "C"], at: "close" }],
      A,
      b: { B: { hp: 5 }, C: {} },
    });
    expect(t.turn().actions).toEqual(["rest"]);
    const thrower = await table({ distance: "close", A: { ...attacker, weapons: ["throwing_knife"] } });
    expect(thrower.turn(FAILURE).difficulty).toBe(4);
  });
});

describe("weapons in hand", () => {
  it("swaps to a carried weapon, or to the one that suits the distance", async () => {
    const weapons = ["bow", "knife", "dagger", "spear"];
    const drawn = async (entry: object, distance: string) =>
      (await table({ distance, A: { weapons, policy: [{ do: "swap", ...entry }] } })).turn().facts("action")[0].with;
    expect(await drawn({ to: "knife" }, "far")).toBe("knife");
    expect(await drawn({}, "clinch")).toBe("dagger");
    expect(await drawn({}, "long")).toBe("spear");
    for (const idle of [{}, { to: "bow" }, { to: "axe" }]) expect(await drawn(idle, "far")).toBeUndefined();
  });

  it("uses a part of a weapon only while that is in hand", async () => {
    const A = {
      weapons: ["dagger", "bow"],
      policy: [
        { do: "attack", with: "bow_strike" },
        { do: "swap", to: "bow" },
      ],
    };
    const t = await table({ distance: "close", A });
    expect([t.round().actions, t.round(FAILURE).attack.with]).toEqual([["swap"], "bow_strike"]);
  });

  it("with `any`, uses the best at hand, and draws lots between equals", async () => {
    const method = async (weapon: string, distance: string, ...lot: number[]) =>
      (await table({ distance, A: { weapons: [weapon], policy: [{ do: "attack", with: "any" }] } })).turn(
        ...lot,
        FAILURE,
      ).attack.with;
    expect([await method("sword", "clinch"), await method("spear", "clinch")]).toEqual(["sword", "unarmed"]);
    expect([await method("bow", "close", 1), await method("bow", "close", 2)]).toEqual(["bow_strike", "unarmed"]);
  });
});

describe("an aim", () => {
  const aiming = (aim: string, weapon = "sword") => ({ weapons: [weapon], policy: inTurn({ do: "attack", aim }) });

  it.each([
    ["sword", [], 1],
    ["greatsword", [false], 1],
    ["greatsword", [true], 0],
  ])("subdues with a %s (risk %j)", async (weapon, risk, alive) => {
    const t = await table({ A: aiming("subdue", weapon), B: { hp: 5 } });
    t.turn(SUCCESS, 3, ...risk);
    expect([t.B.status, t.counted("subdued_rate.B"), t.counted("rule.subdue_killed")]).toEqual([
      Status.Down,
      alive,
      1 - alive,
    ]);
  });

  it("knocks down on a success and deals no damage: the prone are flanked, hindered and stuck until they recover", async () => {
    const partial = await table({ A: aiming("knock_down") });
    expect([partial.turn(PARTIAL).facts("condition"), partial.B.hp]).toEqual([[], 16]);
    const A = { policy: inTurn({ do: "attack", aim: "knock_down" }, "attack") };
    const t = await table({
      A,
      B: { policy: ["close_in", ...inTurn("attack"), "recover"] },
      rules: { series: { step: 0 } },
    });
    t.turn(SUCCESS);
    expect([t.turn(FAILURE).difficulty, t.turn(2).difficulty, t.B.hp]).toEqual([4, 2, 16]);
    expect([t.turn(), t.turn(), t.turn()].flatMap((turn) => turn.actions)).toEqual(["recover", "rest", "close_in"]);
  });

  it.each([
    ["recover", "sword"],
    ["swap", "dagger"],
  ])("disarms, until the target's %s", async (action, weapon) => {
    const B = { weapons: ["sword", "dagger"], policy: inTurn("attack", action, "attack") };
    const t = await table({ distance: "close", A: aiming("disarm"), B });
    t.turn(SUCCESS);
    expect(t.turn(FAILURE).attack.with).toBe("unarmed");
    t.round();
    t.turn();
    expect(t.turn(FAILURE).attack.with).toBe(weapon);
  });

  it("grabs only in a clinch, and holds until the target wins a withdrawal", async () => {
    expect((await table({ distance: "close", A: aiming("grab") })).turn().actions).toEqual(["rest"]);
    const t = await table({ distance: "clinch", A: aiming("grab", "unarmed"), B: { policy: ["withdraw"] } });
    t.turn(SUCCESS);
    expect(t.turn(FAILURE, SUCCESS).checks).toEqual(["grapple 4", "grapple 3"]);
    t.turn();
    expect(t.turn(TRIUMPH, FAILURE).facts("condition")).toEqual([{ condition: "held", gained: false }]);
  });

  it("lets go when the holder leaves the fight", async () => {
    const A = { weapons: ["unarmed"], policy: inTurn({ do: "attack", aim: "grab" }, "surrender") };
    const t = await table({ distances: [{ between: ["A", "B"], at: "clinch" }], a: { A, C: {} } });
    t.round(SUCCESS);
    expect(t.turn().facts("condition")).toEqual([{ condition: "held", gained: false }]);
  });

  it("gives a condition of the designer's own, which a policy can read and which may cost whole turns", async () => {
    const rules = { conditions: { stunned: { turns: 2, forbids: ["attack", "rest"] } } };
    const A = { policy: [{ when: "not target.stunned", do: "attack", aim: "stunned" }] };
    const t = await table({ rules, A, B: attacker });
    t.turn(SUCCESS);
    expect([t.turn().text, t.turn().actions, t.turn(FAILURE).actions]).toEqual([
      "B can do nothing",
      ["rest"],
      ["attack"],
    ]);
  });
});

describe("a lens", () => {
  it("acts on the roller and on the target, and never heals past the maximum", async () => {
    const lenses = { melee: { failure: { hp: 5, target: { hp: -2, stamina: -3, condition: "prone" } } } };
    const t = await table({ A: attacker, rules: { lenses } });
    const told = t.turn(FAILURE);
    expect(told.facts("condition")).toEqual([{ condition: "prone", gained: true, rounds: null }]);
    expect(told.facts("lens")).toEqual([
      { stamina: 0, hp: 5 },
      { stamina: -3, hp: -2 },
    ]);
    expect([t.A.hp, t.B.hp, t.B.stamina, t.counted("damage_dealt.A")]).toEqual([16, 14, 5, 2]);
  });

  it("can grant a counter, which is free and cannot be countered", async () => {
    const rules = { lenses: { melee: { failure: { counter: true } } } };
    const t = await table({ A: attacker, rules });
    expect(t.turn(FAILURE, FAILURE).facts("attack")).toMatchObject([{ counter: false }, { counter: true }]);
    expect([t.B.stamina, t.B.attackSeries]).toEqual([8, 0]);
    t.turn();
    t.turn(FAILURE, SUCCESS, 4);
    expect(t.A.hp).toBe(10);
    const outOfReach = await table({ A: attacker, B: { weapons: ["dagger"] }, rules });
    expect(outOfReach.turn(FAILURE).facts("attack")).toHaveLength(1);
  });

  it("is the mover's alone in an opposed check", async () => {
    const t = await table({ A: { policy: ["withdraw"] }, rules: { lenses: { move: { failure: { hp: -1 } } } } });
    t.turn(FAILURE, FAILURE);
    expect([t.A.hp, t.B.hp]).toEqual([15, 16]);
  });

  it("makes a draw when it fells the one who strikes the last blow", async () => {
    const t = await table({ A: attacker, B: { hp: 1 }, rules: { lenses: { melee: { success: { hp: -16 } } } } });
    t.turn(SUCCESS, 1);
    expect(t.ending()).toBe(Ending.Draw);
  });
});
