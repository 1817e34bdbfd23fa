/** What the rest of the program knows of a game. */

import type { z } from "zod";
import type { Chance } from "../chance/chance.js";
import type { Mapping, Value } from "../diagnostics/data.js";
import type { Complain } from "../diagnostics/problem.js";
import type { Counts, Scoreboard } from "./counts.js";
import type { Observer } from "./fight.js";
import type { Procedure, RuleData } from "./ledger.js";
import type { Fight } from "./model.js";
import type { PolicyEntry } from "./policy-entry.js";
import type { Combatant, Setup } from "./setup.js";

export type { Complain } from "../diagnostics/problem.js";
export { type Combatant, countMembers, type Listed, listEntries, type Setup, type Side, sideNames } from "./setup.js";

/** A metric's value in a finished run; 0 where it is undefined. */
export type Observed = (metric: string) => number;

/** A value besides hp that is drawn round by round, such as stamina. */
export interface Gauge {
  readonly name: string;
  readonly label: string;
}

export interface GameEntry {
  /** The most hp that a member can have. */
  readonly hpLimit: number;
  /** The least and the most that each gauge can show. */
  readonly gaugeRanges: readonly { readonly min: number; readonly max: number }[];
  /** The priority list that it plays, and the preset that this came from, if any. */
  readonly policy: readonly PolicyEntry[];
  readonly preset?: string;
}

export interface Warning {
  /**
   * `input`: a value that is played as typed, but is unlikely to be what was meant, or does nothing where it stands.
   * `not_played`: something that a monster has in print, and not here.
   */
  readonly kind: "never_fired" | "never_attacked" | "timeouts" | "idle_trait" | "input" | "not_played";
  readonly combatant?: string;
  /** What was seen, and its likely cause. */
  readonly message: string;
}

/** Something odd about a run, for which a system can name the likely cause. */
export type Symptom =
  | { readonly kind: "never_fired"; readonly entry: number; readonly line: number }
  | { readonly kind: "never_attacked"; readonly entry: number }
  | { readonly kind: "timeouts" };

/** What a search may build one combatant's priority list from. */
export interface Repertoire {
  /** Each action, with each set of options, that this combatant could ever take. None has a `when`. */
  readonly moves: readonly PolicyEntry[];
  readonly conditions: readonly string[];
}

/** What a game can say of a finished run. */
export interface Advice {
  /** The rule paths (or prefixes of paths) and procedure ids on which this run's result rests. */
  rulesUsed(): readonly string[];
  /** One sentence, if the system knows better than the general causes. */
  likelyCause(symptom: Symptom): string | undefined;
}

/** A name that formulas or steps can use, for the manual and for completion. */
export interface KnownName {
  readonly name: string;
  readonly kind: "value" | "function" | "step" | "event" | "event_value";
  readonly meaning: string;
  /** Whether a step can change it. */
  readonly changes?: boolean;
  /** The words that it is compared with, or takes in its brackets. */
  readonly words?: readonly string[];
  /** The events that have this value. */
  readonly events?: readonly string[];
}

/** A Setup with all worked out that can be before a die is rolled. */
export interface Game {
  readonly entries: readonly GameEntry[];
  /** All rounds after this one play alike. Infinity if none do. */
  readonly lastSpecialRound: number;
  /** The side whose risk of losing members matters more than who wins, if the game has such a side. */
  readonly party?: 0 | 1;
  /** What can be seen to be odd before any fight is played. */
  warnings(): readonly Warning[];
  /** The designer's traits that someone has and that have steps, each with the name of one who has it. */
  readonly heldTraits: ReadonlyMap<string, string>;
  /** The members of one that `isWatched` note which of their fields are used, which takes a little longer. */
  createFight(chance: Chance, counts: Counts, observer?: Observer, isWatched?: boolean): Fight;
  advise(observed: Observed): Advice;
  repertoire(entry: number): Repertoire;
  names(): readonly KnownName[];
}

/** A number on a sheet that is worth moving, and a natural step for it: 5 for a skill, 1 for armour. */
export interface SheetNumber {
  readonly path: string;
  readonly value: number;
  readonly step: number;
}

export interface Preset {
  readonly description: string;
  readonly policy: readonly PolicyEntry[];
}

/** One key of a sheet, before any schema has read it. */
export interface TypedKey {
  readonly typed: string;
  /** Its usual spelling, if the sheet has such a key. */
  readonly key: string | undefined;
  /** With every scalar still as text. */
  readonly value: Value;
  isValid(): boolean;
}

/** The sheet's own keys that some typed ones stand for, or what is wrong with one of them. */
export type PrintedKeys =
  | { readonly sheet: Mapping; readonly taken: readonly string[] }
  | { readonly typed: string; readonly message: string; readonly offset?: number };

/** One row of a table, or one stat line of a text. */
export interface PrintedEntry {
  readonly name: string;
  readonly line: number;
  readonly row?: number;
  /** Gives a sheet or a problem. Most rows of a large table are never asked for. */
  read(): { readonly sheet?: Mapping; readonly problem?: { readonly message: string; readonly offset: number } };
}

/** Reads combatants as a game's books print them. */
export interface Printed {
  /** Undefined if none of the keys is as print has it. */
  readKeys(keys: readonly TypedKey[]): PrintedKeys | undefined;
  /** Throws an `InputError` only if a table has no header. */
  readFile(text: string, isTable: boolean): Promise<readonly PrintedEntry[]>;
  /** Finds the printed words that YAML takes for a comment. */
  readonly comment: RegExp;
  /** Keys that say one thing in two ways, so that each replaces an inherited other. */
  readonly rivals: readonly (readonly string[])[];
}

/** One game. Schemas hold no defaults and no transforms, so that what they accept is what a Setup holds. */
export interface RuleSystem<Rules = Mapping, Field = Mapping, Sheet extends Combatant = Combatant> {
  readonly id: string;
  readonly title: string;
  /** One sentence, shown with every result, on what is assumed and not in the book. */
  readonly caveat: string;
  readonly rules: RuleData<Rules>;
  readonly procedures: readonly Procedure[];
  readonly fieldSchema: z.ZodObject;
  readonly fieldDefaults: Field;
  /** Every key but `name` is optional, since `from` may supply it. */
  readonly sheetSchema: z.ZodObject;
  readonly actions: readonly string[];
  /** What each action does, in words. */
  readonly actionMeanings: Readonly<Record<string, string>>;
  readonly presets: Readonly<Record<string, Preset>>;
  readonly gauges: readonly Gauge[];
  /** The commented scenario that `init` writes. */
  readonly starter: string;
  readonly printed?: Printed;
  /** The game with the actions, presets, curves and stats that these rules add. */
  withRules(rules: Rules): RuleSystem<Rules, Field, Sheet>;
  /** The names that `from` may take besides those of a library. */
  bestiary(rules: Rules): readonly string[];
  /** The sheet as it is played: with the bestiary's values, the tables' and the defaults filled in. */
  completeSheet(sheet: Sheet, rules: Rules): Readonly<Record<string, Value | undefined>>;
  sheetNumbers(setup: Setup<Rules, Field, Sheet>, entry: number): readonly SheetNumber[];
  repertoire(setup: Setup<Rules, Field, Sheet>, entry: number): Repertoire;
  /** Goes on after a complaint, to find the rest, and never throws on bad input. Such a Game is not played. */
  compile(setup: Setup<Rules, Field, Sheet>, scoreboard: Scoreboard, complain: Complain): Game;
}
