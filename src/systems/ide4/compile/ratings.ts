import { nearestName, unknownName } from "../../../diagnostics/names.js";
import { reusing } from "../../../diagnostics/reuse.js";
import type { Listed } from "../../../kernel/contract.js";
import type { SheetValue } from "../../../kernel/names.js";
import type { Lookup } from "../../../language/lookup.js";
import { ATTRIBUTES, SKILLS } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { attributeOf, namedInChecks, type Sheet, skillOf } from "../data/sheet.js";
import type { Context } from "./rulebook.js";

export const RATED = ["attributes", "skills"] as const;
export type Rated = (typeof RATED)[number];

const OURS: Record<Rated, readonly string[]> = { attributes: ATTRIBUTES, skills: SKILLS };
const NOUNS = { attributes: "attribute", skills: "skill" };

function onSheets(entries: readonly Listed<Sheet>[], kind: Rated): string[] {
  return entries.flatMap(({ sheet }) => Object.keys(sheet[kind] ?? {}));
}

/** Every attribute or skill that anything here names. */
export function allRatings(rules: Rules, entries: readonly Listed<Sheet>[], kind: Rated): Set<string> {
  return new Set([...OURS[kind], ...namedInChecks(rules, kind), ...onSheets(entries, kind)]);
}

/**
 * A designer may invent attributes and skills, so a misspelling shows only as a name that is never met again:
 * one on a sheet that no rule reads, or one in a check that is on no sheet and is close to a known one.
 */
export function checkRatings(context: Context, inFormulas: ReadonlySet<string>): void {
  const { rules, entries, complain } = context;
  for (const kind of RATED) {
    const other = kind === "skills" ? "attributes" : "skills";
    const read = new Set([...OURS[kind], ...namedInChecks(rules, kind)]);
    const given = new Set([...OURS[kind], ...onSheets(entries, kind)]);
    const misplaced = (name: string): string | undefined =>
      OURS[other].includes(name) ? `"${name}" belongs under ${other}, not ${kind}.` : undefined;
    for (const { sheet, path } of entries) {
      for (const name of Object.keys(sheet[kind] ?? {})) {
        if (read.has(name) || inFormulas.has(name) || inFormulas.has(`${kind}.${name}`)) continue;
        const hint = nearestName(name, read) ? "" : " One of your own must be named in a check or a formula.";
        complain([...path, kind, name], misplaced(name) ?? unknownName(NOUNS[kind], name, read) + hint);
      }
    }
    if (context.areShipped("checks")) continue;
    for (const [check, rule] of Object.entries(rules.checks)) {
      for (const [index, name] of (rule[kind] ?? []).entries()) {
        if (given.has(name) || !(misplaced(name) ?? nearestName(name, OURS[kind]))) continue;
        const unknown = `${unknownName(NOUNS[kind], name, OURS[kind])} If it is your own, give it to a combatant.`;
        complain(["rules", "checks", check, kind, index], misplaced(name) ?? unknown);
      }
    }
  }
}

/** By each name that a formula may use. A bare name that is both an attribute and a skill is the attribute. */
const ratingsByName = reusing((checks: Rules["checks"], ...invented: string[]) => {
  const ratings = new Map<string, readonly [kind: Rated, name: string]>();
  for (const kind of RATED.toReversed()) {
    const names = new Set([
      ...OURS[kind],
      ...namedInChecks({ checks }, kind),
      ...JSON.parse(invented[RATED.indexOf(kind)]),
    ]);
    for (const name of names) {
      ratings.set(name, [kind, name]);
      if (!names.has(`${kind}.${name}`)) ratings.set(`${kind}.${name}`, [kind, name]);
    }
  }
  return ratings;
});

export function sheetValues(rules: Rules, entries: readonly Listed<Sheet>[]): Lookup<SheetValue> {
  const invented = (kind: Rated): string =>
    JSON.stringify([...new Set(onSheets(entries, kind))].filter((name) => !OURS[kind].includes(name)));
  const ratings = ratingsByName(rules.checks, ...RATED.map(invented));
  const get = (typed: string): SheetValue | undefined => {
    if (typed === "armour")
      return { meaning: "Its armour.", of: (entry) => entries[entry].sheet.armour ?? rules.defaults.armour };
    const [kind, name] = ratings.get(typed) ?? [];
    if (kind === undefined || name === undefined) return undefined;
    const read = kind === "skills" ? skillOf : attributeOf;
    return { meaning: `Its ${NOUNS[kind]}.`, of: (entry) => read(entries[entry].sheet, name, rules) };
  };
  return { get, has: (name) => name === "armour" || ratings.has(name), keys: () => [...ratings.keys(), "armour"] };
}
