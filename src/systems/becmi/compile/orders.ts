import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";
import type { Slot } from "../../../kernel/counts.js";
import type { LineTarget, PolicyLine } from "../../../kernel/priority-list.js";
import type { Condition } from "../../../language/compile.js";
import { named } from "../data/common.js";
import type { Rules } from "../data/rules.js";
import type { Creature } from "../play/creature.js";
import { ACTIONS, Action, type EntryOptions } from "../sheet.js";
import type { Arm } from "./arms.js";
import { REACH } from "./laws.js";
import type { Profile, Talent } from "./profile.js";

/** How a target is picked. The ways to pick an enemy come first. */
export const enum Aim {
  Nearest,
  Random,
  Weakest,
  Strongest,
  Self,
  WeakestAlly,
  Named,
}

/** One thing that a combatant may do. A policy entry that leaves the weapon or spell open gives one for each. */
export interface Order {
  readonly action: Action;
  /** Its entry's place in the priority list, and index for `Counters.fire`. Both are -1 if no entry asks for it. */
  readonly line: number;
  readonly fired: number;
  readonly slot: Slot;
  readonly condition: Condition<Creature> | undefined;
  readonly chance: number | undefined;
  readonly aim: Aim;
  /** The entry that `Aim.Named` means. */
  readonly ally: number;
  /** Whether the target is picked with the action. Where it is a plain lot it can wait for the blow. */
  readonly picksEarly: boolean;
  /** Whether it is a spell or power whose condition asks who stands in the area. */
  readonly watchesArea: boolean;
  readonly arm: Arm | undefined;
  readonly talent: Talent | undefined;
  readonly keepsWeapon: boolean;
  readonly stopAt: number;
}

/** One entry's priority list, ready to play. */
export interface Tactics {
  readonly orders: readonly Order[];
  readonly wait: Order;
  /** What it does once its morale has broken. */
  readonly rout: Order;
  /** By line: why it can never be taken. */
  readonly obstacles: readonly (string | undefined)[];
}

/** Where an entry's actions and policy lines are counted. */
interface Tallies {
  readonly actions: readonly Slot[];
  readonly firstFired: number;
}

type Means = Partial<Pick<Order, "arm" | "talent">>;

const AIMS = {
  nearest: Aim.Nearest,
  random: Aim.Random,
  weakest: Aim.Weakest,
  strongest: Aim.Strongest,
  self: Aim.Self,
  weakest_ally: Aim.WeakestAlly,
};

const OPTION_ACTIONS: Readonly<Record<keyof EntryOptions, readonly string[]>> = {
  with: ["attack", "smash", "disarm", "shoot", "set_spear"],
  keep_weapon: ["shoot"],
  spell: ["cast"],
  power: ["use"],
  kind: ["cast", "use"],
  stop_at: ["advance"],
};

const ABOUT_TARGET = /^(?:target\.|distance$|hit_chance$|(?:enemies|allies)_in_area$)/;

function isFriendly(target: LineTarget): boolean {
  return typeof target === "number" || AIMS[target] >= Aim.Self;
}

function checkLine({ entry, path, target }: PolicyLine<Creature>, rules: Rules, complain: Complain): void {
  for (const [option, actions] of Object.entries(OPTION_ACTIONS)) {
    if (entry[option] === undefined || actions.includes(entry.do)) continue;
    complain([...path, option], `"${option}" goes with ${actions.join(" or ")}, not with ${entry.do}.`);
  }
  const look = <T>(option: keyof EntryOptions, noun: string, items: Readonly<Record<string, T>>): T | undefined => {
    const name = entry[option];
    if (typeof name !== "string") return undefined;
    const item = named(items, name);
    if (item === undefined) complain([...path, option], unknownName(noun, name, Object.keys(items)));
    return item;
  };
  look("with", "weapon", rules.weapons);
  const magic = look("spell", "spell", rules.spellbook) ?? look("power", "power", rules.powers);
  if (target === undefined || (!magic && OPTION_ACTIONS.kind.includes(entry.do))) return;
  const aim = magic?.aim ?? "enemy";
  if (aim === "self" ? target === "self" : isFriendly(target) === (aim === "ally")) return;
  const choices = {
    enemy: "an enemy: nearest, weakest, strongest or random",
    ally: "an ally: self, weakest_ally or an ally's name",
    self: "its caster: self",
  };
  complain([...path, "target"], `${entry.spell ?? entry.power ?? entry.do} is aimed at ${choices[aim]}.`);
}

function armsFor(arms: readonly Arm[], wanted: string | undefined, lack: string): Means[] | string {
  const fit = arms.filter(({ name, stock }) => stock > 0 && (wanted ?? name) === name);
  return fit.length > 0 ? fit.map((arm) => ({ arm })) : `It has no ${wanted ?? "weapon"} ${lack}.`;
}

