import { describe, expect, it } from "vitest";
import { type Cast, FAILURE, SUCCESS, TRIUMPH, table } from "./table.js";

describe("a preset", () => {
  it("by default has an archer shoot and then draw a blade, and a dagger rush in", async () => {
    const t = await table({
      distance: "far",
      A: { weapons: ["bow", "dagger"], policy: "balanced" },
      B: { weapons: ["dagger"], policy: "balanced" },
    });
    const turns = [t.turn(FAILURE, FAILURE), t.turn(FAILURE), t.turn()];
    expect(turns.map((turn) => turn.actions.join(" "))).toEqual(["manoeuvre attack", "rush attack", "swap"]);
  });

  it("by default leaves the step into reach to the slower, but not for ever", async () => {
    const spear = { weapons: ["spear"], policy: "balanced" };
    const t = await table({ distance: "far", A: spear, B: spear });
    expect(t.turn().actions).toEqual(["hold", "rest"]);
    expect(t.turn(SUCCESS, FAILURE).actions).toEqual(["hold", "close_in"]);
    const alone = await table({ distance: "far", A: spear });
    expect([1, 2, 3].map(() => alone.round().actions.at(-1))).toEqual(["rest", "rest", "close_in"]);
  });

  it("by default spends energy, and takes cover from a bow", async () => {
    const A = { weapons: ["bow"], policy: "balanced", energy: 3, stamina: 1 };
    const t = await table({
      distance: "far",
      cover_nearby: true,
      A,
      B: { weapons: ["bow"] },
      rules: { stamina: { rest: 0 } },
    });
    expect(t.round().actions).toEqual(["take_cover"]);
    expect(t.turn(FAILURE, 2, 3).attack.energy).toBe(5);
  });

  it("has a coward run at half its hp", async () => {
    const t = await table({ A: { policy: ["attack"], pursues: false }, B: { policy: "coward" } });
    t.turn(TRIUMPH, 4);
    expect(t.turn().actions).toEqual(["escape"]);
  });
});

describe("what a policy can expect", () => {
  const holds = async (when: string, cast: Cast) => {
    const t = await table({ ...cast, A: { ...cast.A, policy: [{ when, do: "surrender" }] } });
    return t.turn().actions[0] === "surrender";
  };
  // By default one who is spent, but has no series to end, does better to attack first.
  const spent = { A: { stamina: 0 }, rules: { stamina: { exhausted_difficulty: 2 } } };

  it.each<[string, Cast, Cast]>([
    ["rest_pays", spent, { A: spent.A }],
    ["rest_pays", spent, { ...spent, rules: { stamina: { exhausted_difficulty: 2, rest: 0 } } }],
    ["rest_pays", { ...spent, B: { hp: 40 } }, { ...spent, A: { stamina: 0, hp: 1 }, B: { skills: { melee: 90 } } }],
    ["manoeuvre_pays", {}, { rules: { turn: { attack_after: [] } } }],
    ["manoeuvre_pays", {}, { ambush: "a" }],
    ["manoeuvre_pays", {}, { rules: { checks: { manoeuvre: { difficulty: 6 } } } }],
    ["turns_left < 3", { B: { hp: 4 } }, { B: { hp: 4, armour: 8 } }],
    ["turns_left == 12", { A: { armour: 99 }, B: { armour: 99 } }, {}],
    ["stance_saves > 0.5", { A: { skills: { shield: 40 } } }, { A: { skills: { shield: 40 } }, distance: "clinch" }],
    ["dodge_saves < 0", { A: { attributes: { gross_motor: 0, reflexes: 20 }, skills: { initiative: 40 } } }, {}],
    ["can_wait", { distance: "far" }, { distance: "far", B: { weapons: ["bow"] } }],
  ])("%s, with %j and not with %j", async (when, yes, no) => {
    expect([await holds(when, yes), await holds(when, no)]).toEqual([true, false]);
  });

  it("has no turn to wait for as the round ends", async () => {
    const rules = { traits: { restless: { on_round_end: "hp -= can_wait" } } };
    const t = await table({ distance: "far", A: { traits: ["restless"] }, rules });
    t.round();
    expect(t.A.hp).toBe(t.A.maxHp);
  });

  it("rolls no dice to weigh a damage formula that has them", async () => {
    const rules = { ...spent.rules, health: { damage: "roll * multiplier + d6" } };
    expect(await holds("rest_pays", { ...spent, rules })).toBe(true);
  });
});
