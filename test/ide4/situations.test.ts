// biome-ignore-all lint/suspicious/noThenProperty: a key of the sheet
import { describe, expect, it } from "vitest";
import { Status } from "../../src/kernel/fight.js";
import { attacker, type Cast, FAILURE, inTurn, PARTIAL, SUCCESS, TRIUMPH, table } from "./table.js";

/** A miss at any difficulty above [1], and never a tragedy at those used here. */
const MISS = 12;
const noSeries = { series: { step: 0 } };

describe("a target", () => {
  const b = { B: { hp: 5 }, C: { hp: 30 }, D: { hp: 5 } };
  const picked = async (target: string, ...lot: number[]) =>
    (await table({ A: { ...attacker, target }, b, distances: [{ between: ["A", "D"], at: "close" }] })).turn(
      ...lot,
      MISS,
    ).attack.target;

  it("is the nearest, the weakest, the strongest or any, with ties by lot", async () => {
    const picks = [
      picked("nearest"),
      picked("strongest"),
      picked("weakest", 1),
      picked("weakest", 2),
      picked("random", 2),
    ];
    expect(await Promise.all(picks)).toEqual(["D", "C", "B", "D", "C"]);
  });

  it("is drawn from a crowd that spans several words of a set", async () => {
    const opening = [50, ...Array(70).fill(50), ...Array.from({ length: 69 }, (_, index) => index + 2)];
    for (const seat of [1, 32, 33, 64, 70]) {
      const t = await table({ A: attacker, B: { count: 70 } }, opening);
      expect(t.turn(seat, MISS).attack.target).toBe(`B ${seat}`);
    }
  });

  it("is settled once a turn, and an entry's chance is rolled each time that it is reached", async () => {
    const policy = [{ do: "attack", chance: 0.5 }, "hold", { do: "defend", when: "target.hp == 30" }];
    const t = await table({ A: { shield: true, policy }, b });
    expect(t.turn(2, false, false, SUCCESS).actions).toEqual(["hold", "defend"]);
  });
});

describe("an ambush", () => {
  const ambush = (effect: string, cast: Cast = {}) => ({
    ambush: "b",
    A: { policy: ["defend"] },
    B: attacker,
    rules: { ...noSeries, advantage: { ambush: effect } },
    ...cast,
  });

  it.each([
    ["difficulty", [MISS], 3],
    ["reroll", [MISS, MISS], 4],
    ["ignore_defence", [MISS], 3],
  ])("gives %s to the first attack only", async (effect, rolls, difficulty) => {
    const t = await table(ambush(effect));
    t.turn(SUCCESS);
    expect(t.turn(...rolls).attack).toMatchObject({ difficulty, defence: effect === "ignore_defence" ? 0 : 1 });
    t.turn(SUCCESS);
    expect(t.turn(MISS).difficulty).toBe(4);
  });

  it.each([
    [true, 3],
    [false, 2],
  ])("with ambush_lapses: %s, is at [%i] once its target has attacked, and in round 2", async (lapses, difficulty) => {
    const rules = { advantage: { ambush_lapses: lapses } };
    const late = await table({ ambush: "a", rules, A: { policy: inTurn("rest", "attack") } });
    late.round();
    const beaten = await table({ ambush: "b", rules, A: attacker, B: attacker });
    beaten.turn(MISS);
    expect([late.turn(MISS).difficulty, beaten.turn(MISS).difficulty]).toEqual([difficulty, difficulty]);
    expect(late.counted("rule.ambush_attack")).toBe(lapses ? 0 : 1);
  });

  it("still catches an enemy whose ally is fighting", async () => {
    const t = await table({ ambush: "b", a: { A: attacker, C: { hp: 5 } }, B: { ...attacker, target: "weakest" } });
    t.turn(MISS);
    t.turn();
    expect(t.turn(MISS).attack).toMatchObject({ target: "C", advantages: ["ambush"] });
  });

  it("can lower the enemy's initiative instead", async () => {
    const t = await table(ambush("initiative"));
    expect(t.turn(MISS).difficulty).toBe(3);
    const beaten = await table(ambush("initiative"), [90, 50]);
    beaten.turn(MISS);
    expect(beaten.fight.firstMover).toBe(0);
  });

  it.each([
    [90, true],
    [50, false],
  ])("against an alert enemy, sets the best stealth (rolling %i) against the best notice", async (face, sprung) => {
    const a = { A: { alert: true }, C: { skills: { awareness: 3 } } };
    const b = { B: {}, D: { skills: { stealth: 7 } } };
    const t = await table({ ambush: "b", a, b }, [face, 50, 50, 50, 50, 50]);
    expect(t.started.facts("check").slice(0, 2)).toMatchObject([{ rating: 67 }, { rating: 63 }]);
    expect([t.B.ambushing, t.counted("rule.ambush_noticed")]).toEqual([sprung, sprung ? 0 : 1]);
  });
});

