import { formatEntry } from "../../../kernel/policy-entry.js";
import type { Blow, Missile, Term } from "../compile/arms.js";
import { Way } from "../compile/laws.js";
import type { Order } from "../compile/orders.js";
import { armourClass, entryFor, situation } from "../play/attacks.js";
import type { Creature } from "../play/creature.js";
import { Action } from "../sheet.js";
import { listTerms, nonZero, spoken } from "./words.js";

export interface AttackRoll {
  readonly attacker: Creature;
  readonly target: Creature;
  readonly blow: Blow;
  readonly way: Way;
  readonly missile: Missile | undefined;
  readonly needed: number;
  readonly face: number;
  readonly hit: boolean;
}

/** In the order of `Way`. */
export const WAYS = ["melee", "free_attack", "withdrawal", "set_spear", "smash", "disarm", "shot", "throw"] as const;

/** In the order of `Action`. */
const VERBS = [
  "attacks",
  "winds up a smash",
  "tries a disarm",
  "shoots",
  "casts",
  "uses",
  "advances",
  "makes a fighting withdrawal",
  "retreats",
  "flees",
  "parries",
  "sets its weapon against a charge",
  "surrenders",
  "waits",
];

function deed(actor: Creature, { action, talent, arm }: Order): string {
  const { target } = actor;
  if (talent) {
    const aimed = target && target !== actor ? ` ${talent.magic.aim === "enemy" ? "at" : "on"} ${target.name}` : "";
    return `${VERBS[action]} ${spoken(talent.magic.name)}${aimed}`;
  }
  if (arm?.missile?.reloads && actor.unloaded) return `reloads its ${spoken(arm.name)}`;
  if (action === Action.Shoot && arm) return `lets fly with its ${spoken(arm.name)}`;
  return VERBS[action];
}

/** What it does, and which entry of its policy said so. */
export function describeAction(actor: Creature, order: Order): string {
  const { list } = actor.battle.encounter.entries[actor.entry];
  const full = actor.battle.encounter.narrow && actor.army.places <= 0 && !actor.atFront;
  const fallback = actor.broken
    ? "its morale is broken"
    : `no entry applies${full ? ", and the front rank is full" : ""}`;
  const reason =
    order.line < 0
      ? fallback
      : `${list.preset ?? "policy"} entry ${order.line + 1}: ${formatEntry(list.lines[order.line].entry)}`;
  return `${actor.name} ${deed(actor, order)} (${reason}).`;
}

export function attackTerms({ attacker, target, blow, way, missile }: AttackRoll): Term[] {
  const terms = nonZero(blow.toHitTerms);
  situation(attacker, target, way, missile, terms);
  return terms;
}

const OCCASIONS: Partial<Record<Way, string>> = {
  [Way.Free]: "free attack with ",
  [Way.Riposte]: "parting blow with ",
  [Way.SetSpear]: "set ",
  [Way.Smash]: "smash with ",
  [Way.Disarm]: "disarm with ",
};

/** `Ada's sword at Orc: needs 12 (13 against AC 6, +1 Strength), rolls 15: hit.` */
export function describeAttack(roll: AttackRoll): string {
  const { attacker, target, blow, way, missile, needed, face, hit } = roll;
  const terms = listTerms(attackTerms(roll));
  const table = `${entryFor(attacker, target, way)} against AC ${armourClass(attacker, target, way)}`;
  const where = missile ? `, ${attacker.distanceTo(target)} ft off` : "";
  const weapon = blow.name === "unarmed" ? "bare hands" : spoken(blow.name);
  return (
    `${attacker.name}'s ${OCCASIONS[way] ?? ""}${weapon} at ${target.name}${where}: ` +
    `needs ${needed} (${table}${terms && `,${terms}`}), rolls ${face}: ${hit ? "hit" : "miss"}.`
  );
}
