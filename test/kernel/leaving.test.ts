/** Those who have left a fight, or never came to it. */
import { describe, expect, it } from "vitest";
import { mergeTallies } from "../../src/metrics/tally.js";
import { playJob } from "../../src/simulate/trials.js";
import { read, sampled } from "./fights.js";

const SHEETS = { custom: {}, ide4: {}, becmi: { from: "orc" } };

describe.each(Object.entries(SHEETS))("in %s", (system, sheet) => {
  it.each([
    ["flee", "fled_rate"],
    ["surrender", "surrendered_rate"],
  ])("an on_down that says %s takes a member out without its falling", async (step, rate) => {
    const found = await sampled({
      system,
      rules: { traits: { slippery: { on_down: step } }, actions: { smite: { do: "target.hp -= 100" } } },
      sides: {
        a: [{ name: "A", ...sheet, policy: ["smite"] }],
        b: [{ name: "B", ...sheet, traits: ["slippery"], policy: [] }],
      },
    });
    expect(found).toMatchObject({ "win_rate.a": 1, [`${rate}.B`]: 1, "down_rate.B": 0, "hp_left.B": 0 });
    expect(found["death_rate.B"] ?? 0).toBe(0);
  });
});

describe("in IDE4, help", () => {
  const helper = { name: "Helper", policy: ["help"] };
  const hero = { name: "Hero", weapons: ["sword"], policy: ["attack", "close_in"] };
  const foe = { name: "Foe", hp: 50, policy: ["rest"] };

  it("from an earlier trial is not there for one whose helper has not come", async () => {
    const a = [hero, helper, { ...helper, name: "Passer-by", count: "1d3-1" }];
    const scenario = await read({ system: "ide4", distance: "close", max_rounds: 2, sides: { a, b: [foe] } });
    const play = (first, count) => playJob({ scenario, first, count, curves: false });
    const alone = Array.from({ length: 60 }, (_, index) => play(index + 1, 1));
    expect(play(1, 60).counters).toEqual(alone.reduce(mergeTallies).counters);
  });

  it("from an earlier fight makes no attack in the next one harder", async () => {
    const hitRate = async (policy) => {
      const patient = { ...hero, policy: [{ do: "attack", when: "target.hp > 100" }, "rest"] };
      const found = await sampled(
        {
          system: "ide4",
          distance: "close",
          max_rounds: 6,
          rules: { traits: { timid: { on_round_end: "surrender" } } },
          fights: [{ name: "one" }, { name: "two" }],
          sides: {
            a: [patient, { ...helper, fight: "two" }, { name: "Guide", fight: "one", policy }],
            b: [
              { ...foe, fight: "one", traits: ["timid"] },
              { ...foe, name: "Wall", fight: "two", hp: 500 },
            ],
          },
        },
        100,
      );
      return found["hit_rate.Hero"];
    };
    expect(await hitRate(["help"])).toBe(await hitRate(["rest"]));
  });
});

it("in BECMI, a trait's shot does not leave a bow in the hand of one who has chosen to strike", async () => {
  const archer = { class: "fighter", weapons: ["sword", "short_bow"], policy: ["attack"] };
  const found = await sampled({
    system: "becmi",
    max_rounds: 1,
    rules: {
      conditions: { held: { turns: 3 } },
      traits: {
        numb: { on_start: "held = true" },
        herald: { on_attack: { each: "allies", do: { event: "signal", for: "target" } } },
        snap: { on_signal: { each: "enemies", do: { use: "shoot" } } },
      },
    },
    sides: {
      a: [
        { name: "Caller", ...archer, traits: ["herald"] },
        { name: "Archer", ...archer, traits: ["snap"] },
      ],
      b: [{ name: "B", from: "orc", hp: 200, traits: ["numb"] }],
    },
  });
  expect([found["ammunition_used.Archer"], found["action_share.Archer.attack"]]).toEqual([1, 1]);
});
