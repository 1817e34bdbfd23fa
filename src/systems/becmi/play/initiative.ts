import { Bracket } from "../compile/profile.js";
import { initiativeFace, TIE } from "../compile/rulebook.js";
import type { Fight, Member } from "../state.js";
import { weaponInUse } from "./choice.js";
import * as tell from "./tell.js";

/** An initiative is a bracket and, within it, a total. No total comes near half of this, either way. */
const BRACKET_SIZE = 1 << 14;

function initiativeOf(bracket: Bracket, total: number): number {
  return bracket * BRACKET_SIZE + BRACKET_SIZE / 2 + total;
}

function rollAlone(member: Member): number {
  const { profile, effects, fight } = member;
  const face = fight.chance.die(fight.book.rules.initiative.die);
  const bonus = profile.initiativeBonus + effects.initiative;
  const isSlow = profile.bracket === Bracket.Rolled && profile.hasSlowWeapon && weaponInUse(member)?.slow;
  const bracket = isSlow ? Bracket.Last : profile.bracket;
  if (fight.narrator) tell.ownInitiative(member, face, bonus, bracket);
  return initiativeOf(bracket, face + bonus);
}

/** Gives a place to all who have a turn in this round. The helpless have one too, in which to recover. */
export function rollInitiative(fight: Fight): void {
  const { book, teams, chance } = fight;
  // Nobody rolls against a surprised enemy.
  const rolls = !book.individual && !teams[0].surprised && !teams[1].surprised;
  // Only the order of the two dice matters, unless a condition adds to one.
  const { shiftsInitiative } = fight.needs;
  const face = rolls && shiftsInitiative ? chance.die(book.groupInitiative.faces) : 0;
  const winner = face > 0 ? book.groupInitiative.grades[face] : rolls ? chance.grade(book.groupInitiative) : TIE;
  if (rolls && fight.narrator) tell.groupInitiative(fight, winner, face || chance.face);
  let highest = 0;
  for (let side = 0; side < 2; side++) {
    const { items, size } = teams[side].standing;
    const roll = face > 0 ? initiativeFace(face, book.rules.initiative.die, side) : Number(side === winner);
    for (let index = 0; index < size && !teams[side].surprised; index++) {
      const member = items[index];
      const bonus = face > 0 ? member.effects.initiative : 0;
      if (bonus !== 0 && fight.narrator) tell.ownInitiative(member, roll, bonus, member.profile.bracket);
      member.initiative = book.individual ? rollAlone(member) : initiativeOf(member.profile.bracket, roll + bonus);
      highest = Math.max(highest, member.initiative);
    }
  }
  fight.next = highest;
}
