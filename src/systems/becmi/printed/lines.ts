import type { Mapping } from "../../../diagnostics/data.js";
import { type Field, LABEL, matchedField } from "./labels.js";
import { type Cell, type ListedMonster, type Monster, nameApart, readMonster, refusal } from "./monster.js";
import { add, type Known } from "./sheet.js";
import { amount, maskBrackets, plain, ROLL } from "./text.js";

/** A label, whose value begins at `end`. It `isSure` if a colon or a figure follows, as seldom happens in a sentence. */
type Mark = Readonly<{ field: Field; start: number; end: number; isSure: boolean }>;

const NO_LABEL = "[\\p{L}']|(?<=\\bd)\\d| (?:vs|versus|against|or)\\b";
const MARK = new RegExp(`(?<![\\p{L}\\d'-])(?:${LABEL})(?!${NO_LABEL})\\.?(?: *[:=])?\\s*`, "giu");
const FIGURE = /^(?:-?\d|[(½¼]|[a-z]{1,2} ?\d|NM\b)/i;
const END_OF_VALUE = /[;|)]|(?<!\b(?:vs|ft|ea|no))\.(?=\s|$)|\n(?<!(?:[,/+]|\bor) ?\n)(?=[-•\s]{0,9}\p{Lu})/u;
// Words after a number, or after a value that is passed over, are a special.
const WORDS = /(?<=\S),\s+(?!or\b|fly|swim|and \d)(?=[a-z]{3,}(?:\s+[a-z]|\W*$))/i;
const WORDS_AFTER_OTHER = /(?<=\S),? (?!(?:each|lawful|neutral|chaotic)\b)(?=[a-z]{3})/;
const COUNT = `(${ROLL}(?:[-+]\\d+)?)`;
// On a line of its own, a number before the name is likelier a room's than a count.
const COUNTED = new RegExp(`(?:\\(x?${COUNT}\\)|\\bx ?${COUNT})(?=\\W*$)|^${COUNT}(?: ?x)? (?=[^\\n]*$)`, "i");

