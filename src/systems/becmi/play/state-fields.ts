import type { Entry } from "../compile/encounter.js";
import { Aim } from "../compile/orders.js";
import { Action } from "../sheet.js";
import { Trigger } from "./army.js";
import type { Battle } from "./battle.js";
import type { Creature } from "./creature.js";
import { QUARTER } from "./morale.js";
import { Stage } from "./stage.js";

/** One number of the saved state of a member who is still in the fight. It is written over a fresh `reset`. */
export interface Field {
  readonly read: (member: Creature) => number;
  readonly write: (member: Creature, value: number) => void;
}

function count(key: "tempo" | "maxHp" | "conditions" | "woundAge" | "scars" | "powersUsed"): Field {
  return {
    read: (member) => member[key],
    write: (member, value) => {
      member[key] = value;
    },
  };
}

function item(key: "stock" | "timers", index: number): Field {
  return {
    read: (member) => member[key][index],
    write: (member, value) => {
      member[key][index] = value;
    },
  };
}

/** Only distances matter, so places are measured from the first side's front, while it has one. */
const PLACE: Field = {
  read: ({ back, side, battle }) => {
    const { front, marks } = battle.armies[0];
    return marks.size === 0 ? 0 : side === 0 ? back - front : back + front;
  },
  write: (member, value) => {
    member.back = value;
  },
};

const BEARING: Field = {
  read: ({ held, stance, broken, unloaded }) => held.index * 32 + stance * 4 + Number(broken) * 2 + Number(unloaded),
  write: (member, value) => {
    member.held = member.profile.arms[value >> 5];
    member.stance = (value >> 2) & 7;
    member.broken = (value & 2) !== 0;
    member.unloaded = (value & 1) !== 0;
  },
};

const FELT: Field = { read: ({ felt }) => felt, write: (member, value) => member.feel(value) };

/** Where only the morale trigger reads it, a quarter of the maximum is all that matters, and only until then. */
const QUARTER_OF_MAX: Field = {
  read: ({ maxHp, army }) => (army.triggers & Trigger.QuarterHp ? Math.floor(maxHp / QUARTER) : -1),
  write: (member, value) => {
    if (value >= 0) member.maxHp = Math.min(member.maxHp, (value + 1) * QUARTER - 1);
  },
};

const DISRUPTION: Field = {
  read: ({ hurtThisRound, spoiled, order, tempo }) =>
    Number(hurtThisRound && tempo > 0) * 2 + Number(spoiled && order?.action === Action.Cast),
  write: (member, value) => {
    member.hurtThisRound = value >= 2;
    member.spoiled = (value & 1) !== 0;
  },
};

const VIGOUR: Field = {
  read: ({ order, vigour }) => (order?.talent ? vigour : 0),
  write: (member, value) => {
    member.vigour = value;
  },
};

function orderField({ tactics }: Entry): Field {
  const orders = [undefined, tactics.wait, tactics.rout, ...tactics.orders];
  return {
    read: ({ order, begun }) => orders.indexOf(order) * 2 + Number(begun),
    write: (member, value) => {
      member.order = orders[value >> 1];
      member.begun = (value & 1) !== 0;
      member.spoiled = false;
    },
  };
}

function targetField({ members }: Battle): Field {
  return {
    read: ({ target }) => (target ? members.indexOf(target) : -1),
    write: (member, value) => {
      member.target = value < 0 ? undefined : members[value];
    },
  };
}

function arrivalField(battle: Battle): Field {
  const charge = Math.max(1, battle.encounter.rules.attack.charge_feet);
  return {
    read: ({ ran }) => (battle.pending & (1 << Stage.Reaction) && ran > 0 ? (ran >= charge ? charge : 1) : 0),
    write: (member, value) => {
      member.ran = value;
    },
  };
}

export function fieldsOf(battle: Battle, entry: Entry): Field[] {
  const { entries, names, heals, book, hasConditions, hasWards, camps } = battle.encounter;
  const { profile, tactics } = entry;
  const { spells, powers } = profile;
  const anyOrder = entries.flatMap((other) => other.tactics.orders);
  const anyone = (action: Action): boolean => anyOrder.some((order) => order.action === action);
  const readsMax =
    heals ||
    names.has("hp_fraction") ||
    names.has("lowest_ally_hp_fraction") ||
    anyOrder.some(({ aim }) => aim > Aim.Self);
  const spends =
    anyone(Action.Disarm) || tactics.orders.some(({ action }) => action >= Action.Shoot && action <= Action.Use);
  const breathes = [...spells, ...powers].some(({ magic }) => magic.effects.some(({ damageIsHp }) => damageIsHp));
  const when = (needed: boolean, ...fields: Field[]): Field[] => (needed ? fields : []);
  return [
    count("tempo"),
    PLACE,
    BEARING,
    orderField(entry),
    ...when(hasWards || tactics.orders.some(({ picksEarly }) => picksEarly), targetField(battle)),
    ...when(readsMax, count("maxHp")),
    ...when(!readsMax && (camps[profile.listed.side].triggers & Trigger.QuarterHp) !== 0, QUARTER_OF_MAX),
    ...when(spends, ...profile.stock.map((_, index) => item("stock", index))),
    ...when(spells.length > 0, DISRUPTION),
    ...when(breathes, VIGOUR),
    ...when(powers.length > 0 && names.has("powers_used"), count("powersUsed")),
    ...when(anyone(Action.SetSpear) || anyone(Action.Withdraw), arrivalField(battle)),
    ...when(hasConditions, ...book.inPlay.map(({ index }) => item("timers", index)), count("conditions"), FELT),
    ...when(
      book.inPlay.some(({ rule }) => rule.regeneration),
      count("woundAge"),
      count("scars"),
    ),
  ];
}
