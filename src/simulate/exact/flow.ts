import { breathe } from "../inline-runner.js";
import { type Budget, Column } from "./budget.js";
import { type FightGraph, Stage } from "./graph.js";

const WORK_PER_EDGE = 8;
const WORK_BETWEEN_BREATHS = 50e6;

/** Nodes, each with the probability of being there. */
export interface Spread {
  readonly nodes: Int32Array;
  readonly weights: Float64Array;
}

export function joined(spreads: readonly Spread[]): Spread {
  if (spreads.length === 1) return spreads[0];
  return {
    nodes: Int32Array.from(spreads.flatMap(({ nodes }) => Array.from(nodes))),
    weights: Float64Array.from(spreads.flatMap(({ weights }) => Array.from(weights))),
  };
}

/** Those whose node passes a test, and the rest. */
export function split({ nodes, weights }: Spread, passes: (node: number) => boolean): [Spread, Spread] {
  const sorted = { nodes: new Int32Array(nodes.length), weights: new Float64Array(nodes.length) };
  let passed = 0;
  for (let index = 0, last = nodes.length; index < nodes.length; index++) {
    const place = passes(nodes[index]) ? passed++ : --last;
    sorted.nodes[place] = nodes[index];
    sorted.weights[place] = weights[index];
  }
  const part = (from: number, to?: number): Spread => ({
    nodes: sorted.nodes.subarray(from, to),
    weights: sorted.weights.subarray(from, to),
  });
  return [part(0, passed), part(passed)];
}

/** Pushes probability through the graph, a round at a time, exploring nodes as it reaches them. */
export class Flow {
  /** How many times, on average, each node's step is taken in a fight. */
  readonly visits: Column<Float64Array>;
  private readonly arrived: Column<Float64Array>;
  private readonly midRound: Column<Int32Array>;
  private readonly stopped: Column<Int32Array>;
  private readonly graph: FightGraph;
  private readonly budget: Budget;
  private readonly signal: AbortSignal | undefined;
  private lastBreath = 0;
  private isLastRound = false;

  constructor(graph: FightGraph, budget: Budget, signal?: AbortSignal) {
    this.graph = graph;
    this.budget = budget;
    this.signal = signal;
    this.visits = new Column(Float64Array, budget);
    this.arrived = new Column(Float64Array, budget);
    this.midRound = new Column(Int32Array, budget);
    this.stopped = new Column(Int32Array, budget);
  }

  /** From the nodes that begin a round to those that end it or end the fight. */
  async playRound(from: Spread, isLast = false): Promise<Spread> {
    this.isLastRound = isLast;
    for (let wave = from; wave.nodes.length > 0; wave = this.collect(this.midRound)) {
      for (let index = 0; index < wave.nodes.length; ) {
        index = this.advance(wave, index);
        if (this.budget.work - this.lastBreath < WORK_BETWEEN_BREATHS) continue;
        this.lastBreath = this.budget.work;
        await breathe(this.signal);
      }
    }
    return this.collect(this.stopped);
  }

  /** Steps the wave's nodes from an index until it is time to breathe, and says how far it got. */
  private advance({ nodes, weights }: Spread, from: number): number {
    let index = from;
    do {
      if (this.graph.explore(nodes[index], this.isLastRound)) this.leave(nodes[index], weights[index++]);
    } while (index < nodes.length && this.budget.work - this.lastBreath < WORK_BETWEEN_BREATHS);
    return index;
  }

  private leave(node: number, weight: number): void {
    const { graph } = this;
    while (this.arrived.length < graph.size) {
      this.arrived.push(0);
      this.visits.push(0);
    }
    this.visits.items[node] += weight;
    const arrived = this.arrived.items;
    const { starts, ends, indexes, amounts } = graph.edges;
    const end = ends.items[node];
    this.budget.spend((end - starts.items[node]) * WORK_PER_EDGE);
    for (let edge = starts.items[node]; edge < end; edge++) {
      const next = indexes.items[edge];
      const share = weight * amounts.items[edge];
      if (arrived[next] === 0 && share > 0)
        (graph.stage(next) === Stage.MidRound ? this.midRound : this.stopped).push(next);
      arrived[next] += share;
    }
  }

  private collect(list: Column<Int32Array>): Spread {
    const nodes = list.items.slice(0, list.length);
    const weights = new Float64Array(nodes.length);
    for (let index = 0; index < nodes.length; index++) {
      weights[index] = this.arrived.items[nodes[index]];
      this.arrived.items[nodes[index]] = 0;
    }
    list.length = 0;
    return { nodes, weights };
  }
}
