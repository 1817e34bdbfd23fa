import type { Combatant, Repertoire } from "../../kernel/contract.js";
import { formatEntry, type PolicyEntry } from "../../kernel/policy-entry.js";
import { tokenize } from "../../language/tokens.js";
import type { Tally } from "../../metrics/tally.js";
import type { Scenario, Setting } from "../../scenario/scenario.js";
import { isRoster, ownersOf, pair, type Subject } from "../../scenario/subject.js";
import { planOf } from "../../simulate/plan.js";
import type { Job } from "../../simulate/runner.js";
import { systemOf } from "../../systems/registry.js";
import { scoreOf } from "../lead.js";
import type { Sample, TrialRange } from "../samples.js";

export type PriorityList = readonly PolicyEntry[];

/** A priority list for each combatant of a team, in listed order. */
export type Playbook = readonly PriorityList[];

/** Whose lists are searched: one side of a scenario, or one build of a roster. */
export interface Team<T extends Subject = Subject> {
  readonly subject: T;
  readonly index: number;
  /** Entries that follow whatever lists it is given, for situations that those do not foresee. */
  readonly fallback?: Playbook;
}

/** One of a team's fights, the side that it takes there, and the index of the team that it meets. */
export interface Seat {
  readonly scenario: Scenario;
  readonly side: 0 | 1;
  readonly rival: number;
}

export const MOST_ENTRIES = 8;

export function membersOf({ subject, index }: Team): readonly Combatant[] {
  return isRoster(subject) ? [subject.combatants[index]] : subject.sides[index].combatants;
}

export function nameOf({ subject, index }: Team): string {
  return (isRoster(subject) ? subject.combatants : subject.sides)[index].name;
}

/** What a team plays for. */
export function metricOf(team: Team): string {
  return `${isRoster(team.subject) ? "score" : "win_rate"}.${nameOf(team)}`;
}

/** A build meets each of the others, and takes the two sides by turns. */
export function seatsOf({ subject, index }: Team): Seat[] {
  if (!isRoster(subject)) return [{ scenario: subject, side: index === 0 ? 0 : 1, rival: 1 - index }];
  const rivals = [...subject.combatants.keys()].filter((rival) => rival !== index);
  // Against a lone rival it must still see both sides.
  return (rivals.length > 1 ? rivals : [...rivals, ...rivals]).map((rival, turn) =>
    turn % 2 === 0
      ? { scenario: pair(subject, index, rival), side: 0, rival }
      : { scenario: pair(subject, rival, index), side: 1, rival },
  );
}

/** The trials in which a team got what it plays for. A side plays for wins, and a build for its score. */
export function wonBy({ subject }: Team, { side }: Seat, tally: Tally): number {
  const { wins, losses, trials } = scoreOf(tally);
  return (side === 0 ? wins : losses) + (isRoster(subject) ? (trials - wins - losses) / 2 : 0);
}

/** The trials are shared out among its seats. */
export function seatJobs(team: Team, { first, count }: TrialRange): Job[] {
  const seats = seatsOf(team);
  return seats.map(({ scenario }) => ({ scenario, first, count: Math.ceil(count / seats.length), curves: false }));
}

/** The entry numbers of a side's combatants. */
function entriesOf({ scenario, side }: Seat): number[] {
  const first = side === 0 ? 0 : scenario.sides[0].combatants.length;
  return scenario.sides[side].combatants.map((_, index) => first + index);
}

/** The lists that it plays today, presets spelled out. */
export function playbookOf(team: Team): Playbook {
  const [seat] = seatsOf(team);
  const { entries } = planOf(seat.scenario).game;
  return entriesOf(seat).map((entry) => entries[entry].policy);
}

function withFallback(list: PriorityList, fallback: PriorityList): PriorityList {
  const listed = fallback.length > 0 ? list.map(formatEntry) : [];
  return [...list, ...fallback.filter((entry) => !listed.includes(formatEntry(entry)))];
}

