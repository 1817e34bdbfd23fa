import type { BranchingChance } from "../../chance/branching.js";
import { Counts } from "../../kernel/counts.js";
import type { Budget } from "./budget.js";
import { SparseRows } from "./rows.js";

/** What each node's step counts, on average over its branches. Policy lines are counted like slots, after them. */
export class MeanCounts extends Counts {
  readonly rows: SparseRows;

  constructor(
    private readonly slots: number,
    private readonly chance: BranchingChance,
    budget: Budget,
  ) {
    super(0, 0);
    this.rows = new SparseRows(budget);
  }

  /** What many branches begin with is counted once, with the chance of them all. */
  override add(slot: number, amount: number): void {
    if (!this.chance.isRepeating) this.rows.add(slot, amount * this.chance.probability);
  }

  override fire(line: number): void {
    this.add(this.slots + line, 1);
  }
}
