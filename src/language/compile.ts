import { unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { ARITHMETIC, COMPARE, compareWithConstant, FUNCTIONS, type Test } from "./operators.js";
import { parse, type Syntax } from "./parse.js";
import { constantTerm, findTerm, forNamed, isKnownName, type Term, unknownTerm, withoutTarget } from "./terms.js";
import type { Reader, Scale, Vocabulary } from "./vocabulary.js";

export interface Condition<M> {
  readonly test: Test<M>;
  /** It cannot tell later rounds apart. 0 if it does not read the round; Infinity if every round may differ. */
  readonly lastSpecialRound: number;
  /** All that it reads: `rules.` paths, queries, and variables both with and without their `target.`. */
  readonly names: ReadonlySet<string>;
}

export interface Formula<M> {
  /** NaN where it divides by zero. */
  readonly read: Reader<M>;
  readonly names: ReadonlySet<string>;
}

type Of<Kind extends Syntax["kind"]> = Extract<Syntax, { kind: Kind }>;

const SHARE_NAME = /(?:fraction|chance|risk)$/;

function isRound(syntax: Syntax): boolean {
  return syntax.kind === "name" && withoutTarget(syntax.name) === "round";
}

/** Turns syntax into closures, checking every name. Text is never run as JavaScript. */
class Compiler<M> {
  readonly names = new Set<string>();
  readonly syntax: Syntax;
  private readonly vocabulary: Vocabulary<M>;
  private roundReads = 0;
  private readonly roundBounds: number[] = [];

  constructor(text: string, vocabulary: Vocabulary<M>) {
    this.vocabulary = vocabulary;
    this.syntax = parse(text, (name) => isKnownName(name, vocabulary));
  }

  get lastSpecialRound(): number {
    return this.roundReads > this.roundBounds.length ? Number.POSITIVE_INFINITY : Math.max(0, ...this.roundBounds);
  }

  test(syntax: Syntax): Test<M> {
    switch (syntax.kind) {
      case "compare":
        return this.compare(syntax);
      case "not": {
        const operand = this.test(syntax.operand);
        return (self, target) => !operand(self, target);
      }
      case "logic": {
        const [left, right] = [this.test(syntax.left), this.test(syntax.right)];
        return syntax.operator === "and"
          ? (self, target) => left(self, target) && right(self, target)
          : (self, target) => left(self, target) || right(self, target);
      }
      case "number":
        // `stamina == 0 or 1` would always hold.
        throw new NotationError("a number alone is not a condition. Compare something with it.", syntax.offset);
      default: {
        const { read } = this.number(syntax);
        return (self, target) => Boolean(read(self, target));
      }
    }
  }

  number(syntax: Syntax): Term<M> {
    const term = this.term(syntax);
    if (!term.scale) return term;
    const [word] = term.scale.words.keys();
    throw new NotationError(`a ${term.scale.noun} is a word: compare it with one, such as ${word}.`, syntax.offset);
  }

  private term(syntax: Syntax): Term<M> {
    switch (syntax.kind) {
      case "number":
        return constantTerm(syntax.value);
      case "name":
        return this.named(syntax);
      case "call":
        return this.call(syntax);
      case "arithmetic": {
        const [left, right] = [this.number(syntax.left), this.number(syntax.right)];
        const apply = ARITHMETIC[syntax.operator];
        if (left.constant !== undefined && right.constant !== undefined) {
          return constantTerm(apply(left.constant, right.constant));
        }
        return { read: (self, target) => apply(left.read(self, target), right.read(self, target)) };
      }
      default: {
        const test = this.test(syntax);
        return { read: (self, target) => Number(test(self, target)) };
      }
    }
  }

  private named(syntax: Of<"name">): Term<M> {
    const term = findTerm(syntax.name, this.vocabulary);
    if (!term) throw unknownTerm(syntax.name, syntax.offset, this.vocabulary);
    this.names.add(syntax.name).add(withoutTarget(syntax.name));
    if (isRound(syntax)) this.roundReads++;
    return term;
  }

  private call({ name, args, offset }: Of<"call">): Term<M> {
    const { queries } = this.vocabulary;
    const query = queries?.get(withoutTarget(name));
    if (query) {
      if (args.length > 1) throw new NotationError(`${name} takes one ${query.scale.noun}.`, offset);
      this.names.add(name).add(withoutTarget(name));
      return { read: forNamed(name, query.bind(wordOn(query.scale, args[0]))) };
    }
    const known = FUNCTIONS.get(name);
    if (!known)
      throw new NotationError(unknownName("function", name, [...FUNCTIONS.keys(), ...(queries?.keys() ?? [])]), offset);
    if (known.many !== args.length > 1) {
      throw new NotationError(`${name} takes ${known.many ? "two or more values" : "one value"}.`, offset);
    }
    const terms = args.map((arg) => this.number(arg));
    return { read: (self, target) => known.apply(...terms.map((term) => term.read(self, target))) };
  }

  private scaleOf(syntax: Syntax): Scale | undefined {
    return syntax.kind === "name" ? findTerm(syntax.name, this.vocabulary)?.scale : undefined;
  }

  private compare(syntax: Of<"compare">): Test<M> {
    const { operator, offset } = syntax;
    const sides = [syntax.left, syntax.right];
    const scale = this.scaleOf(syntax.left) ?? this.scaleOf(syntax.right);
    if (scale && !scale.ordered && operator !== "==" && operator !== "!=") {
      throw new NotationError(`one ${scale.noun} is not more or less than another. Use == or !=.`, offset);
    }
    const terms = sides.map((side): Term<M> => {
      if (!scale) return this.number(side);
      return this.scaleOf(side)?.noun === scale.noun ? this.term(side) : constantTerm(wordOn(scale, side));
    });
    for (const [index, side] of sides.entries()) {
      const bound = terms[1 - index].constant;
      if (isRound(side) && bound !== undefined) this.roundBounds.push(Math.floor(bound) || 0);
      refuseStrayPercent(side, sides[1 - index]);
    }
    const [left, right] = terms;
    if (right.constant !== undefined) return compareWithConstant(left.read, operator, right.constant);
    const holds = COMPARE[operator];
    return (self, target) => holds(left.read(self, target), right.read(self, target));
  }
}

function wordOn(scale: Scale, syntax: Syntax): number {
  const value = syntax.kind === "name" ? scale.words.get(syntax.name) : undefined;
  if (value !== undefined) return value;
  const words = [...scale.words.keys()];
  const message =
    syntax.kind === "name"
      ? unknownName(scale.noun, syntax.name, words)
      : `a ${scale.noun} is written as a word, such as ${words.slice(0, 4).join(", ")}.`;
  throw new NotationError(message, syntax.offset);
}

/** `hp < 50%` would quietly mean `hp < 0.5`. */
function refuseStrayPercent(syntax: Syntax, other: Syntax): void {
  if (syntax.kind === "number" && syntax.percent && other.kind === "name" && !SHARE_NAME.test(other.name)) {
    throw new NotationError(`${other.name} is not a share. A percentage suits a name like hp_fraction.`, syntax.offset);
  }
}

/** Throws a `NotationError`. */
export function compileCondition<M>(text: string, vocabulary: Vocabulary<M>): Condition<M> {
  const compiler = new Compiler(text, vocabulary);
  const test = compiler.test(compiler.syntax);
  return { test, lastSpecialRound: compiler.lastSpecialRound, names: compiler.names };
}

/** Throws a `NotationError`. */
export function compileFormula<M>(text: string, vocabulary: Vocabulary<M>): Formula<M> {
  const compiler = new Compiler(text, vocabulary);
  return { read: compiler.number(compiler.syntax).read, names: compiler.names };
}
