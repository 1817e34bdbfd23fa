/** Changing a distance, keeping it, and leaving the fight. Each move says whether it worked. */

import { leaveNow } from "../../../kernel/effects.js";
import { Status } from "../../../kernel/fight.js";
import { lowest, sift } from "../../../kernel/targets.js";
import type { Prepared } from "../action.js";
import { type Action, ENERGY } from "../action.js";
import { type Check, Fit } from "../compile/kit.js";
import { cost } from "../data/rules.js";
import { moveTo } from "../play/changes.js";
import { checked, overcomes, plainCheck } from "../play/checks.js";
import { isSurrounded } from "../play/difficulty.js";
import { afterRush, distanceBetween, nearestDistance } from "../play/distances.js";
import { hasWayOut } from "../play/turn.js";
import type { Line, Member } from "../state.js";
import { Distance } from "../terms.js";

function canMove(self: Member): boolean {
  return !self.fight.book.surroundedPins || !isSurrounded(self);
}

/** `stopped` is where a failure is counted. */
function winsContest(self: Member, own: Check, resister: Member, theirs: Check, line: Line, stopped: number): boolean {
  const outcome = plainCheck(self, own, line.energy);
  const won = overcomes(outcome, resister, theirs);
  if (!won) self.fight.counts.add(stopped, 1);
  if (!won) self.fight.narrator?.detail("stopped", self, `${resister.name} stops ${self.name}`);
  checked(self, resister, own, outcome);
  return won;
}

function getsPastHold(self: Member, target: Member, line: Line, stopped: number): boolean {
  if (!target.holding) return true;
  self.fight.counts.add(self.fight.counted.hold_contested, 1);
  return winsContest(self, self.profile.move, target, target.profile.hold, line, stopped);
}

const restsOnApproach: Action["restsOn"] = (run, profile, _line, wasTaken) => {
  run.add(wasTaken, "turn", "pair_distance");
  if (wasTaken && run.saw("hold_contested")) run.contest(profile, "move", "hold");
};

export const hold: Action = {
  name: "hold",
  description: "With a long weapon or a shield, contests every approach until its next turn. It then picks again.",
  aim: "nobody",
  costs: { hold: cost(0, "assumed", "holding the distance") },
  prepare: (_draft, { book }) => ({ means: undefined, isFree: !book.holdEndsTurn }),
  obstacle: (_means, { shield, methods }) =>
    shield || methods.some(([inHand]) => inHand.long)
      ? undefined
      : "Holding needs a long weapon in hand, or `shield: true`.",
  isReady: (self) => !self.holding && (self.profile.shield || self.inHand.long),
  perform(self): void {
    self.holding = true;
  },
  tell: () => "holds the distance",
  restsOn: (run, _profile, _line, wasTaken) => run.add(wasTaken, "hold.ends_turn"),
};

export const closeIn: Action = {
  name: "close_in",
  description: "One step nearer. Against a hold, only by winning an opposed check.",
  aim: "enemy",
  costs: { close_in: cost(0, "assumed", "closing in") },
  options: ENERGY,
  isLegal: (self, target) => distanceBetween(self, target) > Distance.Clinch && canMove(self),
  perform: (self, target, line) =>
    getsPastHold(self, target, line, self.fight.counted.close_in_stopped) &&
    moveTo(self, target, Math.max(Distance.Clinch, distanceBetween(self, target) - 1)),
  tell: (_self, target) => `closes in on ${target.name}`,
  restsOn: restsOnApproach,
};

export const rush: Action = {
  name: "rush",
  description: "From far or long, `rush.steps` nearer, contested as closing in is. The next attack is harder.",
  aim: "enemy",
  costs: { rush: cost(2, "book", "a rush") },
  options: ENERGY,
  isLegal: (self, target) => distanceBetween(self, target) >= Distance.Long && canMove(self),
  perform(self, target, line): boolean {
    const { counts, counted } = self.fight;
    counts.add(counted.rush_tried, 1);
    if (!getsPastHold(self, target, line, counted.rush_stopped)) return false;
    self.rushed = true;
    return moveTo(self, target, afterRush(self, target));
  },
  tell: (_self, target) => `rushes ${target.name}`,
  restsOn(run, profile, line, wasTaken): void {
    run.add(wasTaken, "rush");
    restsOnApproach(run, profile, line, wasTaken);
  },
};

