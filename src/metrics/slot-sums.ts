import { type Counts, NO_SLOT, type Slot } from "../kernel/counts.js";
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

function addColumn(values: number[], from: Slot, to: Slot, width: number, end: number): void {
  for (let row = 0; row < end; row += width) values[row + to] += values[row + from];
}

/** Adds up what each trial counted. Summing a batch of trials a slot at a time is several times faster than one by one. */
export class SlotSums {
  readonly counters: Counts;
  private readonly slots: readonly SlotInfo[];
  private readonly sums: ExactSums;
  /** Scratch space: the slots in which a batch has counted something. */
  private readonly inUse: Slot[] = [];

  constructor(plan: FightPlan, trials: number) {
    this.slots = plan.slots;
    this.counters = plan.newCounts(Math.min(MOST_ROWS, Math.max(1, trials), Math.ceil(MOST_CELLS / plan.slots.length)));
    this.sums = new ExactSums(plan.slots.length * Sum.Count);
  }

  /** What a slot has come to in the trial that has just ended. */
  latest(slot: number): number {
    let value = this.counters.of(slot);
    for (let part = slot + 1; this.slots[part]?.partOfBottom && this.slots[part].bottom === slot; part++)
      value += this.counters.of(part);
    return value;
  }

  nextTrial(): void {
    const { counters } = this;
    counters.row += this.slots.length;
    if (counters.row === counters.values.length) this.sumBatch();
  }

  private sumBatch(): void {
    const { counters, slots, inUse } = this;
    const { values, row: end } = counters;
    const width = slots.length;
    let used = 0;
    // Backwards, since a bottom comes before its parts.
    for (let slot = width - 1; slot >= 0; slot--) {
      if (values[slot] === 0) continue;
      inUse[used++] = slot;
      if (slots[slot].partOfBottom) addColumn(values, slot, slots[slot].bottom, width, end);
    }
    for (let at = 0; at < used; at++) {
      const { bottom } = slots[inUse[at]];
      if (bottom !== NO_SLOT) this.sumProducts(inUse[at], bottom, end);
    }
    for (let at = 0; at < used; at++) this.sumSlot(inUse[at], end);
    counters.row = width;
  }

  private sumProducts(slot: Slot, bottom: Slot, end: number): void {
    const { values } = this.counters;
    const width = this.slots.length;
    const at = slot * Sum.Count + Sum.WithBottom;
    let products = 0;
    for (let row = width; row < end; row += width) products += values[row + slot] * values[row + bottom];
    if (products <= Number.MAX_SAFE_INTEGER) this.sums.add(at, products, 1);
    else for (let row = width; row < end; row += width) this.sums.add(at, values[row + slot], values[row + bottom]);
  }

  /** Leaves the slot at 0 in every row. */
  private sumSlot(slot: Slot, end: number): void {
    const { sums } = this;
    const { values } = this.counters;
    const width = this.slots.length;
    const at = slot * Sum.Count;
    const total = values[slot];
    // The squares add up to no more than the square of the total.
    const isExact = total * total <= Number.MAX_SAFE_INTEGER;
    for (let place = width + slot; !isExact && place < end; place += width)
      sums.add(at + Sum.Squares, values[place], values[place]);
    let squares = 0;
    let trials = 0;
    for (let place = (width + slot) | 0; place < (end | 0); place = (place + width) | 0) {
      const value = values[place];
      values[place] = 0;
      trials = (trials + +(value > 0)) | 0;
      squares += value * value;
    }
    values[slot] = 0;
    sums.add(at + Sum.Total, total, 1);
    sums.add(at + Sum.Trials, trials, 1);
    if (isExact) sums.add(at + Sum.Squares, squares, 1);
  }

  /** Nothing, if the slot never counted anything. */
  of(slot: number): Sums | undefined {
    if (this.counters.row > this.slots.length) this.sumBatch();
    const { sums } = this;
    const at = slot * Sum.Count;
    if (sums.total(at + Sum.Trials) === 0) return undefined;
    return [`${sums.total(at)}`, `${sums.total(at + 1)}`, `${sums.total(at + 2)}`, `${sums.total(at + 3)}`];
  }
}
