/** What every game's fight is made of. These types all refer to one another, and so share a file. */

import type { z } from "zod";
import type { Chance } from "../chance/chance.js";
import type { Dice } from "../chance/dice.js";
import type { DataPath } from "../diagnostics/data.js";
import type { Formula } from "../language/compile.js";
import type { Reads } from "../language/formula.js";
import type { Linked, Listener } from "../language/program.js";
import type { Runtime } from "../language/runtime.js";
import type { Body } from "../language/steps.js";
import type { Counts, EntrySlots, Slot } from "./counts.js";
import { Ending, type Layout, NEITHER_SIDE, type Progress, Status } from "./fight.js";
import type { Group } from "./group.js";
import type { Narrator } from "./narrator.js";
import type { PolicyEntry } from "./policy-entry.js";
import type { Listed } from "./setup.js";
import { type Fields, fieldsOf, type Values } from "./state.js";

/** How a target is picked. The ways to pick an enemy come first. */
export const enum Aim {
  Nearest,
  Random,
  Weakest,
  Strongest,
  Self,
  WeakestAlly,
  NamedAlly,
}

/** A designer's counter, as one entry has it. */
export interface CounterRange {
  readonly min: number;
  readonly max: number;
  readonly carries: boolean;
  start(member: never): number;
}

/** All that is fixed about one listed entry, in any game. A game adds what it works out from the sheet. */
export interface Profile {
  readonly listed: Listed;
  readonly entry: number;
  /** The index of its first member. */
  readonly first: number;
  /** Its members' hp, by ordinal or one for all. Each part gives at least 1. */
  readonly hp: readonly (readonly Dice[])[];
  readonly hpLimit: number;
  readonly isHpFixed: boolean;
  readonly rolledCount: Dice | undefined;
  readonly wounds: Dice | undefined;
  readonly arrives: Dice | undefined;
  /** The numbers of the fights that it is in. */
  readonly fights: readonly number[];
  /** Its members share a place in the order of turns. */
  readonly actsAsOne: boolean;
  readonly slots: EntrySlots;
  /** The index for `Counts.fire` of the first entry of its priority list. */
  firstFired: number;
  /** The conditions that it starts with, as bits. */
  readonly conditions: number;
  /** The traits of its sheet, and those that any of its weapons has. */
  readonly traits: ReadonlySet<string>;
  readonly weaponTraits: ReadonlySet<string>;
  /** What generated code reads of the sheet. These fill up as formulas are compiled. */
  readonly numbers: number[];
  readonly dice: Dice[];
  readonly counters: CounterRange[];
}

/** What a set of conditions does to its bearer. A game adds what its own conditions can do. */
export interface Effects {
  readonly bits: number;
}

/** What formulas and steps have turned out to need. */
export interface Needs {
  readonly conditionCount: number;
  readonly hasConditions: boolean;
  readonly hasStartEvent: boolean;
  readonly hasArrivals: boolean;
  /** Whether anyone picks the nearest of several enemies, so that it matters who is fighting whom. */
  readonly pairsOff: boolean;
  readonly readsMaxHp: boolean;
}

export interface FixedMember {
  readonly name: string;
  /** Its place among all members, among those of its side, and among those of its entry. */
  readonly index: number;
  readonly seat: number;
  readonly ordinal: number;
  /** Where its actions and the entries of its priority list are counted from. */
  readonly firstAction: Slot;
  readonly firstFired: number;
  /** The number of the first fight that it is in. */
  readonly firstFight: number;
  readonly entry: number;
  readonly side: 0 | 1;
  readonly profile: Profile;
  readonly needs: Needs;
  readonly hpParts: readonly Dice[];
  readonly firstEffects: Effects;
  /** By trait: whether it is running, so that it is not set off again. */
  readonly running: Uint8Array;
}

const { whole, flag, member, list, derived } = fieldsOf<FixedMember>();

