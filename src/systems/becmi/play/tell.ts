/** The lines of a replay. These are called only while the fight is watched, and only ever read it. */

import type { Dice } from "../../../chance/dice.js";
import { formatDice } from "../../../chance/notation.js";
import type { Facts } from "../../../kernel/fight.js";
import { Status } from "../../../kernel/fight.js";
import { formatEntry } from "../../../kernel/policy-entry.js";
import type { Term } from "../../../kernel/words.js";
import { listTerms, nonZero, signed, spoken, when } from "../../../kernel/words.js";
import { Bracket } from "../compile/profile.js";
import { initiativeFace, TIE } from "../compile/rulebook.js";
import type { Blow, Missile } from "../compile/weapons.js";
import { Feet, SAVES } from "../data/common.js";
import { TRIGGERS } from "../data/rules.js";
import type { Fight, Line, Member, Team } from "../state.js";
import { Stance } from "../state.js";
import { distanceTo, distanceToFront, isAtFront } from "./line.js";
import { armourClass, entryFor, Manner, situation } from "./odds.js";

/** A member's part in a later step belongs under its own choice only if nobody else came between. */
export function deed(type: string, actor: Member, text: string, facts?: Facts): void {
  const { narrator } = actor.fight;
  if (narrator?.subject === actor) narrator.detail(type, actor, text, facts);
  else narrator?.headline(type, actor, text, facts);
}

export function opening({ teams, narrator }: Fight): void {
  for (const { name, standing, front } of teams) {
    const roll = standing
      .list()
      .map((one) => `${one.name} (${one.hp} hp${one.back > front ? `, ${one.back - front} ft back` : ""})`);
    narrator?.headline("side", undefined, `${name}: ${roll.join(", ") || "nobody yet"}.`, { side: name });
  }
  const feet = teams[0].front + teams[1].front;
  if (teams.some(({ standing }) => standing.size === 0)) return;
  narrator?.headline(
    "distance",
    undefined,
    feet <= Feet.Reach ? "They start in melee." : `They start ${feet} ft apart.`,
    {
      feet,
    },
  );
}

export function surprise({ name, side, surprised }: Team, { stage, chance, narrator }: Fight): void {
  if (!stage.rollsSurprise && !surprised) return;
  const roll = stage.rollsSurprise ? chance.face : undefined;
  const how = roll ? ` rolls ${roll}, where ${stage.sides[side].surprisedOn} or less is caught off guard` : "";
  narrator?.headline(
    "surprise",
    undefined,
    `Surprise: ${name}${how}: ${surprised ? "surprised, and loses round 1" : "alert"}.`,
    { side: name, roll, surprised },
  );
}

export function groupInitiative({ teams, book, narrator }: Fight, winner: number, face: number): void {
  const rolls = [0, 1].map((side) => initiativeFace(face, book.rules.initiative.die, side));
  const first = winner === TIE ? null : teams[winner].name;
  const dice = teams.map(({ name }, side) => `${name} ${rolls[side]}`).join(", ");
  const result = first === null ? "A tie: both act at once" : `First to act: ${first}`;
  narrator?.headline("initiative", undefined, `Initiative: ${dice}. ${result}.`, { rolls, first });
}

export function ownInitiative(member: Member, roll: number, bonus: number, bracket: Bracket): void {
  const total = bonus === 0 ? "" : ` ${signed(bonus)} = ${roll + bonus}`;
  const place = bracket === Bracket.Rolled ? "" : `, but goes ${bracket === Bracket.First ? "first" : "last"}`;
  member.fight.narrator?.headline("initiative", member, `Initiative: ${member.name} ${roll}${total}${place}.`, {
    roll,
    bonus,
  });
}

export function morale({ profile, allies, fight }: Member, roll: number, score: number, broke: boolean): void {
  const causes = TRIGGERS.filter((_, bit) => allies.told & ~allies.triggers & (1 << bit));
  const { name } = profile.listed.sheet;
  const text = `Morale (${causes.map(spoken).join(", ")}): ${name} rolls ${roll} against ${score} and ${broke ? "breaks" : "holds"}.`;
  fight.narrator?.headline("morale", undefined, text, { combatant: name, causes, roll, score, broke });
}

