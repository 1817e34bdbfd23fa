/** Gaining and losing conditions. */
import type { Condition } from "../compile/conditions.js";
import { type Action, Distance, has } from "../terms.js";
import type { Fighter } from "./fighter.js";

/** Works out afresh what its conditions do to it, and what it has in hand. */
export function applyConditions(fighter: Fighter): void {
  fighter.shedEffects();
  if (fighter.conditions === 0) return;
  for (const condition of fighter.arena.book.conditions.all) {
    if (!has(fighter.conditions, condition.index)) continue;
    fighter.ownChecks += condition.ownChecks;
    fighter.attacksAgainst += condition.attacksAgainst;
    fighter.flanked ||= condition.flanked;
    fighter.noDefence ||= condition.noDefence;
    fighter.forbidden |= condition.forbids;
    fighter.inHand = fighter.profile.forcedArms[condition.index] ?? fighter.inHand;
  }
}

function inClinch(fighter: Fighter): boolean {
  return fighter.arena.distances.count(fighter, Distance.Clinch) > 0;
}

export function afflict(fighter: Fighter, condition: Condition): void {
  const { arena } = fighter;
  if (condition.needsClinch && !inClinch(fighter)) return;
  fighter.conditions |= 1 << condition.index;
  fighter.turnsLeft[condition.index] = condition.turns;
  applyConditions(fighter);
  arena.count(arena.coverage.condition_given);
  arena.narrator?.condition(fighter, condition, true);
}

type Ends = (condition: Condition, fighter: Fighter, action: Action | undefined) => boolean;

const lapses: Ends = ({ turns, index }, fighter) => turns > 0 && --fighter.turnsLeft[index] === 0;
const isEndedBy: Ends = ({ endedBy }, _fighter, action) => action !== undefined && has(endedBy, action);
const needsClinch: Ends = (condition) => condition.needsClinch;

function bearsAny(fighter: Fighter, such: Ends, action?: Action): boolean {
  if (fighter.conditions === 0) return false;
  for (const condition of fighter.arena.book.conditions.all) {
    if (has(fighter.conditions, condition.index) && such(condition, fighter, action)) return true;
  }
  return false;
}

function endAll(fighter: Fighter, among: number, ends: Ends, action?: Action): void {
  const { arena } = fighter;
  for (const condition of arena.book.conditions.all) {
    if (!has(among, condition.index) || !ends(condition, fighter, action)) continue;
    fighter.conditions ^= 1 << condition.index;
    arena.narrator?.condition(fighter, condition, false);
  }
  applyConditions(fighter);
}

export function lapseConditions(fighter: Fighter): void {
  endAll(fighter, fighter.conditions, lapses);
}

/** Only those that it had `before` the action, so that an action does not undo what its own lens has just given. */
export function endConditionsBy(fighter: Fighter, action: Action, before: number): void {
  endAll(fighter, fighter.conditions & before, isEndedBy, action);
}

export function hasConditionEndedBy(fighter: Fighter, action: Action): boolean {
  return bearsAny(fighter, isEndedBy, action);
}

export function isGripped(fighter: Fighter): boolean {
  return bearsAny(fighter, needsClinch);
}

/** Nobody stays held by an enemy who has fallen or stepped back. */
export function loosenGrip(fighter: Fighter): void {
  if (isGripped(fighter) && !inClinch(fighter)) endAll(fighter, fighter.conditions, needsClinch);
}
