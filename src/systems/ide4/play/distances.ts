import type { Stage } from "../compile/stage.js";
import { DISTANCES, Distance } from "../terms.js";
import type { Fighter } from "./fighter.js";
import { flipSeat, type Side, wordsFor } from "./side.js";

/** Below this length a loop beats a call to `set`. */
const SHORT = 32;

function copy<T extends Uint8Array | Int32Array>(from: T, to: T): void {
  if (from.length > SHORT) to.set(from);
  else for (let index = 0; index < from.length; index++) to[index] = from[index];
}

/**
 * The distance of every opposing pair. A fighter who faces several also has rings, the set of its enemies at each
 * distance, so that finding the nearest does not mean looking at each of them.
 */
export class Distances {
  private readonly pairs: Uint8Array;
  private readonly rings: Int32Array;
  private readonly startPairs: Uint8Array;
  private readonly startRings: Int32Array;

  constructor([first, second]: readonly Side[], stage: Stage) {
    let ringWords = 0;
    for (const fighter of [...first.members, ...second.members]) {
      const faced = fighter.enemies.members.length;
      fighter.pairOffset = fighter.side === 0 ? fighter.seat * faced : fighter.seat;
      fighter.ringOffset = ringWords;
      if (faced > 1) ringWords += DISTANCES.length * wordsFor(faced);
    }
    this.pairs = new Uint8Array(first.members.length * second.members.length);
    this.rings = new Int32Array(ringWords);
    for (const a of first.members) {
      for (const b of second.members) this.place(a, b, stage.distance(a.entry, b.entry));
    }
    this.startPairs = this.pairs.slice();
    this.startRings = this.rings.slice();
  }

  reset(): void {
    copy(this.startPairs, this.pairs);
    copy(this.startRings, this.rings);
  }

  between(a: Fighter, b: Fighter): Distance {
    return this.pairs[a.pairOffset + b.pairOffset];
  }

  set(a: Fighter, b: Fighter, distance: Distance): void {
    this.flipRings(a, b, this.between(a, b));
    this.place(a, b, distance);
  }

  /** How many enemies are at this distance. */
  count(fighter: Fighter, distance: Distance): number {
    const { enemies, onlyEnemy } = fighter;
    if (onlyEnemy === undefined) return enemies.count(this.rings, this.ring(fighter, distance));
    return this.between(fighter, onlyEnemy) === distance ? enemies.standing : 0;
  }

  /** The distance of the nearest enemy. */
  least(fighter: Fighter): Distance {
    let distance = Distance.Clinch;
    while (distance < Distance.Far && this.count(fighter, distance) === 0) distance++;
    return distance;
  }

  /** The enemy of this rank among those at one distance. */
  enemyAt(fighter: Fighter, distance: Distance, rank: number): Fighter {
    return fighter.onlyEnemy ?? fighter.enemies.nth(this.rings, this.ring(fighter, distance), rank);
  }

  private ring(fighter: Fighter, distance: Distance): number {
    return fighter.ringOffset + distance * fighter.enemies.inFight.length;
  }

  private place(a: Fighter, b: Fighter, distance: Distance): void {
    this.pairs[a.pairOffset + b.pairOffset] = distance;
    this.flipRings(a, b, distance);
  }

  private flipRings(a: Fighter, b: Fighter, distance: Distance): void {
    if (a.onlyEnemy === undefined) flipSeat(this.rings, this.ring(a, distance), b.seat);
    if (b.onlyEnemy === undefined) flipSeat(this.rings, this.ring(b, distance), a.seat);
  }
}
