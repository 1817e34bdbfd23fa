/** A fight played by hand, one turn at a time, with every roll written out. */
import { expect } from "vitest";
import { ScriptedChance } from "../../src/chance/scripted.js";
import { type FightEvent, Progress } from "../../src/kernel/fight.js";
import { planFight } from "../../src/metrics/plan.js";
import { parseScenario } from "../../src/scenario/read.js";
import type { Member } from "../../src/systems/ide4/state.js";
import { findSystem } from "../../src/systems/registry.js";

/** Everyone here has a rating of 60, 16 hp and 8 stamina. These faces then give each outcome at [3]. */
export const [TRAGEDY, FAILURE, PARTIAL, SUCCESS, TRIUMPH] = [1, 20, 40, 70, 100];

type Roll = number | boolean;
type Sheet = Record<string, unknown>;

/** A and B are a side's only combatant, or its combatants by name. The rest are keys of the scenario. */
export interface Cast {
  A?: Sheet;
  B?: Sheet;
  a?: Record<string, Sheet>;
  b?: Record<string, Sheet>;
  rules?: object;
  [key: string]: unknown;
}

/** Unless a sheet says otherwise it has a sword, only rests, and wins ties of initiative against those listed later. */
export function scenarioOf({ A = {}, B = {}, a = { A }, b = { B }, rules = {}, ...keys }: Cast) {
  let position = 0;
  const side = (sheets: Record<string, Sheet>) =>
    Object.entries(sheets).map(([name, sheet]) => ({
      name,
      weapons: ["sword"],
      policy: ["rest"],
      position: position--,
      ...sheet,
    }));
  const sides = { a: side(a), b: side(b) };
  return parseScenario(
    JSON.stringify({ system: "ide4", rules: [{ defaults: { attribute: 60 } }, rules], ...keys, sides }),
  );
}

export class Played {
  readonly events: readonly FightEvent[];

  constructor(events: readonly FightEvent[]) {
    this.events = events;
  }

  facts(type: string) {
    return this.events.filter((event) => event.type === type).map((event) => event.facts);
  }

  get actions() {
    return this.facts("action").map((facts) => facts.action);
  }

  get attack() {
    expect(this.facts("attack")).toHaveLength(1);
    return this.facts("attack")[0];
  }

  get difficulty() {
    return this.attack.difficulty;
  }

  get checks() {
    return this.facts("check").map(({ check, difficulty }) => `${check} ${difficulty}`);
  }

  get text() {
    return this.events.map((event) => event.text).join("\n");
  }
}

/** Without `opening`, the fight starts with equal initiative outcomes, so that turns go in listed order. */
export async function table(cast: Cast, opening?: Roll[]) {
  const plan = planFight(findSystem("ide4"), await scenarioOf(cast));
  const chance = new ScriptedChance();
  const counters = plan.newCounts();
  const events: FightEvent[] = [];
  const fight = plan.game.createFight(chance, counters, (event) => events.push(event));
  const play = (rolls: Roll[], what: () => void) => {
    chance.script(...rolls);
    what();
    expect(chance.left, "rolls left over").toEqual([]);
    return new Played(events.splice(0));
  };
  const members = fight.members as Member[];
  const started = play(opening ?? members.map(() => 50), () => fight.start());
  let over = false;
  const turn = (...rolls: Roll[]) =>
    play(rolls, () => {
      const progress = fight.step();
      if (progress === Progress.RoundOver) fight.round++;
      over = progress === Progress.FightOver;
    });
  return {
    ...(Object.fromEntries(members.map((member) => [member.name, member])) as Record<"A" | "B" | "C" | "D", Member>),
    fight,
    started,
    turn,
    /** Plays this turn and the rest of the round, in which nobody else may roll. */
    round(...rolls: Roll[]) {
      const { round } = fight;
      const played = turn(...rolls);
      while (!over && fight.round === round) turn();
      return played;
    },
    ending: () => (over ? fight.ending : undefined),
    counted: (name: string) => plan.counted(counters)[name] ?? 0,
    distance(a = "A", b = "B") {
      const named = (index: number) => [a, b].includes(members[index].name);
      return fight.layout().distances.find(({ between }) => between.every(named))?.label;
    },
  };
}

/** A policy that takes one entry a round, in order. */
export function inTurn(...entries: (string | Sheet)[]) {
  return entries.map((entry, index) => ({
    when: `round == ${index + 1}`,
    ...(typeof entry === "string" ? { do: entry } : entry),
  }));
}

export const attacker = { policy: ["attack"] };
