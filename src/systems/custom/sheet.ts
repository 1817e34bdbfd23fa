/** A sheet in a game of one's own: its stats. */

import { z } from "zod";
import type { Value } from "../../diagnostics/data.js";
import { type Stat, stat } from "../../kernel/common-rules.js";
import { type Combatant, listEntries, type Setup, type SheetNumber } from "../../kernel/contract.js";
import { dice, whole } from "../../kernel/schemas.js";
import type { Amount } from "../../kernel/setup.js";
import { SHEET_KEYS } from "../../kernel/sheet.js";
import type { Rules } from "./rules.js";

export type Sheet = Combatant & { readonly behind?: number };
export type Field = { readonly distance: Amount };

export const FIELD_SCHEMA: z.ZodObject = z.strictObject({
  distance: dice(0).describe("How far apart the two sides start, as a number or dice."),
});

const BEHIND = whole().describe("How far behind its side's start it stands.").optional();

/** Whether a sheet has this key whatever the game's stats are. */
export function isFixedKey(name: string): boolean {
  return Object.hasOwn(SHEET_KEYS, name) || name === "policy" || name === "behind";
}

export function sheetKeys({ stats }: Rules): z.ZodRawShape {
  const own = Object.keys(stats).filter((name) => !isFixedKey(name));
  return { ...Object.fromEntries(own.map((name) => [name, STAT])), behind: BEHIND };
}

const STAT = stat().describe("One of the game's `stats`.").optional();

/** The game's defaults, then what these traits set, and then the sheet's own. */
export function statsOf(
  sheet: Sheet,
  rules: Rules,
  order: readonly string[] = Object.keys(rules.traits),
): Record<string, Stat> {
  const held = order.filter((name) => rules.traits[name]?.everyone || sheet.traits?.includes(name));
  const own = Object.entries(sheet).filter(
    ([key]) => Object.hasOwn(rules.stats, key) && (key === "hp" || !isFixedKey(key)),
  );
  return Object.fromEntries(
    [rules.stats, ...held.map((name) => rules.traits[name]?.stats ?? {})].flatMap(Object.entries).concat(own),
  );
}

export function completeSheet(sheet: Sheet, rules: Rules): Record<string, Value | undefined> {
  return { ...statsOf(sheet, rules), behind: 0, traits: [], ...sheet } as Record<string, Value | undefined>;
}

/** A tenth of a stat is a natural step: 1 for a modifier, and 5 for a percentage. */
export function sheetNumbers(setup: Setup<Rules, Field, Sheet>, entry: number): SheetNumber[] {
  return Object.entries(statsOf(listEntries(setup)[entry].sheet, setup.rules)).flatMap(([path, value]) => {
    if (typeof value !== "number") return [];
    return { path, value, step: Number.isInteger(value) ? (Math.abs(value) >= 30 ? 5 : 1) : 0.1 };
  });
}
