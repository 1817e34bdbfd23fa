import { ExactSums } from "../stats/sums.js";
import type { Counters } from "../systems/counters.js";
import { type Ending, type Fight, Status } from "../systems/fight.js";
import { CURVE_ROUNDS, CurveRecorder } from "./curves.js";
import { endingFlags, Flag, historyFlags, sideBehind } from "./flags.js";
import type { FightPlan } from "./plan.js";
import { type FateSlots, NO_SLOT, ROUNDS_SLOT } from "./scoreboard.js";
import type { EndingCell, Sums, Tally } from "./tally.js";

const ENDINGS = 4;

/** The sums kept for each slot, in the order of `Tally.counters`. */
const enum Sum {
  Total,
  Squares,
  WithBottom,
  Trials,
  Count,
}

/** Counts what became of each member. */
export function countFates(fight: Fight, fates: readonly FateSlots[], counters: Counters): void {
  const members = fight.members;
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    const slots = fates[member.entry];
    if (member.hp > 0) counters.add(slots.hpLeft, member.hp);
    if (member.status === Status.Down) counters.add(slots.down, 1);
    else if (member.status === Status.Fled) counters.add(slots.fled, 1);
  }
}

/** Watches trial after trial, and keeps only sums and histograms. */
export class Recorder {
  readonly counters: Counters;
  private readonly plan: FightPlan;
  private readonly curves: CurveRecorder | undefined;
  private readonly bottoms: Int32Array;
  /** For a slot that is part of a total, that total's slot. */
  private readonly totals: Int32Array;
  private readonly sums: ExactSums;
  private readonly flagCounts = new Float64Array(1 << Flag.Count);
  private readonly endingCounts: Float64Array;
  private readonly firstTrials: Float64Array;
  private behind = 0;
  private flags = 0;
  private rounds = 0;

  constructor(plan: FightPlan, curves: boolean) {
    this.plan = plan;
    this.counters = plan.newCounters();
    this.curves = curves ? new CurveRecorder(plan) : undefined;
    this.bottoms = Int32Array.from(plan.slots, ({ bottom }) => bottom);
    this.totals = Int32Array.from(plan.slots, ({ bottom, partOfBottom }) => (partOfBottom ? bottom : NO_SLOT));
    this.sums = new ExactSums(plan.slots.length * Sum.Count);
    this.endingCounts = new Float64Array((plan.setup.maxRounds + 1) * ENDINGS);
    this.firstTrials = new Float64Array(this.endingCounts.length);
  }

  started(fight: Fight): void {
    this.behind = 0;
    this.curves?.sample(fight, 0);
  }

  /** A round has ended, and the fight goes on. */
  roundEnded(fight: Fight): void {
    if (fight.round <= CURVE_ROUNDS) this.curves?.sample(fight, fight.round);
    let left0 = 0;
    let full0 = 0;
    let left1 = 0;
    let full1 = 0;
    const members = fight.members;
    for (let index = 0; index < members.length; index++) {
      const { side, hp, maxHp } = members[index];
      if (side === 0) {
        left0 += Math.max(hp, 0);
        full0 += maxHp;
      } else {
        left1 += Math.max(hp, 0);
        full1 += maxHp;
      }
    }
    this.behind |= sideBehind(left0, full0, left1, full1);
  }

  /** Trials must end in rising order of their numbers. */
  ended(fight: Fight, ending: Ending, trial: number): void {
    const rounds = fight.round;
    if (rounds <= CURVE_ROUNDS) this.curves?.sample(fight, rounds);
    this.rounds = rounds;
    this.flags = endingFlags(fight, ending) | historyFlags(fight.firstMover, this.behind, ending);
    this.flagCounts[this.flags]++;
    if (this.endingCounts[rounds * ENDINGS + ending]++ === 0) this.firstTrials[rounds * ENDINGS + ending] = trial;
    countFates(fight, this.plan.fates, this.counters);
    this.sumCounters();
  }

  private sumCounters(): void {
    const { counters, sums, bottoms, totals } = this;
    const { values, touched } = counters;
    for (let index = counters.touchedCount - 1; index >= 0; index--) {
      const slot = touched[index];
      if (totals[slot] !== NO_SLOT) counters.add(totals[slot], values[slot]);
    }
    for (let index = 0; index < counters.touchedCount; index++) {
      const slot = touched[index];
      const value = values[slot];
      const at = slot * Sum.Count;
      sums.add(at + Sum.Total, value, 1);
      sums.add(at + Sum.Squares, value, value);
      sums.add(at + Sum.Trials, 1, 1);
      if (bottoms[slot] !== NO_SLOT) sums.add(at + Sum.WithBottom, value, values[bottoms[slot]]);
    }
  }

  /** What a slot came to in the trial that has just ended. */
  latest(slot: number): number {
    if (slot < Flag.Count) return (this.flags >> slot) & 1;
    return slot === ROUNDS_SLOT ? this.rounds : this.counters.values[slot];
  }

  tally(): Tally {
    const endings: EndingCell[] = [];
    for (const [cell, trials] of this.endingCounts.entries()) {
      if (trials > 0) endings.push([Math.floor(cell / ENDINGS), cell % ENDINGS, trials, this.firstTrials[cell]]);
    }
    const counters = this.plan.slots
      .map(({ name }, slot) => [name, this.sumsOf(slot, endings)] as const)
      .filter(([, sums]) => sums[Sum.Total] !== "0");
    return {
      trials: endings.reduce((total, [, , trials]) => total + trials, 0),
      counters: Object.fromEntries(counters),
      endings,
      curves: this.curves?.tally() ?? {},
      fired: Array.from(this.counters.fired),
    };
  }

  private sumsOf(slot: number, endings: readonly EndingCell[]): Sums {
    if (slot < Flag.Count) {
      let trials = 0;
      for (let flags = 0; flags < this.flagCounts.length; flags++)
        trials += ((flags >> slot) & 1) * this.flagCounts[flags];
      // A flag with a bottom is only ever set together with that bottom.
      return [trials, trials, this.bottoms[slot] === NO_SLOT ? 0 : trials, trials].map(String);
    }
    if (slot === ROUNDS_SLOT) {
      const moment = (power: bigint): bigint =>
        endings.reduce((total, [round, , trials]) => total + BigInt(round) ** power * BigInt(trials), 0n);
      return [moment(1n), moment(2n), 0n, moment(0n)].map(String);
    }
    return Array.from({ length: Sum.Count }, (_, sum) => String(this.sums.total(slot * Sum.Count + sum)));
  }
}
