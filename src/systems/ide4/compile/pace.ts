/** When to rest and when to manoeuvre, so as to deal the most damage in the turns that are left. */

import { oncePer } from "../../../diagnostics/reuse.js";
import { Difficulty, has, Outcome } from "../terms.js";
import { clampDifficulty, type Odds } from "./odds.js";
import type { Rulebook } from "./rulebook.js";

export const enum Move {
  Attack,
  Manoeuvre,
  Rest,
  /** Which is best depends on the time that is left. */
  Depends,
}

/** A longer fight is paced as one of this many turns. Time is counted in half turns. */
export const MOST_TURNS = 12;
const ONE_TURN = 2;
const TIMES = ONE_TURN * MOST_TURNS + 1;

/** One combatant with one weapon, against one kind of enemy. */
interface Matchup {
  readonly book: Rulebook;
  readonly maxStamina: number;
  /** The attack's, by difficulty less one. */
  readonly odds: readonly Odds[];
  /** By outcome. */
  readonly damage: readonly number[];
}

/** What an attack has for and against it, apart from the series and stamina. */
interface Footing {
  readonly sum: number;
  readonly rerolls: number;
  /** The chance that a manoeuvre gains anything. */
  readonly gain: number;
}

/** The best move in each state, found by working back from the last turn. It leaves traits and the enemy's play out. */
export class Pace {
  /** The mean damage of a turn, over a long fight that starts fresh. */
  readonly rate: number;
  /** The mean damage of each outcome. */
  readonly damage: readonly number[];
  /** By time, stamina and series. Time 0 has the move that is best whatever the time, if there is one. */
  private readonly moves: Uint8Array;
  private readonly staminas: number;
  private readonly serieses: number;

  constructor({ book, maxStamina, odds, damage }: Matchup, { sum, rerolls, gain }: Footing) {
    const { stamina: rule, turn, advantage } = book.rules;
    this.damage = damage;
    this.staminas = maxStamina + 1;
    this.serieses = Math.min(book.seriesMax, Difficulty.Hardest) + 1;
    this.moves = new Uint8Array(TIMES * this.staminas * this.serieses);
    const values = new Float64Array(this.moves.length);
    const [plain, eased] = [false, true].map((isEased) =>
      Array.from({ length: this.serieses + book.exhaustedDifficulty }, (_, added) => {
        const isRerolled = isEased && advantage.manoeuvre === "reroll";
        const difficulty = clampDifficulty(sum + added - Number(isEased && !isRerolled));
        return odds[difficulty - Difficulty.Easiest].meanOf(damage, rerolls + Number(isRerolled));
      }),
    );
    // Nobody knows just when the fight will end, so a turn takes half a turn, one, or one and a half off the time left.
    const later = (time: number, stamina: number, series: number): number => {
      let total = 0;
      for (let left = Math.max(0, time - 3); left < time; left++) total += values[this.at(left, stamina, series)];
      return total / 3;
    };
    const attack = (time: number, stamina: number, series: number, chance: number): number => {
      if (stamina < rule.cost.attack && book.mustPay.includes("attack")) return -1;
      const added = series + (stamina === 0 ? book.exhaustedDifficulty : 0);
      const now = plain[added] + chance * (eased[added] - plain[added]);
      return now + later(time, Math.max(0, stamina - rule.cost.attack), series + book.seriesStep);
    };
    const mayManoeuvre = gain > 0 && turn.attack_after.includes("manoeuvre");
    for (let time = 1; time < TIMES; time++) {
      for (let stamina = 0; stamina <= maxStamina; stamina++) {
        for (let series = 0; series < this.serieses; series++) {
          const [rested, calmed] = [Math.min(maxStamina, stamina + book.rest), book.restClearsSeries ? 0 : series];
          const spare = stamina - rule.cost.manoeuvre;
          const worth = [
            attack(time, stamina, series, 0),
            mayManoeuvre && spare >= 0 ? attack(time, spare, series, gain) : -1,
            rested > stamina || calmed < series ? later(time, rested, calmed) : -1,
          ];
          const best = Math.max(0, ...worth);
          values[this.at(time, stamina, series)] = best;
          const [move, anyTime] = [Math.max(Move.Attack, worth.indexOf(best)), this.at(0, stamina, series)];
          this.moves[this.at(time, stamina, series)] = move;
          this.moves[anyTime] = time <= ONE_TURN || this.moves[anyTime] === move ? move : Move.Depends;
        }
      }
    }
    this.rate = values[this.at(TIMES - 1, maxStamina, 0)] / MOST_TURNS;
  }

  /** `turns` is at least 1, or 0 to spare working it out where it makes no difference. */
  best(turns: number, stamina: number, series: number): Move {
    return this.moves[this.at((ONE_TURN * turns + 0.5) | 0, stamina, series)];
  }

  private at(time: number, stamina: number, series: number): number {
    return (time * this.staminas + stamina) * this.serieses + Math.min(series, this.serieses - 1);
  }
}

const MOST_PACES = 500;
/** By the rules, and then by the attack's odds, which all with one rating share. */
const pacesUnder = oncePer((_: Rulebook["rules"]) => oncePer((_odds: readonly Odds[]) => new Map<string, Pace>()));

/** A crowd of separate entries, or the variants of a scenario, have only a few different ones. */
export function sharedPace(matchup: Matchup, footing: Footing): Pace {
  const { book, odds, maxStamina, damage } = matchup;
  const known = pacesUnder(book.rules)(odds);
  const key = [maxStamina, footing.sum, footing.rerolls, footing.gain, ...damage].join();
  const pace = known.get(key) ?? new Pace(matchup, footing);
  if (known.size >= MOST_PACES) known.clear();
  known.set(key, pace);
  return pace;
}

/** The chance of a success, less that of a miss which has a lens: such a lens is seldom kind. */
export function gainOf({ chances }: Odds, lensed: number): number {
  return chances.reduce(
    (gain, chance, outcome) => gain + (outcome >= Outcome.Success ? chance : has(lensed, outcome) ? -chance : 0),
    0,
  );
}
