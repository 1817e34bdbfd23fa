import type { Slot } from "../../../kernel/counts.js";
import type { Profile as KernelProfile } from "../../../kernel/model.js";
import type { Listed } from "../../../kernel/setup.js";
import { merge } from "../../../kernel/state.js";
import { completeSheet, type FullSheet, type Sheet, usualStamina } from "../data/sheet.js";
import { maskOf, TRIGGERS, UNARMED } from "../terms.js";
import { type Check, Kit, type Weapon } from "./kit.js";
import type { Rulebook } from "./rulebook.js";

/** All that is fixed about one listed entry. Its members share it. */
export interface Profile extends KernelProfile {
  readonly listed: Listed<Sheet>;
  readonly book: Rulebook;
  readonly sheet: FullSheet;
  /** Entries with the same attributes, skills and armour have the same number here. */
  readonly build: number;
  readonly kit: Kit;
  readonly stamina: number;
  readonly maxStamina: number;
  readonly energy: number;
  readonly cover: number;
  readonly position: number;
  readonly shield: boolean;
  readonly holding: boolean;
  /** Whether its last attack can ever matter, to a flank or to surrounding. In a duel it cannot. */
  readonly isInCrowd: boolean;
  readonly carried: readonly Weapon[];
  readonly unarmed: Weapon;
  /** By the weapon in hand, all that it could attack with. */
  readonly methods: readonly (readonly Weapon[])[];
  readonly quivers: readonly number[];
  /** Those of its own weapons. A policy may name others, which it does not carry. */
  readonly ownQuivers: readonly number[];
  readonly initiative: Check;
  readonly move: Check;
  readonly hold: Check;
  readonly grapple: Check;
  readonly manoeuvre: Check;
  readonly escape: Check;
  readonly morale: Check | undefined;
  /** A mask over `TRIGGERS`, and then its own trigger. */
  readonly triggers: number;
  readonly exhaustedSlot: Slot;
  readonly subduedSlot: Slot;
}

type Gear = Pick<Profile, "kit" | "carried" | "unarmed" | "methods" | "ownQuivers">;

function gearOf(sheet: FullSheet, names: readonly string[], book: Rulebook): Gear {
  const { rules } = book;
  const kit = new Kit(sheet, book);
  const carried = [...new Set(names.length > 0 ? names : [UNARMED])].map((name) => kit.weapon(name));
  const unarmed = kit.weapon(UNARMED);
  for (const { weapon } of Object.values(rules.conditions))
    if (weapon && book.weapons.words.has(weapon)) kit.weapon(weapon);
  const methods = [...kit.weapons].map((inHand) => {
    const parts = [...book.weapons.words.keys()].filter((name) => rules.weapons[name].part_of === inHand.name);
    return [...new Set([inHand, ...parts.map((part) => kit.weapon(part)), unarmed])];
  });
  const own = new Set(carried.flatMap(({ index }) => methods[index].map(({ quiver }) => quiver)));
  return { kit, carried, unarmed, methods, ownQuivers: [...own].filter((quiver) => quiver >= 0) };
}

/** A crowd of separate entries has few different kits, and plays faster the fewer it has to keep at hand. */
export function compileProfiles(book: Rulebook): Profile[] {
  const builds = new Map<string, number>();
  const gears = new Map<string, Gear>();
  return book.context.entries.map(({ sheet: written, path }, entry) => {
    const { context, rules } = book;
    const sheet = completeSheet(written, rules);
    const names = sheet.weapons.filter((name, at) =>
      context.find("weapon", rules.weapons, name, [...path, "weapons", at]),
    );
    const ratings = JSON.stringify([written.attributes, written.skills, written.armour]);
    const build = builds.get(ratings) ?? builds.size;
    builds.set(ratings, build);
    // A policy may add weapons to the kit, and a weapon's paces rest on its owner's stamina.
    const key = JSON.stringify([build, names, sheet.stamina, sheet.policy]);
    const gear = gears.get(key) ?? gearOf(sheet, names, book);
    gears.set(key, gear);
    return compileProfile(entry, book, sheet, build, gear);
  });
}

function compileProfile(entry: number, book: Rulebook, sheet: FullSheet, build: number, gear: Gear): Profile {
  const { context, rules } = book;
  const { sizes, scoreboard } = context;
  const { side, count, path } = context.entries[entry];
  const { kit, carried, unarmed, methods, ownQuivers } = gear;
  const numbers = (): [string, number][] => Object.entries({ ...sheet.skills, ...sheet.attributes });
  const share = (family: string, label: string, sampledOnly: boolean): Slot =>
    scoreboard.perMember(entry, { family, label, unit: "share", sampledOnly });
  return merge(
    context.profile(entry, {
      hp: typeof sheet.hp === "object" ? [] : [context.dice(sheet.hp, [...path, "hp"], numbers)],
      traits: context.traits(sheet.traits, path),
      weaponTraits: kit.weapons.flatMap(({ rule }) => rule.traits ?? []),
      actsAsOne: sheet.grouped && count > 1,
    }),
    {
      book,
      sheet,
      build,
      kit,
      stamina: sheet.stamina,
      maxStamina: Math.max(sheet.stamina, usualStamina(sheet, rules)),
      energy: sheet.energy,
      cover: sheet.cover,
      position: sheet.position,
      shield: sheet.shield,
      holding: sheet.holding,
      isInCrowd: sizes[1 - side] > 1 || sizes[side] >= book.surroundedBy,
      carried,
      unarmed,
      methods,
      quivers: kit.quivers,
      ownQuivers,
      initiative: kit.check("initiative"),
      move: kit.check("move"),
      hold: kit.check("hold"),
      grapple: kit.check("grapple"),
      manoeuvre: kit.check("manoeuvre"),
      escape: kit.check("escape"),
      morale: sheet.morale && kit.check("morale"),
      triggers: maskOf(sheet.morale?.triggers, TRIGGERS) | (sheet.morale?.when ? 1 << TRIGGERS.length : 0),
      exhaustedSlot: share("exhausted_rate", "ran out of stamina", true),
      subduedSlot: share("subdued_rate", "taken alive", false),
    },
  );
}
