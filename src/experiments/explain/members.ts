import { isMapping, type Mapping, valueAt } from "../../diagnostics/data.js";
import type { Combatant } from "../../kernel/contract.js";
import { playedSheet } from "../../scenario/paths.js";
import type { Scenario } from "../../scenario/scenario.js";

/** A member of the first side and its match on the second. One without a match has only its own place. */
export type Slot = readonly [Combatant | undefined, Combatant | undefined];

/** The way to one value of a sheet: `["armour"]`, `["skills", "melee"]`. */
export type Key = readonly string[];

/** Sheets that share less of their keys than this are of different kinds, as a character's and a monster's are. */
const ALIKE = 0.7;

function defined(sheet: Mapping): Mapping {
  return Object.fromEntries(Object.entries(sheet).filter(([, value]) => value !== undefined));
}

function keysOf(sheet: Mapping): Key[] {
  return Object.entries(defined(sheet)).flatMap(([key, value]) => {
    if (key === "name") return [];
    return isMapping(value) ? Object.keys(value).map((inner) => [key, inner]) : [[key]];
  });
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The keys that either sheet writes, and under which the two are played differently. */
export function differingKeys(scenario: Scenario, a: Combatant, b: Combatant): Key[] {
  const played = [a, b].map((sheet) => playedSheet(scenario, sheet));
  const keys = new Map([...keysOf(a), ...keysOf(b)].map((key) => [JSON.stringify(key), key]));
  return [...keys.values()].filter((key) => !isSame(valueAt(played[0], key), valueAt(played[1], key)));
}

export function isOfOneKind(scenario: Scenario, a: Combatant, b: Combatant): boolean {
  const [first, second] = [a, b].map((sheet) => Object.keys(defined(playedSheet(scenario, sheet))));
  return first.filter((key) => second.includes(key)).length >= ALIKE * new Set([...first, ...second]).size;
}

/** With all that a bestiary or a table gives it written out, so that each of those values can be changed alone. */
export function writtenOut(scenario: Scenario, sheet: Combatant): Combatant {
  return defined({ ...playedSheet(scenario, sheet), from: undefined }) as Combatant;
}

/**
 * The fight with the values written out that one of two matched sheets gives, and the other takes from a trait. Without
 * that trait, the second would otherwise fall back on a value that neither has.
 */
export function withTraitValues(scenario: Scenario): Scenario {
  const slots = matchMembers(scenario).filter(([a, b]) => a && b && (a.traits || b.traits));
  if (slots.length === 0) return scenario;
  return mapSheets(scenario, (sheet, side) => {
    const match = slots.find((slot) => slot[side] === sheet)?.[1 - side] ?? {};
    const played = playedSheet(scenario, sheet);
    const keys = Object.keys(match).filter((key) => key !== "policy" && typeof played[key] !== "object");
    return { ...defined(Object.fromEntries(keys.map((key) => [key, played[key]]))), ...sheet };
  });
}

export function mapSheets(scenario: Scenario, change: (sheet: Combatant, side: number) => Combatant): Scenario {
  const [a, b] = scenario.sides.map((side, index) => ({
    ...side,
    combatants: side.combatants.map((sheet) => change(sheet, index)),
  }));
  return { ...scenario, sides: [a, b] };
}

/** Two lone entries always match. Among more, the most alike are matched first, and only with their own kind. */
export function matchMembers(scenario: Scenario): Slot[] {
  const [first, second] = scenario.sides.map(({ combatants }) => combatants);
  if (first.length === 1 && second.length === 1) return [[first[0], second[0]]];
  const couples = first
    .flatMap((a, row) => second.map((b, column) => ({ a, b, apart: Math.abs(row - column) })))
    .filter(({ a, b }) => isOfOneKind(scenario, a, b))
    .map((couple) => ({ ...couple, differences: differingKeys(scenario, couple.a, couple.b).length }))
    .sort((x, y) => x.differences - y.differences || x.apart - y.apart);
  const matches = new Map<Combatant, Combatant>();
  for (const { a, b } of couples) if (!matches.has(a) && !matches.has(b)) matches.set(a, b).set(b, a);
  return [
    ...first.map((a): Slot => [a, matches.get(a)]),
    ...second.filter((b) => !matches.has(b)).map((b): Slot => [undefined, b]),
  ];
}
