import { describe, expect, it } from "vitest";
import { parseScenario } from "../../src/scenario/read.js";
import { solve } from "../../src/simulate/exact.js";
import { planOf } from "../../src/simulate/plan.js";
import { run } from "../../src/simulate/run.js";
import { findSystem } from "../../src/systems/registry.js";
import { dummy, hero, mage, orc, scenarioOf, THEY_GO, TIE, table, WE_GO } from "./table.js";

const becmi = findSystem("becmi");
describe("a designer's own rules, in YAML alone", () => {
  const FROST = `
system: becmi
distance: 60
max_rounds: 1
rules:
  conditions:
    frozen: { helpless: true }
  spellbook:
    frost_ray:
      level: 1
      range: 60
      effects:
        - { damage: 1d4, kind: cold }
        - { condition: frozen, save: spells, unless: [wintry] }
  powers:
    sting: { effects: [{ damage: 10, save: poison }] }
  bestiary:
    ice_wasp: { hd: 1, hp: 4, ac: 5, speed: 60, save_as: F1, attacks: [{ damage: 1, on_hit: sting }] }
sides:
  party: [{ name: Mage, class: magic_user, hp: 4, spells: [frost_ray], initiative: first }]
  wasps: [{ name: Wasp, from: ice_wasp }]
`;

  it("give a new spell and a new monster their exact effects", async () => {
    const { metrics } = await solve(await parseScenario(FROST));
    // The ray kills on a 4, and otherwise freezes unless a 16 saves. A wasp left free hits on 10, and a 13 saves.
    const free = (3 / 4) * (5 / 20);
    expect(metrics["win_rate.party"].value).toBeCloseTo(1 - free, 9);
    expect(metrics["death_rate.Wasp"].value).toBeCloseTo(1 / 4, 9);
    expect(metrics["death_rate.Mage"].value).toBeCloseTo(free * (11 / 20) * (12 / 20), 9);
  });

  it("let a tag make a monster immune", async () => {
    const { metrics } = await solve(await parseScenario(FROST.replace("save_as: F1", "tags: [wintry]")));
    expect(metrics["win_rate.party"].value).toBeCloseTo(1 / 4, 9);
  });

  it("can burn each turn until a save, or kill after a delay", async () => {
    const rules = {
      conditions: { burning: { damage_per_round: 2, ends_on_save: "breath" } },
      powers: { poison: { effects: [{ condition: "poisoned", rounds: 1 }] } },
    };
    const burning = await table(dummy({ conditions: ["burning"] }), dummy({ name: "Other" }), { rules });
    expect(burning.round(WE_GO, 14).round(WE_GO, 15).round(WE_GO).hp("Dummy")).toBe(18);
    const bitten = await table(dummy(), orc({ attacks: [{ damage: 1, on_hit: "poison" }] }), { rules });
    expect(bitten.round(THEY_GO, 10).status("Dummy")).toBe("fighting");
    expect(bitten.round(WE_GO).counted("death_rate.Dummy")).toBe(1);
  });

  it.each([
    [{ level: 1, effects: [{ condition: "frozn" }] }, /unknown condition "frozn"/],
    [{ level: 1, effects: [{ save: "spells" }] }, /this effect does nothing/],
    [{ level: 1, effects: [{ damage: 1, on_save: "half" }] }, /on_save needs a save/],
    [{ level: 1, shape: "cone", effects: [{ damage: 1 }] }, /a shape needs an area/],
  ])("are refused where they cannot work: %j", async (odd, message) => {
    await expect(scenarioOf(mage("odd"), dummy(), { rules: { spellbook: { odd } } })).rejects.toThrow(message);
  });
});

