import { NotationError } from "../diagnostics/problem.js";
import { type Token, tokenize } from "./tokens.js";

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type Arithmetic = "+" | "-" | "*" | "/";

export type Syntax = { readonly offset: number } & (
  | { readonly kind: "number"; readonly value: number; readonly percent: boolean }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Syntax[] }
  | { readonly kind: "not"; readonly operand: Syntax }
  | { readonly kind: "logic"; readonly operator: "and" | "or"; readonly left: Syntax; readonly right: Syntax }
  | { readonly kind: "compare"; readonly operator: Comparison; readonly left: Syntax; readonly right: Syntax }
  | { readonly kind: "arithmetic"; readonly operator: Arithmetic; readonly left: Syntax; readonly right: Syntax }
);

const COMPARISONS: readonly Comparison[] = ["==", "!=", "<", "<=", ">", ">="];
const DEEPEST_BRACKETS = 100;

/** Recursive descent, with Python's precedence: `or`, `and`, `not`, comparisons, `+ -`, `* /`, a sign. */
class Parser {
  private readonly tokens: readonly Token[];
  private at = 0;
  private depth = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  whole(): Syntax {
    if (this.next.kind === "end") throw new NotationError("this is empty. Write a condition such as hp < 5.");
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
    throw new NotationError(`expected ${wanted}, but ${kind === "end" ? "it ends here" : `found "${text}"`}.`, offset);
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

  /** `a < b < c` is `a < b and b < c`. */
  private comparison(): Syntax {
    let left = this.sum();
    let chain: Syntax | undefined;
    for (let operator = this.take(...COMPARISONS); operator; operator = this.take(...COMPARISONS)) {
      const right = this.sum();
      if (chain && !isPlain(left)) {
        throw new NotationError("only a name or a number can stand between two comparisons. Use and.", left.offset);
      }
      const link: Syntax = { kind: "compare", operator, left, right, offset: left.offset };
      chain = chain ? { kind: "logic", operator: "and", left: chain, right: link, offset: chain.offset } : link;
      left = right;
    }
    return chain ?? left;
  }

  private sum(): Syntax {
    return this.arithmetic(["+", "-"], () => this.arithmetic(["*", "/"], () => this.signed()));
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
    if (!operator) return this.atom();
    const left: Syntax = { kind: "number", value: 0, percent: false, offset };
    return { kind: "arithmetic", operator, left, right: this.signed(), offset };
  }

  private atom(): Syntax {
    const { kind, text, offset } = this.next;
    if (this.take("(")) return this.bracketed(() => this.logic("or"));
    if (kind !== "number" && kind !== "name") this.refuse("a name or a number");
    this.at++;
    if (kind === "number") {
      const percent = text.endsWith("%");
      return { kind, value: Number(percent ? `${text.slice(0, -1).trim()}e-2` : text), percent, offset };
    }
    return this.take("(")
      ? { kind: "call", name: text, args: this.bracketed(() => this.args()), offset }
      : { kind, name: text, offset };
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

/** The middle of a chain is used twice, so chains nested in it would double the work at each level. */
function isPlain(syntax: Syntax): boolean {
  if (syntax.kind === "arithmetic") return isPlain(syntax.left) && isPlain(syntax.right);
  return syntax.kind === "number" || syntax.kind === "name";
}

export function parse(text: string, isKnown: (name: string) => boolean): Syntax {
  return new Parser(tokenize(text, isKnown)).whole();
}