/** What it does, and which entry of its policy said so. */
export function action(actor: Member, line: Line): void {
  const { fight, target, policy } = actor;
  const { position, entry, weapon, magic } = line;
  const full = fight.stage.narrow && actor.allies.places <= 0 && !isAtFront(actor);
  const fallback = actor.broken
    ? "its morale is broken"
    : `no entry applies${full ? ", and the front rank is full" : ""}`;
  const reason = position < 0 ? fallback : `${policy.preset ?? "policy"} entry ${position + 1}: ${formatEntry(entry)}`;
  const facts = {
    action: entry.do,
    line: position < 0 ? null : position,
    target: target?.name ?? null,
    with: (weapon ?? magic)?.name,
  };
  fight.narrator?.headline(
    "action",
    actor,
    `${actor.name} ${line.action.tell(actor, target ?? actor, line)} (${reason}).`,
    facts,
  );
}

export function moves(mover: Member, isHeld: boolean): void {
  const { ran, name } = mover;
  const distance = distanceToFront(mover);
  const how = ran === 0 ? "gets no nearer" : `moves ${Math.abs(ran)} ft ${ran > 0 ? "forward" : "back"}`;
  const why = isHeld && distance > Feet.Reach ? ", where it holds back" : "";
  const where = distance > Feet.Reach ? `${distance} ft from the enemy` : "in melee";
  deed("move", mover, `${name} ${how}${mover.enemies.standing.size > 0 ? `, and is ${where}${why}` : ""}.`, {
    feet: ran,
    distance,
  });
}

export function keepsClear({ name, fight }: Member, caster: Member, magic: string): void {
  fight.narrator?.headline("keeps_clear", undefined, `${name} keeps clear of ${caster.name}'s ${spoken(magic)}.`);
}

export function noTarget(actor: Member): void {
  if (actor.fight.narrator !== undefined) deed("no_target", actor, `${actor.name} has no target within reach.`);
}

export function disrupted(caster: Member, lost: boolean): void {
  deed("disruption", caster, `${caster.name} was hurt this round and ${lost ? "loses the spell" : "cannot cast"}.`, {
    lost,
  });
}

const MANNERS: Readonly<Record<Manner, readonly [fact: string, occasion: string]>> = {
  [Manner.Plain]: ["melee", ""],
  [Manner.Free]: ["free_attack", "free attack with "],
  [Manner.Riposte]: ["withdrawal", "parting blow with "],
  [Manner.SetSpear]: ["set_spear", "set "],
  [Manner.Smash]: ["smash", "smash with "],
  [Manner.Disarm]: ["disarm", "disarm with "],
  [Manner.Shot]: ["shot", ""],
  [Manner.Throw]: ["throw", ""],
};

/** `Ada's sword at Orc: needs 12 (13 against AC 6, +1 Strength), rolls 15: hit.` */
export function attack(
  self: Member,
  target: Member,
  blow: Blow,
  manner: Manner,
  missile: Missile | undefined,
  bonus: number,
  needed: number,
  face: number,
): void {
  const terms = nonZero([...blow.toHitTerms, ["traits", bonus]]);
  situation(self, target, manner, missile, terms);
  const [kind, occasion] = MANNERS[manner];
  const [ac, distance, hit] = [armourClass(self, target, manner), distanceTo(self, target), face >= needed];
  const weapon = blow.name === "unarmed" ? "bare hands" : spoken(blow.name);
  const sum = `${entryFor(self, target, manner)} against AC ${ac}${terms.length > 0 ? `,${listTerms(terms)}` : ""}`;
  const text = `${self.name}'s ${occasion}${weapon} at ${target.name}${missile ? `, ${distance} ft off` : ""}: needs ${needed} (${sum}), rolls ${face}: ${hit ? "hit" : "miss"}.`;
  if (manner === Manner.Free || manner === Manner.Riposte || manner === Manner.SetSpear) self.fight.narrator?.pause();
  deed("attack", self, text, {
    target: target.name,
    with: blow.name,
    kind,
    distance,
    ac,
    modifiers: Object.fromEntries(terms),
    needed,
    roll: face,
    hit,
  });
}

