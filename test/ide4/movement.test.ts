import { describe, expect, it } from "vitest";
import { Ending, Status } from "../../src/kernel/fight.js";
import { FAILURE, inTurn, PARTIAL, SUCCESS, TRAGEDY, table } from "./table.js";

describe("closing the distance", () => {
  it("goes one step at a time, for one pair alone, and stops at a clinch", async () => {
    const t = await table({ distance: "far", A: { policy: ["close_in"] }, b: { B: {}, C: {} } });
    const steps = [t.round(1), t.round(), t.round(), t.round()].flatMap((turn) => turn.actions);
    expect(steps).toEqual(["close_in", "close_in", "close_in", "rest"]);
    expect([t.distance("A", "B"), t.distance("A", "C")]).toEqual(["clinch", "far"]);
  });

  it.each([
    ["far", 2, "close"],
    ["far", 3, "clinch"],
    ["long", 1, "close"],
    ["long", 3, "clinch"],
    ["close", 2, "close"],
  ])("a rush from %s of %i steps leaves them at %s", async (distance, steps, after) => {
    const t = await table({ distance, A: { policy: ["rush"] }, rules: { rush: { steps } } });
    t.turn();
    expect(t.distance()).toBe(after);
  });

  it("pays for a rush that is stopped, with no attack after it and no penalty", async () => {
    const t = await table({ A: { policy: [...inTurn("rush"), "attack"] }, B: { holding: true } });
    expect([t.round(PARTIAL, SUCCESS).actions, t.A.stamina, t.counted("rule.rush_stopped")]).toEqual([["rush"], 6, 1]);
    expect(t.round(FAILURE).difficulty).toBe(3);
  });

  it("keeps the rush's penalty for the next attack, whenever that comes", async () => {
    const A = { weapons: ["dagger"], policy: [...inTurn("rush", "rest"), "attack"] };
    const t = await table({ A, rules: { turn: { attack_after: [] } } });
    expect([t.round().actions, t.round().actions, t.round(FAILURE).difficulty]).toEqual([["rush"], ["rest"], 4]);
  });

  it("follows a move with an attack entry only, on the same enemy", async () => {
    const A = {
      weapons: ["dagger"],
      target: "weakest",
      policy: [{ do: "close_in", target: "strongest" }, "rest", "attack"],
    };
    const t = await table({ A, b: { B: { hp: 5 }, C: {} }, rules: { turn: { attack_after: ["close_in"] } } });
    expect(t.turn(FAILURE).facts("action")).toMatchObject([{ action: "close_in" }, { action: "attack", target: "C" }]);
  });
});

describe("holding the distance", () => {
  it.each([
    [{ weapons: ["spear"] }, ["hold", "rest"]],
    [{ shield: true }, ["hold", "rest"]],
    [{ weapons: ["sword", "spear"] }, ["rest"]],
  ])("needs a long weapon in hand or a shield, and is no turn by itself: %j", async (sheet, actions) => {
    expect((await table({ A: { ...sheet, policy: ["hold"] } })).turn().actions).toEqual(actions);
  });

  it("can take the whole turn", async () => {
    const t = await table({ A: { shield: true, policy: ["hold", "attack"] }, rules: { hold: { ends_turn: true } } });
    expect(t.turn().actions).toEqual(["hold"]);
  });

  it("lapses at the holder's next turn", async () => {
    const t = await table({
      distance: "far",
      A: { shield: true, policy: inTurn("hold") },
      B: { policy: ["close_in"] },
    });
    t.turn();
    expect(t.turn(FAILURE, PARTIAL).checks).toEqual(["move 3", "hold 3"]);
    t.round();
    expect(t.distance()).toBe("long");
  });

  it.each([true, false])("comes with a stance of any outcome if stance_holds is %s", async (stance_holds) => {
    const t = await table({ A: { policy: [{ do: "defend", with: "stance" }] }, rules: { defence: { stance_holds } } });
    t.turn(TRAGEDY);
    expect([t.A.holding, t.A.stamina]).toEqual([stance_holds, 7]);
  });
});

describe("withdrawing", () => {
  const A = { policy: ["withdraw"] };

  it.each([
    ["long", "dagger", [], "far", 8],
    ["long", "bow", [], "far", 8],
    ["long", "axe", ["move 3", "move 3"], "far", 7],
    ["clinch", "spear", ["grapple 3", "grapple 3"], "close", 7],
    ["far", "sword", [], "far", 8],
  ])("at %s from a %s", async (distance, weapon, checks, after, stamina) => {
    const t = await table({ distance, A, B: { weapons: [weapon] } });
    const turn = checks.length > 0 ? t.turn(SUCCESS, PARTIAL) : t.turn();
    expect([turn.checks, t.distance(), t.A.stamina]).toEqual([checks, after, stamina]);
  });

  it("costs the same when it fails, or when it needs no check", async () => {
    const stopped = await table({ A });
    stopped.turn(PARTIAL, PARTIAL);
    const free = await table({ A, rules: { withdraw: { contested: false } } });
    free.turn();
    expect([stopped, free].map((t) => [t.distance(), t.A.stamina])).toEqual([
      ["long", 7],
      ["far", 7],
    ]);
  });
});

describe("leaving the fight", () => {
  const A = { policy: ["escape"] };

  it("needs every enemy at long or far, and a way out", async () => {
    const near = await table({ A, b: { B: {}, C: {} }, distances: [{ between: ["C", "A"], at: "close" }] });
    for (const t of [near, await table({ A, escape_path: false }), await table({ A: { ...A, escape_path: false } })]) {
      expect(t.turn().actions).toEqual(["rest"]);
    }
  });

  it("needs no check when nobody pursues, and loses the fight", async () => {
    const t = await table({ A, B: { pursues: false } });
    t.turn();
    expect([t.A.status, t.ending()]).toEqual([Status.Fled, Ending.SecondSide]);
  });

  it("must win against the best pursuer", async () => {
    const b = { B: { hp: 1 }, C: { skills: { athletics: 5 } }, D: { skills: { athletics: 9 }, pursues: false } };
    const t = await table({ A: { ...A, target: "weakest" }, b });
    expect(t.round(50, 50).facts("check")).toMatchObject([{ rating: 60 }, { rating: 65 }]);
    expect(t.A.status).toBe(Status.Fighting);
    t.turn(90, 50);
    expect(t.A.status).toBe(Status.Fled);
  });

  it("by surrender ends the fight only when the whole side is out", async () => {
    const t = await table({ a: { A: { policy: ["surrender"] }, C: { policy: inTurn("rest", "surrender") } } });
    t.round();
    expect([t.A.status, t.ending()]).toEqual([Status.Surrendered, undefined]);
    expect([t.turn().events[0].actor, t.ending()]).toEqual(["C", Ending.SecondSide]);
  });
});
