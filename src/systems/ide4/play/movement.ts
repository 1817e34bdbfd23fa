/** Changing a distance, and leaving the fight. Each move says whether it worked. */
import { Status } from "../../../kernel/fight.js";
import type { Check } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { Fit } from "../compile/weapons.js";
import { Distance } from "../terms.js";
import { moveTo, takeOut } from "./changes.js";
import { overcomes, plainCheck } from "./checks.js";
import type { Fighter } from "./fighter.js";
import { applyLens } from "./lenses.js";
import { distanceBetween } from "./reach.js";
import { UNWANTED } from "./targets.js";

function winsContest(mover: Fighter, own: Check, resister: Fighter, theirs: Check, line: Line): boolean {
  const outcome = plainCheck(mover, own, line.energy);
  const won = overcomes(outcome, resister, theirs);
  if (!won) mover.arena.narrator?.note("stopped", mover, `${resister.name} stops ${mover.name}`);
  applyLens(own, outcome, mover, resister);
  return won;
}

/** A lens may have felled either of the two on the way. */
function arrive(mover: Fighter, target: Fighter, distance: Distance): boolean {
  if (!mover.fighting || !target.fighting) return false;
  moveTo(mover, target, distance);
  return true;
}

function getsPastHold(mover: Fighter, target: Fighter, line: Line): boolean {
  if (!target.holding) return true;
  mover.arena.count(mover.arena.coverage.hold_contested);
  return winsContest(mover, mover.profile.move, target, target.profile.hold, line);
}

export function closeIn(mover: Fighter, target: Fighter, line: Line): boolean {
  if (getsPastHold(mover, target, line)) return arrive(mover, target, distanceBetween(mover, target) - 1);
  mover.arena.count(mover.arena.coverage.close_in_stopped);
  return false;
}

export function afterRush(mover: Fighter, target: Fighter): Distance {
  return Math.max(Distance.Clinch, distanceBetween(mover, target) - mover.arena.book.rushSteps);
}

export function rush(mover: Fighter, target: Fighter, line: Line): boolean {
  const { arena } = mover;
  arena.count(arena.coverage.rush_tried);
  if (!getsPastHold(mover, target, line)) {
    arena.count(arena.coverage.rush_stopped);
    return false;
  }
  mover.rushed = true;
  return arrive(mover, target, afterRush(mover, target));
}

/** In a clinch, or within reach of a melee weapon. */
export function isUnderPressure(mover: Fighter, target: Fighter): boolean {
  const distance = distanceBetween(mover, target);
  const { weapon } = target.inHand;
  return distance === Distance.Clinch || (!weapon.ranged && weapon.fit[distance] !== Fit.Impossible);
}

function breaksAway(mover: Fighter, target: Fighter, line: Line): boolean {
  const { arena } = mover;
  const clinched = distanceBetween(mover, target) === Distance.Clinch;
  arena.count(arena.coverage.withdraw_under_pressure);
  if (clinched) arena.count(arena.coverage.clinch_break_tried);
  if (!arena.book.withdrawContested) return true;
  if (clinched) return winsContest(mover, mover.profile.grapple, target, target.profile.grapple, line);
  return winsContest(mover, mover.profile.move, target, target.profile.move, line);
}

export function withdraw(mover: Fighter, target: Fighter, line: Line): boolean {
  if (!isUnderPressure(mover, target) || breaksAway(mover, target, line)) {
    return arrive(mover, target, distanceBetween(mover, target) + 1);
  }
  mover.arena.count(mover.arena.coverage.withdraw_stopped);
  return false;
}

const pursuit = ({ profile }: Fighter): number => (profile.sheet.pursues ? profile.escape.rating : UNWANTED);

export function leave(mover: Fighter, line: Line): boolean {
  const { arena } = mover;
  const pursuer = arena.targets.best(mover.enemies.members, pursuit, mover);
  if (pursuer) {
    arena.count(arena.coverage.pursuit);
    if (!winsContest(mover, mover.profile.escape, pursuer, pursuer.profile.escape, line)) {
      arena.count(arena.coverage.escape_stopped);
      return false;
    }
  }
  if (mover.fighting && !arena.over) takeOut(mover, Status.Fled);
  return true;
}
