import { type Dice, formatDice } from "../../../chance/dice.js";
import { type FightEvent, type Observer, Status } from "../../../kernel/fight.js";
import type { Term } from "../compile/arms.js";
import type { Condition } from "../compile/conditions.js";
import { initiativeFaces, REACH, TIE, Way } from "../compile/laws.js";
import type { Order } from "../compile/orders.js";
import { Bracket } from "../compile/profile.js";
import { SAVES } from "../data/common.js";
import { TRIGGERS } from "../data/rules.js";
import type { Army } from "../play/army.js";
import { armourClass } from "../play/attacks.js";
import type { Battle } from "../play/battle.js";
import type { Creature } from "../play/creature.js";
import { ACTIONS } from "../sheet.js";
import { type AttackRoll, attackTerms, describeAction, describeAttack, WAYS } from "./phrases.js";
import { listTerms, plural, signed, spoken } from "./words.js";

type Facts = FightEvent["facts"];

/** Turns what happens into lines of a replay. A fight has one only while it is watched, and it never rolls. */
export class Narrator {
  private readonly battle: Battle;
  private readonly observer: Observer;
  /** Whose choice the details that follow belong under. */
  private subject: Creature | undefined;
  /** By side: the morale triggers that had yet to come true at its last check. */
  private triggers = [0, 0];

  constructor(battle: Battle, observer: Observer) {
    this.battle = battle;
    this.observer = observer;
  }

  private headline(type: string, actor: Creature | undefined, text: string, facts: Facts): void {
    this.subject = actor;
    this.observer({ type, actor: actor?.name, text, detail: false, facts });
  }

  private detail(type: string, actor: Creature | undefined, text: string, facts: Facts): void {
    this.observer({ type, actor: actor?.name, text, detail: this.subject !== undefined, facts });
  }

  /** What follows is nobody's action: the start or end of a turn. */
  pause(): void {
    this.subject = undefined;
  }

  opening(): void {
    const { armies } = this.battle;
    this.triggers = armies.map(({ triggers }) => triggers);
    for (const { camp, members, front } of armies) {
      const roll = members.map(
        ({ name, hp, back }) => `${name} (${hp} hp${back > front ? `, ${back - front} ft back` : ""})`,
      );
      this.headline("side", undefined, `${camp.name}: ${roll.join(", ")}.`, { side: camp.name });
    }
    const feet = armies[0].front + armies[1].front;
    const text = feet <= REACH ? "They start in melee." : `They start ${feet} ft apart.`;
    this.headline("distance", undefined, text, { feet });
  }

  surprise({ camp, surprised }: Army): void {
    const rolled = this.battle.encounter.rollsSurprise;
    if (!rolled && !surprised) return;
    const roll = rolled ? this.battle.chance.face : undefined;
    const how = rolled ? ` rolls ${roll}, where ${camp.surprisedOn} or less is caught off guard` : "";
    const text = `Surprise: ${camp.name}${how}: ${surprised ? "surprised, and loses round 1" : "alert"}.`;
    this.headline("surprise", undefined, text, { side: camp.name, roll, surprised });
  }

  evades({ camp }: Army): void {
    this.headline("evasion", undefined, `Unnoticed, ${camp.name} can slip away.`, { side: camp.name });
  }

  groupInitiative(winner: number): void {
    const { armies, chance, laws } = this.battle;
    const rolls = initiativeFaces(chance.face, laws.initiativeDie);
    const first = winner === TIE ? null : armies[winner].camp.name;
    const dice = armies.map(({ camp }, side) => `${camp.name} ${rolls[side]}`).join(", ");
    const result = first === null ? "A tie: both act at once" : `First to act: ${first}`;
    this.headline("initiative", undefined, `Initiative: ${dice}. ${result}.`, { rolls, first });
  }

  ownInitiative(member: Creature, roll: number, bonus: number, bracket: Bracket): void {
    const total = bonus === 0 ? "" : ` ${signed(bonus)} = ${roll + bonus}`;
    const place = bracket === Bracket.Rolled ? "" : `, but goes ${bracket === Bracket.First ? "first" : "last"}`;
    this.headline("initiative", member, `Initiative: ${member.name} ${roll}${total}${place}.`, { roll, bonus });
  }

  morale(members: readonly Creature[], roll: number, broke: boolean): void {
    const { profile, army, side, modifiers } = members.find(({ able }) => able) ?? members[0];
    const causes = TRIGGERS.filter((_, bit) => this.triggers[side] & ~army.triggers & (1 << bit));
    const [{ name }, score] = [profile.listed.sheet, profile.morale + modifiers.morale];
    const text = `Morale (${causes.map(spoken).join(", ")}): ${name} rolls ${roll} against ${score} and ${broke ? "breaks" : "holds"}.`;
    this.headline("morale", undefined, text, { combatant: name, causes, roll, score, broke });
  }

  moraleChecked({ triggers, members }: Army): void {
    this.triggers[members[0].side] = triggers;
  }

  action(actor: Creature, order: Order): void {
    this.headline("action", actor, describeAction(actor, order), {
      action: ACTIONS[order.action],
      line: order.line < 0 ? null : order.line,
      target: actor.target?.name ?? null,
      with: order.arm?.name ?? order.talent?.magic.name,
    });
  }