describe("a flank", () => {
  const cast = (rules: object, C: object = attacker) => ({
    A: { policy: inTurn("attack", "defend"), target: "weakest" },
    b: { B: { ...attacker, hp: 15 }, C },
    rules: { ...noSeries, ...rules },
  });

  it.each([
    ["difficulty", [MISS], { difficulty: 3, defence: 1 }],
    ["reroll", [MISS, MISS], { difficulty: 4, defence: 1 }],
    ["ignore_defence", [MISS], { difficulty: 3, defence: 0 }],
  ])("gives %s against someone who last attacked another", async (flank, rolls, attack) => {
    const t = await table(cast({ advantage: { flank } }, { policy: inTurn("rest", "attack") }) as Cast);
    t.turn(MISS);
    t.round(MISS);
    t.turn(SUCCESS);
    expect(t.turn(MISS).attack).toMatchObject({ difficulty: 4, advantages: [] });
    expect(t.turn(...rolls).attack).toMatchObject({ ...attack, advantages: ["flank"] });
  });

  it.each([
    ["is out", { policy: ["surrender"] }, attacker],
    ["has gone to far", { policy: ["withdraw"] }, attacker],
    ["is there, but the attack is a shot", {}, { ...attacker, weapons: ["throwing_knife"] }],
  ])("is not given when that other %s", async (_, B, C) => {
    const A = { ...attacker, target: "weakest" };
    const t = await table({ A, b: { B: { ...B, hp: 15 }, C }, rules: { withdraw: { contested: false } } });
    t.turn(MISS);
    t.turn();
    expect(t.turn(MISS).difficulty).toBe(3);
  });
});

describe("being surrounded", () => {
  async function surround(effect: string) {
    const D = { policy: ["close_in"], target: "weakest" };
    const t = await table({
      a: { A: { ...attacker, hp: 9 }, B: attacker, C: attacker },
      b: { D },
      rules: { surrounded: { effect } },
    });
    for (const early of [t.turn(MISS), t.turn(MISS)]) expect(early.difficulty).toBe(3);
    return t;
  }

  it.each([
    ["reroll", [MISS, MISS], 3, "close_in"],
    ["harder_to_hit", [MISS], 4, "close_in"],
    ["pinned", [MISS], 3, "rest"],
    ["none", [MISS], 3, "close_in"],
  ])("begins with the third attacker: %s", async (effect, rolls, difficulty, action) => {
    const t = await surround(effect);
    expect([t.turn(...rolls).difficulty, t.turn().actions]).toEqual([difficulty, [action]]);
  });

  it("does not count those at far", async () => {
    const archers = { ...attacker, weapons: ["bow"] };
    const t = await table({ distance: "far", a: { A: archers, B: archers, C: archers }, b: { D: {} } });
    for (let shot = 0; shot < 3; shot++) t.turn(MISS);
    expect(t.counted("rule.surrounded")).toBe(0);
  });
});

describe("advantages", () => {
  it.each([
    [false, "difficulty", [2], 4],
    [true, "difficulty", [2], 2],
    [false, "reroll", [MISS, MISS], 5],
    [true, "reroll", [MISS, MISS, MISS, MISS], 5],
  ])("with stacks: %s, three sources of %s", async (stacks, bonus, rolls, difficulty) => {
    const rules = {
      advantage: { stacks, ambush: bonus, help: bonus, manoeuvre: bonus },
      weapons: { sword: { difficulty: 2 } },
    };
    const t = await table({
      ambush: "a",
      a: { C: { policy: ["help"] }, A: { policy: ["manoeuvre", "attack"] } },
      rules,
    });
    t.turn();
    expect(t.turn(SUCCESS, ...rolls).difficulty).toBe(difficulty);
  });
});

