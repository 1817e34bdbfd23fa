import type { Value } from "../diagnostics/data.js";

export const enum Status {
  Fighting,
  Down,
  Fled,
  Surrendered,
}

/** A side's win has the side's own index. */
export const enum Ending {
  FirstSide,
  SecondSide,
  Draw,
  Timeout,
}

export const enum Progress {
  Playing,
  RoundOver,
  FightOver,
}

/** One body in the fight. An entry with a `count` has that many. */
export interface Member {
  readonly name: string;
  readonly entry: number;
  readonly side: 0 | 1;
  /** A whole number, never above `maxHp`. It may be negative. */
  readonly hp: number;
  readonly maxHp: number;
  readonly status: Status;
}

/** At least 0. The mask is `Math.max` without a branch, which the processor could not predict. */
export function hpLeft({ hp }: Member): number {
  return hp & ~(hp >> 31);
}

/** Something that happened, as one line of a replay and as the facts behind that line. */
export interface FightEvent {
  readonly type: string;
  readonly actor?: string;
  readonly text: string;
  /** A roll or a consequence, shown under the choice that led to it. */
  readonly detail: boolean;
  /** Keys are in snake_case: they are printed by `replay --format json`. */
  readonly facts: Readonly<Record<string, Value | undefined>>;
}

export type Observer = (event: FightEvent) => void;

/** Where everyone stands, for a picture. Members are given by index. */
export interface Layout {
  /** Opposing pairs who are both in the fight. `share` runs from 0, touching, to 1, the farthest on this field. */
  readonly distances: readonly {
    readonly between: readonly [number, number];
    readonly label: string;
    readonly share: number;
  }[];
  /** For each member, words such as "prone", "holding" or its weapon. */
  readonly notes: readonly (readonly string[])[];
}

/**
 * One fight, played a step at a time and reused for trial after trial. Whoever drives it owns the round number:
 * it is 1 at `start`, goes up after each `RoundOver`, and ends the fight as a timeout at `maxRounds`.
 * Its counters are complete once it has ended. One that has been loaded has them complete after every step.
 */
export interface Fight {
  /** In the order of the entries. The list and its objects last as long as the fight does. */
  readonly members: readonly Member[];
  round: number;
  /** Valid once `step` has said `FightOver`. Never `Timeout`. */
  readonly ending: Ending;
  /** The side that acted first in round 1, or -1 after a tie. A statistic: it is not saved. */
  readonly firstMover: number;
  /** Sets up all the state of a new trial, so that nothing survives from the last. */
  start(): void;
  /** Plays one turn or one member's act: little enough for the exact solver to walk all its branches. */
  step(): Progress;
  /** The system's gauge of this index, as a whole number from 0 to its limit. */
  gauge(index: number, member: Member): number;
  /**
   * All that bears on the rest of the fight, as whole numbers, and no more: the fewer states, the larger a fight can
   * be solved. Counters and the round number stay out. With `merged`, as the solver asks, states that differ only in
   * which member of an entry is which may come out the same.
   */
  save(merged?: boolean): number[];
  /** Restores a saved state, including each member's hp, status and gauges, into this or another fight of the Game. */
  load(state: readonly number[]): void;
  layout(): Layout;
}
