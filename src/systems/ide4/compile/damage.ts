import type { Dice } from "../../../chance/dice.js";
import { certain, distributionOf, meanOf } from "../../../chance/distribution.js";
import { attempt } from "../../../diagnostics/problem.js";
import { oncePer } from "../../../diagnostics/reuse.js";
import type { Names } from "../../../kernel/names.js";
import { compileFormula, spellOut } from "../../../language/compile.js";
import { layered } from "../../../language/lookup.js";
import type { Variable } from "../../../language/vocabulary.js";
import type { Fight, Member } from "../state.js";
import { Outcome } from "../terms.js";
import type { Profile } from "./profile.js";
import type { Rulebook } from "./rulebook.js";

const PATH = ["rules", "health", "damage"];
/** Enough to fell anyone, and still a small integer. */
const MOST_DAMAGE = 1_000_000_000;
/** So that 10 * 1.1 - 1 is not rounded down to 9. */
const DUST = 1e-9;
const MOST_TRIED = 100_000;
/** Of dice that can show more than this, a preset weighs only the mean. */
const MOST_ROLLS = 40;

const rollsOf = oncePer((dice: Dice): [roll: number, chance: number][] => [
  ...(dice.max - dice.min > MOST_ROLLS ? certain(meanOf(dice)) : distributionOf(dice)),
]);

/** `health.damage`. Where it divides by zero in play, a hit deals the least damage. */
export function compileDamage(book: Rulebook, names: Names<Member>, profiles: readonly Profile[]): Fight["damage"] {
  const { context, minDamage } = book;
  const { damage: text, multiplier } = book.rules.health;
  const multipliers = [0, 0, multiplier.partial, multiplier.success, multiplier.triumph];
  const hit = { roll: 0, multiplier: 0.5 };
  const own = Object.keys(hit).map((name): [string, Variable<Member>] => [name, { source: () => `line.${name}` }]);
  const vocabulary = {
    ...names.vocabulary,
    variables: layered(names.vocabulary.variables, names.sheet, new Map(own)),
  };
  const formula = attempt(() => compileFormula(text, vocabulary, { rule: "health.damage" }), PATH, context.complain);
  const read = formula?.build() ?? ((): number => 0);
  if (formula) context.reads.add(formula.reads);
  const exact = (self: Member, target: Member, outcome: Outcome, roll: number): number => {
    hit.roll = roll;
    hit.multiplier = multipliers[outcome];
    return read(self, target, hit);
  };
  const isOfSheets = (name: string): boolean =>
    name in hit || /^(target|rules)\./.test(name) || names.sheet.has(name) || context.constants.variables.has(name);
  const isFixed = !formula?.source.includes("fight.") && [...(formula?.reads.names ?? [])].every(isOfSheets);
  let tries = text.includes("/") && isFixed ? MOST_TRIED : 0;
  for (const [self, target] of tries > 0 ? pairsOf(profiles) : []) {
    for (const { dice } of self.profile.kit.weapons) {
      for (let roll = dice.min; roll <= dice.max && tries-- > 0; roll++) {
        if (
          ![Outcome.Partial, Outcome.Success, Outcome.Triumph].some((outcome) =>
            Number.isNaN(exact(self, target, outcome, roll)),
          )
        )
          continue;
        const when = `when ${self.profile.sheet.name} hits ${target.profile.sheet.name} with a roll of ${roll}`;
        context.complain(PATH, `this divides by zero ${when}. Guard the divisor with max(1, …).`);
        tries = 0;
      }
    }
    if (tries <= 0) break;
  }
  const dealt = (damage: number): number =>
    Math.max(minDamage, Math.min(MOST_DAMAGE, Math.floor(damage + DUST)) || 0) | 0;
  // A formula that reads the fight or rolls dice cannot be asked in advance, so the usual one stands in for it.
  const expected: typeof exact = isFixed
    ? exact
    : (_self, { profile }, outcome, roll) => roll * multipliers[outcome] - profile.sheet.armour;
  return {
    isFixed,
    of: (self, target, outcome, roll) => dealt(exact(self, target, outcome, roll)),
    means(self, target, { dice }): number[] {
      const rolls = rollsOf(dice);
      return multipliers.map((_, outcome) =>
        outcome < Outcome.Partial
          ? 0
          : rolls.reduce((mean, [roll, chance]) => mean + chance * dealt(expected(self, target, outcome, roll)), 0),
      );
    },
    spelled: (self, target) => spellOut(text, vocabulary, self, target, hit),
  };
}

/** Each attacker with each of its enemies, as far as a formula of the sheets can tell. */
function* pairsOf(profiles: readonly Profile[]): Generator<Member[]> {
  for (const self of profiles) {
    for (const target of profiles)
      if (self.listed.side !== target.listed.side) yield [{ profile: self }, { profile: target }] as Member[];
  }
}
