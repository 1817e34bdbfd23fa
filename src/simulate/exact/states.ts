import { type Budget, Column } from "./budget.js";

function hashOf(tag: number, words: readonly number[]): number {
  let hash = tag;
  for (let index = 0; index < words.length; index++) {
    hash = Math.imul(hash ^ words[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Gives each distinct saved state, with a tag, a number from 0. A hash table with open addressing. */
export class StateTable {
  private readonly words: Column<Int32Array>;
  private readonly starts: Column<Int32Array>;
  private readonly tags: Column<Int32Array>;
  private readonly hashes: Column<Int32Array>;
  /** A state's number plus one, or 0 where free. */
  private cells = new Int32Array(1024);
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
    this.words = new Column(Int32Array, budget);
    this.starts = new Column(Int32Array, budget);
    this.tags = new Column(Int32Array, budget);
    this.hashes = new Column(Int32Array, budget);
    this.starts.push(0);
  }

  get size(): number {
    return this.tags.length;
  }

  tag(state: number): number {
    return this.tags.items[state];
  }

  read(state: number): number[] {
    const words: number[] = [];
    for (let at = this.starts.items[state]; at < this.starts.items[state + 1]; at++) words.push(this.words.items[at]);
    return words;
  }

  numberOf(tag: number, words: readonly number[]): number {
    const hash = hashOf(tag, words);
    const mask = this.cells.length - 1;
    let cell = hash & mask;
    for (; this.cells[cell] !== 0; cell = (cell + 1) & mask) {
      const state = this.cells[cell] - 1;
      if (this.hashes.items[state] === hash && this.holds(state, tag, words)) return state;
    }
    for (const word of words) {
      if ((word | 0) !== word) throw new Error(`A saved state holds ${word}, which is not a 32-bit whole number.`);
      this.words.push(word);
    }
    this.starts.push(this.words.length);
    this.tags.push(tag);
    this.hashes.push(hash);
    this.cells[cell] = this.size;
    if (this.size * 2 > this.cells.length) this.spread();
    return this.size - 1;
  }

  private holds(state: number, tag: number, words: readonly number[]): boolean {
    const start = this.starts.items[state];
    if (this.tag(state) !== tag || this.starts.items[state + 1] - start !== words.length) return false;
    const stored = this.words.items;
    for (let index = 0; index < words.length; index++) if (stored[start + index] !== words[index]) return false;
    return true;
  }

  private spread(): void {
    this.budget.allocate(this.cells.byteLength);
    this.cells = new Int32Array(this.cells.length * 2);
    const mask = this.cells.length - 1;
    for (let state = 0; state < this.size; state++) {
      let cell = this.hashes.items[state] & mask;
      while (this.cells[cell] !== 0) cell = (cell + 1) & mask;
      this.cells[cell] = state + 1;
    }
  }
}
