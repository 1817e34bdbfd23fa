import { NO_SLOT } from "../../kernel/counts.js";
import { Ending, isIn } from "../../kernel/fight.js";
import { type CurveLayout, curvePoint, curveValue, gatherCurves, layOutCurves } from "../../metrics/curves.js";
import { roundHistogram } from "../../metrics/figures.js";
import { Flag } from "../../metrics/flags.js";
import type { FightPlan } from "../../metrics/plan.js";
import { countFates } from "../../metrics/recorder.js";
import type { CurvePoint, RunResult } from "../../metrics/result.js";
import { type Metric, ROUNDS_SLOT } from "../../metrics/scoreboard.js";
import type { EndingCell } from "../../metrics/tally.js";
import { exactly, type Figure } from "../../stats/figure.js";
import { quantileOf } from "../../stats/quantiles.js";
import type { Budget } from "./budget.js";
import { Column } from "./budget.js";
import type { Spread } from "./flow.js";
import type { FightGraph } from "./graph.js";
import { Stage } from "./steps.js";

/** The exact counterpart of a tally: what each slot and each curve comes to on average. */
export class Expectations {
  readonly endings: EndingCell[] = [];
  /** By slot, and after the slots by policy line. */
  private readonly means: Float64Array;
  /** By node: the chance that a trial ends there. */
  private readonly lastVisits: Column<Float64Array>;
  /** For each node that ends a round: the curve track and the value, in turn, of all who are still in the fight. */
  private readonly views: Column<Int32Array>;
  private readonly viewStarts: Column<Int32Array>;
  private viewed = 0;
  private readonly layout: CurveLayout;
  private readonly points: CurvePoint[][];
  private readonly plan: FightPlan;
  private readonly graph: FightGraph;

  constructor(plan: FightPlan, graph: FightGraph, budget: Budget) {
    this.lastVisits = new Column(Float64Array, budget);
    this.views = new Column(Int32Array, budget);
    this.viewStarts = new Column(Int32Array, budget);
    this.plan = plan;
    this.graph = graph;
    this.means = new Float64Array(plan.slots.length + plan.newCounts().fired.length);
    this.layout = layOutCurves(plan);
    this.points = this.layout.tracks.map(() => []);
  }

  get fired(): Float64Array {
    return this.means.subarray(this.plan.slots.length);
  }

  /** Adds the next point to each curve. */
  sampleCurves({ nodes, weights }: Spread): void {
    const { tracks, rowLength } = this.layout;
    while (this.viewed < this.graph.steps.size) this.addView(this.viewed++);
    const [views, starts] = [this.views.items, this.viewStarts.items];
    const row = new Float64Array(rowLength);
    const sums = new Float64Array(tracks.length);
    for (let index = 0; index < nodes.length; index++) {
      for (let at = starts[nodes[index]]; at < starts[nodes[index] + 1]; at += 2) {
        const track = tracks[views[at]];
        const value = views[at + 1] - track.least;
        row[track.offset + (value >> track.shift)] += weights[index];
        sums[views[at]] += value * weights[index];
      }
    }
    for (const [index, track] of tracks.entries()) {
      this.points[index].push(curvePoint(row.subarray(track.offset, track.offset + track.bins), sums[index], track));
    }
  }

  private addView(node: number): void {
    const { steps } = this.graph;
    const curves = this.plan.system.gauges.length + 1;
    const starts = this.viewStarts.extend(node + 2);
    starts[node + 1] = starts[node];
    if (steps.stage(node) < Stage.BetweenRounds) return;
    steps.load(node);
    for (const member of steps.fight.present) {
      // The curve of one who comes in a later fight counts that fight's rounds, which the flow does not tell apart.
      if (!isIn(member) || member.firstFight > 0) continue;
      const views = this.views.extend(starts[node + 1] + 2 * curves);
      for (let curve = 0; curve < curves; curve++) {
        views[starts[node + 1]++] = member.entry * curves + curve;
        views[starts[node + 1]++] = curveValue(steps.fight, member, curve);
      }
    }
  }

  /** Notes the trials that have ended in this round of all their fights together. */
  endRound(round: number, { nodes, weights }: Spread): void {
    const byEnding = [0, 0, 0, 0];
    for (let index = 0; index < nodes.length; index++) {
      byEnding[this.endingAt(nodes[index])] += weights[index];
      this.lastVisits.extend(nodes[index] + 1)[nodes[index]] += weights[index];
    }
    for (const [ending, weight] of byEnding.entries()) {
      if (weight > 0) this.endings.push([round, ending, weight, 0]);
      this.means[ROUNDS_SLOT] += round * weight;
    }
  }

  private endingAt(node: number): Ending {
    const stage = this.graph.steps.stage(node);
    return stage >= Stage.Over ? stage - Stage.Over : Ending.Timeout;
  }

  /** Once all rounds are played: adds up what was counted along the way and what is read at the end. */
  finish(visits: Float64Array): void {
    const { means } = this;
    const { steps, counts } = this.graph;
    const [bounds, indexes, amounts] = [
      counts.bounds.extend(2 * steps.size),
      counts.indexes.items,
      counts.amounts.items,
    ];
    for (let node = 0; node < steps.size; node++) {
      for (let at = bounds[2 * node]; at < bounds[2 * node + 1]; at++) means[indexes[at]] += visits[node] * amounts[at];
    }
    let weight = 0;
    const weighed = {
      add(slot: number, amount: number): void {
        means[slot] += amount * weight;
      },
    };
    const lastVisits = this.lastVisits.extend(steps.size);
    for (let node = 0; node < steps.size; node++) {
      weight = lastVisits[node];
      if (weight === 0) continue;
      steps.load(node);
      const flags = countFates(steps.fight, this.endingAt(node), this.plan.fates, weighed);
      for (let flag = 0; flag < Flag.Count; flag++) weighed.add(flag, (flags >> flag) & 1);
    }
    for (const [slot, { bottom, partOfBottom }] of this.plan.slots.entries()) {
      if (partOfBottom) means[bottom] += means[slot];
    }
  }

  private solved({ top, bottom, per, quantile, unit }: Metric): number | null {
    if (quantile !== undefined) return quantileOf(roundHistogram(this.endings), quantile);
    const divisor = bottom === NO_SLOT ? per : this.means[bottom];
    if (divisor === 0) return null;
    // Twelve digits are well within what the sums hold, and a certainty then reads 1, not 0.9999999999999998.
    const value = Number((this.means[top] / divisor).toPrecision(12));
    return unit === "share" ? Math.min(value, 1) : value;
  }

  metrics(): Record<string, Figure> {
    const solvable = this.plan.book.metrics.filter(({ sampledOnly }) => !sampledOnly);
    return Object.fromEntries(solvable.map((metric) => [metric.name, exactly(this.solved(metric))]));
  }

  curves(): RunResult["curves"] {
    return gatherCurves(this.plan, (_, index) => this.points[index]);
  }
}
