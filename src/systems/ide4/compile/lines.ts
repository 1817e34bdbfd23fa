import { type DataPath, valueAt } from "../../../diagnostics/data.js";
import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";
import type { EntrySlots, Slot } from "../../../kernel/counts.js";
import type { LineTarget, PolicyLine } from "../../../kernel/priority-list.js";
import { ENEMY_TARGETS } from "../../../kernel/sheet.js";
import { CHECK_NAMES } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import type { Entry, FullSheet, Options } from "../data/sheet.js";
import type { Fighter } from "../play/fighter.js";
import { ACTIONS, Action, type ActionName, ANY_METHOD, type Bonus, DEFENCES, has } from "../terms.js";
import type { Condition } from "./conditions.js";
import type { Arm, Check, Kit } from "./kit.js";
import { isSituational, openings } from "./openings.js";
import { bonusOf, type Rulebook } from "./rulebook.js";

/** The first four are in the order of `ENEMY_TARGETS`. */
export const enum Aimed {
  Nearest,
  Weakest,
  Strongest,
  Random,
  WeakestAlly,
  NamedAlly,
  Nobody,
}

export const SUBDUE = "subdue";
/** The aims that the chapter names, and the condition that each gives. */
export const AIMS: ReadonlyMap<string, string> = new Map([
  ["knock_down", "prone"],
  ["disarm", "disarmed"],
  ["grab", "held"],
]);

const UNTARGETED = ["hold", "rest", "recover", "escape", "take_cover", "surrender"];

const OPTION_TAKERS: Readonly<Record<keyof Options, readonly ActionName[]>> = {
  with: ["attack", "defend"],
  to: ["swap"],
  aim: ["attack"],
  bonus: ["manoeuvre", "help"],
  energy: ["attack", "defend", "close_in", "rush", "withdraw", "manoeuvre", "escape", "intimidate"],
};

/** One entry of a priority list, ready to be tried. */
export interface Line {
  readonly entry: Entry;
  /** Its `Counters.fire` index. Undefined for what a combatant does without its policy's say. */
  readonly fireIndex: number | undefined;
  readonly action: Action;
  readonly slot: Slot;
  readonly cost: number;
  readonly mustPay: boolean;
  /** The stamina without which it is never legal. */
  readonly leastStamina: number;
  readonly openings: readonly number[];
  readonly situational: boolean;
  readonly opensAttack: boolean;
  readonly clearsAttackSeries: boolean;
  readonly clearsDefenceSeries: boolean;
  readonly test: ((self: Fighter, target: Fighter) => boolean) | undefined;
  /** What its condition reads. */
  readonly reads: ReadonlySet<string>;
  readonly chance: number | undefined;
  readonly aimed: Aimed;
  readonly ownTarget: boolean;
  /** The entry that `Aimed.NamedAlly` means. */
  readonly ally: number;
  /** What `with` or `to` names. */
  readonly arm: Arm | undefined;
  readonly anyMethod: boolean;
  /** The check of a defence. */
  readonly defence: Check | undefined;
  readonly holds: boolean;
  readonly subdues: boolean;
  readonly inflicts: Condition | undefined;
  readonly needsClinch: boolean;
  readonly bonus: Bonus;
  readonly energy: number;
}

export interface LineContext {
  readonly sheet: FullSheet;
  readonly rules: Rules;
  readonly book: Rulebook;
  readonly kit: Kit;
  readonly methods: readonly (readonly Arm[])[];
  readonly slots: EntrySlots;
  readonly complain: Complain;
}

/** Our three ways to defend, and any check that the designer has added. */
export function defencesOf(rules: Rules): string[] {
  return [...DEFENCES, ...Object.keys(rules.checks).filter((name) => !CHECK_NAMES.some((ours) => ours === name))];
}

function readDefence({ with: name = DEFENCES[0] }: Entry, path: DataPath, context: LineContext): Check {
  const known = defencesOf(context.rules);
  if (known.includes(name)) return context.kit.check(name);
  context.complain([...path, "with"], unknownName("defence", name, known));
  return context.kit.check(DEFENCES[0]);
}

function readArm(entry: Entry, path: DataPath, { book, kit }: LineContext): Arm | undefined {
  const key = entry.do === "swap" ? "to" : "with";
  const name = entry.do === "defend" ? undefined : entry[key];
  const words = key === "with" ? [ANY_METHOD] : [];
  if (name === undefined || words.includes(name)) return undefined;
  const weapon = book.weapons.find(name, [...path, key], words);
  return weapon && kit.arm(weapon);
}

