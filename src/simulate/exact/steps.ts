import type { BranchingChance } from "../../chance/branching.js";
import type { Counts } from "../../kernel/counts.js";
import { Progress } from "../../kernel/fight.js";
import type { Fight } from "../../kernel/model.js";
import type { FightPlan } from "../../metrics/plan.js";
import type { Budget } from "./budget.js";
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

const WORK_PER_BRANCH = 300;
const WORK_PER_WORD = 14;
const WORK_PER_QUESTION = 30;

/**
 * Runs the rules code from one node to the next, down one branch. A node is a saved state, its stage, and its round for
 * as long as the round matters. Nodes are numbered as they are found, and node 0 comes before the start.
 */
export class Steps {
  readonly fight: Fight;
  readonly states: StateTable;
  private readonly firstPlainRound: number;
  private readonly branchWork: number;

  constructor(
    plan: FightPlan,
    private readonly chance: BranchingChance,
    counts: Counts,
    budget: Budget,
  ) {
    this.fight = plan.game.createFight(chance, counts, undefined, true);
    this.firstPlainRound = plan.game.lastSpecialRound + 1;
    const words = this.fight.save(true).length;
    this.branchWork = WORK_PER_BRANCH + WORK_PER_WORD * words;
    this.states = new StateTable(words, budget);
    // Node 0 is never loaded, but takes the room of any other.
    this.nodeOf(Stage.BeforeStart, 1);
  }

  get size(): number {
    return this.states.size;
  }

  /** What the last branch took. */
  get work(): number {
    return this.branchWork + WORK_PER_QUESTION * this.chance.depth;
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

  /** Gives the node that the chance's answers lead to, and leaves the fight in its state. */
  take(node: number): number {
    const { fight } = this;
    const round = this.states.tag(node) >> ROUND_SHIFT;
    fight.round = round;
    let stage: number = Stage.BetweenRounds;
    let next = 1;
    if (node === 0) fight.start();
    else {
      this.load(node);
      const progress = fight.step();
      if (progress === Progress.FightOver) {
        stage = Stage.Over + fight.ending;
        next = 0;
      } else if (progress === Progress.Cleared) stage = Stage.BetweenFights;
      else if (progress === Progress.RoundOver) next = round < this.firstPlainRound ? round + 1 : round;
      else {
        stage = Stage.MidRound;
        next = round;
      }
    }
    return this.nodeOf(stage, next);
  }

  private nodeOf(stage: number, round: number): number {
    const { fight } = this;
    return this.states.numberOf((round << ROUND_SHIFT) | (fight.stageIndex << FIGHT_SHIFT) | stage, fight.save(true));
  }
}