describe("help", () => {
  const helper = { policy: inTurn("help") };

  it("eases the ally's next attack or defence, once", async () => {
    const t = await table({ a: { C: helper, A: { policy: ["defend"] } }, rules: noSeries });
    t.turn();
    expect(t.round(50).checks).toEqual(["dodge 2"]);
    t.turn();
    expect(t.round(50).checks).toEqual(["dodge 3"]);
  });

  it("goes to the ally with the least share of hp or to a named one, and needs an ally", async () => {
    const given = async (entry: object, ...lot: number[]) =>
      (await table({ a: { A: { policy: [{ do: "help", ...entry }] }, C: {}, D: {} } })).turn(...lot).facts("action")[0]
        .target;
    expect([await given({ target: "D" }), await given({}, 1), await given({}, 2)]).toEqual(["D", "C", "D"]);
    const t = await table({
      a: { B: { ...attacker, target: "strongest" } },
      b: { A: { policy: ["help"] }, C: { hp: 9 }, D: { hp: 40 } },
    });
    t.turn(SUCCESS, 1);
    expect(t.turn().facts("action")[0].target).toBe("D");
    expect((await table({ A: helper })).turn().actions).toEqual(["rest"]);
  });

  it.each([
    [false, "difficulty", [MISS], 4],
    [true, "difficulty", [MISS], 3],
    [false, "reroll", [MISS, MISS], 5],
    [true, "reroll", [MISS, MISS, MISS], 5],
  ])("with help_adds_to_flank: %s, and a flank that gives %s too", async (adds, bonus, rolls, difficulty) => {
    const advantage = { help_adds_to_flank: adds, help: bonus, flank: bonus };
    const t = await table({
      a: { B: { ...attacker, target: "weakest" } },
      b: { C: { ...helper, hp: 5 }, A: attacker },
      rules: { advantage, weapons: { sword: { difficulty: 2 } }, check: { margins: { failure: -99 } } },
    });
    t.turn(MISS);
    t.turn();
    expect(t.turn(...rolls).attack).toMatchObject({ difficulty, advantages: ["flank", "help"] });
  });

  it.each(["difficulty", "reroll"])("gives no %s against a [7]", async (bonus) => {
    const C = { policy: [{ do: "help", bonus }] };
    const t = await table({ a: { C, A: attacker }, rules: { weapons: { sword: { difficulty: 4 } } } });
    t.turn();
    expect(t.turn(90).attack).toMatchObject({ difficulty: 7, rolls: [90] });
  });

  it.each([
    [0, 3],
    [50, 2],
  ])("is lost if the helper takes damage first (armour %i)", async (armour, difficulty) => {
    const a = { C: { ...helper, armour, hp: 15 }, A: { ...attacker, position: -9, weapons: ["throwing_knife"] } };
    const t = await table({ a, B: { ...attacker, target: "weakest" } });
    t.turn();
    t.turn(SUCCESS, 1);
    expect(t.turn(2).difficulty).toBe(difficulty);
  });
});

describe("a group", () => {
  it("shares its initiative, acts in a row, and reads one d100 a round against each member's difficulty", async () => {
    const lenses = { melee: { partial: { target: { condition: "exposed" } } } };
    const t = await table({ A: { ...attacker, count: 2, grouped: true }, B: { hp: 50 }, rules: { lenses } }, [50, 50]);
    expect(t.turn(PARTIAL, 1).attack).toMatchObject({ rolls: [PARTIAL], outcome: "partial" });
    expect(t.turn(1).attack).toMatchObject({ rolls: [PARTIAL], difficulty: 2, outcome: "success" });
    t.turn();
    expect([t.turn(MISS).attack.rolls, t.turn().attack.rolls]).toEqual([[MISS], [MISS]]);
  });

  it("does not lend the d100 of an attack at a round's end to the next round", async () => {
    const rules = { traits: { late: { on_round_end: { each: "enemies", do: { use: "attack" } } } } };
    const A = { policy: inTurn("rest", "attack"), count: 2, grouped: true, traits: ["late"] };
    const t = await table({ A, B: { hp: 50 }, rules }, [50, 50]);
    t.turn();
    t.turn();
    t.turn(1, MISS, MISS);
    expect(t.turn(MISS + 1).attack.rolls).toEqual([MISS + 1]);
  });
});

