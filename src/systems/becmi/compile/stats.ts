import type { Dice } from "../../../chance/dice.js";
import { makeDice, pool, repeated } from "../../../chance/dice.js";
import { meanOf } from "../../../chance/distribution.js";
import { formatDice, parseDice } from "../../../chance/notation.js";
import type { Value } from "../../../diagnostics/data.js";
import { foldKeyword, unknownName } from "../../../diagnostics/names.js";
import { when } from "../../../kernel/words.js";
import type { CharacterClass, Milestone } from "../data/classes.js";
import type { Rank } from "../data/common.js";
import { named, RANKS, rowAt } from "../data/common.js";
import type { WeaponRule } from "../data/equipment.js";
import type { HitDice } from "../data/hit-dice.js";
import { parseHitDice } from "../data/hit-dice.js";
import type { Rules } from "../data/rules.js";
import type { Sheet } from "../data/sheet.js";
import type { StatBlock } from "../data/stat-block.js";

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

/** Reports a fault in one key of a sheet, or in one item of that key's list. */
export type Fault = (key: keyof Sheet, message: string, ...inner: (string | number)[]) => void;

const AVERAGE_SCORE = 10;
const CLASS_LETTERS = new Map(
  Object.entries({ f: "fighter", c: "cleric", m: "magic_user", mu: "magic_user", t: "thief" }).concat(
    Object.entries({ d: "dwarf", e: "elf", h: "halfling", nm: "normal_man", ftr: "fighter" }),
  ),
);

export function isMeleeWeapon(weapon: WeaponRule): boolean {
  return weapon.range === undefined || (weapon.thrown === true && !weapon.flask);
}

/** Whether it has ammunition, and is not itself thrown. */
export function isBow(weapon: WeaponRule): boolean {
  return !isMeleeWeapon(weapon) && !weapon.flask;
}

/** A bestiary's AC gives way to the entry's own armour, and its attacks to the entry's own melee weapons. Traits add up. */
function withBestiary(sheet: Sheet, rules: Rules): Sheet {
  const monster = sheet.from === undefined ? undefined : named(rules.bestiary, foldKeyword(sheet.from));
  if (!monster) return sheet;
  const armed = sheet.weapons?.some((name) => isMeleeWeapon(named(rules.weapons, name) ?? { damage: 0 }));
  const { ac, aac, saves, save_as, attacks, hd, built_in: _, ...rest } = monster as StatBlock & { built_in?: boolean };
  const inherits = (...keys: (keyof Sheet)[]): boolean => keys.every((key) => sheet[key] === undefined);
  return {
    ...rest,
    ...(inherits("armour", "ac", "aac") && (ac === undefined ? aac !== undefined && { aac } : { ac })),
    ...(inherits("saves", "save_as") && (saves ? { saves } : save_as !== undefined && { save_as })),
    ...(!armed && attacks && { attacks }),
    ...(sheet.class === undefined && hd !== undefined && { hd }),
    ...sheet,
    abilities: { ...monster.abilities, ...sheet.abilities },
    ...(monster.traits && { traits: [...new Set([...monster.traits, ...(sheet.traits ?? [])])] }),
  };
}

type Reader = readonly [name: string, read: (stats: Stats) => number];

/** What a formula can read of a sheet. */
export const SHEET_NUMBERS: ReadonlyMap<string, Reader[1]> = new Map<string, Reader[1]>([
  ["level", ({ level }) => level],
  ["hd", ({ hitDice }) => hitDice.dice],
  ["ac", (stats) => stats.armourClass()],
  ["thac0", (stats) => stats.thac0()],
  ["speed", (stats) => stats.speed()],
  ["turned_as", (stats) => stats.turnedAs()],
  ["turning_level", ({ characterClass, level }) => (characterClass?.turns_undead ? level : 0)],
  ["unnoticed", ({ sheet }) => Number(sheet.unnoticed ?? false)],
  ...(["morale", "cover", "attack_bonus", "damage_bonus"] as const).map(
    (key): Reader => [key, ({ sheet }) => sheet[key] ?? 0],
  ),
  ...ABILITIES.flatMap((ability) =>
    [ability, `abilities.${ability}`].map((name): Reader => [name, (stats) => stats.score(ability)]),
  ),
]);

/** A sheet's numbers, as it states them or as the tables give them. It notes the rules that it reads. */
export class Stats {
  readonly sheet: Sheet;
  readonly rules: Rules;
  readonly fault: Fault;
  readonly used = new Set<string>();
  readonly characterClass: CharacterClass | undefined;
  readonly level: number;
  readonly hitDice: HitDice;
  private readonly rank: Rank | undefined;

  constructor(written: Sheet, rules: Rules, fault: Fault = () => {}) {
    const sheet = withBestiary(written, rules);
    this.sheet = sheet;
    this.rules = rules;
    this.fault = fault;
    const known = sheet.class === undefined ? undefined : this.find("class", "class", rules.classes, sheet.class);
    this.characterClass = known;
    const ranked = known && sheet.attack_rank !== undefined;
    this.level = sheet.level ?? (ranked ? known.max_level : known ? 1 : Math.ceil(this.monsterHitDice().dice));
    this.hitDice = known ? { dice: this.level, plus: 0 } : this.monsterHitDice();
    const topRank = this.byClass("top_rank");
    this.rank = sheet.attack_rank ?? (topRank && this.level === this.byClass("max_level") ? topRank : undefined);
    this.check();
  }

