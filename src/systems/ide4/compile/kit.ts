import type { Dice } from "../../../chance/dice.js";
import { meanOf } from "../../../chance/distribution.js";
import { valueAt } from "../../../diagnostics/data.js";
import { oncePerText, reusing } from "../../../diagnostics/reuse.js";
import { completeCheck } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { attributeOf, type FullSheet, skillOf } from "../data/sheet.js";
import type { WeaponRule } from "../data/weapons.js";
import { DISTANCES, Difficulty, maskOf, OUTCOMES } from "../terms.js";
import { lensesOf } from "./lenses.js";
import { clampDifficulty, type Odds } from "./odds.js";
import type { Pace } from "./pace.js";
import type { Rulebook } from "./rulebook.js";

/** One check, as one combatant makes it. */
export interface Check {
  readonly name: string;
  /** Its number among the rules' checks, and that of the one that it is like. */
  readonly id: number;
  readonly kind: number;
  readonly base: number;
  readonly rating: number;
  /** By difficulty less one. */
  readonly odds: readonly Odds[];
  /** The outcomes that have a lens, as a mask. */
  readonly lensed: number;
}

export const enum Fit {
  Impossible,
  Awkward,
  Comfortable,
}

/** One weapon, as one combatant uses it. */
export interface Weapon {
  readonly name: string;
  /** Its number among the rules' weapons, and its place among the combatant's. */
  readonly id: number;
  readonly index: number;
  readonly rule: WeaponRule;
  readonly dice: Dice;
  readonly check: Check;
  readonly long: boolean;
  readonly ranged: boolean;
  /** By distance: how well it suits, and what it and the distance add to the difficulty. */
  readonly fit: readonly Fit[];
  readonly awkward: readonly number[];
  readonly difficulty: number;
  /** Where its ammunition is counted, or -1. */
  readonly quiver: number;
  /** By distance, a rough mean damage for choosing between weapons: above 0 wherever it can attack. */
  readonly worth: readonly number[];
  readonly traits: readonly number[];
  /** Filled as policies ask: by the enemy's `build`, and by the mean damage of each outcome. */
  readonly paces: (Pace | undefined)[][];
  readonly pacesByDamage: Map<string, (Pace | undefined)[]>;
}

export function oddsAt(check: Check, difficulty: number): Odds {
  return check.odds[difficulty - Difficulty.Easiest];
}

/** What is the same for all who make a check. */
const checkUnder = reusing((checks: Rules["checks"], lenses: Rules["lenses"]) =>
  oncePerText((name) => {
    const { attributes, skills, difficulty: base, kind: like } = completeCheck(checks, name);
    const lensed = maskOf(Object.keys(lensesOf({ checks, lenses }, name)), OUTCOMES);
    return { attributes, skills, base, like, lensed };
  }),
);

/** Even a feeble attack is worth more than an impossible one. */
const LEAST_WORTH = 1e-6;

/** Makes an entry's checks and weapons as they are asked for, so that it has only those that it can use. */
export class Kit {
  readonly weapons: Weapon[] = [];
  /** The ammunition at the start, by quiver. */
  readonly quivers: number[] = [];
  private readonly checks: (Check | undefined)[] = [];

  constructor(
    private readonly sheet: FullSheet,
    private readonly book: Rulebook,
  ) {}

  check(name: string): Check {
    const { sheet, book } = this;
    const id = book.checks.words.get(name) as number;
    if (this.checks[id]) return this.checks[id];
    const { attributes, skills, base, like, lensed } = checkUnder(book.rules.checks, book.rules.lenses)(name);
    const best = (names: readonly string[], read: typeof skillOf): number =>
      names.reduce((most, rated) => Math.max(most, read(sheet, rated, book.rules)), 0);
    const rating = best(attributes, attributeOf) + best(skills, skillOf);
    const kind = book.checks.words.get(like) as number;
    this.checks[id] = { name, id, kind, lensed, base, rating, odds: book.core.oddsFor(rating) };
    return this.checks[id];
  }

  checkNumbered(id: number): Check {
    return this.checks[id] ?? this.check([...this.book.checks.words.keys()][id]);
  }

  /** The name must be one of the rules'. */
  weapon(name: string): Weapon {
    const known = this.weapons.find((weapon) => weapon.name === name);
    if (known) return known;
    const { book, sheet } = this;
    const { rules, context } = book;
    const rule = rules.weapons[name];
    const {
      comfortable,
      awkward: clumsy,
      ranged = false,
      long = false,
      difficulty = 0,
      ammunition,
      traits = [],
    } = rule;
    const check = this.check(
      rule.check !== undefined && valueAt(rules.checks, [rule.check]) ? rule.check : ranged ? "ranged" : "melee",
    );
    const numbers = (): [string, number][] =>
      Object.entries({ ...sheet.skills, ...sheet.attributes, armour: sheet.armour });
    const dice = context.dice(rule.damage, ["rules", "weapons", name, "damage"], numbers);
    const fit = DISTANCES.map((at) =>
      comfortable?.includes(at) ? Fit.Comfortable : clumsy?.includes(at) ? Fit.Awkward : Fit.Impossible,
    );
    const awkward = fit.map((suits) => (suits === Fit.Awkward ? rules.distance.awkward : 0));
    const worthAt = (distance: number): number =>
      Math.max(
        LEAST_WORTH,
        meanOf(dice) * oddsAt(check, clampDifficulty(check.base + difficulty + awkward[distance])).hitChance(0),
      );
    const weapon = {
      name,
      id: book.weapons.words.get(name) as number,
      index: this.weapons.length,
      rule,
      dice,
      check,
      long,
      ranged,
      fit,
      awkward,
      difficulty,
      quiver: ammunition === undefined ? -1 : this.quivers.push(ammunition) - 1,
      worth: fit.map((suits, distance) => (suits === Fit.Impossible ? 0 : worthAt(distance))),
      traits: context.traitFlags(traits),
      paces: [],
      pacesByDamage: new Map(),
    };
    this.weapons.push(weapon);
    return weapon;
  }
}
