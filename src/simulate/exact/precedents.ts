import { type Budget, Column } from "./budget.js";
import { hashOf, StateTable } from "./states.js";
import type { Steps } from "./steps.js";

const MASK_BITS = 5;
const MOST_MASKS = 1 << MASK_BITS;
const CELLS = 1 << 18;

/**
 * A step that never uses some fields, such as the stamina of the one who is struck, goes alike from all states that
 * differ only in those, and hands them on as they were. So the rules code is run for the first such state alone.
 */
export class Precedents {
  /** The sets of bits that steps have left unused. Few differ, and any beyond `MOST_MASKS` go without precedents. */
  private readonly masks: StateTable;
  /** The sets of bits that states keep, and by node which is its own. Most of one who is out is not saved. */
  private readonly keeps: StateTable;
  private readonly keepOf: Column<Int32Array>;
  /** By the hash of the bits that it used, a node and its mask. A newer one may push it out, which costs only time. */
  private readonly cells = new Int32Array(CELLS);
  private readonly words: Int32Array;
  /** It is tried first, since nodes that are found together tend to take the same kind of step. */
  private lastMask = 0;

  constructor(
    private readonly steps: Steps,
    budget: Budget,
  ) {
    const { width } = steps.states;
    this.masks = new StateTable(width, budget);
    this.keeps = new StateTable(width, budget);
    this.keepOf = new Column(Int32Array, budget);
    this.words = new Int32Array(width);
  }

  /** For a node that a step has just found, while the fight is in its state. */
  noteFound(node: number): void {
    this.keepOf.extend(node + 1)[node] = this.keeps.numberOf(0, this.steps.fight.keptBits());
  }

  /** For a node, other than the first, whose step has been taken down all its branches without using these bits. */
  remember(node: number, unused: Int32Array): void {
    const mask = this.masks.size < MOST_MASKS ? this.masks.numberOf(0, unused) : this.masks.find(0, unused);
    if (mask >= 0) this.cells[this.cellOf(node, mask)] = (node << MASK_BITS) | mask;
  }

  /** A node whose step goes as this one's would, or 0 if none is known. */
  find(node: number): number {
    const { size } = this.masks;
    for (let tried = 0; tried < size; tried++) {
      const mask = (this.lastMask + tried) % size;
      const cell = this.cells[this.cellOf(node, mask)];
      if (cell === 0 || (cell & (MOST_MASKS - 1)) !== mask || !this.isAlike(node, cell >> MASK_BITS, mask)) continue;
      this.lastMask = mask;
      return cell >> MASK_BITS;
    }
    return 0;
  }

  /** Where a node's step leads, on the branches on which its precedent's leads to `next`. */
  follow(node: number, precedent: number, next: number): number {
    const { states } = this.steps;
    const { words } = this;
    const { width, size } = states;
    const rows = states.rows.items;
    const keep = this.keepOf.items[next];
    const keeps = this.keeps.rows.items;
    for (let word = 0; word < width; word++) {
      const differences = rows[node * width + word] ^ rows[precedent * width + word];
      words[word] = rows[next * width + word] ^ (differences & keeps[keep * width + word]);
    }
    const found = states.numberOf(states.tag(next), words);
    if (found === size) this.keepOf.extend(found + 1)[found] = keep;
    return found;
  }

  private cellOf(node: number, mask: number): number {
    const { states } = this.steps;
    const { words } = this;
    const { width } = states;
    const rows = states.rows.items;
    const masks = this.masks.rows.items;
    for (let word = 0; word < width; word++) words[word] = rows[node * width + word] & ~masks[mask * width + word];
    return hashOf((states.tag(node) << MASK_BITS) | mask, words, width) & (CELLS - 1);
  }

  private isAlike(a: number, b: number, mask: number): boolean {
    const { states } = this.steps;
    const { width } = states;
    const rows = states.rows.items;
    const masks = this.masks.rows.items;
    for (let word = 0; word < width; word++)
      if (((rows[a * width + word] ^ rows[b * width + word]) & ~masks[mask * width + word]) !== 0) return false;
    return states.tag(a) === states.tag(b);
  }
}
