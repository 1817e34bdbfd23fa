/** Each event and step, against another way to say the same thing. The solver shows that the two are one fight. */
import { describe, expect, it } from "vitest";
import { exact } from "./fights.js";

const OUTCOME = /^(win_rate|draw_rate|timeout_rate|rounds\.mean|down_rate|fled_rate|surrendered_rate|hp_left)/;

function pairsOf(base, first, second) {
  const fight = ({ A = {}, B = {}, rules = {}, ...keys }) => ({
    ...base,
    ...keys,
    rules: { ...base.rules, ...rules },
    sides: { a: [{ name: "A", ...first, ...A }], b: [{ name: "B", ...second, ...B }] },
  });
  const outcome = async (changes) => Object.entries(await exact(fight(changes))).filter(([name]) => OUTCOME.test(name));
  return async (_title, written, plain) => {
    const [found, wanted, unchanged] = [await outcome(written), await outcome(plain), await outcome({})];
    expect(found).toEqual(wanted.map(([name, value]) => [name, expect.closeTo(value, 10)]));
    // Or the pair would also hold if the written rule did nothing.
    expect(found).not.toEqual(unchanged);
  };
}

/** A has a trait, or takes an action before all else. */
const trait = (steps, rules = {}, A = {}) => ({
  rules: { ...rules, traits: { t: steps } },
  A: { ...A, traits: ["t"] },
});
const action = (rule, rules = {}, rest = []) => ({
  rules: { ...rules, actions: { act: rule } },
  A: { policy: ["act", ...rest] },
});
const theirs = (steps) => ({ rules: { traits: { t: steps } }, B: { traits: ["t"] } });
const COUNTER = { counters: { n: { max: 3 } } };

describe("in BECMI", () => {
  const monster = { hd: 1, hp: 6, ac: 9, thac0: 20, attacks: ["1d4+1"], morale: 12, policy: ["attack"] };
  const waits = { policy: ["wait"] };
  const late = { A: { policy: [{ do: "attack", when: "round >= 3" }] } };
  const counted = (event) => trait({ [event]: "n += 1" }, COUNTER, { policy: [{ do: "attack", when: "n >= 2" }] });
  const stun = { powers: { stun: { effects: [{ condition: "paralysed", save: "paralysis" }] } } };
  it.each([
    ["on_attack", trait({ on_attack: "bonus += 1" }), { A: { attack_bonus: 1 } }],
    ["on_attacked", trait({ on_attacked: "bonus -= 2" }), { A: { ac: 7 } }],
    ["on_hit", trait({ on_hit: "damage += 2" }), { A: { attacks: ["1d4+3"] } }],
    ["on_hurt", trait({ on_hurt: "damage -= 1" }), { B: { attacks: ["1d4"] } }],
    ["on_miss, which does not set itself off", trait({ on_miss: { use: "attack" } }), { A: { attack_bonus: 5 } }],
    ["on_missed", trait({ on_missed: "target.hp -= 1" }), theirs({ on_miss: "hp -= 1" })],
    ["on_start", trait({ on_start: "hp -= 2" }), { A: { wounds: 2 } }],
    [
      "on_turn",
      trait({ on_turn: "hp -= d2" }),
      { rules: { conditions: { burning: { damage_per_round: "1d2" } } }, A: { conditions: ["burning"] } },
    ],
    ["on_turn_end", counted("on_turn_end"), late],
    ["on_round_end", counted("on_round_end"), late],
    [
      "natural",
      { ...trait({ on_hit: { if: "natural == 20", then: "damage += d4" } }), B: waits },
      { rules: { attack: { criticals: "double_dice" } }, B: waits },
    ],
    [
      "kind",
      trait({ on_hurt: { if: "kind == weapon", then: "damage -= 1", else: "damage = 9" } }),
      { B: { attacks: ["1d4"] } },
    ],
    [
      "a save and a condition",
      trait({ on_hit: { if: "damage < target.hp and not target.save(paralysis)", then: "target.paralysed = true" } }),
      { rules: stun, A: { attacks: [{ damage: "1d4+1", on_hit: "stun" }] } },
    ],
    ["repeat", action({ do: { repeat: 2, do: { use: "attack" } } }), { A: { attacks: ["1d4+1", "1d4+1"] } }],
    [
      "let",
      trait({ on_hit: ["let extra = 3 / 2", "extra *= 2", "damage += extra - 1"] }),
      { A: { attacks: ["1d4+3"] } },
    ],
  ])("%s", pairsOf({ system: "becmi", max_rounds: 8 }, monster, monster));

  it("an action that uses attack is attack, on tied initiative and from a distance too", async () => {
    for (const distance of [5, 20]) {
      const fight = (policy) => ({
        system: "becmi",
        distance,
        rules: { actions: { act: { do: { use: "attack" } } } },
        sides: { a: [{ name: "A", ...monster, policy }], b: [{ name: "B", ...monster }] },
      });
      const [written, plain] = [await exact(fight(["act"])), await exact(fight(["attack"]))];
      for (const name of ["win_rate.a", "draw_rate", "rounds.mean", "hit_rate.A", "damage_dealt.A"]) {
        expect(written[name], name).toBeCloseTo(plain[name], 10);
      }
    }
  });

  it.each([
    ["beside an ally in a corridor", { frontage: 1, distance: 10 }, { policy: ["attack"] }, undefined],
    ["on a long walk beside a slow ally", { distance: 90 }, { speed: 20, policy: ["attack"] }, undefined],
    ["taken by chance from afar", { distance: 50, max_rounds: 2 }, { policy: [] }, 0.5],
  ])("an action that uses attack is attack, %s", async (_, field, ally, chance) => {
    const sheet = { hd: 1, hp: 1, attacks: [1], morale: 12 };
    const fight = (policy) => ({
      system: "becmi",
      max_rounds: 3,
      ...field,
      rules: { actions: { act: { do: { use: "attack" } } } },
      sides: {
        a: [
          { name: "A", ...sheet, count: 2, policy },
          { name: "Ally", ...sheet, ...ally },
        ],
        b: [
          { name: "B", ...sheet, policy },
          { name: "C", ...sheet, behind: 5, policy },
        ],
      },
    });
    const [written, plain] = [
      await exact(fight([{ do: "act", chance }])),
      await exact(fight([{ do: "attack", chance }])),
    ];
    for (const name of Object.keys(plain).filter((metric) => /^(win_rate|down_rate|rule)\./.test(metric)))
      expect(written[name], name).toBeCloseTo(plain[name], 10);
  });

  it("on_down can make up for three more hp", async () => {
    const fight = ({ rules = {}, A }) => ({
      system: "becmi",
      rules,
      sides: { a: [{ name: "A", ...monster, ...A }], b: [{ name: "B", ...monster }] },
    });
    const spare = trait({ on_down: { if: "n == 0", then: ["n = 1", "hp += 3"] } }, COUNTER);
    expect((await exact(fight(spare)))["win_rate.a"]).toBeCloseTo(
      (await exact(fight({ A: { hp: 9 } })))["win_rate.a"],
      10,
    );
  });
});

