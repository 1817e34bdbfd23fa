/** What must hold of every fight of every game. A game supplies generated scenarios and its own idea of legality. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SeededChance } from "../../src/chance/seeded.js";
import type { Counts } from "../../src/kernel/counts.js";
import { Ending, type FightEvent, type Observer, Progress, Status } from "../../src/kernel/fight.js";
import type { Fight } from "../../src/kernel/model.js";
import { type FightPlan, planFight } from "../../src/metrics/plan.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { endingAfter, roundAfter } from "../../src/simulate/trials.js";
import { findSystem } from "../../src/systems/registry.js";

/** Sees each event of one trial as it happens, and throws at an illegal one. */
export type Referee = (event: FightEvent, fight: Fight) => void;

export interface GameUnderTest {
  readonly name: string;
  /** Valid scenarios, as the data of a YAML file. Keep `max_rounds` small. */
  readonly scenarios: fc.Arbitrary<object>;
  /** Makes a fresh referee for each trial. It should know the rules from the scenario and the events alone. */
  readonly referee: (scenario: Scenario) => Referee;
  /** How many scenarios each property is tried on. */
  readonly runs?: number;
}

const TRIALS = 3;
/** No game takes this many steps per member in one round. */
const STEPS_PER_MEMBER = 50;

/** A fight with its own dice and counters. */
class Table {
  readonly chance: SeededChance;
  readonly counters: Counts;
  readonly fight: Fight;
  readonly plan: FightPlan;
  private stepsThisRound = 0;

  constructor(scenario: Scenario, observer?: Observer, plan = planFight(findSystem(scenario.system), scenario)) {
    this.plan = plan;
    this.chance = new SeededChance(scenario.seed);
    this.counters = plan.newCounts();
    this.fight = plan.game.createFight(this.chance, this.counters, observer);
  }

  begin(trial: number) {
    this.counters.values.fill(0);
    this.chance.begin(trial);
    this.fight.round = 1;
    this.stepsThisRound = 0;
    this.fight.start();
  }

  /** Gives the ending, once there is one. */
  step() {
    const { fight } = this;
    const progress = fight.step();
    const ending = endingAfter(progress, fight);
    if (progress === Progress.RoundOver || progress === Progress.Cleared) {
      fight.round = roundAfter(progress, fight);
      this.stepsThisRound = 0;
    } else if (++this.stepsThisRound > STEPS_PER_MEMBER * fight.members.length)
      throw new Error("The round never ends.");
    return ending;
  }

  /** All that the engine reads from outside. */
  visible() {
    const { fight } = this;
    return fight.members.map((member) => [
      member.status,
      Math.max(0, member.hp),
      ...(member.status === Status.Fighting
        ? this.plan.system.gauges.map((_, index) => fight.gauge(index, member))
        : []),
    ]);
  }

  /** Every state of a trial, its ending and its counts, as one text. */
  history(trial: number, afterStep?: () => void) {
    const states = [];
    let ending: Ending | undefined;
    for (this.begin(trial); ending === undefined; afterStep?.()) {
      states.push([...this.fight.save()]);
      ending = this.step();
    }
    const { firstMover, round } = this.fight;
    return JSON.stringify([states, ending, round, firstMover, this.visible(), this.plan.counted(this.counters)]);
  }
}

function within(what: string, value: number, least: number, most: number) {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new Error(`${what} is ${value}, not a whole number from ${least} to ${most}.`);
  }
}

function checkBounds({ fight, plan, counters }: Table) {
  for (const member of fight.members.filter(({ status }) => status !== Status.Absent)) {
    const { hpLimit, gaugeRanges } = plan.game.entries[member.entry];
    within(`${member.name}'s maxHp`, member.maxHp, 1, hpLimit);
    within(`${member.name}'s hp`, member.hp, Number.MIN_SAFE_INTEGER, member.maxHp);
    for (const [index, { min, max }] of gaugeRanges.entries()) {
      within(`${member.name}'s gauge ${index}`, fight.gauge(index, member), min, max);
    }
  }
  for (const value of counters.values) if (value !== 0) within("A counter", value, 0, Number.MAX_SAFE_INTEGER);
  // This throws at any value outside its declared range.
  fight.save();
}

