import { type Comparison, compare, type Dice } from "../chance/dice.js";
import { meanOf } from "../chance/distribution.js";
import { unknownName } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";
import { type Code, numeral } from "./code.js";
import { type Arithmetic, parse, type Syntax, type SyntaxOf } from "./parse.js";
import {
  CountedStat,
  DIE_TESTS,
  diceOf,
  differs,
  divide,
  FUNCTIONS,
  lookUp,
  multiply,
  type PoolForm,
  remainder,
  unset,
  VaryingPool,
} from "./runtime.js";
import {
  findVariable,
  findWord,
  isKnownName,
  type Query,
  type Scale,
  unknownVariable,
  type Variable,
  type Vocabulary,
  type Whose,
  withoutTarget,
} from "./vocabulary.js";

/** A checked value, as the source of an expression over `self`, `target`, `fight` and `line`. */
export interface Term {
  readonly source: string;
  readonly constant?: number;
  readonly scale?: Scale;
  /** The source may give true or false in place of 1 or 0. */
  readonly isTruth?: boolean;
}

/** A `let` name, or a value of an event. */
export interface Local {
  readonly source: string;
  readonly scale?: Scale;
  /** False if some way here leaves it without a value. */
  readonly isSet: boolean;
  /** It belongs to whoever raised the event, so a change to it counts as one. */
  readonly isShared?: boolean;
  readonly isFixed?: boolean;
  /** A `let` may take its name. */
  readonly yields?: boolean;
}

/** What some formulas have been found to read. */
export class Reads {
  /** `rules.` paths, tables, queries, and variables both with and without their `target.`. */
  readonly names = new Set<string>();
  /** The variables that steps assign. */
  readonly changed = new Set<string>();
  /** They cannot tell later rounds apart. 0 if they do not read the round; Infinity if every round may differ. */
  lastSpecialRound = 0;
  readsTarget = false;
  /** How often they read something that may depend on other members. */
  looksAround = 0;

  add({ names, changed, lastSpecialRound }: Reads): void {
    for (const name of names) this.names.add(name);
    if (changed.size > 0) for (const name of changed) this.changed.add(name);
    this.lastSpecialRound = Math.max(this.lastSpecialRound, lastSpecialRound);
  }
}

/** Where a formula stands, and so what it may do. */
export interface Scope<M> {
  readonly vocabulary: Vocabulary<M>;
  readonly code: Code;
  readonly reads: Reads;
  /** What a fault in play is blamed on: "the trait berserk". */
  readonly rule: string;
  /** Why there can be no dice here, or why no target. */
  readonly noDice?: string;
  readonly noTarget?: string;
  /** Each die counts as its mean. */
  readonly averaged?: boolean;
  /** Only in steps, where ordered words such as distances also count as numbers. */
  readonly locals?: ReadonlyMap<string, Local>;
  /** The `let` names that come later, or in another branch. */
  readonly laterLets?: Pick<ReadonlySet<string>, "has">;
  /** It tells the narrator each value that it reads. */
  readonly traced?: boolean;
}

export const ARITHMETIC: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": multiply,
  "/": divide,
  "%": remainder,
};

const SHARE_NAME = /(?:fraction|chance|risk)$/;

function constantTerm(constant: number, scale?: Scale): Term {
  return { source: numeral(constant), constant, scale };
}

function isRound(syntax: Syntax): boolean {
  return syntax.kind === "name" && withoutTarget(syntax.name) === "round";
}

const MIRRORED = { ">=": "<=", ">": "<", "<": ">", "<=": ">=" } as const;

/** The last single plain die that a sum adds or subtracts. */
function loneDie(syntax: Syntax, sign: number): { die: SyntaxOf<"dice">; faces: number; sign: number } | undefined {
  if (syntax.kind === "arithmetic" && "+-".includes(syntax.operator)) {
    return loneDie(syntax.right, syntax.operator === "-" ? -sign : sign) ?? loneDie(syntax.left, sign);
  }
  if (syntax.kind !== "dice" || syntax.explodes || syntax.keep || syntax.test) return undefined;
  const { count, faces } = syntax;
  const isLone = count.kind === "number" && count.value === 1 && faces.kind === "number";
  return isLone ? { die: syntax, faces: Math.floor(faces.value), sign } : undefined;
}