  /** Looks up a name that the sheet gives, and complains if the rules lack it. */
  find<T>(
    key: keyof Sheet,
    noun: string,
    items: Readonly<Record<string, T>>,
    name: string,
    ...inner: (string | number)[]
  ): T | undefined {
    const item = named(items, name);
    if (item === undefined) this.fault(key, unknownName(noun, name, Object.keys(items)), ...inner);
    return item;
  }

  private check(): void {
    const { sheet, characterClass: known } = this;
    if (sheet.class === undefined && sheet.hd === undefined && sheet.hp === undefined && sheet.from === undefined) {
      this.fault("name", `say what ${sheet.name} is: give a class, hd or hp, or take a monster with "from".`);
    }
    if (sheet.stat_line !== undefined)
      this.fault("stat_line", "a stat_line is read only in a file. Set its keys instead.");
    if (known && sheet.hd !== undefined) this.fault("hd", "a character's Hit Dice follow from its level. Remove hd.");
    if (known && this.level > known.max_level) {
      const advice = known.top_rank ? " Past that it has an attack_rank." : "";
      this.fault("level", `the highest level of the class ${sheet.class} is ${known.max_level}.${advice}`);
    }
    if (sheet.attack_rank !== undefined && !known?.top_rank) {
      this.fault("attack_rank", "only a demihuman class, such as dwarf, elf or halfling, has attack ranks.");
    }
  }

  private monsterHitDice(): HitDice {
    const { hd, hp } = this.sheet;
    const stated = hd === undefined ? undefined : parseHitDice(hd);
    if (stated) return stated;
    this.used.add("hit_dice_from_hp").add("monsters.hit_die");
    const mean =
      typeof hp === "object" ? hp.reduce((sum, one) => sum + one, 0) / hp.length : meanOf(parseDice(hp ?? 1));
    return { dice: Math.max(1, Math.round((2 * mean) / (this.rules.monsters.hit_die + 1))), plus: 0 };
  }

  /** Reads one of its class's rules. */
  byClass<K extends keyof CharacterClass>(key: K): CharacterClass[K] | undefined {
    if (this.characterClass) this.used.add(`classes.${this.sheet.class}.${key}`);
    return this.characterClass?.[key];
  }

  hasReached(milestone: Milestone | undefined): boolean {
    if (typeof milestone !== "string") return milestone !== undefined && this.level >= milestone;
    return this.rank !== undefined && RANKS.indexOf(this.rank) >= RANKS.indexOf(milestone);
  }

  /** Whether it has earned what a milestone brings, and the fighter options are in use. */
  hasFighterOption(milestone: Milestone | undefined): boolean {
    if (!this.hasReached(milestone)) return false;
    this.used.add("attack.fighter_options");
    return this.rules.attack.fighter_options;
  }

  score(ability: Ability): number {
    return this.sheet.abilities?.[ability] ?? AVERAGE_SCORE;
  }

  modifier(ability: Ability): number {
    this.used.add("abilities");
    return rowAt(this.rules.abilities.modifiers, this.score(ability))[0];
  }

  /** Of one whose sheet gives none. Each part gives at least 1, so dice that a low Constitution reduces are parts of their own. */
  hitPoints(): Dice[] {
    const faces = this.byClass("hit_die");
    if (faces === undefined) {
      this.used.add("monsters.hit_die");
      const { dice, plus } = this.hitDice;
      return [makeDice([pool(Math.ceil(dice), Math.ceil(this.rules.monsters.hit_die * Math.min(1, dice)))], plus)];
    }
    const count = Math.min(this.level, this.byClass("hit_dice_levels") ?? 1);
    const later = count < this.level ? (this.level - count) * (this.byClass("later_hp") ?? 0) : 0;
    const con = this.modifier("con");
    if (con >= 0) return [makeDice([pool(count, faces)], count * con + later)];
    return [...Array(count).fill(makeDice([pool(1, faces)], con)), ...when(later > 0, makeDice([], later))];
  }

  /** What a formula can read of it. */
  numbers(): [name: string, value: number][] {
    return Array.from(SHEET_NUMBERS, ([name, read]) => [name, read(this)]);
  }

  thac0(): number {
    if (this.sheet.thac0 !== undefined) return this.sheet.thac0;
    const rows = this.byClass("thac0");
    if (!rows) {
      this.used.add("monsters.thac0");
      const { dice, plus } = this.hitDice;
      return rowAt(this.rules.monsters.thac0, dice + (plus > 0 ? 1 : 0))[0];
    }
    const isDemihuman = this.characterClass?.top_rank !== undefined;
    if (isDemihuman) this.used.add("attack.demihumans");
    const isMiddling = isDemihuman && this.rules.attack.demihumans === "middling";
    const [byLevel] = rowAt(isMiddling ? (this.rules.classes.cleric?.thac0 ?? rows) : rows, this.level);
    if (this.rank === undefined || (isMiddling && this.sheet.attack_rank === undefined)) return byLevel;
    this.used.add(`attack_ranks.${this.rank}`);
    return Math.min(byLevel, this.rules.attack_ranks[this.rank]);
  }

