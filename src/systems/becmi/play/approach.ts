/**
 * How a wary side closes. A run has no attack, so whoever runs into the enemy's reach before the enemy's turn gives away
 * the first blow. Wary sides come to blows in such a way that the next initiative roll decides who strikes first.
 */

import type { Action } from "../action.js";
import { Feet } from "../data/common.js";
import type { Fight, Line, Member, Team } from "../state.js";
import { Movement } from "../state.js";
import { speedOf } from "./line.js";

function reachOfLine(self: Member, line: Line): number {
  const { weapon, magic, movement } = line;
  if (movement === Movement.Approach) return speedOf(self) + Feet.Reach;
  if (magic !== undefined) return magic.aim === "enemy" && self.stock[magic.index] > 0 ? magic.range : 0;
  const shoots = line.action.name === "shoot" && self.stock[weapon?.index ?? 0] > 0;
  return shoots && (line.action as Action).isReady?.(self, line) ? (weapon?.missile?.range[2] ?? 0) : 0;
}

function reachOfMember(member: Member): number {
  let most = 0;
  for (const line of member.policy.lines) most = Math.max(most, reachOfLine(member, line));
  return member.able ? most : 0;
}

/** From how far off its front a side can do harm. Those who can already cover `gap` are left out: nothing is lost to them. */
function reachOf({ standing, front }: Team, gap: number): number {
  let most = 0;
  for (let index = 0; index < standing.size; index++) {
    const member = standing.items[index];
    const own = reachOfMember(member) - (member.back - front);
    if (own < gap) most = Math.max(most, own);
  }
  return most;
}

function hasShooters({ standing }: Team): boolean {
  for (let index = 0; index < standing.size; index++)
    if (reachOfMember(standing.items[index]) > speedOf(standing.items[index]) + Feet.Reach) return true;
  return false;
}

function fastestOf({ standing }: Team): number {
  let most = 0;
  for (let index = 0; index < standing.size; index++) most = Math.max(most, speedOf(standing.items[index]));
  return most;
}

export function hasYetToAct({ standing }: Team): boolean {
  for (let index = 0; index < standing.size; index++)
    if (standing.items[index].able && standing.items[index].initiative > 0) return true;
  return false;
}

/** Feet that a side's wary runners should leave to the enemy's front, or 0. The slowest of its front rank would leave `arrival`, and the others keep in line with that one. */
export function safeGap(team: Team, foe: Team, { book }: Fight, gap: number, arrival: number): number {
  const theirs = reachOf(foe, gap);
  if (theirs === 0) return 0;
  const ours = reachOf(team, gap) || theirs;
  const [mutual, outside] = [Math.min(ours, theirs), Math.max(ours, theirs) + 1];
  if (foe.surprised && theirs === reachOf(foe, Number.POSITIVE_INFINITY)) {
    // A free round is used only where it is sure to be no loss. Shooters gain by every foot that the enemy has to come.
    if (hasShooters(team) || arrival > ours) return gap;
    return ours > theirs ? Math.max(theirs + 1, arrival) : arrival;
  }
  // Where one side far outranges the other, as bows do swords, there is nothing to wait for.
  if (outside - mutual > Math.max(fastestOf(team), fastestOf(foe)) * book.rules.movement.run_times) return 0;
  return hasYetToAct(foe) || (arrival > mutual && gap > outside) ? Math.max(outside, arrival) : arrival;
}
