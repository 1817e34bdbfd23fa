import type { Chance, GradeTable } from "./chance.js";
import type { Dice } from "./dice.js";
import { type Distribution, distributionOf, type Spend } from "./distribution.js";

/** The answers that one question can get, and the chance of each. */
interface Fork {
  readonly answers: readonly number[];
  readonly chances: readonly number[];
}

function forkOf(distribution: Distribution): Fork {
  return { answers: [...distribution.keys()], chances: [...distribution.values()] };
}

function gradeFork({ faces, grades }: GradeTable): Fork {
  const counts = new Map<number, number>();
  for (const grade of grades.subarray(1)) counts.set(grade, (counts.get(grade) ?? 0) + 1);
  return forkOf(new Map(Array.from(counts, ([grade, count]) => [grade, count / faces])));
}

/**
 * Walks every way that some code can go. Run the code, read `probability`, and run it again while `next()` is true:
 * the answers advance like an odometer, the last question first.
 */
export class BranchingChance implements Chance {
  readonly face = 0;
  /** Of the answers given in this run. */
  probability = 1;
  /** Questions asked in this run. */
  depth = 0;
  private readonly taken: number[] = [];
  private readonly widths: number[] = [];
  private readonly forks = new WeakMap<Dice | GradeTable, Fork>();
  private readonly spend: Spend;

  /** `spend` hears of the work of adding up dice before it is done, and may throw to prevent it. */
  constructor(spend: Spend = () => {}) {
    this.spend = spend;
  }

  next(): boolean {
    const { taken, widths } = this;
    this.probability = 1;
    this.depth = 0;
    while (taken.length > 0) {
      if (++taken[taken.length - 1] < widths[taken.length - 1]) return true;
      taken.pop();
    }
    return false;
  }

  private branch(width: number): number {
    if (this.depth === this.taken.length) {
      this.widths[this.depth] = width;
      this.taken.push(0);
    }
    return this.taken[this.depth++];
  }

  private follow({ answers, chances }: Fork): number {
    const branch = this.branch(answers.length);
    this.probability *= chances[branch];
    return answers[branch];
  }

  private remember(question: Dice | GradeTable, fork: Fork): Fork {
    this.forks.set(question, fork);
    return fork;
  }

  die(faces: number): number {
    this.probability /= faces;
    return this.branch(faces) + 1;
  }

  sum(dice: Dice): number {
    return this.follow(this.forks.get(dice) ?? this.remember(dice, forkOf(distributionOf(dice, this.spend))));
  }

  grade(table: GradeTable): number {
    return this.follow(this.forks.get(table) ?? this.remember(table, gradeFork(table)));
  }

  reaches(faces: number, least: number): boolean {
    return this.flip((faces - least + 1) / faces);
  }

  flip(probability: number): boolean {
    if (probability <= 0 || probability >= 1) return probability >= 1;
    const heads = this.branch(2) === 0;
    this.probability *= heads ? probability : 1 - probability;
    return heads;
  }
}
