import { Progress } from "../../../kernel/fight.js";
import type { Arena } from "./arena.js";
import { strike, sufferCounter } from "./attack.js";
import { Backlog } from "./backlog.js";
import { Ide4Fight } from "./fight.js";
import type { Fighter } from "./fighter.js";
import type { Routines } from "./routines.js";
import { playTurn } from "./turn.js";

class Duellist {
  readonly backlog: Backlog;
  private readonly fighter: Fighter;
  private readonly enemy: Fighter;
  private readonly routines: Routines;

  constructor(fighter: Fighter, routines: Routines) {
    this.fighter = fighter;
    this.enemy = fighter.enemies.members[0];
    this.routines = routines;
    this.backlog = new Backlog(routines.lineColumns, routines.slotColumns, fighter.arena.counters);
  }

  play(arena: Arena, round: number): void {
    const { fighter, enemy } = this;
    const routine = this.routines.find(fighter, enemy, arena.distances.between(fighter, enemy));
    if (routine === null) {
      arena.round = round;
      playTurn(fighter);
      return;
    }
    this.backlog.add(routine.fired, routine.counted);
    fighter.defence = 0;
    fighter.stamina = routine.stamina;
    fighter.attackSeries = routine.attackSeries;
    fighter.holding = routine.holding;
    fighter.rushed = routine.rushed;
    fighter.wasExhausted = routine.wasExhausted;
    if (routine.blow === undefined) return;
    strike(fighter, enemy, routine.blow);
    if (arena.counterer !== undefined) sufferCounter(fighter);
  }
}

/**
 * One against one, with nobody watching: the same fight, played by rote wherever it can be.
 * Its counts are complete only once it has ended, so after `load`, as the exact solver uses it, it plays in full.
 */
export class Duel extends Ide4Fight {
  private readonly duellists: readonly Duellist[];
  private readonly maxRounds: number;
  /** In the order of their turns. */
  private first: Duellist | undefined = undefined;
  private second: Duellist | undefined = undefined;

  constructor(arena: Arena, routines: readonly Routines[], maxRounds: number) {
    super(arena);
    this.duellists = arena.fighters.map((fighter) => new Duellist(fighter, routines[fighter.index]));
    this.maxRounds = maxRounds;
  }

  override start(): void {
    super.start();
    this.first = this.duellists[this.firstMover];
    this.second = this.duellists[1 - this.firstMover];
    this.first.backlog.clear();
    this.second.backlog.clear();
  }

  override step(): Progress {
    const { arena, cursor } = this;
    const mover = cursor === 0 ? this.first : this.second;
    if (mover === undefined) return super.step();
    mover.play(arena, this.round);
    if (arena.over) {
      this.handOverCounts();
      return this.finish();
    }
    this.cursor = 1 - cursor;
    if (cursor === 0) return Progress.Playing;
    if (this.round >= this.maxRounds) this.handOverCounts();
    return Progress.RoundOver;
  }

  override load(state: readonly number[]): void {
    this.first = this.second = undefined;
    super.load(state);
  }

  private handOverCounts(): void {
    this.duellists[0].backlog.handOver();
    this.duellists[1].backlog.handOver();
  }
}
