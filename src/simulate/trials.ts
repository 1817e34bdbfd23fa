import { SeededChance } from "../chance/seeded.js";
import { InputError } from "../diagnostics/problem.js";
import { Ending, Progress } from "../kernel/fight.js";
import type { Fight } from "../kernel/model.js";
import { RuleError } from "../language/runtime.js";
import { PairRecorder } from "../metrics/pairs.js";
import type { FightPlan } from "../metrics/plan.js";
import { Recorder } from "../metrics/recorder.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { planOf } from "./plan.js";
import type { Job } from "./runner.js";

/** How a step has ended the trial, if it has. */
export function endingAfter(progress: Progress, fight: Fight): Ending | undefined {
  if (progress === Progress.FightOver) return fight.ending;
  return progress === Progress.RoundOver && fight.round >= fight.stage.maxRounds ? Ending.Timeout : undefined;
}

/** The round that follows a step which has ended one, or a whole fight of several. */
export function roundAfter(progress: Progress, { round }: Pick<Fight, "round">): number {
  return progress === Progress.Cleared ? 1 : round + 1;
}

/** A written rule that cannot be played is the designer's to mend. */
export function blame(error: unknown, where: string): unknown {
  return error instanceof RuleError ? new InputError(`${where}: ${error.message}`) : error;
}

/** One scenario, ready to play any trial and to tally it. */
class Table {
  readonly plan: FightPlan;
  readonly recorder: Recorder;
  private readonly chance: SeededChance;
  private readonly fight: Fight;

  constructor(scenario: Scenario, curves: boolean, trials: number) {
    this.plan = planOf(scenario);
    this.recorder = new Recorder(this.plan, curves, trials);
    this.chance = new SeededChance(scenario.seed);
    this.fight = this.plan.game.createFight(this.chance, this.recorder.counters);
  }

  play(trial: number): void {
    try {
      this.recorder.ended(this.fight, this.playOut(trial), trial);
    } catch (error) {
      throw blame(error, `trial ${trial}`);
    }
  }

  private playOut(trial: number): Ending {
    const { fight, recorder } = this;
    this.chance.begin(trial);
    fight.round = 1;
    fight.start();
    recorder.started(fight);
    for (;;) {
      const progress = fight.step(true);
      if (progress === Progress.Playing) continue;
      if (progress === Progress.Begun) {
        recorder.started(fight);
        continue;
      }
      const ending = endingAfter(progress, fight);
      recorder.roundEnded(fight, ending === undefined);
      if (ending !== undefined) return ending;
      fight.round = roundAfter(progress, fight);
    }
  }
}

/** The loops are functions of their own, since V8 throws a compiled loop away when it comes to code that has never run. */
function playAlone(table: Table, first: number, end: number): void {
  for (let trial = first; trial < end; trial++) {
    table.play(trial);
    table.recorder.close();
  }
}

function playPaired(base: Table, table: Table, pairs: PairRecorder, first: number, end: number): void {
  for (let trial = first; trial < end; trial++) {
    base.play(trial);
    table.play(trial);
    pairs.ended(base.recorder, table.recorder);
    base.recorder.close();
    table.recorder.close();
  }
}

/** Plays a job on this thread. This is all that a worker does. */
export function playJob({ scenario, base, first, count, curves, paired }: Job): Tally {
  const table = new Table(scenario, curves, count);
  if (!base) {
    playAlone(table, first, first + count);
    return table.recorder.tally();
  }
  const baseTable = new Table(base, curves, count);
  const pairs = new PairRecorder(baseTable.plan.book, table.plan.book, paired);
  playPaired(baseTable, table, pairs, first, first + count);
  return { ...table.recorder.tally(), base: baseTable.recorder.tally(), pairs: pairs.tally() };
}
