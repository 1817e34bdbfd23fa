import { BranchingChance } from "../../chance/branching.js";
import { Counts } from "../../kernel/counts.js";
import { isIn, Progress } from "../../kernel/fight.js";
import type { Fight } from "../../kernel/model.js";
import { curveValue } from "../../metrics/curves.js";
import type { FightPlan } from "../../metrics/plan.js";
import { type Budget, Column, tooLarge } from "./budget.js";
import { SparseRows } from "./rows.js";
import { StateTable } from "./states.js";

/** Where in the fight a node lies. `Over` is followed by one for each further `Ending`. */
export const enum Stage {
  BeforeStart,
  MidRound,
  BetweenRounds,
  BetweenFights,
  Over,
}

/** A tag holds the stage, then which of several fights it is, and then the round. */
const FIGHT_SHIFT = 3;
const ROUND_SHIFT = 11;

/** One step with more branches than this is a sure sign of a hopeless fight, and an early one. */
const MOST_BRANCHES = 1_000_000;
const STATES_TO_JUDGE_BY = 500;
const WORK_TO_JUDGE_BY = 150e6;
const BRANCHES_AT_A_TIME = 4_096;
const WORK_PER_BRANCH = 300;
const WORK_PER_WORD = 14;
const WORK_PER_QUESTION = 30;
const WORK_PER_NODE = 600;

/** Counts policy lines like any other slot, after them, so that they too can be weighed branch by branch. */
class BranchCounters extends Counts {
  private readonly slots: number;

  constructor(slots: number, lines: number) {
    super(slots + lines, lines);
    this.slots = slots;
  }

  override fire(line: number): void {
    this.add(this.slots + line, 1);
  }

  /** Adds what a branch has counted to its node's row, and starts afresh. */
  drain(rows: SparseRows, probability: number): void {
    for (let index = 0; index < this.touchedCount; index++) {
      rows.add(this.touched[index], this.values[this.touched[index]] * probability);
    }
    this.clear();
  }
}

/**
 * The states of a fight and the steps between them, found by running the rules code down every branch.
 * A node is a saved state, its stage, and its round for as long as the round matters. Each is explored once.
 */
export class FightGraph {
  readonly fight: Fight;
  readonly counters: BranchCounters;
  /** Where a node's step leads, and with what probability. */
  readonly edges: SparseRows;
  /** What a node's step counts, on average. */
  readonly counts: SparseRows;
  /** For a node that ends a round: the curve track and the value, in turn, of all who are still in the fight. */
  readonly views: Column<Int32Array>;
  readonly viewStarts: Column<Int32Array>;
  /** How many nodes have been explored, the first apart. */
  explored = 0;
  private readonly states: StateTable;
  private readonly chance: BranchingChance;
  private readonly budget: Budget;
  private readonly gauges: number;
  private readonly firstPlainRound: number;
  /** Of the node that is being explored. */
  private branches = 0;
  /** By `Stage`: how many nodes there are. */
  private readonly found = new Float64Array(1 << FIGHT_SHIFT);
  private exploringWork = 0;

  constructor(plan: FightPlan, budget: Budget) {
    this.budget = budget;
    this.chance = new BranchingChance((additions) => budget.spend(additions));
    this.counters = new BranchCounters(plan.slots.length, plan.newCounts().fired.length);
    this.fight = plan.game.createFight(this.chance, this.counters);
    this.states = new StateTable(budget);
    this.edges = new SparseRows(budget);
    this.counts = new SparseRows(budget);
    this.views = new Column(Int32Array, budget);
    this.viewStarts = new Column(Int32Array, budget);
    this.gauges = plan.system.gauges.length;
    this.firstPlainRound = plan.game.lastSpecialRound + 1;
    this.viewStarts.push(0);
    // Node 0 is never loaded, but takes the room of any other.
    this.nodeOf(Stage.BeforeStart, 1);
  }

