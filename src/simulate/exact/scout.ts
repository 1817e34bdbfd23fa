import { SeededChance } from "../../chance/seeded.js";
import { lot } from "../../kernel/group.js";
import { breathe } from "../inline-runner.js";
import type { Budget } from "./budget.js";
import { type FightGraph, Stage } from "./graph.js";

const MOST_WORK = 400e6;
const MOST_WALKS = 10_000;
const WALKS_AT_A_TIME = 100;
/** While each state that is explored still brings this many new ones, the fight may be far larger than it looks. */
const GROWTH = 3;
const MOST_EDGES = 2_048;

/**
 * Wanders through the fight at random, short of round `lastRound`. That finds states far sooner than going round by
 * round does, so a hopeless fight is refused early. Nothing is lost: each of these states has to be explored anyway.
 */
export async function scout(graph: FightGraph, budget: Budget, lastRound: number, signal?: AbortSignal): Promise<void> {
  const chance = new SeededChance(0);
  chance.begin(1);
  const { starts, ends, indexes } = graph.edges;
  let walks = 0;
  do {
    for (let node = 0, round = 0; round < lastRound && graph.stage(node) < Stage.Over && budget.work < MOST_WORK; ) {
      while (!graph.explore(node, false)) await breathe(signal);
      const edges = Math.min(MOST_EDGES, ends.items[node] - starts.items[node]);
      node = indexes.items[starts.items[node] + lot(chance, edges)];
      if (graph.stage(node) === Stage.BetweenRounds) round++;
    }
    if (++walks % WALKS_AT_A_TIME === 0) await breathe(signal);
  } while (walks < MOST_WALKS && budget.work < MOST_WORK && graph.size > GROWTH * graph.explored);
}
