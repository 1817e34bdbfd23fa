import { foldKeyword } from "../../../diagnostics/names.js";

/** `damage` is dice as they were typed, a number, or the word `weapon`. */
export type PrintedAttack = { name?: string; damage: string | number; on_hit?: string; hug?: string };
type NumberKey = "ac" | "aac" | "thac0" | "speed" | "morale" | "weapon_damage";
/** `not_played` has each star, attack or special that is not played, and `notes` each choice made for the user. */
type ListKey = "powers" | "tags" | "not_played" | "notes";

/** The keys of a sheet that print can give. */
export type PrintedSheet = Partial<
  Record<NumberKey, number> & Record<ListKey, string[]> & Record<"count" | "hd", string | number>
> & { hp?: string | number | number[]; attacks?: PrintedAttack[]; save_as?: string; saves?: number[] };

/** The names of the powers in the rules: those that a hit carries, and those that a sheet lists under `powers`. */
export type Known = Readonly<Record<"onHit" | "listed", readonly string[]>>;

/** Keys that say one thing in two ways. */
export const RIVALS = [
  ["ac", "aac"],
  ["saves", "save_as"],
];

const SPELLINGS = Object.entries({
  paralysis: /^paraly[sz][a-z]*$/,
  petrification: /^(?:petrif[a-z]*|turn[a-z]*_to_stone)$/,
  energy_drain: /^(?:level|life)_drain$/,
  regeneration: /^regenerates?$/,
});
// Any other word beside its name, as in "poison (sick for a day)", may make it another power.
const FIGURES =
  /\b(?:(?:\d*d)?\d+|saves?|vs|versus|or die|at|for|(?:turn|round|level)s?(?! to| drain))\b|[^\p{L}\s_]/giu;

export function add(sheet: PrintedSheet, key: ListKey, text: string): void {
  sheet[key] ??= [];
  if (!sheet[key].includes(text)) sheet[key].push(text);
}

/** The power that the text names. Figures beside the name, as in `poison (save at +2)`, get a note. */
export function findPower(sheet: PrintedSheet, text: string, names: readonly string[]): string | undefined {
  const word = foldKeyword(text.replace(FIGURES, " "));
  const spellings = [foldKeyword(text), word, SPELLINGS.find(([, spelling]) => spelling.test(word))?.[0] ?? word];
  const power = spellings.find((name) => names.includes(name));
  if (power && power !== spellings[0] && /\d/.test(text)) add(sheet, "notes", `"${text}" is read as ${power}.`);
  return power;
}

/** Gives the sheet the power that a special names, or lists the special as not played. */
export function addSpecial(sheet: PrintedSheet, text: string, known: Known): void {
  const power = findPower(sheet, text, known.listed);
  add(sheet, power ? "powers" : "not_played", power ?? text);
}
