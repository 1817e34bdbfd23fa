import { breathe } from "../inline-runner.js";
import { type Budget, Column } from "./budget.js";
import type { FightGraph } from "./graph.js";
import { Stage } from "./steps.js";

const WORK_PER_EDGE = 8;
const WORK_BETWEEN_BREATHS = 50e6;

/** Nodes, each with the probability of being there. */
export interface Spread {
  readonly nodes: Int32Array;
  readonly weights: Float64Array;
}

export function joined(spreads: readonly Spread[]): Spread {
  if (spreads.length === 1) return spreads[0];
  const length = spreads.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const all = { nodes: new Int32Array(length), weights: new Float64Array(length) };
  let at = 0;
  for (const { nodes, weights } of spreads) {
    all.nodes.set(nodes, at);
    all.weights.set(weights, at);
    at += nodes.length;
  }
  return all;
}

/** Those whose node passes a test, and the rest. It reorders the spread, of which both are parts. */
export function split({ nodes, weights }: Spread, passes: (node: number) => boolean): [Spread, Spread] {
  let passed = 0;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    if (!passes(node)) continue;
    const weight = weights[index];
    nodes[index] = nodes[passed];
    weights[index] = weights[passed];
    nodes[passed] = node;
    weights[passed++] = weight;
  }
  const part = (from: number, to?: number): Spread => ({
    nodes: nodes.subarray(from, to),
    weights: weights.subarray(from, to),
  });
  return [part(0, passed), part(passed)];
}

/** Pushes probability through the graph, a round at a time, exploring nodes as it reaches them. */
export class Flow {
  /** How many times, on average, each node's step is taken in a fight. */
  readonly visits: Column<Float64Array>;
  private readonly arrived: Column<Float64Array>;
  /** The nodes at which any has arrived: first those that end the round, and then those of the wave under way. */
  private readonly reached: Column<Int32Array>;
  private reachedCount = 0;
  private readonly graph: FightGraph;
  private readonly budget: Budget;
  private readonly signal: AbortSignal | undefined;
  private lastBreath = 0;

  constructor(graph: FightGraph, budget: Budget, signal?: AbortSignal) {
    this.graph = graph;
    this.budget = budget;
    this.signal = signal;
    this.visits = new Column(Float64Array, budget);
    this.arrived = new Column(Float64Array, budget);
    this.reached = new Column(Int32Array, budget);
  }

  /** From the nodes that begin a round to those that end it or end the fight. */
  async playRound(from: Spread, isLast = false): Promise<Spread> {
    for (let wave = from; wave.nodes.length > 0; ) {
      const stopped = this.reachedCount;
      for (let index = 0; index < wave.nodes.length; ) {
        index = this.advance(wave, index, isLast);
        if (this.budget.work - this.lastBreath < WORK_BETWEEN_BREATHS) continue;
        this.lastBreath = this.budget.work;
        await breathe(this.signal);
      }
      wave = this.collect(this.putMidRoundLast(stopped));
    }
    return this.collect(0);
  }

  /** Steps the wave's nodes from an index until it is time to breathe, and says how far it got. */
  private advance({ nodes, weights }: Spread, from: number, isLastRound: boolean): number {
    const { graph } = this;
    let index = from;
    do {
      const node = nodes[index];
      if (graph.edges.has(node) || graph.explore(node, isLastRound)) this.leave(node, weights[index++]);
    } while (index < nodes.length && this.budget.work - this.lastBreath < WORK_BETWEEN_BREATHS);
    return index;
  }

  private leave(node: number, weight: number): void {
    const { edges, steps } = this.graph;
    const arrived = this.arrived.extend(steps.size);
    const reached = this.reached.extend(steps.size);
    const indexes = edges.indexes.items;
    const amounts = edges.amounts.items;
    const start = edges.bounds.items[2 * node];
    const end = edges.bounds.items[2 * node + 1];
    this.visits.extend(steps.size)[node] += weight;
    this.budget.spend((end - start) * WORK_PER_EDGE);
    for (let edge = start; edge < end; edge++) {
      const next = indexes[edge];
      const share = weight * amounts[edge];
      if (arrived[next] === 0 && share > 0) reached[this.reachedCount++] = next;
      arrived[next] += share;
    }
  }

  /** Says where they start. */
  private putMidRoundLast(from: number): number {
    const reached = this.reached.items;
    let stopped = from;
    for (let index = from; index < this.reachedCount; index++) {
      const node = reached[index];
      if (this.graph.steps.stage(node) === Stage.MidRound) continue;
      reached[index] = reached[stopped];
      reached[stopped++] = node;
    }
    return stopped;
  }

  /** Takes away the nodes reached, from a place on, with what has arrived at them. */
  private collect(from: number): Spread {
    const nodes = this.reached.items.slice(from, this.reachedCount);
    const weights = new Float64Array(nodes.length);
    const arrived = this.arrived.items;
    for (let index = 0; index < nodes.length; index++) {
      weights[index] = arrived[nodes[index]];
      arrived[nodes[index]] = 0;
    }
    this.reachedCount = from;
    return { nodes, weights };
  }
}
