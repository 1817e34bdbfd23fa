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

/** Hears each step of a fight that is being watched. */
export interface Tracer<M> {
  /** `rule` is the trait or action, and `text` the step as it was typed. */
  beginStep(actor: M, rule: string, text: string): void;
  /** Comes just before a value is found, so that `read` can tell which dice were rolled for it. */
  mark(): number;
  read<T extends number | boolean>(label: string, mark: number, value: T): T;
  /** The step's formula has come to this, which is handed back. */
  result<T>(value: T, isTruth: boolean): T;
  /** Hands `value` back. */
  endStep<T>(value: T, changed: boolean, name?: string, before?: number, after?: number): T;
}

/** What generated code finds as `self.fight`. */
export interface Runtime<M> {
  readonly chance: Chance;
  readonly narrator: Tracer<M> | undefined;
  /** Carries the values of an event to its traits and back. */
  readonly values: Float64Array;
  /** Steps run in this turn, and a count that rises whenever a step changes something. */
  steps: number;
  changes: number;
}

/** Binary fractions make 100 * 0.29 fall just short of 29, and its floor must still be 29. */
function withoutDust(value: number): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) < 1e-9 ? whole : value;
}

function floor(value: number): number {
  return (value | 0) === value ? value : Math.floor(withoutDust(value));
}

export const FUNCTIONS: ReadonlyMap<string, { readonly many: boolean; readonly apply: (...args: number[]) => number }> =
  new Map([
    ["floor", { many: false, apply: floor }],
    ["ceil", { many: false, apply: (value: number) => Math.ceil(withoutDust(value)) }],
    ["round", { many: false, apply: (value: number) => floor(value + 0.5) }],
    ["abs", { many: false, apply: Math.abs }],
    ["min", { many: true, apply: Math.min }],
    ["max", { many: true, apply: Math.max }],
  ]);

/** Dividing by zero gives NaN, which makes every comparison false, `!=` included. */
export function divide(a: number, b: number): number {
  return b === 0 ? Number.NaN : a / b;
}

export function differs(a: number, b: number): boolean {
  return a < b || a > b;
}

export function lookUp(table: Table, key: number): number {
  const at = withoutDust(key);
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
    this.known[at] = { ...size, dice };
    return dice;
  }
}
