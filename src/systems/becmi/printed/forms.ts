/** What the scenario reader is given of the printed forms. */

import { isMapping, type Mapping } from "../../../diagnostics/data.js";
import type { Printed, PrintedKeys, TypedKey } from "../../../kernel/contract.js";
import type { Rules } from "../data/rules.js";
import { knownOf } from "./known.js";
import { fieldOf } from "./labels.js";
import { readStatLine, readStatLines } from "./lines.js";
import { readKeys } from "./monster.js";
import { type Known, RIVALS } from "./sheet.js";

/** The sheet's own keys that also take a printed value. */
const SHARED_KEYS = ["ac", "aac", "hd", "hp", "thac0", "speed", "attacks", "saves", "save_as", "morale"];
/** What a sheet lists under these is added to what print gives. An empty list replaces it. */
const LISTS = ["tags", "powers", "traits", "immune", "resists", "vulnerable", "notes", "not_played"];
const ALTERNATIVE = /\d(?: or \d|\W*\(\d)/i;

/** Whether a key is a printed word, or has a value that only the reader of print understands. */
function isPrinted({ typed, key, value, isValid }: TypedKey, hasDamage: boolean, known: Known): boolean {
  if (typeof value !== "string" || !fieldOf(typed)) return false;
  if (key === undefined || (key === "attacks" && hasDamage)) return true;
  if (!SHARED_KEYS.includes(key) || /^[-+]?[\d.]+$/.test(value)) return false;
  const { sheet = {} } = readKeys([[typed, value]], known);
  if (key === "save_as") return sheet.saves !== undefined;
  // A slip in one of the sheet's own keys stays an error, where print would be read as far as it goes.
  const isClear = !sheet.notes || ALTERNATIVE.test(value);
  return Object.keys(sheet).length > 0 && isClear && !isValid();
}

/** Another key that says what this printed word does. */
function twinOf(word: TypedKey, keys: readonly TypedKey[], words: readonly TypedKey[]): TypedKey | undefined {
  const field = fieldOf(word.typed);
  if (field === "special" || field === "other" || field === "type") return undefined;
  const saysIt = (other: TypedKey): boolean =>
    fieldOf(other.typed) === field || (field === "damage" && other.key === "attacks" && !words.includes(other));
  return keys.find((other) => other !== word && saysIt(other));
}

function layOver(under: Mapping, over: Mapping): Mapping {
  const added = LISTS.filter((key) => under[key] && over[key] && !isMapping(over[key]) && String(over[key]) !== "");
  return { ...under, ...over, ...Object.fromEntries(added.map((key) => [key, [under[key], over[key]].flat()])) };
}

function readSheet(keys: readonly TypedKey[], known: Known): PrintedKeys | undefined {
  const hasDamage = keys.some(({ typed }) => fieldOf(typed) === "damage");
  const line = keys.find(({ key, value }) => key === "stat_line" && typeof value === "string");
  const words = keys.filter((key) => isPrinted(key, hasDamage, known));
  if (!line && words.length === 0) return undefined;
  for (const word of words) {
    const twin = twinOf(word, keys, words);
    const message = `"${word.typed}" says again what "${twin?.typed}" does. Keep one of the two.`;
    if (twin) return { typed: word.typed, message };
  }
  const read = readKeys(
    words.map(({ typed, value }) => [typed, value as string]),
    known,
  );
  if (read.problem) return { typed: words[read.problem.offset].typed, message: read.problem.message };
  const others = keys.filter((key) => key !== line && !words.includes(key));
  const own = Object.fromEntries(others.flatMap(({ key, value }) => (key ? [[key, value]] : [])));
  const title = keys.find(({ typed }) => fieldOf(typed) === "name")?.value;
  const monster = line && readStatLine(line.value as string, known, { ...read.sheet, ...own, name: title });
  if (line && monster?.problem) return { typed: line.typed, ...monster.problem };
  const printed = layOver({ name: title ?? (monster?.name || undefined), ...monster?.sheet }, read.sheet);
  const joined = others.filter(({ key = "" }) => LISTS.includes(key) && printed[key]);
  const left = Object.entries(printed).filter(([key]) => !(key in own) || LISTS.includes(key));
  return {
    sheet: layOver(Object.fromEntries(left), Object.fromEntries(joined.map(({ key, value }) => [key, value]))),
    taken: [...(line ? [line] : []), ...words, ...joined].map(({ typed }) => typed),
  };
}

export function printedForms(rules: Rules): Printed {
  let known: Known | undefined;
  const names = (): Known => (known ??= knownOf(rules));
  return {
    readKeys: (keys) => readSheet(keys, names()),
    // Few scenarios have a table, and the rest need not wait for its parser.
    readFile: async (text, isTable) =>
      (isTable ? (await import("./table.js")).readTable : readStatLines)(text, names()),
    comment: /# ?att?s?\b/i,
    rivals: RIVALS,
  };
}
