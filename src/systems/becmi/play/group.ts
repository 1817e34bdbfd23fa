import type { Chance } from "../../../chance/chance.js";
import type { Creature } from "./creature.js";

/** Some creatures. Emptying and refilling one allocates nothing. */
export class Group {
  readonly items: Creature[] = [];
  size = 0;

  add(creature: Creature): void {
    this.items[this.size++] = creature;
  }

  has(creature: Creature): boolean {
    return this.indexOf(creature) >= 0;
  }

  every(holds: (creature: Creature) => boolean): boolean {
    for (let index = 0; index < this.size; index++) if (!holds(this.items[index])) return false;
    return true;
  }

  private indexOf(creature: Creature): number {
    let index = this.size - 1;
    while (index >= 0 && this.items[index] !== creature) index--;
    return index;
  }

  /** The last one takes its place. */
  takeAt(index: number): Creature {
    const creature = this.items[index];
    this.items[index] = this.items[--this.size];
    return creature;
  }

  /** Keeps the rest in order, so that a lot falls on the same one however the fight came to this state. */
  remove(creature: Creature): void {
    const { items } = this;
    let index = this.indexOf(creature);
    if (index < 0) return;
    for (this.size--; index < this.size; index++) items[index] = items[index + 1];
  }

  /** The index of one, by a fair lot. A lot among one takes no roll. */
  lot(chance: Chance): number {
    return this.size > 1 ? chance.die(this.size) - 1 : 0;
  }
}

/** Those who have yet to act in one stage. They are added in listed order, and stay in it. */
export class Queue {
  readonly items: Creature[] = [];
  private first = 0;
  private end = 0;

  get size(): number {
    return this.end - this.first;
  }

  clear(): void {
    this.first = this.end = 0;
  }

  add(creature: Creature): void {
    this.items[this.end++] = creature;
  }

  has(creature: Creature): boolean {
    for (let index = this.first; index < this.end; index++) if (this.items[index] === creature) return true;
    return false;
  }

  draw(chance: Chance): Creature {
    return this.take(this.size > 1 ? chance.die(this.size) - 1 : 0);
  }

  take(place: number): Creature {
    const { items } = this;
    const creature = items[this.first + place];
    for (let index = this.first + place; index > this.first; index--) items[index] = items[index - 1];
    if (++this.first === this.end) this.clear();
    return creature;
  }
}
