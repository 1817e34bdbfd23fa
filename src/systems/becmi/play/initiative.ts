import { Status } from "../../../kernel/fight.js";
import { TIE } from "../compile/laws.js";
import { Bracket } from "../compile/profile.js";
import type { Battle } from "./battle.js";
import type { Creature } from "./creature.js";

/** A tempo is a bracket and, within it, a total. No total comes near half of this, either way. */
const BRACKET_SIZE = 1 << 14;

function tempoOf(bracket: Bracket, total: number): number {
  return bracket * BRACKET_SIZE + BRACKET_SIZE / 2 + total;
}

function rollAlone(battle: Battle, member: Creature): number {
  const { profile, held, modifiers } = member;
  const face = battle.chance.die(battle.laws.initiativeDie);
  const bonus = profile.initiativeBonus + modifiers.initiative;
  const bracket = profile.bracket === Bracket.Rolled && held.twoHanded ? Bracket.Last : profile.bracket;
  battle.narrator?.ownInitiative(member, face, bonus, bracket);
  return tempoOf(bracket, face + bonus);
}

/** The side that goes first, or `TIE`. */
export function rollSides(battle: Battle): number {
  const winner = battle.chance.grade(battle.laws.groupInitiative);
  battle.narrator?.groupInitiative(winner);
  return winner;
}

export function rollInitiative(battle: Battle): void {
  const { laws, armies } = battle;
  // Nobody rolls against a surprised enemy.
  giveTurns(battle, laws.individual || armies[0].surprised || armies[1].surprised ? TIE : rollSides(battle));
}

/** Gives a tempo to all who have a turn left in this round. The helpless have one too, in which to recover. */
export function giveTurns(battle: Battle, winner: number): void {
  const { members, laws } = battle;
  let highest = 0;
  for (let index = 0; index < members.length; index++) {
    const member = members[index];
    if (member.status !== Status.Fighting || member.army.surprised || member.army.hasActed) continue;
    const tempo = laws.individual
      ? rollAlone(battle, member)
      : tempoOf(member.profile.bracket, member.side === winner ? 1 : 0);
    member.tempo = tempo;
    if (tempo > highest) highest = tempo;
  }
  battle.nextTempo = highest;
}
