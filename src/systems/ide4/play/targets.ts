import { Aimed, type Line } from "../compile/lines.js";
import type { Arena } from "./arena.js";
import type { Fighter } from "./fighter.js";

/** How much a fighter is wanted. Those who are not wanted at all score `UNWANTED`. */
type Score = (candidate: Fighter, chooser: Fighter, entry: number) => number;
export const UNWANTED = Number.NEGATIVE_INFINITY;

const weakness: Score = (enemy) => -enemy.hp;
const strength: Score = (enemy) => enemy.hp;
const need: Score = (ally, helper) => (ally === helper ? UNWANTED : -ally.hp / ally.maxHp);
const named: Score = (ally, helper, entry) => (ally !== helper && ally.entry === entry ? 0 : UNWANTED);

/** Picks whom an action is aimed at. Each way of picking an enemy is settled once a turn, and every tie by lot. */
export class Targets {
  private readonly arena: Arena;
  private readonly settled: (Fighter | undefined)[] = [undefined, undefined, undefined, undefined];
  private anySettled = false;
  private readonly tied: Fighter[];

  constructor(arena: Arena) {
    this.arena = arena;
    this.tied = [...arena.fighters];
  }

  newTurn(): void {
    if (!this.anySettled) return;
    for (let aimed = Aimed.Nearest; aimed <= Aimed.Random; aimed++) this.settled[aimed] = undefined;
    this.anySettled = false;
  }

  /** Undefined when there is no such ally. */
  of(fighter: Fighter, line: Line): Fighter | undefined {
    if (line.aimed <= Aimed.Random) return this.enemy(fighter, line.aimed);
    if (line.aimed === Aimed.Nobody) return fighter;
    return this.best(fighter.allies.members, line.aimed === Aimed.NamedAlly ? named : need, fighter, line.ally);
  }

  /** The enemy of the one whose turn it is. */
  enemy(fighter: Fighter, aimed: Aimed): Fighter {
    return fighter.onlyEnemy ?? this.settle(fighter, aimed);
  }

  nearest(fighter: Fighter): Fighter {
    const { arena } = this;
    const distance = arena.distances.least(fighter);
    return arena.distances.enemyAt(fighter, distance, arena.lot(arena.distances.count(fighter, distance)));
  }

  /** The one with the highest score among those who are still in the fight. */
  best(among: readonly Fighter[], score: Score, chooser: Fighter, entry = -1): Fighter | undefined {
    let most = UNWANTED;
    let ties = 0;
    for (let seat = 0; seat < among.length; seat++) {
      const candidate = among[seat];
      const value = candidate.fighting ? score(candidate, chooser, entry) : UNWANTED;
      if (value < most || value === UNWANTED) continue;
      if (value > most) ties = 0;
      most = value;
      this.tied[ties++] = candidate;
    }
    return ties === 0 ? undefined : this.tied[this.arena.lot(ties)];
  }

  private settle(fighter: Fighter, aimed: Aimed): Fighter {
    const known = this.settled[aimed];
    if (known?.fighting) return known;
    const target = this.pick(fighter, aimed);
    this.settled[aimed] = target;
    this.anySettled = true;
    return target;
  }

  private pick(fighter: Fighter, aimed: Aimed): Fighter {
    const { enemies } = fighter;
    if (aimed === Aimed.Nearest) return this.nearest(fighter);
    if (aimed === Aimed.Random) return enemies.nth(enemies.inFight, 0, this.arena.lot(enemies.standing));
    return this.best(enemies.members, aimed === Aimed.Weakest ? weakness : strength, fighter) as Fighter;
  }
}
