/** Several fights in a row, and who comes to a fight when, against answers that are worked out here. */
import { describe, expect, it } from "vitest";
import { parseScenario, replay, solve, withSettings } from "../../src/index.js";
import { toYaml } from "../../src/scenario/write.js";
import { exact, expectAgreement, game, read, sampled } from "./fights.js";

/** The hero strikes first and kills on 1 in 2. A foe takes 1 hp on 1 in 2. */
const RULES = {
  actions: {
    slay: { do: { if: "d2 == 1", then: "target.hp = 0" } },
    nick: { do: { if: "d2 == 1", then: "target.hp -= 1" } },
  },
};
const foe = (name, more = {}) => ({ name, fight: name.toLowerCase(), policy: ["nick"], ...more });
const dungeon = (fights, hero = {}, foes = [foe("Gate"), foe("Hall")], rules = {}) =>
  game({ ...RULES, ...rules }, { hp: 3, policy: ["slay"], ...hero }, foes, { fights, max_rounds: 100 });
const TWO = [{ name: "gate" }, { name: "hall" }];

/** The chance to win one such fight in round r, having lost h of one's hp. */
function wins(hp, rounds = 100) {
  const found = [];
  for (let round = 1, going = [1]; round <= rounds; round++) {
    found.push(...going.map((p, lost) => ({ round, lost, p: p / 2 })));
    going = Array.from({ length: hp }, (_, lost) => ((going[lost] ?? 0) + (going[lost - 1] ?? 0)) / 4);
  }
  return found;
}
const total = (ways) => ways.reduce((sum, { p }) => sum + p, 0);

describe("two fights", () => {
  it("with a full rest between give the product of their win rates", async () => {
    const found = await exact(dungeon([TWO[0], { name: "hall", rest: "hp = max_hp" }]));
    const once = total(wins(3));
    expect(found["win_rate.a"]).toBeCloseTo(once ** 2, 10);
    expect([found["reached_rate.gate"], found["reached_rate.hall"], found["cleared_rate.hall"]]).toEqual(
      [1, once, once ** 2].map((p) => expect.closeTo(p, 10)),
    );
    expect(found["hp_before.hall.A"]).toBeCloseTo(3, 10);
  });

  it.each([100, 3])("with no rest and max_rounds %d give the sum over what the first leaves", async (limit) => {
    const fight = { ...dungeon(TWO), max_rounds: limit };
    const ways = wins(3, limit).flatMap((first) =>
      wins(3 - first.lost, limit).map((second) => ({ round: first.round + second.round, p: first.p * second.p })),
    );
    const { metrics, endings } = await expectAgreement(fight);
    expect(metrics["win_rate.a"].value).toBeCloseTo(total(ways), 10);
    for (const {
      round,
      wins: [won],
    } of endings.slice(0, 6))
      expect(won).toBeCloseTo(total(ways.filter((way) => way.round === round)), 10);
    expect(metrics["win_rate.a"].value + metrics["win_rate.b"].value + metrics.timeout_rate.value).toBeCloseTo(1, 10);
  });

  it("take each fight's own keys, by path too", async () => {
    const scenario = await read(dungeon([TWO[0], { name: "hall", max_rounds: 2 }]));
    const changed = withSettings(scenario, [
      { path: "fights.hall.max_rounds", value: 1 },
      { path: "fights.Gate.max_rounds", value: 1 },
    ]);
    expect((await solve(changed)).metrics["win_rate.a"].value).toBe(0.25);
    expect((await parseScenario(toYaml(changed))).fights).toEqual(changed.fights);
  });

  it("carry counters over unless they say otherwise, and run on_start for each", async () => {
    const counters = { kept: { max: 9 }, fresh: { max: 9, carries: false } };
    const rules = {
      counters,
      traits: { t: { on_start: ["kept += 1", "fresh += 1"] } },
      actions: { slay: { do: ["target.hp = 0", "hp -= 10 * kept + fresh"] }, nick: RULES.actions.nick },
    };
    expect((await exact(dungeon(TWO, { hp: 50, traits: ["t"] }, undefined, rules)))["hp_left.A"]).toBe(50 - 11 - 21);
  });

  it("bring back those who fled, and not those who fell", async () => {
    const actions = { ...RULES.actions, slay: { do: "target.hp = 0" }, run: { do: "flee" }, fall: { do: "hp = 0" } };
    const party = [
      { policy: ["slay"] },
      { name: "Runner", speed: 2, policy: ["run"] },
      { name: "Faller", speed: 3, policy: ["fall"] },
    ];
    const found = await exact(game({ actions }, party, [foe("Gate"), foe("Hall")], { fights: TWO }));
    expect(found).toMatchObject({
      "hp_before.hall.Runner": 10,
      "hp_before.hall.Faller": 0,
      "fell_rate.gate.Faller": 1,
      "fell_rate.hall.Faller": 0,
      "down_rate.Faller": 1,
      "rounds.mean": 2,
    });
  });

  it("are replayed one after the other, each from its own round 0", async () => {
    const { steps, rounds } = replay(await read(dungeon(TWO, { hp: 99 })), 1);
    expect(steps.filter(({ round }) => round === 0).map(({ fight }) => fight)).toEqual(["gate", "hall"]);
    expect(rounds).toBe(
      ["gate", "hall"].reduce((sum, name) => sum + steps.findLast(({ fight }) => fight === name).round, 0),
    );
  });
});

