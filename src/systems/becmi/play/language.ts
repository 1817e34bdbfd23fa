/** What BECMI adds to formulas and steps. */

import { reusing } from "../../../diagnostics/reuse.js";
import type { Condition } from "../../../kernel/conditions.js";
import { wound } from "../../../kernel/effects.js";
import { Status } from "../../../kernel/fight.js";
import type { GameLanguage, SheetValue } from "../../../kernel/names.js";
import { shareLeft } from "../../../kernel/targets.js";
import { plural } from "../../../kernel/words.js";
import { LazyLookup } from "../../../language/lookup.js";
import { whole } from "../../../language/runtime.js";
import type { Variable } from "../../../language/vocabulary.js";
import type { Rulebook } from "../compile/rulebook.js";
import { SHEET_NUMBERS, Stats } from "../compile/stats.js";
import { Die } from "../data/common.js";
import type { ConditionRule } from "../data/conditions.js";
import { COUNTED } from "../data/coverage.js";
import { eventsOf, SAVE_SCALE } from "../events.js";
import type { Line, Member, Team } from "../state.js";
import { STATE, Stance, TurnStep } from "../state.js";
import { countInArea } from "./areas.js";
import { endConditions, hurt, land } from "./landing.js";
import { distanceTo, distanceToFront, isEngaged, meleeWeapon } from "./line.js";
import { inflict, savingThrow } from "./magic.js";
import { Manner, mannerOf, neededRoll } from "./odds.js";
import { isInTheWay, isOutmatched } from "./prospects.js";

/** Shots for its bows and slings or, if it has neither, the weapons that it can throw. */
export function ammunition({ profile, stock }: Member): number {
  let [shots, throws] = [-1, 0];
  for (const { missile, index } of profile.weapons) {
    if (missile?.thrown) throws += stock[index];
    else if (missile) shots = Math.max(0, shots) + stock[index];
  }
  return shots < 0 ? throws : shots;
}

export function spellsLeft({ profile, stock }: Member): number {
  let left = 0;
  for (const { index } of profile.spells) left += stock[index];
  return left;
}

function countStanding({ standing }: Team, self: Member, counts: (member: Member, self: Member) => boolean): number {
  let count = 0;
  for (let index = 0; index < standing.size; index++) if (counts(standing.items[index], self)) count++;
  return count;
}

const isEscort = (member: Member, self: Member): boolean => member !== self && member.able && member.policy.isEscort;
const standsFirm = ({ able, stance }: Member): boolean => able && stance !== Stance.Fleeing;

function lowestAllyShare(self: Member): number {
  const { items, size } = self.allies.standing;
  let least = 1;
  for (let index = 0; index < size; index++) least = Math.min(least, shareLeft(self, items[index]));
  return least;
}

/** The line that is being weighed, unless it is `target.` that asks. */
function ownLine(self: Member, line: Line | undefined): Line | undefined {
  return line?.owner === self.policy.owner ? line : undefined;
}

/** Of the attack that is being weighed or, for any other action and for the target, of a plain blow. */
function hitChance(self: Member, other: Member, weighed?: Line): number {
  const { rank } = self.enemies;
  if (other === self && rank.size === 0) return 0;
  const [line, target] = [ownLine(self, weighed), other === self ? rank.items[0] : other];
  const missile = line?.step === TurnStep.Missile ? line.weapon?.missile : undefined;
  const blow = missile?.blow ?? (line?.weapon ?? meleeWeapon(self)).blows.at(0);
  const manner = missile ? mannerOf(missile) : line?.step === TurnStep.Smash ? Manner.Smash : Manner.Plain;
  return blow ? (Die.D20 + 1 - neededRoll(self, target, blow, manner, missile, 0)) / Die.D20 : 0;
}

const rowOf = ({ profile }: Member): number => 1 << Math.min(30, profile.turnedAs);

function swallowDamage({ profile, fight }: Member): number {
  for (const { swallow } of profile.weapons[0].blows) if (swallow) return fight.chance.sum(swallow.dice);
  return 0;
}