export function poolForm({ explodes, keep, test }: SyntaxOf<"dice">): PoolForm {
  return { explodes, keepSign: keep?.sign ?? 1, operator: test?.operator };
}

/** Turns syntax into source, checking every name. Throws a `NotationError`. */
export class FormulaCompiler<M> {
  /** The dice that their comparisons roll, and that count as 0 in their sums. */
  private readonly lifted = new Set<Syntax>();

  constructor(private readonly scope: Scope<M>) {}

  parse(text: string, start = 0): Syntax {
    const { vocabulary, locals } = this.scope;
    return parse(text, (name) => locals?.has(name) || isKnownName(name, vocabulary), start);
  }

  /** The source of whether it holds: just `true` or `false` where that is known already. */
  test(syntax: Syntax): string {
    if (syntax.kind === "logic") {
      const [left, right] = [syntax.left, syntax.right].map((side) => {
        // `stamina == 0 or 1` would always hold.
        const isSlip = this.scope.noDice || (syntax.left.kind === "compare" && /[=!]=/.test(syntax.left.operators[0]));
        if (side.kind !== "number" || !isSlip) return this.test(side);
        throw new NotationError("a number alone is not a condition. Compare something with it.", side.offset);
      });
      const settles = String(syntax.operator === "or");
      if (left === settles || (right === settles && this.scope.noDice)) return settles;
      return `(${left} ${syntax.operator === "and" ? "&&" : "||"} ${right})`;
    }
    if (syntax.kind === "not") {
      const operand = this.test(syntax.operand);
      return operand === "true" || operand === "false" ? String(operand === "false") : `!${operand}`;
    }
    if (syntax.kind === "compare") return this.compare(syntax);
    const { source, constant } = this.unscaled(this.term(syntax), syntax);
    return constant === undefined ? `!!${source}` : String(Boolean(constant));
  }

  number(syntax: Syntax): Term {
    return this.numeric(this.term(syntax), syntax);
  }

  /** A number, or a word with its scale. */
  value(syntax: Syntax): Term {
    const term = this.term(syntax);
    return term.isTruth ? { source: `(+${term.source})` } : term;
  }

  /** A word of this scale, or something that gives one. */
  word(syntax: Syntax, scale: Scale): Term {
    const typed = syntax.kind === "name" ? scale.words.get(syntax.name) : undefined;
    if (typed !== undefined) return constantTerm(typed, scale);
    const isNumeric = this.scope.locals !== undefined && scale.ordered && syntax.kind !== "number";
    const isKnown = syntax.kind !== "name" || this.isVariable(syntax.name);
    if (this.scaleOf(syntax)?.noun === scale.noun || (isNumeric && isKnown && !this.scaleOf(syntax))) {
      return this.value(syntax);
    }
    const words = [...scale.words.keys()];
    const message =
      syntax.kind === "name"
        ? unknownName(scale.noun, syntax.name, words)
        : `${scale.noun} is written as a word, such as ${words.slice(0, 4).join(", ")}.`;
    throw new NotationError(message, syntax.offset);
  }

  /** Whose value a name means. */
  whose(name: string, offset: number, named: Variable<M> | Query<M>): Whose {
    const { code, noTarget, noDice, reads, vocabulary } = this.scope;
    const isTheirs = name !== withoutTarget(name) && !vocabulary.variables.has(name);
    if (isTheirs && noTarget) throw new NotationError(noTarget, offset);
    if (named.rolls && noDice) throw new NotationError(`${name} is rolled, and ${noDice}`, offset);
    reads.names.add(name).add(withoutTarget(name));
    if ("takes" in named || named.read) reads.looksAround++;
    reads.readsTarget ||= isTheirs || "takes" in named || named.needsTarget || (named.read?.length ?? 0) > 1;
    return isTheirs ? { who: "target", other: "self", code } : { who: "self", other: "target", code };
  }

  /** The source of a variable's value. */
  read(variable: Variable<M>, whose: Whose): string {
    if (variable.source) return variable.source(whose);
    const { read, constant = 0 } = variable;
    return read ? whose.code.call(read, ...[whose.who, whose.other, "line"].slice(0, read.length)) : numeral(constant);
  }

