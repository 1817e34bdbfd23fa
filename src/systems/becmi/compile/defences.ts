/** What cannot harm a combatant, or harms it less or more. */

import { unknownName } from "../../../diagnostics/names.js";
import { isSlipOf } from "../../../diagnostics/words.js";
import type { Scale } from "../../../language/vocabulary.js";
import { named } from "../data/common.js";
import type { Stats } from "./stats.js";

export interface Defences {
  /** By kind: the share of such damage that it takes, and whether it always saves against it. */
  readonly takes: readonly number[];
  readonly alwaysSaves: readonly boolean[];
  /** The conditions, spells and powers that do nothing to it. */
  readonly immunities: ReadonlySet<string>;
}

const KEYS = ["immune", "resists", "vulnerable", "always_saves", "hit_only_by"] as const;

/** A library's monster may guard against a kind that nothing here deals, so only a plain slip is refused. */
function checkNames({ sheet, rules, fault }: Stats, kinds: readonly string[], warn: (message: string) => void): void {
  for (const key of KEYS.filter((one) => sheet[one])) {
    const others = key === "immune" ? [rules.conditions, rules.spellbook, rules.powers].flatMap(Object.keys) : [];
    const known = [...(key === "hit_only_by" ? ["silver"] : []), ...kinds, ...others];
    for (const [index, name] of sheet[key]?.entries() ?? []) {
      if (known.includes(name)) continue;
      const message = unknownName(key === "immune" ? "kind of damage or condition" : "kind of damage", name, known);
      if (known.some((other) => isSlipOf(name, other))) fault(key, message, index);
      else warn(`${sheet.name}'s ${key} has a name that does nothing here: ${message}`);
    }
  }
}

export function defencesOf(stats: Stats, { words }: Scale, warn: (message: string) => void): Defences {
  const { sheet, rules } = stats;
  const { immune = [], resists = [], vulnerable = [], always_saves = [] } = sheet;
  const kinds = [...words.keys()];
  checkNames(stats, kinds, warn);
  // To be immune to sleep is to be immune to being asleep, whatever brings that.
  const brought = immune.flatMap((name) =>
    ((named(rules.spellbook, name) ?? named(rules.powers, name))?.effects ?? []).flatMap(
      ({ condition }) => condition ?? [],
    ),
  );
  const shareOf = (kind: string): number => (resists.includes(kind) ? 0.5 : 1) * (vulnerable.includes(kind) ? 2 : 1);
  return {
    takes: kinds.map((kind) => (immune.includes(kind) ? 0 : shareOf(kind))),
    alwaysSaves: kinds.map((kind) => always_saves.includes(kind)),
    immunities: new Set([...immune, ...brought]),
  };
}
