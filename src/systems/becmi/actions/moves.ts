/** Actions that are a movement or a stance, and need nothing more to be performed. */

import { z } from "zod";
import type { Action } from "../action.js";
import { NO_FIGHTER_OPTIONS, WITH, weaponsFor } from "../action.js";
import type { Profile } from "../compile/profile.js";
import { feet } from "../data/common.js";
import { isEngaged, speedOf } from "../play/line.js";
import { canComeNearer } from "../play/movement.js";
import type { Means, Member } from "../state.js";
import { Movement, Stance } from "../state.js";

const nothing = (): void => {};
const run = (self: Member): number => speedOf(self) * self.fight.book.rules.movement.run_times;
const canLeaveMelee = (self: Member): boolean => isEngaged(self) && speedOf(self) > 0;

const MOVE = {
  aim: "nobody",
  perform: nothing,
  means: ({ speed }: Profile) => (speed > 0 ? [{}] : "Its speed is 0."),
} as const;
const STANCE = { aim: "nobody", perform: nothing } as const;

export function canFlee({ profile, fight }: Member): boolean {
  return profile.stats.sheet.escape_path ?? fight.stage.wayOut;
}

export const advance: Action = {
  ...MOVE,
  name: "advance",
  description: "Runs towards the enemy. No attack.",
  options: {
    stop_at: feet().describe("come no nearer than this many feet."),
    wary: z.boolean().describe("stop just out of reach, where to run on would hand the enemy the first blow."),
  },
  movement: Movement.Forward,
  pace: run,
  isReady: (self, { stopAt }) => canComeNearer(self, stopAt),
  tell: () => "advances",
};

export const withdraw: Action = {
  ...MOVE,
  name: "withdraw",
  description: "A fighting withdrawal: backs off, and strikes only an enemy who follows.",
  movement: Movement.Back,
  stance: Stance.Withdrawing,
  pace: (self) => Math.min(speedOf(self), self.fight.book.rules.retreat.withdrawal_feet),
  isReady: canLeaveMelee,
  tell: () => "makes a fighting withdrawal",
  restsOn: ["retreat.withdrawal_feet", "stance_lasts_a_turn"],
};

export const retreat: Action = {
  ...MOVE,
  name: "retreat",
  description: "Leaves melee at its speed. Each enemy in reach has a free attack, unless an ally stays.",
  movement: Movement.Back,
  isReady: canLeaveMelee,
  tell: () => "retreats",
};

export const flee: Action = {
  ...MOVE,
  name: "flee",
  description: "As retreat, running. It is out at the end of the round.",
  movement: Movement.Back,
  stance: Stance.Fleeing,
  pace: run,
  means({ speed, stats, book }): readonly Means[] | string {
    const { field, fights = [field] } = book.context.setup;
    const hasWayOut = stats.sheet.escape_path ?? fights.some((fight) => fight.escape_path ?? field.escape_path);
    return hasWayOut && speed > 0 ? [{}] : "It has no escape path, or cannot move.";
  },
  isReady: canFlee,
  tell: () => "flees",
  restsOn: ["flight_succeeds"],
};

export const parry: Action = {
  ...STANCE,
  name: "parry",
  description: "A fighter's option: makes no attack, and is harder to hit until its next turn.",
  stance: Stance.Parrying,
  means: ({ hasFighterOptions }) => (hasFighterOptions ? [{}] : NO_FIGHTER_OPTIONS),
  tell: () => "parries",
  restsOn: ["attack.parry_penalty", "stance_lasts_a_turn"],
};

export const setSpear: Action = {
  ...STANCE,
  name: "set_spear",
  description: "Sets its weapon against a charge, to strike first and for more.",
  options: WITH,
  stance: Stance.SpearSet,
  means(profile, draft): readonly Means[] | string {
    const { stats, weapons } = profile;
    const fit = weaponsFor(
      profile,
      draft,
      weapons.filter(({ sets }) => sets),
      "that can be set against a charge",
    );
    return stats.characterClass && !stats.byClass("sets_spear") ? "Its class cannot set a spear." : fit;
  },
  isReady: (self) => !isEngaged(self),
  tell: () => "sets its weapon against a charge",
  restsOn: ["attack.set_spear_times", "attack.charge_feet", "stance_lasts_a_turn"],
};

export const surrender: Action = {
  ...STANCE,
  name: "surrender",
  description: "Gives up, and is out.",
  stance: Stance.Surrendering,
  tell: () => "surrenders",
};

export const wait: Action = {
  ...STANCE,
  name: "wait",
  description: "Does nothing. It is also what happens when no entry applies.",
  tell: () => "waits",
};
