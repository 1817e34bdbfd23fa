import { compare } from "../chance/dice.js";
import { certain, combine, type Distribution, distributionOf, type Spend } from "../chance/distribution.js";
import { NotationError } from "../diagnostics/problem.js";
import { Code } from "./code.js";
import { ARITHMETIC, FormulaCompiler, poolForm, Reads } from "./formula.js";
import type { Syntax, SyntaxOf } from "./parse.js";
import { diceOf, FUNCTIONS, lookUp } from "./runtime.js";
import { findVariable, type Vocabulary } from "./vocabulary.js";

/** A few seconds of multiplications. */
const MOST_WORK = 2e9;

/** Each read of a die is a new roll, so the parts of a formula are independent, and their chances simply combine. */
class Odds {
  private work = 0;
  private readonly spend: Spend = (work) => {
    this.work += work;
    if (this.work > MOST_WORK)
      throw new NotationError("this has too many outcomes to work out. Use fewer or smaller dice.");
  };

  constructor(private readonly vocabulary: Vocabulary<never>) {}

  of(syntax: Syntax): Distribution {
    switch (syntax.kind) {
      case "number":
        return certain(syntax.value);
      case "name":
        return certain(findVariable(syntax.name, this.vocabulary)?.constant as number);
      case "not":
        return this.map(this.of(syntax.operand), (value) => Number(!value));
      case "logic":
        return this.join([syntax.left, syntax.right], (a, b) =>
          Number(Boolean(syntax.operator === "and" ? a && b : a || b)),
        );
      case "arithmetic":
        return this.join([syntax.left, syntax.right], ARITHMETIC[syntax.operator]);
      case "compare":
        return this.compare(syntax);
      case "dice":
        return this.dice(syntax);
      case "call": {
        const table = this.vocabulary.tables?.get(syntax.name);
        const apply = FUNCTIONS.get(syntax.name)?.apply ?? ((key: number) => lookUp(table ?? [], key));
        return syntax.args.length > 1 ? this.join(syntax.args, apply) : this.map(this.of(syntax.args[0]), apply);
      }
    }
  }

  private map(values: Distribution, change: (value: number) => number): Distribution {
    return combine(values, certain(0), (value) => change(value), this.spend);
  }

  private join(parts: readonly Syntax[], join: (a: number, b: number) => number): Distribution {
    return parts.map((part) => this.of(part)).reduce((left, right) => combine(left, right, join, this.spend));
  }

  /** A chain that has failed goes on as NaN, with which nothing compares. */
  private compare({ operands, operators }: SyntaxOf<"compare">): Distribution {
    const last = operators.reduce(
      (left, operator, index) =>
        combine(left, this.of(operands[index + 1]), (a, b) => (compare(a, operator, b) ? b : Number.NaN), this.spend),
      this.of(operands[0]),
    );
    return this.map(last, (value) => Number(!Number.isNaN(value)));
  }

  private dice(syntax: SyntaxOf<"dice">): Distribution {
    const parts = [syntax.count, syntax.faces, syntax.keep?.count, syntax.test?.value];
    let sizes: { values: number[]; chance: number }[] = [{ values: [], chance: 1 }];
    for (const part of parts) {
      const chances = [...(part ? this.of(part) : certain(0))];
      this.spend(sizes.length * chances.length * 1_000);
      sizes = sizes.flatMap(({ values, chance }) =>
        chances.map(([v, p]) => ({ values: [...values, v], chance: chance * p })),
      );
    }
    const mixed = new Map<number, number>();
    for (const { values, chance } of sizes) {
      const [count, faces, kept, against] = values;
      const dice = values.some(Number.isNaN)
        ? "this divides by zero."
        : diceOf({ count, faces, kept: syntax.keep && kept, against }, poolForm(syntax));
      if (typeof dice === "string") throw new NotationError(dice, syntax.offset);
      for (const [value, p] of distributionOf(dice, this.spend)) mixed.set(value, (mixed.get(value) ?? 0) + p * chance);
    }
    return mixed;
  }
}

/**
 * The exact chance of each value of a formula, from the lowest. The vocabulary holds only constants and tables.
 * Throws a `NotationError`.
 */
export function oddsOf(text: string, vocabulary: Vocabulary<never>): Distribution {
  const noTarget = "there is no target here.";
  const compiler = new FormulaCompiler({
    vocabulary,
    code: new Code(),
    reads: new Reads(),
    rule: "the formula",
    noTarget,
  });
  const syntax = compiler.parse(text);
  compiler.number(syntax);
  const merged = new Map<number, number>();
  for (const [value, chance] of new Odds(vocabulary).of(syntax)) {
    if (!Number.isFinite(value)) throw new NotationError("this can divide by zero. Guard the divisor with max(1, …).");
    // 0.1 + 0.2 and 0.3 are one value.
    const key = Number(value.toPrecision(14)) + 0;
    merged.set(key, (merged.get(key) ?? 0) + chance);
  }
  return new Map([...merged].sort(([a], [b]) => a - b));
}
