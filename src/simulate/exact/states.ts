import { type Budget, Column } from "./budget.js";

/** Gives each distinct saved state, with a tag, a number from 0. A hash table with open addressing. */
export class StateTable {
  /** For each state its tag, and then its words. */
  readonly rows: Column<Int32Array>;
  size = 0;
  private width = 0;
  /** A state's number plus one, or 0 where free. */
  private cells = new Int32Array(1024);

  constructor(private readonly budget: Budget) {
    this.rows = new Column(Int32Array, budget);
  }

  tag(state: number): number {
    return this.rows.items[state * this.width];
  }

  /** Where a state's words start in `rows`. */
  start(state: number): number {
    return state * this.width + 1;
  }

  /** All states have the same number of words. */
  numberOf(tag: number, words: Int32Array): number {
    const { cells, rows } = this;
    const { length } = words;
    const stored = rows.items;
    const mask = cells.length - 1;
    this.width = length + 1;
    let cell = hashOf(tag, words, 0, length) & mask;
    for (; cells[cell] !== 0; cell = (cell + 1) & mask) {
      const start = (cells[cell] - 1) * (length + 1);
      let same = 0;
      while (same < length && stored[start + 1 + same] === words[same]) same++;
      if (same === length && stored[start] === tag) return cells[cell] - 1;
    }
    rows.push(tag);
    for (let index = 0; index < length; index++) rows.push(words[index]);
    cells[cell] = ++this.size;
    if (this.size * 2 > cells.length) this.spread();
    return this.size - 1;
  }

  private spread(): void {
    this.budget.allocate(this.cells.byteLength);
    this.cells = new Int32Array(this.cells.length * 2);
    const mask = this.cells.length - 1;
    for (let state = 0; state < this.size; state++) {
      let cell = hashOf(this.tag(state), this.rows.items, this.start(state), this.width - 1) & mask;
      while (this.cells[cell] !== 0) cell = (cell + 1) & mask;
      this.cells[cell] = state + 1;
    }
  }
}

function hashOf(tag: number, words: Int32Array, start: number, length: number): number {
  let hash = Math.imul(tag, 0x85ebca6b);
  for (let index = start; index < start + length; index++) {
    hash = Math.imul(hash ^ words[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
