/** What the page on written rules promises, in fights that have no dice or few. */
import { describe, expect, it } from "vitest";
import { odds, replay, run } from "../../src/index.js";
import { exact, game, read, sampled, story } from "./fights.js";

const doing = (steps, rules = {}, ...rest) =>
  game({ ...rules, actions: { act: { do: steps }, ...rules.actions } }, ...rest);
const dealt = async (formula, rules = {}) =>
  100 - (await exact(doing(`target.hp -= ${formula}`, rules, {}, { hp: 100 })))["hp_left.B"];

describe("a formula", () => {
  it.each([
    ["4d6kh3", 15869 / 1296],
    ["2d20kl1", 7.175],
    ["d6!", 3.5 * (1 - 6 ** -10) * 1.2],
    ["count(5d6 >= 5)", 5 / 3],
    ["(1.9)d6 + (0)d6 + (-2)d6", 3.5],
    ["2d(2 + 2)", 5],
    ["d%", 50.5],
    ["abs(-3) + round(2.5) + round(-2.5)", 4],
    ["1d4 * 10 / 2", 12.5],
  ])("%s has the mean %d", async (formula, mean) => {
    expect(await dealt(formula)).toBeCloseTo(mean, 6);
  });

  it("reads a table at the greatest key that is at most its argument, and keeps fractions", async () => {
    const rules = { tables: { t: { 1: 1, 4: 2.5, 8: 3, "-2": 7 } } };
    expect(await dealt("2 * (t(-3) + t(0) + t(3.9) + t(4) + t(99))", rules)).toBe(2 * (0 + 7 + 1 + 2.5 + 3));
  });

  it("rolls a stat that is dice anew each time", async () => {
    expect(await dealt("10 * (blade == blade)", { stats: { blade: "1d2" } })).toBe(5);
  });

  it("stops `and` and `or` as soon as the answer is known", async () => {
    const lines = await story(doing({ if: "hp < 0 and d6 > 1 or hp > 0 or d8 > 1", then: "target.hp -= 1" }));
    expect(lines.filter((line) => /d[68]\[/.test(line))).toEqual([]);
  });
});

describe("a step", () => {
  it("rounds hp down, never heals past the start, and keeps a counter within its bounds", async () => {
    const counters = { n: { start: 1, min: -2, max: "speed + 2" } };
    const steps = ["hp -= 0.5", "target.hp += 5", "n += 9", "target.hp -= n", "n -= 99", "target.hp += n"];
    expect(await exact(doing(steps, { counters }))).toMatchObject({
      "hp_left.A": 9,
      "hp_left.B": 5,
      "damage_dealt.A": 5,
    });
  });

  it("repeats at most 100 times", async () => {
    expect((await exact(doing({ repeat: 500, do: "target.hp -= 1" }, {}, {}, { hp: 300 })))["hp_left.B"]).toBe(200);
  });

  it("runs to its end when the actor has fallen, so that both can", async () => {
    expect(await exact(doing(["hp = 0", "hp = 5", "target.hp = 0"]))).toMatchObject({ draw_rate: 1, "hp_left.A": 0 });
  });

  it("reaches each of a group in an order drawn by lot", async () => {
    const steps = ["let harm = 4", { each: "others", do: ["target.hp -= harm", "harm = 0"] }];
    const found = await exact(doing(steps, {}, [{}, { name: "C", policy: [] }], { count: 3 }));
    expect(found).toMatchObject({ "hp_left.A": 10, "hp_left.C": 9, "hp_left.B": 9, "damage_dealt.A": 3 });
  });

  it("takes one who flees out of the fight with its hp", async () => {
    expect(await exact(doing("flee"))).toMatchObject({
      "win_rate.b": 1,
      "fled_rate.A": 1,
      "down_rate.A": 0,
      "hp_left.A": 10,
    });
  });

  it("may stand in brackets with a comma of its own", async () => {
    const text = `system: custom
max_rounds: 1
rules: { actions: { act: { do: [target.hp -= max(1, min(2, 3)), { if: min(1, 2) > 0, then: target.hp -= max(0, 1) }] } } }
sides: { a: [{ name: A }], b: [{ name: B, policy: [] }] }`;
    expect((await exact(text))["hp_left.B"]).toBe(7);
  });
});

describe("traits", () => {
  it("run in the order of rules.traits, whatever the sheet's", async () => {
    const traits = { add: { on_blow: "harm += 1" }, double: { on_blow: "harm *= 2" } };
    const fight = doing(
      ["let harm = 1", { event: "blow" }, "target.hp -= harm"],
      { traits },
      { traits: ["double", "add"] },
    );
    expect(await exact(fight)).toMatchObject({ "hp_left.B": 6, "rule.add": 1, "rule.double": 1 });
  });

  it("are not set off again while they run", async () => {
    const traits = { thorns: { everyone: true, on_hurt: ["target.hp -= 1", { event: "hurt", for: "target" }] } };
    expect(await exact(doing({ event: "hurt", for: "target" }, { traits }))).toMatchObject({
      "hp_left.A": 9,
      "hp_left.B": 9,
    });
  });

  it("hear of a fall at once, with whoever did it as the target", async () => {
    const traits = { spite: { on_down: ["target.hp -= 3", "hp = 2"] } };
    const found = await exact(doing(["target.hp -= 50", "hp -= target.hp"], { traits }, {}, { traits: ["spite"] }));
    expect(found).toMatchObject({ "hp_left.A": 5, "hp_left.B": 2, "damage_dealt.A": 10, "down_rate.B": 0 });
  });

  it("that read their fellows at a round's end run in an order drawn by lot", async () => {
    const traits = { last: { on_round_end: { if: "allies > 0", then: "hp = 0" } } };
    const found = await exact(game({ traits }, [{ traits: ["last"] }, { name: "C", traits: ["last"] }]));
    expect([found["down_rate.A"], found["down_rate.C"]]).toEqual([0.5, 0.5]);
  });

  it("set stats: a later one over an earlier, and the sheet over all", async () => {
    const rules = { stats: { harm: 1 }, traits: { club: { stats: { harm: 2 } }, axe: { stats: { harm: 3 } } } };
    const left = async (sheet) => (await exact(doing("target.hp -= harm", rules, sheet)))["hp_left.B"];
    expect([await left({}), await left({ traits: ["club", "axe"] }), await left({ traits: ["axe"], harm: 5 })]).toEqual(
      [9, 7, 5],
    );
    const { warnings } = await run(
      await read({ ...doing("target.hp -= harm", rules, { traits: ["axe", "club"] }), trials: 1 }),
    );
    expect(warnings[0].message).toMatch(/Two traits of A set harm. It is 3/);
  });

  it("are warned of if they never change anything", async () => {
    const fight = doing(
      "target.hp -= 1",
      { traits: { calm: { on_turn: { if: "hp < 0", then: "hp += 1" } } } },
      { traits: ["calm"] },
    );
    const { warnings } = await run(await read({ ...fight, trials: 5 }));
    expect(warnings).toContainEqual(expect.objectContaining({ kind: "idle_trait", combatant: "A" }));
  });

  it("give the hit rate, where they raise attack and hit", async () => {
    const steps = [{ event: "attack" }, { if: "d4 == 1", then: { event: "hit" } }];
    expect((await exact(doing(steps)))["hit_rate.A"]).toBe(0.25);
    expect((await exact(doing({ event: "hit" })))["hit_rate.A"]).toBe(null);
  });
});

describe("a turn", () => {
  const actions = {
    big: { uses: 2, do: "target.hp -= 10" },
    free: { uses: 0, do: "target.hp -= 100" },
    small: { do: "target.hp -= 1" },
  };
  const harm = async (count, policy) =>
    1000 - (await exact(game({ actions, turn: { actions: count } }, { policy }, { hp: 1000 })))["hp_left.B"];

  it.each([
    [3, ["big", "small"], 11],
    [1, ["big", "small"], 1],
    [2, ["free", "small"], 102],
    [1, ["small", "free"], 1],
    [0, ["free", "small"], 0],
    [2.9, ["small"], 2],
  ])("of %d actions with %j deals %d", async (count, policy, total) => {
    expect(await harm(count, policy)).toBe(total);
  });

  it("counts its actions after on_turn, and picks a new target for each", async () => {
    const rules = { counters: { n: { max: 3 } }, turn: { actions: "n" }, traits: { t: { on_turn: "n = 2" } } };
    expect((await exact(doing("target.hp = 0", rules, { traits: ["t"] }, { count: 2 })))["win_rate.a"]).toBe(1);
  });

  it.each([
    ["is read", { act: { do: "target.hp -= 10 * actions_left + target.actions_left + 1" } }, 33],
    ["ends the turn at 0", { act: { do: ["target.hp -= 1", "actions_left = 0", "target.hp -= 1"] } }, 2],
    ["never rises", { act: { do: ["target.hp -= 1", "actions_left += 1", "target.actions_left = 0"] } }, 3],
    ["can all be used", { act: { uses: "actions_left", do: "target.hp -= 1" } }, 1],
    ["can hold an action back", { act: { when: "actions_left > 1", do: "target.hp -= 1" } }, 2],
  ])("has actions_left, which %s", async (_, own, total) => {
    expect((await exact(game({ actions: own, turn: { actions: 3 } }, {}, { hp: 99 })))["damage_dealt.A"]).toBe(total);
  });

  it("leaves the name actions_left to a game that has its own", async () => {
    for (const own of [{ stats: { actions_left: 4 } }, { counters: { actions_left: { start: 4, max: 4 } } }])
      expect(await dealt("actions_left", own)).toBe(4);
  });

  it("has the first preset as its default", async () => {
    expect(
      1000 -
        (await exact(game({ actions, presets: { calm: ["small"], wild: ["free"] } }, {}, { hp: 1000 })))["hp_left.B"],
    ).toBe(1);
  });
});

describe("initiative", () => {
  const firstBlow = (initiative, a = {}, b = {}) =>
    exact(
      game({ initiative, actions: { kill: { do: { each: "enemies", do: "target.hp = 0" } } } }, a, {
        policy: ["kill"],
        ...b,
      }),
    );

  it.each([
    [{}, {}, 1 / 2],
    [{}, { count: 3 }, 3 / 4],
    [{ by: "side" }, { count: 3 }, 1 / 2],
    [{ roll: "d2 + speed" }, {}, 7 / 8],
  ])("%j for %j goes first %d of the time", async (initiative, a, share) => {
    expect((await firstBlow(initiative, a))["win_rate.a"]).toBeCloseTo(share, 12);
  });

  describe("by side", () => {
    const wins = async (roll, a) => {
      const rules = { stats: { swing: 0 }, initiative: { roll, by: "side" } };
      const kill = { do: { each: "enemies", do: "target.hp = 0" } };
      const data = game({ ...rules, actions: { kill } }, a, { speed: 2, policy: ["kill"] });
      return (await exact(data))["win_rate.a"];
    };

    it("is rolled by one of the equally quick, drawn by lot", async () => {
      // Against a steady 2, a steady 3 always leads, and a roll of 1 or 5 half of the time.
      const band = [{ speed: 3 }, { name: "C", speed: 3, swing: 4 }];
      const roll = "speed + swing * (d2 - 1.5)";
      expect([await wins(roll, band), await wins(roll, band.toReversed())]).toEqual([3 / 4, 3 / 4]);
    });

    it("is not rolled by one who has yet to arrive", async () => {
      expect(await wins("speed", [{ speed: 1 }, { name: "C", speed: 9, arrives: 2 }])).toBe(0);
    });
  });

  it("is rolled again each round if the rules say so", async () => {
    const orders = async (every) =>
      (await story(game({ initiative: { every } }, {}, {}, { max_rounds: 3 }))).filter((line) =>
        line.startsWith("Order"),
      );
    expect([(await orders("fight")).length, (await orders("round")).length]).toEqual([1, 3]);
  });
});

describe("the line", () => {
  const gapAfter = async (steps, keys, a = {}, b = {}) =>
    100 -
    (await exact(doing([...steps, "target.hp -= distance"], { field: 4 }, a, { hp: 100, ...b }, keys)))["hp_left.B"];

  it.each([
    [[], { distance: 5 }, { behind: 1 }, { behind: 2 }, 8],
    [["distance -= 9"], { distance: 5 }, {}, {}, 0],
    [["distance += 9"], { distance: 5 }, {}, {}, 9],
    [["distance = 0", "distance += 2"], { distance: 5 }, {}, {}, 2],
    [["target.distance += 9"], { distance: "1d3" }, {}, {}, 6],
  ])("after %j in %j", async (steps, keys, a, b, gap) => {
    expect(await gapAfter(steps, keys, a, b)).toBeCloseTo(gap, 10);
  });

  describe.each([
    ["custom", {}],
    ["becmi", { hd: 1 }],
  ])("in %s", (system, sheet) => {
    const healed = async (action, entry = {}) => {
      const a = [{ name: "A", ...sheet, hp: 50, wounds: 40, policy: [{ do: "mend", ...entry }] }];
      const sides = { a, b: [{ name: "B", ...sheet, policy: [] }] };
      const rules = { actions: { mend: { aim: "ally", do: "target.hp += 1", ...action } } };
      return (await exact({ system, max_rounds: 1, distance: 30, rules, sides }))["hp_left.A"] - 10;
    };

    it("is no length from a member to itself, as the ally whom it helps", async () => {
      const near = "distance <= 5";
      const ways = [healed({ when: near }), healed({ only: near }), healed({}, { when: near })];
      expect(await Promise.all([...ways, healed({ do: "target.hp += 1 + distance" })])).toEqual([1, 1, 1, 1]);
    });

    it("runs to the nearest enemy in an action that is aimed at itself", async () => {
      expect(await healed({ aim: "self", do: "hp += distance" })).toBe(30);
    });
  });

  it("pairs equal sides off", async () => {
    const found = await sampled(doing("target.hp -= 1", {}, { count: 4 }, { count: 4, hp: 3 }, { max_rounds: 3 }));
    expect([found["win_rate.a"], found["rounds.mean"]]).toEqual([1, 3]);
  });
});

describe("a counter's curve", () => {
  it("is drawn as hp are, below 0 too", async () => {
    const fight = doing(
      "n -= 2",
      { counters: { n: { start: 1, min: -4, max: 1, curve: true } } },
      {},
      {},
      { max_rounds: 3, trials: 2 },
    );
    const { curves } = await run(await read(fight));
    expect(curves.n.A.map(({ mean, p10, p90 }) => [mean, p10, p90].join())).toEqual([
      "1,1,1",
      "-1,-1,-1",
      "-3,-3,-3",
      "-4,-4,-4",
    ]);
  });
});

describe("a rule that cannot be played", () => {
  it.each([
    [
      { repeat: 100, do: { repeat: 100, do: { repeat: 100, do: "hp += 1" } } },
      /trial 1: the action act .* 100,000 steps/,
    ],
    ["target.hp -= (hp * 500)d6", /trial 1: in the action act, .* 1,000 dice/],
    ["target.hp -= 1 / (hp - 10)", /trial 1: the action act .* not a finite number/],
  ])("%j stops the run, and is named", async (steps, message) => {
    const scenario = await read(doing(steps));
    const refusal = { name: "InputError", message: expect.stringMatching(message) };
    await expect(run(scenario)).rejects.toMatchObject(refusal);
    expect(() => replay(scenario, 1)).toThrow(message);
    await expect(exact(doing(steps))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(/the action act/),
    });
  });

  it.each([
    [{}, /no `actions`/],
    [{ actions: { act: { when: "hp > 99", do: "target.hp -= 1" } } }, /No action was ever taken/],
    [{ actions: { act: { do: "hp += 1" } } }, /No step of act ever took hp/],
  ])("a game of %j times out, with the cause", async (rules, cause) => {
    const { metrics, warnings } = await run(await read({ ...game(rules), trials: 3 }));
    expect([metrics.timeout_rate.value, warnings[0].message]).toEqual([1, expect.stringMatching(cause)]);
  });
});