/** Blanks what only decorates: Markdown's bold, and a bracket around the whole line. Offsets hold. */
function undecorated(text: string): string {
  const thin = text.replace(/(?<![\w*])\*\*([\p{L}#][^*\n]*)\*\*/gu, "  $1  ");
  return thin.replace(/\((?=(?:AC|HD):? ?-?\d[^()]*[;,])/g, " ");
}

/** The labels in a text, from the first sure one. */
function findMarks(text: string): Mark[] {
  const masked = maskBrackets(text);
  const marks: Mark[] = [];
  for (const match of masked.matchAll(MARK)) {
    const [field, start, end] = [matchedField(match), match.index, match.index + match[0].length];
    const [before, after] = [masked.slice(Math.max(0, start - 20), start), masked.slice(end, end + 5)];
    const isSure = /^AC\b|[:=]/.test(match[0]) || FIGURE.test(after) || (marks.length === 0 && /: *$/.test(before));
    // "1 hp" and "Save D 1" hold no second label.
    const standsOut = isSure && start !== marks.at(-1)?.end && /^(?:hp|[A-Z#]\S|D \d+[-d])/.test(match[0] + after);
    const isMark = marks.length === 0 ? isSure : standsOut || /[;,.|\n•][- ]*$/.test(before);
    if (field && field !== "name" && isMark) marks.push({ field, start, end, isSure });
  }
  return marks;
}

function cellsOf(text: string, marks: readonly Mark[]): Cell[] {
  return marks.flatMap(({ field, start, end }, index): Cell[] => {
    const whole = text.slice(end, marks[index + 1]?.start);
    const isList = field === "attacks" || field === "damage" || field === "special";
    const ends = isList ? [END_OF_VALUE] : [END_OF_VALUE, field === "other" ? WORDS_AFTER_OTHER : WORDS];
    const cut = Math.min(whole.length, ...ends.map((it) => maskBrackets(whole).search(it)).filter((at) => at >= 0));
    const trim = (part: string): string => part.replace(/^[\s;,.|)•]+|(?<![\s;,.|])[\s;,.|]+(?:-\s*)?$/g, "");
    const label = text.slice(start, end).replace(/[\s:=.]+$/, "");
    const rest: Cell = { field: "special", label, text: trim(whole.slice(cut)), offset: end };
    return [{ field, label, text: trim(whole.slice(0, cut)), offset: end }, rest];
  });
}

/** Reads one stat line, which may be wrapped. `given` are the keys that the sheet has besides. */
export function readStatLine(typed: string, known: Known, given: Mapping = {}): Monster {
  const source = undecorated(typed);
  const marks = findMarks(plain(source));
  if (marks.length === 0) return { name: "", ...refusal("this is no stat line. Write one like AC 6; HD 1; D 1-6.") };
  const before = source.slice(0, marks[0].start).replace(/^[\s#>•-]*(?:\d+[.)]\s+)?/, "");
  const counted = COUNTED.exec(plain(before));
  const title = counted ? before.slice(0, counted.index) + before.slice(counted.index + counted[0].length) : before;
  const name = title.replace(/(?<![\s:;,.–—-])[\s:;,.–—-]+$/, "");
  const monster = readMonster(name, cellsOf(plain(source), marks), known, given);
  if (!counted || !monster.sheet || "count" in given || Array.isArray(given.hp)) return monster;
  const [count, hp] = [amount(counted[1] ?? counted[2] ?? counted[3]), monster.sheet.hp];
  if (!Array.isArray(hp) || count === hp.length) return { ...monster, sheet: { count, ...monster.sheet } };
  const clash = `there are ${count} of them, but hp for ${hp.length}`;
  if (typeof count === "number") return { name: monster.name, ...refusal(`${clash}.`) };
  add(monster.sheet, "notes", `It says ${clash}, who are all played.`);
  return monster;
}

/** Reads a text of stat lines. With a problem, `line` and `offset` say where that is. */
export function readStatLines(typed: string, known: Known): ListedMonster[] {
  const lines = typed.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const isName = (at: number): boolean =>
    /^\W*(?:\d+\W+)?[^\P{L}\p{Ll}].{0,60}(?<![.;,]\s*)$/u.test(lines[at]) && !/[;,/+]\s*$/.test(lines[at - 1] ?? "");
  // The lines of each monster's name, of its first label and of its last.
  const blocks: { title: number; first: number; last: number; fields: Field[] }[] = [];
  for (const [at, line] of lines.map((line) => plain(undecorated(line))).entries()) {
    const marks = findMarks(line).filter(({ isSure }) => isSure);
    const [fields, before, block] = [marks.map(({ field }) => field), line.slice(0, marks[0]?.start), blocks.at(-1)];
    const isNamed = /\p{L}/u.test(before);
    if (fields.length < (isNamed ? 2 : 1)) continue;
    const main = fields.filter((field) => field === "ac" || field === "hd");
    if (!block || fields[0] === block.fields[0] || main.some((it) => block.fields.includes(it) || /:/.test(before))) {
      let title = isNamed ? at : at - 1;
      while (title > (block?.last ?? -1) && title < at && !isName(title)) title--;
      blocks.push({ title: title > (block?.last ?? -1) ? title : at, first: at, last: at, fields });
    } else if (fields.some((field) => !block.fields.includes(field))) {
      Object.assign(block, { last: at, fields: [...block.fields, ...fields] });
    }
  }
  const monsters = blocks.map(({ title, first, last }, index): ListedMonster => {
    const following = lines.slice(last + 1, blocks[index + 1]?.title);
    const joined = [...following, ""].findIndex((line) => line.trim() === "");
    const heading = title < first ? `${lines[title]}\n` : "";
    const text = lines.slice(first, last + 1 + joined).join("\n");
    const { name, sheet, problem } = readStatLine(heading + text, known);
    const unread = following.findIndex((line, at) => at > joined && /^[^#]*\p{L}/u.test(line));
    if (sheet && unread >= 0) add(sheet, "notes", `The text after it, from line ${last + unread + 2}, is not read.`);
    if (sheet) return { name, line: first + 1, read: () => ({ sheet }) };
    const passed = text.slice(0, Math.max(0, problem.offset - heading.length)).split("\n");
    return {
      name,
      line: first + passed.length,
      read: () => refusal(problem.message, passed[passed.length - 1].length),
    };
  });
  return nameApart(monsters);
}
