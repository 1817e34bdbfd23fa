/** What is the same in every fight: who comes, the rounds, how it ends, and what leads from one fight to the next. */

import type { Dice } from "../chance/dice.js";
import type { Slot } from "./counts.js";
import { drawGathered, raise, raiseForAll } from "./events.js";
import { Ending, hpLeft, isIn, type Layout, NEITHER_SIDE, Progress, Status } from "./fight.js";
import type { Group } from "./group.js";
import { Fight, type Member, Phase, type Profile, type Stage, type Team } from "./model.js";
import { Saving } from "./saving.js";
import { resetOf } from "./state.js";

/** What is counted of one entry at the door of one of several fights. */
export interface Door<M> {
  readonly profile: Profile;
  readonly members: Slot;
  readonly left: readonly { readonly slot: Slot; read(member: M): number }[];
}

export interface Plan<M> {
  readonly stages: readonly Stage[];
  /** By fight. A `rest` is its number for `run`, or -1. */
  readonly doors: readonly (readonly Door<M>[])[];
  readonly rests: readonly number[];
  readonly gauges: readonly ((member: M) => number)[];
  readonly isSymmetric: boolean;
  /** Its counters, for a picture. */
  notes(member: M): string[];
}

type Reset<Holder> = (holder: Holder) => void;

function unprepared(): void {}

function takeRest(member: Member): void {
  const fight = member.fight as PlayedFight<Member>;
  fight.run(fight.plan.rests[fight.stageIndex], member, member);
}

export class PlayedFight<M extends Member> extends Fight<M> {
  declare readonly plan: Plan<M>;
  private stageMembers: readonly (readonly M[])[] = [];
  private resetMember: Reset<M> = unprepared;
  private carryMember: Reset<M> = unprepared;
  private resetTeam: Reset<Team<M>> = unprepared;
  private resetOwn: Reset<Fight<M>> = unprepared;
  private saving: Saving | undefined = undefined;
  declare private readonly veterans: Group<M>;

  /** Once the members and the teams are there. */
  prepare(): void {
    const { members, teams, mechanics } = this;
    this.stageMembers = this.plan.stages.map((_, index) =>
      members.filter(({ profile }) => profile.fights.includes(index)),
    );
    this.resetMember = resetOf(mechanics.state.member, members, false);
    this.carryMember = resetOf(mechanics.state.member, members, true);
    this.resetTeam = resetOf(mechanics.state.team, teams, false);
    this.resetOwn = resetOf<Fight<M>>(mechanics.state.fight, [this], false);
    // One who never comes must still hold values that can be read.
    for (const member of members) this.resetMember(member);
    this.setStage(0);
  }

  start(): void {
    const { members } = this;
    if (this.stageMembers.length > 1) {
      for (let index = 0; index < members.length; index++) this.stayAway(members[index]);
      this.setStage(0);
    }
    this.enter();
  }

  step(toRoundEnd?: boolean): Progress {
    const { phase, mechanics } = this;
    if (phase > Phase.BeforeRound) return this.moveOn();
    let progress: Progress | undefined;
    if (phase === Phase.BeforeRound) {
      this.phase = Phase.InRound;
      if (this.needs.hasArrivals) this.letArrive();
      if (this.over === false) progress = mechanics.beginRound(this);
    }
    while (this.over === false && (progress === undefined || (progress === Progress.Playing && toRoundEnd === true)))
      progress = mechanics.play(this);
    if (progress === Progress.FightOver) return this.finish(this.ending);
    if (progress === Progress.RoundOver) {
      this.phase = Phase.BeforeRound;
      if (this.on.round_end !== undefined && !this.over) raiseForAll(this, this.on.round_end, this.everyone());
    }
    if (!this.over) return progress as Progress;
    mechanics.finish?.(this);
    const firstStands = this.first.left > 0;
    const secondStands = this.second.left > 0;
    if (firstStands === secondStands) return this.finish(Ending.Draw);
    return this.finish(firstStands ? Ending.FirstSide : Ending.SecondSide);
  }

