import { LIMITS } from "../diagnostics/limits.js";
import { foldKeyword } from "../diagnostics/names.js";
import { anyScript, type Pattern } from "../diagnostics/pattern.js";
import { NotationError } from "../diagnostics/problem.js";

export interface Token {
  /** `die` is the d of `2d6`, and `dice_form` a `!`, `kh` or `kl` after it. */
  readonly kind: "number" | "name" | "symbol" | "die" | "dice_form" | "end";
  /** Folded, for a name. */
  readonly text: string;
  readonly offset: number;
  readonly end: number;
}

const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\.[\p{L}\p{M}\p{N}_]+)*`;
/** A `%` with a value after it is a remainder, and any other a percentage. */
const NUMBER = anyScript(String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?: ?%(?!\s*(?:[\d(]|(?!(?:and|or)\b)[\p{L}])))?`, "iuy");
const NAME = anyScript(WORD, "uy");
const NEXT_WORD = anyScript(`(?: +|-)${WORD}`, "uy");
const QUOTED = /["'“‘«]([^"'”’»]+)["'”’»]/y;
const SYMBOL = /[<>=!]=|[-+*/<>(),≤≥≠−×%]/y;
const WORD_ENDS = String.raw`(?![\p{L}\p{M}\p{N}_])`;
const DIE = anyScript(String.raw`[dкд](?=%|\(|\d+(?:k[hl]?\d*)?(?:x\d+)?${WORD_ENDS})`, "iuy");
const DICE_FORM = anyScript(String.raw`!(?!=[^=])|k[hl]?(?=\d|${WORD_ENDS})|x(?=\d)`, "iuy");
const SPACE = /\s*/y;
const LOGIC = new Set(["and", "or", "not"]);
const LONGEST_NAME_IN_WORDS = 5;
const TYPOGRAPHY: Readonly<Record<string, string>> = { "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "×": "*", x: "*" };

/** Spellings from other languages, and what to write here. */
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/===/y, "write == to compare."],
  [/!==|<>/y, "write != for “is not”."],
  [/=>/y, "write >= for “at least”."],
  [/=</y, "write <= for “at most”."],
  [/[-+*/]=/y, "this changes a value, which only a step can do."],
  [/=(?!=)/y, "write == to compare, as in stamina == 0."],
  [/&/y, "write and in place of &&."],
  [/\|/y, "write or in place of ||."],
  [/!(?!=)/y, "write not in place of !."],
  [/in\b\s*[[(]|\[/iy, "there are no lists in a condition. Write distance == long or distance == far."],
  [/\?|if\s+[^\s(].*\selse\b/iy, "to choose between two values, write if(condition, one, other)."],
  [/\^|\*\*/y, "there are no powers. Multiply, or use a table."],
  [/\/\//y, "to divide and round down, write floor(a / b)."],
  [/is\s/iy, "write == in place of is, and != in place of is not."],
];
const ANY_FOREIGN = new RegExp(FOREIGN.map(([{ source }]) => source).join("|"), "iy");

function matchAt(sought: RegExp | Pattern, text: string, offset: number): RegExpExecArray | null {
  const pattern = sought instanceof RegExp ? sought : sought(text);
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

type Found = [kind: Token["kind"], text: string, length: number];

function tokenAt(text: string, offset: number, followsDice: boolean, isKnown: (name: string) => boolean): Found {
  const form = followsDice ? matchAt(DICE_FORM, text, offset)?.[0].toLowerCase() : undefined;
  if (form) return [form === "x" ? "symbol" : "dice_form", TYPOGRAPHY[form] ?? form, form.length];
  const [, advice] = (matchAt(ANY_FOREIGN, text, offset) && FOREIGN.find(([is]) => matchAt(is, text, offset))) || [];
  if (advice) throw new NotationError(advice, offset);
  const number = matchAt(NUMBER, text, offset);
  if (number) return ["number", number[0], number[0].length];
  if (matchAt(DIE, text, offset)) return ["die", "d", 1];
  const word = matchAt(NAME, text, offset);
  if (word) {
    const typed = nameAt(text, offset, word[0], isKnown);
    const name = foldKeyword(typed);
    return [LOGIC.has(name) ? "symbol" : "name", name, typed.length];
  }
  const quoted = matchAt(QUOTED, text, offset);
  if (quoted) return ["name", foldKeyword(quoted[1]), quoted[0].length];
  const symbol = matchAt(SYMBOL, text, offset);
  if (symbol) return ["symbol", TYPOGRAPHY[symbol[0]] ?? symbol[0], symbol[0].length];
  const [character] = text.slice(offset);
  throw new NotationError(`${JSON.stringify(character)} has no meaning here.`, offset);
}

/** Whether a formula would read this as one name. */
export function isName(text: string): boolean {
  return matchAt(NAME, text, 0)?.[0] === text && !text.includes(".") && !LOGIC.has(text) && !matchAt(DIE, text, 0);
}

/** The tokens from `start` on. */
export function tokenize(text: string, isKnown: (name: string) => boolean, start = 0): Token[] {
  if (text.length > LIMITS.conditionLength) {
    throw new NotationError("this is over the limit of 1,000 characters for a condition.");
  }
  const tokens: Token[] = [];
  let hasDice = false;
  for (let end = start; ; ) {
    const offset = end + (matchAt(SPACE, text, end)?.[0].length ?? 0);
    if (offset >= text.length) return [...tokens, { kind: "end", text: "", offset, end: offset }];
    const followsDice = hasDice && offset === end && /[\d)%!hl]/i.test(text[offset - 1]);
    const [kind, word, length] = tokenAt(text, offset, followsDice, isKnown);
    hasDice ||= kind === "die";
    end = offset + length;
    tokens.push({ kind, text: word, offset, end });
  }
}