export const MEMBER_STATE = {
  status: whole<Status>({ meaning: "Whether it is in the fight.", max: Status.Absent, isFate: true }),
  hp: whole({ name: "hp", meaning: "Its hit points.", isFate: true }),
  maxHp: whole({
    name: "max_hp",
    meaning: "Its hit points when unhurt.",
    max: ({ profile }) => profile.hpLimit,
    matters: ({ profile }) => !profile.isHpFixed,
    isFate: true,
  }),
  arrivesIn: whole({ meaning: "Rounds until it joins.", matters: ({ profile }) => profile.arrives !== undefined }),
  isNew: flag({ meaning: "Its on_start has yet to run.", start: true, matters: ({ needs }) => needs.hasStartEvent }),
  isFalling: derived<boolean>("Its on_down is running, and it has not fallen yet.", false),
  lastTarget: member<unknown>({ meaning: "The enemy that it last went for.", matters: ({ needs }) => needs.pairsOff }),
  targetedBy: whole({
    meaning: "How many enemies last went for it.",
    max: 1023,
    matters: ({ needs }) => needs.pairsOff,
  }),
  conditions: whole({
    meaning: "The conditions on it, as bits.",
    start: ({ profile }) => profile.conditions,
    max: ({ needs }) => 2 ** needs.conditionCount - 1,
  }),
  effects: derived<Effects>("What the conditions that have taken hold do to it.", ({ firstEffects }) => firstEffects),
  timers: list({
    meaning: "By condition: its own turns until that ends, or 0 for one that does not run out.",
    length: ({ needs }) => (needs.hasConditions ? needs.conditionCount : 0),
  }),
  counters: list({
    meaning: "The designer's counters.",
    length: ({ profile }) => profile.counters.length,
    start: (holder, index) => holder.profile.counters[index].start(holder as never),
    min: ({ profile }, index) => profile.counters[index].min,
    max: ({ profile }, index) => profile.counters[index].max,
    carries: ({ profile }, index) => profile.counters[index].carries,
  }),
};

/** One body in the fight. An entry with a `count` has that many. */
export interface Member extends FixedMember, Values<typeof MEMBER_STATE> {
  readonly fight: Fight<this>;
  readonly allies: Team<this>;
  readonly enemies: Team<this>;
  readonly policy: Policy<this>;
  /** The next in `fight.present`. */
  next: this | undefined;
  lastTarget: this | undefined;
}

export const TEAM_STATE = {
  size: fieldsOf().whole({ meaning: "How many began this fight, or are to arrive.", max: 1023 }),
  left: fieldsOf().derived<number>("How many can fight, now or later. With none the side has lost.", 0),
};

/** One side's members. */
export interface Team<M> extends Values<typeof TEAM_STATE> {
  readonly name: string;
  readonly side: 0 | 1;
  /** Of every fight. One who is not in this one keeps the status with which it left its last. */
  readonly members: M[];
  /** Those who are in the fight, in listed order. */
  readonly standing: Group<M>;
}

/** One way to take one entry of a priority list. An entry that leaves the spell or weapon open has a line for each. */
export interface Line<M, Means = unknown> {
  readonly action: Action<M>;
  readonly means: Means;
  readonly entry: PolicyEntry;
  /** Where its entry was written, for complaints. */
  readonly path: DataPath;
  /** Its entry's place in the priority list, or -1 if no entry asks for it. */
  readonly position: number;
  /** Its action's place among the system's. */
  readonly id: number;
  readonly aim: Aim;
  /** The entry that `Aim.NamedAlly` means. */
  readonly ally: number;
  /** Its entry's `when`, and its action's. */
  readonly conditions: readonly Formula<M>[];
  /** Which targets it will consider at all. */
  readonly accepts: Action<M>["accepts"];
}

