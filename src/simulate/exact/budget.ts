import { InputError } from "../../diagnostics/problem.js";

/** Work is counted, not timed, so that a fight is solved or refused alike on every machine. A unit is a nanosecond or two. */
export const MOST_WORK = 15e9;
const MOST_BYTES = 600e6;
/** A fight can take this many times the work that was foreseen for it. */
const LEEWAY = 2;

export function tooLarge(): InputError {
  return new InputError(
    "this fight is too large to solve exactly. Sample it instead: --precision 0.001 gives win rates to a tenth of a point. " +
      "Or make it smaller, with fewer combatants, fixed and lower hp, short written policies, or a lower max_rounds.",
  );
}

/** What the solver may use before it gives up. */
export class Budget {
  work = 0;
  private bytes = 0;
  private mostWork = MOST_WORK;

  /** For a fight that did not look too large. Solving it slowly is better than refusing it late. */
  relax(): void {
    this.mostWork = LEEWAY * MOST_WORK;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > this.mostWork) throw tooLarge();
  }

  foresee(work: number): void {
    if (this.work + work > this.mostWork) throw tooLarge();
  }

  allocate(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > MOST_BYTES) throw tooLarge();
  }
}

/** A list of numbers that grows within the budget. Millions of states would not fit as objects. */
export class Column<Items extends Int32Array | Float64Array> {
  items: Items;
  private room = 1024;
  private readonly make: new (
    length: number,
  ) => Items;
  private readonly budget: Budget;

  constructor(make: new (length: number) => Items, budget: Budget) {
    this.make = make;
    this.budget = budget;
    this.items = new make(this.room);
  }

  /** Makes it at least so long, with zeros, and gives the items. The caller writes them, which is quick as it knows their type. */
  extend(length: number): Items {
    if (length > this.room) this.grow(length);
    return this.items;
  }

  private grow(length: number): void {
    const room = Math.max(length, this.room + (this.room >> 1));
    this.budget.allocate((room - this.room) * this.items.BYTES_PER_ELEMENT);
    const larger = new this.make(room);
    larger.set(this.items);
    this.items = larger;
    this.room = room;
  }
}
