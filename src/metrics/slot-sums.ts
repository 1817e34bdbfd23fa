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
  /** The slots that have ever been touched, and their bottoms. */
  private readonly isInUse: Uint8Array;
  private readonly inUse: Slot[] = [];
  /** Of those, each that has a bottom and then that bottom; and the same for each that is a part of its bottom. */
  private readonly ratios: Slot[] = [];
  private readonly parts: Slot[] = [];

  constructor(plan: FightPlan, trials: number) {
    this.slots = plan.slots;
    this.counters = plan.newCounts(Math.min(MOST_ROWS, Math.max(1, trials), Math.ceil(MOST_CELLS / plan.slots.length)));
    this.isInUse = new Uint8Array(plan.slots.length);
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

  /** From now on the slot is 0 in every row where nothing is counted, and so is not noted as touched again. */
  private takeUp(slot: Slot): void {
    if (slot === NO_SLOT || this.isInUse[slot] === 1) return;
    const { values } = this.counters;
    const { bottom, partOfBottom } = this.slots[slot];
    this.isInUse[slot] = 1;
    this.inUse.push(slot);
    if (bottom !== NO_SLOT) this.ratios.push(slot, bottom);
    if (partOfBottom) this.parts.push(slot, bottom);
    for (let place = slot; place < values.length; place += this.slots.length) if (values[place] < 0) values[place] = 0;
    this.takeUp(bottom);
  }

  private sumBatch(): void {
    const { counters, slots, inUse, ratios, parts } = this;
    const { values, touched, row: end } = counters;
    const width = slots.length;
    while (counters.touchedCount > 0) this.takeUp(touched[--counters.touchedCount] % width);
    counters.row = 0;
    for (let at = 0; at < parts.length; at += 2) addColumn(values, parts[at], parts[at + 1], width, end);
    for (let at = 0; at < ratios.length; at += 2) this.sumProducts(ratios[at], ratios[at + 1], end);
    for (let at = 0; at < inUse.length; at++) this.sumSlot(inUse[at], end);
  }

  private sumProducts(slot: Slot, bottom: Slot, end: number): void {
    const { values } = this.counters;
    const width = this.slots.length;
    const at = slot * Sum.Count + Sum.WithBottom;
    let products = 0;
    for (let row = 0; row < end; row += width) products += values[row + slot] * values[row + bottom];
    if (products === 0) return;
    if (products <= Number.MAX_SAFE_INTEGER) this.sums.add(at, products, 1);
    else for (let row = 0; row < end; row += width) this.sums.add(at, values[row + slot], values[row + bottom]);
  }

  /** Leaves the slot at 0 in every row. */
  private sumSlot(slot: Slot, end: number): void {
    const { sums } = this;
    const { values } = this.counters;
    const width = this.slots.length;
    const at = slot * Sum.Count;
    // Below this, a whole batch of squares adds up exactly.
    const most = Math.sqrt(Number.MAX_SAFE_INTEGER / MOST_ROWS);
    let total = 0;
    let squares = 0;
    let trials = 0;
    for (let place = slot | 0; place < (end | 0); place += width) {
      const value = values[place];
      values[place] = 0;
      total += value;
      trials += +(value > 0);
      if (value < most) squares += value * value;
      else sums.add(at + Sum.Squares, value, value);
    }
    if (trials === 0) return;
    sums.add(at + Sum.Total, total, 1);
    sums.add(at + Sum.Trials, trials, 1);
    sums.add(at + Sum.Squares, squares, 1);
  }

  /** Nothing, if the slot never counted anything. */
  of(slot: number): Sums | undefined {
    if (this.counters.row > 0) this.sumBatch();
    const { sums } = this;
    const at = slot * Sum.Count;
    if (this.isInUse[slot] === 0 || sums.total(at + Sum.Trials) === 0) return undefined;
    return [`${sums.total(at)}`, `${sums.total(at + 1)}`, `${sums.total(at + 2)}`, `${sums.total(at + 3)}`];
  }
}
