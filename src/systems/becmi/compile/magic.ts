import type { Dice } from "../../../chance/dice.js";
import { repeated } from "../../../chance/dice.js";
import type { DataPath } from "../../../diagnostics/data.js";
import type { Condition } from "../../../kernel/conditions.js";
import type { Amount } from "../../../kernel/setup.js";
import { Feet, named, rowAt, SAVES } from "../data/common.js";
import type { ConditionRule } from "../data/conditions.js";
import { hitDiceOrder, parseHitDice } from "../data/hit-dice.js";
import type { EffectRule, PowerRule, SpellRule } from "../data/magic.js";
import type { Purpose, Sheet } from "../data/sheet.js";
import type { Rulebook } from "./rulebook.js";
import type { Stats } from "./stats.js";

export interface Effect {
  readonly damage: Dice | undefined;
  readonly damageIsHp: boolean;
  readonly kind: number;
  readonly heal: Dice | undefined;
  readonly cures: number;
  readonly condition: Condition<ConditionRule> | undefined;
  readonly rounds: Dice | undefined;
  /** The saving throw's column, or -1. */
  readonly save: number;
  readonly saveHalves: boolean;
  readonly saveBonus: number;
  readonly loneSaveBonus: number;
  /** By entry: whose tags and immunities let it work. */
  readonly worksOn: readonly boolean[];
}

export const enum Shape {
  Around,
  Beyond,
  Cone,
}

/** A spell or a power, as one caster has it. */
export interface Magic {
  readonly name: string;
  /** Its number among the spells, and its level. For a power they are -1 and 0. */
  readonly id: number;
  readonly level: number;
  readonly aim: "enemy" | "ally" | "self";
  readonly purpose: Purpose;
  readonly range: number;
  readonly area: number;
  readonly shape: Shape;
  readonly targets: number;
  readonly hitDice: Dice | undefined;
  readonly maxHitDice: number;
  readonly notInMelee: boolean;
  readonly repeats: number;
  readonly effects: readonly Effect[];
  /** How often it can be used, which may be Infinity, and its place in the owner's stock. */
  uses: number;
  index: number;
}

/** The one whose weapons and magic are being worked out. */
export interface Owner {
  readonly stats: Stats;
  readonly book: Rulebook;
  /** Where a key of its sheet was written. */
  pathOf(key: keyof Sheet): DataPath;
}

const SHAPES = { around: Shape.Around, beyond: Shape.Beyond, cone: Shape.Cone };
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

function diceAt(notation: Amount | undefined, path: DataPath, { stats, book }: Owner): Dice | undefined {
  return notation === undefined ? undefined : book.context.dice(notation, path, () => stats.numbers());
}

function effectDamage(rule: EffectRule, path: DataPath, owner: Owner): Dice | undefined {
  const { stats } = owner;
  const once = diceAt(rule.damage, [...path, "damage"], owner);
  if (!once || !rule.per_level) return once;
  stats.used.add("spells.max_dice");
  return repeated(once, Math.min(stats.level, stats.rules.spells.max_dice));
}

function compileEffect(magic: string, rule: EffectRule, path: DataPath, owner: Owner): Effect {
  const { book } = owner;
  const { complain } = book.context;
  if ([rule.damage, rule.damage_is_hp, rule.heal, rule.cures, rule.condition].every((part) => part === undefined)) {
    complain(path, "this effect does nothing. Give it damage, heal, cures or a condition.");
  }
  if (rule.rounds !== undefined && rule.condition === undefined) {
    complain([...path, "rounds"], "rounds is how long a condition lasts, and this effect has none.");
  }
  if (rule.on_save !== undefined && rule.save === undefined) {
    complain([...path, "on_save"], `on_save needs a save: one of ${SAVES.join(", ")}.`);
  }
  const cured = (rule.cures ?? []).map(
    (name, index) => book.conditions.bring(name, [...path, "cures", index])?.bit ?? 0,
  );
  const [wanted, barred] = [rule.only && book.tagged(rule.only), book.tagged(rule.unless ?? [])];
  return {
    damage: effectDamage(rule, path, owner),
    damageIsHp: rule.damage_is_hp ?? false,
    kind: book.kindOf(rule.kind ?? "magic"),
    heal: diceAt(rule.heal, [...path, "heal"], owner),
    cures: cured.reduce((bits, bit) => bits | bit, 0),
    condition: rule.condition === undefined ? undefined : book.conditions.bring(rule.condition, [...path, "condition"]),
    rounds: diceAt(rule.rounds, [...path, "rounds"], owner),
    save: rule.save ? SAVES.indexOf(rule.save) : -1,
    saveHalves: rule.on_save === "half",
    saveBonus: rule.save_bonus ?? 0,
    loneSaveBonus: rule.lone_save_bonus ?? 0,
    worksOn: barred.map(
      (isBarred, entry) => !isBarred && (wanted?.[entry] ?? true) && !book.defences[entry].immunities.has(magic),
    ),
  };
}

