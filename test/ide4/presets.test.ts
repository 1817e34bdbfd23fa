import { describe, expect, it } from "vitest";
import { ide4 } from "../../src/systems/ide4/system.js";
import { play, read, TRAINED } from "./sampled.js";
import { FAILURE, SUCCESS, TRIUMPH, table } from "./table.js";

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

  it("by default has an archer shoot, back off and draw a blade, and a dagger close in", async () => {
    const t = await table({
      distance: "far",
      A: { weapons: ["bow", "dagger"], policy: "balanced" },
      B: { weapons: ["dagger"], policy: "balanced" },
    });
    const turns = [t.turn(FAILURE), t.turn(FAILURE), t.turn(true, SUCCESS, FAILURE), t.turn(FAILURE), t.turn()];
    expect(turns.map((turn) => turn.actions.join(" "))).toEqual([
      "attack",
      "rush attack",
      "withdraw",
      "rush attack",
      "swap",
    ]);
  });

  it("has a coward run at half its hp", async () => {
    const t = await table({ A: { policy: ["attack"], pursues: false }, B: { policy: "coward" } });
    t.turn(TRIUMPH, 4);
    expect(t.turn().actions).toEqual(["escape"]);
  });
});
