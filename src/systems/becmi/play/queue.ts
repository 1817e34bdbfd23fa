/** Those who have yet to act in one step of a turn. They are added in listed order, and stay in it. */
export class Queue<M> {
  first = 0;
  end = 0;

  /** `items` has room for everyone. */
  constructor(readonly items: M[]) {}

  add(member: M): void {
    this.items[this.end++] = member;
  }

  clear(): void {
    this.first = this.end = 0;
  }

  take(place: number): M {
    const { items, first } = this;
    const member = items[first + place];
    for (let index = first + place; index > first; index--) items[index] = items[index - 1];
    if (++this.first === this.end) this.clear();
    return member;
  }
}