describe("morale", () => {
  /** With no valour these break on a 59 and hold on a 60. */
  const timid = (morale: object, sheet: object = {}) => ({ attributes: { valour: 0, composure: 0 }, morale, ...sheet });

  it("is tested once, when a trigger first holds", async () => {
    const t = await table({ A: { policy: inTurn("rest", "attack") }, B: timid({ triggers: ["heavy_wound"] }) });
    t.round();
    t.turn(TRIUMPH, 6);
    expect(t.turn(75).checks).toEqual(["morale 2"]);
    t.round();
    expect(t.B.broken).toBe(false);
  });

  it.each([
    ["leader_lost", { a: { C: { leader: true, policy: ["surrender"] } }, b: { B: {} } }],
    ["outnumbered", { a: { C: { policy: ["surrender"] } }, b: { B: {}, D: {} } }],
  ])("breaks on a failure when %s, whatever the policy says", async (trigger, { a, b }) => {
    const t = await table({ a: { ...a, A: timid({ triggers: [trigger], then: "surrender" }, attacker) }, b });
    t.turn();
    expect([t.turn(59).actions, t.A.status]).toEqual([["surrender"], Status.Surrendered]);
  });

  it("is tested once for each of two triggers that hold together", async () => {
    const B = timid({ triggers: ["surrounded", "outnumbered"] }, { target: "weakest" });
    const t = await table({
      a: { A: attacker, C: { ...attacker, hp: 9 } },
      B,
      rules: { surrounded: { enemies: 2, effect: "none" } },
    });
    t.turn(MISS);
    t.turn(MISS);
    expect(t.turn(60, 60).facts("morale")).toEqual([{ cause: "surrounded" }, { cause: "outnumbered" }]);
  });

  it("is tested after intimidation that succeeds, and the broken withdraw and then escape", async () => {
    const A = { pursues: false, policy: inTurn("intimidate", "intimidate") };
    const t = await table({ distance: "close", A, B: timid({}, attacker) });
    expect(t.turn(64).checks).toEqual(["intimidate 4"]);
    t.turn(MISS);
    t.turn(65);
    expect(t.turn(FAILURE, SUCCESS, FAILURE).actions).toEqual(["withdraw"]);
    t.round();
    expect(t.B.status).toBe(Status.Fled);
  });

  it.each([
    ["its own surrenders", "a", "surrender", ["aim_lost"]],
    ["the enemy's escapes", "b", "escape", ["aim_lost"]],
    ["its own escapes", "a", "escape", []],
    ["the enemy's surrenders", "b", "surrender", []],
  ])("has lost its aim, or not, when as an objective %s", async (_, side, action, causes) => {
    const C = { objective: true, position: 9, policy: [action] };
    const sides = { a: { A: timid({ triggers: ["aim_lost"] }, { pursues: false }) }, b: { B: { pursues: false } } };
    const t = await table({ ...sides, [side]: { ...sides[side], C } });
    t.turn();
    expect(
      t
        .turn(...causes.map(() => 60))
        .facts("morale")
        .map(({ cause }) => cause),
    ).toEqual(causes);
  });

  it("is tested once by a trigger of its own", async () => {
    const t = await table({ A: timid({ when: "round >= 2" }) });
    t.round();
    expect(t.round(60).facts("morale")).toEqual([{ cause: "round >= 2" }]);
    expect(t.round().actions).toEqual(["rest"]);
  });

  it.each([
    [64, "withdraw", [FAILURE, FAILURE]],
    [65, "attack", [MISS]],
  ])("once broken, hears an order on which %i is rolled, and then takes %s", async (face, action, rolls) => {
    const a = { A: timid({ when: "round == 1" }, attacker), C: { policy: ["order"] } };
    const t = await table({ distance: "close", a });
    t.turn(59, FAILURE, FAILURE);
    expect(t.round(face).checks).toEqual(["order 4"]);
    expect(t.turn(...rolls).actions).toEqual([action]);
  });

  it("needs no order while it is steady, and is spared the test of an intimidation by one", async () => {
    const t = await table({
      A: { policy: inTurn("rest", "intimidate") },
      b: { C: { policy: ["order"] }, B: timid({}) },
    });
    t.turn();
    expect(t.round().actions).toEqual(["rest"]);
    t.turn(2, 65);
    t.turn(65);
    expect(t.turn().checks).toEqual([]);
  });

  it("gives way to persuasion that wins against it, but only in trouble, and listens once", async () => {
    const cast = (B: object) => table({ A: { policy: ["persuade"] }, B });
    const hurt = timid({}, { wounds: 12 });
    for (const B of [timid({}), { wounds: 12 }]) expect((await cast(B)).turn().actions).toEqual(["rest"]);
    const won = await cast(hurt);
    expect([won.turn(45, 74).checks, won.B.status]).toEqual([["persuade 4", "morale 2"], Status.Surrendered]);
    const lost = await cast(hurt);
    expect(lost.round(45, 75).text).toContain("B refuses");
    expect(lost.turn().actions).toEqual(["rest"]);
  });

  it("ends in surrender where there is no way out, and cannot be attacked in those who have none", async () => {
    const A = { policy: ["intimidate"] };
    const t = await table({ escape_path: false, A, B: timid({ then: "escape" }) });
    t.turn(TRIUMPH);
    expect(t.turn(FAILURE).actions).toEqual(["surrender"]);
    expect((await table({ A })).turn().actions).toEqual(["rest"]);
  });
});