  private armour(): { readonly ac: number; readonly weight: number } {
    const name = this.sheet.armour ?? "none";
    this.used.add(`armour.${name}`);
    return named(this.rules.armour, name) ?? this.rules.armour.none;
  }

  shieldBonus(): number {
    if (!this.sheet.shield) return 0;
    this.used.add("shield");
    return this.rules.shield.ac_bonus;
  }

  statedAc(): number | undefined {
    const { ac, aac } = this.sheet;
    if (ac !== undefined || aac === undefined) return ac;
    this.used.add("ascending_base");
    return this.rules.ascending_base - aac;
  }

  /** With its shield, if it has one. */
  armourClass(): number {
    return this.statedAc() ?? this.armour().ac - this.shieldBonus() - this.modifier("dex");
  }

  speed(): number {
    if (this.sheet.speed !== undefined) return this.sheet.speed;
    this.used.add("movement.speed_by_load");
    const { weapons = [], shield } = this.sheet;
    const worn = this.armour().weight + (shield ? this.rules.shield.weight : 0);
    const load = weapons.reduce((sum, name) => sum + (named(this.rules.weapons, name)?.weight ?? 0), worn);
    return rowAt(this.rules.movement.speed_by_load, load)[0];
  }

  /** What a d20 must reach, in the order of `SAVES`. */
  saves(): readonly number[] {
    const { saves, save_as: typed, class: own } = this.sheet;
    if (saves) return saves;
    const byHitDice = this.hitDice.dice < 1 ? "normal_man" : "fighter";
    const [, word, digits] = /^(.*?)[_:.]*(?:level_)?(\d*)$/.exec(foldKeyword(typed ?? "")) ?? [];
    const name = typed === undefined ? (this.characterClass && own) || byHitDice : (CLASS_LETTERS.get(word) ?? word);
    const rows = named(this.rules.classes, name)?.saves;
    if (!rows && typed !== undefined)
      this.fault("save_as", `"${typed}" is not a class and level. Write it like F3, cleric 5 or NM.`);
    this.used.add(`classes.${name}.saves`);
    if (typed === undefined && !this.characterClass) this.used.add("default_saves");
    return rowAt(rows ?? this.rules.classes.normal_man.saves, digits ? Number(digits) : this.level);
  }

  tags(): readonly string[] {
    return [...(this.byClass("tags") ?? []), ...(this.sheet.tags ?? []), ...when(this.sheet.turned_as, "undead")];
  }

  turnedAs(): number {
    return this.sheet.turned_as ?? (this.tags().includes("undead") ? Math.max(1, Math.floor(this.hitDice.dice)) : 0);
  }

  /** The same sheet at fewer levels or Hit Dice, with the tables' attack value. */
  drained(levels: number): Stats {
    const { dice, plus } = this.hitDice;
    const own = this.characterClass
      ? { level: dice - levels }
      : { hd: plus > 0 ? `${dice - levels}+${plus}` : dice - levels };
    const rank = levels > 0 && { attack_rank: undefined };
    return new Stats({ ...this.sheet, ...own, ...rank, from: undefined, thac0: undefined }, this.rules);
  }

  /** Its class's preset; else `archer` for one whose favourite weapon only shoots; else `balanced`. */
  defaultPreset(): string {
    const { weapons = [], attacks } = this.sheet;
    const favourite = weapons.length > 0 && !attacks ? named(this.rules.weapons, weapons[0]) : undefined;
    return this.byClass("policy") ?? (favourite && isBow(favourite) ? "archer" : "balanced");
  }
}

function hitPointsNotation(parts: readonly Dice[]): string | number {
  const [first] = parts;
  const alike = parts.filter((part) => part === first).length;
  const { terms, bonus } = repeated(first, alike);
  return formatDice(makeDice(terms, bonus + (parts[alike]?.bonus ?? 0)));
}

export function completeSheet(written: Sheet, rules: Rules): Readonly<Record<string, Value | undefined>> {
  const stats = new Stats(written, rules);
  const abilities = ABILITIES.filter((name) => name !== "cha");
  const character = stats.characterClass && { level: stats.level, armour: "none", shield: false };
  return {
    count: 1,
    ...character,
    hp: hitPointsNotation(stats.hitPoints()),
    ac: stats.sheet.aac === undefined ? stats.armourClass() : undefined,
    thac0: stats.thac0(),
    speed: stats.speed(),
    attack_bonus: 0,
    damage_bonus: 0,
    cover: 0,
    behind: 0,
    policy: stats.defaultPreset(),
    ...stats.sheet,
    abilities: character
      ? { ...Object.fromEntries(abilities.map((name) => [name, AVERAGE_SCORE])), ...stats.sheet.abilities }
      : written.abilities,
  };
}