function checkEvent(event: FightEvent, fight: Fight) {
  if (/\b(undefined|NaN)\b|\[object/.test(event.text)) throw new Error(`A broken line of narration: ${event.text}`);
  if (event.type !== "action" && event.type !== "attack") return;
  const involved = event.type === "attack" ? [event.actor, event.facts.target] : [event.actor];
  for (const name of involved) {
    const member = fight.members.find((candidate) => candidate.name === name);
    if (member?.status !== Status.Fighting) throw new Error(`${name} is not in the fight, yet: ${event.text}`);
  }
}

/** A save drops one who falls while it waits to act, so from there on the same dice would be drawn for other lots. */
const hasFallenInQueue = ({ queues = [] }) =>
  queues.some(({ items, first, end }) => items.slice(first, end).some(({ status }) => status !== Status.Fighting));

/** Loads each state of a trial into another fight, and plays the next step in both with the same dice. */
function checkResumes(scenario: Scenario, trial: number) {
  const original = new Table(scenario);
  // The exact solver loads into a fight that has been anywhere, so the used one matters as much as a fresh one.
  const used = new Table(scenario, undefined, original.plan);
  used.history(trial + TRIALS);
  original.begin(trial);
  for (let step = 0, ending: Ending | undefined; ending === undefined; step++) {
    const copy = step % 2 === 0 ? new Table(scenario, undefined, original.plan) : used;
    const state = original.fight.save().slice();
    if (hasFallenInQueue(original.fight)) original.fight.load(state);
    copy.fight.round = original.fight.round;
    copy.fight.load(state);
    expect([copy.fight.save(), copy.visible()].join(" "), "after loading").toBe([state, original.visible()].join(" "));
    const [first, second] = [original, copy].map((table) => {
      table.chance.begin(1000 * trial + step);
      return { ending: table.step(), state: table.fight.save().join(), visible: table.visible().join(" ") };
    });
    expect(second, `step ${step}`).toEqual(first);
    ending = first.ending;
  }
  used.fight.load(original.fight.save());
  expect(used.visible(), "the final state").toEqual(original.visible());
}

/** The solver saves at every step and a trial never does, so whatever a save tidies away must not matter. */
export function checkSavingChangesNothing(scenario: Scenario, trial: number) {
  const plain = new Table(scenario);
  const saved = new Table(scenario, undefined, plain.plan);
  for (const table of [plain, saved]) table.begin(trial);
  for (let step = 0, ending: Ending | undefined; ending === undefined && !hasFallenInQueue(plain.fight); step++) {
    saved.fight.load(saved.fight.save().slice());
    const [first, second] = [plain, saved].map((table) => {
      table.chance.begin(1000 * trial + step);
      return { ending: table.step(), round: table.fight.round, visible: table.visible().join(" ") };
    });
    expect(second, `trial ${trial}, step ${step}`).toEqual(first);
    ending = first.ending;
  }
}

export function invariantSuite({ name, scenarios, referee, runs = 80 }: GameUnderTest) {
  const forEachTrial = (seed: number, check: (scenario: Scenario, trial: number) => void) => () =>
    fc.assert(
      fc.asyncProperty(scenarios, async (data) => {
        const scenario = await parseScenario(JSON.stringify(data));
        for (let trial = 0; trial < TRIALS; trial++) check(scenario, trial);
      }),
      { seed, numRuns: runs },
    );

  describe(`the invariants of ${name}`, () => {
    it(
      "every fight ends, with hp and gauges in bounds at every step",
      forEachTrial(1, (scenario, trial) => {
        const table = new Table(scenario);
        table.history(trial, () => checkBounds(table));
        expect(table.fight.round).toBeLessThanOrEqual(scenario.maxRounds + 1);
        expect(table.fight.ending).not.toBe(Ending.Timeout);
      }),
    );

    it(
      "no illegal action is taken, and nobody who is out acts or is attacked",
      forEachTrial(2, (scenario, trial) => {
        const judge = referee(scenario);
        const table: Table = new Table(scenario, (event) => {
          checkEvent(event, table.fight);
          judge(event, table.fight);
        });
        table.history(trial);
      }),
    );

    it("a state that is saved and loaded into another fight goes on identically", forEachTrial(3, checkResumes));

    it("a fight that is saved at every step goes as one that never is", forEachTrial(6, checkSavingChangesNothing));

    it(
      "watching a fight changes nothing",
      forEachTrial(4, (scenario, trial) => {
        const watched = new Table(scenario, () => {});
        expect(watched.history(trial, () => watched.fight.layout())).toBe(new Table(scenario).history(trial));
      }),
    );

    it(
      "a trial played alone equals the same trial after others",
      forEachTrial(5, (scenario, trial) => {
        const used = new Table(scenario);
        used.history(trial + 1);
        used.history(trial + 2);
        expect(used.history(trial)).toBe(new Table(scenario).history(trial));
      }),
    );
  });
}
