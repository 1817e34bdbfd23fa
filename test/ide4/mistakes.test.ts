import { describe, expect, it } from "vitest";
import { type Cast, scenarioOf } from "./table.js";

const rows = (...list: object[]) => Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((level) => [level, list]));
const doing = (entry: object): Cast => ({ A: { policy: [entry] } });
const ruled = (rules: object): Cast => ({ rules });

describe("a mistake is named, with a hint", () => {
  it.each<[Cast, string]>([
    [{ A: { attributes: { strenght: 40 } } }, 'unknown attribute "strenght". Did you mean "strength"?'],
    [{ A: { skills: { mele: 40 } } }, 'unknown skill "mele". Did you mean "melee"?'],
    [{ A: { skills: { reflexes: 40 } } }, "belongs under attributes"],
    [{ A: { skills: { constructor: 40 } } }, 'unknown skill "constructor"'],
    [{ A: { weapons: ["sper"] } }, 'Did you mean "spear"?'],
    [{ ambush: "c" }, 'unknown side "c"'],
    [{ distances: [{ between: ["A", "Z"], at: "far" }] }, 'unknown combatant "Z"'],
    [{ distances: [{ between: ["A", "A"], at: "far" }] }, "Only enemies have a distance"],
    [doing({ do: "attack", with: "unarmd" }), 'Did you mean "unarmed"?'],
    [doing({ do: "defend", with: "stanse" }), 'Did you mean "stance"?'],
    [doing({ do: "attack", aim: "subdew" }), 'Did you mean "subdue"?'],
    [doing({ do: "attack", to: "dagger" }), '"to" means nothing for attack'],
    [doing({ do: "attack", target: "weakest_ally" }), "attack is aimed at an enemy"],
    [doing({ do: "help", target: "self" }), "help goes to another"],
    [doing({ do: "rest", when: "stamna == 0" }), 'Did you mean "stamina"?'],
    [ruled({ checks: { melee: { attributes: ["gross_moter"] } } }), 'Did you mean "gross_motor"?'],
    [ruled({ checks: { hack: { like: "mlee" } } }), 'Did you mean "melee"?'],
    [ruled({ checks: { hack: { like: "none" } } }), 'needs the key "difficulty"'],
    [ruled({ checks: { hack: { like: "melee" }, chop: { like: "hack" } } }), "hack is itself like melee"],
    [{ A: { morale: { when: "target.hp < 3" } } }, "morale has no target"],
    [ruled({ checks: { dodge: { cost: 1 } } }), "stamina.cost"],
    [ruled({ weapons: { club: { damage: "1d6" } } }), "or it can never attack"],
    [ruled({ weapons: { sword: { check: "mlee" } } }), 'Did you mean "melee"?'],
    [ruled({ weapons: { bow_strike: { part_of: "bo" } } }), 'Did you mean "bow"?'],
    [ruled({ conditions: { stamina: { turns: 1 } } }), "already has a meaning"],
    [ruled({ lenses: { mele: { tragedy: { hp: -1 } } } }), 'Did you mean "melee"?'],
    [ruled({ lenses: { hold: { tragedy: { hp: -1 } } } }), "own turn"],
    [ruled({ lenses: { melee: { tragedy: { condition: "pron" } } } }), 'Did you mean "prone"?'],
    [ruled({ health: { damage: "roll - target.armor" } }), 'Did you mean "target.armour"?'],
    [ruled({ health: { damage: "roll / target.armour" } }), "divides by zero when A hits B"],
    [ruled({ check: { table: { 3: [{ rating: 0, partial: 50 }] } } }), "It lacks 1, 2, 4, 5, 6, 7"],
    [ruled({ check: { table: rows({ rating: 70, partial: 50 }) } }), "no row serves a rating of 60"],
    [
      ruled({ check: { table: rows({ rating: 0, partial: 50, success: 40 }) } }),
      "success cannot start at a lower roll",
    ],
    [ruled({ check: { table: rows({ rating: 0, partial: 50 }, { rating: 0 }) } }), "another row starts at rating 0"],
  ])("%j", async (cast, message) => {
    await expect(scenarioOf(cast)).rejects.toThrow(message);
  });

  it("accepts a check whose own attribute no sheet gives", async () => {
    const scenario = await scenarioOf(ruled({ checks: { wit: { attributes: ["cunning"], difficulty: 3 } } }));
    expect(scenario.ownRules).toContain("checks.wit.attributes");
  });
});
