import type { Fighter } from "./fighter.js";

const WORD_BITS = 32;

export function wordsFor(seats: number): number {
  return Math.ceil(seats / WORD_BITS);
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function flipSeat(set: Int32Array, offset: number, seat: number): void {
  set[offset + (seat >>> 5)] ^= 1 << (seat & 31);
}

/** One side's members. Sets of them are bits, so that a crowd is counted and drawn from 32 at a time. */
export class Side {
  readonly members: Fighter[] = [];
  /** The members who are still in the fight, and how many those are. */
  readonly inFight: Int32Array;
  standing = 0;
  leaderLost = false;
  private readonly everyone: Int32Array;

  constructor(size: number) {
    this.inFight = new Int32Array(wordsFor(size));
    this.everyone = new Int32Array(wordsFor(size));
    for (let seat = 0; seat < size; seat++) flipSeat(this.everyone, 0, seat);
  }

  reset(): void {
    for (let word = 0; word < this.inFight.length; word++) this.inFight[word] = this.everyone[word];
    this.standing = this.members.length;
    this.leaderLost = false;
  }

  remove(member: Fighter): void {
    flipSeat(this.inFight, 0, member.seat);
    this.standing--;
    if (member.profile.sheet.leader) this.leaderLost = true;
  }

  /** How many of a set are still in the fight. */
  count(set: Int32Array, offset: number): number {
    let count = 0;
    for (let word = 0; word < this.inFight.length; word++) {
      const bits = set[offset + word] & this.inFight[word];
      if (bits !== 0) count += countBits(bits);
    }
    return count;
  }

  /** The member of this rank, from 0, among those that `count` counts. */
  nth(set: Int32Array, offset: number, rank: number): Fighter {
    let left = rank;
    for (let word = 0; ; word++) {
      let bits = set[offset + word] & this.inFight[word];
      const here = countBits(bits);
      if (left < here) {
        for (; left > 0; left--) bits &= bits - 1;
        return this.members[word * WORD_BITS + 31 - Math.clz32(bits & -bits)];
      }
      left -= here;
    }
  }
}