describe("a sheet", () => {
  const blow = (steps, a, b, keys) => game({ actions: { act: { do: steps } } }, a, b, keys);

  it("has one member for each number in a list of hp", async () => {
    expect(await exact(blow({ each: "enemies", do: "target.hp -= 4" }, {}, { hp: [5, 4, 3] }))).toMatchObject({
      "down_rate.B": expect.closeTo(2 / 3, 10),
      "hp_left.B": expect.closeTo(1 / 3, 10),
    });
  });

  it("rolls its count for each trial, and its metrics are means over those who came", async () => {
    const { metrics } = await expectAgreement(blow("target.hp = 0", {}, { count: "1d3" }));
    expect([metrics["win_rate.a"].value, metrics["down_rate.B"].value]).toEqual([expect.closeTo(1 / 3, 10), 0.5]);
  });

  it("starts with its wounds, at no less than 1 hp, and can be healed up to its full hp", async () => {
    expect(await exact(blow("hp += 50", { wounds: 4 }, { hp: 3, wounds: "1d4" }))).toMatchObject({
      "hp_left.A": 10,
      "hp_left.B": 1.25,
    });
  });

  it("arrives as its round begins. Until then nothing touches it, and its side has not lost", async () => {
    const fight = blow({ each: "enemies", do: "target.hp = 0" }, {}, [{}, { name: "Late", arrives: "1d2+1" }], {
      max_rounds: 9,
    });
    const withAim = {
      ...fight,
      rules: { ...fight.rules, actions: { act: { ...fight.rules.actions.act, aim: "self" } } },
    };
    for (const data of [fight, withAim])
      expect(await exact(data)).toMatchObject({ "win_rate.a": 1, "rounds.mean": 2.5 });
    expect((await sampled(fight, 50))["down_rate.Late"]).toBe(1);
  });

  it.each([
    [blow([], {}, { hp: [5, 4], count: 3 }), /hp lists 2 members, and count says 3/],
    [blow([], {}, { fight: "gate" }), /needs a list of `fights`/],
    [dungeon(TWO, {}, [foe("Gate"), foe("Hal")]), /Did you mean "hall"/],
    [dungeon(TWO, {}, [foe("Gate")]), /nobody of the side "b" is in this fight/],
    [dungeon([TWO[0], TWO[0]], {}, [foe("Gate")]), /two fights are named "gate"/],
    [dungeon([TWO[0], { name: "hall", rest: "target.hp += 1" }]), /has no target/],
  ])("is refused: %#", async (data, message) => {
    await expect(read(data)).rejects.toThrow(message);
  });
});

describe("one who was only in an earlier fight", () => {
  it("does not keep a fallen side from losing by being on the way still", async () => {
    const sheet = { hd: 1, hp: 1, attacks: [1], morale: 12 };
    const { metrics } = await expectAgreement({
      system: "becmi",
      fights: TWO,
      sides: {
        a: [
          { name: "Hero", ...sheet, policy: ["wait"] },
          { name: "Late", ...sheet, fight: "gate", arrives: 50 },
        ],
        b: [
          { name: "Gate", ...sheet, fight: "gate", policy: ["surrender"] },
          { name: "Hall", ...sheet, fight: "hall" },
        ],
      },
    });
    expect(metrics["win_rate.b"].value).toBeCloseTo(1, 6);
  });

  it("does not roll its side's initiative", async () => {
    const rules = { initiative: { roll: "speed", by: "side" }, actions: { kill: { do: "target.hp = 0" } } };
    const party = [{ fight: "hall" }, { name: "Scout", speed: 9, fight: "gate" }];
    const foes = [foe("Gate", { policy: [] }), foe("Hall", { speed: 2, policy: ["kill"] })];
    expect(await sampled(game(rules, party, foes, { fights: TWO }))).toMatchObject({
      "cleared_rate.gate": 1,
      "win_rate.b": 1,
    });
  });
});

it("counts at a door the ammunition of the IDE4 weapons that a member carries, and of no other that its policy names", async () => {
  const policy = [{ do: "swap", to: "throwing_knife" }, "rest"];
  const found = await sampled(
    {
      system: "ide4",
      max_rounds: 1,
      rules: { weapons: { throwing_knife: { ammunition: 3 }, bow: { ammunition: 10 } } },
      fights: [{ name: "one" }],
      sides: {
        a: [
          { name: "Archer", weapons: ["bow"], policy },
          { name: "Thrower", weapons: ["bow", "throwing_knife"], policy },
          { name: "Guard", weapons: ["sword"], policy },
        ],
        b: [{ name: "B" }],
      },
    },
    1,
  );
  expect(["Archer", "Thrower", "Guard"].map((name) => found[`ammunition_before.one.${name}`])).toEqual([
    10,
    13,
    undefined,
  ]);
});
