import { Bracket } from "../compile/profile.js";
import { TIE } from "../compile/rulebook.js";
import type { Fight, Member } from "../state.js";
import * as tell from "./tell.js";

/** An initiative is a bracket and, within it, a total. No total comes near half of this, either way. */
const BRACKET_SIZE = 1 << 14;

function initiativeOf(bracket: Bracket, total: number): number {
  return bracket * BRACKET_SIZE + BRACKET_SIZE / 2 + total;
}

function rollAlone(member: Member): number {
  const { profile, held, effects, fight } = member;
  const face = fight.chance.die(fight.book.rules.initiative.die);
  const bonus = profile.initiativeBonus + effects.initiative;
  const bracket = profile.bracket === Bracket.Rolled && held.twoHanded ? Bracket.Last : profile.bracket;
  if (fight.narrator) tell.ownInitiative(member, face, bonus, bracket);
  return initiativeOf(bracket, face + bonus);
}

/** Gives a place to all who have a turn in this round. The helpless have one too, in which to recover. */
export function rollInitiative(fight: Fight): void {
  const { book, teams } = fight;
  // Nobody rolls against a surprised enemy.
  const rolls = !book.individual && !teams[0].surprised && !teams[1].surprised;
  const winner = rolls ? fight.chance.grade(book.groupInitiative) : TIE;
  if (rolls && fight.narrator) tell.groupInitiative(fight, winner);
  let highest = 0;
  for (let side = 0; side < 2; side++) {
    const { items, size } = teams[side].standing;
    for (let index = 0; index < size && !teams[side].surprised; index++) {
      const member = items[index];
      member.initiative = book.individual
        ? rollAlone(member)
        : initiativeOf(member.profile.bracket, side === winner ? 1 : 0);
      highest = Math.max(highest, member.initiative);
    }
  }
  fight.next = highest;
}
