import { foldKeyword } from "../../../diagnostics/names.js";
import { named } from "../data/common.js";
import type { StatBlock } from "../data/stat-block.js";

/** `damage` is dice as they were typed, a number, or the word `weapon`. */
export type PrintedAttack = { name?: string; damage: string | number; on_hit?: string; hug?: string };
type NumberKey = "ac" | "aac" | "thac0" | "speed" | "morale" | "weapon_damage" | "turned_as";
/** `not_played` has each star, attack or special that is not played, and `notes` each choice made for the user. */
type ListKey =
  "powers" | "traits" | "tags" | "immune" | "resists" | "vulnerable" | "hit_only_by" | "not_played" | "notes";

/** The keys of a sheet that print can give. */
export type PrintedSheet = Partial<
  Record<NumberKey, number> & Record<ListKey, string[]> & Record<"count" | "hd", string | number>
> & { hp?: string | number | number[]; attacks?: PrintedAttack[]; save_as?: string; saves?: number[] };

/** What the rules have, for print to name. */
export interface Known {
  /** What a hit can carry, and what a sheet can list under `powers` and under `traits`. */
  readonly onHit: readonly string[];
  readonly listed: readonly string[];
  readonly traits?: readonly string[];
  /** The bestiary's monster that a name stands for. */
  monster?(name: string): readonly [key: string, monster: StatBlock] | undefined;
}

/** Keys that say one thing in two ways. */
export const RIVALS = [
  ["ac", "aac"],
  ["saves", "save_as"],
];

const SPELLINGS = Object.entries({
  paralysis: /^paraly[sz][a-z]*$/,
  petrification: /^(?:petrif[a-z]*|turn[a-z]*_to_stone)$/,
  energy_drain: /^(?:level|life)_drain$/,
  double_energy_drain: /^double_(?:level_|life_)?drain$/,
  regeneration: /^regenerates?$/,
  attaches: /^(?:attach(?:ed)?|blood_(?:drain|sucking))$/,
  charming_song: /^(?:charm_)?song$/,
  stench: /^(?:nauseating_stench|stink)$/,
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
  const found = spellings.find((name) => names.includes(name));
  const isDouble = found === "energy_drain" && /\b2\b/.test(text) && names.includes("double_energy_drain");
  const power = isDouble ? "double_energy_drain" : found;
  if (power && power !== spellings[0] && /\d/.test(text)) add(sheet, "notes", `"${text}" is read as ${power}.`);
  return power;
}

const ELEMENTS = "fire cold lightning acid poison";
/** How each defence begins, and the words that may follow. */
const DEFENCES: readonly (readonly [ListKey, RegExp, string])[] = [
  ["immune", /^(?:immun(?:e|ity)|unharmed|unaffected)\b/, `${ELEMENTS} sleep charm hold_person paralysis`],
  ["resists", /^(?:resists|resistan(?:t|ce)|(?:takes )?half damage)\b/, ELEMENTS],
  ["vulnerable", /^(?:vulnerab(?:le|ility)|(?:takes )?double damage)\b/, ELEMENTS],
  ["hit_only_by", /^(?:(?:can )?only (?:be )?(?:hit|harmed|hurt)|(?:hit|harmed|hurt) only)\b/, "silver magic fire"],
];
const FILLER = /\b(?:to|by|from|and|or|weapons?|spells)\b|[^a-z]/g;
const SAME: Readonly<Record<string, string>> = {
  electricity: "lightning",
  hold: "hold_person",
  magical: "magic",
  silvered: "silver",
};

/** Reads `Immune to fire and cold` onto the sheet, but only if every word of it is understood. */
function addDefence(sheet: PrintedSheet, text: string): boolean {
  const typed = text.toLowerCase();
  const [key, start, names] = DEFENCES.find(([, pattern]) => pattern.test(typed)) ?? [];
  if (
    !key ||
    !start ||
    (key !== "hit_only_by" && /weapon|(?:and|or|,) spells|(?:fire|cold|lightning|acid) spells/.test(typed))
  )
    return false;
  const words = typed
    .replace(start, "")
    .replace(FILLER, " ")
    .trim()
    .split(/ +/)
    .map((word) => named(SAME, word) ?? word);
  if (!words.every((word) => names?.split(" ").includes(word))) return false;
  for (const word of words) add(sheet, key, word);
  return true;
}

/** Gives the sheet the power, trait or defence that a special names, or lists the special as not played. */
export function addSpecial(sheet: PrintedSheet, text: string, known: Known): void {
  const [power, trait] = [known.listed, known.traits ?? []].map((names) => findPower(sheet, text, names));
  if (power || trait) add(sheet, power ? "powers" : "traits", (power ?? trait) as string);
  else if (!addDefence(sheet, text)) add(sheet, "not_played", text);
}