  /** A member's part in a later stage belongs under its own choice only if nobody else came between. */
  private deed(type: string, actor: Creature, text: string, facts: Facts): void {
    if (this.subject === actor) this.detail(type, actor, text, facts);
    else this.headline(type, actor, text, facts);
  }

  moves(mover: Creature): void {
    const { ran, army, name } = mover;
    const distance = Math.max(REACH, mover.back + army.foe.front);
    const how = ran === 0 ? "gets no nearer" : `moves ${Math.abs(ran)} ft ${ran > 0 ? "forward" : "back"}`;
    const where = distance > REACH ? `${distance} ft from the enemy` : "in melee";
    this.deed("move", mover, `${name} ${how}, and is ${where}.`, { feet: ran, distance });
  }

  noTarget(actor: Creature): void {
    this.deed("no_target", actor, `${actor.name} has no target within reach.`, {});
  }

  disrupted(caster: Creature, lost: boolean): void {
    const text = `${caster.name} was hurt this round and ${lost ? "loses the spell" : "cannot cast"}.`;
    this.deed("disruption", caster, text, { lost });
  }

  attack(roll: AttackRoll): void {
    const { attacker, target, blow, way, needed, face, hit } = roll;
    if (way === Way.Free || way === Way.Riposte || way === Way.SetSpear) this.pause();
    this.deed("attack", attacker, describeAttack(roll), {
      target: target.name,
      with: blow.name,
      kind: WAYS[way],
      distance: attacker.distanceTo(target),
      ac: armourClass(attacker, target, way),
      modifiers: Object.fromEntries(attackTerms(roll)),
      needed,
      roll: face,
      hit,
    });
  }

  strays(friend: Creature): void {
    this.detail("friendly_fire", friend, `The shot goes astray and hits ${friend.name}.`, {});
  }

  grip(target: Creature, least: number, dropped: boolean): void {
    const roll = this.battle.chance.face;
    const weapon = target.held.name;
    const text = `${target.name} loses its grip on ${least} or more, rolls ${roll}: ${dropped ? "drops" : "keeps"} its ${spoken(weapon)}.`;
    this.detail("disarm", target, text, { roll, weapon, dropped });
  }

  hitDice(dice: Dice, rolled: number): void {
    this.detail("hit_dice", undefined, `It affects ${rolled} Hit Dice (${formatDice(dice)}).`, { roll: rolled });
  }

  save(self: Creature, save: number, needed: number, made: boolean, terms?: readonly Term[]): void {
    const roll = this.battle.chance.face;
    const sum = listTerms(terms) && ` (${self.profile.saves[save]},${listTerms(terms)})`;
    const text = `${self.name} saves against ${SAVES[save]}: needs ${needed}${sum}, rolls ${roll}: ${made ? "made" : "failed"}.`;
    this.detail("save", self, text, { against: SAVES[save], needed, roll, made });
  }

  /** How some damage adds up: `4 on 1d6 +1 Strength`. */
  sum(dice: Dice | undefined, rolled: number, terms?: readonly Term[], cause?: string): string {
    const source = dice === undefined ? " hp" : dice.terms.length > 0 ? ` on ${formatDice(dice)}` : "";
    return `${cause ? `${spoken(cause)}: ` : ""}${rolled}${source}${listTerms(terms)}`;
  }

  wounded(target: Creature, before: number, account = ""): void {
    const [damage, hp] = [before - target.hp, target.hp];
    this.detail("damage", target, `${target.name} takes ${damage} (${account}): hp ${before} to ${hp}.`, {
      damage,
      hp,
    });
  }

  healed(target: Creature, before: number, rolled: number, dice?: Dice): void {
    const [healed, hp] = [target.hp - before, target.hp];
    const how = dice ? `is healed ${healed} (${this.sum(dice, rolled)})` : `regenerates ${healed}`;
    this.detail("healing", target, `${target.name} ${how}: hp ${before} to ${hp}.`, { healed, hp });
  }

  gains(target: Creature, { name }: Condition, turns: number): void {
    const text = `${target.name} is ${spoken(name)}${turns > 0 ? ` for ${plural(turns, "round")}` : ""}.`;
    this.detail("condition", target, text, { condition: name, gained: true, rounds: turns || null });
  }

  loses(target: Creature, { name }: Condition): void {
    this.detail("condition", target, `${target.name} is no longer ${spoken(name)}.`, {
      condition: name,
      gained: false,
    });
  }

  succumbs(target: Creature): void {
    const causes = this.battle.encounter.book.among(target.conditions).filter(({ rule }) => rule.fatal);
    const text = `${target.name} is ${causes.map(({ name }) => spoken(name)).join(" and ")}, and it proves fatal.`;
    this.detail("fatal", target, text, {});
  }

  leaves(target: Creature): void {
    const { status, hp, profile, name } = target;
    const fallen = hp <= profile.deadAt ? "dead" : hp <= 0 ? "unconscious" : "helpless";
    const fate = status === Status.Down ? fallen : status === Status.Fled ? "fled" : "surrendered";
    const words = {
      dead: "dies",
      unconscious: "falls unconscious",
      helpless: "is left helpless",
      fled: "gets away",
      surrendered: "is out of the fight",
    };
    this.detail("out", target, `${name} ${words[fate]}.`, { fate });
  }
}
