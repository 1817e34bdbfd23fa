import type { Mapping } from "../../../diagnostics/data.js";
import { LIMITS } from "../../../diagnostics/limits.js";
import { foldKeyword } from "../../../diagnostics/names.js";
import { NotationError } from "../../../diagnostics/problem.js";
import { readAttacks } from "./attacks.js";
import { compareWithBestiary } from "./known.js";
import { type Field, fieldOf } from "./labels.js";
import { add, addSpecial, findPower, type Known, type PrintedSheet } from "./sheet.js";
import { NONE, plain, split } from "./text.js";
import { readValue } from "./values.js";

/** One printed value. A problem in it is reported at `offset`. */
export type Cell = Readonly<{ field: Field | undefined; label: string; text: string; offset: number }>;
type Refusal = Readonly<{ sheet?: undefined; problem: Readonly<{ message: string; offset: number }> }>;
export type Reading = Readonly<{ sheet: PrintedSheet; problem?: undefined }> | Refusal;
export type Monster = Reading & { readonly name: string };
/** `row` is a spreadsheet's own number, which falls behind `line` after a cell of several lines. */
export type ListedMonster = Readonly<{ name: string; line: number; row?: number; read(): Reading }>;

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
const DAY = `\\d\\d?(?:[-. ]${MONTH}|[-.]\\p{L}{3}\\.?$)|${MONTH}\\w*[-. ]\\d`;
const DATE = new RegExp(`^(?:${DAY}|\\d+([-./])\\d\\d?\\1\\d{2,4}(?:$| \\d+:)|[345]\\d{4}$)`, "iu");
const HP_IN_HD = / ?\((?:hp (\d[-+\dd, ]*)|(\d[-+\dd, ]*?) ?(?:hp|hit points?))\)/i;
const TAGS = Object.entries({ undead: /^undead\b/i, humanoid: /^(?:demi-?)?human(?:oid)?s?$/i });
/** The keys of a sheet that win over each printed value. */
// biome-ignore format: the fields read best as one list
const GIVEN_BY: Partial<Record<Field, readonly string[]>> = {
  ac: ["ac", "aac", "armour"], aac: ["ac", "aac", "armour"], hd: ["class"], hp: ["hp"], thac0: ["thac0"],
  speed: ["speed"], attacks: ["attacks"], damage: ["attacks"], saves: ["saves", "save_as"], morale: ["morale"],
};
const UNLESS_GIVEN = Object.entries({
  hd: "Hit Dice, so they follow from its hp",
  attacks: "attack, so it fights with a monster's usual weapon",
  speed: "Move, so it has an unarmoured man's",
  morale: "Morale, so it never checks",
});

export const refusal = (message: string, offset = 0): Refusal => ({ problem: { message, offset } });
const isNothing = (text = ""): boolean => text === "0" || NONE.test(text);