export function sureHit(self: Member, target: Member, { name }: Blow): void {
  deed("sure_hit", self, `${self.name}'s ${spoken(name)} hits ${target.name} with no roll.`, { target: target.name });
}

export function unharmed(target: Member): void {
  target.fight.narrator?.detail("unharmed", target, `It cannot harm ${target.name}.`);
}

export function save(
  self: Member,
  against: number,
  needed: number | undefined,
  made: boolean,
  terms?: readonly Term[],
): void {
  const roll = needed === undefined ? undefined : self.fight.chance.face;
  const sum = listTerms(terms) && ` (${self.profile.byLevelsLost[self.levelsLost].saves[against]},${listTerms(terms)})`;
  const how = needed === undefined ? "needs no roll" : `needs ${needed}${sum}, rolls ${roll}`;
  const text = `${self.name} saves against ${SAVES[against]}: ${how}: ${made ? "made" : "failed"}.`;
  self.fight.narrator?.detail("save", self, text, { against: SAVES[against], needed, roll, made });
}

/** How some damage or healing adds up: `4 on 1d6 +1 Strength`. */
export function sum(dice: Dice | undefined, rolled: number, terms?: readonly Term[]): string {
  return `${rolled}${dice === undefined ? " hp" : dice.terms.length > 0 ? ` on ${formatDice(dice)}` : ""}${listTerms(terms)}`;
}

export function hpChanged(target: Member, before: number): void {
  const { name, hp, fight } = target;
  const { account } = fight.narrator?.takeAccount() ?? {};
  const rest = `${Math.abs(hp - before)}${account ? ` (${account})` : ""}: hp ${before} to ${hp}.`;
  if (hp > before) fight.narrator?.detail("healing", target, `${name} is healed ${rest}`, { healed: hp - before, hp });
  else fight.narrator?.detail("damage", target, `${name} takes ${rest}`, { damage: before - hp, hp });
}

export function succumbs(target: Member): void {
  const causes = target.fight.book.conditions.among(target.conditions).filter(({ rule }) => rule.fatal);
  target.fight.narrator?.detail(
    "fatal",
    target,
    `${target.name} is ${causes.map(({ name }) => spoken(name)).join(" and ")}, and it proves fatal.`,
  );
}

const FATES = {
  dead: "dies",
  unconscious: "falls unconscious",
  helpless: "is left helpless",
  fled: "gets away",
  surrendered: "is out of the fight",
};

export function leaves(target: Member): void {
  const { status, hp, profile, name } = target;
  const fallen = hp <= profile.deadAt ? "dead" : hp <= 0 ? "unconscious" : "helpless";
  const fate = status === Status.Down ? fallen : status === Status.Fled ? "fled" : "surrendered";
  target.fight.narrator?.detail("out", target, `${name} ${FATES[fate]}.`, { fate });
}

const STANCES: Partial<Record<Stance, string>> = {
  [Stance.Parrying]: "parrying",
  [Stance.SpearSet]: "spear set",
  [Stance.Withdrawing]: "withdrawing",
  [Stance.Fleeing]: "fleeing",
  [Stance.Surrendering]: "surrendering",
};

export function notesOn({ fight, landed, held, stance }: Member): string[] {
  const conditions = fight.book.conditions.among(landed).map(({ name }) => name);
  return [...when(held.droppable, held.name), ...when(STANCES[stance], STANCES[stance] as string), ...conditions].map(
    spoken,
  );
}

export function showGap(a: Member, b: Member): { label: string; share: number } {
  const { stage, teams } = a.fight;
  const feet = distanceTo(a, b);
  const depth = stage.sides.reduce(
    (total, { profiles }) => total + Math.max(...profiles.map(({ behind }) => behind)),
    0,
  );
  const farthest = Math.max(2 * Feet.Reach, stage.distance.max + depth, teams[0].rear + teams[1].rear);
  return {
    label: feet <= Feet.Reach ? "in melee" : `${feet} ft`,
    share: (feet - Feet.Reach) / (farthest - Feet.Reach),
  };
}
