import { type Budget, Column } from "./budget.js";

/** Gives each distinct saved state, with a tag, a number from 0. A hash table with open addressing. */
export class StateTable {
  /** The words of each state. */
  readonly rows: Column<Int32Array>;
  size = 0;
  /** Apart from the words, since they are read far more often. */
  private readonly tags: Column<Int32Array>;
  /** Pairs of a state's number plus one, or 0 where free, and its hash, which spares a look at the wrong rows. */
  private cells = new Int32Array(2048);

  constructor(
    readonly width: number,
    private readonly budget: Budget,
  ) {
    this.rows = new Column(Int32Array, budget);
    this.tags = new Column(Int32Array, budget);
  }

  tag(state: number): number {
    return this.tags.items[state];
  }

  /** Where a state's words start in `rows`. */
  start(state: number): number {
    return state * this.width;
  }

  /** A state that is not yet known is added. */
  numberOf(tag: number, words: Int32Array): number {
    const hash = hashOf(tag, words, this.width);
    const cell = this.cellOf(hash, words);
    return this.cells[cell] === 0 ? this.add(tag, words, hash, cell) : this.cells[cell] - 1;
  }

  /** -1 for a state that is not known. */
  find(tag: number, words: Int32Array): number {
    return this.cells[this.cellOf(hashOf(tag, words, this.width), words)] - 1;
  }

  /** Where a state is, or else would go. */
  private cellOf(hash: number, words: Int32Array): number {
    const { cells, width } = this;
    const stored = this.rows.items;
    const mask = cells.length - 2;
    let cell = hash & mask;
    for (; cells[cell] !== 0; cell = (cell + 2) & mask) {
      if (cells[cell + 1] !== hash) continue;
      const start = (cells[cell] - 1) * width;
      let same = 0;
      while (same < width && stored[start + same] === words[same]) same++;
      // Each step of the hash can be undone, so the same words with the same hash have the same tag.
      if (same === width) break;
    }
    return cell;
  }

  private add(tag: number, words: Int32Array, hash: number, cell: number): number {
    const { cells, rows, size, width } = this;
    this.tags.extend(size + 1)[size] = tag;
    const stored = rows.extend((size + 1) * width);
    for (let index = 0; index < width; index++) stored[size * width + index] = words[index];
    cells[cell] = ++this.size;
    cells[cell + 1] = hash;
    if (this.size * 4 > cells.length) this.spread();
    return size;
  }

  private spread(): void {
    const old = this.cells;
    this.budget.allocate(old.byteLength);
    const cells = new Int32Array(old.length * 2);
    const mask = cells.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let cell = old[from + 1] & mask;
      while (cells[cell] !== 0) cell = (cell + 2) & mask;
      cells[cell] = old[from];
      cells[cell + 1] = old[from + 1];
    }
    this.cells = cells;
  }
}

export function hashOf(tag: number, words: Int32Array, length: number): number {
  let hash = Math.imul(tag, 0x85ebca6b);
  for (let index = 0; index < length; index++) {
    hash = Math.imul(hash ^ words[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
