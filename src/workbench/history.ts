/** Keys that come to one place faster than this are one step. */
const RUN_MS = 1_000;
const MOST_STEPS = 200;

/** The states that Undo and Redo move between. */
export class History<T> {
  private readonly past: T[] = [];
  private future: T[] = [];
  private last?: Typing;

  constructor(public present: T) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  push(state: T, typing?: Typing): void {
    const goesOn = typing && typing.place === this.last?.place && typing.time - this.last.time < RUN_MS;
    if (!goesOn && this.past.push(this.present) > MOST_STEPS) this.past.shift();
    this.present = state;
    this.future = [];
    this.last = typing;
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: T[], to: T[]): void {
    if (from.length === 0) return;
    to.push(this.present);
    this.present = from.pop() as T;
    this.last = undefined;
  }
}

/** Where and when a key was typed. */
export interface Typing {
  readonly place: string;
  readonly time: number;
}

export function typingIn(place: string): Typing {
  return { place, time: performance.now() };
}
