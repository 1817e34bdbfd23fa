import { LIMITS } from "../diagnostics/limits.js";
import { NotationError } from "../diagnostics/problem.js";
import { oncePerText } from "../diagnostics/reuse.js";
import { type Comparison, type Dice, type DiceTerm, makeDice, type Pool, pool, scale } from "./dice.js";

/** Works out a formula in brackets that stands for a number of dice or of faces. */
export type Evaluate = (formula: string, offset: number) => number;

const USUAL_FACES = [4, 6, 8, 10, 12, 20, 100];
const SIGNS = /\s*((?:[-+−–]\s*){1,2})/y;
const RANGE = /\s*(\d+)\s*[-−–—]\s*(\d+)(?!\d|\s*[dкд])/iy;
const NUMBER = /\s*(\d+)/y;
const DIE = /\s*[dкд]\s*/iy;
const KEEP = /k([hl]?)(\d*)/iy;
const SCALE = /\s*([x×х*/])\s*(\d+)/iy;
const FACTOR = /\s*(\d+)\s*[x×х*]/iy;
const TEST = /\s*([<>=!]=|[<>≤≥])\s*(\d+)\s*\)/y;

/** The dice that an old rulebook means by `3-18` or `2-7`. */
function diceOfRange(least: number, most: number, offset: number): Dice {
  const typed = `"${least}-${most}"`;
  if (least > 0 && least % 10 === 0 && most % 10 === 0 && USUAL_FACES.includes(most / least)) {
    const [many, tens] = [`${least}d${most / least}`, `${least / 10}d${most / least}x10`];
    throw new NotationError(`${typed} could be ${many} or ${tens}. Write the one that you mean.`, offset);
  }
  if (least <= LIMITS.dice && USUAL_FACES.includes(most / least)) return makeDice([pool(least, most / least)]);
  for (let count = 1; count <= Math.min(Math.max(1, least), LIMITS.dice); count++) {
    const faces = (most - least) / count + 1;
    const isSmall = faces === 3 ? count <= 2 : faces === 2 && count === 1;
    if (isSmall || USUAL_FACES.includes(faces)) return makeDice([pool(count, faces)], least - count);
  }
  throw new NotationError(`no usual dice give the range ${typed}. Write the dice, like 2d4+1.`, offset);
}

function negated({ terms, bonus }: Dice): Dice {
  return makeDice(
    terms.map((term) => ({ ...term, sign: term.sign > 0 ? -1 : 1 })),
    0 - bonus,
  );
}

class DiceReader {
  private at = 0;
  private rolled = 0;

  constructor(
    private readonly text: string,
    private readonly evaluate: Evaluate,
  ) {}

