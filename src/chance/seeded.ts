import type { Chance, GradeTable } from "./chance.js";
import { type Dice, rollDice } from "./dice.js";

const TWO_TO_32 = 4294967296;

/** A one-to-one scramble of 32 bits. */
function mix(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

/** xoshiro128**, started afresh for each trial from the seed and the trial's number alone. */
export class SeededChance implements Chance {
  face = 0;
  // Fields, since each reading of a typed array is checked twice over.
  private s0 = 0;
  private s1 = 0;
  private s2 = 0;
  private s3 = 0;
  private readonly seedLow: number;
  private readonly seedHigh: number;

  /** The seed is any whole number from 0 to 2^53 - 1. */
  constructor(seed: number) {
    this.seedLow = mix((seed | 0) ^ 0x9e3779b9);
    this.seedHigh = mix(Math.floor(seed / TWO_TO_32) ^ 0x7f4a7c15);
  }

  /**
   * Every line can be undone, so different (seed, trial) pairs never start from one state.
   * All zeros, on which xoshiro would stick, maps back to a trial past the limit on trials.
   */
  begin(trial: number): void {
    const a = mix((trial | 0) ^ this.seedLow);
    const b = mix(((trial / TWO_TO_32) | 0) ^ 0x6a09e667 ^ a);
    const c = mix(this.seedHigh ^ b);
    const d = mix(this.seedLow ^ c);
    this.s0 = a ^ (d << 1);
    this.s1 = d;
    this.s2 = b;
    this.s3 = c;
  }

  private next(): number {
    const { s0, s1 } = this;
    const s2 = this.s2 ^ s0;
    const s3 = this.s3 ^ s1;
    this.s0 = s0 ^ s3;
    this.s1 = s1 ^ s2;
    this.s2 = s2 ^ (s1 << 9);
    this.s3 = (s3 << 11) | (s3 >>> 21);
    const x = Math.imul(s1, 5);
    return Math.imul((x << 7) | (x >>> 25), 9);
  }

  /** Lemire's method on 20 bits: the few draws that would favour some faces are thrown away. Up to 2,048 faces. */
  die(faces: number): number {
    for (;;) {
      const scaled = Math.imul(this.next() >>> 12, faces);
      const low = scaled & 0xfffff;
      if (low >= faces || low >= 0x100000 % faces) return (scaled >>> 20) + 1;
    }
  }

  sum(dice: Dice): number {
    return dice.lone > 0 ? dice.bonus + this.die(dice.lone) : rollDice(dice, this);
  }

  grade(table: GradeTable): number {
    const face = this.die(table.faces);
    this.face = face;
    return table.grades[face];
  }

  reaches(faces: number, least: number): boolean {
    const face = this.die(faces);
    this.face = face;
    return face >= least;
  }

  flip(probability: number): boolean {
    return this.next() >>> 0 < probability * TWO_TO_32;
  }
}