describe("in IDE4", () => {
  const fighter = { hp: 4, armour: 0, stamina: 2, skills: { melee: 50 }, weapons: ["dagger"], policy: ["attack"] };
  const base = { system: "ide4", distance: "close", max_rounds: 4, rules: { stamina: { base: 1 } } };
  const heavy = { weapons: { heavy: { damage: "1d6+2", comfortable: ["close"], difficulty: 1 } } };
  const unlensed = { lenses: { melee: null } };
  const far = { distance: "long", B: { policy: ["rest"] } };
  it.each([
    ["on_attack's bonus", trait({ on_attack: "bonus += 10" }), { A: { skills: { melee: 60 } } }],
    ["on_attack's difficulty", trait({ on_attack: "difficulty += 1" }), { rules: heavy, A: { weapons: ["heavy"] } }],
    ["on_attacked", trait({ on_attacked: "bonus -= 10" }), { B: { skills: { melee: 40 } } }],
    ["on_hit", trait({ on_hit: "damage -= 1" }), { B: { armour: 1 } }],
    ["on_hurt", trait({ on_hurt: "damage -= 1" }), { A: { armour: 1 } }],
    [
      "outcome",
      { ...trait({ on_hit: { if: "outcome < success", then: "damage = 0" } }), B: far.B },
      { rules: { health: { multiplier: { partial: 0 } } }, B: far.B },
    ],
    [
      "on_miss and stamina",
      {
        rules: {
          ...unlensed,
          traits: { t: { everyone: true, on_miss: { if: "outcome == tragedy", then: "stamina += 1" } } },
        },
      },
      { rules: { lenses: { melee: { tragedy: { stamina: 1 } } } } },
    ],
    [
      "on_missed and a condition",
      {
        rules: {
          ...unlensed,
          traits: { t: { everyone: true, on_missed: { if: "outcome == failure", then: "target.prone = true" } } },
        },
      },
      { rules: { lenses: { melee: { tragedy: null, failure: { condition: "prone" } } } } },
    ],
    ["on_start", trait({ on_start: "hp -= 2" }), { A: { wounds: 2 } }],
    [
      "on_turn",
      trait({ on_turn: "n += 1" }, COUNTER, { policy: [{ do: "attack", when: "n >= 2" }] }),
      { A: { policy: [{ do: "attack", when: "round >= 2" }] } },
    ],
    [
      "on_turn_end",
      trait({ on_turn_end: "n += 1" }, COUNTER, { policy: [{ do: "attack", when: "n >= 1" }] }),
      { A: { policy: [{ do: "attack", when: "round >= 2" }] } },
    ],
    [
      "distance",
      { ...action({ when: "distance > close", do: "distance -= 1" }, {}, ["attack"]), ...far },
      { ...far, A: { policy: [{ do: "close_in", when: "distance > close" }, "attack"] } },
    ],
    [
      "surrender",
      action({ when: "round == 2", do: "surrender" }, {}, ["attack"]),
      { A: { policy: [{ do: "surrender", when: "round == 2" }, "attack"] } },
    ],
    [
      "a weapon's trait",
      {
        rules: {
          traits: { t: { on_attack: "difficulty += 1" } },
          weapons: { odd: { damage: "1d6+2", comfortable: ["close"], traits: ["t"] } },
        },
        A: { weapons: ["odd"] },
      },
      { rules: heavy, A: { weapons: ["heavy"] } },
    ],
    [
      "a condition's trait",
      {
        rules: {
          conditions: { tough: { traits: ["t"] } },
          traits: { t: { on_hurt: "damage -= 1" }, s: { on_start: "tough = true" } },
        },
        A: { traits: ["s"] },
      },
      { A: { armour: 1 } },
    ],
  ])("%s", pairsOf(base, fighter, fighter));

  const duel = (rules, A) => ({
    ...base,
    rules: { ...base.rules, ...rules },
    sides: { a: [{ name: "A", ...fighter, ...A }], b: [{ name: "B", ...fighter }] },
  });

  it("an action that uses attack is attack", async () => {
    const [written, plain] = [
      await exact(duel({ actions: { act: { do: { use: "attack" } } } }, { policy: ["act"] })),
      await exact(duel({}, {})),
    ];
    for (const name of ["win_rate.a", "rounds.mean", "hit_rate.A", "damage_dealt.A"])
      expect(written[name], name).toBeCloseTo(plain[name], 10);
  });

  it("check() succeeds as often as the attack that makes the same check", async () => {
    const once = async (rules, A) =>
      exact({
        ...duel(rules, { ...A, position: 1 }),
        max_rounds: 1,
        sides: { a: [{ name: "A", ...fighter, ...A }], b: [{ name: "B", ...fighter, policy: ["rest"] }] },
      });
    const tested = (check) => ({ actions: { act: { do: { if: `${check} >= partial`, then: "target.hp -= 1" } } } });
    const hits = (await once({}, {}))["hit_rate.A"];
    expect((await once(tested("check(melee)"), { policy: ["act"] }))["damage_dealt.A"]).toBeCloseTo(hits, 10);
    const harder = (await once(heavy, { weapons: ["heavy"] }))["hit_rate.A"];
    expect((await once(tested("target.check(melee, 4)"), { policy: ["act"] }))["damage_dealt.A"]).toBeCloseTo(
      harder,
      10,
    );
  });
});

