/** The phrases of a replay. */
import type { Arm } from "../compile/kit.js";
import type { Line } from "../compile/lines.js";
import { clampDifficulty } from "../compile/odds.js";
import { Action, Bonus, DISTANCES, has, OUTCOMES, type Outcome } from "../terms.js";
import { coverOf } from "./difficulty.js";
import type { Fighter } from "./fighter.js";
import { distanceBetween } from "./reach.js";

/** One step in how a difficulty adds up. */
export interface Term {
  readonly cause: string;
  readonly amount: number;
}

export interface Roll {
  readonly face: number;
  readonly energy: number;
  readonly outcome: Outcome;
}

export function spaced(keyword: string): string {
  return keyword.replaceAll("_", " ");
}

export function signed(amount: number): string {
  return amount < 0 ? String(amount) : `+${amount}`;
}

/** `[3] +1 rush +1 series = [5]`, or just `[3]`. */
export function sumText(base: number, terms: readonly Term[]): string {
  if (terms.length === 0) return `[${base}]`;
  const sum = terms.reduce((total, { amount }) => total + amount, base);
  const clamped = clampDifficulty(sum);
  const steps = terms.map(({ cause, amount }) => `${signed(amount)} ${spaced(cause)}`).join(" ");
  return `[${base}] ${steps} = ${clamped === sum ? "" : `${sum}, kept to `}[${clamped}]`;
}

/** `rolls 12: failure; rerolls 80 + 7 energy: success`. */
export function rollsText(rolls: readonly Roll[]): string {
  const one = ({ face, energy, outcome }: Roll, index: number): string =>
    `${index > 0 ? "rerolls" : "rolls"} ${face}${energy > 0 ? ` + ${energy} energy` : ""}: ${OUTCOMES[outcome]}`;
  return rolls.map(one).join("; ");
}

export function bonusText(bonus: Bonus): string {
  return bonus === Bonus.Reroll ? "a reroll" : "-1 difficulty";
}

/** The actions whose target is worth naming. */
export function isTargeted(action: Action): boolean {
  return [Action.Attack, Action.CloseIn, Action.Rush, Action.Withdraw, Action.Help, Action.Intimidate].includes(action);
}

export function actionText(fighter: Fighter, line: Line, target: Fighter, arm: Arm): string {
  const { aim } = line.entry;
  switch (line.action) {
    case Action.Attack: {
      const where = DISTANCES[distanceBetween(fighter, target)];
      return `attacks ${target.name} (${spaced(arm.weapon.name)}, at ${where}${aim ? `, aim: ${spaced(aim)}` : ""})`;
    }
    case Action.Defend:
      return `defends (${spaced(line.defence?.name ?? "")})`;
    case Action.Hold:
      return "holds the distance";
    case Action.CloseIn:
      return `closes in on ${target.name}`;
    case Action.Rush:
      return `rushes ${target.name}`;
    case Action.Withdraw:
      return `withdraws from ${target.name}`;
    case Action.Manoeuvre:
      return "manoeuvres";
    case Action.Swap:
      return `draws the ${spaced(arm.weapon.name)}`;
    case Action.Rest:
      return "rests";
    case Action.Recover:
      return "recovers";
    case Action.Help:
      return `helps ${target.name}`;
    case Action.Escape:
      return "tries to escape";
    case Action.TakeCover:
      return "takes cover";
    case Action.Intimidate:
      return `tries to intimidate ${target.name}`;
    case Action.Surrender:
      return "surrenders";
  }
}

/** Words to show beside a fighter in a picture. */
export function notesOn(fighter: Fighter): string[] {
  if (!fighter.fighting) return [];
  const conditions = fighter.arena.book.conditions.all.filter(({ index }) => has(fighter.conditions, index));
  return [
    fighter.inHand.weapon.name,
    ...conditions.map(({ name }) => name),
    fighter.heavyWound && "heavy wound",
    fighter.holding && "holding",
    fighter.defence !== 0 && `defence ${signed(fighter.defence)}`,
    fighter.attackSeries > 0 && `series ${signed(fighter.attackSeries)}`,
    coverOf(fighter) > 0 && "in cover",
    fighter.broken && "broken",
  ].flatMap((note) => (note ? spaced(note) : []));
}
