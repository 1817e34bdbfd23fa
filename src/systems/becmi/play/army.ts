import { Status } from "../../../kernel/fight.js";
import type { Camp } from "../compile/encounter.js";
import { REACH } from "../compile/laws.js";
import { type Creature, Stance } from "./creature.js";
import { Group } from "./group.js";

/** Farther than anyone can stand, and still a small integer. */
const FAR = 1 << 29;

/** In the order of `TRIGGERS`. */
export const enum Trigger {
  FirstDamage = 1,
  QuarterHp = 2,
  FirstDeath = 4,
  HalfDown = 8,
  Outnumbered = 16,
}

/** One side, with what is known of its line, so that finding a target does not grow with its size. */
export class Army {
  readonly camp: Camp;
  readonly members: Creature[] = [];
  foe: Army = this;
  /** Those whom an enemy may pick as a target, and those of them in the front rank. */
  readonly marks = new Group();
  readonly rank = new Group();
  /** Where the front rank stands, and a place that no mark stands behind. */
  front = 0;
  rear = 0;
  /** How many can act; of them, how many are in the front rank, and how many are not sheltering casters. */
  able = 0;
  holding = 0;
  escorts = 0;
  /** How many can act, now or later. With none the side has lost. */
  resisting = 0;
  /** How many are in the fight, the helpless included. */
  private standing = 0;
  /** Places in melee that are still free in this turn. */
  places = 0;
  surprised = false;
  hasActed = false;
  /** The morale triggers that have yet to come true, and whether one has since the last check. */
  triggers = 0;
  shaken = false;
  private readonly targetsHelpless: boolean;

  constructor(camp: Camp, targetsHelpless: boolean) {
    this.camp = camp;
    this.targetsHelpless = targetsHelpless;
  }

  get inContact(): boolean {
    return this.front + this.foe.front <= REACH;
  }

  /** Whether all who can act are running away. */
  get routed(): boolean {
    return this.able > 0 && this.members.every(({ able, stance }) => !able || stance === Stance.Fleeing);
  }

  isMark(member: Creature): boolean {
    return member.able || (member.status === Status.Fighting && (this.targetsHelpless || this.able === 0));
  }

  inRank(member: Creature): boolean {
    return member.back <= this.front && this.isMark(member);
  }

  shake(trigger: Trigger): void {
    if ((this.triggers & trigger) === 0) return;
    this.triggers &= ~trigger;
    this.shaken = true;
  }

  /** Looks at the whole line afresh, after anyone has moved, or has lost or regained the use of their limbs. */
  survey(): void {
    const { members, marks, rank } = this;
    let able = 0;
    let escorts = 0;
    let resisting = 0;
    let front = FAR;
    let helplessFront = FAR;
    this.standing = 0;
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (member.status !== Status.Fighting) continue;
      this.standing++;
      if (!member.disabled) resisting++;
      if (member.able) {
        able++;
        if (member.isEscort) escorts++;
        if (member.back < front) front = member.back;
      } else if (member.back < helplessFront) helplessFront = member.back;
    }
    this.able = able;
    this.escorts = escorts;
    this.resisting = resisting;
    this.front = able > 0 ? front : helplessFront;
    this.rear = this.front;
    this.holding = marks.size = rank.size = 0;
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (!this.isMark(member)) continue;
      marks.add(member);
      if (member.back > this.rear) this.rear = member.back;
      if (member.back > this.front) continue;
      rank.add(member);
      if (member.able) this.holding++;
    }
  }

  /** As `survey`, for a side whose members are all fit and stand in one rank, where they did when last surveyed. */
  muster(): void {
    const { members, marks, rank } = this;
    const size = members.length;
    for (let index = 0; index < size; index++) marks.items[index] = rank.items[index] = members[index];
    this.countAll(size);
  }

  /** Takes a member out of the fight. */
  lose(member: Creature, status: Status): void {
    const wasAble = member.able;
    const inRank = member.back <= this.front;
    member.status = status;
    member.able = false;
    member.tempo = 0;
    if (--this.standing === 0) this.countAll(0);
    // The last of the front rank leaves a new front.
    else if (!wasAble || (inRank && this.holding === 1)) this.survey();
    else this.strikeOff(member, inRank);
  }

  /** For a side that is all fit and in one rank, or all gone. */
  private countAll(size: number): void {
    this.standing = this.resisting = this.able = this.holding = this.marks.size = this.rank.size = size;
    this.escorts = size && this.camp.escorts;
  }

  private strikeOff(member: Creature, inRank: boolean): void {
    this.able--;
    this.resisting--;
    if (member.isEscort) this.escorts--;
    this.marks.remove(member);
    if (!inRank) return;
    this.holding--;
    this.rank.remove(member);
  }
}
