import type { Action } from "../action.js";
import type { Member } from "../state.js";
import { cast, use } from "./magic.js";
import { attack, disarm, smash, useAttack } from "./melee.js";
import { advance, flee, parry, retreat, setSpear, surrender, wait, withdraw } from "./moves.js";
import { shoot, useShoot } from "./shoot.js";

/** The game's own actions, in the order in which results list them. */
export const ACTIONS: readonly Action[] = [
  attack,
  smash,
  disarm,
  shoot,
  cast,
  use,
  advance,
  withdraw,
  retreat,
  flee,
  parry,
  setSpear,
  surrender,
  wait,
];

/** Those that a step can `use`. */
export const USABLE: ReadonlyMap<string, (self: Member, target: Member) => boolean> = new Map([
  ["attack", useAttack],
  ["shoot", useShoot],
]);
