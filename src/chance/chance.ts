import type { Dice } from "./dice.js";

/** What each face of one die means. Build it once per scenario, with `gradeTable`. */
export interface GradeTable {
  readonly faces: number;
  /** The grade of each face. Index 0 is unused. */
  readonly grades: readonly number[];
}

export function gradeTable(faces: number, gradeOf: (face: number) => number): GradeTable {
  const grades = [0];
  for (let face = 1; face <= faces; face++) grades.push(gradeOf(face));
  return { faces, grades };
}

/**
 * The only source of randomness in a fight. It is asked for meanings rather than raw numbers,
 * so that the exact solver follows five outcomes of a d100 and not a hundred faces.
 */
export interface Chance {
  /** The face behind the latest `grade` or `reaches`. For narration only: the exact solver has none. */
  readonly face: number;
  /**
   * Promises that answers to the next `sum` or `grade` lead to the same state if they have the same `meaning`.
   * Only the exact solver has a use for that: it follows one of them.
   */
  expect?(meaning: (answer: number) => number): void;
  /** 1 to `faces`. Also a fair lot among that many. */
  die(faces: number): number;
  sum(dice: Dice): number;
  /** Rolls the table's die and gives the grade of its face. */
  grade(table: GradeTable): number;
  /** Whether one die shows `least` or more. */
  reaches(faces: number, least: number): boolean;
  flip(probability: number): boolean;
}
