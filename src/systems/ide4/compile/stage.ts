import { foldKeyword, unknownName } from "../../../diagnostics/names.js";
import type { Complain, Listed } from "../../../kernel/contract.js";
import type { Ide4Setup, Sheet } from "../data/sheet.js";
import { DISTANCES, type Distance, NO_SIDE } from "../terms.js";

export const NEITHER_SIDE = -1;

/** The scenario's own keys, with every name resolved. */
export interface Stage {
  readonly initiator: number;
  readonly ambusher: number;
  readonly coverNearby: boolean;
  readonly quick: boolean;
  /** Where the members of two opposing entries start. */
  distance(first: number, second: number): Distance;
}

function readSide(setup: Ide4Setup, key: "initiator" | "ambush", complain: Complain): number {
  const typed = setup.field[key];
  const names = setup.sides.map((side) => side.name);
  const side = names.indexOf(typed);
  if (side < 0 && foldKeyword(typed) !== NO_SIDE)
    complain(["field", key], unknownName("side", typed, [...names, NO_SIDE]));
  return side;
}

export function compileStage(setup: Ide4Setup, entries: readonly Listed<Sheet>[], complain: Complain): Stage {
  const { field } = setup;
  const numbers = new Map(entries.map(({ sheet }, entry) => [sheet.name, entry]));
  const keyOf = (a: number, b: number): number => Math.min(a, b) * entries.length + Math.max(a, b);
  const pairs = new Map<number, Distance>();
  for (const [index, { between, at }] of field.distances.entries()) {
    const path = ["field", "distances", index, "between"];
    const [a, b] = between.map((name, which) => {
      if (!numbers.has(name)) complain([...path, which], unknownName("combatant", name, numbers.keys()));
      return numbers.get(name);
    });
    if (a === undefined || b === undefined) continue;
    if (entries[a].side === entries[b].side) complain(path, "these are on one side. Only enemies have a distance.");
    else if (pairs.has(keyOf(a, b))) complain(path, "this pair has been given a distance already.");
    pairs.set(keyOf(a, b), DISTANCES.indexOf(at));
  }
  const usual = DISTANCES.indexOf(field.distance);
  return {
    initiator: readSide(setup, "initiator", complain),
    ambusher: readSide(setup, "ambush", complain),
    coverNearby: field.cover_nearby,
    quick: field.mode === "quick",
    distance: (first, second) => pairs.get(keyOf(first, second)) ?? usual,
  };
}