describe("in a game of one's own", () => {
  const HIT = { if: "d6 >= 4", then: "target.hp -= d3" };
  const actions = (steps, more = {}) => ({ rules: { actions: { hit: { do: steps }, ...more } } });
  const both = (rules) => ({ rules: { ...actions(HIT).rules, ...rules } });
  const only = { policy: ["hit"] };
  const weak = actions({ if: "d6 >= 4", then: "target.hp -= d3 - 1" });
  const raising = (event, listener) => ({
    rules: {
      ...actions({ if: "d6 >= 4", then: ["let harm = d3", event, "target.hp -= harm"] }).rules,
      traits: { t: { everyone: true, ...listener } },
    },
  });
  it.each([
    ["else", actions({ if: "d6 < 4", then: [], else: "target.hp -= d3 - 1" }), weak],
    ["repeat", actions({ repeat: "1 + 1.9", do: HIT }), actions([HIT, HIT])],
    ["use", actions([{ use: "blow" }, { use: "blow" }], { blow: { do: HIT } }), actions([HIT, HIT])],
    ["each", actions({ each: "enemies", do: weak.rules.actions.hit.do }), weak],
    ["event", raising({ event: "blow" }, { on_blow: "harm -= 1" }), weak],
    ["event for the target", raising({ event: "blow", for: "target" }, { on_blow: "harm -= 1" }), weak],
    [
      "a table",
      { rules: { ...actions("target.hp -= harm(d6)").rules, tables: { harm: { 4: 1, 6: 3 } } } },
      actions(["let r = d6", "target.hp -= (r >= 4) + 2 * (r == 6)"]),
    ],
    ["kept dice", actions("target.hp -= 2d4kh1"), actions("target.hp -= max(d4, d4)")],
    ["counted dice", actions("target.hp -= count(2d6 >= 5)"), actions("target.hp -= (d6 >= 5) + (d6 >= 5)")],
    ["dice from a formula", actions("target.hp -= (round)d2"), actions({ repeat: "round", do: "target.hp -= d2" })],
    ["turn.actions", both({ turn: { actions: 2 } }), actions([HIT, HIT])],
    ["uses", { rules: { actions: { hit: { uses: 2, do: HIT } }, turn: { actions: 5 } } }, actions([HIT, HIT])],
    [
      "flee",
      { ...actions({ if: "hp < 4", then: "flee", else: HIT }) },
      { ...both({ traits: { t: { everyone: true, on_turn: { if: "hp < 4", then: "flee" } } } }) },
    ],
  ])(
    "%s",
    pairsOf({ system: "custom", max_rounds: 6, rules: { stats: { hp: 5 }, ...actions(HIT).rules } }, only, only),
  );
});