describe("quick combat", () => {
  it.each([
    ["ignored", 3, [3, 3]],
    ["easier", 2, [3, 3]],
    ["easier", 3, [2, 3]],
    ["easier", 4, [2, 3]],
    ["easier", 5, [1, 3]],
    ["easier", 1, [3, 2]],
  ])("with numbers %s, %i against 2", async (numbers, count, difficulties) => {
    const t = await table({ mode: "quick", A: { count }, B: { count: 2 }, rules: { quick: { numbers } } }, []);
    expect(t.turn(50, 50).checks).toEqual(difficulties.map((level) => `melee ${level}`));
  });

  it("drives the beaten off, where it is one of several fights", async () => {
    const t = await table(
      {
        fights: [{ name: "gate", mode: "quick" }, { name: "hall" }],
        b: { B: { fight: "gate" }, C: { fight: "hall" } },
      },
      [],
    );
    t.turn(SUCCESS, FAILURE);
    expect([t.A.status, t.B.status]).toEqual([Status.Fighting, Status.Fled]);
  });
});

describe("initiative", () => {
  const actors = (t: Awaited<ReturnType<typeof table>>, turns: number) =>
    Array.from({ length: turns }, () => t.turn().events[0].actor).join("");

  it("can be rolled every round", async () => {
    const t = await table({ rules: { initiative: { every: "round" } } }, [90, 50]);
    expect(actors(t, 2)).toBe("AB");
    t.turn(50, 90);
    expect(actors(t, 2)).toBe("BA");
  });

  it("can be rolled by side, every round: the quickest rolls, and its side goes in an order drawn by lot", async () => {
    const a = { A: {}, C: { skills: { initiative: 5 } } };
    const t = await table({ a, rules: { initiative: { every: "round", by: "side" } } }, [90, 50, 2]);
    expect(t.started.facts("check")).toMatchObject([{ rating: 65 }, { rating: 60 }]);
    expect(actors(t, 3)).toBe("ACB");
    t.turn(50, 90, 1);
    expect(actors(t, 3)).toBe("BCA");
  });
});

describe("what a condition reads", () => {
  const cast = {
    distance: "close",
    ambush: "a",
    rules: { advantage: { ambush: "reroll" } },
    b: { B: { weapons: ["bow"], hp: 9, cover: 2, holding: true } },
  };

  it.each([
    "round == 1 and distance == close and distance < long and distance == Б",
    "hp == 16 and hp_fraction == 1 and target.hp == 9 and not heavy_wound",
    "stamina == 5 and max_stamina == 8 and energy == 2 and not rest_helps",
    "attack_series == 0 and defence_series == 0 and defence == 0 and not rushed and not manoeuvred and not helped",
    "weapon == spear and target.weapon == bow and target.ranged and not ranged and ammunition > 1000",
    "target.holding and not holding and target.cover == 2 and not shield and way_out and not broken",
    "allies == 1 and enemies == 1 and target.allies == 0 and target.outnumbered and not outnumbered",
    "not (surrounded or leader_lost or prone or held or disarmed or exposed)",
    "can_attack and difficulty == 4 and hit_chance > 0.8063 and hit_chance < 0.8065",
    "not target.can_attack and target.difficulty > 7 and target.hit_chance == 0",
    "too_close and not too_far and not rush_reaches and stamina > rules.stamina.cost.rush",
  ])("%s", async (when) => {
    const A = { weapons: ["spear"], stamina: 5, energy: 2, policy: [{ when, do: "surrender" }] };
    expect((await table({ ...cast, a: { A, C: {} } })).turn().actions).toEqual(["surrender"]);
  });
});
