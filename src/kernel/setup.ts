import type { Dice } from "../chance/dice.js";
import { parseDice } from "../chance/notation.js";
import type { DataPath, Mapping } from "../diagnostics/data.js";
import { oncePer } from "../diagnostics/reuse.js";
import type { Steps } from "../language/steps.js";
import type { Policy } from "./policy-entry.js";

/** A whole number, or dice. */
export type Amount = number | string;

/** What every system's sheet has. */
export type Combatant = {
  readonly name: string;
  readonly count?: Amount;
  /** By the time a system sees it, this can only name an entry of its bestiary. */
  readonly from?: string;
  /** A list has one member for each item. */
  readonly hp?: Amount | readonly number[];
  readonly wounds?: Amount;
  readonly arrives?: Amount;
  readonly fight?: readonly string[];
  readonly traits?: readonly string[];
  readonly target?: string;
  readonly policy?: Policy;
};

export interface Side<Sheet extends Combatant = Combatant> {
  readonly name: string;
  readonly combatants: readonly Sheet[];
}

/** One of several fights in a row. It may also have any of the game's own scenario keys. */
export type FightKeys = { readonly name: string; readonly max_rounds?: number; readonly rest?: Steps };

/** A validated fight, as plain data. Its entries are numbered from 0 in listed order, the first side's first. */
export interface Setup<Rules = Mapping, Field = Mapping, Sheet extends Combatant = Combatant> {
  /** The defaults with every override laid over them. */
  readonly rules: Rules;
  /** The system's own scenario keys, such as `distance`, laid over `fieldDefaults`. */
  readonly field: Field;
  readonly fights?: readonly (FightKeys & Partial<Field>)[];
  readonly sides: readonly [Side<Sheet>, Side<Sheet>];
  /** Of each fight. */
  readonly maxRounds: number;
}

export interface Listed<Sheet extends Combatant = Combatant> {
  readonly sheet: Sheet;
  readonly side: 0 | 1;
  /** The most members that it can have. */
  readonly count: number;
  /** Where the sheet lies in the Setup, for complaints. */
  readonly path: DataPath;
}

/** How many members an entry has: dice, if that is rolled. */
export function countOf({ count, hp }: Combatant): number | Dice {
  return typeof count === "string" ? parseDice(count) : (count ?? (Array.isArray(hp) ? hp.length : 1));
}

export function mostMembers(sheet: Combatant): number {
  const count = countOf(sheet);
  return typeof count === "number" ? count : count.max;
}

/** The entries of a Setup, in the order in which they are numbered. */
export function listEntries<Sheet extends Combatant>(
  setup: Pick<Setup<unknown, unknown, Sheet>, "sides">,
): readonly Listed<Sheet>[] {
  return entriesOf(setup.sides) as readonly Listed<Sheet>[];
}

const entriesOf = oncePer((sides: Setup["sides"]): readonly Listed[] =>
  ([0, 1] as const).flatMap((side) =>
    sides[side].combatants.map((sheet, index) => ({
      sheet,
      side,
      count: mostMembers(sheet),
      path: ["sides", side, "combatants", index],
    })),
  ),
);

/** The most bodies that there can be, on both sides. */
export function countMembers(setup: Pick<Setup, "sides">): number {
  return listEntries(setup).reduce((members, { count }) => members + count, 0);
}

export function sideNames({ sides }: Pick<Setup, "sides">): [string, string] {
  return [sides[0].name, sides[1].name];
}

/** The numbers of the fights that an entry is in. */
export function fightsOf({ fight }: Combatant, { fights }: Pick<Setup, "fights">): number[] {
  return fights ? [...fights.keys()].filter((index) => fight?.includes(fights[index].name) ?? true) : [0];
}

/** The most rounds that a trial can last. */
export function mostRounds({ fights, maxRounds }: Pick<Setup, "fights" | "maxRounds">): number {
  return fights?.reduce((rounds, fight) => rounds + (fight.max_rounds ?? maxRounds), 0) ?? maxRounds;
}
