import type { Counts } from "../kernel/counts.js";
import { ExactSums } from "../stats/sums.js";
import type { FightPlan } from "./plan.js";
import type { SlotInfo } from "./scoreboard.js";
import type { Sums } from "./tally.js";

/** The sums kept for each slot, in the order of `Tally.counters`. */
const enum Sum {
  Total,
  Squares,
  WithBottom,
  Trials,
  Count,
}

/** A batch is at most this many trials, and small enough to stay in the processor's cache. */
const MOST_ROWS = 64;
const MOST_CELLS = 8_192;

/** Adds up what each trial counted. Summing a batch of trials a slot at a time is several times faster than one by one. */
export class SlotSums {
  readonly counters: Counts;
  private readonly slots: readonly SlotInfo[];
  private readonly sums: ExactSums;

  constructor(plan: FightPlan, trials: number) {
    this.slots = plan.slots;
    this.counters = plan.newCounts(Math.min(MOST_ROWS, Math.max(1, trials), Math.ceil(MOST_CELLS / plan.slots.length)));
    this.sums = new ExactSums(plan.slots.length * Sum.Count);
  }

  /** What a slot has come to in the trial that has just ended. */
  latest(slot: number): number {
    const { values, row } = this.counters;
    let value = values[row + slot];
    for (let part = slot + 1; this.slots[part]?.partOfBottom && this.slots[part].bottom === slot; part++)
      value += values[row + part];
    return value;
  }

  nextTrial(): void {
    const { counters } = this;
    counters.row += this.slots.length;
    if (counters.row === counters.values.length) this.sumBatch();
  }

  private sumBatch(): void {
    const { counters } = this;
    const { values, touched, row: end } = counters;
    const width = this.slots.length;
    counters.row = 0;
    for (let index = counters.touchedCount - 1; index >= 0; index--) {
      const slot = touched[index];
      const { bottom, partOfBottom } = this.slots[slot];
      if (!partOfBottom) continue;
      counters.add(bottom, 0);
      for (let row = 0; row < end; row += width) values[row + bottom] += values[row + slot];
    }
    for (let index = 0; index < counters.touchedCount; index++) this.sumSlot(touched[index], end);
    values.fill(0);
  }

  private sumSlot(slot: number, end: number): void {
    const { values } = this.counters;
    const width = this.slots.length;
    // The flags' slots stay empty here, so the first stands in for a bottom of 0.
    const bottom = Math.max(this.slots[slot].bottom, 0);
    let total = 0;
    let squares = 0;
    let withBottom = 0;
    let trials = 0;
    for (let row = 0; row < end; row += width) {
      const value = values[row + slot];
      total += value;
      squares += value * value;
      trials += Number(value > 0);
    }
    for (let row = 0; bottom > 0 && row < end; row += width) withBottom += values[row + slot] * values[row + bottom];
    const { sums } = this;
    const at = slot * Sum.Count;
    sums.add(at + Sum.Total, total, 1);
    sums.add(at + Sum.Trials, trials, 1);
    if (squares + withBottom <= Number.MAX_SAFE_INTEGER) {
      sums.add(at + Sum.Squares, squares, 1);
      sums.add(at + Sum.WithBottom, withBottom, 1);
      return;
    }
    for (let row = 0; row < end; row += width) {
      sums.add(at + Sum.Squares, values[row + slot], values[row + slot]);
      sums.add(at + Sum.WithBottom, values[row + slot], values[row + bottom]);
    }
  }

  /** Nothing, if the slot never counted anything. */
  of(slot: number): Sums | undefined {
    if (this.counters.row > 0) this.sumBatch();
    const { sums } = this;
    const at = slot * Sum.Count;
    if (sums.total(at + Sum.Trials) === 0) return undefined;
    return [`${sums.total(at)}`, `${sums.total(at + 1)}`, `${sums.total(at + 2)}`, `${sums.total(at + 3)}`];
  }
}
