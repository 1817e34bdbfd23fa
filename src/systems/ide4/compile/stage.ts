import { foldKeyword, unknownName } from "../../../diagnostics/names.js";
import type { StageKeys } from "../../../kernel/compilation.js";
import type { Stage as KernelStage } from "../../../kernel/model.js";
import { merge } from "../../../kernel/state.js";
import type { Field } from "../data/sheet.js";
import { DISTANCES, type Distance, NO_SIDE } from "../terms.js";
import type { Context } from "./rulebook.js";

/** One fight's own keys, with every name resolved. */
export interface Stage extends KernelStage {
  readonly initiator: number;
  readonly ambusher: number;
  readonly coverNearby: boolean;
  readonly wayOut: boolean;
  readonly quick: boolean;
  /** Where the members of two opposing entries start. */
  startOf(first: number, second: number): Distance;
}

export function compileStage({ field, stage, pathOf }: StageKeys<Field>, { entries, setup, complain }: Context): Stage {
  const sideAt = (key: "initiator" | "ambush"): number => {
    const names = setup.sides.map((side) => side.name);
    const side = names.indexOf(field[key]);
    if (side < 0 && foldKeyword(field[key]) !== NO_SIDE)
      complain(pathOf(key), unknownName("side", field[key], [...names, NO_SIDE]));
    return side;
  };
  const numbers = new Map(entries.map(({ sheet }, entry) => [sheet.name, entry]));
  const keyOf = (a: number, b: number): number => Math.min(a, b) * entries.length + Math.max(a, b);
  const pairs = new Map<number, Distance>();
  for (const [index, { between, at }] of field.distances.entries()) {
    const path = [...pathOf("distances"), index, "between"];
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
  return merge(stage, {
    initiator: sideAt("initiator"),
    ambusher: sideAt("ambush"),
    coverNearby: field.cover_nearby,
    wayOut: field.escape_path,
    quick: field.mode === "quick",
    startOf: (first: number, second: number) => (pairs.size > 0 ? pairs.get(keyOf(first, second)) : undefined) ?? usual,
  });
}
