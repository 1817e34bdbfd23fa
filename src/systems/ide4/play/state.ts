/** A fight as whole numbers. Nothing is kept of those who are out but how they left, and with what hp. */
import { Status } from "../../../kernel/fight.js";
import { Bonus, has } from "../terms.js";
import type { Arena } from "./arena.js";
import { setHelp, setLastTarget } from "./changes.js";
import { applyConditions } from "./conditions.js";
import type { Fighter } from "./fighter.js";

type Next = () => number;

const enum Mark {
  Holding,
  Rushed,
  Ambushing,
  TookCover,
  Intimidated,
  Broken,
}
/** Above the marks lie the bonus of a manoeuvre, that of the help given, and the triggers that were tested. */
const enum Shift {
  Manoeuvre = 6,
  Help = 8,
  Tested = 10,
}
const BONUS_BITS = 3;
const NOBODY = 0;

function marksOf(fighter: Fighter): number {
  return (
    (Number(fighter.holding) << Mark.Holding) |
    (Number(fighter.rushed) << Mark.Rushed) |
    (Number(fighter.ambushing) << Mark.Ambushing) |
    (Number(fighter.tookCover) << Mark.TookCover) |
    (Number(fighter.intimidated) << Mark.Intimidated) |
    (Number(fighter.broken) << Mark.Broken) |
    (fighter.manoeuvre << Shift.Manoeuvre) |
    (fighter.helpGiven << Shift.Help) |
    (fighter.tested << Shift.Tested)
  );
}

function referTo(other: Fighter | undefined): number {
  return other?.fighting ? other.seat + 1 : NOBODY;
}

function saveFighter(fighter: Fighter, state: number[]): void {
  const { profile, conditions } = fighter;
  state.push(
    marksOf(fighter),
    fighter.stamina,
    fighter.attackSeries,
    fighter.defenceSeries,
    fighter.defence,
    conditions,
  );
  if (profile.energy > 0) state.push(fighter.energy);
  if (profile.carried.length > 1) state.push(fighter.drawn.index);
  if (profile.tracksTarget) state.push(referTo(fighter.lastTarget));
  if (fighter.helpGiven !== Bonus.None) state.push(referTo(fighter.helping));
  if (fighter.group) state.push(fighter.group.face);
  for (const left of fighter.ammunition) state.push(left);
  for (let index = 0; conditions >> index !== 0; index++)
    if (has(conditions, index)) state.push(fighter.turnsLeft[index]);
}

function loadFighter(fighter: Fighter, next: Next): void {
  const { profile } = fighter;
  const marks = next();
  fighter.holding = has(marks, Mark.Holding);
  fighter.rushed = has(marks, Mark.Rushed);
  fighter.ambushing = has(marks, Mark.Ambushing);
  fighter.tookCover = has(marks, Mark.TookCover);
  fighter.intimidated = has(marks, Mark.Intimidated);
  fighter.broken = has(marks, Mark.Broken);
  fighter.manoeuvre = (marks >> Shift.Manoeuvre) & BONUS_BITS;
  fighter.tested = marks >> Shift.Tested;
  fighter.stamina = next();
  fighter.attackSeries = next();
  fighter.defenceSeries = next();
  fighter.defence = next();
  const conditions = next();
  fighter.conditions = conditions;
  if (profile.energy > 0) fighter.energy = next();
  if (profile.carried.length > 1) fighter.drawn = profile.arms[next()];
  if (profile.tracksTarget) setLastTarget(fighter, fighter.enemies.members[next() - 1]);
  const help: Bonus = (marks >> Shift.Help) & BONUS_BITS;
  if (help !== Bonus.None) setHelp(fighter, fighter.allies.members[next() - 1], help);
  if (fighter.group) fighter.group.face = next();
  for (let quiver = 0; quiver < fighter.ammunition.length; quiver++) fighter.ammunition[quiver] = next();
  for (let index = 0; conditions >> index !== 0; index++) if (has(conditions, index)) fighter.turnsLeft[index] = next();
  applyConditions(fighter);
}

export function eachOpposingPair({ sides }: Arena, visit: (a: Fighter, b: Fighter) => void): void {
  for (const a of sides[0].members) {
    if (a.fighting) for (const b of sides[1].members) if (b.fighting) visit(a, b);
  }
}

export function saveArena(arena: Arena, state: number[]): void {
  for (const { status, hp } of arena.fighters) state.push(status, hp);
  eachOpposingPair(arena, (a, b) => state.push(arena.distances.between(a, b)));
  for (const fighter of arena.fighters) if (fighter.fighting) saveFighter(fighter, state);
}

export function loadArena(arena: Arena, next: Next): void {
  arena.reset();
  for (const fighter of arena.fighters) {
    fighter.status = next();
    fighter.hp = next();
    if (fighter.status !== Status.Fighting) arena.remove(fighter);
  }
  eachOpposingPair(arena, (a, b) => arena.distances.set(a, b, next()));
  for (const fighter of arena.fighters) if (fighter.fighting) loadFighter(fighter, next);
}
