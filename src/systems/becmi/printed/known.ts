/** What the rules know of a printed monster. */

import type { Mapping } from "../../../diagnostics/data.js";
import type { Rules } from "../data/rules.js";
import type { StatBlock } from "../data/stat-block.js";
import { add, type Known, type PrintedSheet } from "./sheet.js";

/** Our traits that go with one attack, and those that a monster has of itself. */
const ON_HIT = ["energy_drain", "double_energy_drain", "attaches"];
const OWN = ["stench", "petrifying_gaze", "charming_song"];
const SPECIALS = [
  "powers",
  "traits",
  "conditions",
  "hit_only_by",
  "immune",
  "resists",
  "always_saves",
  "initiative",
] as const;

/** `Giants, Frost` and `frost_giant` have one spelling in common, and so have `Owl bear` and `owlbear`. */
function spellingsOf(name: string): string[] {
  const words = (
    name
      .toLowerCase()
      .replace(/\(.*?\)|^small_/g, "")
      .match(/\p{L}+/gu) ?? []
  ).map((word) =>
    word
      .replace(/^grey$/, "gray")
      .replace(/(?:ies|ie|y|s)$/, "")
      .replace(/ve$/, "f")
      .replace(/men$/, "man")
      .replace(/specter/, "spectre"),
  );
  return [words.join(""), words.toSorted().join("")];
}

export function knownOf({ powers, traits, bestiary }: Rules): Known {
  // A power with no reach of its own is one that a hit carries.
  const isCarried = (name: string): boolean => {
    const { constant, range, area, aim = "enemy" } = powers[name];
    return !constant && range === undefined && area === undefined && aim === "enemy";
  };
  const names = Object.keys(powers);
  let keys: Map<string, string> | undefined;
  return {
    onHit: [...names.filter(isCarried), ...ON_HIT.filter((name) => name in traits)],
    listed: names.filter((name) => !isCarried(name)),
    traits: OWN.filter((name) => name in traits),
    monster(name): [string, StatBlock] | undefined {
      keys ??= new Map(Object.keys(bestiary).flatMap((key) => spellingsOf(key).map((one) => [one, key] as const)));
      const key = spellingsOf(name).flatMap((spelling) => keys?.get(spelling) ?? [])[0];
      return key === undefined ? undefined : [key, bestiary[key]];
    },
  };
}

/** Print seldom says that a zombie is undead. `Marsh ghoul` and `Skeleton, Giant` are, and `Vampire bat` may not be. */
function noteUndead(sheet: PrintedSheet, name: string, known: Known): void {
  const undeadOf = (word = ""): StatBlock | undefined => {
    const [, monster] = known.monster?.(word) ?? [];
    return monster?.tags?.includes("undead") ? monster : undefined;
  };
  const words = name
    .replace(/\(.*?\)/g, "")
    .split(",")[0]
    .trim()
    .split(" ");
  const [same, like] = [undeadOf(name), undeadOf(words.at(-1))];
  const isSaid = sheet.tags?.includes("undead");
  if (same ?? like) {
    if (!isSaid) add(sheet, "notes", "It is played as undead, by its name.");
    for (const tag of (same ?? like)?.tags ?? []) add(sheet, "tags", tag);
    if (same?.turned_as !== undefined) sheet.turned_as = same.turned_as;
  } else if (!isSaid && name.split(/[\s,]+/).some((word) => /^undead$/i.test(word) || undeadOf(word)))
    add(sheet, "notes", "It is played as living. If it is not, add tags: [undead].");
}

/** Adds what a monster's name says, and lists the specials that the bestiary's of that name has and this has not. */
export function compareWithBestiary(sheet: PrintedSheet, title: string, known: Known, given: Mapping): void {
  const name = title.replaceAll("*", "");
  if (!String(given.tags).includes("undead")) noteUndead(sheet, name, known);
  const [key, monster = {}] = [name, ...name.split(",")].map((part) => known.monster?.(part)).find(Boolean) ?? [];
  if (title.includes("*") && !sheet.hit_only_by && !given.hit_only_by) {
    const { hit_only_by = [] } = monster;
    for (const weapon of hit_only_by) add(sheet, "hit_only_by", weapon);
    if (sheet.hit_only_by)
      add(sheet, "notes", `The star on its name is read as hit_only_by: [${hit_only_by.join(", ")}].`);
    else add(sheet, "not_played", "the star on its name (only special weapons harm it: give it hit_only_by)");
  }
  const lacks = (special: string): boolean => !(special in sheet || special in given);
  const has = (special: string): boolean => "attacks" in given || Boolean(sheet.attacks?.some((one) => special in one));
  const ofAttacks = (monster.attacks ?? []).flatMap((attack) =>
    typeof attack === "object" ? Object.entries(attack) : [],
  );
  const missing = new Set([
    ...SPECIALS.flatMap((special) =>
      monster[special] && lacks(special) ? `${special}: ${[monster[special]].flat().join(", ")}` : [],
    ),
    ...ofAttacks.flatMap(([special, value]) =>
      /^(?:on_hit|hug|swallow)$/.test(special) && !has(special) ? `an attack's ${special}: ${value}` : [],
    ),
  ]);
  if (missing.size > 0) add(sheet, "not_played", `what the bestiary's ${key} also has (${[...missing].join("; ")})`);
}
