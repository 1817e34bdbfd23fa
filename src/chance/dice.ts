/** A die that shows its top face is rolled again, up to this many rolls in all. */
export const MOST_EXPLOSIONS = 10;

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** Dice of one size, rolled together. */
export interface Pool {
  readonly count: number;
  readonly faces: number;
  /** How many of the highest are kept or, if negative, of the lowest. 0 keeps all. */
  readonly keep: number;
  readonly explodes: boolean;
  /** With this the dice are not added up: those that meet it are counted. */
  readonly test: { readonly operator: Comparison; readonly value: number } | undefined;
}

/** Dice that are multiplied and then divided, rounding down. */
export interface Scaled {
  readonly dice: Dice;
  readonly times: number;
  readonly divisor: number;
}

export type DiceTerm = (Pool | Scaled) & { readonly sign: 1 | -1 };

/** A sum of terms and a constant. A plain number has no terms. */
export interface Dice {
  readonly terms: readonly DiceTerm[];
  readonly bonus: number;
  readonly min: number;
  readonly max: number;
  /** The faces of its only die, if it is one die plus a constant, as most damage is. Otherwise 0. */
  readonly lone: number;
}

export function pool(count: number, faces: number, form: Partial<Pool> = {}): Pool & DiceTerm {
  const { keep = 0, explodes = false, test } = form;
  const kept = Math.abs(keep) < count ? asInteger(keep) : 0;
  return { count: asInteger(count), faces: asInteger(faces), keep: kept, explodes, test, sign: 1 };
}

export function isPlain(term: Pool | Scaled): term is Pool {
  return "count" in term && term.keep === 0 && !term.explodes && term.test === undefined;
}

/** What each lets pass, as bits: less, equal and more. */
const PASSES: Readonly<Record<Comparison, number>> = { "<": 1, "==": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6 };

/** 1 or 0, without a branch, which the processor could not predict. */
function passes(left: number, bits: number, right: number): number {
  return +(((+(left < right) | (+(left === right) << 1) | (+(left > right) << 2)) & bits) !== 0);
}

export function compare(left: number, operator: Comparison, right: number): boolean {
  return passes(left, PASSES[operator], right) === 1;
}

/** What one kept die adds to its pool. */
export function scoreOf({ test }: Pool, shown: number): number {
  return test === undefined ? shown : Number(compare(shown, test.operator, test.value));
}

export function scale(value: number, { times, divisor }: Scaled): number {
  return Math.floor((value * times) / divisor);
}

function rangeOf(term: Pool | Scaled): [least: number, most: number] {
  if ("dice" in term) return [scale(term.dice.min, term), scale(term.dice.max, term)];
  const kept = Math.abs(term.keep) || term.count;
  return term.test ? [0, kept] : [kept, kept * term.faces * (term.explodes ? MOST_EXPLOSIONS : 1)];
}

/** A whole number that was once held as a float would turn every field that it reaches into one, and slow the fight. */
function asInteger(value: number): number {
  return (value | 0) === value ? value | 0 : value;
}

/** Every pool gets the same hidden class, which makes rolling quicker. */
function inOneShape(term: DiceTerm): DiceTerm {
  if ("dice" in term) return term;
  const { explodes, test, sign } = term;
  return {
    count: asInteger(term.count),
    faces: asInteger(term.faces),
    keep: asInteger(term.keep),
    explodes,
    test: test && { operator: test.operator, value: asInteger(test.value) },
    sign,
  };
}

export function makeDice(given: readonly DiceTerm[], bonus = 0): Dice {
  const terms: DiceTerm[] = [];
  for (const term of given) terms.push(inOneShape(term));
  let [min, max] = [bonus, bonus];
  for (const term of terms) {
    const [least, most] = rangeOf(term);
    min += term.sign > 0 ? least : -most;
    max += term.sign > 0 ? most : -least;
  }
  const [first] = terms;
  const lone = terms.length === 1 && isPlain(first) && first.count === 1 && first.sign > 0 ? first.faces : 0;
  return { lone, terms, bonus: asInteger(bonus), min: asInteger(min), max: asInteger(max) };
}

/** The same dice rolled several times, and added up. */
export function repeated({ terms, bonus }: Dice, times: number): Dice {
  const more = (term: DiceTerm): DiceTerm[] =>
    isPlain(term) ? [{ ...term, count: term.count * times }] : Array(times).fill(term);
  return makeDice(terms.flatMap(more), bonus * times);
}

interface Roller {
  die(faces: number): number;
}

const shown = new Int32Array(1_000);

function rollPool(term: Pool, roller: Roller): number {
  const { count, faces, keep, explodes, test } = term;
  const bits = test === undefined ? 0 : PASSES[test.operator];
  let total = 0;
  for (let index = 0; index < count; index++) {
    let value = roller.die(faces);
    for (let rolls = 1; explodes && rolls < MOST_EXPLOSIONS && value === rolls * faces; rolls++) {
      value += roller.die(faces);
    }
    if (keep === 0) total += test === undefined ? value : passes(value, bits, test.value);
    else {
      let place = index;
      for (; place > 0 && shown[place - 1] > value; place--) shown[place] = shown[place - 1];
      shown[place] = value;
    }
  }
  for (let kept = Math.abs(keep); kept > 0; kept--) total += scoreOf(term, shown[keep > 0 ? count - kept : kept - 1]);
  return total;
}

/** Rolls the dice one by one. */
export function rollDice({ terms, bonus }: Dice, roller: Roller): number {
  let total = bonus;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index];
    const value = "dice" in term ? scale(rollDice(term.dice, roller), term) : rollPool(term, roller);
    total = term.sign > 0 ? total + value : total - value;
  }
  return total;
}
