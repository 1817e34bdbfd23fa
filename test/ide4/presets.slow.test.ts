import { describe, expect, it } from "vitest";
import { replay } from "../../src/simulate/replay.js";
import { ide4 } from "../../src/systems/ide4/system.js";
import { play, read, TRAINED } from "./sampled.js";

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
});
