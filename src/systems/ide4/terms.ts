/** The chapter's words. Each list is in the order of its enum. */

/** Nearer is less. */
export const enum Distance {
  Clinch,
  Close,
  Long,
  Far,
}
export const DISTANCES = ["clinch", "close", "long", "far"] as const;
export type DistanceName = (typeof DISTANCES)[number];
export const DISTANCE_LETTERS = { к: "clinch", б: "close", д: "long", п: "far" } as const;

export const enum Outcome {
  Tragedy,
  Failure,
  Partial,
  Success,
  Triumph,
}
export const OUTCOMES = ["tragedy", "failure", "partial", "success", "triumph"] as const;

/** The actions that `move` stands for in a list. */
export const MOVES: readonly string[] = ["close_in", "rush", "withdraw"];
export const DEFENCES = ["dodge", "stance", "parry"] as const;

/** What an advantage gives. */
export const enum Bonus {
  None,
  Difficulty,
  Reroll,
  IgnoreDefence,
  Initiative,
}
export const BONUSES = ["none", "difficulty", "reroll", "ignore_defence", "initiative"] as const;

export const TRIGGERS = ["heavy_wound", "leader_lost", "surrounded", "outnumbered", "aim_lost"] as const;

export const enum Difficulty {
  Easiest = 1,
  Hardest = 7,
}

export const D100 = 100;

export const UNARMED = "unarmed";
/** In `with:`, whichever of the weapon in hand, its parts and bare hands promises most. */
export const ANY_METHOD = "any";
/** For `ambush` and `initiator`. No side may have this name. */
export const NO_SIDE = "none";

/** A set of names as bits, each at its place in `all`. */
export function maskOf(names: readonly string[] | undefined, all: readonly string[]): number {
  return all.reduce((mask, name, index) => (names?.includes(name) ? mask | (1 << index) : mask), 0);
}

export function has(mask: number, index: number): boolean {
  return (mask & (1 << index)) !== 0;
}
