/** What generated code calls while a fight is played. */

import type { Chance } from "../chance/chance.js";
import { type Comparison, type Dice, makeDice, pool } from "../chance/dice.js";
import { LIMITS } from "../diagnostics/limits.js";
import type { Table } from "./vocabulary.js";

export const MOST_STEPS = 100_000;
export const MOST_REPEATS = 100;
/** Hp and counters are kept within this, either way. */
const MOST_WHOLE = 1_000_000_000;

/** A written rule did something that cannot be played. Whoever plays the trial adds its number. */
export class RuleError extends Error {
  override readonly name = "RuleError";
}

/** What is fixed about a step, for a replay. */
export interface StepNote {
  /** Its trait or action. */
  readonly rule: string;
  /** As it was typed, and the word that stands before that, such as `if`. */
  readonly text: string;
  readonly lead?: string;
  /** What its formula gives, where that is more than one value which the line shows anyway. */
  readonly gives?: "number" | "truth";
  /** What it names or changes, and whether it builds on the old value, as `+=` does. */
  readonly name?: string;
  readonly builds?: boolean;
}

/** Hears each step of a fight that is being watched. */
export interface Tracer<M> {
  /** `now` reads what the step may change, which is `owner`'s. */
  beginStep(actor: M, note: StepNote, owner?: M, now?: () => number): void;
  /** Comes just before a value is found, so that `read` can tell which dice were rolled for it. */
  mark(): number;
  /** `end` is where the label ends in the step's text. */
  read<T extends number | boolean>(label: string, end: number, mark: number, value: T): T;
  /** The same for a die of which the chance was only asked whether it reaches a number. */
  readFace(label: string, end: number, answer: boolean): boolean;
  /** The step's formula has come to this, which is handed back. */
  result<T>(value: T): T;
  /** Hands `value` back. */
  endStep<T>(value: T, changed: boolean): T;
  /** An `each` comes to one member, and is done with it. */
  beginEach(actor: M, rule: string, target: M): void;
  endEach(): void;
}

/** What generated code finds as `self.fight`. */
export interface Runtime<M> {
  readonly chance: Chance;
  readonly narrator: Tracer<M> | undefined;
  /** Carries the values of an event to its traits and back. */
  readonly values: number[];
  /** Steps run in this turn, and a count that rises whenever a step changes something. */
  steps: number;
  changes: number;
}

/** Binary fractions make 100 * 0.29 fall just short of 29, and its floor must still be 29. */
function snapToWhole(value: number): number {
  if ((value | 0) === value) return value;
  const whole = Math.round(value);
  return Math.abs(value - whole) < 1e-9 ? whole : value;
}

function floor(value: number): number {
  return (value | 0) === value ? value : Math.floor(snapToWhole(value));
}

function ceil(value: number): number {
  return (value | 0) === value ? value : Math.ceil(snapToWhole(value));
}

export const FUNCTIONS: ReadonlyMap<string, { readonly many: boolean; readonly apply: (...args: number[]) => number }> =
  new Map([
    ["floor", { many: false, apply: floor }],
    ["ceil", { many: false, apply: ceil }],
    ["round", { many: false, apply: (value: number) => floor(value + 0.5) }],
    ["abs", { many: false, apply: Math.abs }],
    ["min", { many: true, apply: Math.min }],
    ["max", { many: true, apply: Math.max }],
  ]);

/** Dividing by zero gives NaN, which makes every comparison false, `!=` included. */
export function divide(a: number, b: number): number {
  return b === 0 ? Number.NaN : a / b;
}

export function multiply(a: number, b: number): number {
  return snapToWhole(a * b);
}

/** It has the sign of the divisor, so that -1 % 3 is 2. */
export function remainder(a: number, b: number): number {
  return a - b * floor(divide(a, b));
}

/** Whether one die passes a bound. Asked this way, the exact solver follows two outcomes and not every face. */
export const DIE_TESTS = {
  ">=": (chance: Chance, faces: number, bound: number) =>
    chance.reaches(faces, ceil(bound) || 0) && !Number.isNaN(bound),
  ">": (chance: Chance, faces: number, bound: number) =>
    chance.reaches(faces, floor(bound + 1) || 0) && !Number.isNaN(bound),
  // A bound that is no number becomes 0, which every face reaches.
  "<": (chance: Chance, faces: number, bound: number) => !chance.reaches(faces, ceil(bound) || 0),
  "<=": (chance: Chance, faces: number, bound: number) => !chance.reaches(faces, floor(bound + 1) || 0),
} as const;

export function differs(a: number, b: number): boolean {
  return a < b || a > b;
}

