import type { Chance } from "../../../chance/chance.js";
import type { Counters } from "../../../kernel/counts.js";
import { Ending, type Fight, type Layout, type Observer, Progress, Status } from "../../../kernel/fight.js";
import type { Coverage } from "../compile/counts.js";
import type { Encounter } from "../compile/encounter.js";
import type { Laws } from "../compile/laws.js";
import { layoutOf } from "../tell/layout.js";
import { Narrator } from "../tell/narrator.js";
import { Army } from "./army.js";
import { Brawl, canBrawl } from "./brawl.js";
import { Creature } from "./creature.js";
import { Group, Queue } from "./group.js";
import { landAll, leave, payTheToll } from "./harm.js";
import { rollInitiative } from "./initiative.js";
import { endRound } from "./lasting.js";
import { alwaysOpensAlike, evader, setUp, setUpAgain } from "./opening.js";
import { STAGES, Stage } from "./stage.js";
import { StateCodec } from "./state.js";
import { BOTH_SIDES, beginTurn, playStage } from "./turn.js";

/** The value of `nextTempo` until the round's initiative has been rolled. */
export const UNROLLED = -1;

/** A BECMI fight: the round and its turns. The rules of each step are in the files beside this one. */
export class Battle implements Fight {
  readonly encounter: Encounter;
  readonly laws: Laws;
  readonly coverage: Coverage;
  readonly chance: Chance;
  readonly counters: Counters;
  readonly narrator: Narrator | undefined;
  readonly armies: readonly [Army, Army];
  readonly members: Creature[] = [];
  /** By `Stage`: who has yet to act in it. */
  readonly queues: readonly Queue[] = Array.from({ length: STAGES }, () => new Queue());
  /** Scratch space: those whose turn it is and who have yet to choose, possible targets, equally good ones, and those caught by a spell. */
  readonly actors = new Group();
  readonly waiting = new Group();
  readonly candidates = new Group();
  readonly equals = new Group();
  readonly caught = new Group();
  private codec: StateCodec | undefined = undefined;
  private brawl: Brawl | undefined = undefined;
  /** Whether the next round takes the short cut, and whether every round since a fixed opening has. */
  private brawling = false;
  private onlyBrawled = false;

  round = 1;
  ending: Ending = Ending.Draw;
  firstMover = -1;
  /** The tempo of the next turn in this round, or 0 if there is none. */
  nextTempo = UNROLLED;
  /** The stages of this turn that have yet to be played, as bits. */
  pending = 0;
  /** Whether both sides are acting at once, so that nothing lands until the turn's end. */
  simultaneous = false;
  /** Whether anyone has chosen a smash in this round. */
  smashing = false;
  /** The one whose policy is being read, for conditions that ask about the action in question. */
  chooser: Creature | undefined = undefined;

  constructor(encounter: Encounter, chance: Chance, counters: Counters, observer?: Observer) {
    const { laws, camps, entries } = encounter;
    this.encounter = encounter;
    this.laws = laws;
    this.coverage = encounter.coverage;
    this.chance = chance;
    this.counters = counters;
    this.narrator = observer && new Narrator(this, observer);
    this.armies = [new Army(camps[0], laws.targetsHelpless), new Army(camps[1], laws.targetsHelpless)];
    this.armies[0].foe = this.armies[1];
    this.armies[1].foe = this.armies[0];
    for (const [index, entry] of entries.entries()) {
      const { side, count } = entry.profile.listed;
      for (let ordinal = 0; ordinal < count; ordinal++) {
        const member = new Creature(this, this.armies[side], index, entry, ordinal);
        this.members.push(member);
        this.armies[side].members.push(member);
      }
    }
    if (!observer && canBrawl(encounter)) this.brawl = new Brawl(this);
  }

  start(): void {
    this.round = 1;
    this.firstMover = -1;
    if (this.onlyBrawled) {
      setUpAgain(this);
      return;
    }
    this.nextTempo = UNROLLED;
    this.simultaneous = false;
    this.smashing = false;
    if (this.pending !== 0) for (const queue of this.queues) queue.clear();
    this.pending = 0;
    setUp(this);
    this.brawling = this.brawl?.isToeToToe() ?? false;
    this.onlyBrawled = this.brawling && alwaysOpensAlike(this.encounter);
  }

  step(): Progress {
    if (this.brawling && this.brawl?.playRound()) return this.decided ? this.finish() : Progress.RoundOver;
    this.brawling = this.onlyBrawled = false;
    const progress = this.stepInFull();
    if (progress === Progress.RoundOver) this.brawling = this.brawl?.isToeToToe() ?? false;
    return progress;
  }

  private stepInFull(): Progress {
    if (this.pending === 0) {
      if (this.nextTempo === UNROLLED) {
        const unseen = evader(this);
        if (unseen) return this.slipAway(unseen);
        rollInitiative(this);
      }
      // A morale roll has many totals and two outcomes. Stopping after it spares the solver a blow for each total.
      if (this.nextTempo > 0 && beginTurn(this) && this.pending !== 0) return Progress.Playing;
    }
    if (this.pending !== 0) playStage(this);
    if (this.pending === 0) return this.endTurn();
    return this.decided ? this.finish() : Progress.Playing;
  }

  get decided(): boolean {
    return this.armies[0].resisting === 0 || this.armies[1].resisting === 0;
  }

  /** Both sides take this turn at once. */
  beginTogether(): void {
    this.simultaneous = true;
    this.counters.add(this.coverage.tied_initiative, 1);
  }

  enqueue(stage: Stage, actor: Creature): void {
    this.queues[stage].add(actor);
    this.pending |= 1 << stage;
  }

  private endTurn(): Progress {
    if (this.nextTempo === 0 && this.smashing && !this.decided) return this.beginSmashes();
    this.narrator?.pause();
    if (this.simultaneous) landAll(this);
    if (this.decided) return this.finish();
    if (this.nextTempo > 0) return Progress.Playing;
    endRound(this);
    this.nextTempo = UNROLLED;
    return this.decided ? this.finish() : Progress.RoundOver;
  }

  /** Smashes come last in the round, and together if both sides make them. */
  private beginSmashes(): Progress {
    let sides = 0;
    for (const member of this.members) {
      if (member.order === undefined) continue;
      this.enqueue(Stage.Smash, member);
      sides |= 1 << member.side;
    }
    this.simultaneous ||= sides === BOTH_SIDES;
    this.smashing = false;
    return Progress.Playing;
  }

  private slipAway(army: Army): Progress {
    this.counters.add(this.coverage.evasion, 1);
    this.narrator?.evades(army);
    for (const member of army.members) leave(member, Status.Fled);
    this.ending = Ending.Draw;
    return Progress.FightOver;
  }

  private finish(): Progress {
    this.narrator?.pause();
    if (this.encounter.hasConditions) payTheToll(this);
    if (this.armies[0].resisting > 0) this.ending = Ending.FirstSide;
    else this.ending = this.armies[1].resisting > 0 ? Ending.SecondSide : Ending.Draw;
    return Progress.FightOver;
  }

  /** BECMI draws no curve but hp. */
  gauge(): number {
    return 0;
  }

  save(merged = false): number[] {
    return this.resumable().save(merged);
  }

  load(state: readonly number[]): void {
    this.resumable().load(state);
  }

  /** A fight that is saved is being walked branch by branch, and so keeps to small steps from then on. */
  private resumable(): StateCodec {
    this.brawl = undefined;
    this.brawling = this.onlyBrawled = false;
    this.codec ??= new StateCodec(this);
    return this.codec;
  }

  layout(): Layout {
    return layoutOf(this);
  }
}
