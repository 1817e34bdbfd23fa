import { type Budget, Column } from "./budget.js";

/** For each node, a row of (index, amount) pairs. Rows are filled one at a time, in any order. */
export class SparseRows {
  /** For each node in turn, where its row starts and where it ends. */
  readonly bounds: Column<Int32Array>;
  readonly indexes: Column<Int32Array>;
  readonly amounts: Column<Float64Array>;
  /** Where each index last stood, which tells whether the open row has it already. */
  private readonly places: Column<Int32Array>;
  /** Place 0 stays empty, so that 0 can mean nowhere. */
  private openedAt = 1;
  private size = 1;

  constructor(budget: Budget) {
    this.bounds = new Column(Int32Array, budget);
    this.indexes = new Column(Int32Array, budget);
    this.amounts = new Column(Float64Array, budget);
    this.places = new Column(Int32Array, budget);
  }

  has(node: number): boolean {
    return this.bounds.extend(2 * node + 2)[2 * node] !== 0;
  }

  add(index: number, amount: number): void {
    const places = this.places.extend(index + 1);
    if (places[index] >= this.openedAt) {
      this.amounts.items[places[index]] += amount;
      return;
    }
    const place = this.size++;
    places[index] = place;
    this.indexes.extend(place + 1)[place] = index;
    this.amounts.extend(place + 1)[place] = amount;
  }

  /** Gives a node the very row that another has. */
  share(node: number, other: number): void {
    const bounds = this.bounds.extend(2 * node + 2);
    bounds[2 * node] = bounds[2 * other];
    bounds[2 * node + 1] = bounds[2 * other + 1];
  }

  /** Gives a node all that was added since the last row was closed. */
  close(node: number): void {
    const bounds = this.bounds.extend(2 * node + 2);
    bounds[2 * node] = this.openedAt;
    bounds[2 * node + 1] = this.openedAt = this.size;
  }
}