  whole(): Dice {
    const dice = this.text.length <= LIMITS.conditionLength ? this.sum() : this.refuse();
    return this.text.slice(this.at).trim() === "" ? dice : this.refuse();
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private refuse(
    why = `"${this.text.slice(0, 40)}" is not dice. Write them like 1d6, 2d8+1 or 4.`,
    offset = this.at,
  ): never {
    throw new NotationError(why, offset);
  }

  private sum(): Dice {
    const terms: DiceTerm[] = [];
    let bonus = 0;
    let signs = this.take(SIGNS);
    do {
      const isNegative = (signs?.[1].match(/[-−–]/g)?.length ?? 0) % 2 === 1;
      const part = isNegative ? negated(this.scaled(false)) : this.scaled(true);
      terms.push(...part.terms);
      bonus += part.bonus;
      if (Math.abs(bonus) > LIMITS.amount) this.refuse("a number is over the limit of 1,000,000.");
      signs = this.take(SIGNS);
    } while (signs);
    return makeDice(terms, bonus);
  }

  private scaled(mayBeRange: boolean): Dice {
    // `2 x 1d4` is as likely to mean two attacks as double damage.
    if (this.take(FACTOR)) this.refuse("put the multiplier after the dice, as in 2d6x10.");
    let dice = this.atom(mayBeRange);
    for (let match = this.take(SCALE); match; match = this.take(SCALE)) {
      const by = Number(match[2]);
      if (by === 0) this.refuse("dice cannot be multiplied or divided by 0.");
      const term = { dice, times: match[1] === "/" ? 1 : by, divisor: match[1] === "/" ? by : 1, sign: 1 } as const;
      if (dice.terms.length === 0) this.refuse();
      if (Math.max(by, scale(Math.max(dice.max, -dice.min), term)) > LIMITS.amount) {
        this.refuse("a number is over the limit of 1,000,000.");
      }
      dice = makeDice([term]);
    }
    return dice;
  }

  private atom(mayBeRange: boolean): Dice {
    const start = this.at;
    const range = mayBeRange && !/[dкд]/i.test(this.text.slice(0, start)) && this.take(RANGE);
    if (range) return diceOfRange(Number(range[1]), Number(range[2]), start);
    if (this.take(/\s*count\s*\(/iy)) {
      const [term] = this.pool(this.amount())?.terms ?? [];
      const [, typed, value] = this.take(TEST) ?? this.refuse("count dice like this: count(5d6 >= 5).");
      const operator = typed.replace("≤", "<=").replace("≥", ">=") as Comparison;
      return makeDice(term ? [{ ...(term as Pool & DiceTerm), test: { operator, value: Number(value) } }] : []);
    }
    const isGroup = /^\s*\(/.test(this.text.slice(start)) && !/^\s*[dкд]/i.test(this.text.slice(this.closing()));
    if (isGroup && this.take(/\s*\(/y)) {
      const dice = this.sum();
      return this.take(/\s*\)/y) ? dice : this.refuse();
    }
    const count = this.amount();
    return this.pool(count) ?? makeDice([], count?.value ?? this.refuse());
  }

  /** The place after the bracket that closes the next one. */
  private closing(): number {
    let depth = 0;
    for (let at = this.at; at < this.text.length; at++) {
      if (this.text[at] === "(") depth++;
      else if (this.text[at] === ")" && --depth === 0) return at + 1;
    }
    return this.refuse();
  }

  private amount(): { value: number; isFormula: boolean } | undefined {
    const typed = this.take(NUMBER);
    if (typed) return { value: Number(typed[1]), isFormula: false };
    if (!this.take(/\s*(?=\()/y)) return undefined;
    const start = this.at;
    this.at = this.closing();
    return { value: Math.floor(this.evaluate(this.text.slice(start, this.at), start)), isFormula: true };
  }

  private pool(count = { value: 1, isFormula: false }): Dice | undefined {
    const start = this.at;
    if (!this.take(DIE)) return undefined;
    const faces = this.take(/%/y) ? { value: 100, isFormula: false } : (this.amount() ?? this.refuse());
    const early = this.take(/!(?!=[^=])/y);
    const [, end, kept] = this.take(KEEP) ?? [];
    const explodes = (early ?? this.take(/!(?!=[^=])/y)) !== null;
    if (faces.value < 1 && !faces.isFormula) this.refuse("a die needs at least one face.", start);
    if (count.value < 1 && !count.isFormula) this.refuse("roll at least one die, or write a plain number.");
    if (kept === "0") this.refuse("keep at least one die.");
    if (!(count.value >= 1 && faces.value >= 1)) return makeDice([]);
    this.rolled += count.value;
    if (faces.value > LIMITS.faces) this.refuse("a die is over the limit of 1,000 faces.");
    if (this.rolled > LIMITS.dice) this.refuse("a roll is over the limit of 1,000 dice.");
    const keep = end === undefined ? 0 : Number(kept || 1) * (/l/i.test(end) ? -1 : 1);
    return makeDice([pool(count.value, faces.value, { keep, explodes })]);
  }
}

/**
 * Reads `d6`, `1D6 + 2`, `2к6`, `d%`, `3-18`, `2d6x10`, `4d6kh3`, `d6!`, `count(5d6 >= 5)`, `(level)d6` or a whole number.
 * Without `evaluate`, a formula counts as 1. Throws a `NotationError`.
 */
export function parseDice(notation: string | number, evaluate?: Evaluate): Dice {
  return evaluate ? new DiceReader(String(notation), evaluate).whole() : plainDice(String(notation));
}

const plainDice = oncePerText((text) => new DiceReader(text, () => 1).whole());

/** Whether the number of dice or of faces is a formula. */
export function hasFormula(notation: string | number): boolean {
  return typeof notation === "string" && /\)\s*[dкд]|[dкд]\s*\(/i.test(notation);
}

function formatTerm(term: DiceTerm): string {
  if ("dice" in term) {
    const { dice, times, divisor } = term;
    const isBare = dice.terms.length === 1 && dice.bonus === 0 && dice.terms[0].sign > 0;
    return `${isBare ? formatDice(dice) : `(${formatDice(dice)})`}${divisor > 1 ? `/${divisor}` : `x${times}`}`;
  }
  const { count, faces, keep, explodes, test } = term;
  const dice = `${count}d${faces}${explodes ? "!" : ""}${keep === 0 ? "" : `k${keep > 0 ? "h" : "l"}${Math.abs(keep)}`}`;
  return test ? `count(${dice} ${test.operator} ${test.value})` : dice;
}

/** The usual spelling: `1d8+2`. */
export function formatDice({ terms, bonus }: Dice): string {
  const parts = terms.map((term) => `${term.sign > 0 ? "+" : "-"}${formatTerm(term)}`);
  if (bonus !== 0 || terms.length === 0) parts.push(`${bonus < 0 ? "-" : "+"}${Math.abs(bonus)}`);
  return parts.join("").replace(/^\+/, "");
}
