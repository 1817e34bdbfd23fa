import { Ending, type Fight, type Layout, type Member, Progress } from "../../../kernel/fight.js";
import { NEITHER_SIDE } from "../compile/stage.js";
import { DISTANCES, Distance } from "../terms.js";
import type { Arena } from "./arena.js";
import { exhaust } from "./changes.js";
import type { Fighter } from "./fighter.js";
import { Initiative, springAmbush } from "./opening.js";
import { QuickCombat } from "./quick.js";
import { eachOpposingPair, loadArena, saveArena } from "./state.js";
import { playTurn } from "./turn.js";
import { notesOn } from "./wording.js";

/** Keeps the order of turns, and plays one at each step. */
export class Ide4Fight implements Fight {
  readonly members: readonly Fighter[];
  round = 1;
  ending = Ending.Draw;
  firstMover = NEITHER_SIDE;
  protected readonly arena: Arena;
  private readonly initiative: Initiative;
  private readonly quick: QuickCombat | undefined;
  /** The first `ordered` of these take turns. The one at `cursor` is next, and is always still in the fight. */
  private readonly order: Fighter[];
  private ordered = 0;
  protected cursor = 0;

  constructor(arena: Arena) {
    this.arena = arena;
    this.members = arena.fighters;
    this.order = [...arena.fighters];
    this.initiative = new Initiative(arena);
    this.quick = arena.stage.quick ? new QuickCombat(arena) : undefined;
  }

  start(): void {
    const { arena, members } = this;
    arena.reset();
    this.ordered = members.length;
    this.cursor = 0;
    if (this.quick) return;
    for (let index = 0; index < members.length; index++) if (members[index].stamina === 0) exhaust(members[index]);
    this.initiative.roll(this.order, springAmbush(arena));
    this.firstMover = this.order[0].side;
  }

  step(): Progress {
    const { arena, order } = this;
    if (this.quick !== undefined) {
      this.ending = this.quick.play();
      return Progress.FightOver;
    }
    const fighter = order[this.cursor];
    arena.round = this.round;
    playTurn(fighter);
    if (arena.over) return this.finish();
    const next = this.nextFrom(this.cursor + 1);
    const roundOver = next === this.ordered;
    if (fighter.group !== undefined && (roundOver || order[next].group !== fighter.group)) fighter.group.face = 0;
    this.cursor = roundOver ? this.nextFrom(0) : next;
    return roundOver ? Progress.RoundOver : Progress.Playing;
  }

  gauge(_index: number, member: Member): number {
    return (member as Fighter).stamina;
  }

  save(): number[] {
    const state: number[] = [];
    saveArena(this.arena, state);
    let waited = 0;
    for (let place = 0; place < this.ordered; place++) {
      if (!this.order[place].fighting) continue;
      state.push(this.order[place].index);
      if (place < this.cursor) waited++;
    }
    state.push(waited);
    return state;
  }

  load(state: readonly number[]): void {
    const { arena } = this;
    let at = 0;
    loadArena(arena, () => state[at++]);
    this.ordered = arena.sides[0].standing + arena.sides[1].standing;
    for (let place = 0; place < this.ordered; place++) this.order[place] = this.members[state[at++]];
    this.cursor = state[at];
  }

  layout(): Layout {
    const distances: Layout["distances"][number][] = [];
    eachOpposingPair(this.arena, (a, b) => {
      const distance = this.arena.distances.between(a, b);
      distances.push({ between: [a.index, b.index], label: DISTANCES[distance], share: distance / Distance.Far });
    });
    return { distances, notes: this.members.map(notesOn) };
  }

  protected finish(): Progress {
    const { sides } = this.arena;
    this.ending = sides[0].standing > 0 ? Ending.FirstSide : sides[1].standing > 0 ? Ending.SecondSide : Ending.Draw;
    return Progress.FightOver;
  }

  private nextFrom(start: number): number {
    let place = start;
    while (place < this.ordered && !this.order[place].fighting) place++;
    return place;
  }
}
