import type { Warning } from "../kernel/contract.js";
import type { PolicyEntry } from "../kernel/policy-entry.js";
import type { Figure } from "../stats/figure.js";

/** One round of a curve, over those who are then still in the fight. */
export interface CurvePoint {
  readonly mean: number;
  readonly p10: number;
  readonly p90: number;
  /** How many members those were, over all trials. In an exact result, how many are expected in one fight. */
  readonly n: number;
}

/** The shares of all trials that ended in one round. */
export interface RoundEndings {
  readonly round: number;
  /** For the first side and the second. */
  readonly wins: readonly [number, number];
  readonly draws: number;
  readonly timeouts: number;
}

export type { Warning };

export interface CombatantResult {
  readonly name: string;
  readonly side: string;
  /** The most that it can have, if it is rolled. */
  readonly count: number;
  readonly preset: string | null;
  /** Its priority list, with how often in a fight one member took each entry. */
  readonly policy: readonly { readonly entry: PolicyEntry; readonly per_fight: number }[];
}

/** Trial numbers for `replay`. Each is the lowest of its kind. */
export interface NotableTrials {
  readonly shortest: number;
  readonly longest: number;
  /** For each side, a win as long as its median win; null if it never won. */
  readonly typical_wins: readonly [number | null, number | null];
}

/** What `run --format json` prints. Nothing in it varies between identical runs. */
export interface RunResult {
  readonly format: 1;
  readonly scenario: string;
  readonly system: string;
  /** Both are null in an exact result. */
  readonly seed: number | null;
  readonly trials: number | null;
  readonly exact: boolean;
  readonly sides: readonly [string, string];
  readonly metrics: Readonly<Record<string, Figure>>;
  /** By curve (`hp`, and the system's own), then by combatant. Item 0 is the start. It ends when nobody is left. */
  readonly curves: Readonly<Record<string, Readonly<Record<string, readonly CurvePoint[]>>>>;
  /** Only rounds in which some fight ended. */
  readonly endings: readonly RoundEndings[];
  /** In listed order. */
  readonly combatants: readonly CombatantResult[];
  readonly notable_trials: NotableTrials | null;
  /** The ledger paths and procedure ids on which the result rests, whatever their mark. */
  readonly rules_used: readonly string[];
  readonly warnings: readonly Warning[];
}
