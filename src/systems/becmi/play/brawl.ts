import type { Arm, Blow } from "../compile/arms.js";
import type { Encounter, Entry } from "../compile/encounter.js";
import { TIE, Way } from "../compile/laws.js";
import { Aim, type Order } from "../compile/orders.js";
import { Bracket } from "../compile/profile.js";
import { Action } from "../sheet.js";
import type { Army } from "./army.js";
import { D20, neededRoll } from "./attacks.js";
import type { Battle } from "./battle.js";
import { type Creature, Stance } from "./creature.js";
import { Queue } from "./group.js";
import { land, landAll, takeHp } from "./harm.js";
import { giveTurns, rollSides } from "./initiative.js";
import { fight } from "./melee.js";
import { isShaken } from "./morale.js";

/** Whether everyone who stands in melee is sure to attack, and nothing but a wound can come of it. */
export function canBrawl({ laws, hasConditions, entries }: Encounter): boolean {
  return (
    !laws.individual &&
    !hasConditions &&
    entries.every(({ profile, tactics: { orders } }) => {
      const [first] = orders;
      const plain = first?.action === Action.Attack && !first.arm && !first.condition && first.chance === undefined;
      return plain && first.aim <= Aim.Random && profile.bracket === Bracket.Rolled && profile.spells.length === 0;
    })
  );
}

/** What the members of one entry do in every such round. */
interface Routine {
  readonly order: Order;
  readonly arm: Arm;
  /** Its one blow, if that either misses or deals its dice. Anything more is fought in the usual way. */
  readonly blow: Blow | undefined;
  /** By the target's entry: the roll needed, or 0 until it is first asked for. */
  readonly needed: number[];
}

function routineOf({ profile: { arms }, tactics }: Entry, { entries, laws }: Encounter): Routine {
  const arm = arms.find(({ stock, blows }) => stock > 0 && blows.length > 0) ?? arms[0];
  const plain = arm.blows.length === 1 && !arm.blows[0].onHit && !laws.readsFace && !laws.extraDamage;
  return { order: tactics.orders[0], arm, blow: plain ? arm.blows[0] : undefined, needed: entries.map(() => 0) };
}

/**
 * A short cut through the commonest kind of round, in which all stand toe to toe and trade blows. With no choices to
 * make and nobody moving, it goes straight to the melee step. It asks for the same rolls as the long way, and must
 * give the same result for each.
 */
export class Brawl {
  private readonly battle: Battle;
  private readonly order = new Queue();
  private readonly routines: readonly Routine[];
  private readonly drawsOrder: boolean;

  constructor(battle: Battle) {
    this.battle = battle;
    this.routines = battle.encounter.entries.map((entry) => routineOf(entry, battle.encounter));
    this.drawsOrder = battle.encounter.drawsOrder;
  }

  /** Whether a round that starts now can take the short cut. If so, every later one can, until morale is checked. */
  isToeToToe(): boolean {
    return this.battle.armies.every(
      ({ inContact, surprised, holding, able, rank }) =>
        inContact &&
        !surprised &&
        holding === able &&
        rank.every(
          ({ held, entry, broken, stance }) => held === this.routines[entry].arm && !broken && stance === Stance.None,
        ),
    );
  }

  /** Gives false if a morale check is due, having left the rest of the round to be played the long way. */
  playRound(): boolean {
    const { battle } = this;
    const { armies } = battle;
    const winner = rollSides(battle);
    if (battle.round === 1) battle.firstMover = winner === TIE ? -1 : winner;
    if (winner === TIE) return this.playTie();
    const first = armies[winner];
    const second = first.foe;
    if (isShaken(first)) return this.handOver(winner, undefined);
    this.playTurn(first);
    if (second.able === 0) return true;
    if (isShaken(second)) return this.handOver(winner, first);
    this.playTurn(second);
    return true;
  }

  private handOver(winner: number, done: Army | undefined): boolean {
    if (done) done.hasActed = true;
    giveTurns(this.battle, winner);
    return false;
  }

  private playTie(): boolean {
    const { battle } = this;
    const { armies } = battle;
    if (isShaken(armies[0]) || isShaken(armies[1])) return this.handOver(TIE, undefined);
    battle.beginTogether();
    if (this.drawsOrder) this.actByLot(armies);
    else {
      this.playTurn(armies[0]);
      this.playTurn(armies[1]);
    }
    landAll(battle);
    return true;
  }

  private playTurn(army: Army): void {
    const { rank, foe } = army;
    if (this.drawsOrder) this.actByLot([army]);
    else for (let index = 0; index < rank.size && foe.able > 0; index++) this.act(rank.items[index], foe);
  }

  private actByLot(armies: readonly Army[]): void {
    const { battle, order } = this;
    order.clear();
    for (const { rank } of armies) for (let index = 0; index < rank.size; index++) order.add(rank.items[index]);
    while (order.size > 0 && !battle.decided) {
      const actor = order.draw(battle.chance);
      this.act(actor, actor.army.foe);
    }
  }

  private act(self: Creature, { rank }: Army): void {
    const { chance, counters, laws } = this.battle;
    const { order, blow, needed } = this.routines[self.entry];
    const { slots } = self;
    counters.add(order.slot, 1);
    counters.fire(order.fired);
    if (blow === undefined) {
      fight(self, order, Way.Plain);
      return;
    }
    const target = rank.items[rank.lot(chance)];
    if (needed[target.entry] === 0) needed[target.entry] = neededRoll(self, target, blow, Way.Plain);
    counters.add(slots.attacks, 1);
    if (!chance.reaches(D20, needed[target.entry])) return;
    counters.add(slots.hits, 1);
    counters.add(slots.damage, takeHp(target, Math.max(laws.minDamage, chance.sum(blow.dice) + blow.damage)));
    if (target.hp <= 0) land(target);
  }
}
