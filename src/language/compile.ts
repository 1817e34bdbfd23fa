import { NotationError } from "../diagnostics/problem.js";
import { Code } from "./code.js";
import { FormulaCompiler, Reads, type Scope, type Term } from "./formula.js";
import { fill, recall, templateOf } from "./recall.js";
import { tokenize } from "./tokens.js";
import { findVariable, isKnownName, type Vocabulary } from "./vocabulary.js";

/** A formula that stands by itself, and not in a step. */
export interface Formula<M> extends Term {
  readonly reads: Reads;
  /** Makes the function that works it out. It gives NaN where it divides by zero. */
  build(): { read(self: M, target: M, line?: unknown): number }["read"];
}

export type FormulaOptions = Partial<
  Pick<Scope<never>, "code" | "rule" | "noDice" | "noTarget" | "averaged" | "traced">
>;

const NO_DICE_IN_CONDITIONS = "a `when` has no dice, since choosing changes nothing. Roll in a step, or use `chance`.";

function compile<M>(text: string, vocabulary: Vocabulary<M>, options: FormulaOptions, isTest: boolean): Formula<M> {
  const { code = new Code(), rule = "a formula", noDice, noTarget, averaged, traced } = options;
  const settings = [isTest, rule, noDice, noTarget, averaged, traced];
  const [made, filled] = recall(text, settings, { vocabulary, code }, (watched, draft) => {
    const reads = new Reads();
    const scope = { vocabulary: watched, code: draft, reads, traced, rule, noDice, noTarget, averaged };
    const compiler = new FormulaCompiler(scope);
    const syntax = compiler.parse(text);
    if (isTest && syntax.kind === "number") {
      throw new NotationError("a number alone is not a condition. Compare something with it.", syntax.offset);
    }
    const term: Term = isTest ? { source: compiler.test(syntax), isTruth: true } : compiler.number(syntax);
    return { term, reads, template: templateOf(term.source) };
  });
  const { constant, scale, isTruth } = made.term;
  const source = fill(made.template, filled);
  const build: Formula<M>["build"] = () =>
    code.build(`return (self, target, line) => { const fight = self.fight; return +${source}; };`);
  return { source, constant, scale, isTruth, reads: made.reads, build };
}

/** The `when` of an action or of a policy entry. Throws a `NotationError`. */
export function compileCondition<M>(text: string, vocabulary: Vocabulary<M>, options?: FormulaOptions): Formula<M> {
  return compile(text, vocabulary, { noDice: NO_DICE_IN_CONDITIONS, ...options }, true);
}

/** Throws a `NotationError`. */
export function compileFormula<M>(text: string, vocabulary: Vocabulary<M>, options: FormulaOptions = {}): Formula<M> {
  return compile(text, vocabulary, options, false);
}

/** A formula with the present value of each name in its place, for a replay: `floor(7 * 1.5) - 1`. */
export function spellOut<M>(text: string, vocabulary: Vocabulary<M>, self: M, target: M, line: unknown): string {
  const tokens = tokenize(text, (name) => isKnownName(name, vocabulary));
  return tokens.reduceRight((spelled, { kind, text: name, offset, end }, index) => {
    const variable = kind === "name" && tokens[index + 1].text !== "(" ? findVariable(name, vocabulary) : undefined;
    if (!variable || variable.rolls || variable.scale) return spelled;
    const value = compileFormula(text.slice(offset, end), vocabulary).build()(self, target, line);
    return spelled.slice(0, offset) + Number(value.toFixed(4)) + spelled.slice(end);
  }, text);
}
