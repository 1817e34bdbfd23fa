import type { Chance, GradeTable } from "./chance.js";
import type { Dice } from "./dice.js";
import { type Distribution, distributionOf, type Spend } from "./distribution.js";

/** The answers that one question can get, and the chance of each. */
interface Fork {
  readonly answers: readonly number[];
  readonly chances: readonly number[];
}

const HEADS_OR_TAILS = [1, 0];

function forkOf(distribution: Distribution): Fork {
  return { answers: [...distribution.keys()], chances: [...distribution.values()] };
}

/** Of neighbouring answers that mean the same, the first stands for all. */
function merged(all: Fork, meaning: (answer: number) => number): Fork {
  const answers: number[] = [];
  const chances: number[] = [];
  for (let index = 0, last = Number.NaN; index < all.answers.length; index++) {
    const meant = meaning(all.answers[index]);
    if (meant === last) chances[chances.length - 1] += all.chances[index];
    else {
      answers.push(all.answers[index]);
      chances.push(all.chances[index]);
    }
    last = meant;
  }
  return { answers, chances };
}

function gradeFork({ faces, grades }: GradeTable): Fork {
  const counts = new Map<number, number>();
  for (const grade of grades.slice(1)) counts.set(grade, (counts.get(grade) ?? 0) + 1);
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
  /** How many questions have an answer that the next run will be given again. */
  private settled = 0;
  /** By depth: the question, and which of its answers is being followed. */
  private readonly path: Fork[] = [];
  private readonly taken: number[] = [];
  private readonly forks = new WeakMap<Dice | GradeTable, Fork>();
  private readonly dice: Fork[] = [];
  private meaning: ((answer: number) => number) | undefined = undefined;

  /** `spend` hears of the work of adding up dice before it is done, and may throw to prevent it. */
  constructor(private readonly spend: Spend = () => {}) {}

  next(): boolean {
    const { taken, path } = this;
    this.probability = 1;
    this.depth = 0;
    for (; this.settled > 0; this.settled--) {
      if (++taken[this.settled - 1] < path[this.settled - 1].answers.length) return true;
    }
    return false;
  }

  /** The share of all runs that lies behind, if every answer to a question leads to as many. */
  shareWalked(): number {
    let share = 0;
    for (let depth = this.settled - 1; depth >= 0; depth--)
      share = (this.taken[depth] + share) / this.path[depth].answers.length;
    return share;
  }

  private get isNew(): boolean {
    return this.depth === this.settled;
  }

  private ask(fork: Fork): void {
    this.path[this.settled] = fork;
    this.taken[this.settled++] = 0;
  }

  private answer(): number {
    const { answers, chances } = this.path[this.depth];
    const branch = this.taken[this.depth++];
    this.meaning = undefined;
    this.probability *= chances[branch];
    return answers[branch];
  }

  private forkFor(question: Dice | GradeTable): Fork {
    let fork = this.forks.get(question);
    if (!fork) {
      fork = "grades" in question ? gradeFork(question) : forkOf(distributionOf(question, this.spend));
      this.forks.set(question, fork);
    }
    return this.meaning ? merged(fork, this.meaning) : fork;
  }

  expect(meaning: (answer: number) => number): void {
    this.meaning = meaning;
  }

  die(faces: number): number {
    this.dice[faces] ??= forkOf(new Map(Array.from({ length: faces }, (_, face) => [face + 1, 1 / faces])));
    if (this.isNew) this.ask(this.dice[faces]);
    return this.answer();
  }

  sum(dice: Dice): number {
    if (this.isNew) this.ask(this.forkFor(dice));
    return this.answer();
  }

  grade(table: GradeTable): number {
    if (this.isNew) this.ask(this.forkFor(table));
    return this.answer();
  }

  reaches(faces: number, least: number): boolean {
    return this.flip((faces - least + 1) / faces);
  }

  flip(probability: number): boolean {
    if (probability <= 0 || probability >= 1) return probability >= 1;
    if (this.isNew) this.ask({ answers: HEADS_OR_TAILS, chances: [probability, 1 - probability] });
    return this.answer() === 1;
  }
}
