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
  "not aim_lost and opening == 0",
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
  {
    weight: 4,
    arbitrary: fc.record({ do: oneOf("close_in", "rush", "withdraw", "intimidate", "persuade"), energy, ...atEnemy }),
  },
  fc.constant({ do: "attack", aim: "subdue" }),
  fc.record({ do: oneOf("defend"), with: rarely(oneOf("stance", "parry", "brawl")), energy, ...atEnemy }),
  fc.record({ do: oneOf("manoeuvre"), bonus, energy, ...atEnemy }),
  fc.record({ do: oneOf("help"), bonus, ...common }),
  fc.record({ do: oneOf("order"), energy, ...common }),
  fc.record({ do: oneOf("feint"), ...atEnemy }),
  fc.record({ do: oneOf("swap"), to: rarely(oneOf(...WEAPONS)), ...atEnemy }),
  { weight: 2, arbitrary: fc.record({ do: oneOf("hold", "recover", "take_cover"), ...common }) },
  fc.record({ do: oneOf("rest", "escape", "surrender"), chance: oneOf(0.1) }),
);

const sheet = some({
  count: fc.oneof(between(1, 3), between(1, 3), oneOf("1d3", "1d3-1")),
  wounds: rarely(oneOf(3, "1d6")),
  arrives: rarely(oneOf(2, 4, "1d3")),
  traits: rarely(oneOf(["wild"])),
  attributes: some({ gross_motor: between(20, 90), endurance: between(0, 70), valour: between(0, 50) }),
  skills: some({ melee: between(0, 50), ranged: between(0, 60), intimidation: between(30, 90) }),
  hp: fc.oneof({ arbitrary: between(1, 20), weight: 3 }, { arbitrary: oneOf("1-4", "3d6kh2"), weight: 1 }),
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
  objective: boolean(),
  alert: boolean(),
  pursues: boolean(),
  escape_path: boolean(),
  morale: some({
    triggers: fc.subarray([...TRIGGERS]),
    when: rarely(oneOf("round > 2", "hp < 9")),
    then: oneOf("escape", "surrender"),
  }),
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
const LENSED = [
  "melee",
  "ranged",
  "dodge",
  "move",
  "grapple",
  "manoeuvre",
  "escape",
  "intimidate",
  "morale",
  "brawl",
  "order",
  "persuade",
];

const ADDED = {
  checks: { brawl: { like: "melee", attributes: ["strength", "cunning"], skills: ["melee"], difficulty: 2, cost: 2 } },
  weapons: { flail: { damage: "2d4-3", check: "brawl", difficulty: 1, ammunition: 4, comfortable: ["long", "close"] } },
  conditions: { stunned: { turns: 2, no_defence: true, forbids: ["attack", "rest", "defend", "hold"] } },
  counters: { opening: { max: 1 } },
  traits: {
    wild: {
      on_check: { if: "check == melee and outcome <= failure", then: "target.opening = 1" },
      on_attack: ["bonus += 20 * opening", "opening = 0"],
    },
  },
  actions: { feint: { when: "opening == 0", do: { if: "check(melee) >= success", then: "opening = 1" } } },
};

const rules = some({
  initiative: some({ every: oneOf("fight", "round"), by: oneOf("member", "side") }),
  quick: some({ numbers: oneOf("ignored", "easier") }),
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
    help_adds_to_flank: boolean(),
    ambush_lapses: boolean(),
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

const field = {
  distance: oneOf(...DISTANCES),
  initiator: oneOf("a", "b"),
  ambush: oneOf("a", "b"),
  cover_nearby: boolean(),
  escape_path: boolean(),
  mode: rarely(rarely(oneOf("quick"))),
};

const fights = fc
  .array(some({ ...field, rest: oneOf("hp += 1d3", "stamina += 3") }), { minLength: 2, maxLength: 3 })
  .map((list) => list.map((keys, index) => ({ name: `room${index}`, ...keys })));

/** The first side is in every fight. The second has a weak entry for each, and its others are in all but the first. */
function spread(b: { name: string }[], rooms: { name: string }[] | undefined) {
  if (!rooms) return b;
  const fight = rooms.slice(1).map(({ name }) => name);
  const wardens = rooms.map(({ name }) => ({ name: `W_${name}`, fight: [name], hp: 1, policy: "coward" }));
  return [...b.map((sheet) => ({ ...sheet, fight })), ...wardens];
}

export const scenarios = fc
  .tuple(
    side("A"),
    side("B"),
    rules,
    some({
      ...field,
      seed: between(0, 1e6),
      distances: oneOf(...DISTANCES).map((at) => [{ between: ["B0", "A0"], at }]),
      fights: fc.option(fights, { nil: undefined, freq: 2 }),
    }),
  )
  .map(([a, b, changes, keys]) => ({
    system: "ide4",
    max_rounds: 12,
    ...keys,
    rules: { ...ADDED, ...changes },
    sides: { a, b: spread(b, keys.fights) },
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
