import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseScenario } from "../../src/scenario/read.js";
import { ide4 } from "../../src/systems/ide4/system.js";
import { play, read, TRAINED } from "./sampled.js";
import { attacker, type Cast, scenarioOf } from "./table.js";

const spearVsDagger = () => parseScenario(readFileSync("scenarios/spear-vs-dagger.yaml", "utf8"));

describe("the ledger", () => {
  it("names no rule that a fight has no use for", async () => {
    const [a, b] = ["A", "B"].map((name) => [{ ...TRAINED, name, weapons: ["sword"] }]);
    const swords = play(await read({ sides: { a, b } }), 300).rules_used;
    const unlikely = /rush|hold|unarmed|bow|cover|defence|advantage|surround|reroll|conditions/;
    // The default preset manoeuvres, and a tragedy leaves it exposed.
    expect(swords.filter((path) => unlikely.test(path))).toEqual([
      "advantage.manoeuvre",
      "conditions.exposed.attacks_against",
      "conditions.exposed.turns",
    ]);
    const spear = play(await spearVsDagger(), 300).rules_used;
    expect(spear).toEqual(
      expect.arrayContaining(["rush.steps", "hold.ends_turn", "weapons.unarmed.damage", "opposed_check"]),
    );
    expect(spear.filter((path) => /sword|ranged|defence|advantage|morale|energy/.test(path))).toEqual([]);
  });
});

describe("a warning names its likely cause", () => {
  it.each<[Cast, string]>([
    [{ A: { policy: ["hold", "attack"] } }, "Holding needs a long weapon"],
    [{ A: { policy: [{ do: "swap", to: "axe" }, "attack"] } }, "does not carry the axe"],
    [{ A: { policy: [{ do: "attack", with: "bow_strike" }, "attack"] } }, "does not carry the bow"],
    [{ A: { policy: ["take_cover", "attack"] } }, "cover_nearby"],
    [{ A: { policy: ["intimidate", "attack"] } }, "No enemy has `morale`"],
    [{ A: { policy: ["help", "attack"] } }, "no ally"],
    [{ A: { policy: ["rush", "attack"] }, rules: { stamina: { cost: { rush: 9 } } } }, "never has more than 8"],
    [{ A: { policy: ["attack", "close_in"] } }, "within reach of its enemy from first to last"],
    [{ A: { ...attacker, weapons: ["dagger"] } }, "attacks only at clinch or close"],
    [{ A: attacker, B: { armour: 99 } }, "Attacks hit but deal no damage"],
    [{ A: { shield: true, policy: ["hold", "attack"] }, rules: { hold: { ends_turn: true } } }, "every turn holding"],
    [
      { distance: "far", A: { policy: ["withdraw"] }, B: { weapons: ["dagger"], policy: ["attack", "close_in"] } },
      "A withdraws as fast as B",
    ],
    [{}, "Its policy has no attack entry"],
  ])("%j", async (cast, cause) => {
    expect(
      play(await scenarioOf(cast), 20)
        .warnings.map(({ message }) => message)
        .join("\n"),
    ).toContain(cause);
  });
});

describe("the starter scenario", () => {
  it("gives a newcomer a fair fight and no warning", async () => {
    const { warnings, value } = play(await parseScenario(ide4.starter), 2_000);
    expect(warnings).toEqual([]);
    expect(Math.abs(value("win_rate.guards") - 0.5)).toBeLessThan(0.25);
  });
});
