import { expect } from "vitest";
import { ScriptedChance } from "../../src/chance/scripted.js";
import { Ending, type FightEvent, Progress, Status } from "../../src/kernel/fight.js";
import { parseScenario } from "../../src/scenario/read.js";
import { planOf } from "../../src/simulate/plan.js";

type Roll = number | boolean;
type Sheet = Record<string, unknown>;

/** Group initiative is rolled as one die that stands for both sides' d6. */
export const initiative = (first: number, second: number) => (first - 1) * 6 + second;
export const WE_GO = initiative(6, 1);
export const THEY_GO = initiative(1, 6);
export const TIE = initiative(3, 3);

/** Both need 10 to hit the other: THAC0 19 against AC 9. */
export const hero = (sheet: Sheet = {}) => ({
  name: "Hero",
  class: "fighter",
  hp: 20,
  weapons: ["sword"],
  policy: ["attack"],
  ...sheet,
});
export const orc = (sheet: Sheet = {}) => ({
  name: "Orc",
  hd: 1,
  hp: 20,
  ac: 9,
  attacks: ["1d6"],
  policy: ["attack"],
  ...sheet,
});
export const dummy = (sheet: Sheet = {}) => orc({ name: "Dummy", policy: ["wait"], ...sheet });
export const mage = (spell: string, sheet: Sheet = {}) => ({
  name: "Mage",
  class: "magic_user",
  level: 5,
  hp: 20,
  spells: [spell],
  policy: ["cast"],
  ...sheet,
});

export function scenarioOf(us: Sheet | Sheet[], them: Sheet | Sheet[], keys: Sheet = {}) {
  return parseScenario(JSON.stringify({ system: "becmi", ...keys, sides: { us: [us].flat(), them: [them].flat() } }));
}

/** A fight whose every roll is written out. A round fails if it asks for more rolls than it was given, or for fewer. */
export async function table(us: Sheet | Sheet[], them: Sheet | Sheet[], keys: Sheet = {}, opening: Roll[] = []) {
  const plan = planOf(await scenarioOf(us, them, keys));
  const chance = new ScriptedChance().script(...opening);
  const counters = plan.newCounts();
  let events: FightEvent[] = [];
  const fight = plan.game.createFight(chance, counters, (event) => events.push(event));
  fight.start();
  expect(chance.left, "opening rolls left over").toEqual([]);
  const member = (name: string) => {
    const found = fight.members.find((candidate) => candidate.name === name);
    if (!found) throw new Error(`Nobody is called ${name}.`);
    return found;
  };
  let over = false;
  const view = {
    fight,
    round(...rolls: Roll[]) {
      events = [];
      chance.script(...rolls);
      let progress = fight.step();
      while (progress === Progress.Playing) progress = fight.step();
      expect(chance.left, "rolls left over").toEqual([]);
      over = progress === Progress.FightOver;
      fight.round = progress === Progress.RoundOver || over ? fight.round + 1 : 1;
      return view;
    },
    /** From a fight that is won to the start of the next. */
    door: (...rolls: Roll[]) => view.round(...rolls),
    hp: (name: string) => member(name).hp,
    status: (name: string) =>
      ({
        [Status.Fighting]: "fighting",
        [Status.Down]: "down",
        [Status.Fled]: "fled",
        [Status.Surrendered]: "surrendered",
        [Status.Waiting]: "waiting",
        [Status.Absent]: "absent",
      })[member(name).status],
    ending: () => (!over ? "none" : fight.ending === Ending.Draw ? "draw" : ["us", "them"][fight.ending]),
    /** One fact of each event of a type in the latest round. */
    facts: (type: string, fact: string) =>
      events.filter((event) => event.type === type).map(({ facts }) => facts[fact]),
    needed: () => view.facts("attack", "needed"),
    actions: () => events.filter(({ type }) => type === "action").map(({ actor, facts }) => `${actor} ${facts.action}`),
    text: () => events.map(({ text }) => text),
    counted: (name: string) => plan.counted(counters)[name] ?? 0,
    notes: (name: string) => fight.layout().notes[fight.members.indexOf(member(name))],
    feet(a: string, b: string) {
      const pair = [a, b].map((name) => fight.members.indexOf(member(name))).join();
      const label = fight.layout().distances.find(({ between }) => between.join() === pair)?.label;
      return label === "in melee" ? 5 : Number.parseInt(label ?? "", 10);
    },
  };
  return view;
}
