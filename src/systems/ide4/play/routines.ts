/**
 * A duellist meets the same few situations over and over, and in most of them all that it does before the dice are
 * rolled is a foregone conclusion. So each situation is rehearsed once, by the ordinary rules in a spare arena, and from
 * then on the result is copied. No rule is written here, and a watched fight never comes here.
 */
import type { Chance } from "../../../chance/chance.js";
import { Counters } from "../../../kernel/counts.js";
import type { Line } from "../compile/lines.js";
import type { Model } from "../compile/model.js";
import type { Profile } from "../compile/profile.js";
import { Action, type Distance, Outcome } from "../terms.js";
import { Arena } from "./arena.js";
import type { Blow } from "./attack.js";
import { Columns } from "./backlog.js";
import { applyConditions } from "./conditions.js";
import type { Fighter } from "./fighter.js";
import { isLegal } from "./legality.js";
import { playTurn } from "./turn.js";

/** The names in a condition whose values follow from a situation, as `situationOf` numbers it. */
const OF_BOTH = ["weapon", "ranged", "distance", "can_attack", "too_far", "too_close", "holding", "shield"];
const SETTLED = new Set([
  ...OF_BOTH.flatMap((name) => [name, `target.${name}`]),
  ...["stamina", "max_stamina", "rest_helps", "attack_series", "defence_series", "rushed", "heavy_wound", "cover"],
  ...["difficulty", "hit_chance", "rush_reaches", "way_out"],
]);
const ROUTINE_ACTIONS = [Action.Attack, Action.Hold, Action.Rest];

/** A situation is a number. Stamina is its lowest bits, and these say where each other part starts. */
const enum Shift {
  Series = 4,
  Distance = 6,
  Rushed = 8,
  Wounded = 9,
  WasExhausted = 10,
  EnemyHolds = 11,
  EnemyHand = 12,
  Hand = 14,
}

/** What a turn counts and leaves behind, up to the roll of its attack if it has one. */
export interface Routine {
  /** Packed for a `Backlog`. */
  readonly fired: number;
  readonly counted: number;
  readonly stamina: number;
  readonly attackSeries: number;
  readonly holding: boolean;
  readonly rushed: boolean;
  readonly wasExhausted: boolean;
  readonly blow: Blow | undefined;
}

/** Notes that a rehearsal came to something that is left to chance. */
class NoDice implements Chance {
  readonly face = 0;
  asked = false;

  die(): number {
    this.asked = true;
    return 1;
  }

  sum(): number {
    return this.die();
  }

  grade(): number {
    this.asked = true;
    return Outcome.Partial;
  }

  reaches(): boolean {
    return this.flip();
  }

  flip(): boolean {
    this.asked = true;
    return true;
  }
}

function isSettled({ reads }: Line): boolean {
  return [...reads].every((name) => SETTLED.has(name) || name.startsWith("rules."));
}

/** Whether a rehearsed turn took only routine actions, and tried no condition that its situation leaves open. */
function isForegone(fighter: Fighter, enemy: Fighter, { fired, values }: Counters): boolean {
  const { lines, rest } = fighter.profile;
  const taken = lines.filter(({ fireIndex }) => fired[fireIndex as number] > 0);
  const fellBack = values[rest.slot] > 0 && !taken.some(({ action }) => action === Action.Rest);
  const tried = fellBack ? lines : lines.slice(0, lines.findLastIndex((line) => taken.includes(line)) + 1);
  const distance = fighter.arena.distances.between(fighter, enemy);
  return (
    taken.every(({ action }) => ROUTINE_ACTIONS.includes(action)) &&
    tried.every((line) => isSettled(line) || !isLegal(fighter, line, enemy, distance, fighter.stamina))
  );
}

