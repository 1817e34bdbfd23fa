/** Generated IDE4 scenarios that between them use every action, option and game-master choice. */
import fc from "fast-check";
import { ide4 } from "../../src/systems/ide4/system.js";
import { DISTANCES, OUTCOMES, TRIGGERS } from "../../src/systems/ide4/terms.js";

const { constantFrom: oneOf, boolean } = fc;
const between = (min: number, max: number) => fc.integer({ min, max });
const some = <T extends Record<string, fc.Arbitrary<unknown>>>(keys: T) => fc.record(keys, { requiredKeys: [] });
const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary, weight: 1 });

const WEAPONS = ["spear", "sword", "greatsword", "axe", "dagger", "bow", "throwing_knife", "unarmed", "flail"];
const CONDITIONS = ["exposed", "prone", "disarmed", "held", "stunned"];
const WHEN = [
  "stamina >= 3",
  "round <= 2",
  "hit_chance > 0.3",
  "target.difficulty < 5",
  "distance >= long",
  "not target.heavy_wound",
  "surrounded or outnumbered or leader_lost",
  "too_far or target.too_close",
  "not target.prone and weapon != bow",
  "allies > 0 or rush_reaches",
];

const common = {
  when: rarely(oneOf(...WHEN)),
  chance: fc.option(oneOf(0.3, 0.6), { nil: undefined, freq: 3 }),
};
const atEnemy = { ...common, target: rarely(oneOf("nearest", "weakest", "strongest", "random")) };
const energy = rarely(between(1, 2));
const bonus = rarely(oneOf("difficulty", "reroll"));

const entry = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      do: oneOf("attack"),
      with: rarely(oneOf("unarmed", "bow_strike", "any", "dagger")),
      aim: rarely(oneOf("subdue", "knock_down", "disarm", "grab", "stunned")),
      energy,
      ...atEnemy,
    }),
  },
  { weight: 4, arbitrary: fc.record({ do: oneOf("close_in", "rush", "withdraw", "intimidate"), energy, ...atEnemy }) },
  fc.constant({ do: "attack", aim: "subdue" }),
  fc.record({ do: oneOf("defend"), with: rarely(oneOf("stance", "parry", "brawl")), energy, ...atEnemy }),
  fc.record({ do: oneOf("manoeuvre"), bonus, energy, ...atEnemy }),
  fc.record({ do: oneOf("help"), bonus, ...common }),
  fc.record({ do: oneOf("swap"), to: rarely(oneOf(...WEAPONS)), ...atEnemy }),
  { weight: 2, arbitrary: fc.record({ do: oneOf("hold", "recover", "take_cover"), ...common }) },
  fc.record({ do: oneOf("rest", "escape", "surrender"), chance: oneOf(0.1) }),
);

const sheet = some({
  count: between(1, 3),
  attributes: some({ gross_motor: between(20, 90), endurance: between(0, 70), valour: between(0, 50) }),
  skills: some({ melee: between(0, 50), ranged: between(0, 60), intimidation: between(30, 90) }),
  hp: between(1, 20),
  armour: between(0, 2),
  stamina: rarely(between(0, 10)),
  energy: between(0, 4),
  weapons: fc.uniqueArray(oneOf(...WEAPONS), { maxLength: 3 }),
  shield: boolean(),
  holding: boolean(),
  cover: rarely(between(0, 2)),
  position: between(-1, 1),
  grouped: boolean(),
  leader: boolean(),
  alert: boolean(),
  pursues: boolean(),
  escape_path: boolean(),
  morale: some({ triggers: fc.subarray([...TRIGGERS]), then: oneOf("escape", "surrender") }),
  target: oneOf("nearest", "weakest", "strongest", "random"),
  policy: fc.oneof(oneOf("aggressive", "defensive", "skirmisher", "coward"), {
    weight: 4,
    arbitrary: fc.array(entry, { minLength: 3, maxLength: 9 }),
  }),
});