/** In a clinch, or within reach of a melee weapon. */
function isUnderPressure(self: Member, target: Member): boolean {
  const distance = distanceBetween(self, target);
  return distance === Distance.Clinch || (!target.inHand.ranged && target.inHand.fit[distance] !== Fit.Impossible);
}

function withdrawalCost(self: Member, target: Member, line: Line<number>): number {
  return isUnderPressure(self, target) ? line.means : line.cost;
}

/** Its means is the cost under pressure. */
export const withdraw: Action<number> = {
  name: "withdraw",
  description: "One step away. From a clinch or from within the enemy's reach, only by winning an opposed check.",
  aim: "enemy",
  costs: {
    withdraw: cost(0, "book", "withdrawing from an enemy who cannot strike"),
    withdraw_under_pressure: cost(1, "assumed", "withdrawing from a clinch or from within an enemy's reach"),
  },
  options: ENERGY,
  prepare(_draft, { book }): Prepared<number> {
    const { withdraw: free, withdraw_under_pressure: pressed } = book.rules.stamina.cost;
    return { means: pressed, leastStamina: Math.min(free, pressed) };
  },
  costAt: withdrawalCost,
  isLegal(self, target, line): boolean {
    const distance = distanceBetween(self, target);
    if (distance === Distance.Far || (line.mustPay && self.stamina < withdrawalCost(self, target, line))) return false;
    // Whoever is held must first break from the clinch.
    return canMove(self) && (distance === Distance.Clinch || self.effects.grips === 0);
  },
  perform(self, target, line): boolean {
    const { counts, counted, book } = self.fight;
    if (isUnderPressure(self, target)) {
      const isClinched = distanceBetween(self, target) === Distance.Clinch;
      const own = isClinched ? self.profile.grapple : self.profile.move;
      const theirs = isClinched ? target.profile.grapple : target.profile.move;
      counts.add(counted.withdraw_under_pressure, 1);
      if (isClinched) counts.add(counted.clinch_break_tried, 1);
      if (book.rules.withdraw.contested && !winsContest(self, own, target, theirs, line, counted.withdraw_stopped))
        return false;
    }
    return moveTo(self, target, Math.min(Distance.Far, distanceBetween(self, target) + 1));
  },
  tell: (_self, target) => `withdraws from ${target.name}`,
  restsOn(run, profile, { mustPay }, wasTaken): void {
    run.add(mustPay || wasTaken, "stamina.cost.withdraw_under_pressure");
    if (!wasTaken) return;
    run.add(true, "turn", "pair_distance");
    run.add(run.saw("withdraw_under_pressure"), "withdraw.contested");
    if (!profile.book.rules.withdraw.contested) return;
    if (run.saw("clinch_break_tried")) run.contest(profile, "grapple");
    if (run.times("withdraw_under_pressure") > run.times("clinch_break_tried")) run.contest(profile, "move");
  },
};

const pursues = (_self: Member, enemy: Member): boolean => enemy.profile.sheet.pursues;
const slowness = (_self: Member, enemy: Member): number => -enemy.profile.escape.rating;

export const escapeAction: Action = {
  name: "escape",
  description:
    "Leaves the fight, if every enemy is at long or far. Against pursuers, only by winning an opposed check.",
  aim: "nobody",
  costs: { escape: cost(0, "assumed", "an attempt to escape") },
  options: ENERGY,
  obstacle: (_means, { sheet }, { stages }) =>
    (sheet.escape_path ?? stages.some(({ wayOut }) => wayOut)) ? undefined : "It has no way out: see `escape_path`.",
  isReady: (self) => hasWayOut(self) && canMove(self) && nearestDistance(self) >= Distance.Long,
  perform(self, _target, line): boolean {
    const { fight } = self;
    const pursuer = lowest(self, sift(self, self.enemies.standing, pursues, undefined), slowness).any(fight.chance);
    if (pursuer) fight.counts.add(fight.counted.pursuit, 1);
    if (
      pursuer &&
      !winsContest(self, self.profile.escape, pursuer, pursuer.profile.escape, line, fight.counted.escape_stopped)
    )
      return false;
    if (!fight.over) leaveNow(self, Status.Fled);
    return true;
  },
  tell: () => "tries to escape",
  restsOn(run, profile, _line, wasTaken): void {
    if (!wasTaken || !run.saw("pursuit")) return;
    run.follow(true, "pursuit");
    run.contest(profile, "escape");
  },
  // It ends a side's chance of winning, which is what a search looks for.
  tries: () => [],
};
