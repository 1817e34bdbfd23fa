/** One member's turn: morale, its choice, and what follows it. */

import { runDown } from "../../../kernel/conditions.js";
import { raise } from "../../../kernel/events.js";
import { Status } from "../../../kernel/fight.js";
import { countAction } from "../../../kernel/priority-list.js";
import { engage, pickEnemy, unsettle } from "../../../kernel/targets.js";

import type { Line, Member } from "../state.js";
import { endConditions, setStamina } from "./changes.js";
import { checkMorale } from "./morale.js";
import { sufferCounter } from "./strike.js";
import * as tell from "./tell.js";

export function isAllowed(self: Member, { id }: Line): boolean {
  return !self.effects.forbids[id];
}

export function canPay(self: Member, { leastStamina }: Line): boolean {
  return self.stamina >= leastStamina;
}

/** For a line that is not in a priority list. */
function isLegal(self: Member, target: Member, line: Line): boolean {
  const { action } = line;
  return (
    isAllowed(self, line) &&
    canPay(self, line) &&
    (action.isReady?.(self, line) ?? true) &&
    Boolean(action.accepts?.(self, target) ?? true) &&
    (action.isLegal?.(self, target, line) ?? true)
  );
}

/** Pays for a legal action, plays it and clears up after it. Says whether it worked. */
function act(self: Member, target: Member, line: Line, isUsed: boolean): boolean {
  const { fight, stamina, conditions } = self;
  const means = line.settle === undefined ? undefined : line.settle(self, target, line);
  const cost = line.costAt === undefined ? line.cost : line.costAt(self, target, line);
  if (cost !== 0) setStamina(self, stamina - cost);
  if (fight.narrator !== undefined) tell.action(self, target, line, stamina, isUsed, means?.name);
  if (line.isHostile === true) engage(self, target);
  const worked = line.perform(self, target, line, means, stamina) !== false;
  if (line.clearsAttackSeries === true) self.attackSeries = 0;
  if (line.clearsDefenceSeries === true) self.defenceSeries = 0;
  // Only those that it had before, so that an action does not undo what its own lens has just given.
  if (conditions !== 0 && worked && self.status === Status.Fighting)
    endConditions(self, conditions & self.effects.endedBy[line.id]);
  if (fight.counterer !== undefined) sufferCounter(self);
  return worked;
}

/** As an action of its own turn, which is counted. */
function take(self: Member, target: Member, line: Line): boolean {
  countAction(self, line);
  return act(self, target, line, false);
}

/** A step's `{ use: … }` of one of the game's own actions. */
export function use(self: Member, target: Member, action: string): boolean {
  const line = self.policy.unlisted(action);
  if (line === undefined || self.status !== Status.Fighting || self.fight.over) return false;
  const { aim } = line.action;
  if (aim !== "nobody" && (target.status !== Status.Fighting || (aim === "ally") !== (target.side === self.side)))
    return false;
  if (!isLegal(self, target, line)) return false;
  act(self, target, line, true);
  return true;
}

/** After a rush or a manoeuvre, lines with no target of their own go for the same enemy. */
export function pickFollowed(self: Member, line: Line): Member | undefined {
  return (line.entry.target === undefined && self.fight.followed) || pickEnemy(self, line);
}

/** The attack that may follow a rush or a manoeuvre. */
function followUp(self: Member, target: Member): void {
  const { fight, policy } = self;
  if (self.status !== Status.Fighting || fight.over) return;
  fight.followed = target.status === Status.Fighting ? target : undefined;
  const attack = policy.follow(self, policy.attacks, 0);
  if (attack !== undefined) take(self, fight.target as Member, attack);
}

/** Takes the first line that applies, and after a free action once more. Says whether the last time found one. */
function followPolicy(self: Member): boolean {
  const { fight, policy } = self;
  for (let times = 1; ; times++) {
    const line = policy.choose(self, policy.lines, 0);
    if (line === undefined) return false;
    const target = fight.target as Member;
    if (take(self, target, line) === true && line.opensAttack) followUp(self, target);
    if (line.isFree === false || times === 2) return true;
  }
}

/** Rests or surrenders without its policy's say, unless a condition forbids even that. */
function fallBack(self: Member, action: "rest" | "surrender"): void {
  const line = self.policy.unlisted(action) as Line;
  if (isAllowed(self, line)) take(self, self, line);
  else self.fight.narrator?.headline("turn_lost", self, `${self.name} can do nothing`);
}

export function hasWayOut({ profile, fight }: Member): boolean {
  return profile.sheet.escape_path ?? fight.stage.wayOut;
}

const FLIGHT = ["escape", "withdraw", "recover"];

/** Someone whose morale has broken runs if it can, gets its breath back if that is all it lacks, or else gives up. */
function takeFlight(self: Member): void {
  const { profile, stamina } = self;
  let isWinded = false;
  for (const action of profile.sheet.morale?.then !== "surrender" && hasWayOut(self) ? FLIGHT : []) {
    const line = self.policy.unlisted(action);
    const enemy = line && (line.action.aim === "nobody" ? self : pickEnemy(self, line));
    if (!line || !enemy) continue;
    if (isLegal(self, enemy, line)) {
      take(self, enemy, line);
      return;
    }
    self.stamina = profile.maxStamina;
    isWinded ||= isLegal(self, enemy, line);
    self.stamina = stamina;
  }
  fallBack(self, isWinded && self.fight.book.rest > 0 ? "rest" : "surrender");
}

export function dropGuard(self: Member): void {
  self.defence = 0;
  self.holding = false;
}

export function playTurn(self: Member): void {
  const { fight, profile } = self;
  fight.steps = 0;
  fight.narrator?.pause();
  dropGuard(self);
  if (self.conditions !== 0) endConditions(self, runDown(self));
  if (fight.on.turn !== undefined) raise(fight.on.turn, self);
  unsettle(self);
  if (profile.morale !== undefined) checkMorale(self, profile.morale);
  if (self.status !== Status.Fighting || fight.over) return;
  if (self.broken) takeFlight(self);
  else if (followPolicy(self) === false) fallBack(self, "rest");
  if (fight.on.turn_end !== undefined && !fight.over) raise(fight.on.turn_end, self);
}
