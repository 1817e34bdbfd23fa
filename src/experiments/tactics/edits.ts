import type { Chance } from "../../chance/chance.js";
import type { Repertoire } from "../../kernel/contract.js";
import type { PolicyEntry } from "../../kernel/policy-entry.js";
import { MOST_ENTRIES, type PriorityList } from "./playbook.js";

const AND = " and ";
const MOST_CLAUSES = 2;

/** A condition with `or` or a bracketed `and` is one clause. */
function isCompound(condition: string): boolean {
  return /\bor\b|\(.*\band\b.*\)/is.test(condition);
}

function clausesOf({ when }: PolicyEntry): string[] {
  if (when === undefined) return [];
  return isCompound(when) ? [when] : when.split(AND);
}

function withClauses({ when: _, ...move }: PolicyEntry, clauses: readonly string[]): PolicyEntry {
  const parts = [...new Set(clauses)].map((clause) =>
    clauses.length > 1 && isCompound(clause) ? `(${clause})` : clause,
  );
  return (parts.length > 0 ? { when: parts.join(AND), ...move } : move) as PolicyEntry;
}

/** The plain tests inside a compound condition. Each is only a guess at what it amounts to in this fight. */
function testsIn(condition: string): string[] {
  const tests = condition.split(/\b(?:and|or)\b/i).map((part) => part.replace(/^[\s(]+|[\s)]+$/g, ""));
  return tests.filter((test) => !/[()]/.test(test));
}

/** Every list that has one entry or clause less, or a plain test in place of a compound condition. */
export function shortenings(list: PriorityList): PriorityList[] {
  return list.flatMap((entry, line) => {
    const clauses = clausesOf(entry);
    const looser = clauses.map((_, clause) => clauses.toSpliced(clause, 1));
    const plainer = clauses
      .filter(isCompound)
      .flatMap(testsIn)
      .map((test) => [test]);
    const rewritten = [...looser, ...plainer].map((less) => list.with(line, withClauses(entry, less)));
    return [list.toSpliced(line, 1), ...rewritten];
  });
}

/** Makes small random changes to one combatant's list, out of what its system says that it can do and ask. */
export class Editor {
  private readonly chance: Chance;
  private readonly conditions: readonly string[];
  /** By action, so that one with many options is tried no more often than the rest. */
  private readonly moves: readonly (readonly PolicyEntry[])[];

  constructor({ moves, conditions }: Repertoire, chance: Chance) {
    this.chance = chance;
    this.conditions = conditions;
    const actions = new Set(moves.map((move) => move.do));
    this.moves = [...actions].map((action) => moves.filter((move) => move.do === action));
  }

  edit(list: PriorityList): PriorityList {
    if (this.moves.length === 0) return list;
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

  private place(list: PriorityList, entry: PolicyEntry): PriorityList {
    return list.toSpliced(this.chance.die(list.length + 1) - 1, 0, entry);
  }

  private insert(list: PriorityList): PriorityList {
    const room = list.length < MOST_ENTRIES ? list : list.toSpliced(this.chance.die(list.length) - 1, 1);
    return this.place(room, withClauses(this.move(), this.clauses(this.pick([0, 1, 1, 1]))));
  }
}
