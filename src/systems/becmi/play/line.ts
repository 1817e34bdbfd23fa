/** The line of battle: who stands where, and who can be reached. */

import { Status } from "../../../kernel/fight.js";
import type { Weapon } from "../compile/weapons.js";
import { Feet } from "../data/common.js";
import type { Fight, Member, Team } from "../state.js";
import { Movement } from "../state.js";

/** Farther than anyone can stand, and still a small integer. */
const FAR = 1 << 28;

export function foeOf({ side }: Team, fight: Fight): Team {
  return side === 0 ? fight.second : fight.first;
}

export function areInContact({ first, second }: Fight): boolean {
  return first.front + second.front <= Feet.Reach;
}

/** Whether the enemy's front rank is in reach. */
export function isAtFront(self: Member): boolean {
  return self.back + self.enemies.front <= Feet.Reach;
}

/** Whether an enemy who can fight is in reach. */
export function isEngaged(self: Member): boolean {
  return isAtFront(self) && self.enemies.able > 0;
}

/** One who lies helpless behind the enemy's front counts as in reach of it. */
export function distanceTo(self: Member, other: Member): number {
  return other.side === self.side ? Math.abs(self.back - other.back) : Math.max(Feet.Reach, self.back + other.back);
}

export function distanceToFront(self: Member): number {
  return Math.max(Feet.Reach, self.back + self.enemies.front);
}

export function speedOf({ profile, effects }: Member): number {
  return Math.floor(profile.speed * effects.speedTimes);
}

/** Its favourite of the melee weapons that it still has. */
export function meleeWeapon(self: Member): Weapon {
  const { sureWeapon } = self.profile;
  return sureWeapon !== undefined ? sureWeapon : firstMeleeWeapon(self);
}

function firstMeleeWeapon({ profile: { weapons }, stock }: Member): Weapon {
  for (let index = 0; index < weapons.length; index++)
    if (stock[index] > 0 && weapons[index].blows.length > 0) return weapons[index];
  return weapons[0];
}

/** The same, of those that can harm this enemy. */
export function weaponAgainst({ profile, stock }: Member, { entry }: Member): Weapon | undefined {
  for (const weapon of profile.weapons)
    if (stock[weapon.index] > 0 && weapon.blows.length > 0 && !weapon.wastedOn?.[entry]) return weapon;
  return undefined;
}

/** Whether an enemy may pick it. The helpless are left for last, unless the rules say otherwise. */
export function isTarget(member: Member): boolean {
  return (
    member.able === true ||
    (member.status === Status.Fighting && (member.fight.book.targetsHelpless || member.allies.able === 0))
  );
}

export function isInRank(member: Member): boolean {
  return member.back <= member.allies.front && isTarget(member);
}

export function countWaiting({ side }: Team, { needs, present }: Fight): number {
  let waiting = 0;
  for (let index = 0; needs.hasArrivals && index < present.length; index++)
    if (present[index].side === side && present[index].status === Status.Waiting) waiting++;
  return waiting;
}

/** Looks at a side's line afresh, after anyone has moved, or has lost or regained the use of their limbs. */
export function survey(team: Team, fight: Fight): void {
  const { standing } = team;
  const { items, size } = standing;
  const front = size > 0 ? items[0].back : FAR;
  let abreast = 0;
  while (abreast < size && items[abreast].able === true && items[abreast].back === front) abreast++;
  let left = size;
  team.able = team.holding = size;
  team.front = team.rear = front;
  if (abreast < size) left = listRanks(team);
  else if (team.rank !== standing) team.targets = team.rank = standing;
  fight.setLeft(team, fight.needs.hasArrivals ? left + countWaiting(team, fight) : left);
}

/** For a side that does not stand abreast, or of which some are helpless. Gives how many can fight, now or later. */
function listRanks(team: Team): number {
  const { ownTargets: targets, ownRank: rank, standing } = team;
  let left = 0;
  let front = FAR;
  let helplessFront = FAR;
  team.able = 0;
  for (let index = 0; index < standing.size; index++) {
    const { back, able, disabled } = standing.items[index];
    if (!disabled) left++;
    if (back > team.rear) team.rear = back;
    if (able === true) {
      team.able++;
      front = Math.min(front, back);
    } else helplessFront = Math.min(helplessFront, back);
  }
  team.front = team.able > 0 ? front : helplessFront;
  team.targets = targets;
  team.rank = rank;
  team.holding = targets.size = rank.size = 0;
  for (let index = 0; index < standing.size; index++) {
    const member = standing.items[index];
    if (!isTarget(member)) continue;
    targets.add(member);
    if (member.back > team.front) continue;
    rank.add(member);
    if (member.able) team.holding++;
  }
  return left;
}

/** It is not in the fight, and so has no turn. */
export function sitOut(member: Member): void {
  member.able = false;
  member.initiative = 0;
}

/** A member has gone out of the fight. */
export function strikeOff(member: Member): void {
  const { allies } = member;
  sitOut(member);
  if (allies.rank === allies.standing && allies.standing.size > 0) allies.able = allies.holding = allies.standing.size;
  else survey(allies, member.fight);
}

/** One whom the enemy has stepped over, or gone past the place of, stands in front of them. */
export function standClear(member: Member): void {
  if (member.enemies.able > 0) member.back = Math.max(member.back, Feet.Reach - member.enemies.front);
}

/** Those who were there keep their places, then come those who attack, and last those who only ran up. */
function claimOf({ ran, line }: Member): number {
  return ran === 0 ? 2 : line?.movement === Movement.Forward ? 0 : 1;
}

function fitRank(team: Team, fight: Fight, afterMove: boolean): void {
  const { equals, chance, stage } = fight;
  const { rank } = team;
  let extra = team.holding - stage.frontage;
  if (extra <= 0) return;
  for (let claim = 0; extra > 0; claim++) {
    equals.size = 0;
    for (let index = 0; index < rank.size; index++) {
      const member = rank.items[index];
      if (member.able && member.back === team.front && (!afterMove || claimOf(member) === claim)) equals.add(member);
    }
    for (; extra > 0 && equals.size > 0; extra--) {
      const member = extra >= equals.size ? equals.items[--equals.size] : equals.draw(chance);
      member.back += Feet.Reach;
      member.ran -= Feet.Reach;
    }
  }
  survey(team, fight);
}

/** Sends back to the second rank, by lot, those for whom there is no room in melee. */
export function fitFrontage(fight: Fight, afterMove: boolean): void {
  if (fight.stage.narrow && areInContact(fight)) for (const team of fight.teams) fitRank(team, fight, afterMove);
}

export function countPlaces(fight: Fight): void {
  for (const team of fight.teams) team.places = fight.stage.frontage - (areInContact(fight) ? team.holding : 0);
}