/** Only a duel whose situations fit their bits. Ammunition and morale would each multiply them. */
export function suitsRoutines({ profiles, sizes, book, stage }: Model): boolean {
  const fits = ({ quivers, morale, tracksTarget, maxStamina, methods }: Profile): boolean =>
    quivers.length === 0 &&
    !morale &&
    !tracksTarget &&
    maxStamina < 1 << Shift.Series &&
    book.seriesMax < 1 << (Shift.Distance - Shift.Series) &&
    methods.length <= 1 << (Shift.Hand - Shift.EnemyHand);
  return !stage.quick && sizes.every((size) => size === 1) && profiles.every(fits);
}

/** One duellist's routines. They outlast a fight, and serve every fight of its Game. */
export class Routines {
  readonly lineColumns = new Columns();
  readonly slotColumns = new Columns();
  /** Undefined until it is rehearsed, and null if the turn must be played in full. */
  private readonly known: (Routine | null | undefined)[] = new Array(1 << Shift.EnemyHand).fill(undefined);
  private readonly dice = new NoDice();
  private readonly spare: Arena;

  constructor(model: Model, { touched, fired }: Counters) {
    this.spare = new Arena(model, this.dice, new Counters(touched.length, fired.length), undefined);
  }

  /** Null if the turn must be played in full. */
  find(fighter: Fighter, enemy: Fighter, distance: Distance): Routine | null {
    const unusual = fighter.conditions | fighter.manoeuvre | fighter.defenceSeries | enemy.conditions | enemy.defence;
    if (unusual !== 0 || fighter.ambushing || fighter.tookCover || enemy.tookCover) return null;
    const situation = this.situationOf(fighter, enemy, distance);
    // Most duels never change weapons, and so never need the rest of the table.
    while (situation >= this.known.length) this.known.push(undefined);
    const routine = this.known[situation];
    if (routine !== undefined) return routine;
    this.known[situation] = this.rehearse(fighter, enemy);
    return this.known[situation];
  }

  private situationOf(fighter: Fighter, enemy: Fighter, distance: Distance): number {
    return (
      (fighter.rushed === true ? 1 << Shift.Rushed : 0) |
      (fighter.heavyWound ? 1 << Shift.Wounded : 0) |
      (fighter.wasExhausted === true ? 1 << Shift.WasExhausted : 0) |
      (enemy.holding === true ? 1 << Shift.EnemyHolds : 0) |
      (enemy.inHand.index << Shift.EnemyHand) |
      (fighter.inHand.index << Shift.Hand) |
      (distance << Shift.Distance) |
      (fighter.attackSeries << Shift.Series) |
      fighter.stamina
    );
  }

  /** The fighter's double in the spare arena, put in the same situation. */
  private doubleOf(fighter: Fighter, enemy: Fighter): Fighter {
    const { spare } = this;
    spare.reset();
    for (const original of [fighter, enemy]) {
      const { drawn, hp, stamina, attackSeries, holding, rushed, wasExhausted } = original;
      const double = spare.fighters[original.index];
      applyConditions(Object.assign(double, { drawn, hp, stamina, attackSeries, holding, rushed, wasExhausted }));
    }
    spare.distances.set(spare.fighters[0], spare.fighters[1], fighter.arena.distances.between(fighter, enemy));
    return spare.fighters[fighter.index];
  }

  private rehearse(fighter: Fighter, enemy: Fighter): Routine | null {
    const { spare, dice } = this;
    const double = this.doubleOf(fighter, enemy);
    let blow: Blow | undefined;
    spare.holdBack = ({ arm, line, odds, rerolls, bare }) => {
      blow = { arm, line, odds, rerolls, bare };
    };
    spare.counters.clear();
    spare.counters.fired.fill(0);
    dice.asked = false;
    playTurn(double);

    if (dice.asked || !isForegone(fighter, enemy, spare.counters)) return null;
    const [fired, counted] = [
      this.lineColumns.pack(spare.counters.fired),
      this.slotColumns.pack(spare.counters.values),
    ];
    if (fired === undefined || counted === undefined) return null;
    const { stamina, attackSeries, holding, rushed, wasExhausted } = double;
    return { fired, counted, stamina, attackSeries, holding, rushed, wasExhausted, blow };
  }
}
