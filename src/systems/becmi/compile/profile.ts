import type { DataPath } from "../../../diagnostics/data.js";
import { valueAt } from "../../../diagnostics/data.js";
import { foldKeyword } from "../../../diagnostics/names.js";
import type { Slot } from "../../../kernel/counts.js";
import type { Profile as KernelProfile } from "../../../kernel/model.js";
import type { Listed } from "../../../kernel/setup.js";
import { merge } from "../../../kernel/state.js";
import { when } from "../../../kernel/words.js";
import { SAVES } from "../data/common.js";
import { hitDiceOrder } from "../data/hit-dice.js";
import type { Sheet } from "../data/sheet.js";
import type { Defences } from "./defences.js";
import type { Magic, Owner } from "./magic.js";
import { compilePowers, compileSpells } from "./magic.js";
import type { Context, Rulebook } from "./rulebook.js";
import type { Stats } from "./stats.js";
import type { Weapon } from "./weapons.js";
import { compileWeapons } from "./weapons.js";

/** Where a combatant comes in the round, whatever the dice say. */
export const enum Bracket {
  Last,
  Rolled,
  First,
}

/** All that is fixed about one listed entry. Its members share it. */
export interface Profile extends KernelProfile {
  readonly listed: Listed<Sheet>;
  readonly stats: Stats;
  readonly book: Rulebook;
  /** At this hp or less it is dead, and not merely unconscious. */
  readonly deadAt: number;
  /** As `hitDiceOrder` gives them. */
  readonly hitDice: number;
  /** Only the first is there, unless levels can be drained. */
  readonly byLevelsLost: { readonly thac0: number; readonly saves: readonly number[] }[];
  /** That first one's. */
  readonly thac0: number;
  readonly ac: number;
  readonly shield: number;
  /** By attacking entry: how much better its AC is. */
  readonly dodges: readonly number[] | undefined;
  readonly cover: number;
  /** By saving throw: whether such damage is halved. */
  readonly halves: readonly boolean[];
  readonly wisdom: number;
  readonly strength: number;
  readonly dexterity: number;
  readonly dexterityModifier: number;
  readonly speed: number;
  readonly behind: number;
  readonly bracket: Bracket;
  readonly initiativeBonus: number;
  readonly hasSlowWeapon: boolean;
  /** 0 for one who never checks. */
  readonly morale: number;
  readonly hasFighterOptions: boolean;
  readonly tags: readonly number[];
  /** The first entry that is the same kind of monster. */
  readonly kin: number;
  readonly defences: Defences;
  /** The conditions that it cannot have, as bits, once all are known. */
  immuneTo: number;
  /** Its row of the turning table, or 0. */
  readonly turnedAs: number;
  readonly weapons: readonly Weapon[];
  readonly firstHeld: Weapon;
  /** Its favourite melee weapon, if it can be neither thrown nor knocked away in this fight. */
  sureWeapon: Weapon | undefined;
  readonly spells: readonly Magic[];
  readonly powers: readonly Magic[];
  /** What it starts with of each weapon, then of each spell, then of each power. */
  readonly stock: readonly number[];
  readonly died: Slot;
  readonly disabled: Slot;
  readonly spellsCast: Slot;
  readonly ammunitionUsed: Slot;
  readonly savesMade: Slot;
  readonly saveRate: { readonly tries: Slot; readonly successes: Slot };
}

const BRACKETS = { last: Bracket.Last, roll: Bracket.Rolled, first: Bracket.First };

/** Where a key of a sheet was written: on it, or in the bestiary. */
export function pathOfKey({ sheet, path }: Listed<Sheet>, key: keyof Sheet): DataPath {
  const isInherited = sheet.from !== undefined && valueAt(sheet, [key]) === undefined;
  return [...(isInherited ? ["rules", "bestiary", foldKeyword(sheet.from)] : path), key];
}

/** The game's own traits that the keys of a sheet bring. One that could never come into play is left out. */
function traitsOfKeys(stats: Stats, { takes }: Defences, { setup }: Context): string[] {
  const { always_saves = [], attacks = [], unnoticed } = stats.sheet;
  const maySurprise = [setup.field, ...(setup.fights ?? [])].some(
    ({ surprise = "none" }) => foldKeyword(surprise) !== "none",
  );
  return [
    ...when(
      takes.some((share) => share !== 1),
      "resistance",
    ),
    ...when(always_saves.length > 0, "own_element"),
    ...when(
      attacks.some((attack) => typeof attack === "object" && attack.swallow !== undefined),
      "swallows",
    ),
    ...when((unnoticed || maySurprise) && stats.byClass("backstabs"), "backstab"),
  ];
}