function tidy(text: string): string {
  const spelt = plain(text).replace(/[¼½¾⅓⅔⅛]/g, (part) => ` ${part.normalize("NFKD")}`);
  const spaced = spelt.replaceAll("⁄", "/").replace(/\s+/g, " ").trim();
  // These two forms are how people keep a spreadsheet from making a date.
  return spaced.replace(/^'(?=\d)|^="(.*)"$/, "$1");
}

function readCell(sheet: PrintedSheet, { field, label, text }: Cell, isFirst: boolean): void {
  if (field === "type") for (const [tag, words] of TAGS) if (words.test(text)) add(sheet, "tags", tag);
  if (field === "type" || field === "other" || field === "name" || field === "special") return;
  if (field === "ac" || field === "speed" ? NONE.test(text) : isNothing(text)) return;
  if (!field || !isFirst) add(sheet, "notes", `${label} "${text}" is not read.`);
  else if (text.length > LIMITS.conditionLength) throw new NotationError(`${label} is over 1,000 characters long.`);
  else if (DATE.test(text)) throw new NotationError(`${label} "${text}" is a spreadsheet's date. Retype it as text.`);
  else if (field === "hd") {
    const [inner = "", after, before] = HP_IN_HD.exec(text) ?? [];
    const stated = sheet.hp;
    readValue(sheet, field, label, text.replace(inner, "").replace(/ ?\\?\*| ?\([SML]\)/gi, ""));
    if (inner) readValue(sheet, "hp", label, after ?? before);
    if (stated) sheet.hp = stated;
  } else if (field !== "attacks" && field !== "damage") readValue(sheet, field, label, text);
}

/** The one reader of printed values, for a line, a row and the keys of a sheet. */
function readCells(typed: readonly Cell[], known: Known): Reading {
  const sheet: PrintedSheet = {};
  const cells = typed.map((cell) => ({ ...cell, text: tidy(cell.text) })).filter(({ text }) => text !== "");
  const first = (field?: Field): Cell | undefined => cells.find((cell) => cell.field === field);
  const [list = "", damage, hd] = [first("attacks")?.text, first("damage")?.text, first("hd")?.text];
  let at: Cell | undefined;
  try {
    for (at of cells) readCell(sheet, at, at === first(at.field));
    at = first("damage") ?? first("attacks");
    if (at && isNothing(list) && isNothing(damage)) sheet.attacks = [];
    else if (at) readAttacks(sheet, NONE.test(list) ? "" : list, damage, known);
  } catch (error) {
    if (error instanceof NotationError) return refusal(error.message, at?.offset);
    throw error;
  }
  if (sheet.ac !== undefined) delete sheet.aac;
  const carried = sheet.attacks?.flatMap(({ on_hit }) => on_hit ?? []) ?? [];
  for (const { text } of cells.filter(({ field, text }) => field === "special" && !isNothing(text))) {
    const parts = split(text, /immun|resist|vulnerab|only/i.test(text) ? /;/ : /[;,]/);
    const names = [...carried, ...known.listed, ...(known.traits ?? []), "undead"];
    for (const part of parts.some((it) => findPower({}, it, names)) ? parts : [text])
      if (findPower({}, part, ["undead"])) add(sheet, "tags", "undead");
      else if (!findPower(sheet, part, carried)) addSpecial(sheet, part, known);
  }
  const stars =
    (hd?.match(/\*/g)?.length ?? 0) - new Set([...carried, ...(sheet.powers ?? []), ...(sheet.traits ?? [])]).size;
  if (stars > 0) add(sheet, "not_played", `${stars === 1 ? "a star" : `${stars} stars`} on its Hit Dice`);
  return { sheet };
}

export function nameOf(title: string): string {
  return title.replaceAll("*", "").trim().split(/\s+/).join(" ").replace(" ,", ",");
}

/** Reads a whole monster. `given` are the keys that its sheet has from elsewhere. */
export function readMonster(title: string, cells: readonly Cell[], known: Known, given: Mapping = {}): Monster {
  const name = nameOf(title);
  const isWanted = ({ field = "other" }: Cell): boolean => !(GIVEN_BY[field] ?? []).some((key) => key in given);
  const { sheet, problem } = readCells(cells.filter(isWanted), known);
  if (!sheet) return { name, problem };
  const lacks = (...keys: string[]): boolean => !keys.some((key) => key in sheet || key in given);
  if (lacks("ac", "aac", "armour", "from")) return { name, ...refusal("it has no AC. Give one, such as 7.") };
  if (lacks("hd", "hp", "class", "from"))
    return { name, ...refusal("it has neither Hit Dice nor hp. Give one of them.") };
  for (const [key, text] of UNLESS_GIVEN) if (lacks(key, "class", "from")) add(sheet, "notes", `It has no ${text}.`);
  if (!("from" in given)) compareWithBestiary(sheet, name ? title : String(given.name ?? ""), known, given);
  return { name, sheet };
}

/** Reads keys of a sheet that are typed as print has them. A problem's `offset` is the index of its key. */
export function readKeys(keys: readonly (readonly [key: string, value: string | number])[], known: Known): Reading {
  const cells = keys.map(([label, value], offset) => ({ field: fieldOf(label), label, text: String(value), offset }));
  // Whoever types a key can say which is meant, so a range is not settled for them.
  const hd = cells.find(({ field }) => field === "hd");
  const [range, least, most] = /^(\d+) ?(?:-|to) ?(\d+)\W*$/.exec(tidy(hd?.text ?? "")) ?? [];
  return +most > +least ? refusal(`"${range}" is a range of Hit Dice. Give one.`, hd?.offset) : readCells(cells, known);
}

/** Gives each monster a name of its own: the second Goblin is `Goblin (row 7)`, and the first has a note of that. */
export function nameApart(monsters: readonly ListedMonster[]): ListedMonster[] {
  const taken = new Set<string>();
  const twins = new Map<string, string>();
  return monsters.map((monster) => {
    const place = monster.row ? `row ${monster.row}` : `line ${monster.line}`;
    let name = monster.name || place;
    const wanted = foldKeyword(name);
    while (taken.has(foldKeyword(name))) name += ` (${place})`;
    if (taken.has(wanted) && !twins.has(wanted)) twins.set(wanted, name);
    taken.add(foldKeyword(name));
    const read = (): Reading => {
      const { sheet, problem } = monster.read();
      const twin = twins.get(foldKeyword(name));
      if (sheet && twin) add(sheet, "notes", `Another is called "${twin}".`);
      return sheet ? { sheet } : { problem };
    };
    return { ...monster, name, read };
  });
}
