import { Status } from "../../../kernel/fight.js";
import type { Battle } from "./battle.js";
import type { Creature } from "./creature.js";
import { type Field, fieldsOf } from "./state-fields.js";

function compareRecords(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return a[index] - b[index];
  return 0;
}

/** Turns a battle into whole numbers and back. Whatever nothing in this encounter reads is left out. */
export class StateCodec {
  private readonly battle: Battle;
  /** By entry. */
  private readonly fields: readonly (readonly Field[])[];
  private readonly keepsWhoActed: boolean;

  constructor(battle: Battle) {
    this.battle = battle;
    this.fields = battle.encounter.entries.map((entry) => fieldsOf(battle, entry));
    this.keepsWhoActed = battle.encounter.names.has("won_initiative");
  }

  /** With `merged`, states that differ only in which member of an entry is which come out the same. */
  save(merged: boolean): number[] {
    const { members, armies, nextTempo, pending, simultaneous, smashing, encounter } = this.battle;
    const state = [nextTempo, pending * 4 + Number(simultaneous) * 2 + Number(smashing)];
    for (const { triggers, shaken, surprised, hasActed } of armies) {
      state.push(triggers * 8 + Number(shaken) * 4 + Number(surprised) * 2 + Number(hasActed && this.keepsWhoActed));
    }
    // A target is saved by its place in the list, which sorting would change.
    const sorts =
      merged && members.length > encounter.entries.length && members.every(({ target }) => target === undefined);
    let first = 0;
    for (const { profile } of encounter.entries) {
      const end = first + profile.listed.count;
      if (sorts && end > first + 1) {
        const records = members.slice(first, end).map((member) => this.record(member, []));
        for (const record of records.sort(compareRecords)) state.push(...record);
      } else for (let index = first; index < end; index++) this.record(members[index], state);
      first = end;
    }
    return state;
  }

  private record(member: Creature, into: number[]): number[] {
    const { queues, pending, encounter } = this.battle;
    let queued = 0;
    for (let stage = 0; pending >> stage > 0; stage++) if (queues[stage].has(member)) queued |= 1 << stage;
    into.push(queued * 4 + member.status);
    if (member.status !== Status.Fighting) into.push(Math.max(0, member.hp));
    else {
      // How far below the dead line it lies matters only if it may yet be healed in this turn.
      into.push(encounter.heals ? member.hp : Math.max(member.profile.deadAt, member.hp));
      for (const field of this.fields[member.entry]) into.push(field.read(member));
    }
    return into;
  }

  load(state: readonly number[]): void {
    const { battle } = this;
    let at = 0;
    battle.nextTempo = state[at++];
    const turn = state[at++];
    battle.pending = turn >> 2;
    battle.simultaneous = (turn & 2) !== 0;
    battle.smashing = (turn & 1) !== 0;
    for (const army of battle.armies) {
      const bits = state[at++];
      army.triggers = bits >> 3;
      army.shaken = (bits & 4) !== 0;
      army.surprised = (bits & 2) !== 0;
      army.hasActed = (bits & 1) !== 0;
    }
    for (const queue of battle.queues) queue.clear();
    for (const member of battle.members) at = this.restore(member, state, at);
    for (const army of battle.armies) army.survey();
  }

  private restore(member: Creature, state: readonly number[], from: number): number {
    let at = from;
    const queued = state[at] >> 2;
    member.reset(member.profile.hpLimit, 0);
    member.status = state[at++] & 3;
    member.hp = state[at++];
    for (let stage = 0; queued >> stage > 0; stage++) if (queued & (1 << stage)) this.battle.queues[stage].add(member);
    if (member.status === Status.Fighting)
      for (const field of this.fields[member.entry]) field.write(member, state[at++]);
    else member.able = false;
    return at;
  }
}
