import type { Side } from "../../kernel/contract.js";
import { formatEntry, type PolicyEntry } from "../../kernel/policy-entry.js";
import type { Tally } from "../../metrics/tally.js";
import type { Scenario, Setting } from "../../scenario/scenario.js";
import { ownersOf, type Subject } from "../../scenario/subject.js";
import { planOf } from "../../simulate/plan.js";
import { systemOf } from "../../systems/registry.js";

export type PriorityList = readonly PolicyEntry[];

/** A priority list for each combatant of one side, in listed order. */
export type Playbook = readonly PriorityList[];

export const MOST_ENTRIES = 8;

/** The entry numbers of a side's combatants. */
export function entriesOf(scenario: Scenario, side: 0 | 1): number[] {
  const first = side === 0 ? 0 : scenario.sides[0].combatants.length;
  return scenario.sides[side].combatants.map((_, index) => first + index);
}

/** The lists that the side plays today, presets spelled out. */
export function playbookOf(scenario: Scenario, side: 0 | 1): Playbook {
  const { entries } = planOf(scenario).game;
  return entriesOf(scenario, side).map((entry) => entries[entry].policy);
}

export function withPlaybook(scenario: Scenario, side: 0 | 1, playbook: Playbook): Scenario {
  const { name, combatants } = scenario.sides[side];
  const changed: Side = { name, combatants: combatants.map((sheet, index) => ({ ...sheet, policy: playbook[index] })) };
  return { ...scenario, sides: side === 0 ? [changed, scenario.sides[1]] : [scenario.sides[0], changed] };
}

export function keyOf(playbook: Playbook): string {
  return JSON.stringify(playbook.map((list) => list.map(formatEntry)));
}

/** How much there is to read: entries, and the clauses of their conditions. */
export function lengthOf(playbook: Playbook): number {
  return playbook.flat().reduce((length, { when }) => length + 1 + (when?.split(/ and | or /).length ?? 0), 0);
}

/** Drops the entries that were never taken, and past the limit those taken least. */
export function withoutDeadEntries(scenario: Scenario, side: 0 | 1, tally: Tally): Playbook {
  const { firstLines } = planOf(scenario);
  const entries = entriesOf(scenario, side);
  return playbookOf(scenario, side).map((list, index) => {
    const lines = list.map((entry, line) => ({ entry, taken: tally.fired[firstLines[entries[index]] + line] }));
    const kept = lines.toSorted((a, b) => b.taken - a.taken).slice(0, MOST_ENTRIES);
    return lines.filter((line) => line.taken > 0 && kept.includes(line)).map(({ entry }) => entry);
  });
}

/** Whether the side took an action at all, be it from its lists or as what happens when no entry applies. */
export function tookAction(scenario: Scenario, side: 0 | 1, tally: Tally, action: string): boolean {
  return scenario.sides[side].combatants.some(({ name }) => `action_share.${name}.${action}` in tally.counters);
}

export function withoutAction(playbook: Playbook, action: string | undefined): Playbook {
  return playbook.map((list) => list.filter((entry) => entry.do !== action));
}

/** The whole side playing each of the system's presets. */
export function presetPlaybooks(scenario: Scenario, side: 0 | 1): Playbook[] {
  const presets = Object.values(systemOf(scenario).presets);
  return presets.map(({ policy }) => scenario.sides[side].combatants.map(() => policy));
}

/** The actions that anyone on the side could take, in the system's order. */
export function actionsOf(scenario: Scenario, side: 0 | 1): string[] {
  const system = systemOf(scenario);
  const moves = entriesOf(scenario, side).flatMap((entry) => system.repertoire(scenario, entry).moves);
  const possible = new Set([...moves, ...playbookOf(scenario, side).flat()].map((move) => move.do));
  return system.actions.filter((action) => possible.has(action));
}

/** What gives each named combatant its list. */
export function policySettings(subject: Subject, policies: Readonly<Record<string, PriorityList>>): Setting[] {
  return ownersOf(subject)
    .filter(({ sheet }) => Object.hasOwn(policies, sheet.name))
    .map(({ sheet, path }) => ({ path: `${path}.policy`, value: policies[sheet.name] }));
}
