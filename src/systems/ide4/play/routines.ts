/**
 * A duellist meets the same few situations over and over, and in most of them all that it does before the dice are
 * rolled is a foregone conclusion. So each situation is rehearsed once, by the ordinary rules in a spare arena, and from
 * then on the result is copied. No rule is written here, and a watched fight never comes here.
 */
import type { Chance } from "../../../chance/chance.js";
import { Counters } from "../../counters.js";
import type { Line } from "../compile/lines.js";
import type { Model } from "../compile/model.js";
import type { Profile } from "../compile/profile.js";
import { Action, Distance, Outcome } from "../terms.js";
import { Arena } from "./arena.js";
import { type Blow, strike, sufferCounter } from "./attack.js";
import { type Backlog, Columns } from "./backlog.js";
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
const MOST_SITUATIONS = 65_536;

/** The four yes-or-no parts of a situation. */
const enum Flag {
  Rushed = 1,
  Wounded = 2,
  WasExhausted = 4,
  EnemyHolds = 8,
  Span = 16,
}

/** What a turn counts and leaves behind, up to the roll of its attack if it has one. */
interface Routine {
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

/** Ammunition, morale and numbers would each multiply the situations. */
export function suitsRoutines({ profiles, sizes }: Model): boolean {
  const isSimple = ({ quivers, morale, tracksTarget }: Profile): boolean =>
    quivers.length === 0 && !morale && !tracksTarget;
  return sizes.every((size) => size === 1) && profiles.every(isSimple);
}

/** One duellist's routines. They outlast a fight, and serve every fight of its Game. */
export class Routines {
  readonly lineColumns = new Columns();
  readonly slotColumns = new Columns();
  /** Undefined until it is rehearsed, and null if the turn must be played in full. */
  private readonly known: (Routine | null | undefined)[];
  private readonly hands: number;
  private readonly staminas: number;
  private readonly series: number;
  private readonly dice = new NoDice();
  private readonly spare: Arena;

  constructor(model: Model, profile: Profile, { values, fired }: Counters) {
    this.hands = Math.max(...model.profiles.map(({ methods }) => methods.length));
    this.staminas = profile.maxStamina + 1;
    this.series = model.book.seriesMax + 1;
    const size = Flag.Span * this.hands ** 2 * (Distance.Far + 1) * this.staminas * this.series;
    this.known = new Array(size <= MOST_SITUATIONS ? size : 0).fill(undefined);
    this.spare = new Arena(model, this.dice, new Counters(values.length, fired.length), undefined);
  }

  /** Plays the fighter's turn if it is a routine one, and says whether it was. */
  follow(fighter: Fighter, enemy: Fighter, backlog: Backlog): boolean {
    const unusual = fighter.conditions | fighter.manoeuvre | fighter.defenceSeries | enemy.conditions | enemy.defence;
    if (unusual !== 0 || fighter.ambushing || fighter.tookCover || enemy.tookCover) return false;
    const situation = this.situationOf(fighter, enemy);
    if (situation >= this.known.length) return false;
    let routine = this.known[situation];
    if (routine === undefined) {
      routine = this.rehearse(fighter, enemy);
      this.known[situation] = routine;
    }
    if (routine === null) return false;
    backlog.add(routine.fired, routine.counted);
    fighter.defence = 0;
    fighter.stamina = routine.stamina;
    fighter.attackSeries = routine.attackSeries;
    fighter.holding = routine.holding;
    fighter.rushed = routine.rushed;
    fighter.wasExhausted = routine.wasExhausted;
    if (routine.blow === undefined) return true;
    strike(fighter, enemy, routine.blow);
    if (fighter.arena.counterer !== undefined) sufferCounter(fighter);
    return true;
  }

  private situationOf(fighter: Fighter, enemy: Fighter): number {
    const flags =
      (fighter.rushed ? Flag.Rushed : 0) +
      (fighter.heavyWound ? Flag.Wounded : 0) +
      (fighter.wasExhausted ? Flag.WasExhausted : 0) +
      (enemy.holding ? Flag.EnemyHolds : 0);
    const hands = (flags * this.hands + fighter.inHand.index) * this.hands + enemy.inHand.index;
    const place = hands * (Distance.Far + 1) + fighter.arena.distances.between(fighter, enemy);
    return (place * this.staminas + fighter.stamina) * this.series + fighter.attackSeries;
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
    spare.holdBack = ({ arm, line, odds, rerolls }) => {
      blow = { arm, line, odds, rerolls };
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
