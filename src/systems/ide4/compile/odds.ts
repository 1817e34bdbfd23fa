import { type GradeTable, gradeTable } from "../../../chance/chance.js";
import type { Complain } from "../../../kernel/contract.js";
import type { TableRow } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { D100, Difficulty, OUTCOMES, Outcome } from "../terms.js";

const DIFFICULTIES = Array.from({ length: Difficulty.Hardest }, (_, index) => index + Difficulty.Easiest);
const ABOVE_TRAGEDY = ["failure", "partial", "success", "triumph"] as const;
const MOST_BONUSES = 1_000;
const TABLE_PATH = ["rules", "check", "table"];

export function clampDifficulty(sum: number): number {
  return Math.max(Difficulty.Easiest, Math.min(Difficulty.Hardest, sum));
}

/** What a d100 means for one rating at one difficulty. */
export class Odds {
  /** The outcome of each face, when no energy is added. */
  readonly table: GradeTable;
  /** The lowest roll of each outcome. Infinity where it cannot happen. */
  readonly lowest: readonly number[];
  private readonly naturals: Rules["check"]["naturals"];
  private readonly hits: number;
  private readonly hitsKept: number;
  private readonly rerolled: number;
  private readonly shifted = new Map<number, GradeTable>();

  constructor(lowest: readonly number[], { naturals, reroll_on }: Rules["check"]) {
    this.lowest = [Number.NEGATIVE_INFINITY, ...lowest];
    this.naturals = naturals;
    this.table = gradeTable(D100, (face) => this.outcome(face, 0));
    const faces = OUTCOMES.map(() => 0);
    for (let face = 1; face <= D100; face++) faces[this.table.grades[face]]++;
    const chanceOf = (such: (outcome: Outcome) => boolean): number =>
      faces.reduce((total, count, outcome) => (such(outcome) ? total + count : total), 0) / D100;
    const isRerolled = (outcome: Outcome): boolean => reroll_on.includes(OUTCOMES[outcome]);
    this.hits = chanceOf((outcome) => outcome >= Outcome.Partial);
    this.hitsKept = chanceOf((outcome) => outcome >= Outcome.Partial && !isRerolled(outcome));
    this.rerolled = chanceOf(isRerolled);
  }

  /** The outcome of each face, with a trait's bonus added. */
  tableWith(bonus: number): GradeTable {
    if (this.shifted.size > MOST_BONUSES) this.shifted.clear();
    const table = this.shifted.get(bonus) ?? gradeTable(D100, (face) => this.outcome(face, bonus));
    this.shifted.set(bonus, table);
    return table;
  }

  outcome(face: number, added: number): Outcome {
    if (face <= this.naturals.tragedy_up_to) return Outcome.Tragedy;
    let outcome = Outcome.Triumph;
    while (face + added < this.lowest[outcome]) outcome--;
    const lifted = face >= this.naturals.partial_from && this.lowest[Outcome.Partial] !== Number.POSITIVE_INFINITY;
    return lifted && outcome < Outcome.Partial ? Outcome.Partial : outcome;
  }

  /** The chance of partial or better. */
  hitChance(rerolls: number): number {
    let chance = this.hits;
    for (let left = rerolls; left > 0; left--) chance = this.hitsKept + this.rerolled * chance;
    return chance;
  }
}

function checkRows(rows: readonly TableRow[], difficulty: number, complain: Complain): void {
  const ratings = new Set<number>();
  for (const [index, row] of rows.entries()) {
    const path = [...TABLE_PATH, String(difficulty), index];
    if (ratings.has(row.rating)) complain([...path, "rating"], `another row starts at rating ${row.rating} too.`);
    ratings.add(row.rating);
    const given = ABOVE_TRAGEDY.filter((outcome) => row[outcome] !== undefined);
    const low = given.findIndex((outcome, at) => at > 0 && Number(row[outcome]) < Number(row[given[at - 1]]));
    if (low > 0) complain([...path, given[low]], `${given[low]} cannot start at a lower roll than ${given[low - 1]}.`);
  }
}

/** The d100 core: by targets and margins, or by the designer's table. */
export class Core {
  private readonly rules: Rules["check"];
  private readonly complain: Complain;
  private readonly byRating = new Map<number, readonly Odds[]>();
  private readonly tooLow = new Set<number>();

  constructor(rules: Rules["check"], complain: Complain) {
    this.rules = rules;
    this.complain = complain;
    const { table } = rules;
    if (!table) return;
    for (const difficulty of DIFFICULTIES) checkRows(table[difficulty] ?? [], difficulty, complain);
    const missing = DIFFICULTIES.filter((difficulty) => !table[difficulty]);
    if (missing.length > 0) {
      complain(TABLE_PATH, `the table needs rows for each difficulty from 1 to 7. It lacks ${missing.join(", ")}.`);
    }
  }

  /** Indexed by difficulty less one. */
  oddsFor(rating: number): readonly Odds[] {
    const odds =
      this.byRating.get(rating) ??
      DIFFICULTIES.map((difficulty) => new Odds(this.lowestRolls(rating, difficulty), this.rules));
    this.byRating.set(rating, odds);
    return odds;
  }

  private lowestRolls(rating: number, difficulty: number): number[] {
    const { table, targets, margins } = this.rules;
    const rows = table?.[difficulty];
    if (!rows) return ABOVE_TRAGEDY.map((outcome) => targets[difficulty] + margins[outcome] - rating);
    const row = rows.toSorted((a, b) => a.rating - b.rating).findLast((other) => other.rating <= rating);
    if (!row && !this.tooLow.has(difficulty)) {
      this.tooLow.add(difficulty);
      this.complain([...TABLE_PATH, String(difficulty)], `no row serves a rating of ${rating}. Start one at rating 0.`);
    }
    return ABOVE_TRAGEDY.map((outcome) => row?.[outcome] ?? Number.POSITIVE_INFINITY);
  }
}
