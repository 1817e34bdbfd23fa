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

/** Adds up, over trials, what each of them counted. */
export class SlotSums {
  private readonly bottoms: Int32Array;
  /** For a slot that is part of a total, that total's slot. */
  private readonly totals: Int32Array;
  private readonly smallCounts: Float64Array;
  private readonly sums: ExactSums;

  constructor(slots: readonly SlotInfo[]) {
    this.bottoms = Int32Array.from(slots, ({ bottom }) => bottom);
    this.totals = Int32Array.from(slots, ({ bottom, partOfBottom }) => (partOfBottom ? bottom : NO_SLOT));
    this.smallCounts = new Float64Array(slots.length * SMALL);
    this.sums = new ExactSums(slots.length * Sum.Count);
  }

  addTrial(counters: Counters): void {
    const { sums, bottoms, totals, smallCounts } = this;
    const { values, touched } = counters;
    for (let index = counters.touchedCount - 1; index >= 0; index--) {
      const slot = touched[index];
      const total = totals[slot];
      if (total !== NO_SLOT) counters.add(total, values[slot]);
    }
    for (let index = counters.touchedCount - 1; index >= 0; index--) {
      const slot = touched[index];
      const value = values[slot];
      const bottom = bottoms[slot];
      if (value < SMALL) smallCounts[slot * SMALL + (value | 0)]++;
      else this.addValue(slot, value, 1);
      if (bottom !== NO_SLOT) sums.add(slot * Sum.Count + Sum.WithBottom, value, values[bottom]);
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
