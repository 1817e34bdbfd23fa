import { Status } from "../../../kernel/fight.js";
import { Bracket } from "../compile/profile.js";
import { initiativeFace, TIE } from "../compile/rulebook.js";
import type { Fight, Member } from "../state.js";
import { weaponInUse } from "./choice.js";
import * as tell from "./tell.js";

const enum Span {
  /** An initiative is a bracket and, within it, a total. No total comes near half of this, either way. */
  Bracket = 1 << 14,
  Half = Bracket / 2,
}

function initiativeOf(bracket: Bracket, total: number): number {
  return bracket * Span.Bracket + Span.Half + total;
}

function rollAlone(member: Member): number {
  const { profile, effects, fight } = member;
  const face = fight.chance.die(fight.book.rules.initiative.die);
  const bonus = profile.initiativeBonus + effects.initiative;
  const isSlow = profile.bracket === Bracket.Rolled && profile.hasSlowWeapon && weaponInUse(member)?.slow;
  const bracket = isSlow ? Bracket.Last : profile.bracket;
  if (fight.narrator !== undefined) tell.ownInitiative(member, face, bonus, bracket);
  return initiativeOf(bracket, face + bonus);
}

/** Its side's die, of the one `face` that stands for both, and what its conditions add. */
function shiftedRoll(member: Member, face: number): number {
  const { fight, effects, profile } = member;
  const roll = initiativeFace(face, fight.book.rules.initiative.die, member.side);
  if (effects.initiative !== 0 && fight.narrator) tell.ownInitiative(member, roll, effects.initiative, profile.bracket);
  return roll + effects.initiative;
}

/** Gives a place to all who have a turn in this round. The helpless have one too, in which to recover. */
export function rollInitiative(fight: Fight): void {
  const { book, chance } = fight;
  const { individual, groupInitiative } = book;
  let face = 0;
  let winner = TIE;
  // Nobody rolls against a surprised enemy.
  if (individual === false && fight.first.surprised === false && fight.second.surprised === false) {
    // Only the order of the two dice matters, unless a condition adds to one.
    if (fight.needs.shiftsInitiative) face = chance.die(groupInitiative.faces);
    winner = face > 0 ? groupInitiative.grades[face] : chance.grade(groupInitiative);
    if (fight.narrator !== undefined) tell.groupInitiative(fight, winner, face || chance.face);
  }
  let highest = 0;
  for (let member = fight.head; member !== undefined; member = member.next) {
    // Not as the last round ended, since on_round_end and a rest can still hurt after that.
    member.hurtThisRound = false;
    if (member.status !== Status.Fighting || member.allies.surprised) continue;
    const roll = face > 0 ? shiftedRoll(member, face) : +(member.side === winner);
    member.initiative = individual ? rollAlone(member) : initiativeOf(member.profile.bracket, roll);
    highest = Math.max(highest, member.initiative);
  }
  fight.next = highest;
}