  ask(name: string, args: readonly Syntax[], offset: number, query: Query<M>): string {
    const { takes, optional = 0 } = query;
    if (args.length > takes.length || args.length < takes.length - optional) {
      const wanted = takes.map((scale) => `one ${scale?.noun ?? "number"}`).join(" and ");
      throw new NotationError(`${name} takes ${wanted || "nothing"}.`, offset);
    }
    const { who, other, code } = this.whose(name, offset, query);
    const values = args.map((arg, index) => (takes[index] ? this.word(arg, takes[index]) : this.number(arg)).source);
    if (args[0]?.kind === "name") this.scope.reads.names.add(`${withoutTarget(name)}(${args[0].name})`);
    return code.call(query.call, who, other, ...values);
  }

  unknown(name: string, offset: number): NotationError {
    const { vocabulary, locals, laterLets } = this.scope;
    if (laterLets?.has(name)) return new NotationError(`"${name}" is read before its \`let\`.`, offset);
    return unknownVariable(name, offset, vocabulary, locals?.keys() ?? []);
  }

  private unscaled(term: Term, { offset }: Syntax): Term {
    if (!term.scale) return term;
    const [word] = term.scale.words.keys();
    throw new NotationError(`${term.scale.noun} is a word: compare it with one, such as ${word}.`, offset);
  }

  private numeric(term: Term, syntax: Syntax): Term {
    if (term.scale?.ordered && this.scope.locals) return { ...term, scale: undefined };
    return this.unscaled(term, syntax).isTruth ? { source: `(+${term.source})` } : term;
  }

  private term(syntax: Syntax): Term {
    switch (syntax.kind) {
      case "number":
        return constantTerm(syntax.value);
      case "name":
        return this.named(syntax);
      case "call":
        return this.call(syntax);
      case "dice":
        return this.dice(syntax);
      case "count":
        return this.count(syntax);
      case "arithmetic":
        return this.apply(ARITHMETIC[syntax.operator], [syntax.left, syntax.right], syntax.operator);
      case "choice": {
        const [test, yes, no] = [this.test(syntax.test), this.number(syntax.yes), this.number(syntax.no)];
        return { true: yes, false: no }[test] ?? { source: `(${test} ? ${yes.source} : ${no.source})` };
      }
      default:
        return { source: this.test(syntax), isTruth: true };
    }
  }

  private apply(apply: (...args: number[]) => number, args: readonly Syntax[], operator?: string): Term {
    const terms = args.map((arg) => this.number(arg));
    const constants = terms.flatMap(({ constant }) => constant ?? []);
    if (constants.length === terms.length) return constantTerm(apply(...constants));
    const sources = terms.map(({ source }) => source);
    const isBare = operator === "+" || operator === "-" || (operator === "*" && constants.every(Number.isInteger));
    return { source: isBare ? `(${sources.join(` ${operator} `)})` : this.scope.code.call(apply, ...sources) };
  }

  private noted(label: string, end: number, term: Term): Term {
    const { traced, code } = this.scope;
    if (!traced || term.scale) return term;
    const source = `fight.narrator.read(${code.ref(label)}, ${end}, fight.narrator.mark(), ${term.source})`;
    return { source, isTruth: term.isTruth };
  }

  private isVariable(name: string): boolean {
    return this.scope.locals?.has(name) || findVariable(name, this.scope.vocabulary) !== undefined;
  }

  private named({ name, offset, end }: SyntaxOf<"name">, isBounded = false): Term {
    const { vocabulary, locals, code, rule, reads, noTarget } = this.scope;
    const local = locals?.get(name);
    if (local) {
      const { source, scale, isSet } = local;
      if (local.isShared) reads.names.add(name);
      const checked = `(${source} === ${source} ? ${source} : ${code.call(unset, code.ref(name), code.ref(rule))})`;
      return this.noted(name, end, { source: isSet ? source : checked, scale });
    }
    const variable = findVariable(name, vocabulary);
    if (!variable) {
      const scale = locals && findWord(name, vocabulary)?.scale;
      if (scale?.ordered) return constantTerm(scale.words.get(name) as number, scale);
      throw this.unknown(name, offset);
    }
    if (variable.needsTarget && !variable.read && noTarget) throw new NotationError(noTarget, offset);
    if (withoutTarget(name) === "round" && !isBounded) reads.lastSpecialRound = Number.POSITIVE_INFINITY;
    const { constant, scale, read, isFlag } = variable;
    const whose = this.whose(name, offset, variable);
    if (variable.rolls && variable.dice) return this.rolled(name, end, variable.dice(whose));
    const source = this.read(variable, whose);
    const term = { source, constant, scale, isTruth: !scale && (read !== undefined || isFlag) };
    return vocabulary.variables.has(withoutTarget(name)) ? this.noted(name, end, term) : term;
  }