export function compileProfile(entry: number, book: Rulebook, twin?: Profile): Profile {
  const { context, rules } = book;
  const { scoreboard } = context;
  const stats = book.stats[entry];
  const { sheet, characterClass } = stats;
  const owner: Owner = { stats, book, pathOf: (key) => pathOfKey(context.entries[entry], key) };
  if (sheet.armour !== undefined) stats.find("armour", "armour", rules.armour, sheet.armour);
  const weapons = twin?.weapons ?? compileWeapons(owner);
  const spells = twin?.spells ?? compileSpells(owner);
  const { known: powers, conditions } = twin
    ? { known: twin.powers, conditions: twin.conditions }
    : compilePowers(owner);
  for (const path of twin?.stats.used ?? []) stats.used.add(path);
  const magic = [...spells, ...powers];
  for (const [index, one] of magic.entries()) one.index = weapons.length + index;
  const dodges = stats.byClass("dodges");
  const halves = { spells: stats.byClass("half_damage_from_spells"), breath: stats.byClass("half_damage_from_breath") };
  const { hp, morale = 0 } = sheet;
  const thac0 = stats.thac0();
  const flags = weapons.flatMap(({ blows, traits }) => [traits, ...blows.map((blow) => blow.traits)]);
  const own = (family: string, label: string, unit: "share" | "amount"): Slot =>
    scoreboard.perMember(entry, { family, label, unit });
  return merge(
    context.profile(entry, {
      hp:
        hp === undefined
          ? stats.hitPoints()
          : typeof hp === "object"
            ? []
            : [context.dice(hp, owner.pathOf("hp"), () => stats.numbers())],
      traits: [
        ...traitsOfKeys(stats, book.defences[entry], context),
        ...context.traits(characterClass?.traits, ["rules", "classes", sheet.class ?? ""]),
        ...context.traits(sheet.traits, owner.pathOf("traits").slice(0, -1)),
      ],
      weaponTraits: context.traitNames.filter((_, trait) => flags.some((has) => has[trait])),
      conditions,
    }),
    {
      stats,
      book,
      deadAt: characterClass ? rules.death.dead_at : 0,
      hitDice: hitDiceOrder(stats.hitDice),
      byLevelsLost: [{ thac0, saves: stats.saves() }],
      thac0,
      ac: stats.armourClass(),
      shield: stats.shieldBonus(),
      dodges: dodges && book.tagged(dodges.tags).map((dodged) => (dodged ? dodges.ac_bonus : 0)),
      cover: sheet.cover ?? 0,
      halves: SAVES.map((save) => (save === "spells" || save === "breath") && stats.hasReached(halves[save])),
      wisdom: stats.modifier("wis"),
      strength: stats.score("str"),
      dexterity: stats.score("dex"),
      dexterityModifier: stats.modifier("dex"),
      speed: stats.speed(),
      behind: sheet.behind ?? 0,
      bracket: BRACKETS[sheet.initiative ?? "roll"],
      initiativeBonus: stats.modifier("dex") + (sheet.initiative_bonus ?? 0) + (stats.byClass("initiative_bonus") ?? 0),
      hasSlowWeapon: weapons.some(({ slow }) => slow),
      morale: rules.morale.enabled && morale < rules.morale.fearless ? morale : 0,
      hasFighterOptions: stats.hasFighterOption(stats.byClass("fighter_options")),
      tags: book.tags[entry].map((tag) => book.tagScale.words.get(tag) as number),
      kin: sheet.from === undefined ? entry : book.stats.findIndex((other) => other.sheet.from === sheet.from),
      defences: book.defences[entry],
      immuneTo: 0,
      turnedAs: stats.turnedAs(),
      weapons,
      firstHeld: weapons.find(({ stock }) => stock > 0) ?? weapons[0],
      sureWeapon: undefined,
      spells,
      powers,
      stock: [...weapons.map(({ stock }) => stock), ...magic.map(({ uses }) => (Number.isFinite(uses) ? uses : 1))],
      died: own("death_rate", "died", "share"),
      disabled: own("disabled_rate", "left helpless", "share"),
      spellsCast: own("spells_used", "spells used", "amount"),
      ammunitionUsed: own("ammunition_used", "ammunition used", "amount"),
      savesMade: own("saves_made", "saves made", "amount"),
      saveRate: scoreboard.successRate(entry, { family: "save_rate", label: "saves that worked" }),
    },
  );
}

/** Every spell and power that it has, those on its attacks included. */
export function magicOf({ spells, powers, weapons }: Profile): Magic[] {
  return [...spells, ...powers, ...weapons.flatMap(({ blows }) => blows.flatMap(({ onHit }) => onHit ?? []))];
}

/** What can be worked out only when all the rules in play are known. */
export function finishProfile(profile: Profile, drains: boolean, disarms: boolean): void {
  const { book, defences, stats, byLevelsLost, weapons } = profile;
  const favourite = weapons.find(({ stock, blows }) => stock > 0 && blows.length > 0);
  if (!disarms && !favourite?.missile) profile.sureWeapon = favourite;
  for (const { name, bit } of book.conditions.known) if (defences.immunities.has(name)) profile.immuneTo |= bit;
  for (let lost = 1; drains && lost < stats.hitDice.dice; lost++) {
    const [whole, left] = [stats.drained(0), stats.drained(lost)];
    byLevelsLost.push({ thac0: byLevelsLost[0].thac0 + left.thac0() - whole.thac0(), saves: left.saves() });
  }
}
