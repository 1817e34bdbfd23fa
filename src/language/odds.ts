import { compare, type Dice } from "../chance/dice.js";
import { certain, combine, type Distribution, distributionOf, type Spend } from "../chance/distribution.js";
import { parseDice } from "../chance/notation.js";
import { NotationError } from "../diagnostics/problem.js";
import { Code } from "./code.js";
import { ARITHMETIC, FormulaCompiler, poolForm, Reads } from "./formula.js";
import type { Syntax, SyntaxOf } from "./parse.js";
import { counted, diceOf, FUNCTIONS, lookUp } from "./runtime.js";
import { findVariable, type Variable, type Vocabulary } from "./vocabulary.js";

/** A few seconds of multiplications. */
const MOST_WORK = 2e9;

/** Throws once the work that it has heard of passes the limit. */
export function workLimit(): Spend {
  let spent = 0;
  return (work) => {
    spent += work;
    if (spent > MOST_WORK)
      throw new NotationError("this has too many outcomes to work out. Use fewer or smaller dice.");
  };
}

/** What a formula may name outside a fight. A value that is text is dice. */
export interface Known extends Pick<Vocabulary<never>, "tables" | "rules"> {
  readonly values: ReadonlyMap<string, number | boolean | string>;
}

/** Each read of a die is a new roll, so the parts of a formula are independent, and their chances simply combine. */
class Odds {
  readonly reads = new Reads();
  private readonly vocabulary: Vocabulary<never>;

  constructor(
    private readonly known: Known,
    private readonly spend: Spend,
  ) {
    const variables = Array.from(known.values, ([name, value]): [string, Variable<never>] => [
      name,
      typeof value === "string" ? { rolls: true, dice: () => "" } : { constant: Number(value) },
    ]);
    this.vocabulary = { ...known, variables: new Map(variables) };
  }

  check(text: string, noDice?: string): Syntax {
    const { vocabulary, reads } = this;
    const noTarget = "there is no target here. Give this name a value of its own, as in --set target.skill=2.";
    const compiler = new FormulaCompiler({
      vocabulary,
      code: new Code(),
      reads,
      rule: "the formula",
      noTarget,
      noDice,
    });
    const syntax = compiler.parse(text);
    compiler.number(syntax);
    return syntax;
  }

  of(syntax: Syntax): Distribution {
    switch (syntax.kind) {
      case "number":
        return certain(syntax.value);
      case "name":
        return typeof this.known.values.get(syntax.name) === "string"
          ? this.chancesOf(this.diceOf(syntax), syntax)
          : certain(findVariable(syntax.name, this.vocabulary)?.constant as number);
      case "count": {
        const { operator, value } = syntax.test;
        return this.mix(this.of(value), (against) =>
          this.chancesOf(counted(this.diceOf(syntax), operator, against), syntax),
        );
      }
      case "not":
        return this.map(this.of(syntax.operand), (value) => Number(!value));
      case "logic": {
        const settles = Number(syntax.operator === "or");
        return this.mix(this.truth(syntax.left), (left) =>
          left === settles ? certain(left) : this.truth(syntax.right),
        );
      }
      case "arithmetic":
        return this.join([syntax.left, syntax.right], ARITHMETIC[syntax.operator]);
      case "choice":
        return this.mix(this.truth(syntax.test), (holds) => this.of(holds ? syntax.yes : syntax.no));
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

  private chancesOf(dice: Dice | string, { offset }: Syntax): Distribution {
    if (typeof dice === "string") throw new NotationError(dice, offset);
    return distributionOf(dice, this.spend);
  }

  /** The dice that a name stands for. Their sizes may read the other values of the same sheet. */
  private diceOf({ name, offset }: SyntaxOf<"name" | "count">): Dice {
    const value = this.known.values.get(name) as string;
    const owner = name.startsWith("target.") ? "target." : "";
    const own = [...this.known.values].flatMap(([other, its]) =>
      other.startsWith(owner) ? [[other.slice(owner.length), its] as const] : [],
    );
    const sizes = new Odds({ ...this.known, values: new Map([...this.known.values, ...own]) }, this.spend);
    try {
      const dice = parseDice(value, (size) => [...sizes.of(sizes.check(size, "a size is not rolled.")).keys()][0]);
      for (const read of sizes.reads.names) this.reads.names.add(read).add(owner + read);
      return dice;
    } catch (error) {
      throw error instanceof NotationError ? new NotationError(`${name} is ${value}: ${error.message}`, offset) : error;
    }
  }

  private truth(syntax: Syntax): Distribution {
    return this.map(this.of(syntax), (value) => Number(Boolean(value)));
  }

  private map(values: Distribution, change: (value: number) => number): Distribution {
    return combine(values, certain(0), (value) => change(value), this.spend);
  }

  /** What follows from each value, weighted by its chance. */
  private mix<T>(cases: Iterable<readonly [T, number]>, next: (value: T) => Distribution): Distribution {
    const mixed = new Map<number, number>();
    for (const [given, chance] of cases) {
      for (const [value, p] of next(given)) mixed.set(value, (mixed.get(value) ?? 0) + p * chance);
    }
    return mixed;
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
    let sizes: [values: number[], chance: number][] = [[[], 1]];
    for (const part of parts) {
      const chances = [...(part ? this.of(part) : certain(0))];
      this.spend(sizes.length * chances.length * 1_000);
      sizes = sizes.flatMap(([values, chance]) =>
        chances.map(([v, p]): [number[], number] => [[...values, v], chance * p]),
      );
    }
    return this.mix(sizes, (values) => {
      const [count, faces, kept, against] = values;
      const dice = values.some(Number.isNaN)
        ? "this divides by zero."
        : diceOf({ count, faces, kept: syntax.keep && kept, against }, poolForm(syntax));
      return this.chancesOf(dice, syntax);
    });
  }
}

export interface FormulaOdds {
  /** From the lowest value. */
  readonly distribution: Distribution;
  /** It asks yes or no. */
  readonly isQuestion: boolean;
  readonly names: ReadonlySet<string>;
}

/** The exact chance of each value of a formula. Throws a `NotationError`. */
export function oddsOf(text: string, known: Known, spend = workLimit()): FormulaOdds {
  const odds = new Odds(known, spend);
  const syntax = odds.check(text);
  const merged = new Map<number, number>();
  for (const [value, chance] of odds.of(syntax)) {
    if (!Number.isFinite(value)) throw new NotationError("this can divide by zero. Guard the divisor with max(1, …).");
    // 0.1 + 0.2 and 0.3 are one value.
    const key = Number.isInteger(value) ? value + 0 : Number(value.toPrecision(13));
    merged.set(key, (merged.get(key) ?? 0) + chance);
  }
  // What is certain has a chance of just 1, whatever the rounding on the way.
  const sorted = [...merged].sort(([a], [b]) => a - b);
  const distribution = sorted.length === 1 ? certain(sorted[0][0]) : new Map(sorted);
  return { distribution, isQuestion: ["compare", "logic", "not"].includes(syntax.kind), names: odds.reads.names };
}