/** In most scenarios these can never hold, and the entries that ask cost nothing. */
function prospects(hasProofs: boolean, hasUndead: boolean): Record<string, Variable<Member>> {
  const shared = { yields: true, constant: hasProofs ? undefined : 0 };
  return {
    outmatched: {
      ...shared,
      meaning: "Nobody on its side has anything left that can harm an enemy.",
      read: isOutmatched,
    },
    in_the_way: {
      ...shared,
      meaning: "It can harm no enemy, and takes up a place in melee for which one who can is waiting.",
      read: isInTheWay,
    },
    faces_undead: {
      meaning: "An enemy who is listed for this fight is undead.",
      yields: true,
      constant: hasUndead ? undefined : 0,
      read: (self) => self.fight.stage.sides[1 - self.side].hasUndead,
    },
  };
}

const SHEET_MEANINGS: Readonly<Record<string, string>> = {
  hd: "Its whole Hit Dice, or its level.",
  turned_as: "Its row of the turning table, or 0 if it cannot be turned.",
  turning_level: "Its level if its class turns undead, and else 0.",
  unnoticed: "Its sheet says `unnoticed: true`.",
};

const VARIABLES: Readonly<Record<string, Variable<Member>>> = {
  distance: {
    meaning: "Feet to the target, or else to the enemy's front.",
    read: (self, target) => (target === self ? distanceToFront(self) : distanceTo(self, target)),
    forAllies: { read: distanceTo },
  },
  engaged: { meaning: "An enemy who can fight is in reach.", read: isEngaged },
  helpless: { meaning: "It cannot act.", read: (self) => self.effects.helpless },
  fleeing: { meaning: "It is running away.", read: (self) => self.stance === Stance.Fleeing },
  ammunition: { meaning: "Its shots or, with no bow or sling, the weapons that it can throw.", read: ammunition },
  spells_left: { meaning: "The spells that it still has.", read: spellsLeft },
  hit_chance: { meaning: "Of this entry's attack, or of a plain blow, before any trait.", read: hitChance },
  allies: {
    meaning: "Its allies who can act, itself not counted.",
    read: (self) => self.allies.able - Number(self.able),
  },
  enemies: { meaning: "Its enemies who can act.", read: (self) => self.enemies.able },
  escorts: {
    meaning: "Its allies who can act, and do not play the caster preset.",
    read: (self) => countStanding(self.allies, self, isEscort),
  },
  enemies_routed: {
    meaning: "All the enemies who can act are running away.",
    read: (self) => self.enemies.able > 0 && countStanding(self.enemies, self, standsFirm) === 0,
  },
  enemies_in_area: {
    meaning: "The enemies whom this entry's spell or power would catch.",
    read: (self, target, line) => countInArea(self, target, ownLine(self, line)?.magic, 1 - self.side),
  },
  allies_in_area: {
    meaning: "The allies whom it would catch, itself included.",
    read: (self, target, line) => countInArea(self, target, ownLine(self, line)?.magic, self.side),
  },
  lowest_ally_hp_fraction: { meaning: "The least share of hp left on its side.", read: lowestAllyShare },
  won_initiative: {
    meaning: "No enemy has had a turn in this round.",
    read: (self) => (self.fight.acted & (1 << self.enemies.side)) === 0,
  },
  pack_size: {
    meaning: "How many of its entry or its `from` came to this fight, itself included.",
    yields: true,
    read: (self) => countPack(self, true),
  },
  pack_left: { meaning: "How many of those can still fight.", yields: true, read: (self) => countPack(self, false) },
  surprised: {
    meaning: "Its side is losing this round to surprise.",
    yields: true,
    read: (self) => self.allies.surprised,
  },
  one_handed: {
    meaning: "It has a weapon in hand, and needs only that hand for it.",
    yields: true,
    read: ({ held }) => !held.twoHanded && held.name !== "unarmed",
  },
  plain_silver: {
    meaning: "The attack that it is making is of silver, and not magic.",
    yields: true,
    read: ({ blow }) => blow?.isPlainSilver ?? false,
  },
  levels_lost: { meaning: "The levels that have been drained from it.", yields: true, read: (self) => self.levelsLost },
  locked_on: {
    meaning: "The target is the one enemy that it can strike, for as long as that one is in reach.",
    yields: true,
    isFlag: true,
    needsTarget: true,
    read: (self, target) => self.lockedOn === target,
    write(self, isOn, target): boolean {
      const changes = Boolean(isOn) !== (self.lockedOn === target) && self.side !== target.side;
      if (changes) self.lockedOn = isOn ? target : undefined;
      return changes;
    },
  },
  turning_failed: {
    meaning: "In this fight it has failed to turn undead of the target's `turned_as`.",
    yields: true,
    isFlag: true,
    needsTarget: true,
    read: (self, target) => (self.failedToTurn & rowOf(target)) !== 0,
    write(self, isOn, target): boolean {
      const before = self.failedToTurn;
      self.failedToTurn = isOn ? before | rowOf(target) : before & ~rowOf(target);
      return self.failedToTurn !== before;
    },
  },
  swallow_on: {
    meaning: "The `swallow_on` of the attack that it is making; more than any roll if that does not swallow.",
    yields: true,
    read: ({ blow }) => blow?.swallow?.on ?? Die.D20 + 1,
  },
  swallow_by: { meaning: "The same for `swallow_by`.", yields: true, read: ({ blow }) => blow?.swallow?.by ?? Die.D20 },
  swallow_damage: { meaning: "Rolls its attack's `swallow`.", yields: true, rolls: true, read: swallowDamage },
  hug_damage: {
    meaning: "Rolls the `hug` of the attack that it is making.",
    yields: true,
    rolls: true,
    read: ({ blow, fight }) => (blow?.hug ? fight.chance.sum(blow.hug) : 0),
  },
  regeneration_rate: {
    meaning: "The `regeneration` of its conditions.",
    yields: true,
    read: (self) => self.effects.regeneration,
  },
  regeneration_delay: {
    meaning: "Their `regeneration_delay`.",
    yields: true,
    read: (self) => self.effects.regenerationDelay,
  },
};