  private call({ name, args, offset, end }: SyntaxOf<"call">): Term {
    const { vocabulary, code, reads } = this.scope;
    const { queries, tables } = vocabulary;
    const query = queries?.get(withoutTarget(name));
    if (query?.acts) throw new NotationError(`${name} is a step of its own, and has no value.`, offset);
    if (query) return { source: this.ask(name, args, offset, query), scale: query.scale, isTruth: !query.scale };
    const table = tables?.get(name);
    const known = table ? { many: false, apply: (key: number) => lookUp(table, key) } : FUNCTIONS.get(name);
    if (!known) {
      if (this.isVariable(name)) throw new NotationError(`${name} takes no brackets. Write * to multiply.`, offset);
      const asked = [...(queries ?? [])].flatMap(([other, { acts }]) => (acts ? [] : other));
      const names = ["count", "if", ...FUNCTIONS.keys(), ...asked, ...(tables?.keys() ?? [])];
      throw new NotationError(unknownName("function or table", name, names), offset);
    }
    if (known.many !== args.length > 1) {
      throw new NotationError(`${name} takes ${known.many ? "two or more values" : "one value"}.`, offset);
    }
    if (!table) return this.apply(known.apply, args);
    reads.names.add(name);
    const key = this.number(args[0]);
    if (key.constant !== undefined) return constantTerm(known.apply(key.constant));
    return this.noted(name, end, { source: code.call(lookUp, code.ref(table), key.source) });
  }

  private dice(syntax: SyntaxOf<"dice">): Term {
    const { code, noDice, rule, averaged } = this.scope;
    const { count, faces, keep, test, offset, text, end } = syntax;
    if (noDice) throw new NotationError(noDice, offset);
    if (faces.kind === "number" && faces.value < 1) throw new NotationError("a die needs at least one face.", offset);
    const parts = [count, faces, keep?.count, test?.value].map((part) => part && this.number(part));
    const [number, size, kept, against = constantTerm(0)] = parts;
    let dice: Dice | string | undefined;
    if (parts.every((part) => !part || part.constant !== undefined)) {
      const [a, b, c, d] = [number, size, kept, against].map((part) => part?.constant as number);
      // One that divides by zero is a fault only if it is ever rolled.
      if (!Number.isNaN(a + b + (c ?? 0) + d))
        dice = diceOf({ count: a, faces: b, kept: c, against: d }, poolForm(syntax));
    }
    if (typeof dice === "string") throw new NotationError(dice, offset);
    if (this.lifted.has(syntax)) return { source: "0" };
    if (dice?.lone && !averaged) return this.noted(text, end, { source: `fight.chance.die(${dice.lone})` });
    const sizes = [number, size, kept, against].map((part) => part?.source ?? "undefined").join(", ");
    const pool = dice ? code.ref(dice) : `${code.ref(new VaryingPool(poolForm(syntax), rule))}.dice(${sizes})`;
    return this.rolled(text, end, pool);
  }

  private rolled(label: string, end: number, dice: string): Term {
    const { averaged, code } = this.scope;
    return this.noted(label, end, { source: averaged ? code.call(meanOf, dice) : `fight.chance.sum(${dice})` });
  }