function talentsFor(
  talents: readonly Talent[],
  noun: string,
  options: EntryOptions,
  target?: LineTarget,
): Means[] | string {
  const wanted = options.spell ?? options.power;
  const fit = talents.filter(
    ({ magic }) =>
      (wanted ?? magic.name) === magic.name &&
      (options.kind ?? magic.purpose) === magic.purpose &&
      (target === undefined || isFriendly(target) === (magic.aim !== "enemy")),
  );
  return fit.length > 0 ? fit.map((talent) => ({ talent })) : `Its sheet lists no ${wanted ?? `such ${noun}`}.`;
}

/** Each way in which a combatant could take an action, or why it never can. */
export function meansFor(
  profile: Profile,
  action: Action,
  options: EntryOptions,
  target?: LineTarget,
): Means[] | string {
  const { arms } = profile;
  if ((action === Action.Smash || action === Action.Disarm || action === Action.Parry) && !profile.hasFighterOptions) {
    return "Only a high-level fighter or demihuman has that option, and only under attack.fighter_options.";
  }
  switch (action) {
    case Action.Attack:
    case Action.Smash:
    case Action.Disarm: {
      const fit = armsFor(
        arms.filter(({ blows }) => blows.length > 0),
        options.with,
        "to fight with in melee",
      );
      return options.with === undefined && typeof fit !== "string" ? [{}] : fit;
    }
    case Action.Shoot:
      return armsFor(
        arms.filter(({ missile }) => missile),
        options.with,
        "to shoot or throw",
      );
    case Action.SetSpear:
      if (!profile.setsSpear) return "Its class cannot set a spear.";
      return armsFor(
        arms.filter(({ sets }) => sets),
        options.with,
        "that can be set against a charge",
      );
    case Action.Cast:
      return talentsFor(profile.spells, "spell", options, target);
    case Action.Use:
      return talentsFor(profile.powers, "power", options, target);
    case Action.Flee:
      return profile.canFlee ? [{}] : "It has no escape path, or cannot move.";
    case Action.Advance:
    case Action.Withdraw:
    case Action.Retreat:
      return profile.speed > 0 ? [{}] : "Its speed is 0.";
    default:
      return [{}];
  }
}

function aimOf(profile: Profile, talent: Talent | undefined, target: LineTarget | undefined): Aim {
  if (talent?.magic.aim === "self") return Aim.Self;
  if (target !== undefined) return typeof target === "number" ? Aim.Named : AIMS[target];
  if (talent?.magic.aim === "ally") return talent.magic.area > 0 ? Aim.Self : Aim.WeakestAlly;
  return AIMS[(profile.listed.sheet.target ?? "nearest") as keyof typeof AIMS];
}

function makeOrder(
  profile: Profile,
  tallies: Tallies,
  action: Action,
  means: Means = {},
  source?: PolicyLine<Creature>,
  line = -1,
): Order {
  const options = (source?.entry ?? {}) as EntryOptions;
  const aim = aimOf(profile, means.talent, source?.target);
  const names = [...(source?.condition?.names ?? [])];
  const asksAboutTarget = names.some((name) => ABOUT_TARGET.test(name));
  return {
    action,
    line,
    fired: source ? tallies.firstFired + line : -1,
    slot: tallies.actions[action],
    condition: source?.condition,
    chance: source?.entry.chance,
    aim,
    ally: typeof source?.target === "number" ? source.target : -1,
    picksEarly: asksAboutTarget || (action <= Action.Use && (action > Action.Smash || aim > Aim.Random)),
    watchesArea: means.talent !== undefined && names.some((name) => name.endsWith("_in_area")),
    arm: means.arm,
    talent: means.talent,
    keepsWeapon: options.keep_weapon ?? false,
    stopAt: Math.max(REACH, options.stop_at ?? 0),
  };
}

/** Entries that the combatant could never take are left out, so that a preset costs only what is used of it. */
export function compileTactics(
  profile: Profile,
  lines: readonly PolicyLine<Creature>[],
  tallies: Tallies,
  rules: Rules,
  complain: Complain,
): Tactics {
  const orders: Order[] = [];
  const obstacles = lines.map((source, line) => {
    checkLine(source, rules, complain);
    const action: Action = ACTIONS.indexOf(source.entry.do as (typeof ACTIONS)[number]);
    const found = meansFor(profile, action, source.entry as EntryOptions, source.target);
    if (typeof found === "string") return found;
    orders.push(...found.map((means) => makeOrder(profile, tallies, action, means, source, line)));
    return undefined;
  });
  const rout = makeOrder(profile, tallies, profile.canFlee ? Action.Flee : Action.Surrender);
  return { orders, wait: makeOrder(profile, tallies, Action.Wait), rout, obstacles };
}
