import type { DataPath } from "../diagnostics/data.js";
import { type Combatant, listEntries } from "../kernel/contract.js";
import type { MetricInfo } from "../metrics/metric.js";
import type { Roster, Scenario } from "./scenario.js";

/** The names of the two sides in every fight of a roster. */
const PAIRING_SIDES = ["row", "column"] as const;

/** A metric, or a family of them, that a baseline guards. */
export interface Watched {
  readonly metric: string;
  readonly tolerance?: number;
}

/** What a file describes, and an experiment is about. */
export type Subject = (Scenario | Roster) & { readonly baseline?: readonly (string | Watched)[] };

export function isRoster(subject: Scenario | Roster): subject is Roster {
  return "combatants" in subject;
}

export interface ListedSheet {
  readonly sheet: Combatant;
  /** Where it lies in its Scenario or Roster. */
  readonly path: DataPath;
}

export function sheetsOf(subject: Scenario | Roster): readonly ListedSheet[] {
  if (!isRoster(subject)) return listEntries(subject);
  return subject.combatants.map((sheet, index) => ({ sheet, path: ["combatants", index] }));
}

/** Each sheet with the start of its paths: `sides.spear.Spearman`, or `roster.Spearman`. */
export function ownersOf(subject: Subject): { sheet: Combatant; path: string }[] {
  if (isRoster(subject)) return subject.combatants.map((sheet) => ({ sheet, path: `roster.${sheet.name}` }));
  return subject.sides.flatMap(({ name, combatants }) =>
    combatants.map((sheet) => ({ sheet, path: `sides.${name}.${sheet.name}` })),
  );
}

/** Each pair has dice of its own, so that a build's results against the others are independent and their errors add. */
function seedOfPair(seed: number, names: readonly string[]): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (const letter of JSON.stringify([seed, ...names.toSorted()])) {
    low = Math.imul(low ^ (letter.codePointAt(0) ?? 0), 0x01000193);
    high = Math.imul(high ^ low ^ (low >>> 15), 0x2c1b3c6d);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The fight of two of a roster's combatants, by their numbers. Against itself, a combatant meets a renamed copy. */
export function pair({ combatants, baseline: _, ...shared }: Roster & Subject, row: number, column: number): Scenario {
  const [first, second] = [combatants[row], combatants[column]];
  const rival = row === column ? { ...second, name: `${second.name} (mirror)` } : second;
  return {
    ...shared,
    expect: [],
    seed: seedOfPair(shared.seed, [first.name, second.name]),
    name: `${first.name} vs ${rival.name}`,
    sides: [
      { name: PAIRING_SIDES[0], combatants: [first] },
      { name: PAIRING_SIDES[1], combatants: [rival] },
    ],
  };
}

/** The fewest pairs that hold every combatant: each build meets its neighbour. */
export function neighbours({ combatants: { length } }: Roster): [row: number, column: number][] {
  return Array.from({ length: Math.ceil(length / 2) }, (_, index) => [2 * index, (2 * index + 1) % length]);
}

/** A score is a share of fights won, with a draw or a timeout as half a win. */
export function rosterMetrics({ combatants }: Roster): MetricInfo[] {
  const scores = combatants.map(
    ({ name }): MetricInfo => ({
      name: `score.${name}`,
      family: "score",
      label: `${name}: mean score`,
      unit: "share",
      combatant: name,
    }),
  );
  return [
    ...scores,
    { name: "spread", family: "spread", label: "Highest score less the lowest", unit: "share" },
    { name: "worst_matchup", family: "worst_matchup", label: "Highest score in any pair", unit: "share" },
  ];
}
