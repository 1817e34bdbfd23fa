import type { Chance } from "../chance/chance.js";

/** A fair choice of one of several, counted from 0. A lot among one takes no roll. */
export function lot(chance: Chance, among: number): number {
  return among > 1 ? chance.die(among) - 1 : 0;
}

/** Some members, in order. Emptying and refilling one allocates nothing. */
export class Group<M> {
  readonly items: M[];
  size = 0;

  /** A list that never has to grow is quicker to add to. */
  constructor(room: number) {
    this.items = [...new Array(room)];
  }

  add(member: M): void {
    this.items[this.size++] = member;
  }

  indexOf(member: M): number {
    let index = this.size - 1;
    while (index >= 0 && this.items[index] !== member) index--;
    return index;
  }

  /** The rest keep their order, so that a lot falls on the same one however the fight came to this state. */
  removeAt(index: number): M {
    const { items } = this;
    const member = items[index];
    const size = --this.size;
    for (let at = index; at < size; at++) items[at] = items[at + 1];
    return member;
  }

  remove(member: M): void {
    const index = this.indexOf(member);
    if (index >= 0) this.removeAt(index);
  }

  /** One of them by lot, if there are any. */
  any(chance: Chance): M | undefined {
    return this.size > 0 ? this.items[lot(chance, this.size)] : undefined;
  }

  /** Takes one out, by lot unless that cannot matter. The last takes its place, so the order is lost. */
  draw(chance: Chance, byLot = true): M {
    const index = byLot ? lot(chance, this.size) : 0;
    const member = this.items[index];
    this.items[index] = this.items[--this.size];
    return member;
  }

  /** A copy, for code that is not in a hurry. */
  list(): M[] {
    return this.items.slice(0, this.size);
  }
}