function hasSpell({ profile, stock }: Member, _other: Member, spell: number): boolean {
  for (const { id, index } of profile.spells) if (id === spell) return stock[index] > 0;
  return false;
}

const hasTag = (self: Member, _other: Member, tag: number): boolean => self.profile.tags.includes(tag);
const stopsRegeneration = (self: Member, _other: Member, kind: number): boolean =>
  self.effects.regenerationExcept.includes(kind);
const save = (self: Member, other: Member, against: number, bonus = 0): boolean =>
  savingThrow(self, against, Math.floor(bonus) | 0, other);
const alwaysSaves = (self: Member, _other: Member, kind: number): boolean => self.profile.defences.alwaysSaves[kind];

/** Those of its side and kind who came to this fight, or only those of them who can still act. */
function countPack(self: Member, isAll: boolean): number {
  let count = 0;
  for (const { side, profile, status, able } of self.fight.present) {
    const counts = isAll ? status !== Status.Absent : able || status === Status.Waiting;
    if (counts && side === self.side && profile.kin === self.profile.kin) count++;
  }
  return count;
}

/** In a tie, leaving lands when harm does. */
function leaveBy(stance: Stance): (self: Member) => boolean {
  return (self) => {
    if (self.status !== Status.Fighting || self.stance >= Stance.Surrendering) return false;
    self.stance = stance;
    self.isSpared = self.isFalling;
    land(self);
    return true;
  };
}
const [flee, surrender] = [leaveBy(Stance.Gone), leaveBy(Stance.Surrendering)];

function setCondition(member: Member, condition: Condition, isOn: boolean, by: Member): boolean {
  const changes = isOn
    ? inflict(by, member, condition as Condition<ConditionRule>)
    : (member.conditions & condition.bit) !== 0;
  if (!isOn) endConditions(member, condition.bit);
  land(member);
  return changes;
}