/** All that is known of one action. A designer's actions are the same kind of record. */
export interface Action<M> {
  readonly name: string;
  readonly description: string;
  /** Whom it is aimed at. With `nobody`, a `when` still reads an enemy as its target. With `any`, each line says. */
  readonly aim: "enemy" | "ally" | "self" | "nobody" | "any";
  /** The keys that an entry may add. */
  readonly options?: z.ZodRawShape;
  /** Which targets it will consider at all. */
  accepts?(self: M, target: M): number | boolean;
  /** What must hold of the member, and then of the member and its target. Neither changes anything. */
  isReady?(self: M, line: Line<M>): boolean;
  isLegal?(self: M, target: M, line: Line<M>): boolean;
  /** Says false if it was tried and did not work. */
  perform(self: M, target: M, line: Line<M>): unknown;
  /** What a replay says after the member's name: "rushes Orc". */
  tell(self: M, target: M, line: Line<M>): string;
  /** Only a designer's has steps, with its `when` and `only`. */
  readonly written?: { readonly body: Body; readonly when?: Formula<M>; readonly only?: Formula<M> };
}

/** One entry's priority list, ready to play. */
export interface Policy<M, L = Line<M>> {
  readonly preset: string | undefined;
  readonly entries: readonly PolicyEntry[];
  readonly lines: readonly L[];
  /** By entry: the place of its first line, or why it can never be taken. */
  readonly firstLines: readonly number[];
  readonly obstacles: readonly (string | undefined)[];
  /** What was read by the conditions that can never hold, whose entries have no lines. */
  readonly reads: Reads;
  /** The first line from `from` on that applies. Its target is left in `fight.target`. */
  choose(self: M, lines: readonly L[], from: number): L | undefined;
}

/** One of the fights of a scenario. A game adds what it works out from its own keys. */
export interface Stage {
  /** Undefined if the scenario has only the one fight. */
  readonly name: string | undefined;
  readonly maxRounds: number;
  readonly distance: Dice;
  readonly profiles: readonly Profile[];
  /** What is counted as one of several fights begins and ends. */
  readonly slots?: { readonly reached: Slot; readonly cleared: Slot };
  /** By entry: where those who fall in it are counted, if they are. */
  readonly falls: (Slot | undefined)[];
}

/** What a game gives the kernel, to play a fight by its rules. */
export interface Mechanics<M> {
  readonly state: { readonly member: Fields; readonly team: Fields; readonly fight: Fields };
  /** Before round 1, once everyone has come. */
  open(fight: Fight<M>): void;
  /** Gives how the step ends, or nothing if it goes on with `play`. */
  beginRound(fight: Fight<M>): Progress | undefined;
  /** Plays one turn or one member's act: little enough for the exact solver to walk all its branches. */
  play(fight: Fight<M>): Progress;
  /** How far apart two are, and how far the nearest enemy is. */
  gap(self: M, other: M): number;
  nearestGap(self: M): number;
  /** Hp have changed, by a blow, a spell or a step. `by` is missing where nobody did it. */
  hpChanged(member: M, before: number, by: M | undefined): void;
  /** Lets a change of hp, conditions or status take hold, now or later. */
  land(member: M): void;
  left?(member: M): void;
  joined?(member: M): void;
  /** As one of several fights begins, for those who were in an earlier one, before its `rest`. */
  recover?(fight: Fight<M>, veterans: Group<M>): void;
  /** One who was in an earlier fight is about to be in the next, whatever its status now. */
  returns?(member: M): void;
  /** When a side has lost. */
  finish?(fight: Fight<M>): void;
  /** Before a save: forgets what no longer matters, so that more states come out the same. */
  tidy?(fight: Fight<M>): void;
  /** Where no formula reads the maximum hp: a value that serves the game's own rules as well as the true one. */
  maxHpAs?(member: M): number | undefined;
  /** After a load, and between fights: works out the derived fields. */
  restore(fight: Fight<M>): void;
  /** How a replay's picture shows a gap, and what it notes beside a member. */
  showGap(self: M, other: M): Omit<Layout["distances"][number], "between">;
  notes(member: M): string[];
}

export const enum Phase {
  InRound,
  BeforeRound,
  /** Between two fights: the last is won, and then the next is about to begin. */
  Cleared,
  AtDoor,
}

