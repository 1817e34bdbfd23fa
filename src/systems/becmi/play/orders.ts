import type { Order } from "../compile/orders.js";
import type { Creature } from "./creature.js";

export function countAction({ battle: { counters } }: Creature, { slot, fired }: Order): void {
  counters.add(slot, 1);
  if (fired >= 0) counters.fire(fired);
}

/** An action counts, and is told, when it starts: one that the end of the fight forestalls was never taken. */
export function begin(actor: Creature, order: Order): void {
  if (actor.begun) return;
  actor.begun = true;
  countAction(actor, order);
  actor.battle.narrator?.action(actor, order);
}

export function complete(actor: Creature): void {
  actor.order = undefined;
  actor.target = undefined;
  actor.begun = false;
}