function suffer(self: Member, other: Member, amount: number, kind: number): boolean {
  if (self.status !== Status.Fighting) return false;
  const { afflictedBy, conditions } = self;
  const afflicter = conditions !== 0 && afflictedBy?.status === Status.Fighting ? afflictedBy : undefined;
  hurt(other === self ? afflicter : other, self, Math.max(0, whole(amount, "suffer")), kind);
  return true;
}

/** Each level takes an even share of its full hp, and the last its life. */
function drain(self: Member, other: Member, amount: number): boolean {
  const { profile, fight, name } = self;
  const left = profile.byLevelsLost.length - self.levelsLost;
  const lost = Math.min(left, whole(amount, "drain"));
  if (self.status !== Status.Fighting || lost < 1) return false;
  const share = Math.floor((self.maxHp * lost) / left);
  const text = fight.narrator && `${name} loses ${plural(lost, "level")}, and has ${left - lost || "none"} left.`;
  fight.narrator?.detail("drain", self, text as string, { levels: lost, left: left - lost });
  if (lost < left) {
    self.levelsLost += lost;
    self.maxHp -= share;
  }
  wound(self, lost < left ? share : Math.max(0, self.hp - profile.deadAt), other);
  return true;
}

const damageShare = (self: Member, _other: Member, kind: number): number => self.profile.defences.takes[kind];

const weaponTraits = (self: Member): readonly number[] => (self.blow ?? self.held).traits;

const variablesOf = reusing((hasProofs: boolean, hasUndead: boolean) => ({
  ...VARIABLES,
  ...prospects(hasProofs, hasUndead),
}));
const eventsWith = reusing(eventsOf);

export function languageOf(
  book: Rulebook,
  usable: GameLanguage<Member>["usable"],
  actions: readonly string[],
): GameLanguage<Member> {
  const { stats, kinds } = book;
  const copies: Stats[] = [];
  // Asking the sheets themselves would note their tables as used.
  const copyOf = (entry: number): Stats => (copies[entry] ??= new Stats(stats[entry].sheet, book.rules));
  const sheetValue = (name: string): SheetValue | undefined => {
    const read = SHEET_NUMBERS.get(name);
    return read && { meaning: SHEET_MEANINGS[name] ?? `Its sheet's ${name}.`, of: (entry) => read(copyOf(entry)) };
  };
  return {
    state: STATE.member,
    variables: variablesOf(
      book.hasProofs,
      stats.some((one) => one.turnedAs() > 0),
    ),
    queries: {
      has_spell: { meaning: "It still has this spell.", takes: [book.spells], call: hasSpell },
      has_tag: { meaning: "It has this tag.", takes: [book.tagScale], call: hasTag },
      save: {
        meaning: "Rolls a saving throw, with a bonus if given. True if it is made.",
        takes: [SAVE_SCALE, undefined],
        optional: 1,
        rolls: true,
        call: save,
      },
      always_saves: { meaning: "Such damage is in its `always_saves`.", takes: [kinds], call: alwaysSaves },
      damage_share: {
        meaning: "The share of such damage that it takes: 0 if `immune`, a half if it `resists`, 2 if `vulnerable`.",
        takes: [kinds],
        call: damageShare,
      },
      drain: {
        meaning: "Loses this many levels, with their hp, attack value and saves.",
        takes: [undefined],
        acts: true,
        call: drain,
      },
      stops_regeneration: {
        meaning: "Such damage is in its `regeneration_except`.",
        takes: [kinds],
        call: stopsRegeneration,
      },
      suffer: {
        meaning: "Takes this much damage of this kind, as from a power: on_hurt runs first.",
        takes: [undefined, kinds],
        acts: true,
        call: suffer,
      },
    },
    sheet: new LazyLookup(sheetValue, () => SHEET_NUMBERS.keys()),
    events: eventsWith(kinds),
    usable,
    reserved: [...actions, ...Object.keys(COUNTED)],
    conditions: book.conditions,
    setCondition,
    weaponTraits,
    flee,
    surrender,
  };
}
