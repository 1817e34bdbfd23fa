import type { Chance, GradeTable } from "../chance/chance.js";
import { type Dice, rollDice } from "../chance/dice.js";
import type { Tracer } from "../language/runtime.js";
import type { Facts, Observer } from "./fight.js";
import { spoken } from "./words.js";

interface Named {
  readonly name: string;
}

interface OpenStep {
  readonly actor: Named;
  readonly rule: string;
  readonly text: string;
  readonly read: { readonly name: string; readonly value: number; readonly faces: number[] }[];
  result?: { readonly value: unknown; readonly isTruth: boolean };
  isTold: boolean;
}

function shown(value: unknown, isTruth = false): string {
  return isTruth ? (value ? "yes" : "no") : String(Number(Number(value).toFixed(4)));
}

/** Tells an observer what happens. A fight has one only while it is watched, and it never changes the fight. */
export class Narrator implements Tracer<Named> {
  /** Whose choice the details that follow belong under. */
  subject: Named | undefined;
  /** The fight's own dice, with each face noted. */
  readonly chance: Chance;
  private isUnderHeadline = false;
  private account: { account?: string; roll?: number } = {};
  private readonly faces: number[] = [];
  private readonly steps: OpenStep[] = [];

  constructor(
    private readonly observer: Observer,
    dice: Chance,
  ) {
    const chance: Chance = {
      get face(): number {
        return dice.face;
      },
      die: (faces) => this.faces[this.faces.push(dice.die(faces)) - 1],
      sum: (rolled: Dice) => rollDice(rolled, chance),
      grade: (table: GradeTable) => dice.grade(table),
      reaches: (faces, least) => dice.reaches(faces, least),
      flip: (probability) => dice.flip(probability),
    };
    this.chance = chance;
  }

  headline(
    type: string,
    actor: Named | undefined,
    text: string,
    facts: Facts = {},
    hasDetails = actor !== undefined,
  ): void {
    this.tellStep();
    [this.subject, this.isUnderHeadline] = [actor, hasDetails];
    this.observer({ type, actor: actor?.name, text, detail: false, facts });
  }

  detail(type: string, actor: Named | undefined, text: string, facts: Facts = {}): void {
    this.tellStep();
    this.observer({ type, actor: actor?.name, text, detail: this.isUnderHeadline, facts });
  }

  /** What follows is nobody's action: the start or end of a turn. */
  pause(): void {
    [this.subject, this.isUnderHeadline] = [undefined, false];
    if (this.steps.length === 0) this.faces.length = 0;
  }

  /** How the next change of hp adds up, and the roll behind it, for the game's line about it. */
  giveAccount(account: string | undefined, roll?: number): void {
    this.account = { account, roll };
  }

  takeAccount(): { account?: string; roll?: number } {
    const { account } = this;
    this.account = {};
    return account;
  }

  /** Tells of a formula that is no step, with the dice that were rolled since `mark`. */
  roll(actor: Named, rule: string, text: string, mark: number, value: number): void {
    const faces = this.faces.splice(mark);
    const rolled = faces.length > 0 ? ` rolls ${faces.join(", ")}` : "";
    this.detail(rule, actor, `${actor.name}'s ${rule}: ${text}${rolled} for ${shown(value)}`, {
      rolls: faces,
      total: value,
    });
  }

  beginStep(actor: Named, rule: string, text: string): void {
    this.steps.push({ actor, rule, text, read: [], isTold: false });
  }

  mark(): number {
    return this.faces.length;
  }

  read<T extends number | boolean>(name: string, mark: number, value: T): T {
    const faces = this.faces.splice(mark);
    const { read = [] } = this.steps.at(-1) ?? {};
    if (faces.length > 0 || !read.some((other) => other.name === name))
      read.push({ name, value: Number(value), faces });
    return value;
  }

  result<T>(value: T, isTruth: boolean): T {
    this.steps[this.steps.length - 1].result = { value, isTruth };
    return value;
  }

  /** A step is worth a line if it changed something, or rolled dice. */
  endStep<T>(value: T, changed: boolean, name?: string, before?: number, after?: number): T {
    const hasRolled = this.steps.at(-1)?.read.some(({ faces }) => faces.length > 0);
    if (changed || hasRolled) this.tellStep(changed && name !== undefined ? { name, before, after } : undefined);
    this.steps.pop();
    return value;
  }

  /** A step's line comes before those of whatever it leads to. */
  private tellStep(change?: { name: string; before?: number; after?: number }): void {
    const step = this.steps.at(-1);
    if (!step?.result || step.isTold) return;
    step.isTold = true;
    const { actor, rule, text, read, result } = step;
    const parts = read.map(({ name, value, faces }) => {
      const isOneFace = faces.length === 1 && faces[0] === value;
      return faces.length === 0
        ? `${name} ${shown(value)}`
        : `${name} rolls ${faces.join(", ")}${isOneFace ? "" : ` for ${value}`}`;
    });
    const isPlain = result.value === undefined || (read.length === 1 && read[0].value === result.value);
    const sum =
      parts.length > 0 ? ` (${parts.join("; ")}${isPlain ? "" : `: ${shown(result.value, result.isTruth)}`})` : "";
    const changed = change ? `; ${change.name} ${shown(change.before)} → ${shown(change.after)}` : "";
    const value = result.value === undefined ? null : Number(result.value);
    this.detail("step", actor, `${actor.name}'s ${spoken(rule)}: ${text}${sum}${changed}`, {
      rule,
      step: text,
      read,
      value,
      ...change,
    });
  }
}
