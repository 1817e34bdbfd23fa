import type { Chance } from "../../chance/chance.js";
import type { Repertoire } from "../../kernel/contract.js";
import type { PolicyEntry } from "../../kernel/policy-entry.js";
import { conjuncts } from "../../language/parse.js";
import { MOST_ENTRIES, type PriorityList, piecesOf } from "./playbook.js";

const AND = " and ";
const MOST_CLAUSES = 2;

function clausesOf({ when }: PolicyEntry): string[] {
  return when === undefined ? [] : conjuncts(when);
}

/** A clause with an `or` outside brackets would take the others into itself. */
function bracketed(clause: string): string {
  return conjuncts(`${clause}${AND}true`).length > 1 ? clause : `(${clause})`;
}

function withClauses({ when: _, ...move }: PolicyEntry, clauses: readonly string[]): PolicyEntry {
  const distinct = [...new Set(clauses)];
  const parts = distinct.length > 1 ? distinct.map(bracketed) : distinct;
  return (parts.length > 0 ? { when: parts.join(AND), ...move } : move) as PolicyEntry;
}

/** The plain tests inside a compound clause. Each is only a guess at what it amounts to in this fight. */
function testsIn(clause: string): string[] {
  const parts = piecesOf(clause).map((part) => part.replace(/^[\s(]+|[\s)]+$/g, ""));
  return parts.length > 1 ? parts.filter((test) => !/[()]/.test(test)) : [];
}

/** Every list that has one entry or clause less, or a plain test in place of a compound condition. */
export function shortenings(list: PriorityList): PriorityList[] {
  return list.flatMap((entry, line) => {
    const clauses = clausesOf(entry);
    const looser = clauses.map((_, clause) => clauses.toSpliced(clause, 1));
    const plainer = clauses.flatMap(testsIn).map((test) => [test]);
    const rewritten = [...looser, ...plainer].map((less) => list.with(line, withClauses(entry, less)));
    return [list.toSpliced(line, 1), ...rewritten];
  });
}

/** The share of edits that bring in one of the designer's actions. */
const WRITTEN_SHARE = 0.2;

/** Makes small random changes to one combatant's list, out of what its system says that it can do and ask. */
export class Editor {
  private readonly chance: Chance;
  private readonly conditions: readonly string[];
  /** By action, so that one with many options is tried no more often than the rest. */
  private readonly moves: readonly (readonly PolicyEntry[])[];

  private readonly plays: readonly PriorityList[];

  /** `plays` are runs of entries that are put in whole. */
  constructor({ moves, conditions }: Repertoire, plays: readonly PriorityList[], chance: Chance) {
    this.plays = plays;
    this.chance = chance;
    this.conditions = conditions;
    const actions = new Set(moves.map((move) => move.do));
    this.moves = [...actions].map((action) => moves.filter((move) => move.do === action));
  }

  edit(list: PriorityList): PriorityList {
    if (this.moves.length === 0) return list;
    if (this.plays.length > 0 && this.chance.flip(WRITTEN_SHARE)) return this.place(list, ...this.pick(this.plays));
    if (list.length === 0) return this.insert(list);
    const line = this.chance.die(list.length) - 1;
    const entry = list[line];
    const clauses = clausesOf(entry);
    const edits: (() => PriorityList)[] = [
      () => this.insert(list),
      () => this.insert(list),
      () => this.insert(list.toSpliced(line, 1)),
      () => this.pick(shortenings(list)),
      () => this.place(list.toSpliced(line, 1), entry),
      () => list.with(line, withClauses(this.move(), clauses)),
      () => list.with(line, withClauses(entry, this.clauses(1))),
      () => list.with(line, withClauses(entry, [...this.someOf(clauses), ...this.clauses(1)])),
    ];
    return this.pick(edits)();
  }

  /** The list with a play put in, in at most so many ways: each play at the top, and then each at a place drawn by lot. */
  withPlays(list: PriorityList, most: number): PriorityList[] {
    const atTop = this.plays.slice(0, most).map((play) => [...play, ...list]);
    const lower = this.plays.flatMap((play) => list.slice(1).map((_, line) => list.toSpliced(line + 1, 0, ...play)));
    const room = most - atTop.length;
    return [...atTop, ...(lower.length > room ? Array.from({ length: room }, () => this.pick(lower)) : lower)];
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.chance.die(Math.min(items.length, 1000)) - 1];
  }

  private move(): PolicyEntry {
    return this.pick(this.pick(this.moves));
  }

  private clauses(count: number): string[] {
    return this.conditions.length > 0 ? Array.from({ length: count }, () => this.pick(this.conditions)) : [];
  }

  /** Leaves room for one more. */
  private someOf(clauses: readonly string[]): readonly string[] {
    return clauses.length < MOST_CLAUSES ? clauses : [this.pick(clauses)];
  }

  private place(list: PriorityList, ...entries: PolicyEntry[]): PriorityList {
    return list.toSpliced(this.chance.die(list.length + 1) - 1, 0, ...entries);
  }

  private insert(list: PriorityList): PriorityList {
    const room = list.length < MOST_ENTRIES ? list : list.toSpliced(this.chance.die(list.length) - 1, 1);
    return this.place(room, withClauses(this.move(), this.clauses(this.pick([0, 1, 1, 1]))));
  }
}
