import { LIMITS } from "../diagnostics/limits.js";
import { foldKeyword } from "../diagnostics/names.js";
import { NotationError } from "../diagnostics/problem.js";

export interface Token {
  readonly kind: "number" | "name" | "symbol" | "end";
  /** Folded, for a name. */
  readonly text: string;
  readonly offset: number;
}

const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\.[\p{L}\p{M}\p{N}_]+)*`;
const NUMBER = /(?:\d+(?:\.\d*)?|\.\d+)(?: ?%(?!\s*\d))?/y;
const NAME = new RegExp(WORD, "uy");
const NEXT_WORD = new RegExp(`(?: +|-)${WORD}`, "uy");
const QUOTED = /["'“‘«]([^"'”’»]+)["'”’»]/y;
const SYMBOL = /[<>=!]=|[-+*/<>(),≤≥≠−]/y;
const SPACE = /\s*/y;
const LOGIC = new Set(["and", "or", "not"]);
const LONGEST_NAME_IN_WORDS = 5;
const TYPOGRAPHY: Readonly<Record<string, string>> = { "≤": "<=", "≥": ">=", "≠": "!=", "−": "-" };

/** Spellings from other languages, and what to write here. */
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/===/y, "write == to compare."],
  [/!==|<>/y, "write != for “is not”."],
  [/=>/y, "write >= for “at least”."],
  [/=</y, "write <= for “at most”."],
  [/=(?!=)/y, "write == to compare, as in stamina == 0."],
  [/&/y, "write and in place of &&."],
  [/\|/y, "write or in place of ||."],
  [/!(?!=)/y, "write not in place of !."],
  [/in\b\s*[[(]|\[/iy, "there are no lists in a condition. Write distance == long or distance == far."],
  [/is\s/iy, "write == in place of is, and != in place of is not."],
];

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The longest run of words from here that spells a known name, as `heavy wound` and `heavy-wound` do. */
function nameAt(text: string, offset: number, first: string, isKnown: (name: string) => boolean): string {
  let [name, run] = [first, first];
  for (let words = 1; words < LONGEST_NAME_IN_WORDS; words++) {
    const next = matchAt(NEXT_WORD, text, offset + run.length);
    if (!next) break;
    run += next[0];
    if (isKnown(foldKeyword(run))) name = run;
  }
  return name;
}

function tokenAt(text: string, offset: number, isKnown: (name: string) => boolean): [Token, number] {
  for (const [pattern, advice] of FOREIGN) {
    if (matchAt(pattern, text, offset)) throw new NotationError(advice, offset);
  }
  const number = matchAt(NUMBER, text, offset);
  if (number) return [{ kind: "number", text: number[0], offset }, number[0].length];
  const word = matchAt(NAME, text, offset);
  if (word) {
    const typed = nameAt(text, offset, word[0], isKnown);
    const name = foldKeyword(typed);
    return [{ kind: LOGIC.has(name) ? "symbol" : "name", text: name, offset }, typed.length];
  }
  const quoted = matchAt(QUOTED, text, offset);
  if (quoted) return [{ kind: "name", text: foldKeyword(quoted[1]), offset }, quoted[0].length];
  const symbol = matchAt(SYMBOL, text, offset);
  if (symbol) return [{ kind: "symbol", text: TYPOGRAPHY[symbol[0]] ?? symbol[0], offset }, symbol[0].length];
  const [character] = text.slice(offset);
  throw new NotationError(`${JSON.stringify(character)} has no meaning here.`, offset);
}

export function tokenize(text: string, isKnown: (name: string) => boolean): Token[] {
  if (text.length > LIMITS.conditionLength) {
    throw new NotationError("this is over the limit of 1,000 characters for a condition.");
  }
  const tokens: Token[] = [];
  for (let offset = 0; ; ) {
    offset += matchAt(SPACE, text, offset)?.[0].length ?? 0;
    if (offset >= text.length) return [...tokens, { kind: "end", text: "", offset }];
    const [token, length] = tokenAt(text, offset, isKnown);
    tokens.push(token);
    offset += length;
  }
}
