import { CST, Lexer, Parser } from "yaml";
import { LIMITS } from "../diagnostics/limits.js";
import { grouped } from "./place.js";

/** What keeps the time and memory of reading in proportion to a file's size. */
export const YAML_LIMITS = {
  /** Of brackets and indentation. */
  depth: 64,
  /** Words and punctuation marks as written. Only a file of little but marks has this many in 2 MB. */
  tokens: 600_000,
  /** Values that aliases add: room for a stat block of 500 that is used 1,000 times. */
  aliasedValues: 500_000,
  /** On all sheets together, with what they extend and the policies that they name. */
  sheetValues: 500_000,
} as const;

export const TOO_MANY_COMBATANTS = `there are more combatants than the limit of ${grouped(LIMITS.combatants)}.`;

const UNCOUNTED = new Set([" ", "\t", "\n", "#", CST.SCALAR, CST.DOCUMENT, CST.FLOW_END]);

/** Cutting a text into tokens is far cheaper than parsing it, so they are counted first. */
function offsetPastTokenLimit(text: string): number | undefined {
  let [tokens, offset] = [0, 0];
  for (const lexeme of text.length > YAML_LIMITS.tokens ? new Lexer().lex(text) : []) {
    if (!UNCOUNTED.has(lexeme[0]) && ++tokens > YAML_LIMITS.tokens) return offset;
    if (lexeme >= " " || lexeme[0] === "\n" || lexeme[0] === "\t") offset += lexeme.length;
  }
  return undefined;
}

/** Whether the list being parsed is a side or a roster far past the limit, which is not worth reading to its end. */
function isCrowd(stack: readonly CST.Token[]): boolean {
  const [, top, ...inner] = stack;
  const key = CST.isCollection(top) ? top.items.at(-1)?.key : undefined;
  const name = CST.isScalar(key) ? key.source.replace(/["']/g, "") : "";
  const list = inner[["roster", "sides"].indexOf(name)];
  return CST.isCollection(list) && list.items.length > LIMITS.combatants + 1;
}

/** The parser's own loop, which stops at once at a limit, before the stack or the heap can overflow. */
export function* tokensOf(text: string, refuse: (offset: number, message: string) => Error): Generator<CST.Token> {
  const past = offsetPastTokenLimit(text);
  if (past !== undefined) {
    const room = `${grouped(LIMITS.combatants)} combatants`;
    throw refuse(
      past,
      `the file is over the limit of ${grouped(YAML_LIMITS.tokens)} words and marks, room for ${room}.`,
    );
  }
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    const { offset, stack } = parser;
    yield* parser.next(lexeme);
    if (stack.length > YAML_LIMITS.depth)
      throw refuse(offset, `nesting is over the limit of ${YAML_LIMITS.depth} levels.`);
    if ((lexeme === "-" || lexeme === ",") && isCrowd(stack)) throw refuse(offset, TOO_MANY_COMBATANTS);
  }
  yield* parser.end();
}
