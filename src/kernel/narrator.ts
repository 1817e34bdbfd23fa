import type { Chance, GradeTable } from "../chance/chance.js";
import { type Dice, rollDice } from "../chance/dice.js";
import type { StepNote, Tracer } from "../language/runtime.js";
import type { Facts, Observer } from "./fight.js";

interface Named {
  readonly name: string;
}

interface Read {
  readonly name: string;
  readonly value: number;
  readonly faces: number[];
  /** Where it ends in the step's text. */
  readonly end: number;
}

interface OpenStep extends StepNote {
  readonly actor: Named;
  readonly read: Read[];
  readonly watched?: { readonly owner: Named; readonly before: number; now(): number };
  result?: { readonly value: unknown };
  /** The game rolled for it, as for a check or a save, and told of that itself. */
  hasRoll?: boolean;
  isTold: boolean;
}

const MOST_FACES = 30;

function shown(value: unknown): string {
  return String(Number(Number(value).toFixed(4)));
}

function spelledValue({ value, faces }: Read): string {
  if (faces.length === 0 || (faces.length === 1 && faces[0] === value)) return shown(value);
  return `${faces.slice(0, MOST_FACES).join(", ")}${faces.length > MOST_FACES ? ", …" : ""} = ${shown(value)}`;
}

/** A step with each value after its name, and what it came to: `damage = 2d6[1, 4 = 5] + might[2] = 7`. */
function spelledOut({ lead, text, read, gives, result }: OpenStep): string {
  const filled = read
    .toSorted((a, b) => b.end - a.end)
    .reduce((all, one) => `${all.slice(0, one.end)}[${spelledValue(one)}]${all.slice(one.end)}`, text);
  const answer = { truth: `: ${result?.value ? "yes" : "no"}`, number: ` = ${shown(result?.value)}` };
  const step = filled
    .trim()
    .replace(/^let\s+/i, "")
    .replace(/\s+/g, " ");
  return `${lead ? `${lead} ` : ""}${step}${gives ? answer[gives] : ""}`;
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
  /** The names that have their values from dice, in this action. A step that reads one says how the roll turned out. */
  private readonly rolled = new Set<string>();
  /** Whom each open `each` has come to. That is told only if something happens there. */
  private readonly eaches: { readonly actor: Named; readonly rule: string; readonly target: Named; isTold: boolean }[] =
    [];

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
    this.catchUp();
    if (this.steps.length === 0) this.rolled.clear();
    [this.subject, this.isUnderHeadline] = [actor, hasDetails];
    this.observer({ type, actor: actor?.name, text, detail: false, facts });
  }

  detail(type: string, actor: Named | undefined, text: string, facts: Facts = {}): void {
    const step = this.steps.at(-1);
    if (step && !step.result) step.hasRoll = true;
    this.catchUp();
    this.observer({ type, actor: actor?.name, text, detail: this.isUnderHeadline, facts });
  }

  /** What follows is nobody's action: the start or end of a turn. */
  pause(): void {
    [this.subject, this.isUnderHeadline] = [undefined, false];
    if (this.steps.length > 0) return;
    this.faces.length = 0;
    this.rolled.clear();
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

  /** Tells of a formula that is no step, such as initiative. `work` works it out, and its value is handed back. */
  formula(actor: Named, rule: string, text: string, work: () => number): number {
    const step: OpenStep = { rule, text, actor, read: [], isTold: true };
    this.steps.push(step);
    const total = this.result(work());
    this.steps.pop();
    const rolls = step.read.flatMap(({ faces }) => faces);
    const sum = step.read.some(({ name }) => name === text.trim()) ? "" : ` = ${shown(total)}`;
    this.detail(rule, actor, `${actor.name}: ${spelledOut(step)}${sum}`, { rolls, total });
    return total;
  }

  beginStep(actor: Named, note: StepNote, owner = actor, now?: () => number): void {
    this.tellStep();
    this.steps.push({ ...note, actor, read: [], watched: now && { owner, now, before: now() }, isTold: false });
  }

  mark(): number {
    return this.faces.length;
  }

  read<T extends number | boolean>(name: string, end: number, mark: number, value: T): T {
    const faces = this.faces.splice(mark);
    const { read = [] } = this.steps.at(-1) ?? {};
    const isKnown = faces.length === 0 && read.some((other) => other.name === name && other.value === Number(value));
    if (!isKnown) read.push({ name, value: Number(value), faces, end });
    return value;
  }

  readFace(name: string, end: number, answer: boolean): boolean {
    const { face } = this.chance;
    this.steps.at(-1)?.read.push({ name, value: face, faces: [face], end });
    return answer;
  }

  result<T>(value: T): T {
    this.steps[this.steps.length - 1].result = { value };
    return value;
  }

  /** A step is worth a line if it changed something, or if dice had a part in it. */
  endStep<T>(value: T, changed: boolean): T {
    const { read, name, builds, hasRoll } = this.steps[this.steps.length - 1];
    const hasRolled = hasRoll || read.some((one) => one.faces.length > 0 || this.rolled.has(one.name));
    if (changed || hasRolled) this.tellStep();
    if (name !== undefined && hasRolled) this.rolled.add(name);
    else if (name !== undefined && !builds) this.rolled.delete(name);
    this.steps.pop();
    return value;
  }

  beginEach(actor: Named, rule: string, target: Named): void {
    this.eaches.push({ actor, rule, target, isTold: false });
  }

  endEach(): void {
    this.eaches.pop();
  }

  private ruleOf(actor: Named, rule: string): string {
    return actor === this.subject && this.isUnderHeadline ? rule : `${actor.name}'s ${rule}`;
  }

  /** Tells what has led to the next line. */
  private catchUp(): void {
    for (const each of this.eaches.filter(({ isTold }) => !isTold)) {
      const { actor, rule, target } = each;
      const text = `${this.ruleOf(actor, rule)} reaches ${target.name}`;
      each.isTold = true;
      this.observer({
        type: "each",
        actor: actor.name,
        text,
        detail: this.isUnderHeadline,
        facts: { rule, target: target.name },
      });
    }
    this.tellStep();
  }

  /** A step's line comes before those of whatever it leads to. */
  private tellStep(): void {
    const step = this.steps.at(-1);
    if (!step?.result || step.isTold) return;
    step.isTold = true;
    const { actor, rule, lead, text, name, builds, watched, result } = step;
    const { owner = actor, before = Number.NaN } = watched ?? {};
    const after = watched?.now() ?? Number.NaN;
    const change = Math.abs(after - before) > 0 ? { name, before, after } : undefined;
    // A plain `=` says what its own value becomes.
    const isNews = change && (builds || owner !== actor || after !== result.value);
    const changed = isNews ? ` (${owner === actor ? "" : `${owner.name}: `}${shown(before)} → ${shown(after)})` : "";
    this.detail("step", actor, `${this.ruleOf(actor, rule)}: ${spelledOut(step)}${changed}`, {
      rule,
      step: `${lead ?? ""} ${text}`.trim(),
      read: step.read.map(({ end: _, ...one }) => one),
      value: result.value === undefined ? null : Number(result.value),
      ...change,
    });
  }
}