function compileMagic(
  catalogue: "spellbook" | "powers",
  name: string,
  rule: PowerRule & Partial<SpellRule>,
  owner: Owner,
): Magic {
  const path = ["rules", catalogue, name];
  const { aim = "enemy", area = 0, shape = "around" } = rule;
  if (rule.shape && area === 0) owner.book.context.complain([...path, "shape"], "a shape needs an area, in feet.");
  owner.stats.used.add(`${catalogue}.${name}`);
  const effects = rule.effects.map((effect, index) => compileEffect(name, effect, [...path, "effects", index], owner));
  const limit = rule.max_hit_dice === undefined ? undefined : parseHitDice(rule.max_hit_dice);
  return {
    name,
    id: rule.level ? (owner.book.spells.words.get(name) as number) : -1,
    level: rule.level ?? 0,
    aim,
    purpose: aim === "enemy" ? "attack" : effects.some(({ heal, cures }) => heal || cures) ? "healing" : "boon",
    range: Math.max(Feet.Reach, rule.range ?? (shape === "cone" ? area : 0)),
    area,
    shape: SHAPES[shape],
    targets: rule.targets ?? (area > 0 || rule.hit_dice !== undefined ? Number.POSITIVE_INFINITY : 1),
    hitDice: diceAt(rule.hit_dice, [...path, "hit_dice"], owner),
    maxHitDice: limit ? hitDiceOrder(limit) : Number.POSITIVE_INFINITY,
    notInMelee: rule.not_in_melee ?? false,
    repeats: rule.repeats ? rowAt(rule.repeats, owner.stats.level)[0] : 1,
    effects,
    uses: rule.uses ?? Number.POSITIVE_INFINITY,
    index: -1,
  };
}

export function compilePower(name: string, rule: PowerRule, owner: Owner): Magic {
  return compileMagic("powers", name, rule, owner);
}

function checkSlots(known: readonly Magic[], stats: Stats): void {
  const rows = stats.byClass("spell_slots");
  if (!rows || rows.every(([level]) => level < stats.level)) return;
  const slots = rowAt(rows, stats.level);
  for (const [index, ordinal] of ORDINALS.entries()) {
    const listed = known.reduce((total, { level, uses }) => total + (level === index + 1 ? uses : 0), 0);
    const allowed = slots[index] ?? 0;
    if (listed <= allowed) continue;
    const room = `${allowed || "no"} ${ordinal}-level spell${allowed === 1 ? "" : "s"}`;
    stats.fault("spells", `a level ${stats.level} ${stats.sheet.class} memorises ${room}, and this lists ${listed}.`);
  }
}

/** The highest level first, and otherwise as listed. A monster's spells are taken on trust. */
export function compileSpells(owner: Owner): Magic[] {
  const { stats } = owner;
  const { spells = [], class: className } = stats.sheet;
  if (spells.length === 0) return [];
  const list = stats.byClass("spell_list");
  if (stats.characterClass && list === undefined) stats.fault("spells", `the class ${className} casts no spells.`);
  const known = [...new Set(spells)].flatMap((name): Magic[] => {
    const index = spells.indexOf(name);
    const rule = stats.find("spells", "spell", stats.rules.spellbook, name, index);
    if (!rule) return [];
    if (list !== undefined && rule.lists && !rule.lists.includes(list)) {
      stats.fault("spells", `${name} is not on the ${list} list, but on: ${rule.lists.join(", ")}.`, index);
    }
    const own = { ...rule, ...(list !== undefined && named(rule.by_list ?? {}, list)) };
    const uses = spells.filter((other) => other === name).length;
    return [compileMagic("spellbook", name, { ...own, uses }, owner)];
  });
  checkSlots(known, stats);
  return known.sort((a, b) => b.level - a.level);
}

/** The powers that take an action, and the conditions that it has from the start. */
export function compilePowers(owner: Owner): { readonly known: Magic[]; readonly conditions: number } {
  const { stats, book } = owner;
  const { powers = [], conditions: starting = [] } = stats.sheet;
  const known: Magic[] = [];
  let conditions = 0;
  for (const name of new Set(powers)) {
    const rule = stats.find("powers", "power", stats.rules.powers, name, powers.indexOf(name));
    if (!rule) continue;
    const magic = compilePower(name, rule, owner);
    if (!rule.constant) known.push(magic);
    else for (const { condition } of magic.effects) conditions |= condition?.bit ?? 0;
  }
  for (const [index, name] of starting.entries()) {
    if (!stats.find("conditions", "condition", stats.rules.conditions, name, index)) continue;
    conditions |= book.conditions.bring(name)?.bit ?? 0;
  }
  return { known, conditions };
}
