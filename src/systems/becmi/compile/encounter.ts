import { type Dice, parseDice } from "../../../chance/dice.js";
import { valueAt } from "../../../diagnostics/data.js";
import { foldKeyword, unknownName } from "../../../diagnostics/names.js";
import { type Complain, listEntries } from "../../../kernel/contract.js";
import type { Scoreboard } from "../../../kernel/counts.js";
import { type PriorityList, readPriorityList } from "../../../kernel/priority-list.js";
import { type Rules, TRIGGERS } from "../data/rules.js";
import type { Creature } from "../play/creature.js";
import { CASTER, PRESETS } from "../presets.js";
import { Action, type BecmiSetup } from "../sheet.js";
import { vocabularyOf } from "../vocabulary.js";
import { ConditionBook } from "./conditions.js";
import { type Coverage, declareCoverage, declareEntry, type OwnSlots } from "./counts.js";
import { compileLaws, type Laws } from "./laws.js";
import { Aim, compileTactics, type Tactics } from "./orders.js";
import { compileProfile, magicOf, type Profile } from "./profile.js";
import { type Fault, Stats } from "./stats.js";

export interface Entry {
  readonly stats: Stats;
  readonly profile: Profile;
  readonly slots: OwnSlots;
  readonly list: PriorityList<Creature>;
  readonly tactics: Tactics;
  /** Whether a caster may shelter behind it. */
  readonly isEscort: boolean;
}

export interface Camp {
  readonly name: string;
  readonly entries: readonly Entry[];
  readonly size: number;
  /** How many of it a caster may shelter behind. */
  readonly escorts: number;
  /** The d6 roll on or under which it is surprised, where surprise is rolled. */
  readonly surprisedOn: number;
  readonly evades: boolean;
  /** Its morale triggers, as bits in the order of `TRIGGERS`. None if nobody in it checks. */
  readonly triggers: number;
}

/** A scenario with all worked out that can be. */
export interface Encounter {
  readonly rules: Rules;
  readonly laws: Laws;
  readonly book: ConditionBook;
  readonly coverage: Coverage;
  readonly entries: readonly Entry[];
  readonly camps: readonly [Camp, Camp];
  readonly distance: Dice;
  readonly frontage: number;
  /** Whether some side is too large for the frontage. */
  readonly narrow: boolean;
  readonly rollsSurprise: boolean;
  /** The side that the scenario says is surprised, or -1. */
  readonly surprised: number;
  /** All that the policies' conditions read. */
  readonly names: ReadonlySet<string>;
  readonly hasConditions: boolean;
  readonly hasWards: boolean;
  readonly heals: boolean;
  /** Whether the order in which a turn's attacks and spells are settled can matter, and so is drawn by lot. */
  readonly drawsOrder: boolean;
}

function sideNamed(setup: BecmiSetup, typed: string): number {
  const exact = setup.sides.findIndex(({ name }) => name === typed);
  return exact >= 0 ? exact : setup.sides.findIndex(({ name }) => foldKeyword(name) === foldKeyword(typed));
}

/** What the mechanics fall back on, for one who names no armour, weapon or saves. */
const INDISPENSABLE = [
  ["armour", "none"],
  ["weapons", "unarmed"],
  ["classes", "fighter"],
  ["classes", "normal_man"],
];

function checkRules(rules: Rules, complain: Complain): void {
  for (const path of INDISPENSABLE) {
    if (valueAt(rules, path) !== undefined) continue;
    complain(["rules", ...path], `${path.join(".")} can be changed but not removed: other rules fall back on it.`);
  }
}

function checkField(setup: BecmiSetup, complain: Complain): void {
  const { surprise, evade } = setup.field;
  const sides = setup.sides.map(({ name }) => name);
  if (!["none", "roll"].includes(foldKeyword(surprise)) && sideNamed(setup, surprise) < 0) {
    complain(["field", "surprise"], unknownName("surprise", surprise, ["none", "roll", ...sides]));
  }
  for (const [index, name] of evade.entries()) {
    if (sideNamed(setup, name) < 0) complain(["field", "evade", index], unknownName("side", name, sides));
  }
}

function headcount(entries: readonly Entry[]): number {
  return entries.reduce((total, { profile }) => total + profile.listed.count, 0);
}