function readAim({ aim }: Entry, path: DataPath, { book, complain }: LineContext): Condition | undefined {
  if (aim === undefined || aim === SUBDUE) return undefined;
  const name = AIMS.get(aim) ?? aim;
  if (book.conditions.has(name)) return book.conditions.builtIn(name);
  complain([...path, "aim"], unknownName("aim", aim, [SUBDUE, ...AIMS.keys(), ...book.conditions.names]));
  return undefined;
}

function readAimed(entry: Entry, target: LineTarget | undefined, path: DataPath, context: LineContext): Aimed {
  const enemy = (word: unknown): number => (ENEMY_TARGETS as readonly unknown[]).indexOf(word);
  if (entry.do === "help") {
    if (target === "self" || enemy(target) >= 0) {
      context.complain([...path, "target"], "help goes to another on its own side: weakest_ally, or an ally's name.");
    }
    return typeof target === "number" ? Aimed.NamedAlly : Aimed.WeakestAlly;
  }
  if (target !== undefined && enemy(target) < 0) {
    context.complain([...path, "target"], `${entry.do} takes an enemy as its target: ${ENEMY_TARGETS.join(", ")}.`);
  }
  // With no enemy to pick, no lot is drawn, which spares the exact solver its branches.
  if (entry.when === undefined && UNTARGETED.includes(entry.do)) return Aimed.Nobody;
  return Math.max(Aimed.Nearest, enemy(target ?? context.sheet.target));
}

function refuseStrayOptions(entry: Entry, path: DataPath, complain: Complain): void {
  for (const [option, takers] of Object.entries(OPTION_TAKERS)) {
    if (entry[option] === undefined || takers.includes(entry.do as ActionName)) continue;
    complain([...path, option], `\`${option}\` means nothing for ${entry.do}. It goes with ${takers.join(", ")}.`);
  }
}

export function compileLine(line: PolicyLine<Fighter>, fireIndex: number | undefined, context: LineContext): Line {
  const { rules, book } = context;
  const { path, condition, target } = line;
  const entry = line.entry as Entry;
  const action: Action = ACTIONS.indexOf(entry.do as ActionName);
  refuseStrayOptions(entry, path, context.complain);
  const defence = action === Action.Defend ? readDefence(entry, path, context) : undefined;
  const inflicts = readAim(entry, path, context);
  const ownCost = defence && rules.checks[defence.name].cost;
  const cost = ownCost ?? (valueAt(rules.stamina.cost, [defence?.name ?? entry.do]) as number | undefined) ?? 0;
  const intent = {
    action,
    arm: readArm(entry, path, context),
    anyMethod: entry.with === ANY_METHOD,
    needsClinch: entry.aim === "grab" || inflicts?.needsClinch === true,
    mustPay: has(book.mustPay, action),
  };
  const cheapest = action === Action.Withdraw ? Math.min(cost, book.pressureCost) : cost;
  return {
    entry,
    fireIndex,
    action,
    slot: context.slots.actions[action],
    cost,
    mustPay: intent.mustPay,
    leastStamina: intent.mustPay ? cheapest : 0,
    openings: openings(intent, context.methods, context.sheet.shield),
    situational: isSituational(intent, context.methods, book.surroundedPins),
    opensAttack: fireIndex !== undefined && has(book.attackAfter, action),
    clearsAttackSeries: has(book.clearsAttackSeries, action),
    clearsDefenceSeries: has(book.clearsDefenceSeries, action),
    test: condition?.test,
    reads: condition?.names ?? new Set(),
    chance: entry.chance,
    aimed: readAimed(entry, target, path, context),
    ownTarget: target !== undefined,
    ally: typeof target === "number" ? target : -1,
    arm: intent.arm,
    anyMethod: intent.anyMethod,
    defence,
    holds: defence?.name === "stance" && rules.defence.stance_holds,
    subdues: entry.aim === SUBDUE,
    inflicts,
    needsClinch: intent.needsClinch,
    bonus: bonusOf(entry.bonus ?? rules.advantage[action === Action.Help ? "help" : "manoeuvre"]),
    energy: entry.energy ?? 0,
  };
}

/** Something that a combatant does without its policy's say. */
export function unlistedLine(entry: Entry, context: LineContext): Line {
  return compileLine({ entry, path: [], target: entry.target as LineTarget }, undefined, context);
}
