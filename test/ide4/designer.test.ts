// biome-ignore-all lint/suspicious/noThenProperty: a key of a step
import { describe, expect, it } from "vitest";
import { solve } from "../../src/simulate/exact.js";
import { planOf } from "../../src/simulate/plan.js";
import { attacker, type Cast, FAILURE, SUCCESS, scenarioOf, TRAGEDY, table } from "./table.js";

const warnings = async (cast: Cast) =>
  planOf(await scenarioOf(cast))
    .game.warnings()
    .map(({ message }) => message);
const exact = async (cast: Cast) => (await solve(await scenarioOf(cast))).metrics["win_rate.a"].value as number;

describe("a check that is like another", () => {
  const hacking = (hack: object, rules: object = {}) => ({
    A: attacker,
    rules: { checks: { hack }, weapons: { sword: { check: "hack" } }, ...rules },
  });

  it("plays exactly as that check does, with its keys, lenses and traits", async () => {
    const rules = {
      lenses: { melee: { triumph: { target: { condition: "prone" } } } },
      traits: {
        clumsy: { everyone: true, on_check: { if: "check == melee and outcome == failure", then: "hp -= 1" } },
      },
    };
    const sheets = { A: { ...attacker, hp: 5 }, B: { ...attacker, hp: 6, weapons: ["axe"] } };
    const usual = await exact({ ...sheets, rules });
    expect(await exact({ ...hacking({ like: "melee" }, rules), ...sheets })).toBeCloseTo(usual, 12);
    const apart = { attributes: ["gross_motor"], skills: ["melee"], difficulty: 3 };
    expect(Math.abs((await exact({ ...hacking(apart, rules), ...sheets })) - usual)).toBeGreaterThan(0.01);
  });

  it.each([
    ["check == melee", [15, 15]],
    ["Melee == CHECK", [15, 15]],
    ["check != melee", [16, 16]],
    ["check == hack", [15, 16]],
    ["check == melee and check != hack", [16, 15]],
    ["check == ranged", [16, 16]],
  ])("is told apart by %s", async (test, hp) => {
    const traits = { test: { everyone: true, on_check: { if: test, then: "hp -= 1" } } };
    const t = await table({ ...hacking({ like: "melee" }, { traits }), B: { ...attacker, weapons: ["spear"] } });
    t.turn(FAILURE);
    t.turn(FAILURE);
    expect([t.A.hp, t.B.hp]).toEqual(hp);
  });

  it("lays its own keys and lenses over the other's", async () => {
    const t = await table(hacking({ like: "melee", difficulty: 2 }, { lenses: { hack: { tragedy: { hp: -2 } } } }));
    expect(t.turn(TRAGEDY).attack).toMatchObject({ check: "hack", rating: 60, difficulty: 2 });
    expect([t.A.stamina, t.A.hp]).toEqual([6, 14]);
  });

  it("costs and holds as a stance, if it is like one", async () => {
    const t = await table({
      A: { policy: [{ do: "defend", with: "wall" }] },
      rules: { checks: { wall: { like: "stance" } } },
    });
    t.turn(SUCCESS);
    expect([t.A.stamina, t.A.holding]).toEqual([7, true]);
  });

  it("is offered when a rule passes a weapon by, and not assumed", async () => {
    const traits = { wild: { everyone: true, on_check: { if: "check == melee", then: "hp -= 1" } } };
    expect(await warnings(hacking({ difficulty: 3 }, { traits }))).toEqual([
      expect.stringMatching(/sword .* lenses.melee.tragedy, traits.wild\. Give checks.hack `like: melee`/),
    ]);
    const t = await table(hacking({ difficulty: 3 }));
    t.turn(TRAGEDY);
    expect(t.A.stamina).toBe(7);
    for (const like of ["melee", "none"]) expect(await warnings(hacking({ difficulty: 3, like }))).toEqual([]);
    expect(await warnings(hacking({ difficulty: 3 }, { lenses: { hack: { tragedy: { hp: -1 } } } }))).toEqual([]);
  });
});

