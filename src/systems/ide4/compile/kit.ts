import { meanOf } from "../../../chance/dice.js";
import type { Listed } from "../../../kernel/contract.js";
import type { Rules } from "../data/rules.js";
import { attributeOf, type Sheet, skillOf } from "../data/sheet.js";
import { Difficulty, UNARMED } from "../terms.js";
import { type Lenses, NO_LENSES } from "./conditions.js";
import type { Damage, DamageFormula } from "./damage.js";
import { clampDifficulty, type Odds } from "./odds.js";
import type { Rulebook } from "./rulebook.js";
import { Fit, type Weapon } from "./weapons.js";

/** One check, as one combatant makes it. */
export interface Check {
  readonly name: string;
  readonly base: number;
  readonly rating: number;
  /** By difficulty less one. */
  readonly odds: readonly Odds[];
  readonly lenses: Lenses;
}

/** One weapon, as one combatant wields it. */
export interface Arm {
  /** Its place among the combatant's arms. */
  readonly index: number;
  readonly weapon: Weapon;
  readonly check: Check;
  /** By the kind of the target. */
  readonly damage: readonly Damage[];
  /** By distance, what an awkward one adds. */
  readonly awkward: readonly number[];
  /** Where its ammunition is counted, if it is. */
  readonly quiver: number | undefined;
  /** By distance, a rough mean damage for choosing between arms: above 0 wherever it can attack. */
  readonly worth: readonly number[];
}

export function oddsAt(check: Check, difficulty: number): Odds {
  return check.odds[difficulty - Difficulty.Easiest];
}

/** Even a feeble attack is worth more than an impossible one. */
const LEAST_WORTH = 1e-6;

/** Makes one entry's checks and arms as they are asked for, so that it has only those that it can use. */
export class Kit {
  readonly arms: Arm[] = [];
  /** The ammunition at the start, by quiver. */
  readonly quivers: number[] = [];
  private readonly checks = new Map<string, Check>();
  private readonly listed: Listed<Sheet>;
  private readonly entry: number;
  private readonly rules: Rules;
  private readonly book: Rulebook;
  private readonly formula: DamageFormula;

  constructor(listed: Listed<Sheet>, entry: number, rules: Rules, book: Rulebook, formula: DamageFormula) {
    this.listed = listed;
    this.entry = entry;
    this.rules = rules;
    this.book = book;
    this.formula = formula;
  }

  check(name: string): Check {
    const known = this.checks.get(name);
    if (known) return known;
    const { attributes = [], skills = [], difficulty } = this.rules.checks[name];
    const best = (names: readonly string[], read: typeof skillOf): number =>
      names.reduce((most, trait) => Math.max(most, read(this.listed.sheet, trait, this.rules)), 0);
    const rating = best(attributes, attributeOf) + best(skills, skillOf);
    const lenses = this.book.lenses.get(name) ?? NO_LENSES;
    const check = { name, base: difficulty, rating, odds: this.book.core.oddsFor(rating), lenses };
    this.checks.set(name, check);
    return check;
  }

  arm(weapon: Weapon): Arm {
    const known = this.arms.find((arm) => arm.weapon === weapon);
    if (known) return known;
    const check = this.check(weapon.check);
    const awkward = weapon.fit.map((fit) => (fit === Fit.Awkward ? this.book.awkward : 0));
    const worthAt = (distance: number): number => {
      const difficulty = clampDifficulty(check.base + weapon.difficulty + awkward[distance]);
      return Math.max(LEAST_WORTH, meanOf(weapon.dice) * oddsAt(check, difficulty).hitChance(0));
    };
    const arm = {
      index: this.arms.length,
      weapon,
      check,
      damage: this.formula.against(weapon, this.listed.side, this.entry),
      awkward,
      quiver: weapon.ammunition === undefined ? undefined : this.quivers.push(weapon.ammunition) - 1,
      worth: weapon.fit.map((fit, distance) => (fit === Fit.Impossible ? 0 : worthAt(distance))),
    };
    this.arms.push(arm);
    return arm;
  }

  unarmed(): Arm {
    return this.arm(this.book.weapons.builtIn(UNARMED));
  }
}
