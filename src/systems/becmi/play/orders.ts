import type { Order } from "../compile/orders.js";
import type { Creature } from "./creature.js";

/** An action counts, and is told, when it starts: one that the end of the fight forestalls was never taken. */
export function begin(actor: Creature, order: Order): void {
  if (actor.begun) return;
  const { counters, narrator } = actor.battle;
  actor.begun = true;
  counters.add(order.slot, 1);
  if (order.fired >= 0) counters.fire(order.fired);
  narrator?.action(actor, order);
}

export function complete(actor: Creature): void {
  actor.order = undefined;
  actor.target = undefined;
  actor.begun = false;
}
