import { describe, expect, it } from "vitest";
import { replay } from "../../src/simulate/replay.js";
import { ide4 } from "../../src/systems/ide4/system.js";
import { play, read, TRAINED } from "./sampled.js";
import { type Cast, FAILURE, SUCCESS, TRIUMPH, table } from "./table.js";

const KITS = [["spear"], ["axe"], ["dagger"], ["bow"], ["bow", "dagger"], ["throwing_knife"], []];

describe("a preset", () => {
  it.each(Object.keys(ide4.presets))("%s attacks and finishes with any weapon from any distance", async (policy) => {
    const failed = [];
    for (const [index, weapons] of KITS.entries()) {
      for (const [step, distance] of ["far", "long", "close", "clinch"].entries()) {
        const A = { ...TRAINED, name: "A", weapons, policy };
        const B = {
          ...TRAINED,
          name: "B",
          weapons: KITS[(index + 2 * step) % KITS.length],
          policy: step % 2 ? "balanced" : policy,
        };
        const { value } = play(await read({ distance, sides: { a: [A], b: [B] } }), 100);
        if (value("timeout_rate") > 0 || value("action_share.A.attack") < 0.15)
          failed.push([weapons, B.weapons, distance]);
      }
    }
    expect(failed).toEqual([]);
  });

  it.each([
    { hold: { ends_turn: true } },
    { stamina: { rest: 0 } },
    { stamina: { base: 0, endurance_steps: [] } },
    { series: { attack_cleared_by: [] } },
  ])("is not stuck by the rules %j", async (rules) => {
    for (const policy of Object.keys(ide4.presets)) {
      const [a, b] = ["spear", "dagger"].map((name) => [{ ...TRAINED, name, weapons: [name], policy }]);
      expect(play(await read({ rules, sides: { a, b } }), 100).value("timeout_rate"), policy).toBe(0);
    }
  });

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

  it("pairs equal sides off, so that nobody is flanked until someone falls", async () => {
    const four = (name: string) => [{ ...TRAINED, name, weapons: ["sword"], count: 4 }];
    for (const distance of ["far", "long", "close"]) {
      const scenario = await read({ distance, sides: { a: four("A"), b: four("B") } });
      const attacks = Array.from({ length: 60 }, (_, trial) => {
        const events = replay(scenario, trial + 1).steps.flatMap((step) => step.events);
        const firstFall = events.findIndex(({ type }) => type === "out");
        return events.flatMap(({ type, facts }, index) =>
          type === "attack" ? { isEarly: index < firstFall, isFlank: String(facts.advantages).includes("flank") } : [],
        );
      }).flat();
      expect(
        attacks.filter(({ isEarly, isFlank }) => isEarly && isFlank),
        distance,
      ).toEqual([]);
      expect(attacks.filter(({ isFlank }) => isFlank).length / attacks.length, distance).toBeLessThan(0.12);
    }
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
  const spent = { stamina: 0 };

  it.each<[string, Cast, Cast]>([
    ["rest_pays", { A: spent }, { A: spent, rules: { stamina: { rest: 0 } } }],
    ["rest_pays", { A: spent, B: { hp: 40 } }, { A: { ...spent, hp: 1 }, B: { skills: { melee: 90 } } }],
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

  it("rolls no dice to weigh a damage formula that has them", async () => {
    expect(await holds("rest_pays", { A: spent, rules: { health: { damage: "roll * multiplier + d6" } } })).toBe(true);
  });
});