describe("with no policy", () => {
  const unled = (sheet: Record<string, unknown>) => ({ ...sheet, policy: undefined });

  it("a cleric heals whoever is about to drop, and otherwise fights", async () => {
    const cleric = unled(mage("cure_light_wounds", { class: "cleric", behind: 5, weapons: ["mace"] }));
    const fight = await table([cleric, dummy({ hp: 10 })], orc(), { frontage: 1 });
    expect(fight.round(THEY_GO, 10, 4).actions()).toContain("Mage wait");
    expect(fight.round(THEY_GO, 10, 4, 5).hp("Dummy")).toBe(8);
  });

  it("a magic-user burns no friend, whether the friend or the enemy would run in as it casts", async () => {
    const wizard = unled(mage("fireball", { spells: ["fireball", "magic_missile"], behind: 30 }));
    const fight = (await table([wizard, hero()], dummy(), { distance: 40 })).round(WE_GO, 1, 1, 1, 1, 1, 1);
    expect([fight.hp("Dummy"), fight.hp("Hero"), fight.feet("Hero", "Dummy")]).toEqual([15, 20, 40]);
    const rushed = await table([wizard, dummy({ name: "Guard" })], orc({ policy: ["advance"] }), { distance: 40 });
    expect(rushed.round(TIE, 1).facts("action", "with")).toContain("magic_missile");
  });

  it("a magic-user with no spells steps back behind a friend, and fights when alone", async () => {
    const spent = unled(mage("sleep", { spells: [], weapons: ["dagger"] }));
    const sheltered = await table([spent, dummy()], dummy({ name: "Foe" }));
    expect(sheltered.round(WE_GO).round(WE_GO).feet("Mage", "Foe")).toBe(10);
    expect((await table(spent, dummy(), { distance: 30 })).round(WE_GO, 1).facts("attack", "kind")).toEqual(["melee"]);
  });

  it("an archer lets the enemy come, shoots, and draws a blade when reached", async () => {
    const archer = unled(hero({ weapons: ["short_bow", "sword"] }));
    const fight = await table(archer, orc({ speed: 70 }), { distance: 200 });
    expect(fight.round(WE_GO).actions()[0]).toBe("Hero wait");
    expect(fight.round(WE_GO, 1).facts("attack", "with")).toEqual(["short_bow"]);
    expect(fight.round(THEY_GO, 1, 1).facts("attack", "with")).toEqual(["attack", "sword"]);
    const ignored = await table(archer, dummy(), { distance: 200 });
    expect(ignored.round(WE_GO).round(WE_GO).round(WE_GO).round(WE_GO).feet("Hero", "Dummy")).toBe(100);
  });

  it.each(Object.keys(becmi.presets))("%s ends a fight against itself from afar", async (policy) => {
    const sheet = { class: "fighter", weapons: ["spear", "sling"], ammunition: 3, count: 2, policy };
    const { metrics } = await run(
      await scenarioOf({ name: "A", ...sheet }, { name: "B", ...sheet }, { distance: 300, trials: 200 }),
    );
    expect(metrics.timeout_rate.value).toBe(0);
  });
});

describe("what a result rests on", () => {
  it("is little, for a plain duel", async () => {
    const { rules_used } = await run(await scenarioOf(hero(), orc(), { trials: 100 }));
    const guesses = [...becmi.rules.ledger.map(({ path, mark }) => ({ id: path, mark })), ...becmi.procedures]
      .filter(({ id, mark }) => rules_used.includes(id) && (mark === "reading" || mark === "assumed"))
      .map(({ id }) => id);
    expect(guesses).toEqual(["attack.min_damage", "simultaneous_turns"]);
  });
});

describe("advice", () => {
  it.each([
    [hero({ policy: ["smash", "attack"] }), /Only a high-level fighter/],
    [hero({ policy: ["shoot", "attack"] }), /no weapon to shoot/],
    [hero({ weapons: ["sling"], policy: ["shoot", "attack"] }), /starts in melee/],
    [hero({ policy: [{ do: "cast", spell: "sleep" }, "attack"] }), /lists no sleep/],
    [mage("hold_person", { policy: ["cast", "attack"] }), /No enemy here can be affected by hold_person/],
    [hero({ policy: ["wait"] }), /no attack that it can make/],
  ])("names the cause for %j", async (sheet, cause) => {
    const { warnings } = await run(await scenarioOf(sheet, orc(), { trials: 50 }));
    expect(warnings.map(({ message }) => message).join(" ")).toMatch(cause);
  });

  it("leads with the party, or else with the side that has characters", async () => {
    expect(planOf(await scenarioOf(orc(), hero())).game.party).toBe(1);
    expect(planOf(await scenarioOf(orc(), dummy())).game.party).toBeUndefined();
  });

  it("starts a newcomer with a fight that meets its own expectation, with no warnings", async () => {
    const { metrics, warnings } = await run(await parseScenario(becmi.starter, { trials: 2000 }));
    expect(warnings).toEqual([]);
    expect(metrics["wipe_rate.party"].high).toBeLessThan(0.2);
  });
});