export const FIGHT_STATE = {
  phase: fieldsOf().whole<Phase>({
    meaning: "Where it stands between rounds.",
    start: Phase.BeforeRound,
    max: Phase.AtDoor,
  }),
  stageIndex: fieldsOf().whole({ meaning: "Which of several fights it is.", max: 255, isFate: true }),
};

/**
 * One fight, or several in a row, played a step at a time and reused for trial after trial. Whoever drives it owns the
 * round number: it is 1 at `start` and after `Cleared`, goes up after `RoundOver`, and times out at `stage.maxRounds`.
 */
export abstract class Fight<M = Member> implements Runtime<M & FixedMember> {
  declare phase: Phase;
  declare stageIndex: number;
  declare stage: Stage;
  declare readonly narrator: Narrator | undefined;
  declare readonly chance: Chance;
  declare readonly counts: Counts;
  declare readonly needs: Needs;
  declare readonly mechanics: Mechanics<M>;
  declare readonly values: number[];
  declare readonly gauges: readonly { read(member: M): number }["read"][];
  /** The traits that listen to each of the game's events, if any do. */
  declare readonly on: Readonly<Record<string, Listener<M> | undefined>>;
  /** Runs the steps of one of the designer's actions, or of a fight's `rest`. */
  declare readonly run: Linked<M>["run"];
  /** In the order of the entries. The lists and their objects last as long as the fight does. */
  readonly members: M[] = [];
  declare readonly teams: readonly Team<M>[];
  declare readonly first: Team<M>;
  declare readonly second: Team<M>;
  /** The members of this fight's entries, whatever their status. */
  present: readonly M[] = [];
  /** The first of them. Following `next` from it takes half the time of a loop over the list. */
  head: M | undefined = undefined;
  round = 1;
  /** Valid once `step` has said `FightOver`. Never `Timeout`. */
  ending = Ending.Draw;
  /** The side that acted first in round 1. A statistic: it is not saved. */
  firstMover: number = NEITHER_SIDE;
  /** What the stage's `distance` came to. Only `open` reads it. */
  distance = 0;
  steps = 0;
  changes = 0;
  /** The target of the line that was last chosen, and by `Aim` those that are settled for this choice. */
  target: M | undefined = undefined;
  readonly settled: (M | undefined)[] = [undefined, undefined, undefined, undefined];
  settledAims = 0;
  /** Scratch space: possible targets, equally good ones, and a stack of those whom an `each` has yet to reach. */
  declare readonly candidates: Group<M>;
  declare readonly equals: Group<M>;
  declare readonly gathered: Group<M>;

  /** Whether a side has nobody left. `setLeft` keeps it. */
  over = false;

  /** The system's gauge of this index. */
  gauge(index: number, member: M): number {
    return this.gauges[index](member);
  }

  setLeft(team: Team<M>, left: number): void {
    team.left = left;
    this.over = this.first.left === 0 || this.second.left === 0;
  }

  /** Sets up all the state of a new trial, so that nothing survives from the last. */
  abstract start(): void;
  /** With `toRoundEnd`, it takes steps for as long as they would say `Playing`. */
  abstract step(toRoundEnd?: boolean): Progress;
  /**
   * All that bears on the rest of the fight, and no more: the fewer states, the larger a fight can be solved. Counts and
   * the round number stay out. With `merged`, states that differ only in which member of an entry is which may come out
   * the same. The array is reused.
   */
  abstract save(merged?: boolean): Int32Array;
  /** Restores a saved state into this or another fight of the Game. */
  abstract load(state: Int32Array, at?: number): void;
  /**
   * For a watched fight, as masks over a merged save: the fields that nothing has read or written since this was last
   * asked, and those of all such fields that the present state keeps. The array is reused.
   */
  abstract unusedBits(): Int32Array;
  abstract keptBits(): Int32Array;
  abstract layout(): Layout;
}