describe("a key that does nothing where it stands", () => {
  const rows = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((level) => [level, [{ rating: 0, partial: 50 }]]));
  const flat = { damage: "roll" };
  const hack = { checks: { hack: { like: "melee", cost: 2 } }, weapons: { sword: { check: "hack" } } };
  const stunning = (turns: number) => ({
    A: { policy: [{ do: "attack", aim: "stunned" }] },
    rules: { conditions: { stunned: { turns, forbids: ["attack"] } } },
  });
  const feinting = { checks: { feint: { difficulty: 3 } }, actions: { trick: { do: "let x = check(feint)" } } };
  const follower = { morale: { triggers: ["leader_lost"] } };
  const seeker = { morale: { triggers: ["aim_lost"] } };

  /** The warning, a scenario that has it, and what mends that. */
  it.each<[string, Cast, Cast]>([
    ["A's `grouped`", { A: { grouped: true } }, { A: { grouped: true, count: 2 } }],
    ["A's `alert`", { A: { alert: true }, ambush: "a" }, { ambush: "b" }],
    ["A's `leader`", { a: { A: { leader: true }, C: {} } }, { a: { A: { leader: true }, C: follower } }],
    ["A's trigger leader_lost", { A: follower }, { A: { ...follower, leader: true, count: 2 } }],
    ["A's `objective`", { A: { objective: true } }, { B: { policy: [{ when: "aim_lost", do: "escape" }] } }],
    ["A's trigger aim_lost", { A: seeker }, { B: { objective: true } }],
    ["A's `morale`", { A: { morale: {} } }, { B: { policy: ["intimidate"] } }],
    [
      "A's `then: escape`",
      { A: { morale: { when: "hp < 5", then: "escape" } }, escape_path: false },
      { escape_path: true },
    ],
    ["A's `energy`", { A: { ...attacker, energy: 2 } }, { A: { energy: 2, policy: [{ do: "attack", energy: 1 }] } }],
    ["A's `energy` in { do: attack", { A: { policy: [{ do: "attack", energy: 1 }] } }, { A: attacker }],
    [
      "A's `target` in { do: rest",
      { A: { policy: [{ do: "rest", target: "weakest" }] } },
      { A: { policy: [{ when: "target.hp > 3", do: "rest", target: "weakest" }] } },
    ],
    ["A's `armour`", { A: { armour: 2 }, rules: { health: flat } }, { rules: {} }],
    ["A's second bow", { A: { weapons: ["bow", "bow"] } }, { A: { weapons: ["bow", "knife"] } }],
    ["`cover_nearby`", { cover_nearby: true }, { A: { policy: ["take_cover"] } }],
    ["Each of `ambush`, `armour`, `policy`", { mode: "quick", ambush: "a", A: { armour: 1 } }, { mode: "full" }],
    ["rules.checks.hack.cost", { rules: hack }, { A: { policy: [{ do: "defend", with: "hack" }] } }],
    [
      "rules.lenses.feint",
      { A: { policy: ["trick"] }, rules: { ...feinting, lenses: { feint: { failure: { hp: -1 } } } } },
      { rules: feinting },
    ],
    [
      "long in rules.weapons.sword.awkward",
      { rules: { weapons: { sword: { awkward: ["long"] } } } },
      { rules: { weapons: { sword: { comfortable: ["clinch"] } } } },
    ],
    ["rules.conditions.stunned.forbids", stunning(1), stunning(2)],
    [
      "rules.check.targets",
      { rules: { check: { table: rows, targets: { 3: 80 } } } },
      { rules: { check: { table: rows } } },
    ],
    [
      "rules.health.multiplier",
      { rules: { health: { ...flat, multiplier: { triumph: 2 } } } },
      { rules: { health: flat } },
    ],
    [
      "rules.advantage.help_adds_to_flank",
      { rules: { advantage: { stacks: true, help_adds_to_flank: true } } },
      { rules: { advantage: { help_adds_to_flank: true } } },
    ],
  ])("is named: %s", async (key, idle, mend) => {
    const found = await warnings(idle);
    expect(found).toEqual([expect.stringContaining("does nothing: ")]);
    expect(found[0].slice(0, key.length)).toBe(key);
    expect(await warnings({ ...idle, ...mend })).toEqual([]);
  });
});

