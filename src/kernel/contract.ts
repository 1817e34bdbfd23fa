import type { z } from "zod";
import type { Chance } from "../chance/chance.js";
import type { DataPath, Mapping, Value } from "../diagnostics/data.js";
import type { Counters, Scoreboard } from "./counts.js";
import type { Fight, Observer } from "./fight.js";
import type { Procedure, RuleData } from "./ledger.js";
import type { Policy, PolicyEntry } from "./policy-entry.js";

/** What every system's sheet has. */
export type Combatant = {
  readonly name: string;
  readonly count?: number;
  /** By the time a system sees it, this can only name an entry of its bestiary. */
  readonly from?: string;
  readonly target?: string;
  readonly policy?: Policy;
};

export interface Side<Sheet extends Combatant = Combatant> {
  readonly name: string;
  readonly combatants: readonly Sheet[];
}

/** A validated fight, as plain data. Its entries are numbered from 0 in listed order, the first side's first. */
export interface Setup<Rules = Mapping, Field = Mapping, Sheet extends Combatant = Combatant> {
  /** The defaults with every override laid over them. */
  readonly rules: Rules;
  /** The system's own scenario keys, such as `distance`, laid over `fieldDefaults`. */
  readonly field: Field;
  readonly sides: readonly [Side<Sheet>, Side<Sheet>];
  readonly maxRounds: number;
}

/**
 * Reports bad input that a schema cannot see. The path leads into the Setup: `["rules", …]`, `["field", …]` or
 * `["sides", 0, "combatants", 2, …]`. The offset counts characters into a text value.
 */
export type Complain = (path: DataPath, message: string, offset?: number) => void;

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
  /** The most that each gauge can show. */
  readonly gaugeLimits: readonly number[];
  /** The priority list that it plays, and the preset that this came from, if any. */
  readonly policy: readonly PolicyEntry[];
  readonly preset?: string;
}

/** Something odd about a run, for which a system can name the likely cause. */
export type Symptom =
  | { readonly kind: "never_fired"; readonly entry: number; readonly line: number }
  | { readonly kind: "never_attacked"; readonly entry: number }
  | { readonly kind: "timeouts" };

/** A Setup with all worked out that can be before a die is rolled. */
export interface Game {
  readonly entries: readonly GameEntry[];
  /** All rounds after this one play alike. Infinity if none do. */
  readonly lastSpecialRound: number;
  /** The side whose risk of losing members matters more than who wins, if the game has such a side. */
  readonly party?: 0 | 1;
  createFight(chance: Chance, counters: Counters, observer?: Observer): Fight;
  /** The rule paths (or prefixes of paths) and procedure ids on which this run's result rests. */
  rulesUsed(observed: Observed): readonly string[];
  /** One sentence, if the system knows better than the general causes. */
  likelyCause(symptom: Symptom, observed: Observed): string | undefined;
}

/** What a search may build one combatant's priority list from. */
export interface Repertoire {
  /** Each action, with each set of options, that this combatant could ever take. None has a `when`. */
  readonly moves: readonly PolicyEntry[];
  readonly conditions: readonly string[];
}

/** A number on a sheet that is worth moving, and a natural step for it: 5 for a skill, 1 for armour. */
export interface SheetNumber {
  readonly path: string;
  readonly value: number;
  readonly step: number;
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
  /** Built with `sheetSchema`. Every key but `name` is optional, since `from` may supply it. */
  readonly sheetSchema: z.ZodObject;
  readonly actions: readonly string[];
  readonly presets: Readonly<Record<string, { readonly description: string; readonly policy: readonly PolicyEntry[] }>>;
  readonly gauges: readonly Gauge[];
  /** The commented scenario that `init` writes. */
  readonly starter: string;
  /** The names that `from` may take besides those of a library. */
  bestiary(rules: Rules): readonly string[];
  /** The sheet as it is played: with the bestiary's values, the tables' and the defaults filled in. */
  completeSheet(sheet: Sheet, rules: Rules): Readonly<Record<string, Value | undefined>>;
  sheetNumbers(setup: Setup<Rules, Field, Sheet>, entry: number): readonly SheetNumber[];
  repertoire(setup: Setup<Rules, Field, Sheet>, entry: number): Repertoire;
  /** Goes on after a complaint, to find the rest, and never throws on bad input. Such a Game is not played. */
  compile(setup: Setup<Rules, Field, Sheet>, scoreboard: Scoreboard, complain: Complain): Game;
}

export interface Listed<Sheet extends Combatant> {
  readonly sheet: Sheet;
  readonly side: 0 | 1;
  readonly count: number;
  /** Where the sheet lies in the Setup, for complaints. */
  readonly path: DataPath;
}

/** The entries of a Setup, in the order in which they are numbered. */
export function listEntries<Sheet extends Combatant>(
  setup: Pick<Setup<unknown, unknown, Sheet>, "sides">,
): Listed<Sheet>[] {
  return ([0, 1] as const).flatMap((side) =>
    setup.sides[side].combatants.map((sheet, index) => ({
      sheet,
      side,
      count: sheet.count ?? 1,
      path: ["sides", side, "combatants", index],
    })),
  );
}

/** Bodies in the fight, on both sides. */
export function countMembers(setup: Pick<Setup, "sides">): number {
  return listEntries(setup).reduce((members, { count }) => members + count, 0);
}

export function sideNames({ sides }: Pick<Setup, "sides">): [string, string] {
  return [sides[0].name, sides[1].name];
}

/** "Goblin 3" for one of several, and plain "Goblin" for the only one. */
export function memberName(entry: Listed<Combatant>, ordinal: number): string {
  return entry.count > 1 ? `${entry.sheet.name} ${ordinal + 1}` : entry.sheet.name;
}
