import type { Comparison } from "../chance/dice.js";
import { NotationError } from "../diagnostics/problem.js";
import { type Token, tokenize } from "./tokens.js";

export type Arithmetic = "+" | "-" | "*" | "/" | "%";

export interface DiceSyntax {
  readonly kind: "dice";
  readonly count: Syntax;
  readonly faces: Syntax;
  readonly explodes: boolean;
  readonly keep?: { readonly sign: 1 | -1; readonly count: Syntax };
  /** From `count(5d6 >= 5)`. */
  readonly test?: { readonly operator: Comparison; readonly value: Syntax };
  /** As it was typed, and where it ends. */
  readonly text: string;
  readonly end: number;
}

export type Syntax = { readonly offset: number } & (
  | { readonly kind: "number"; readonly value: number; readonly percent: boolean }
  | { readonly kind: "name"; readonly name: string; readonly end: number }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Syntax[]; readonly end: number }
  | { readonly kind: "choice"; readonly test: Syntax; readonly yes: Syntax; readonly no: Syntax }
  | { readonly kind: "not"; readonly operand: Syntax }
  | { readonly kind: "logic"; readonly operator: "and" | "or"; readonly left: Syntax; readonly right: Syntax }
  // `a < b < c` is `a < b and b < c`, with `b` read once.
  | { readonly kind: "compare"; readonly operators: readonly Comparison[]; readonly operands: readonly Syntax[] }
  | { readonly kind: "arithmetic"; readonly operator: Arithmetic; readonly left: Syntax; readonly right: Syntax }
  | DiceSyntax
  // `count(pool >= 5)`, of a stat that is dice.
  | ({ readonly kind: "count"; readonly name: string } & Required<Pick<DiceSyntax, "test" | "text" | "end">>)
);

export type SyntaxOf<Kind extends Syntax["kind"]> = Extract<Syntax, { kind: Kind }>;

const COMPARISONS: readonly Comparison[] = ["==", "!=", "<", "<=", ">", ">="];
const DEEPEST_BRACKETS = 100;
const DICE_FORMS = "2d6, (pool)d6, 2d(size), 4d6kh3, 2d20kl1, d6! or count(5d6 >= 5)";

function literal(value: number, offset: number): Syntax {
  return { kind: "number", value, percent: false, offset };
}

