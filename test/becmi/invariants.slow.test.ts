import { expect } from "vitest";
import { listEntries } from "../../src/kernel/contract.js";
import { Status } from "../../src/kernel/fight.js";
import type { Fight } from "../../src/kernel/model.js";
import type { Scenario } from "../../src/scenario/scenario.js";
import { invariantSuite, type Referee } from "../support/invariants.js";
import { scenarios } from "./generated.js";

const HELPLESS = ["asleep", "paralysed", "held", "webbed", "dazed", "petrified", "charmed", "terrified", "bedridden"];

/** Who is in melee with whom, leaving out the helpless. */
function meleesOf(fight: Fight) {
  const { distances, notes } = fight.layout();
  const able = (index: number) => !notes[index].some((note) => HELPLESS.includes(note));
  const pairs = distances.filter(({ label, between }) => label === "in melee" && between.every(able));
  return { able, pairs: pairs.map(({ between }) => between) };
}

/** Knows the rules from the scenario, the events and the picture of the field alone. */
function referee(scenario: Scenario): Referee {
  const entries = listEntries(scenario);
  const acted = new Set<string>();
  const surprised = new Set<unknown>();
  let frontage = scenario.field.frontage;
  return ({ type, actor, facts, text }, fight) => {
    if (type === "fight") {
      acted.clear();
      surprised.clear();
      frontage = scenario.fights?.find(({ name }) => name === facts.fight)?.frontage ?? scenario.field.frontage;
    }
    if (type === "surprise" && facts.surprised) surprised.add(facts.side);
    if (type !== "action" && type !== "attack") return;
    const index = fight.members.findIndex(({ name }) => name === actor);
    const member = fight.members[index];
    const { able, pairs } = meleesOf(fight);
    expect(able(index), `the helpless act: ${text}`).toBe(true);
    expect(fight.round === 1 && surprised.has(scenario.sides[member.side].name), `the surprised act: ${text}`).toBe(
      false,
    );
    for (const side of [0, 1]) {
      const inMelee = new Set(pairs.map((pair) => pair[side])).size;
      expect(inMelee, `over the frontage: ${text}`).toBeLessThanOrEqual(Number(frontage ?? 1000));
    }
    if (type === "attack") {
      const target = fight.members.find(({ name }) => name === facts.target);
      expect([target?.side, target?.status]).toEqual([1 - member.side, Status.Fighting]);
      expect(facts.hit, text).toBe(Number(facts.roll) >= Number(facts.needed));
      if (facts.kind !== "shot" && facts.kind !== "throw") expect(facts.distance, `out of reach: ${text}`).toBe(5);
      return;
    }
    const turn = `${fight.round} ${actor}`;
    expect(acted.has(turn), `a second action: ${text}`).toBe(false);
    acted.add(turn);
    if (facts.action !== "cast") return;
    const { spells = [] } = entries[member.entry].sheet as { spells?: string[] };
    expect(spells, `not memorised: ${text}`).toContain(facts.with);
  };
}

invariantSuite({ name: "BECMI", scenarios, referee, runs: 80 });