describe("beyond sums and dice, a formula", () => {
  it.each([
    ["d12 % 4 + -1 % 3", 3.5],
    ["if(d4 == 1, 2d6, if(hp > 99, 1 / 0, 3))", 4],
    ["(0 or d2 - 1) + (2 and 3) + (1 or 1 / 0)", 2.5],
    ["10 * (29 <= 100 * 0.29) + (7 < 70 * 0.1)", 10],
    ["count(pool >= d2 + 4) + count(target.pool == 1)", 1 + 4 / 6],
  ])("%s has the mean %d", async (formula, mean) => {
    expect(await dealt(formula, { stats: { pool: "4d6" } })).toBeCloseTo(mean, 9);
  });

  // The solver is asked only whether the die passes, and `odds` adds up every face.
  it.each(["<", "<=", ">", ">="])("compares one die by %s as its faces would", async (operator) => {
    for (const [left, right] of [
      ["d6 + 0.5", "4"],
      ["3", "d6"],
      ["7 - d6", "d4"],
      ["d4 - (1 - d6)", "2d2 + 1"],
      ["d6", "hp / (hp - hp)"],
      ["d6", "-99"],
    ]) {
      const formula = `${left} ${operator} ${right}`;
      const { mean } = odds(formula, formula.includes("hp") ? { set: { hp: 10 } } : {});
      expect(await dealt(formula), formula).toBeCloseTo(mean, 9);
    }
  });

  it("can be solved with a saving throw for each of four targets", async () => {
    const blast = { each: "enemies", do: { if: "d100 > 25", then: "target.hp = 0" } };
    expect((await exact(doing(blast, {}, {}, { count: 4 })))["win_rate.a"]).toBeCloseTo(0.75 ** 4, 12);
  });
});