function compileCamp(setup: BecmiSetup, all: readonly Entry[], side: 0 | 1): Camp {
  const { rules, field } = setup;
  const entries = all.filter(({ profile }) => profile.listed.side === side);
  const size = headcount(entries);
  const alertness = entries.flatMap(({ stats }) => stats.sheet.surprised_on ?? []);
  const stealth = all.flatMap(({ stats, profile }) =>
    profile.listed.side === side ? [] : (stats.sheet.surprises_on ?? []),
  );
  const ambushedOn = stealth.length > 0 ? Math.max(...stealth) : rules.surprise.chance_in_6;
  const triggers = entries.some(({ profile }) => profile.morale > 0) ? rules.morale[size > 1 ? "group" : "alone"] : [];
  return {
    name: setup.sides[side].name,
    entries,
    size,
    escorts: headcount(entries.filter(({ isEscort }) => isEscort)),
    surprisedOn: alertness.length > 0 ? Math.min(...alertness) : ambushedOn,
    evades: field.evade.some((name) => sideNamed(setup, name) === side),
    triggers: triggers.reduce((bits, trigger) => bits | (1 << TRIGGERS.indexOf(trigger)), 0),
  };
}

/** Whether a side's members always do the very same thing, so that it cannot matter which of them goes first. */
function actsAlike({ size, entries }: Camp): boolean {
  if (size === 1) return true;
  return (
    entries.length === 1 &&
    entries[0].tactics.orders.every(
      ({ action, condition, chance, aim }) =>
        (action === Action.Attack || action === Action.Advance || action === Action.Wait) &&
        !condition &&
        chance === undefined &&
        aim <= Aim.Random,
    )
  );
}

function compileEntries(setup: BecmiSetup, scoreboard: Scoreboard, complain: Complain): [Entry[], ConditionBook] {
  const { rules } = setup;
  const listing = listEntries(setup);
  const allStats = listing.map(({ sheet, path }) => {
    const fault: Fault = (key, message, ...inner) => {
      const inherited = sheet.from !== undefined && valueAt(sheet, [key]) === undefined;
      complain([...(inherited ? ["rules", "bestiary", foldKeyword(sheet.from)] : path), key, ...inner], message);
    };
    return new Stats(sheet, rules, fault);
  });
  const book = new ConditionBook(
    rules,
    allStats.map((stats) => stats.tags()),
    complain,
  );
  const profiles = allStats.map((stats, entry) =>
    compileProfile(listing[entry], setup.field.escape_path, { stats, book, complain }),
  );
  const vocabulary = vocabularyOf(rules, book, complain);
  const entries = profiles.map((profile, entry): Entry => {
    const stats = allStats[entry];
    const defaultPreset = profile.listed.sheet.policy === undefined ? stats.defaultPreset() : "";
    const list = readPriorityList(profile.listed, {
      presets: PRESETS,
      defaultPreset,
      vocabulary,
      entries: listing,
      complain,
    });
    const slots = declareEntry(scoreboard, entry);
    const tallies = { actions: slots.actions, firstFired: scoreboard.policy(entry, list.lines.length) };
    const tactics = compileTactics(profile, list.lines, tallies, rules, complain);
    return { stats, profile, slots, list, tactics, isEscort: list.preset !== CASTER };
  });
  return [entries, book];
}

/** A spell that many casters have is compiled for each, but its fault is told once. */
function once(complain: Complain): Complain {
  const told = new Set<string>();
  return (path, message, offset) => {
    const key = JSON.stringify([path, message]);
    if (!told.has(key)) complain(path, message, offset);
    told.add(key);
  };
}

export function compileEncounter(setup: BecmiSetup, scoreboard: Scoreboard, complain: Complain): Encounter {
  const { rules, field } = setup;
  checkRules(rules, complain);
  checkField(setup, complain);
  const [entries, book] = compileEntries(setup, scoreboard, once(complain));
  const camps = [compileCamp(setup, entries, 0), compileCamp(setup, entries, 1)] as const;
  const orders = entries.flatMap(({ tactics }) => tactics.orders);
  const largest = Math.max(camps[0].size, camps[1].size);
  const frontage = Math.min(field.frontage ?? largest, largest);
  const hasConditions = book.inPlay.length > 0;
  const heals =
    book.inPlay.some(({ rule }) => rule.regeneration) ||
    entries.some(({ profile }) => magicOf(profile).some(({ effects }) => effects.some(({ heal }) => heal)));
  const setsApart =
    hasConditions || heals || frontage < largest || orders.some(({ action }) => action === Action.Disarm);
  return {
    rules,
    laws: compileLaws(rules),
    book,
    coverage: declareCoverage(scoreboard),
    entries,
    camps,
    distance: parseDice(field.distance),
    frontage,
    narrow: frontage < largest,
    rollsSurprise: foldKeyword(field.surprise) === "roll",
    surprised: sideNamed(setup, field.surprise),
    names: new Set(orders.flatMap(({ condition }) => [...(condition?.names ?? [])])),
    hasConditions,
    hasWards: book.inPlay.some(({ rule }) => book.tagged(rule.wards_off ?? []).includes(true)),
    heals,
    drawsOrder: setsApart || !camps.every(actsAlike),
  };
}
