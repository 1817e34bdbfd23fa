/** The exact chances of one formula, outside any fight. */

import type { Mapping, Value } from "../diagnostics/data.js";
import { foldKeyword, nearestName } from "../diagnostics/names.js";
import { InputError, NotationError } from "../diagnostics/problem.js";
import type { CommonRules, Stat } from "../kernel/common-rules.js";
import { type Known, oddsOf, workLimit } from "../language/odds.js";
import { tablesOf } from "../language/vocabulary.js";
import type { Variation } from "../scenario/vary.js";
import { blamed, checkAxes, checkPoints, combinations, countCombinations, type Values, valuesOf } from "./axes.js";

export interface OddsOptions {
  /** A value for each name in the formula: a number, true or false, or dice. */
  readonly set?: Values;
  /** One name or two, each with the values to try. */
  readonly vary?: readonly Variation[];
  /** The `rules` of a scenario, whose numbers, tables and stats the formula may read. */
  readonly rules?: Mapping;
}

export interface Chances {
  /** Of a formula that asks yes or no, this is the chance of yes. */
  readonly mean: number;
  /** From the lowest value. Yes is 1 and no is 0. */
  readonly distribution: readonly { readonly value: number; readonly p: number; readonly at_least: number }[];
}

export interface OddsPoint extends Chances {
  readonly values: Values;
}

/** With `vary` there is one point for each combination of values, the last name changing fastest. */
export type OddsResult = { readonly format: 1; readonly formula: string; readonly yes_or_no: boolean } & (
  | Chances
  | { readonly vary: readonly Variation[]; readonly points: readonly OddsPoint[] }
);

function chancesOf(chances: ReadonlyMap<number, number>): Chances {
  const distribution = Array.from(chances, ([value, p]) => ({ value, p, at_least: 1 }));
  // Added from the top, so that a rare high roll keeps its digits.
  for (let at = distribution.length - 1; at > 0; at--) {
    distribution[at].at_least = Math.min(1, distribution[at].p + (distribution[at + 1]?.at_least ?? 0));
  }
  const mean = distribution.reduce((sum, { value, p }) => sum + value * p, 0);
  // Rounding dust would give `d6 - d6` a mean that is not quite 0.
  const size = distribution.reduce((sum, { value, p }) => sum + Math.abs(value) * p, 0);
  return { mean: Math.abs(mean) < size * 1e-13 ? 0 : Number(mean.toPrecision(14)), distribution };
}

function given(values: Values): [string, Stat][] {
  return Object.entries(values).map(([name, value]: [string, Value]) => {
    if (typeof value === "object") throw new InputError(`${name} must be a number, dice, true or false.`);
    return [foldKeyword(name).replace(/^rules\.(numbers|stats)\./, ""), value];
  });
}

/** A stat has its default, and so has the target's. */
function knownFrom(rules: Mapping): Known {
  const { numbers = {}, tables = {}, stats = {} } = rules as Partial<CommonRules> & { stats?: Record<string, Stat> };
  const theirs = Object.entries(stats).map(([name, value]) => [`target.${name}`, value] as const);
  return { rules, tables: tablesOf(tables), values: new Map([...Object.entries({ ...stats, ...numbers }), ...theirs]) };
}

function explained(error: unknown, formula: string): unknown {
  if (!(error instanceof NotationError)) return error;
  const position = { file: "formula", line: 1, column: error.offset + 1 };
  const [, name, advice] = /^unknown name "(.*?)"\.( Did you mean.*)?/.exec(error.message) ?? [];
  const unset = `unknown name "${name}".${advice ?? ` Give it a value with --set ${name}=2, or --vary ${name}=1..5.`}`;
  // A shell takes `>= 15` for a file to write, and leaves the 15.
  const quote = /^expected an operator/.test(error.message) ? ` Was it in quotes? It came as "${formula}".` : "";
  return new InputError([{ message: name ? unset : error.message + quote, position }]);
}

/** Throws an `InputError` whose position is a column of the formula. */
export function odds(formula: string, { set = {}, vary = [], rules = {} }: OddsOptions = {}): OddsResult {
  const axes = checkAxes("odds", vary, 0, 2);
  checkPoints("table of odds", countCombinations(axes), "Try fewer values.");
  const [known, spend] = [knownFrom(rules), workLimit()];
  const read = new Set<string>();
  let isQuestion = false;
  const points = combinations(axes).map((settings, index): OddsPoint => {
    const values = valuesOf(settings);
    try {
      const all = new Map([...known.values, ...given(set), ...given(values)]);
      const found = oddsOf(formula, { ...known, values: all }, spend);
      for (const name of found.names) read.add(name);
      isQuestion = found.isQuestion;
      return { values, ...chancesOf(found.distribution) };
    } catch (error) {
      const refusal = explained(error, formula);
      throw refusal instanceof InputError && index > 0 ? blamed(settings, refusal) : refusal;
    }
  });
  for (const [name] of given({ ...set, ...points[0].values }).filter(([one]) => !read.has(one))) {
    const meant = nearestName(name, read);
    throw new InputError(`the formula does not read "${name}".${meant ? ` Did you mean "${meant}"?` : ""}`);
  }
  const heading = { format: 1, formula: formula.trim(), yes_or_no: isQuestion } as const;
  if (axes.length > 0) return { ...heading, vary: axes, points };
  return { ...heading, mean: points[0].mean, distribution: points[0].distribution };
}
