import type { Counts } from "../kernel/counts.js";
import { NO_SLOT } from "../kernel/counts.js";
import { type Ending, Status } from "../kernel/fight.js";
import type { Fight } from "../kernel/model.js";
import { mostRounds } from "../kernel/setup.js";
import { CurveRecorder } from "./curves.js";
import { endingFlags, Flag, historyFlags } from "./flags.js";
import type { FightPlan } from "./plan.js";
import { type Sampler, samplerOf } from "./sampler.js";
import { type FateSlots, ROUNDS_SLOT } from "./scoreboard.js";
import { SlotSums } from "./slot-sums.js";
import { type EndingCell, newRecord, type Sums, type Tally } from "./tally.js";

const ENDINGS = 4;

/** Counts what became of each member, and gives the flags of the fight's ending. */
export function countFates(
  fight: Fight,
  ending: Ending,
  fates: readonly FateSlots[],
  counters: Pick<Counts, "add">,
): number {
  let down = 0;
  let standing = 0;
  const members = fight.members;
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    if (member.status === Status.Absent) continue;
    const slots = fates[member.entry];
    if (member.hp > 0) counters.add(slots.hpLeft, member.hp);
    if (member.status === Status.Down) {
      counters.add(slots.down, 1);
      down |= 1 << member.side;
    } else {
      if (member.status === Status.Fled) counters.add(slots.fled, 1);
      else if (member.status === Status.Surrendered) counters.add(slots.surrendered, 1);
      standing |= 1 << member.side;
    }
  }
  return endingFlags(ending, down, standing);
}

function occupied(counts: Float64Array): [cell: number, count: number][] {
  const cells: [number, number][] = [];
  for (let cell = 0; cell < counts.length; cell++) if (counts[cell] > 0) cells.push([cell, counts[cell]]);
  return cells;
}

function flagSums(flag: Flag, flagCounts: readonly [number, number][], bottom: number): Sums | undefined {
  const trials = String(flagCounts.reduce((total, cell) => total + ((cell[0] >> flag) & 1) * cell[1], 0));
  // A flag with a bottom is only ever set together with that bottom.
  return trials === "0" ? undefined : [trials, trials, bottom === NO_SLOT ? "0" : trials, trials];
}

function roundSums(endings: readonly EndingCell[]): Sums {
  const moment = (power: bigint): bigint =>
    endings.reduce((total, [round, , trials]) => total + BigInt(round) ** power * BigInt(trials), 0n);
  return [moment(1n), moment(2n), 0n, moment(0n)].map(String);
}

/** Watches trial after trial, and keeps only sums and histograms. */
export class Recorder {
  readonly counters: Counts;
  private readonly plan: FightPlan;
  private readonly curves: CurveRecorder | undefined;
  private readonly sample: Sampler;
  private readonly sums: SlotSums;
  private readonly flagCounts = new Float64Array(1 << Flag.Count);
  private readonly flagsSeen: number[] = [];
  private readonly endingCounts: Float64Array;
  private readonly firstTrials: Float64Array;
  private behind = 0;
  private flags = 0;
  private rounds = 0;

  constructor(plan: FightPlan, curves: boolean, trials: number) {
    this.plan = plan;
    this.curves = curves ? new CurveRecorder(plan) : undefined;
    this.sample = samplerOf(this.curves);
    this.sums = new SlotSums(plan, trials);
    this.counters = this.sums.counters;
    this.endingCounts = new Float64Array((mostRounds(plan.setup) + 1) * ENDINGS);
    this.firstTrials = new Float64Array(this.endingCounts.length);
  }

  /** A trial's first fight, or a later one, is set up. */
  started(fight: Fight): void {
    this.behind = 0;
    if (fight.stageIndex === 0) this.rounds = 0;
    if (this.curves !== undefined) this.sample(fight, this.curves, fight.stageIndex, 0);
  }

  /** A round has ended, whether or not the fight goes on. */
  roundEnded(fight: Fight, goesOn: boolean): void {
    // Those of the first fight have a curve over all the rounds. Anyone else has one of its own first fight.
    const behind = this.sample(fight, this.curves, 0, ++this.rounds);
    if (fight.stageIndex > 0) this.sample(fight, this.curves, fight.stageIndex, fight.round);
    if (goesOn === true) this.behind |= behind;
  }

  /** Follows the last `roundEnded`. Trials must end in rising order of their numbers. */
  ended(fight: Fight, ending: Ending, trial: number): void {
    const { rounds } = this;
    this.flags =
      countFates(fight, ending, this.plan.fates, this.counters) | historyFlags(fight.firstMover, this.behind, ending);
    if (this.flagCounts[this.flags]++ === 0) this.flagsSeen.push(this.flags);
    if (this.endingCounts[rounds * ENDINGS + ending]++ === 0) this.firstTrials[rounds * ENDINGS + ending] = trial;
  }

  /** Must follow `ended`, once `latest` has been read. */
  close(): void {
    this.sums.nextTrial();
  }

  /** What a slot came to in the trial that has just ended. */
  latest(slot: number): number {
    if (slot < Flag.Count) return (this.flags >> slot) & 1;
    return slot === ROUNDS_SLOT ? this.rounds : this.sums.latest(slot);
  }

  tally(): Tally {
    const endings = occupied(this.endingCounts).map(
      ([cell, trials]): EndingCell => [Math.floor(cell / ENDINGS), cell % ENDINGS, trials, this.firstTrials[cell]],
    );
    const flagCounts = this.flagsSeen.map((flags): [number, number] => [flags, this.flagCounts[flags]]);
    const counters = newRecord<Sums>();
    this.plan.slots.forEach(({ name, bottom }, slot) => {
      const sums =
        slot < Flag.Count
          ? flagSums(slot, flagCounts, bottom)
          : slot === ROUNDS_SLOT
            ? roundSums(endings)
            : this.sums.of(slot);
      if (sums) counters[name] = sums;
    });
    return {
      trials: endings.reduce((total, [, , trials]) => total + trials, 0),
      counters,
      endings,
      curves: this.curves?.tally() ?? {},
      fired: this.counters.fired,
    };
  }
}
