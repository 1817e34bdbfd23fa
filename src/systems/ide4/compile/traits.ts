import { nearestName, unknownName } from "../../../diagnostics/names.js";
import type { Complain, Listed } from "../../../kernel/contract.js";
import { ATTRIBUTES, SKILLS } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { type Sheet, traitsInChecks } from "../data/sheet.js";

export const TRAIT_KINDS = ["attributes", "skills"] as const;
export type TraitKind = (typeof TRAIT_KINDS)[number];

const OURS: Record<TraitKind, readonly string[]> = { attributes: ATTRIBUTES, skills: SKILLS };
const NOUNS = { attributes: "attribute", skills: "skill" };

function onSheets(entries: readonly Listed<Sheet>[], kind: TraitKind): string[] {
  return entries.flatMap(({ sheet }) => Object.keys(sheet[kind] ?? {}));
}

/** Every attribute or skill that anything here names. */
export function allTraits(rules: Rules, entries: readonly Listed<Sheet>[], kind: TraitKind): Set<string> {
  return new Set([...OURS[kind], ...traitsInChecks(rules, kind), ...onSheets(entries, kind)]);
}

/**
 * A designer may invent attributes and skills, so a misspelling shows only as a name that is never met again:
 * one on a sheet that no rule reads, or one in a check that is on no sheet and is close to a known one.
 */
export function checkTraits(
  rules: Rules,
  entries: readonly Listed<Sheet>[],
  inFormula: ReadonlySet<string>,
  complain: Complain,
): void {
  for (const kind of TRAIT_KINDS) {
    const other = kind === "skills" ? "attributes" : "skills";
    const read = new Set([...OURS[kind], ...traitsInChecks(rules, kind)]);
    const given = new Set([...OURS[kind], ...onSheets(entries, kind)]);
    const misplaced = (name: string): string | undefined =>
      OURS[other].includes(name) ? `"${name}" belongs under ${other}, not ${kind}.` : undefined;
    for (const { sheet, path } of entries) {
      for (const name of Object.keys(sheet[kind] ?? {})) {
        if (read.has(name) || inFormula.has(`${kind}.${name}`)) continue;
        const hint = nearestName(name, read) ? "" : " One of your own must be named in a check or the damage formula.";
        complain([...path, kind, name], misplaced(name) ?? unknownName(NOUNS[kind], name, read) + hint);
      }
    }
    for (const [check, rule] of Object.entries(rules.checks)) {
      for (const [index, name] of (rule[kind] ?? []).entries()) {
        if (given.has(name) || !(misplaced(name) ?? nearestName(name, OURS[kind]))) continue;
        const unknown = `${unknownName(NOUNS[kind], name, OURS[kind])} If it is your own, give it to a combatant.`;
        complain(["rules", "checks", check, kind, index], misplaced(name) ?? unknown);
      }
    }
  }
}
