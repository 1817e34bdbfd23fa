import { describe, expect, it } from "vitest";
import { exact, expectAgreement } from "./fights.js";

const TWO = [{ name: "gate" }, { name: "hall" }];

describe("two fights", () => {
  it.each([
    [
      "ide4",
      { hp: 4, stamina: 2, weapons: ["dagger"], skills: { melee: 60 }, policy: ["attack"] },
      { distance: "close", rules: { stamina: { base: 1 } } },
    ],
    ["becmi", { hd: 1, hp: "1d4+2", ac: 9, attacks: ["1d4"], morale: 9 }, {}],
  ])("in %s agree with sampling, and with a rest are the product", async (system, sheet, keys) => {
    const hero = { name: "Hero", ...sheet, hp: 5, morale: system === "becmi" ? 12 : undefined };
    const foes = [
      { name: "Gate", fight: "gate", ...sheet },
      { name: "Hall", fight: "hall", ...sheet },
    ];
    const fight = (fights, b) => ({ system, ...keys, max_rounds: 5, fights, sides: { a: [hero], b } });
    await expectAgreement(fight(TWO, foes));
    const rest = ["hp = max_hp", ...(system === "ide4" ? ["stamina = 2"] : [])];
    const once = (await exact(fight(undefined, [{ ...foes[0], fight: undefined }])))["win_rate.a"];
    expect((await exact(fight([TWO[0], { name: "hall", rest }], foes)))["win_rate.a"]).toBeCloseTo(once ** 2, 10);
  });
});
