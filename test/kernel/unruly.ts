/** Traits that take any step at any event, such as a shot in the middle of a swing, added to a game's generated scenarios. */
import fc from "fast-check";
import { ide4 } from "../../src/systems/ide4/system.js";

const { constantFrom: oneOf, tuple } = fc;
const either = (...steps: string[]) => steps.flatMap((step) => [step, `target.${step}`]);
const toggles = (...conditions: string[]) => conditions.flatMap((name) => either(`${name} = true`, `${name} = false`));

const OF_TIME = ["start", "turn", "turn_end", "round_end"];
const UNTARGETED = [...OF_TIME, "morale"];
const EVENTS = [...OF_TIME, "down", "attack", "attacked", "hit", "hurt", "miss", "missed"];
const STEPS = [...either("hp -= 2", "hp += 3", "hp = 0"), "flee", "surrender", { use: "attack" }];

const GAMES = {
  ide4: {
    events: [...EVENTS, "check"],
    steps: [
      ...STEPS,
      ...either("stamina -= 9", "stamina += 2", "distance += 1", "distance = clinch"),
      ...toggles("prone", "disarmed", "held", "stunned"),
      "let seen = hit_chance + target.hit_chance + turns_left + dodge_saves + can_wait + check(melee)",
      ...ide4.actions.map((use) => ({ use })),
    ],
  },
  becmi: {
    events: [...EVENTS, "wounded", "save", "morale"],
    steps: [
      ...STEPS,
      ...either("drain(1)", "suffer(2, fire)", "locked_on = true"),
      ...toggles("asleep", "held", "poisoned", "warded", "hasted", "charmed", "swallowed", "quick", "dazed"),
      "let seen = hit_chance + target.hit_chance + outmatched + in_the_way + save(poison) + target.save(spells)",
      { use: "attack" },
      { use: "shoot" },
      { use: "shoot" },
    ],
  },
};

export function withUnrulyTraits(scenarios, system: keyof typeof GAMES) {
  const { events, steps } = GAMES[system];
  const some = fc.array(oneOf<unknown>(...steps), { minLength: 1, maxLength: 2 });
  const reach = oneOf("enemies", "enemies", "allies");
  const trait = tuple(oneOf(...events), some, reach, oneOf(1, 2, 4), fc.boolean()).map(
    ([event, then, each, odds, isWide]) => {
      const step = { if: `d${2 * odds} <= 2`, then };
      return { everyone: true, [`on_${event}`]: isWide || UNTARGETED.includes(event) ? { each, do: step } : step };
    },
  );
  return tuple(scenarios, fc.array(trait, { minLength: 1, maxLength: 3 }), some).map(([scenario, traits, stunt]) => {
    const added = Object.fromEntries(traits.map((one, index) => [`unruly${index}`, one]));
    const tries = (sheet) =>
      Array.isArray(sheet.policy) ? { ...sheet, policy: [{ do: "stunt", chance: 0.2 }, ...sheet.policy] } : sheet;
    const { rules, sides } = scenario;
    return {
      ...scenario,
      rules: { ...rules, traits: { ...rules.traits, ...added }, actions: { ...rules.actions, stunt: { do: stunt } } },
      sides: Object.fromEntries(Object.entries<object[]>(sides).map(([side, sheets]) => [side, sheets.map(tries)])),
    };
  });
}