  /** For a step's `each`: stacks up enemies, allies or others, and says where they start. */
  gather(self: M, group: number): number {
    const { gathered } = this;
    const start = gathered.size;
    for (const { standing, side } of this.teams) {
      if (group === Number(side !== self.side)) continue;
      for (let index = 0; index < standing.size; index++)
        if (standing.items[index] !== self) gathered.add(standing.items[index]);
    }
    return start;
  }

  drawGathered(start: number): M | undefined {
    return drawGathered(this, start);
  }

  save(merged = false): Int32Array {
    const { members } = this;
    this.mechanics.tidy?.(this);
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (member.status !== Status.Fighting) member.hp = hpLeft(member);
      // On tied initiative one at 0 hp can still act.
      const isRead = this.needs.readsMaxHp && (member.hp > 0 || member.status === Status.Fighting);
      if (!isRead) member.maxHp = (isIn(member) && this.mechanics.maxHpAs?.(member)) || member.profile.hpLimit;
    }
    return this.saver().save(merged);
  }

  load(state: Int32Array, at = 0): void {
    this.saver().load(state, at);
    if (this.stageMembers.length > 1) this.setStage(this.stageIndex);
    this.steps = 0;
    this.muster();
    this.mechanics.restore(this);
  }

  unusedBits(): Int32Array {
    return this.saver().unusedBits();
  }

  keptBits(): Int32Array {
    return this.saver().keptBits();
  }

  layout(): Layout {
    const { mechanics, teams, members } = this;
    const [first, second] = teams.map(({ standing }) => standing.list());
    return {
      distances: first.flatMap((a) =>
        second.map((b) => ({ between: [a.index, b.index] as const, ...mechanics.showGap(a, b) })),
      ),
      notes: members.map((member) =>
        member.status === Status.Fighting ? [...mechanics.notes(member), ...this.plan.notes(member)] : [],
      ),
    };
  }

  private saver(): Saving {
    this.saving ??= new Saving(this as Fight<Member>, this.mechanics.state, this.plan.isSymmetric);
    return this.saving;
  }

  private setStage(index: number): void {
    this.stageIndex = index;
    this.stage = this.plan.stages[index];
    if (this.present === this.stageMembers[index]) return;
    const present = this.stageMembers[index];
    this.present = present;
    this.head = present[0];
    for (let place = 0; place < present.length; place++) present[place].next = present.at(place + 1);
  }

  private everyone(): Group<M> {
    const { candidates } = this;
    candidates.size = 0;
    for (let member = this.head; member !== undefined; member = member.next)
      if (member.status === Status.Fighting) candidates.add(member);
    return candidates;
  }

  /** Lists who is standing, and counts who is left. */
  private muster(): void {
    const { first, second } = this;
    first.standing.size = second.standing.size = first.left = second.left = 0;
    for (let member = this.head; member !== undefined; member = member.next) {
      if (member.status === Status.Fighting) member.allies.standing.add(member);
      if (isIn(member)) member.allies.left++;
    }
    this.over = first.left === 0 || second.left === 0;
  }

  private stayAway(member: M): void {
    member.status = Status.Absent;
    member.hp = 0;
  }

  private roll(dice: Dice): number {
    return dice.min === dice.max ? dice.min : this.chance.sum(dice);
  }

  /** How many of an entry's members come. */
  private turnout({ listed, rolledCount, slots }: Profile): number {
    const count = rolledCount === undefined ? listed.count : Math.max(0, this.roll(rolledCount));
    if (slots.came >= 0) this.counts.add(slots.came, count);
    return count;
  }

  /** Those for whom this is the first fight. */
  private come(): void {
    let count = 0;
    for (let member = this.head; member !== undefined; member = member.next) {
      if (member.firstFight !== this.stageIndex) continue;
      const { ordinal, hpParts, profile } = member;
      if (ordinal === 0) count = this.turnout(profile);
      if (ordinal >= count) {
        this.stayAway(member);
        continue;
      }
      let hp = 0;
      for (let part = 0; part < hpParts.length; part++) hp += Math.max(1, this.roll(hpParts[part]));
      member.status = Status.Fighting;
      member.maxHp = hp;
      member.hp = profile.wounds === undefined ? hp : Math.max(1, hp - Math.max(0, this.roll(profile.wounds)));
      this.resetMember(member);
    }
  }

  private enter(): void {
    const { stage, first, second } = this;
    this.firstMover = NEITHER_SIDE;
    this.resetOwn(this);
    this.resetTeam(first);
    this.resetTeam(second);
    if (stage.name !== undefined)
      this.narrator?.headline("fight", undefined, `The fight: ${stage.name}`, { fight: stage.name });
    this.distance = this.roll(stage.distance);
    this.come();
    if (stage.slots !== undefined) this.passDoor(stage.slots.reached);
    if (this.needs.hasArrivals) this.keepWaiting();
    this.muster();
    first.size = first.left;
    second.size = second.left;
    this.mechanics.open(this);
  }

  /** Those who were in an earlier fight heal and rest, and what the first side has left is counted. */
  private passDoor(reached: Slot): void {
    const { veterans, present, stageIndex, counts, plan } = this;
    counts.add(reached, 1);
    veterans.size = 0;
    for (let index = 0; index < present.length; index++) {
      const member = present[index];
      if (member.status === Status.Fighting && member.firstFight < stageIndex) veterans.add(member);
    }
    if (veterans.size > 0) {
      this.muster();
      this.mechanics.recover?.(this, veterans);
      const rest = plan.rests[stageIndex];
      for (let index = 0; rest >= 0 && index < veterans.size; index++) {
        if (veterans.items[index].status === Status.Fighting) raise(takeRest, veterans.items[index]);
      }
    }
    for (const { profile, members, left } of plan.doors[stageIndex]) {
      for (let index = profile.first; index < profile.first + profile.listed.count; index++) {
        const member = this.members[index];
        if (member.status === Status.Absent) continue;
        counts.add(members, 1);
        if (member.status !== Status.Fighting) continue;
        for (let item = 0; item < left.length; item++) counts.add(left[item].slot, left[item].read(member));
      }
    }
  }

  private keepWaiting(): void {
    for (const { arrives, first, listed } of this.stage.profiles) {
      const round = arrives === undefined ? 1 : this.roll(arrives);
      for (let index = first; round > 1 && index < first + listed.count; index++) {
        const member = this.members[index];
        if (member.status !== Status.Fighting) continue;
        member.status = Status.Waiting;
        member.arrivesIn = round;
      }
    }
  }

  private letArrive(): void {
    for (const member of this.present) {
      if (member.status !== Status.Waiting || --member.arrivesIn > 0) continue;
      const { standing } = member.allies;
      let place = standing.size++;
      for (; place > 0 && standing.items[place - 1].index > member.index; place--)
        standing.items[place] = standing.items[place - 1];
      standing.items[place] = member;
      member.status = Status.Fighting;
      this.narrator?.headline("arrival", member, `${member.name} arrives.`);
      this.mechanics.joined?.(member);
    }
  }

  private finish(ending: Ending): Progress {
    const { slots } = this.stage;
    this.ending = ending;
    if (slots === undefined || ending !== Ending.FirstSide) return Progress.FightOver;
    this.counts.add(slots.cleared, 1);
    if (this.stageIndex === this.stageMembers.length - 1) return Progress.FightOver;
    this.phase = Phase.Cleared;
    return Progress.Cleared;
  }

  /** Forgetting the last fight is a step of its own, so that the solver begins the next once for each way to come to it. */
  private moveOn(): Progress {
    if (this.phase === Phase.AtDoor) {
      this.enter();
      return Progress.Begun;
    }
    this.setStage(this.stageIndex + 1);
    this.resetOwn(this);
    this.resetTeam(this.first);
    this.resetTeam(this.second);
    this.phase = Phase.AtDoor;
    const { present } = this;
    for (let index = 0; index < present.length; index++) {
      const member = present[index];
      if (member.hp <= 0) continue;
      this.mechanics.returns?.(member);
      member.status = Status.Fighting;
      this.carryMember(member);
    }
    this.muster();
    this.mechanics.restore(this);
    return Progress.Playing;
  }
}
