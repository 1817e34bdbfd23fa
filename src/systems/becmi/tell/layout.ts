import { type Layout, Status } from "../../../kernel/fight.js";
import { REACH } from "../compile/laws.js";
import type { Battle } from "../play/battle.js";
import type { Creature } from "../play/creature.js";
import { spoken } from "./words.js";

/** In the order of `Stance`. */
const STANCES = ["", "parrying", "spear set", "withdrawing", "fleeing", "surrendering"];

function notesOn(member: Creature): string[] {
  if (member.status !== Status.Fighting) return [];
  const conditions = member.battle.encounter.book.among(member.felt).map(({ name }) => name);
  const weapon = member.held.droppable ? member.held.name : "";
  return [weapon, STANCES[member.stance], ...conditions].filter(Boolean).map(spoken);
}

export function layoutOf({ members, encounter }: Battle): Layout {
  const [first, second] = [0, 1].map((side) =>
    [...members.keys()].filter((index) => members[index].side === side && members[index].status === Status.Fighting),
  );
  const pairs = first.flatMap((a) => second.map((b) => ({ a, b, feet: members[a].distanceTo(members[b]) })));
  const depth = encounter.camps.map(({ entries }) => Math.max(...entries.map(({ profile }) => profile.behind)));
  const widest = Math.max(2 * REACH, encounter.distance.max + depth[0] + depth[1]);
  const farthest = pairs.reduce((most, { feet }) => Math.max(most, feet), widest);
  return {
    distances: pairs.map(({ a, b, feet }) => ({
      between: [a, b],
      label: feet <= REACH ? "in melee" : `${feet} ft`,
      share: (feet - REACH) / (farthest - REACH),
    })),
    notes: members.map(notesOn),
  };
}