export function withPlaybook<T extends Subject>(team: Team<T>, playbook: Playbook): Team<T> {
  const { index, fallback } = team;
  const subject: Subject = team.subject;
  const lists = playbook.map((list, member) => withFallback(list, fallback?.[member] ?? []));
  const combatants = membersOf(team).map((sheet, member) => ({ ...sheet, policy: lists[member] }));
  const changed = isRoster(subject)
    ? { combatants: subject.combatants.with(index, combatants[0]) }
    : { sides: subject.sides.with(index, { ...subject.sides[index], combatants }) };
  return { subject: { ...team.subject, ...changed }, index };
}

/** What each of its combatants could do and ask, in any of its fights. */
export function repertoiresOf(team: Team): Repertoire[] {
  const system = systemOf(team.subject);
  const bySeat = seatsOf(team).map((seat) => entriesOf(seat).map((entry) => system.repertoire(seat.scenario, entry)));
  return membersOf(team).map((_, member) => ({
    moves: [...new Map(bySeat.flatMap((each) => each[member].moves.map((move) => [formatEntry(move), move]))).values()],
    conditions: [...new Set(bySeat.flatMap((each) => each[member].conditions))],
  }));
}

/** Its lists, by combatant. */
export function policiesOf(team: Team): [string, PriorityList][] {
  const playbook = playbookOf(team);
  return membersOf(team).map(({ name }, member) => [name, playbook[member]]);
}

export function keyOf(playbook: Playbook): string {
  return JSON.stringify(playbook.map((list) => list.map(formatEntry)));
}

/** A condition, cut at every `and` and `or`, however deep in brackets. */
export function piecesOf(condition: string): string[] {
  const joints = tokenize(condition, () => false).filter(
    ({ kind, text }) => kind === "symbol" && /^(and|or)$/.test(text),
  );
  return [0, ...joints.map(({ end }) => end)].map((start, index) => condition.slice(start, joints[index]?.offset));
}

/** How much there is to read: entries, and the clauses of their conditions. */
export function lengthOf(playbook: Playbook): number {
  return playbook.flat().reduce((length, { when }) => length + 1 + (when ? piecesOf(when).length : 0), 0);
}

/** Drops the entries that were never taken in a sample of its seats, and past the limit those taken least. */
export function withoutDeadEntries(team: Team, sample: Sample): Playbook {
  const firstLines = seatsOf(team).map((seat) =>
    entriesOf(seat).map((entry) => planOf(seat.scenario).firstLines[entry]),
  );
  return playbookOf(team).map((list, member) => {
    const taken = (line: number): number =>
      sample.reduce((sum, { fired }, seat) => sum + fired[firstLines[seat][member] + line], 0);
    const lines = list.map((entry, line) => ({ entry, taken: taken(line) }));
    const kept = lines.toSorted((a, b) => b.taken - a.taken).slice(0, MOST_ENTRIES);
    return lines.filter((line) => line.taken > 0 && kept.includes(line)).map(({ entry }) => entry);
  });
}

/** Whether it took an action at all, be it from its lists or as what happens when no entry applies. */
export function tookAction(team: Team, sample: Sample, action: string): boolean {
  return membersOf(team).some(({ name }) =>
    sample.some(({ counters }) => `action_share.${name}.${action}` in counters),
  );
}

export function withoutAction(playbook: Playbook, action: string | undefined): Playbook {
  return playbook.map((list) => list.filter((entry) => entry.do !== action));
}

/** The whole team playing each of the system's presets. */
export function presetPlaybooks(team: Team): Playbook[] {
  return Object.values(systemOf(team.subject).presets).map(({ policy }) => membersOf(team).map(() => policy));
}

/** The actions that anyone in it could take, in the system's order. */
export function actionsOf(team: Team): string[] {
  const moves = repertoiresOf(team).flatMap((repertoire) => repertoire.moves);
  const possible = new Set([...moves, ...playbookOf(team).flat()].map((move) => move.do));
  return systemOf(team.subject).actions.filter((action) => possible.has(action));
}

/** What gives each named combatant its list. */
export function policySettings(subject: Subject, policies: Readonly<Record<string, PriorityList>>): Setting[] {
  return ownersOf(subject)
    .filter(({ sheet }) => Object.hasOwn(policies, sheet.name))
    .map(({ sheet, path }) => ({ path: `${path}.policy`, value: policies[sheet.name] }));
}
