import type { Line } from "../compile/lines.js";
import { Action, Distance } from "../terms.js";
import type { Fighter } from "./fighter.js";
import { isOpen } from "./legality.js";

/** What a situation settles: the names that depend on nothing but its four parts, the sheet and the rules. */
const SETTLED = /^(weapon|ranged|distance|stamina|attack_series|rest_helps|max_stamina|shield|way_out|rules\..*)$/;
const MOST_SITUATIONS = 4_096;
const NOT_MET_YET = -1;

/** How many values each part of a situation can take. */
export interface Situations {
  readonly hands: number;
  readonly staminas: number;
  readonly series: number;
}

/**
 * A priority list that remembers where to start reading. A duellist meets the same few situations over and over: a
 * weapon in hand, a distance, a stamina and a series. The lines that one rules out are tried once, and skipped ever after.
 */
export class Menu {
  readonly lines: readonly Line[];
  private readonly starts: Int32Array;
  private readonly staminas: number;
  private readonly series: number;

  /** Without `situations` it remembers nothing. */
  constructor(lines: readonly Line[], situations?: Situations) {
    const { hands = 0, staminas = 0, series = 0 } = situations ?? {};
    const size = hands * (Distance.Far + 1) * staminas * series;
    this.lines = lines;
    this.starts = new Int32Array(size <= MOST_SITUATIONS ? size : 0).fill(NOT_MET_YET);
    this.staminas = staminas;
    this.series = series;
  }

  /** The first line that could be taken. */
  start(fighter: Fighter, enemy: Fighter, distance: Distance): number {
    const { starts } = this;
    if (starts.length === 0) return 0;
    const place = fighter.inHand.index * (Distance.Far + 1) + distance;
    const situation = (place * this.staminas + fighter.stamina) * this.series + fighter.attackSeries;
    if (starts[situation] === NOT_MET_YET) starts[situation] = this.findStart(fighter, enemy, distance);
    return starts[situation];
  }

  private findStart(fighter: Fighter, enemy: Fighter, distance: Distance): number {
    const isRuledOut = (line: Line): boolean =>
      !isOpen(fighter, line, distance, fighter.stamina) ||
      ([...line.reads].every((name) => SETTLED.test(name)) && line.test?.(fighter, enemy) === false);
    const start = this.lines.findIndex((line) => line.action === Action.Help || !isRuledOut(line));
    return start < 0 ? this.lines.length : start;
  }
}
