import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { NotationError } from "../../src/diagnostics/problem.js";
import { formatEntry } from "../../src/kernel/policy-entry.js";
import { compileCondition, compileFormula } from "../../src/language/compile.js";

const scale = (noun, ordered, words) => ({ noun, ordered, words: new Map(words.map((word, index) => [word, index])) });
const numbers = ["round", "hp", "hp_fraction", "stamina", "holding", "heavy_wound"];
const vocabulary = {
  variables: new Map([
    ...numbers.map((name) => [name, { read: (self) => self[name] }]),
    ["distance", { read: () => 2, scale: scale("distance", true, ["clinch", "close", "long", "far"]) }],
    ["weapon", { read: (self) => self.weapon, scale: scale("weapon", false, ["throwing_knife", "копьё"]) }],
  ]),
  queries: new Map([
    [
      "has_spell",
      { takes: [scale("spell", false, ["sleep", "magic_missile"])], call: (self, _, spell) => self.spell === spell },
    ],
  ]),
  rules: { stamina: { cost: { rush: 2 } }, hold: { ends_turn: false }, flank: "reroll", targets: { 3: 90 } },
};
const me = { round: 2, hp: 4, hp_fraction: 0.25, stamina: 0, holding: 1, heavy_wound: 1, weapon: 0, spell: 1 };
const foe = { ...me, hp: 10, stamina: 3, holding: 0, weapon: 1, spell: 0 };

describe("a condition", () => {
  test.each([
    ["stamina == 0", true],
    ["target.stamina >= 3 and hp < target.hp", true],
    ["not hp == 5", true],
    ["not holding or hp == 4", true],
    ["not (holding or hp == 4)", false],
    ["hp == 4 or hp == 5 and stamina == 1", true],
    ["1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 8 - 2 - 1 == 5 and 8 / 2 / 2 == 2", true],
    ["-hp < -3", true],
    ["1 < hp < 5", true],
    ["1 < target.hp < 5", false],
    ["hp / stamina > 0", false],
    ["hp / stamina <= 0", false],
    ["hp / stamina != 1", false],
    ["1 != hp / stamina", false],
    ["distance == long and distance > close and far > distance", true],
    ['DISTANCE == "Long" AND NOT Target.Holding', true],
    ["heavy wound and heavy-wound and target.heavy wound", true],
    ["hp-stamina == 4", true],
    ["weapon == throwing knife and target.weapon == Копьё and weapon != target.weapon", true],
    ["has_spell(magic missile) and not has_spell(sleep) and target.has_spell(sleep)", true],
    ["target.stamina > rules.stamina.cost.rush and not rules.hold.ends_turn and rules.targets.3 == 90", true],
    ["holding == yes and target.holding == false", true],
    ["hp_fraction <= 25% and hp ≥ 4", true],
    ["stamina", false],
  ])("%s is %s", (text, holds) => {
    expect(compileCondition(text, vocabulary).build()(me, foe)).toBe(Number(holds));
  });

  test.each([
    ["stamina = 0", /write ==/, 8],
    ["holding && hp > 1", /write and/, 8],
    ["holding || hp > 1", /write or/, 8],
    ["!holding", /write not/, 0],
    ["hp => 3", /write >=/, 3],
    ["distance in [long, far]", /distance == long or distance == far/, 9],
    ["distance is long", /write ==/, 9],
    ["stamna > 1", /Did you mean "stamina"/, 0],
    ["hp > 1 and enemy.hp < 3", /Did you mean "target.hp"/, 11],
    ["distance == lnog", /unknown distance "lnog". Did you mean "long"/, 12],
    ["distance == long or far", /Write distance == far/, 20],
    ["distance == 2", /written as a word/, 12],
    ["distance", /compare it/, 0],
    ["weapon > копьё", /Use == or !=/, 0],
    ["stamina == 0 or 1", /number alone/, 16],
    ["hp_fraction < 0,5", /decimal comma/, 15],
    ["hp < 50%", /not a share/, 5],
    ["hp stamina", /expected an operator/, 3],
    ["(hp > 1", /closing bracket/, 7],
    ["has_spell(slep)", /Did you mean "sleep"/, 10],
    ["rules.stamina.cost.rsh > 1", /Did you mean "rules.stamina.cost.rush"/, 0],
    ["rules.flank", /neither a number/, 0],
    ["constructor", /unknown name/, 0],
    ["rules.constructor.length > 0", /unknown rule/, 0],
    ["", /empty/, 0],
    [`hp > ${"1".repeat(1000)}`, /1,000 characters/, 0],
    [`${"(".repeat(400)}hp${")".repeat(400)}`, /100 deep/, 101],
  ])("%s is refused", (text, message, offset) => {
    const refusal = expect.objectContaining({ message: expect.stringMatching(message), offset });
    expect(() => compileCondition(text, vocabulary)).toThrow(refusal);
  });

  test.each([
    ["hp > 1", 0],
    ["round <= 2", 2],
    ["3 < round or round == 7", 7],
    ["round > rules.stamina.cost.rush + 1", 3],
    ["round < hp", Infinity],
    ["round * 2 < 9", Infinity],
  ])("the last round that matters to %s is %d", (text, round) => {
    expect(compileCondition(text, vocabulary).reads.lastSpecialRound).toBe(round);
  });

  test("any text gives a yes or a no, or an error with a place in it", () => {
    const pieces = [
      ...numbers,
      ..."distance long weapon target.hp has_spell( min( floor( not and or 0 1.5 5% é".split(" "),
    ];
    const symbols = "( ) , + - * / < <= == != = ! && [ . '".split(" ");
    const soup = fc.array(fc.constantFrom(...pieces, ...symbols), { maxLength: 7 }).map((parts) => parts.join(" "));
    const sound = "not (hp / stamina > 1 or distance == long) and min(hp, 3) <= target.hp";
    const mutated = fc
      .tuple(fc.nat(sound.length), fc.nat(4), fc.string({ unit: "binary", maxLength: 2 }))
      .map(([at, cut, added]) => sound.slice(0, at) + added + sound.slice(at + cut));
    let accepted = 0;
    fc.assert(
      fc.property(fc.oneof(soup, mutated), (text) => {
        let holds: unknown;
        try {
          holds = compileCondition(text, vocabulary).build()(me, foe);
        } catch (error) {
          expect(error).toBeInstanceOf(NotationError);
          expect(error.offset).toBeLessThanOrEqual(text.length);
          return;
        }
        expect([0, 1]).toContain(holds);
        accepted++;
      }),
      { seed: 1, numRuns: 8000 },
    );
    expect(accepted).toBeGreaterThan(100);
  });
});

test.each([
  ["floor(hp * 1.6) - target.stamina", 3],
  ["max(1, min(hp, 2, 3), ceil(2.1))", 3],
  ["floor(100 * 0.29)", 29],
  ["hp + 2 * (hp < target.hp)", 6],
])("the formula %s gives %d", (text, value) => {
  expect(compileFormula(text, vocabulary).build()(me, foe)).toBe(value);
});

test.each([
  { do: "help", target: "Sir A, the #1: bold" },
  { do: "attack", when: "min(hp, 3) > 1 and not target.holding", chance: 0.5 },
  { do: "help", target: "007" },
  { do: "help", target: "null" },
])("a printed entry reads back as it was: %j", (entry) => {
  expect(parse(formatEntry(entry))).toEqual(entry);
});