  private count({ name, test, text, offset, end }: SyntaxOf<"count">): Term {
    const { vocabulary, locals, code, rule } = this.scope;
    if (!this.isVariable(name)) throw this.unknown(name, offset);
    const variable = locals?.has(name) ? undefined : findVariable(name, vocabulary);
    if (!variable?.rolls || !variable.dice) {
      throw new NotationError(`${name} is a number, and count takes dice, as in count((${name})d6 >= 5).`, offset);
    }
    const [stat, against] = [variable.dice(this.whose(name, offset, variable)), this.number(test.value).source];
    return this.rolled(text, end, `${code.ref(new CountedStat(test.operator, rule))}.dice(${stat}, ${against})`);
  }

  private scaleOf(syntax: Syntax): Scale | undefined {
    const { vocabulary, locals } = this.scope;
    if (syntax.kind === "call") return vocabulary.queries?.get(withoutTarget(syntax.name))?.scale;
    if (syntax.kind !== "name") return undefined;
    return (locals?.get(syntax.name) ?? findVariable(syntax.name, vocabulary))?.scale;
  }

  /** One side of a comparison, beside the other. */
  private checkBeside(operand: Syntax, other: Syntax, { constant = Number.POSITIVE_INFINITY }: Term): void {
    const { reads } = this.scope;
    if (isRound(operand)) reads.lastSpecialRound = Math.max(reads.lastSpecialRound, Math.floor(constant) || 0);
    refuseStrayPercent(operand, other);
  }

  private compare({ operators, operands, offset }: SyntaxOf<"compare">): string {
    const { code } = this.scope;
    const scale = operands.map((operand) => this.scaleOf(operand)).find(Boolean);
    if (scale && !scale.ordered && operators.some((operator) => operator !== "==" && operator !== "!=")) {
      throw new NotationError(`one ${scale.noun} is not more or less than another. Use == or !=.`, offset);
    }
    const order = operators[0];
    const isBound = operators.length === 1 && order in MIRRORED && !scale && !this.scope.averaged;
    const lone = isBound ? (loneDie(operands[1], -1) ?? loneDie(operands[0], 1)) : undefined;
    if (lone) this.lifted.add(lone.die);
    const terms = operands.map((operand) => {
      if (scale) return this.word(operand, scale);
      return isRound(operand)
        ? this.numeric(this.named(operand as SyntaxOf<"name">, true), operand)
        : this.number(operand);
    });
    for (let index = 1; index < operands.length; index++) {
      this.checkBeside(operands[index - 1], operands[index], terms[index]);
      this.checkBeside(operands[index], operands[index - 1], terms[index - 1]);
    }
    if (lone) {
      const { die, faces, sign } = lone;
      const passes = DIE_TESTS[sign > 0 ? (order as keyof typeof MIRRORED) : MIRRORED[order as keyof typeof MIRRORED]];
      const asked = code.call(passes, "fight.chance", faces, `${-sign} * (${terms[0].source} - ${terms[1].source})`);
      return this.scope.traced ? `fight.narrator.readFace(${code.ref(die.text)}, ${die.end}, ${asked})` : asked;
    }
    const link = (left: Term, operator: Comparison, right: Term): string => {
      if (left.constant !== undefined && right.constant !== undefined) {
        return String(compare(left.constant, operator, right.constant));
      }
      if (operator === "!=") return code.call(differs, left.source, right.source);
      return `(${left.source} ${operator === "==" ? "===" : operator} ${right.source})`;
    };
    // Each value is found only when the comparison before it has held.
    const from = (index: number, left: Term): string => {
      if (index === operators.length - 1) return link(left, operators[index], terms[index + 1]);
      const [a, b] = [`a${index}`, `b${index}`];
      const both = `${link({ source: a }, operators[index], { source: b })} && ${from(index + 1, { source: b })}`;
      return `((${a}, ${b}) => ${both})(${left.source}, ${terms[index + 1].source})`;
    };
    return from(0, terms[0]);
  }
}

/** `hp < 50%` would quietly mean `hp < 0.5`. */
function refuseStrayPercent(syntax: Syntax, other: Syntax): void {
  if (syntax.kind !== "number" || !syntax.percent) return;
  if (other.kind === "dice") throw new NotationError("45% is 0.45. Compare dice with a plain number.", syntax.offset);
  if (other.kind === "name" && !SHARE_NAME.test(other.name)) {
    throw new NotationError(`${other.name} is not a share. A percentage suits a name like hp_fraction.`, syntax.offset);
  }
}
