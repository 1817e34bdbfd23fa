import { raise, wholeValue } from "../../../kernel/events.js";
import { Status } from "../../../kernel/fight.js";
import type { Profile } from "../compile/profile.js";
import { Value } from "../events.js";
import type { Fight, Member, Team } from "../state.js";
import { Trigger } from "../state.js";
import { shake } from "./landing.js";
import { countWaiting, foeOf } from "./line.js";
import * as tell from "./tell.js";

/** The triggers are named for these shares: a quarter of its hp, half of the side, and odds of two to one. */
export const QUARTER = 4;

function mayBreak({ status, broken, profile }: Member): boolean {
  return status === Status.Fighting && !broken && profile.morale > 0;
}

function scoreOf(member: Member): number {
  const { fight, profile, effects } = member;
  if (fight.on.morale === undefined) return profile.morale + effects.morale;
  fight.values[Value.MoraleScore] = profile.morale + effects.morale;
  raise(fight.on.morale, member);
  return wholeValue(fight, Value.MoraleScore);
}

/** One roll for the members of one entry. */
function checkEntry(fight: Fight, { first, listed }: Profile): void {
  const { chance, counts, counted, book, members, narrator } = fight;
  const end = first + listed.count;
  let asker: Member | undefined;
  for (let index = end - 1; index >= first; index--)
    if (members[index].able && mayBreak(members[index])) asker = members[index];
  if (asker === undefined) return;
  const roll = chance.sum(book.moraleDice);
  let broke = 0;
  let told = 0;
  for (let index = first; index < end; index++) {
    const member = members[index];
    if (!mayBreak(member)) continue;
    const score = scoreOf(member);
    if (member === asker) told = score;
    if (!mayBreak(member) || roll <= score || score >= book.rules.morale.fearless) continue;
    member.broken = true;
    broke = 1;
  }
  counts.add(counted.morale_check, 1);
  counts.add(counted.morale_broken, broke);
  if (narrator !== undefined) tell.morale(asker, roll, told, broke > 0);
}

function noticeTriggers(team: Team, fight: Fight): void {
  const { items, size } = team.standing;
  for (let index = 0; team.triggers & Trigger.QuarterHp && index < size; index++) {
    if (items[index].hp * QUARTER <= items[index].maxHp) shake(team, Trigger.QuarterHp);
  }
  if ((team.able + countWaiting(team, fight)) * 2 <= team.size) shake(team, Trigger.HalfDown);
  if (team.able * 2 <= foeOf(team, fight).able) shake(team, Trigger.Outnumbered);
}

/** One check for each entry, if any triggers have come true since the side's last morale step. Says whether any had. */
export function checkMorale(team: Team, fight: Fight): boolean {
  if (team.triggers !== 0) noticeTriggers(team, fight);
  if (!team.shaken) return false;
  team.shaken = false;
  for (const profile of fight.stage.sides[team.side].profiles) checkEntry(fight, profile);
  team.told = team.triggers;
  // With nobody left to break, the triggers no longer tell one state from another.
  if (!team.members.some(mayBreak) && countWaiting(team, fight) === 0) team.triggers = 0;
  return true;
}
