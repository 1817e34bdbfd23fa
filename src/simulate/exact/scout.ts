import { BranchingChance } from "../../chance/branching.js";
import { SeededChance } from "../../chance/seeded.js";
import { lot } from "../../kernel/group.js";
import type { FightPlan } from "../../metrics/plan.js";
import { breathe } from "../inline-runner.js";
import { Budget, Column, MOST_WORK, tooLarge } from "./budget.js";
import { MeanCounts } from "./mean-counts.js";
import { Stage, Steps } from "./steps.js";

/** The estimate is looked at after this much work, and then each time that the work has doubled. */
const FIRST_LOOK = 1e6;
const LOOKS = 9;
/** How much it is taken to grow from one look to the next, in judging whether to look again. */
const LEAST_GROWTH = 1.3;
const MOST_GROWTH = 4;
/** An estimate that still grows at the last look is far short of the truth, which lies about this many looks on. */
const LOOKS_AHEAD = 6;
const WORK_BETWEEN_BREATHS = 20e6;
const LONGEST_WALK = 1_000;
/** The widest lot that can be drawn, and a cap that keeps one freak branch from ruling the estimate. Both lower it. */
const MOST_ANSWERS = 2_048;
const MOST_WAYS = 4_096;

/**
 * Walks through a fight at random, one branch a step, to see how much work all its branches would be. The nodes that one walk
 * alone has met, beside those that two have, tell how many none has (Chao's estimate for independent samples). That is a
 * lower bound however unlike the nodes' chances are. Precedents, whose savings cannot be foreseen, are left out.
 */
export class Scout {
  private readonly budget = new Budget();
  private readonly lots = new SeededChance(0);
  private readonly chance: BranchingChance;
  private readonly steps: Steps;
  /** By node: the last walk that met it, how many have (up to three), and the work of exploring it. */
  private readonly lastWalks = new Column(Int32Array, this.budget);
  private readonly meetings = new Column(Int32Array, this.budget);
  private readonly costs = new Column(Float64Array, this.budget);
  /** The cost of all nodes that have been met once, twice and more often, at those indexes. */
  private readonly totals = new Float64Array(4);
  /** The cost of the nodes of each walk, summed over the walks. */
  private walked = 0;
  private walks = 0;
  /** The numbers of answers along this branch, multiplied. On average that is the step's number of branches. */
  private ways = 1;

  constructor(
    plan: FightPlan,
    private readonly lastRound: number,
  ) {
    this.chance = new BranchingChance(
      (additions) => this.budget.spend(additions),
      (answers) => {
        this.ways *= Math.min(answers, MOST_ANSWERS);
        return lot(this.lots, Math.min(answers, MOST_ANSWERS));
      },
    );
    this.steps = new Steps(plan, this.chance, new MeanCounts(plan.slots.length, this.chance, this.budget), this.budget);
  }

  /** Walks until it has done so much work in all, and gives the least that exploring the fight is likely to take. */
  async estimate(work: number, signal?: AbortSignal): Promise<number> {
    for (let lastBreath = this.budget.work; this.budget.work < work; this.walk()) {
      if (this.budget.work - lastBreath < WORK_BETWEEN_BREATHS) continue;
      lastBreath = this.budget.work;
      await breathe(signal);
    }
    const [, once, twice, often] = this.totals;
    // Two standard errors are added to the second meetings, as if these came a whole walk at a time.
    const mostTwice = (Math.sqrt(twice) + 2 * Math.sqrt(this.walked / this.walks)) ** 2;
    return once + twice + often + (once * once) / (2 * mostTwice);
  }

  private walk(): void {
    const { steps } = this;
    this.lots.begin(++this.walks);
    for (let node = 0, round = 0, length = 0; round <= this.lastRound && length < LONGEST_WALK; length++) {
      this.ways = 1;
      const next = steps.take(node);
      this.budget.spend(steps.work);
      this.meet(node, Math.min(this.ways, MOST_WAYS) * steps.work);
      this.chance.reset();
      node = next;
      if (steps.stage(node) >= Stage.Over) return;
      if (steps.stage(node) !== Stage.MidRound) round++;
    }
  }

  private meet(node: number, cost: number): void {
    const lastWalks = this.lastWalks.extend(node + 1);
    if (lastWalks[node] === this.walks) return;
    lastWalks[node] = this.walks;
    const meetings = this.meetings.extend(node + 1);
    const costs = this.costs.extend(node + 1);
    if (meetings[node] === 0) costs[node] = cost;
    this.walked += costs[node];
    if (meetings[node] === 3) return;
    this.totals[meetings[node]] -= costs[node];
    this.totals[++meetings[node]] += costs[node];
  }
}

/** Refuses a fight whose branches are too many, long before exploring it would. It looks no further than round `lastRound`. */
export async function checkSize(plan: FightPlan, lastRound: number, signal?: AbortSignal): Promise<void> {
  const scout = new Scout(plan, lastRound);
  for (let look = 0, earlier = 0; look < LOOKS; look++) {
    const least = await scout.estimate(FIRST_LOOK * 2 ** look, signal);
    const growth = Math.min(MOST_GROWTH, least / earlier);
    const looksLeft = LOOKS - 1 - look;
    const likely = least * Math.max(1, growth) ** LOOKS_AHEAD;
    if ((looksLeft === 0 ? likely : least) > MOST_WORK) throw tooLarge();
    if (likely * Math.max(LEAST_GROWTH, growth) ** looksLeft < MOST_WORK) return;
    earlier = least;
  }
}
