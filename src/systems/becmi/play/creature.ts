import { memberName } from "../../../kernel/contract.js";
import { type Member, Status } from "../../../kernel/fight.js";
import type { Arm } from "../compile/arms.js";
import type { Modifiers } from "../compile/conditions.js";
import type { OwnSlots } from "../compile/counts.js";
import type { Entry } from "../compile/encounter.js";
import { REACH } from "../compile/laws.js";
import type { Order, Tactics } from "../compile/orders.js";
import type { Profile } from "../compile/profile.js";
import type { Army } from "./army.js";
import type { Battle } from "./battle.js";

/** What its last action leaves it doing, until its next turn. */
export const enum Stance {
  None,
  Parrying,
  SpearSet,
  Withdrawing,
  Fleeing,
  Surrendering,
}

/** One body in the fight. */
export class Creature implements Member {
  readonly name: string;
  readonly entry: number;
  readonly side: 0 | 1;
  readonly profile: Profile;
  readonly tactics: Tactics;
  readonly slots: OwnSlots;
  readonly army: Army;
  readonly battle: Battle;
  readonly isEscort: boolean;
  /** How much it has left of each weapon, spell and power. */
  readonly stock: number[];
  /** By condition: its own turns until that ends, or 0 for one that outlasts the fight. */
  readonly timers: number[];
  private readonly firstHeld: Arm;
  private readonly firstModifiers: Modifiers;

  hp = 1;
  maxHp = 1;
  status: Status = Status.Fighting;
  /** In the fight, and not helpless. */
  able = true;
  /** Helpless for the rest of the fight. */
  disabled = false;
  /** Feet from a fixed point towards its own rear, so that two enemies are the sum of theirs apart. */
  back = 0;
  held: Arm;
  /** The conditions on it, and those that have landed. They differ only while both sides act at once. */
  conditions = 0;
  felt = 0;
  modifiers: Modifiers;
  stance: Stance = Stance.None;
  /** Its place in this round, the highest first; 0 once it has had its turn. */
  tempo = 0;
  order: Order | undefined = undefined;
  target: Creature | undefined = undefined;
  /** Whether its order has been counted and told. */
  begun = false;
  /** Feet that it came forward in the latest movement step. */
  ran = 0;
  hurtThisRound = false;
  /** Its hp when it chose to use a power. */
  vigour = 0;
  /** Whether the spell that it has chosen was disrupted. */
  spoiled = false;
  powersUsed = 0;
  broken = false;
  unloaded = false;
  /** Rounds since it was first wounded, and damage that will not regenerate. */
  woundAge = 0;
  scars = 0;

  constructor(
    battle: Battle,
    army: Army,
    entry: number,
    { profile, tactics, slots, isEscort }: Entry,
    ordinal: number,
  ) {
    const { book } = battle.encounter;
    this.name = memberName(profile.listed, ordinal);
    this.entry = entry;
    this.side = profile.listed.side;
    this.profile = profile;
    this.tactics = tactics;
    this.slots = slots;
    this.army = army;
    this.battle = battle;
    this.isEscort = isEscort;
    this.stock = [...profile.stock];
    this.timers = book.inPlay.map(() => 0);
    this.firstHeld = profile.arms.find(({ stock }) => stock > 0) ?? profile.arms[0];
    this.firstModifiers = book.modifiers(profile.conditions);
    this.held = this.firstHeld;
    this.modifiers = this.firstModifiers;
  }

  /** All that a new trial needs if the last did no more than wound it. */
  revive(hp: number): void {
    this.hp = hp;
    this.maxHp = hp;
    this.status = Status.Fighting;
    this.able = true;
  }

  reset(hp: number, back: number): void {
    const { profile, stock } = this;
    this.revive(hp);
    this.back = back;
    this.held = this.firstHeld;
    this.stance = Stance.None;
    this.tempo = 0;
    this.order = undefined;
    this.target = undefined;
    this.begun = false;
    this.hurtThisRound = false;
    this.powersUsed = 0;
    this.broken = false;
    this.unloaded = false;
    for (let index = 0; index < stock.length; index++) stock[index] = profile.stock[index];
    if (this.timers.length === 0) return;
    this.timers.fill(0);
    this.woundAge = 0;
    this.scars = 0;
    this.conditions = profile.conditions;
    this.feel(profile.conditions);
  }

  /** Lets these conditions take hold. */
  feel(conditions: number): void {
    const { book } = this.battle.encounter;
    this.felt = conditions;
    this.modifiers = conditions === this.profile.conditions ? this.firstModifiers : book.modifiers(conditions);
    this.able = !this.modifiers.helpless;
    this.disabled =
      !this.able &&
      book.inPlay.some(
        ({ bit, index, rule, endingSave }) =>
          conditions & bit && rule.helpless && !this.timers[index] && endingSave < 0,
      );
  }

  /** Whether the enemy's front rank is in reach. */
  get atFront(): boolean {
    return this.back + this.army.foe.front <= REACH;
  }

  /** Whether an enemy who can fight is in reach. */
  get engaged(): boolean {
    return this.atFront && this.army.foe.able > 0;
  }

  get speed(): number {
    return Math.floor(this.profile.speed * this.modifiers.speedTimes);
  }

  /** Its favourite of the melee weapons that it still has. */
  get meleeArm(): Arm {
    const arms = this.profile.arms;
    for (let index = 0; index < arms.length; index++) {
      if (this.stock[index] > 0 && arms[index].blows.length > 0) return arms[index];
    }
    return arms[0];
  }

  /** One who lies helpless behind the enemy's front counts as in reach of it. */
  distanceTo(other: Creature): number {
    return other.side === this.side ? Math.abs(this.back - other.back) : Math.max(REACH, this.back + other.back);
  }
}
