import { type Member, Status } from "../../../kernel/fight.js";
import type { Arm } from "../compile/kit.js";
import type { Profile } from "../compile/profile.js";
import { Bonus } from "../terms.js";
import type { Arena } from "./arena.js";
import type { Blow } from "./attack.js";
import type { Side } from "./side.js";

/** The d100 that serves all of a group's attacks this round. 0 until one of them attacks. */
export interface GroupRoll {
  face: number;
}

/** One body in the fight, and all that can change about it. */
export class Fighter implements Member {
  readonly name: string;
  readonly entry: number;
  readonly side: 0 | 1;
  readonly maxHp: number;
  readonly profile: Profile;
  readonly arena: Arena;
  readonly allies: Side;
  readonly enemies: Side;
  /** Its place among all members, and among those of its side. */
  readonly index: number;
  readonly seat: number;
  readonly group: GroupRoll | undefined;
  /** Its latest attack, kept so that declaring one allocates nothing. */
  readonly blow: Blow;
  /** Its enemy, when the other side has only one member. */
  onlyEnemy: Fighter | undefined = undefined;
  /** Where `Distances` keeps its pairs and its rings. */
  pairOffset = 0;
  ringOffset = 0;

  status = Status.Fighting;
  hp = 0;
  stamina = 0;
  energy = 0;
  attackSeries = 0;
  defenceSeries = 0;
  /** The current defence effect. */
  defence = 0;
  holding = false;
  rushed = false;
  ambushing = false;
  tookCover = false;
  manoeuvre = Bonus.None;
  /** The carried weapon that it has drawn, whether or not a condition has taken it out of its hand. */
  drawn: Arm;
  readonly ammunition: Int32Array;
  lastTarget: Fighter | undefined = undefined;
  helping: Fighter | undefined = undefined;
  helpGiven = Bonus.None;
  /** A mask of the morale triggers that have been tested. */
  tested = 0;
  intimidated = false;
  broken = false;
  /** A mask of conditions, and the turns that are left of each that lapses. */
  conditions = 0;
  readonly turnsLeft: Int32Array;

  // These follow from the state above, and are kept up to date because every attack reads them.
  inHand: Arm;
  ownChecks = 0;
  attacksAgainst = 0;
  flanked = false;
  noDefence = false;
  forbidden = 0;
  /** Enemies at long or nearer whose last attack was at it. */
  besiegers = 0;
  helpEasier = 0;
  helpRerolls = 0;

  /** Only for `exhausted_rate`, and so not saved. */
  wasExhausted = false;

  constructor(name: string, profile: Profile, arena: Arena, group: GroupRoll | undefined) {
    this.name = name;
    this.entry = profile.entry;
    this.side = profile.listed.side;
    this.maxHp = profile.maxHp;
    this.profile = profile;
    this.arena = arena;
    this.allies = arena.sides[this.side];
    this.enemies = arena.sides[1 - this.side];
    this.index = arena.fighters.length;
    this.seat = this.allies.members.length;
    this.group = group;
    this.drawn = profile.carried[0];
    this.inHand = this.drawn;
    this.blow = { arm: this.drawn, line: undefined, odds: this.drawn.check.odds[0], rerolls: 0, bare: false };
    this.ammunition = new Int32Array(profile.quivers.length);
    this.turnsLeft = new Int32Array(profile.forcedArms.length);
  }

  get fighting(): boolean {
    return this.status === Status.Fighting;
  }

  get heavyWound(): boolean {
    return this.hp <= this.profile.woundAt;
  }

  get helped(): boolean {
    return this.helpEasier + this.helpRerolls > 0;
  }

  get outnumbered(): boolean {
    return this.enemies.standing > this.allies.standing;
  }

  reset(): void {
    const { profile } = this;
    this.status = Status.Fighting;
    this.hp = profile.maxHp;
    this.stamina = profile.startStamina;
    this.energy = profile.energy;
    this.attackSeries = this.defenceSeries = this.defence = 0;
    this.holding = profile.holding;
    this.rushed = this.ambushing = this.tookCover = false;
    this.manoeuvre = this.helpGiven = Bonus.None;
    this.drawn = profile.carried[0];
    for (let quiver = 0; quiver < profile.quivers.length; quiver++) this.ammunition[quiver] = profile.quivers[quiver];
    this.lastTarget = this.helping = undefined;
    this.tested = this.conditions = 0;
    this.intimidated = this.broken = this.wasExhausted = false;
    this.besiegers = this.helpEasier = this.helpRerolls = 0;
    if (this.group) this.group.face = 0;
    this.shedEffects();
  }

  /** As it is with no condition. */
  shedEffects(): void {
    this.inHand = this.drawn;
    this.ownChecks = this.attacksAgainst = this.forbidden = 0;
    this.flanked = this.noDefence = false;
  }
}
