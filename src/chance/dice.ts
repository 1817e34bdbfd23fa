import { LIMITS } from "../diagnostics/limits.js";
import { NotationError } from "../diagnostics/problem.js";

export interface DiceTerm {
  readonly count: number;
  readonly faces: number;
  readonly sign: 1 | -1;
}

/** A sum of dice and a constant. A plain number has no terms. */
export interface Dice {
  readonly terms: readonly DiceTerm[];
  readonly bonus: number;
  readonly min: number;
  readonly max: number;
  /** The faces of its only die, if it is one die plus a constant, as most damage is. Otherwise 0. */
  readonly lone: number;
}

export function makeDice(terms: readonly DiceTerm[], bonus = 0): Dice {
  let [min, max] = [bonus, bonus];
  for (const { count, faces, sign } of terms) {
    min += sign > 0 ? count : -count * faces;
    max += sign > 0 ? count * faces : -count;
  }
  const [first] = terms;
  const lone = terms.length === 1 && first.count === 1 && first.sign > 0 ? first.faces : 0;
  return { lone, terms: terms.map(({ count, faces, sign }) => ({ count, faces, sign })), bonus, min, max };
}

const TERM = /\s*((?:[-+−–]\s*){0,2})(?:(\d*)\s*[dкд]\s*(\d+|%)|(\d+))\s*/iy;

/** Reads `d6`, `1D6 + 2`, `2к6`, `1d6+-1`, `1d8+1d6`, `d%` or a whole number. Throws a `NotationError`. */
export function parseDice(notation: string | number): Dice {
  const text = String(notation);
  const terms: DiceTerm[] = [];
  let [bonus, rolled, offset] = [0, 0, 0];
  do {
    TERM.lastIndex = offset;
    const match = text.length <= LIMITS.conditionLength ? TERM.exec(text.replace(/\s/g, " ")) : null;
    if (!match || (offset > 0 && !match[1])) {
      throw new NotationError(`"${text.slice(0, 40)}" is not dice. Write them like 1d6, 2d8+1 or 4.`, offset);
    }
    const sign = (match[1].match(/[-−–]/g)?.length ?? 0) % 2 === 0 ? 1 : -1;
    if (match[4] === undefined) {
      const count = match[2] ? Number(match[2]) : 1;
      const faces = match[3] === "%" ? 100 : Number(match[3]);
      rolled += count;
      if (faces < 1) throw new NotationError("a die needs at least one face.", offset);
      if (count < 1) throw new NotationError("roll at least one die, or write a plain number.", offset);
      if (faces > LIMITS.faces) throw new NotationError("a die is over the limit of 1,000 faces.", offset);
      if (rolled > LIMITS.dice) throw new NotationError("a roll is over the limit of 1,000 dice.", offset);
      terms.push({ count, faces, sign });
    } else {
      bonus += sign * Number(match[4]);
      if (Math.abs(bonus) > LIMITS.amount) throw new NotationError("a number is over the limit of 1,000,000.", offset);
    }
    offset += match[0].length;
  } while (offset < text.length);
  return makeDice(terms, bonus);
}

/** The usual spelling: `1d8+2`. */
export function formatDice({ terms, bonus }: Dice): string {
  const parts = terms.map(({ count, faces, sign }) => `${sign > 0 ? "+" : "-"}${count}d${faces}`);
  if (bonus !== 0 || terms.length === 0) parts.push(`${bonus < 0 ? "-" : "+"}${Math.abs(bonus)}`);
  return parts.join("").replace(/^\+/, "");
}

export function meanOf(dice: Dice): number {
  return (dice.min + dice.max) / 2;
}

/** The chance of each total, from `dice.min` up. */
export function distributionOf(dice: Dice): Float64Array {
  let chances = Float64Array.of(1);
  for (const { count, faces } of dice.terms) {
    for (let die = 0; die < count; die++) {
      const next = new Float64Array(chances.length + faces - 1);
      for (let total = 0; total < chances.length; total++) {
        for (let face = 0; face < faces; face++) next[total + face] += chances[total] / faces;
      }
      chances = next;
    }
  }
  return chances;
}
