import type { Chance, GradeTable } from "./chance.js";
import type { Dice } from "./dice.js";
import { type Distribution, distributionOf, type Spend } from "./distribution.js";

/** The answers that one question can get, and the chance of each. */
class Fork {
  readonly answers: number[];
  chances: Float64Array;
  size: number;

  constructor(distribution: Distribution) {
    this.answers = [...distribution.keys()];
    this.chances = Float64Array.from(distribution.values());
    this.size = distribution.size;
  }

  /** Becomes another fork in which, of neighbouring answers that mean the same, the first stands for all. */
  merge(all: Fork, meaning: (answer: number) => number): Fork {
    if (this.chances.length < all.size) this.chances = all.chances.slice();
    const { answers, chances } = this;
    let size = 0;
    for (let index = 0, last = Number.NaN; index < all.size; index++) {
      const meant = meaning(all.answers[index]);
      if (meant === last) chances[size - 1] += all.chances[index];
      else {
        answers[size] = all.answers[index];
        chances[size++] = all.chances[index];
      }
      last = meant;
    }
    this.size = size;
    return this;
  }
}

function gradeFork({ faces, grades }: GradeTable): Fork {
  const counts = new Map<number, number>();
  for (const grade of grades.slice(1)) counts.set(grade, (counts.get(grade) ?? 0) + 1);
  return new Fork(new Map(Array.from(counts, ([grade, count]) => [grade, count / faces])));
}

/** A place in the order of the questions of a run. It is reused, since millions of questions are asked. */
class Question {
  /** For a question whose answers are not known in advance. */
  readonly own = new Fork(new Map([1, 0].map((answer) => [answer, 0.5])));
  fork = this.own;
  /** Which of the answers is being followed, and what it is. */
  taken = 0;
  answer = 0;
  /** The chance of the answers to all earlier questions, and of those with this one's. */
  before = 0.5;
  after = 0.5;

  take(taken: number): void {
    this.taken = taken;
    this.answer = this.fork.answers[taken];
    this.after = this.before * this.fork.chances[taken];
  }
}

/**
 * Walks every way that some code can go. Run the code, read `probability`, and run it again while `next()` is true:
 * the answers advance like an odometer, the last question first.
 */
export class BranchingChance implements Chance {
  readonly face = 0;
  /** Questions asked in this run. */
  depth = 0;
  /** How many questions have an answer that the next run will be given again. */
  private settled = 0;
  /** The depth at which this run parts from the one before. */
  private fresh = 0;
  private readonly path: Question[] = [];
  private readonly forks = new WeakMap<Dice | GradeTable, Fork>();
  private readonly dice: Fork[] = [];
  private meaning: ((answer: number) => number) | undefined = undefined;

  /**
   * `spend` hears of the work of adding up dice before it is done, and may throw to prevent it. `pick` says with which
   * of so many answers to begin, for a caller that wants one branch and not all.
   */
  constructor(
    private readonly spend: Spend = () => {},
    private readonly pick?: (answers: number) => number,
  ) {}

  /** Of the answers given in this run so far. */
  get probability(): number {
    return this.depth === 0 ? 1 : this.path[this.depth - 1].after;
  }

  /** Whether an earlier run had the same answers so far, and so did all that this one has done. */
  get isRepeating(): boolean {
    return this.depth < this.fresh;
  }

  next(): boolean {
    this.depth = 0;
    this.meaning = undefined;
    for (; this.settled > 0; this.settled--) {
      const question = this.path[this.settled - 1];
      if (question.taken + 1 === question.fork.size) continue;
      question.take(question.taken + 1);
      break;
    }
    this.fresh = this.settled;
    return this.settled > 0;
  }

  /** Gives up the branches that are left. */
  reset(): void {
    this.settled = 0;
    this.next();
  }

  /** The share of all runs that lies behind, if every answer to a question leads to as many. */
  shareWalked(): number {
    let share = 0;
    for (let depth = this.settled - 1; depth >= 0; depth--)
      share = (this.path[depth].taken + share) / this.path[depth].fork.size;
    return share;
  }

  private get isNew(): boolean {
    return this.depth === this.settled;
  }

  private get question(): Question {
    if (this.depth === this.path.length) this.path.push(new Question());
    return this.path[this.depth];
  }

  private ask(fork: Fork): void {
    const { question } = this;
    question.fork = fork;
    question.before = this.probability;
    question.take(this.pick === undefined ? 0 : this.pick(fork.size));
    this.meaning = undefined;
    this.settled++;
  }

  private answer(): number {
    return this.path[this.depth++].answer;
  }

  private forkFor(question: Dice | GradeTable): Fork {
    let fork = this.forks.get(question);
    if (!fork) {
      fork = "grades" in question ? gradeFork(question) : new Fork(distributionOf(question, this.spend));
      this.forks.set(question, fork);
    }
    return this.meaning ? this.question.own.merge(fork, this.meaning) : fork;
  }

  expect(meaning: (answer: number) => number): void {
    if (this.isNew) this.meaning = meaning;
  }

  die(faces: number): number {
    if (this.isNew) {
      this.dice[faces] ??= new Fork(new Map(Array.from({ length: faces }, (_, face) => [face + 1, 1 / faces])));
      this.ask(this.dice[faces]);
    }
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
    if (this.isNew) {
      const { own } = this.question;
      own.size = 2;
      own.answers[0] = 1;
      own.answers[1] = 0;
      own.chances[0] = probability;
      own.chances[1] = 1 - probability;
      this.ask(own);
    }
    return this.answer() === 1;
  }
}
