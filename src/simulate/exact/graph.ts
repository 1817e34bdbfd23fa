import { BranchingChance } from "../../chance/branching.js";
import { isIn } from "../../kernel/fight.js";
import { curveValue } from "../../metrics/curves.js";
import type { FightPlan } from "../../metrics/plan.js";
import { type Budget, Column, tooLarge } from "./budget.js";
import { MeanCounts } from "./mean-counts.js";
import { SparseRows } from "./rows.js";
import { Stage, Steps } from "./steps.js";

/** One step with more branches than this is a sure sign of a hopeless fight, and an early one. */
const MOST_BRANCHES = 1_000_000;
const STATES_TO_JUDGE_BY = 500;
const WORK_TO_JUDGE_BY = 150e6;
const BRANCHES_AT_A_TIME = 4_096;
const WORK_PER_NODE = 600;

/** The nodes of a fight and the steps between them, found by running the rules code down every branch, once for each node. */
export class FightGraph {
  readonly steps: Steps;
  /** Where a node's step leads, and with what probability. */
  readonly edges: SparseRows;
  /** What a node's step counts, on average. */
  readonly counts: SparseRows;
  /** For a node that ends a round: the curve track and the value, in turn, of all who are still in the fight. */
  readonly views: Column<Int32Array>;
  readonly viewStarts: Column<Int32Array>;
  /** How many nodes have been explored, the first apart. */
  private explored = 0;
  private readonly chance: BranchingChance;
  private readonly budget: Budget;
  private readonly gauges: number;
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
    this.views = new Column(Int32Array, budget);
    this.viewStarts = new Column(Int32Array, budget);
    this.gauges = plan.system.gauges.length;
  }

  /** Says whether the node is now explored. A step with many branches takes several calls, with none for another node between. */
  explore(node: number, isLastRound: boolean): boolean {
    const { steps, chance, edges } = this;
    const known = steps.size;
    let work = 0;
    let hasMore = true;
    do {
      const { size } = steps;
      const next = steps.take(node);
      if (next === size) this.addNode(next);
      edges.add(next, chance.probability);
      work += steps.work;
      hasMore = chance.next();
    } while (hasMore && ++this.branches % BRANCHES_AT_A_TIME !== 0);
    work += WORK_PER_NODE * (steps.size - known);
    this.budget.spend(work);
    if (node !== 0) this.exploringWork += work;
    if (hasMore) {
      // The fewer branches that the estimate rests on, the farther over the limit it must be.
      if (this.branches / chance.shareWalked() > MOST_BRANCHES * Math.sqrt(MOST_BRANCHES / this.branches))
        throw tooLarge();
      return false;
    }
    edges.close(node);
    this.counts.close(node);
    this.branches = 0;
    if (node !== 0) this.foresee(isLastRound);
    return true;
  }

  /** Each state that has been found must be explored too. If that is sure to be too much, there is no use in going on. */
  private foresee(isLastRound: boolean): void {
    if (++this.explored < STATES_TO_JUDGE_BY && this.exploringWork < WORK_TO_JUDGE_BY) return;
    const found = this.found[Stage.MidRound] + (isLastRound ? 0 : this.found[Stage.BetweenRounds]);
    this.budget.foresee(((found - this.explored) * this.exploringWork) / this.explored);
  }

  /** The fight is in the node's state. */
  private addNode(node: number): void {
    const { fight } = this.steps;
    const stage = this.steps.stage(node);
    const starts = this.viewStarts.extend(node + 2);
    let at = starts[node];
    this.found[stage]++;
    for (let index = 0; stage >= Stage.BetweenRounds && index < fight.present.length; index++) {
      const member = fight.present[index];
      // The curve of one who comes in a later fight counts that fight's rounds, which the flow does not tell apart.
      if (!isIn(member) || member.firstFight > 0) continue;
      const views = this.views.extend(at + 2 * (this.gauges + 1));
      for (let curve = 0; curve <= this.gauges; curve++) {
        views[at++] = member.entry * (this.gauges + 1) + curve;
        views[at++] = curveValue(fight, member, curve);
      }
    }
    starts[node + 1] = at;
  }
}
