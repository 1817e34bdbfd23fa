import { BranchingChance } from "../../chance/branching.js";
import type { FightPlan } from "../../metrics/plan.js";
import { type Budget, tooLarge } from "./budget.js";
import { MeanCounts } from "./mean-counts.js";
import { Precedents } from "./precedents.js";
import { SparseRows } from "./rows.js";
import { Stage, Steps } from "./steps.js";

/** One step with more branches than this is a sure sign of a hopeless fight, and an early one. */
const MOST_BRANCHES = 1_000_000;
const STATES_TO_JUDGE_BY = 500;
const WORK_TO_JUDGE_BY = 150e6;
const BRANCHES_AT_A_TIME = 4_096;
const WORK_PER_NODE = 600;
const WORK_PER_COPY = 60;
const WORK_PER_COPIED_WORD = 6;

/** The nodes of a fight and the steps between them, found by running the rules code down every branch, once for each node. */
export class FightGraph {
  readonly steps: Steps;
  /** Where a node's step leads, and with what probability. */
  readonly edges: SparseRows;
  /** What a node's step counts, on average. */
  readonly counts: SparseRows;
  /** How many nodes have been explored, the first apart. */
  private explored = 0;
  private readonly chance: BranchingChance;
  private readonly budget: Budget;
  private readonly precedents: Precedents;
  /** Of the node that is being explored. */
  private branches = 0;
  /** By `Stage`: how many nodes there are. */
  private readonly found = new Float64Array(2 * Stage.Over);
  private exploringWork = 0;

  constructor(plan: FightPlan, budget: Budget) {
    this.budget = budget;
    this.chance = new BranchingChance((additions) => budget.spend(additions));
    const counters = new MeanCounts(plan.slots.length, this.chance, budget);
    this.steps = new Steps(plan, this.chance, counters, budget);
    this.edges = new SparseRows(budget);
    this.counts = counters.rows;
    this.precedents = new Precedents(this.steps, budget);
  }

  /** Says whether the node is now explored. A step with many branches takes several calls, with none for another node between. */
  explore(node: number, isLastRound: boolean): boolean {
    const { steps, budget } = this;
    const known = steps.size;
    const before = budget.work;
    const precedent = this.branches === 0 ? this.precedents.find(node) : 0;
    if (precedent !== 0) this.copyStep(node, precedent);
    else this.takeBranches(node);
    for (let next = known; next < steps.size; next++) this.found[steps.stage(next)]++;
    budget.spend(WORK_PER_NODE * (steps.size - known));
    if (node !== 0) this.exploringWork += budget.work - before;
    if (this.branches > 0) return false;
    this.edges.close(node);
    if (node !== 0) this.foresee(isLastRound);
    return true;
  }

  private copyStep(node: number, precedent: number): void {
    const { edges, precedents } = this;
    const start = edges.bounds.items[2 * precedent];
    const end = edges.bounds.items[2 * precedent + 1];
    for (let edge = start; edge < end; edge++)
      edges.add(precedents.follow(node, precedent, edges.indexes.items[edge]), edges.amounts.items[edge]);
    this.counts.share(node, precedent);
    this.budget.spend((end - start) * (WORK_PER_COPY + WORK_PER_COPIED_WORD * this.steps.states.width));
  }

  /** Takes the next so many branches of a step. Once it has taken the last, `branches` is 0. */
  private takeBranches(node: number): void {
    const { steps, chance, edges, precedents } = this;
    // What was used before this step is forgotten.
    if (this.branches === 0) steps.fight.unusedBits();
    let work = 0;
    let hasMore = true;
    do {
      const { size } = steps;
      const next = steps.take(node);
      if (next === size) precedents.noteFound(next);
      edges.add(next, chance.probability);
      work += steps.work;
      hasMore = chance.next();
    } while (hasMore && ++this.branches % BRANCHES_AT_A_TIME !== 0);
    this.budget.spend(work);
    if (hasMore) {
      // The fewer branches that the estimate rests on, the farther over the limit it must be.
      if (this.branches / chance.shareWalked() > MOST_BRANCHES * Math.sqrt(MOST_BRANCHES / this.branches))
        throw tooLarge();
      return;
    }
    this.counts.close(node);
    // A step without branches is taken about as soon as a precedent is found.
    if (node !== 0 && this.branches > 0) precedents.remember(node, steps.fight.unusedBits());
    this.branches = 0;
  }

  /** Each state that has been found must be explored too. If that is sure to be too much, there is no use in going on. */
  private foresee(isLastRound: boolean): void {
    if (++this.explored < STATES_TO_JUDGE_BY && this.exploringWork < WORK_TO_JUDGE_BY) return;
    const found = this.found[Stage.MidRound] + (isLastRound ? 0 : this.found[Stage.BetweenRounds]);
    this.budget.foresee(((found - this.explored) * this.exploringWork) / this.explored);
  }
}
