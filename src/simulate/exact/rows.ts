import { type Budget, Column } from "./budget.js";

const NOWHERE = -1;

/** For each node, a row of (index, amount) pairs. Rows are filled one at a time, in any order. */
export class SparseRows {
  readonly starts: Column<Int32Array>;
  readonly ends: Column<Int32Array>;
  readonly indexes: Column<Int32Array>;
  readonly amounts: Column<Float64Array>;
  /** Where each index last stood, which tells whether the open row has it already. */
  private readonly places: Column<Int32Array>;
  private openedAt = 0;

  constructor(budget: Budget) {
    this.starts = new Column(Int32Array, budget);
    this.ends = new Column(Int32Array, budget);
    this.indexes = new Column(Int32Array, budget);
    this.amounts = new Column(Float64Array, budget);
    this.places = new Column(Int32Array, budget);
  }

  addNode(): void {
    this.starts.push(NOWHERE);
    this.ends.push(NOWHERE);
  }

  has(node: number): boolean {
    return this.starts.items[node] !== NOWHERE;
  }

  add(index: number, amount: number): void {
    while (this.places.length <= index) this.places.push(NOWHERE);
    const place = this.places.items[index];
    if (place >= this.openedAt) {
      this.amounts.items[place] += amount;
      return;
    }
    this.places.items[index] = this.indexes.length;
    this.indexes.push(index);
    this.amounts.push(amount);
  }

  /** Gives a node all that was added since the last row was closed. */
  close(node: number): void {
    this.starts.items[node] = this.openedAt;
    this.openedAt = this.indexes.length;
    this.ends.items[node] = this.openedAt;
  }
}
