import { Status } from "../../../kernel/fight.js";
import { type Army, Trigger } from "./army.js";
import type { Battle } from "./battle.js";
import type { Creature } from "./creature.js";

/** The triggers are named for these shares: a quarter of its hp, half of the side, and odds of two to one. */
export const QUARTER = 4;

function isAtQuarter({ status, hp, maxHp }: Creature): boolean {
  return status === Status.Fighting && hp * QUARTER <= maxHp;
}

function mayBreak({ status, broken, profile }: Creature): boolean {
  return status === Status.Fighting && !broken && profile.morale > 0;
}

/** One roll for the members of one entry, who lie from `first` up to `end` in their side's list. */
function checkEntry(battle: Battle, members: readonly Creature[], first: number, end: number): void {
  const { chance, counters, coverage, laws, encounter, narrator } = battle;
  let asked = false;
  for (let index = first; index < end; index++) asked ||= members[index].able && mayBreak(members[index]);
  if (!asked) return;
  const roll = chance.sum(laws.moraleDice);
  let broke = 0;
  for (let index = first; index < end; index++) {
    const member = members[index];
    const score = member.profile.morale + member.modifiers.morale;
    if (!mayBreak(member) || roll <= score || score >= encounter.rules.morale.fearless) continue;
    member.broken = true;
    broke = 1;
  }
  counters.add(coverage.morale_check, 1);
  counters.add(coverage.morale_broken, broke);
  narrator?.morale(members.slice(first, end), roll, broke > 0);
}

function noticeTriggers(army: Army): void {
  const { members, camp } = army;
  if (army.triggers & Trigger.QuarterHp && members.some(isAtQuarter)) army.shake(Trigger.QuarterHp);
  if (army.able * 2 <= camp.size) army.shake(Trigger.HalfDown);
  if (army.able * 2 <= army.foe.able) army.shake(Trigger.Outnumbered);
}

/** Whether a trigger has come true since the side's last morale step. Each counts once. */
export function isShaken(army: Army): boolean {
  if (army.triggers !== 0) noticeTriggers(army);
  return army.shaken;
}

/** One check for each entry, however many triggers have come true. */
export function checkMorale(battle: Battle, army: Army): void {
  const { members, camp } = army;
  army.shaken = false;
  let first = 0;
  for (const { profile } of camp.entries) {
    checkEntry(battle, members, first, first + profile.listed.count);
    first += profile.listed.count;
  }
  battle.narrator?.moraleChecked(army);
  // With nobody left to break, the triggers no longer tell one state from another.
  if (!members.some(mayBreak)) army.triggers = 0;
}
