import { type GradeTable, gradeTable } from "../../../chance/chance.js";
import { oncePer } from "../../../diagnostics/reuse.js";
import type { Complain } from "../../../kernel/contract.js";
import type { TableRow } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { D100, Difficulty, OUTCOMES, Outcome } from "../terms.js";

const DIFFICULTIES = Array.from({ length: Difficulty.Hardest }, (_, index) => index + Difficulty.Easiest);
const ABOVE_TRAGEDY = ["failure", "partial", "success", "triumph"] as const;
const HITS = OUTCOMES.map((_, outcome) => Number(outcome >= Outcome.Partial));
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
  /** By outcome: its chance, and whether a reroll is used on it. */
  readonly chances: readonly number[];
  private readonly isRerolled: readonly boolean[];
  private readonly shifted = new Map<number, GradeTable>();

  constructor(lowest: readonly number[], { naturals, reroll_on }: Rules["check"]) {
    this.lowest = [Number.NEGATIVE_INFINITY, ...lowest];
    this.naturals = naturals;
    this.table = gradeTable(D100, (face) => this.outcome(face, 0));
    const faces = OUTCOMES.map(() => 0);
    for (let face = 1; face <= D100; face++) faces[this.table.grades[face]]++;
    this.chances = faces.map((count) => count / D100);
    this.isRerolled = OUTCOMES.map((outcome) => reroll_on.includes(outcome));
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

  /** The mean of what each outcome is worth. */
  meanOf(worth: readonly number[], rerolls: number): number {
    const again = rerolls > 0 ? this.meanOf(worth, rerolls - 1) : 0;
    let mean = 0;
    for (let outcome = 0; outcome < worth.length; outcome++)
      mean += this.chances[outcome] * (rerolls > 0 && this.isRerolled[outcome] ? again : worth[outcome]);
    return mean;
  }

  /** The chance of partial or better. It is rounded, so that 30 faces make exactly 0.3. */
  hitChance(rerolls: number): number {
    return Math.round(this.meanOf(HITS, rerolls) * 1e12) / 1e12;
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

const MOST_RATINGS = 200;
/** By rating, shared by the variants of a scenario. */
const oddsUnder = oncePer((_: Rules["check"]) => new Map<number, readonly Odds[]>());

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
    const shared = oddsUnder(this.rules);
    let odds = this.byRating.get(rating) ?? shared.get(rating);
    if (!odds) {
      odds = DIFFICULTIES.map((difficulty) => new Odds(this.lowestRolls(rating, difficulty), this.rules));
      if (shared.size >= MOST_RATINGS) shared.clear();
      // A rating that no row serves is complained of in each scenario that has it.
      if (this.tooLow.size === 0) shared.set(rating, odds);
    }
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
