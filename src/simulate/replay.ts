import { SeededChance } from "../chance/seeded.js";
import { LIMITS } from "../diagnostics/limits.js";
import { InputError } from "../diagnostics/problem.js";
import type { Gauge } from "../kernel/contract.js";
import type { Status } from "../kernel/fight.js";
import { Ending, type FightEvent, hpLeft, type Layout, Progress, STATUS_NAMES } from "../kernel/fight.js";
import type { Fight } from "../kernel/model.js";
import type { Scenario } from "../scenario/scenario.js";
import { planOf } from "./plan.js";
import { blame, endingAfter, roundAfter } from "./trials.js";

export interface MemberState {
  readonly name: string;
  readonly side: string;
  /** At least 0. */
  readonly hp: number;
  readonly max_hp: number;
  readonly status: (typeof STATUS_NAMES)[Status];
  /** The system's own, such as `stamina`. */
  readonly gauges: Readonly<Record<string, { readonly value: number; readonly max: number }>>;
}

export interface Picture extends Layout {
  readonly members: readonly MemberState[];
}

/** One turn or act in which something happened. The first, in round 0, is the setting up. */
export interface ReplayStep {
  /** Which of several fights. Each has rounds of its own, from 0. */
  readonly fight?: string;
  readonly round: number;
  readonly events: readonly FightEvent[];
  /** How things stand after it, if pictures were asked for. */
  readonly picture?: Picture;
}

/** What `replay --format json` prints. */
export interface Replay {
  readonly format: 1;
  readonly scenario: string;
  readonly system: string;
  readonly seed: number;
  readonly trial: number;
  readonly ending: "win" | "draw" | "timeout";
  readonly winner: string | null;
  readonly rounds: number;
  readonly steps: readonly ReplayStep[];
  /** Steps past `maxSteps`, which were played but not kept. */
  readonly steps_left_out: number;
  /** Everyone, as the fight left them. */
  readonly members: readonly MemberState[];
}

export interface ReplayOptions {
  readonly pictures?: boolean;
  /** The largest fights take millions of steps. */
  readonly maxSteps?: number;
}

const USUAL_MAX_STEPS = 100_000;

function statesOf(scenario: Scenario, fight: Fight): MemberState[] {
  const { system, game } = planOf(scenario);
  return fight.members.map((member) => {
    const read = ({ name }: Gauge, index: number): [string, { value: number; max: number }] => [
      name,
      { value: fight.gauge(index, member), max: game.entries[member.entry].gaugeRanges[index].max },
    ];
    return {
      name: member.name,
      side: scenario.sides[member.side].name,
      hp: hpLeft(member),
      max_hp: member.maxHp,
      status: STATUS_NAMES[member.status],
      gauges: Object.fromEntries(system.gauges.map(read)),
    };
  });
}

/** Plays one trial alone, roll for roll as a run plays it, and tells what happened. */
export function replay(scenario: Scenario, trial: number, options: ReplayOptions = {}): Replay {
  if (!Number.isInteger(trial) || trial < 1 || trial > LIMITS.trials) {
    throw new InputError(`there is no trial ${trial}. Trials are whole numbers from 1.`);
  }
  const { pictures = false, maxSteps = USUAL_MAX_STEPS } = options;
  const plan = planOf(scenario);
  const chance = new SeededChance(scenario.seed);
  const pending: FightEvent[] = [];
  const fight = plan.game.createFight(chance, plan.newCounts(), (event) => pending.push(event));
  const steps: ReplayStep[] = [];
  let leftOut = 0;

  function keep(round: number): void {
    const events = pending.splice(0);
    if (events.length === 0 && round > 0) return;
    if (steps.length >= maxSteps) leftOut++;
    else
      steps.push({
        ...(fight.stage.name !== undefined && { fight: fight.stage.name }),
        round,
        events,
        ...(pictures && { picture: { ...fight.layout(), members: statesOf(scenario, fight) } }),
      });
  }

  let ending: Ending | undefined;
  let rounds = 0;
  try {
    chance.begin(trial);
    fight.round = 1;
    fight.start();
    keep(0);
    while (ending === undefined) {
      const progress = fight.step();
      keep(progress === Progress.Begun ? 0 : fight.round);
      if (progress === Progress.Playing || progress === Progress.Begun) continue;
      rounds++;
      ending = endingAfter(progress, fight);
      fight.round = roundAfter(progress, fight);
    }
  } catch (error) {
    throw blame(error, `trial ${trial}`);
  }
  return {
    format: 1,
    scenario: scenario.name,
    system: scenario.system,
    seed: scenario.seed,
    trial,
    ending: ending === Ending.Timeout ? "timeout" : ending === Ending.Draw ? "draw" : "win",
    winner: scenario.sides.at(ending)?.name ?? null,
    rounds,
    steps,
    steps_left_out: leftOut,
    members: statesOf(scenario, fight),
  };
}
