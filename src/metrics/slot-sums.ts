import { ExactSums } from "../stats/sums.js";
import type { Counters } from "../systems/counters.js";
import { NO_SLOT, type SlotInfo } from "./scoreboard.js";
import type { Sums } from "./tally.js";

/** The sums kept for each slot, in the order of `Tally.counters`. */
const enum Sum {
  Total,
  Squares,
  WithBottom,
  Trials,
  Count,
}

/** Nearly every count is below this. Such a one costs a single increment, and is summed only at the end. */
const SMALL = 32;

/**
 * Adds up, over trials, what each of them counted. It goes through every slot that any trial has touched, zeros and
 * all: loops that are the same each time are far faster than ones that skip.
 */
export class SlotSums {
  private readonly slots: readonly SlotInfo[];
  private readonly counters: Counters;
  private readonly smallCounts: Float64Array;
  private readonly sums: ExactSums;
  /** Of the touched slots, those that are part of a total and those that have a bottom: each followed by that slot. */
  private readonly parts: number[] = [];
  private readonly ratios: number[] = [];
  private sorted = 0;

  constructor(slots: readonly SlotInfo[], counters: Counters) {
    this.slots = slots;
    this.counters = counters;
    this.smallCounts = new Float64Array(slots.length * SMALL);
    this.sums = new ExactSums(slots.length * Sum.Count);
  }

  /** Fills in the slots that are totals of others. */
  completeTrial(): void {
    const { parts, counters } = this;
    if (this.sorted < counters.touchedCount) this.sortNewSlots();
    const { values } = counters;
    for (let index = 0; index < parts.length; index += 2) values[parts[index + 1]] += values[parts[index]];
  }

  private sortNewSlots(): void {
    const { counters } = this;
    while (this.sorted < counters.touchedCount) {
      const slot = counters.touched[this.sorted++];
      const { bottom, partOfBottom } = this.slots[slot];
      if (bottom !== NO_SLOT) this.ratios.push(slot, bottom);
      if (!partOfBottom) continue;
      this.parts.push(slot, bottom);
      counters.add(bottom, 0);
    }
  }

  /** Adds a completed trial, and leaves its counters at 0 for the next. */
  takeTrial(): void {
    const { sums, ratios, smallCounts } = this;
    const { values, touched, touchedCount } = this.counters;
    for (let index = 0; index < ratios.length; index += 2) {
      const slot = ratios[index];
      sums.add(slot * Sum.Count + Sum.WithBottom, values[slot], values[ratios[index + 1]]);
    }
    for (let index = 0; index < touchedCount; index++) {
      const slot = touched[index];
      const value = values[slot];
      values[slot] = 0;
      if (value < SMALL) smallCounts[slot * SMALL + (value | 0)]++;
      else this.addValue(slot, value, 1);
    }
  }

  private addValue(slot: number, value: number, trials: number): void {
    const at = slot * Sum.Count;
    this.sums.add(at + Sum.Total, value, trials);
    this.sums.add(at + Sum.Squares, value, value * trials);
    this.sums.add(at + Sum.Trials, 1, trials);
  }

  /** Nothing, if the slot never counted anything. */
  of(slot: number): Sums | undefined {
    for (let value = 1; value < SMALL; value++) {
      this.addValue(slot, value, this.smallCounts[slot * SMALL + value]);
      this.smallCounts[slot * SMALL + value] = 0;
    }
    const total = (sum: number): bigint => this.sums.total(slot * Sum.Count + sum);
    return total(Sum.Trials) > 0n ? Array.from({ length: Sum.Count }, (_, sum) => String(total(sum))) : undefined;
  }
}
