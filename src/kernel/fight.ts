/** What a fight shows to whoever plays or watches it. */

import type { Value } from "../diagnostics/data.js";

export const enum Status {
  Fighting,
  Down,
  Fled,
  Surrendered,
  /** It arrives in a later round. */
  Waiting,
  /** It has not come: its fight was not reached, or its entry's count was rolled lower. */
  Absent,
}

export const STATUS_NAMES = {
  [Status.Fighting]: "fighting",
  [Status.Down]: "down",
  [Status.Fled]: "fled",
  [Status.Surrendered]: "surrendered",
  [Status.Waiting]: "waiting",
  [Status.Absent]: "absent",
} as const;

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
  /** The first side has won one of several fights, and goes on to the next. */
  Cleared,
  /** That next fight is set up, and its first round is about to begin. */
  Begun,
  FightOver,
}

export const NEITHER_SIDE = -1;

/** At least 0. The mask is `Math.max` without a branch, which the processor could not predict. */
export function hpLeft({ hp }: { readonly hp: number }): number {
  return hp & ~(hp >> 31);
}

/** Whether it is in the fight, or on its way there. */
export function isIn({ status }: { readonly status: Status }): boolean {
  return status === Status.Fighting || status === Status.Waiting;
}

export type Facts = Readonly<Record<string, Value | undefined>>;

/** Something that happened, as one line of a replay and as the facts behind that line. */
export interface FightEvent {
  readonly type: string;
  readonly actor?: string;
  readonly text: string;
  /** A roll or a consequence, shown under the choice that led to it. */
  readonly detail: boolean;
  /** Keys are in snake_case: they are printed by `replay --format json`. */
  readonly facts: Facts;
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