const consequence = { stamina: between(-2, 2), hp: rarely(between(-6, 3)), condition: rarely(oneOf(...CONDITIONS)) };
const lens = fc.dictionary(
  oneOf(...OUTCOMES),
  some({ ...consequence, target: some(consequence), counter: boolean() }),
  {
    maxKeys: 2,
  },
);
const LENSED = ["melee", "ranged", "dodge", "move", "grapple", "manoeuvre", "escape", "intimidate", "morale", "brawl"];

const ADDED = {
  checks: { brawl: { attributes: ["strength", "cunning"], skills: ["melee"], difficulty: 2, cost: 2 } },
  weapons: { flail: { damage: "2d4-3", check: "brawl", difficulty: 1, ammunition: 4, comfortable: ["long", "close"] } },
  conditions: { stunned: { turns: 2, no_defence: true, forbids: ["attack", "rest", "defend", "hold"] } },
};

const rules = some({
  check: some({ opposed_tie: oneOf("mover", "resister"), reroll_on: fc.subarray([...OUTCOMES]) }),
  turn: some({ attack_after: fc.subarray(["rush", "manoeuvre", "close_in", "withdraw", "swap"]) }),
  defence: some({ ceiling: between(3, 7), stance_holds: boolean() }),
  hold: some({ ends_turn: boolean() }),
  rush: some({ steps: between(1, 3) }),
  withdraw: some({ contested: boolean() }),
  stamina: some({
    base: between(0, 6),
    rest: between(0, 3),
    must_pay: fc.subarray([...ide4.actions]),
    cost: some({ attack: between(0, 2), hold: between(0, 1), close_in: between(0, 1), escape: between(0, 3) }),
  }),
  series: some({ attack_cleared_by: fc.subarray(["rest", "defend", "move"]) }),
  advantage: some({
    stacks: boolean(),
    flank: oneOf("difficulty", "reroll", "ignore_defence"),
    ambush: oneOf("difficulty", "reroll", "ignore_defence", "initiative"),
  }),
  surrounded: some({ enemies: between(1, 3), effect: oneOf("reroll", "pinned", "harder_to_hit", "none") }),
  health: some({ damage: oneOf("roll * multiplier + strength / 20 - target.armour", "roll - 3 * target.armour") }),
  lenses: fc.dictionary(oneOf(...LENSED), lens, { maxKeys: 4 }),
});

const side = (letter: string) =>
  fc
    .array(sheet, { minLength: 1, maxLength: 3 })
    .map((sheets) => sheets.map((combatant, index) => ({ name: `${letter}${index}`, ...combatant })));

export const scenarios = fc
  .tuple(
    side("A"),
    side("B"),
    rules,
    some({
      seed: between(0, 1e6),
      distance: oneOf(...DISTANCES),
      distances: oneOf(...DISTANCES).map((at) => [{ between: ["B0", "A0"], at }]),
      initiator: oneOf("a", "b"),
      ambush: oneOf("a", "b"),
      cover_nearby: boolean(),
      escape_path: boolean(),
      mode: rarely(rarely(oneOf("quick"))),
    }),
  )
  .map(([a, b, changes, keys]) => ({
    system: "ide4",
    max_rounds: 12,
    ...keys,
    rules: { ...ADDED, ...changes },
    sides: { a, b },
  }));

/** Two combatants under the default rules, where most rules lie idle. */
export const duels = fc
  .tuple(sheet, sheet, oneOf(...DISTANCES), between(0, 1e6))
  .map(([first, second, distance, seed]) => {
    const alone = (name: string, { attributes, skills, weapons, policy }: typeof first) => [
      { name, attributes, skills, weapons, policy: seed % 2 === 0 ? policy : undefined },
    ];
    return { system: "ide4", seed, distance, rules: ADDED, sides: { a: alone("A0", first), b: alone("B0", second) } };
  });