export function lookUp(table: Table, key: number): number {
  const at = snapToWhole(key);
  for (let row = table.length - 1; row >= 0; row--) if (table[row][0] <= at) return table[row][1];
  return Number.isNaN(key) ? key : 0;
}

function notFinite(rule: string): never {
  throw new RuleError(`${rule} came to a value that is not a finite number. Does it divide by zero?`);
}

export function finite(value: number, rule: string): number {
  return value - value === 0 ? value : notFinite(rule);
}

/** Rounded down, as hp and counters are. */
export function whole(value: number, rule: string): number {
  if ((value | 0) === value && value < MOST_WHOLE && value > -MOST_WHOLE) return value | 0;
  return Math.max(-MOST_WHOLE, Math.min(MOST_WHOLE, floor(finite(value, rule)))) | 0;
}

export function unset(name: string, rule: string): never {
  throw new RuleError(
    `${rule} read "${name}" when no \`let\` had given it a value. Set it before the \`if\` or the event.`,
  );
}

export function runaway(rule: string): never {
  throw new RuleError(
    `${rule} took a turn past the limit of 100,000 steps. Look at its \`repeat\`, \`each\` and events.`,
  );
}

/** The size of a pool, which a formula may give. */
export interface PoolSize {
  readonly count: number;
  readonly faces: number;
  /** Undefined if all are kept. */
  readonly kept: number | undefined;
  readonly against: number;
}

export interface PoolForm {
  readonly explodes: boolean;
  readonly keepSign: number;
  readonly operator: Comparison | undefined;
}

const MOST_POOLS = 4_096;
const pools = new Map<string, Dice>();

/** The same pool is the same object, so that its distribution is worked out once. Gives a reason if it is too large. */
export function diceOf(
  { count, faces, kept, against }: PoolSize,
  { explodes, keepSign, operator }: PoolForm,
): Dice | string {
  const [number, size, keep] = [floor(count), floor(faces), floor(kept ?? count)];
  if (number < 1 || size < 1 || keep < 1) return makeDice([]);
  if (number > LIMITS.dice) return "a roll is over the limit of 1,000 dice.";
  if (size > LIMITS.faces) return "a die is over the limit of 1,000 faces.";
  const term = pool(number, size, { explodes, keep: keep * keepSign, test: operator && { operator, value: against } });
  const key = JSON.stringify(term);
  if (pools.size >= MOST_POOLS) pools.clear();
  if (!pools.has(key)) pools.set(key, makeDice([term]));
  return pools.get(key) as Dice;
}

/** A pool whose size is known only as it is rolled. */
export class VaryingPool {
  /** The latest of each count. */
  private readonly known: (PoolSize & { readonly dice: Dice })[] = [];

  constructor(
    private readonly form: PoolForm,
    private readonly rule: string,
  ) {}

  dice(count: number, faces: number, kept: number | undefined, against: number): Dice {
    const at = Math.max(0, Math.min(whole(count, this.rule), LIMITS.dice + 1));
    const last = this.known[at];
    if (last !== undefined && last.faces === faces && last.kept === kept && last.against === against) return last.dice;
    finite(faces + (kept ?? 0) + against, this.rule);
    const size = { count: at, faces, kept, against };
    const dice = diceOf(size, this.form);
    if (typeof dice === "string") throw new RuleError(`in ${this.rule}, ${dice}`);
    this.known[at] = { count: at, faces, kept, against, dice };
    return dice;
  }
}

/** The dice of a stat, to be counted and not added. Gives a reason if they are not one pool. */
export function counted({ terms, bonus }: Dice, operator: Comparison, value: number): Dice | string {
  const [term] = terms;
  if (bonus === 0 && terms.length === 0) return makeDice([]);
  const isPool = bonus === 0 && terms.length === 1 && term.sign > 0 && "count" in term && !term.test;
  return isPool
    ? makeDice([{ ...term, test: { operator, value } }])
    : "count needs dice of one size, with nothing added.";
}

export class CountedStat {
  private readonly known = new Map<Dice, Map<number, Dice>>();

  constructor(
    private readonly operator: Comparison,
    private readonly rule: string,
  ) {}

  dice(stat: Dice, against: number): Dice {
    const known = this.known.get(stat)?.get(against);
    if (known !== undefined) return known;
    const dice = counted(stat, this.operator, finite(against, this.rule));
    if (typeof dice === "string") throw new RuleError(`in ${this.rule}, ${dice}`);
    const others = this.known.get(stat);
    this.known.set(stat, (others && others.size < MOST_POOLS ? others : new Map()).set(against, dice));
    return dice;
  }
}
