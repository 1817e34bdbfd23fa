import type { Action } from "../action.js";
import { help, intimidate, manoeuvre } from "./advantages.js";
import { attack } from "./attack.js";
import { defend } from "./defend.js";
import { closeIn, escapeAction, hold, rush, withdraw } from "./moves.js";
import { order } from "./order.js";
import { persuade } from "./persuade.js";
import { recover, rest, surrender, swap, takeCover } from "./upkeep.js";

/** The game's own actions, in the order in which results list them. */
export const ACTIONS: readonly Action[] = [
  attack,
  defend,
  hold,
  closeIn,
  rush,
  withdraw,
  manoeuvre,
  swap,
  rest,
  recover,
  help,
  escapeAction,
  takeCover,
  intimidate,
  surrender,
  order,
  persuade,
];
