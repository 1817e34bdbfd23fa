/**
 * Counting is a large part of a routine turn's cost, so a routine's counts are packed into the digits of a number.
 * A turn then counts with one addition, and the digits are handed over once, when the fight ends.
 */
import type { Counters } from "../../../kernel/counts.js";

const enum Digit {
  Bits = 4,
  Most = 15,
  PerNumber = 8,
}

/** Which index each digit stands for. Digits are given out as they are first needed. */
export class Columns {
  readonly indexes: number[] = [];

  /** Undefined if there are too few digits, or if something was counted more than once. */
  pack(counts: Float64Array): number | undefined {
    let packed = 0;
    for (let index = 0; index < counts.length; index++) {
      if (counts[index] === 0) continue;
      if (!this.indexes.includes(index) && this.indexes.length < Digit.PerNumber) this.indexes.push(index);
      if (counts[index] > 1 || !this.indexes.includes(index)) return undefined;
      packed |= 1 << (this.indexes.indexOf(index) * Digit.Bits);
    }
    return packed;
  }
}

/** The policy lines and the slots that one fighter's routines have counted and not yet handed over. */
export class Backlog {
  private fired = 0;
  private counted = 0;
  private turns = 0;
  private readonly lines: readonly number[];
  private readonly slots: readonly number[];
  private readonly counters: Counters;

  constructor(lines: Columns, slots: Columns, counters: Counters) {
    this.lines = lines.indexes;
    this.slots = slots.indexes;
    this.counters = counters;
  }

  add(fired: number, counted: number): void {
    this.fired = (this.fired + fired) | 0;
    this.counted = (this.counted + counted) | 0;
    if (++this.turns === Digit.Most) this.handOver();
  }

  handOver(): void {
    const { lines, slots, counters, fired, counted } = this;
    for (let at = 0; at < lines.length; at++) counters.fired[lines[at]] += (fired >>> (at * Digit.Bits)) & Digit.Most;
    for (let at = 0; at < slots.length; at++) counters.add(slots[at], (counted >>> (at * Digit.Bits)) & Digit.Most);
    this.clear();
  }

  clear(): void {
    this.fired = this.counted = this.turns = 0;
  }
}
