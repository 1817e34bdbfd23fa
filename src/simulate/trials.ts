import { SeededChance } from "../chance/seeded.js";
import { Ending, type Fight, Progress } from "../kernel/fight.js";
import { PairRecorder } from "../metrics/pairs.js";
import type { FightPlan } from "../metrics/plan.js";
import { Recorder } from "../metrics/recorder.js";
import type { Tally } from "../metrics/tally.js";
import type { Scenario } from "../scenario/scenario.js";
import { planOf } from "./plan.js";
import type { Job } from "./runner.js";

/** How a step has ended the fight, if it has. */
export function endingAfter(progress: Progress, fight: Fight, maxRounds: number): Ending | undefined {
  if (progress === Progress.FightOver) return fight.ending;
  return progress === Progress.RoundOver && fight.round >= maxRounds ? Ending.Timeout : undefined;
}

/** One scenario, ready to play any trial and to tally it. */
class Table {
  readonly plan: FightPlan;
  readonly recorder: Recorder;
  private readonly chance: SeededChance;
  private readonly fight: Fight;
  private readonly maxRounds: number;

  constructor(scenario: Scenario, curves: boolean) {
    this.plan = planOf(scenario);
    this.recorder = new Recorder(this.plan, curves);
    this.chance = new SeededChance(scenario.seed);
    this.fight = this.plan.game.createFight(this.chance, this.recorder.counters);
    this.maxRounds = scenario.maxRounds;
  }

  play(trial: number): void {
    const { fight, recorder } = this;
    this.chance.begin(trial);
    fight.round = 1;
    fight.start();
    recorder.started(fight);
    for (;;) {
      const progress = fight.step();
      if (progress === Progress.Playing) continue;
      const ending = endingAfter(progress, fight, this.maxRounds);
      if (ending !== undefined) {
        recorder.ended(fight, ending, trial);
        return;
      }
      recorder.roundEnded(fight);
      fight.round++;
    }
  }
}

/** Plays a job on this thread. This is all that a worker does. */
export function playJob({ scenario, base, first, count, curves, paired }: Job): Tally {
  const table = new Table(scenario, curves);
  const end = first + count;
  if (!base) {
    for (let trial = first; trial < end; trial++) {
      table.play(trial);
      table.recorder.close();
    }
    return table.recorder.tally();
  }
  const baseTable = new Table(base, curves);
  const pairs = new PairRecorder(baseTable.plan, table.plan, paired);
  for (let trial = first; trial < end; trial++) {
    baseTable.play(trial);
    table.play(trial);
    pairs.ended(baseTable.recorder, table.recorder);
    baseTable.recorder.close();
    table.recorder.close();
  }
  return { ...table.recorder.tally(), base: baseTable.recorder.tally(), pairs: pairs.tally() };
}