describe("dice", () => {
  const duel = (A: object, damage: string | number = 2) =>
    exact({
      A: { ...attacker, hp: 4, ...A },
      B: { ...attacker, hp: 3 },
      rules: { series: { step: 0 }, stamina: { base: 0 }, weapons: { sword: { damage } } },
    });

  it.each([
    ["2-8", "2d4"],
    ["2–7", "1d6+1"],
    ["1d4x2", "1d4*2"],
    ["2d4kh2", "2d4"],
    ["(gross_motor / 30)d4", "2d4"],
    ["count(3d2 >= 2)", "3d2-3"],
  ])("%s is %s as damage", async (typed, plain) => {
    const [a, b] = [await duel({}, typed), await duel({}, plain)];
    expect(a).toBeCloseTo(b, 12);
    expect(a).toBeGreaterThan(0.5);
  });

  it.each([
    ["hp", "1-4", [1, 2, 3, 4]],
    ["hp", "2d2kh1", [1, 2, 2, 2]],
    ["hp", "1d4/2", [1, 1, 1, 2]],
    ["hp", "1d2x3", [3, 6]],
    ["hp", "(endurance / 60)d2", [1, 2]],
    ["wounds", "1-3", [1, 2, 3]],
    ["arrives", "1-2", [1, 2]],
    ["count", "1-2", [1, 2]],
  ])("%s: %s is each of %j, equally often", async (key, typed, values) => {
    const each = await Promise.all(values.map((value) => duel({ [key]: value })));
    expect(await duel({ [key]: typed })).toBeCloseTo(each.reduce((a, b) => a + b) / each.length, 9);
  });
});

describe("a name that is newer than some files", () => {
  it("leaves a check of that name the designer's own, and still a way to defend", async () => {
    const cast = {
      A: { policy: [{ do: "defend", with: "order" }] },
      rules: { checks: { order: { attributes: ["strength"], difficulty: 2, cost: 2 } } },
    };
    const t = await table(cast);
    expect(t.turn(SUCCESS).facts("check")).toMatchObject([{ check: "order", rating: 60, difficulty: 2 }]);
    expect(t.A.stamina).toBe(6);
    expect(await warnings(cast)).toEqual([expect.stringContaining("Your checks.order replaces")]);
  });

  it.each(["aim_lost", "order", "persuade", "leadership", "alike", "rest_pays", "turns_left"])(
    "leaves a condition named %s",
    async (name) => {
      const policy = [
        { when: `target.${name}`, do: "surrender" },
        { do: "attack", aim: name },
      ];
      const t = await table({ A: { policy }, rules: { conditions: { [name]: { own_checks: 1 } } } });
      t.round(SUCCESS);
      expect(t.turn().actions).toEqual(["surrender"]);
    },
  );

  it("leaves an action or a number of that name", async () => {
    const rules = { numbers: { persuade: 3 }, actions: { order: { do: "target.hp -= persuade" } } };
    const t = await table({ A: { policy: ["order"] }, rules });
    t.turn();
    expect(t.B.hp).toBe(13);
  });
});

it("a step that changes the distance, with no enemy for a target, draws one of the nearest by lot", async () => {
  const rules = { actions: { back_off: { aim: "self", do: "distance += 1" } } };
  const after = async (lot: number) => {
    const t = await table({ distance: "close", A: { policy: ["back_off"] }, b: { B: {}, C: {} }, rules });
    t.turn(lot);
    return [t.distance("A", "B"), t.distance("A", "C")];
  };
  expect([await after(1), await after(2)]).toEqual([
    ["long", "close"],
    ["close", "long"],
  ]);
});