describe("a replay", () => {
  const told = async (...args) => (await story(doing(...args))).slice(1);

  it("writes each value after its name, and a step before what it leads to", async () => {
    const traits = { spite: { on_down: "target.hp -= 1" } };
    const steps = [
      "let roll = 2d1 + speed",
      { if: "roll > 9", then: "hp = 0" },
      "let spare = 4",
      "target.hp -= roll * spare",
    ];
    expect(await told(steps, { traits }, {}, { traits: ["spite"] })).toEqual([
      "A: speed[1]",
      "B: speed[0]",
      "Order of turns: A, B",
      "A uses act on B — entry 1",
      "act: roll = 2d1[1, 1 = 2] + speed[1] = 3",
      "act: if roll[3] > 9: no",
      "act: target.hp -= roll[3] * spare[4] = 12 (B: 10 → -2)",
      "B's spite: target.hp -= 1 (A: 10 → 9)",
      "B is down",
    ]);
  });

  it("goes on when a step gives a condition to one who has just fallen", async () => {
    const lines = await story({
      system: "ide4",
      rules: { actions: { act: { do: ["target.hp -= 99", "target.prone = true", "hp -= 1"] } } },
      sides: { a: [{ name: "A", policy: ["act"] }], b: [{ name: "B", policy: ["rest"] }] },
    });
    expect(lines.filter((line) => line.startsWith("act"))).toEqual([
      "act: target.hp -= 99 (B: 16 → -83)",
      "act: hp -= 1 (16 → 15)",
    ]);
  });

  it("names each of a group to whom something happens", async () => {
    const steps = { each: "others", do: { if: "target.hp < 9", then: { if: "d1 >= 1", then: "target.hp -= 1" } } };
    const lines = await told(steps, {}, [{}, { name: "C", hp: 5, policy: [] }]);
    expect(lines.filter((line) => line.startsWith("act"))).toEqual([
      "act reaches C",
      "act: if d1[1] >= 1: yes",
      "act: target.hp -= 1 (C: 5 → 4)",
    ]);
  });
});