  get size(): number {
    return this.states.size;
  }

  stage(node: number): Stage {
    return this.states.tag(node) & ((1 << FIGHT_SHIFT) - 1);
  }

  fightIndex(node: number): number {
    return (this.states.tag(node) & ((1 << ROUND_SHIFT) - 1)) >> FIGHT_SHIFT;
  }

  /** Puts the fight in a node's state. */
  load(node: number): void {
    this.fight.load(this.states.rows.items, this.states.start(node));
  }

  /** Says whether the node is now explored. A step with many branches takes several calls, with none for another node between. */
  explore(node: number, isLastRound: boolean): boolean {
    if (this.edges.has(node)) return true;
    const before = this.budget.work;
    const { fight, chance, counters } = this;
    const starting = this.stage(node) === Stage.BeforeStart;
    const round = this.states.tag(node) >> ROUND_SHIFT;
    do {
      if (++this.branches % BRANCHES_AT_A_TIME === 0) {
        // The fewer branches that the estimate rests on, the farther over the limit it must be.
        if (this.branches / chance.shareWalked() > MOST_BRANCHES * Math.sqrt(MOST_BRANCHES / this.branches))
          throw tooLarge();
        return false;
      }
      fight.round = round;
      this.edges.add(starting ? this.start() : this.step(node, round), chance.probability);
      counters.drain(this.counts, chance.probability);
    } while (chance.next());
    this.edges.close(node);
    this.counts.close(node);
    this.branches = 0;
    if (!starting) this.foresee(this.budget.work - before, isLastRound);
    return true;
  }

  /** Each state that has been found must be explored too. If that is sure to be too much, there is no use in going on. */
  private foresee(work: number, isLastRound: boolean): void {
    this.exploringWork += work;
    if (++this.explored < STATES_TO_JUDGE_BY && this.exploringWork < WORK_TO_JUDGE_BY) return;
    const found = this.found[Stage.MidRound] + (isLastRound ? 0 : this.found[Stage.BetweenRounds]);
    this.budget.foresee(((found - this.explored) * this.exploringWork) / this.explored);
  }

  private start(): number {
    this.fight.start();
    return this.nodeOf(Stage.BetweenRounds, 1);
  }

  private step(node: number, round: number): number {
    const { fight } = this;
    this.load(node);
    const progress = fight.step();
    if (progress === Progress.FightOver) return this.nodeOf(Stage.Over + fight.ending, 0);
    if (progress === Progress.Cleared) return this.nodeOf(Stage.BetweenFights, 1);
    if (progress !== Progress.RoundOver) return this.nodeOf(Stage.MidRound, round);
    return this.nodeOf(Stage.BetweenRounds, Math.min(round + 1, this.firstPlainRound));
  }

  private nodeOf(stage: number, round: number): number {
    const state = this.fight.save(true);
    this.budget.spend(WORK_PER_BRANCH + WORK_PER_WORD * state.length + WORK_PER_QUESTION * this.chance.depth);
    const known = this.states.size;
    const node = this.states.numberOf((round << ROUND_SHIFT) | (this.fight.stageIndex << FIGHT_SHIFT) | stage, state);
    if (node === known) {
      this.budget.spend(WORK_PER_NODE);
      this.found[stage]++;
      this.edges.addNode();
      this.counts.addNode();
      if (stage >= Stage.BetweenRounds) this.addView();
      this.viewStarts.push(this.views.length);
    }
    return node;
  }

  private addView(): void {
    for (const member of this.fight.present) {
      // The curve of one who comes in a later fight counts that fight's rounds, which the flow does not tell apart.
      if (!isIn(member) || member.firstFight > 0) continue;
      for (let curve = 0; curve <= this.gauges; curve++) {
        this.views.push(member.entry * (this.gauges + 1) + curve);
        this.views.push(curveValue(this.fight, member, curve));
      }
    }
  }
}