/** Recursive descent, with Python's precedence: `or`, `and`, `not`, comparisons, `+ -`, `* /`, a sign, dice. */
class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly tokens: readonly Token[],
  ) {}

  whole(): Syntax {
    if (this.next.kind === "end") {
      throw new NotationError("this is empty. Write a formula, such as hp < 5 or 2d6 + 1.", this.next.offset);
    }
    const syntax = this.logic("or");
    if (this.at < this.tokens.length - 1) this.refuse("an operator such as and, or, == or +");
    return syntax;
  }

  private get next(): Token {
    return this.tokens[this.at];
  }

  private take<T extends string>(...symbols: readonly T[]): T | undefined {
    const symbol = symbols.find((text) => this.next.kind === "symbol" && this.next.text === text);
    if (symbol !== undefined) this.at++;
    return symbol;
  }

  private refuse(wanted: string): never {
    const { kind, text, offset } = this.next;
    const between = [this.tokens[this.at - 1], this.tokens[this.at + 1]];
    if (text === "," && between.every((token) => token?.kind === "number")) {
      throw new NotationError("this looks like a decimal comma. Write a point, as in 0.5.", offset);
    }
    const advice = this.adviceFor(this.next, between[0]);
    if (advice) throw new NotationError(advice, offset);
    throw new NotationError(`expected ${wanted}, but ${kind === "end" ? "it ends here" : `found "${text}"`}.`, offset);
  }

  /** For what follows a whole value with no operator between. */
  private adviceFor({ kind, text }: Token, before: Token | undefined): string | undefined {
    if (!before || (before.kind === "symbol" && before.text !== ")")) return undefined;
    if (kind === "die") return `a count of dice that is a formula goes in brackets: (${before.text})d6.`;
    if (text === "(" || text === "x") return "write * to multiply.";
    const isDice = kind === "dice_form" || (before.kind === "number" && /^([dкд](?!\p{L}{3})|k[hl]?\d)/u.test(text));
    const touches =
      kind === "name" && before.kind === "number" && before.end === this.next.offset && /^[dкд]/.test(text);
    return isDice || touches ? `dice are written like ${DICE_FORMS}.` : undefined;
  }

  private logic(operator: "and" | "or"): Syntax {
    const operand = (): Syntax => (operator === "or" ? this.logic("and") : this.negation());
    let left = operand();
    while (this.take(operator)) left = { kind: "logic", operator, left, right: operand(), offset: left.offset };
    return left;
  }

  private negation(): Syntax {
    const { offset } = this.next;
    return this.take("not") ? { kind: "not", operand: this.negation(), offset } : this.comparison();
  }

  private comparison(): Syntax {
    const operands = [this.sum()];
    const operators: Comparison[] = [];
    for (let operator = this.take(...COMPARISONS); operator; operator = this.take(...COMPARISONS)) {
      operators.push(operator);
      operands.push(this.sum());
    }
    return operators.length > 0 ? { kind: "compare", operators, operands, offset: operands[0].offset } : operands[0];
  }

  private sum(): Syntax {
    const { offset } = this.next;
    const [range, least, most] = /^(\d+)-(\d+)(?![\d.]|\s*[*/%dкд])/i.exec(this.text.slice(offset)) ?? [];
    if (range && Number(least) > 0 && Number(least) < Number(most)) {
      throw new NotationError(
        `${range} looks like a range. Write its dice, or ${least} - ${most} to subtract.`,
        offset,
      );
    }
    return this.arithmetic(["+", "-"], () => this.arithmetic(["*", "/", "%"], () => this.signed()));
  }

  private arithmetic(operators: readonly Arithmetic[], operand: () => Syntax): Syntax {
    let left = operand();
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      left = { kind: "arithmetic", operator, left, right: operand(), offset: left.offset };
    }
    return left;
  }

  private signed(): Syntax {
    const { offset } = this.next;
    const operator = this.take("-", "+");
    if (!operator) return this.dice();
    return { kind: "arithmetic", operator, left: literal(0, offset), right: this.signed(), offset };
  }

  private dice(): Syntax {
    const { offset, kind } = this.next;
    const count = kind === "die" ? literal(1, offset) : this.atom();
    if (this.next.kind !== "die" || kind === "name") return count;
    this.at++;
    const faces = this.take("%") ? literal(100, offset) : this.atom();
    let explodes = false;
    let keep: DiceSyntax["keep"];
    for (let form = this.tokens[this.at]; form.kind === "dice_form"; form = this.tokens[this.at]) {
      const { offset: after, text, kind: follows } = this.tokens[++this.at];
      const isCounted = after === form.end && (follows === "number" || text === "(");
      if (form.text === "!") explodes = true;
      else keep = { sign: form.text === "kl" ? -1 : 1, count: isCounted ? this.atom() : literal(1, after) };
    }
    return { kind: "dice", count, faces, explodes, keep, offset, ...this.since(offset) };
  }

  private since(offset: number): { text: string; end: number } {
    const { end } = this.tokens[this.at - 1];
    return { text: this.text.slice(offset, end), end };
  }

  private call(name: string, offset: number): Syntax {
    const args = this.bracketed(() => this.args());
    const [test, yes, no] = args;
    if (name === "if") {
      if (args.length === 3) return { kind: "choice", test, yes, no, offset };
      throw new NotationError("if takes a condition and two values, as in if(hp < 5, 2, 1).", offset);
    }
    if (name !== "count") return { kind: "call", name, args, offset, end: this.since(offset).end };
    if (args.length === 1 && test.kind === "compare" && test.operators.length === 1) {
      const [dice, value] = test.operands;
      const counted = { test: { operator: test.operators[0], value }, ...this.since(offset) };
      if (dice.kind === "dice" && !dice.test) return { ...dice, ...counted };
      if (dice.kind === "name") return { ...dice, ...counted, kind: "count" };
    }
    throw new NotationError("count takes dice and what each must show, as in count(5d6 >= 5).", offset);
  }

  private atom(): Syntax {
    const { kind, text, offset, end } = this.next;
    if (this.take("(")) return this.bracketed(() => this.logic("or"));
    if (kind !== "number" && kind !== "name") this.refuse("a name or a number");
    this.at++;
    if (kind === "number") {
      const percent = text.endsWith("%");
      return { kind, value: Number(percent ? `${text.slice(0, -1).trim()}e-2` : text), percent, offset };
    }
    return this.take("(") ? this.call(text, offset) : { kind, name: text, offset, end };
  }

  private args(): Syntax[] {
    const args = [this.logic("or")];
    while (this.take(",")) args.push(this.logic("or"));
    return args;
  }

  private bracketed<T>(inside: () => T): T {
    if (++this.depth > DEEPEST_BRACKETS) {
      throw new NotationError(`brackets are over the limit of ${DEEPEST_BRACKETS} deep.`, this.next.offset);
    }
    const syntax = inside();
    if (!this.take(")")) this.refuse("a closing bracket");
    this.depth--;
    return syntax;
  }
}

const MOST_KEPT = 2_000;

/** Each variant of a scenario has the same formulas. A reading holds wherever the same names are known. */
const readings = new Map<string, { readonly syntax: Syntax; readonly asked: { name: string; answer: boolean }[] }>();

/** Reads a formula from `start` to the end of the text. `isKnown` lets a name be typed as several words. */
export function parse(text: string, isKnown: (name: string) => boolean, start = 0): Syntax {
  const key = `${start} ${text}`;
  const kept = readings.get(key);
  if (kept?.asked.every(({ name, answer }) => isKnown(name) === answer)) return kept.syntax;
  const asked = new Map<string, boolean>();
  const ask = (name: string): boolean => asked.set(name, isKnown(name)).get(name) as boolean;
  const syntax = new Parser(text, tokenize(text, ask, start)).whole();
  if (readings.size >= MOST_KEPT) readings.clear();
  readings.set(key, { syntax, asked: Array.from(asked, ([name, answer]) => ({ name, answer })) });
  return syntax;
}

/** The parts of a condition that are joined by `and` at its top level, as they were typed. */
export function conjuncts(text: string): string[] {
  const tokens = tokenize(text, () => false);
  let depth = 0;
  const joints = tokens.filter(({ kind, text: word }) => {
    if (kind === "symbol") depth += Number(word === "(") - Number(word === ")");
    return kind === "symbol" && depth === 0 && (word === "and" || word === "or");
  });
  if (joints.some(({ text: word }) => word === "or")) return [text];
  return [0, ...joints.map(({ end }) => end)].map((start, index) => text.slice(start, joints[index]?.offset).trim());
}
