/** Lasting states, such as prone or asleep. What each does is for the game to say. */

import type { DataPath } from "../diagnostics/data.js";
import { unknownName } from "../diagnostics/names.js";
import type { Complain } from "../diagnostics/problem.js";
import { oncePer, oncePerText } from "../diagnostics/reuse.js";
import type { Effects, Member } from "./model.js";
import { merge } from "./state.js";
import { plural, spoken } from "./words.js";

/** Each condition in a fight is one bit of a small integer. */
const MOST_CONDITIONS = 30;

export interface ConditionRule {
  readonly traits?: readonly string[];
  readonly turns?: number;
}

export interface Condition<Rule = ConditionRule> {
  readonly name: string;
  readonly index: number;
  readonly bit: number;
  readonly rule: Rule;
}

/** Scenarios that number a condition alike have the same object for it, and so share the code that names it. */
const numbered = oncePer((rules: Readonly<Record<string, ConditionRule>>) =>
  oncePerText((name) => {
    const known: Condition[] = [];
    return (index: number): Condition => (known[index] ??= { name, index, bit: 1 << index, rule: rules[name] });
  }),
);

/** The conditions that one scenario has a use for. */
export class Conditions<Rule extends ConditionRule = ConditionRule, Own extends object = object> {
  /** Those that something gives or reads. */
  readonly known: Condition<Rule>[] = [];
  /** Those that can arise, as bits. */
  possible = 0;
  /** Once it is, looking for mistakes in rules that nobody uses adds nothing to the fight. */
  isClosed = false;
  private readonly combined = new Map<number, Effects & Own>();

  constructor(
    readonly rules: Readonly<Record<string, Rule>>,
    private readonly combine: { of(conditions: readonly Condition<Rule>[]): Own }["of"],
    private readonly complain: Complain,
  ) {}

  find(name: string, path: DataPath = ["rules", "conditions", name]): Condition<Rule> | undefined {
    const known = this.known.find((condition) => condition.name === name);
    if (known || this.isClosed) return known;
    const index = this.known.length;
    if (!Object.hasOwn(this.rules, name)) this.complain(path, unknownName("condition", name, Object.keys(this.rules)));
    else if (index < MOST_CONDITIONS) this.known.push(numbered(this.rules)(name)(index) as Condition<Rule>);
    else this.complain(path, `this fight is over the limit of ${MOST_CONDITIONS} different conditions.`);
    return this.known[index];
  }

  /** Finds a condition, and notes that it can arise. */
  bring(name: string, path?: DataPath): Condition<Rule> | undefined {
    const condition = this.find(name, path);
    if (!this.isClosed) this.possible |= condition?.bit ?? 0;
    return condition;
  }

  among(bits: number): Condition<Rule>[] {
    return this.known.filter(({ bit }) => bits & bit);
  }

  /** Those that can arise and pass a test, as bits. */
  such(passes: (rule: Rule) => unknown): number {
    if (this.possible === 0) return 0;
    return this.among(this.possible).reduce((bits, { bit, rule }) => (passes(rule) ? bits | bit : bits), 0);
  }

  effects(bits: number): Effects & Own {
    let effects = this.combined.get(bits);
    if (!effects) {
      // In the order of their names, so that the order of a file changes nothing.
      effects = merge({ bits }, this.combine(this.among(bits).sort((a, b) => (a.name < b.name ? -1 : 1))));
      this.combined.set(bits, effects);
    }
    return effects;
  }
}

/**
 * Puts a condition on a member. It runs out as the `timer`th of the bearer's turns begins, or never if that is 0.
 * `told` is the rounds that a replay says it lasts. Like a wound, it takes hold when it lands.
 */
export function give(member: Member, { name, bit, index }: Condition, timer: number, told = 0): void {
  member.conditions |= bit;
  member.timers[index] = timer;
  const rounds = told || null;
  const text =
    member.fight.narrator && `${member.name} is ${spoken(name)}${rounds ? ` for ${plural(rounds, "round")}` : ""}.`;
  member.fight.narrator?.detail("condition", member, text as string, { condition: name, gained: true, rounds });
}

export function lift(member: Member, conditions: Conditions, bits: number): void {
  for (let left = member.conditions & bits; left !== 0; left &= left - 1) {
    const { name, bit, index } = conditions.known[31 - Math.clz32(left & -left)];
    member.conditions ^= bit;
    member.timers[index] = 0;
    const facts = member.fight.narrator && { condition: name, gained: false };
    member.fight.narrator?.detail("condition", member, `${member.name} is no longer ${spoken(name)}.`, facts);
  }
}

/** Counts a turn off its conditions, and gives those that have run out. */
export function runDown({ timers }: Member): number {
  let bits = 0;
  for (let index = 0; index < timers.length; index++)
    if (timers[index] > 0 && --timers[index] === 0) bits |= 1 << index;
  return bits;
}
