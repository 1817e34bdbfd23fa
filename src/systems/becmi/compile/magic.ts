import { type Dice, makeDice, parseDice } from "../../../chance/dice.js";
import type { DataPath } from "../../../diagnostics/data.js";
import type { Complain } from "../../../kernel/contract.js";
import { named, rowAt, SAVES } from "../data/common.js";
import { hitDiceOrder, parseHitDice } from "../data/hit-dice.js";
import type { EffectRule, PowerRule, SpellRule } from "../data/magic.js";
import type { Purpose } from "../sheet.js";
import type { Condition, ConditionBook } from "./conditions.js";
import { REACH } from "./laws.js";
import type { Stats } from "./stats.js";

export interface Effect {
  readonly damage: Dice | undefined;
  readonly damageIsHp: boolean;
  readonly kind: string;
  readonly heal: Dice | undefined;
  readonly cures: number;
  readonly condition: Condition | undefined;
  readonly rounds: Dice | undefined;
  /** The saving throw's column, or -1. */
  readonly save: number;
  readonly saveHalves: boolean;
  readonly saveBonus: number;
  readonly loneSaveBonus: number;
  /** By entry: whose tags let it work. */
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
  /** 0 for a power. */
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
}

/** A spell or power with how often it can be used: Infinity for a power with no limit. */
export interface Known {
  readonly magic: Magic;
  readonly uses: number;
}

export interface MagicContext {
  readonly stats: Stats;
  readonly book: ConditionBook;
  readonly complain: Complain;
}

const SHAPES = { around: Shape.Around, beyond: Shape.Beyond, cone: Shape.Cone };
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

function optionalDice(notation: string | number | undefined): Dice | undefined {
  return notation === undefined ? undefined : parseDice(notation);
}

function effectDamage(rule: EffectRule, stats: Stats): Dice | undefined {
  const once = optionalDice(rule.damage);
  if (!once || !rule.per_level) return once;
  stats.used.add("spells.max_dice");
  const levels = Math.min(stats.level, stats.rules.spells.max_dice);
  return makeDice(
    once.terms.map((term) => ({ ...term, count: term.count * levels })),
    once.bonus * levels,
  );
}

function compileEffect(rule: EffectRule, path: DataPath, { stats, book, complain }: MagicContext): Effect {
  if ([rule.damage, rule.damage_is_hp, rule.heal, rule.cures, rule.condition].every((part) => part === undefined)) {
    complain(path, "this effect does nothing. Give it damage, heal, cures or a condition.");
  }
  if (rule.rounds !== undefined && rule.condition === undefined) {
    complain([...path, "rounds"], "rounds is how long a condition lasts, and this effect has none.");
  }
  if (rule.on_save !== undefined && rule.save === undefined) {
    complain([...path, "on_save"], `on_save needs a save: one of ${SAVES.join(", ")}.`);
  }
  const cured = (rule.cures ?? []).map((name, index) => book.bring(name, [...path, "cures", index])?.bit ?? 0);
  const [wanted, barred] = [rule.only && book.tagged(rule.only), book.tagged(rule.unless ?? [])];
  return {
    damage: effectDamage(rule, stats),
    damageIsHp: rule.damage_is_hp ?? false,
    kind: rule.kind ?? "",
    heal: optionalDice(rule.heal),
    cures: cured.reduce((bits, bit) => bits | bit, 0),
    condition: rule.condition === undefined ? undefined : book.bring(rule.condition, [...path, "condition"]),
    rounds: optionalDice(rule.rounds),
    save: rule.save ? SAVES.indexOf(rule.save) : -1,
    saveHalves: rule.on_save === "half",
    saveBonus: rule.save_bonus ?? 0,
    loneSaveBonus: rule.lone_save_bonus ?? 0,
    worksOn: barred.map((isBarred, entry) => !isBarred && (wanted?.[entry] ?? true)),
  };
}

function compileMagic(
  catalogue: "spellbook" | "powers",
  name: string,
  rule: PowerRule & Partial<SpellRule>,
  context: MagicContext,
): Magic {
  const path = ["rules", catalogue, name];
  const { aim = "enemy", area = 0, shape = "around" } = rule;
  if (rule.shape && area === 0) context.complain([...path, "shape"], "a shape needs an area, in feet.");
  context.stats.used.add(`${catalogue}.${name}`);
  const effects = rule.effects.map((effect, index) => compileEffect(effect, [...path, "effects", index], context));
  const limit = rule.max_hit_dice === undefined ? undefined : parseHitDice(rule.max_hit_dice);
  return {
    name,
    level: rule.level ?? 0,
    aim,
    purpose: aim === "enemy" ? "attack" : effects.some(({ heal, cures }) => heal || cures) ? "healing" : "boon",
    range: Math.max(REACH, rule.range ?? (shape === "cone" ? area : 0)),
    area,
    shape: SHAPES[shape],
    targets: rule.targets ?? (area > 0 || rule.hit_dice !== undefined ? Number.POSITIVE_INFINITY : 1),
    hitDice: optionalDice(rule.hit_dice),
    maxHitDice: limit ? hitDiceOrder(limit) : Number.POSITIVE_INFINITY,
    notInMelee: rule.not_in_melee ?? false,
    repeats: rule.repeats ? rowAt(rule.repeats, context.stats.level)[0] : 1,
    effects,
  };
}

export function compilePower(name: string, rule: PowerRule, context: MagicContext): Magic {
  return compileMagic("powers", name, rule, context);
}

function checkSlots(known: readonly Known[], stats: Stats): void {
  const rows = stats.byClass("spell_slots");
  if (!rows || rows.every(([level]) => level < stats.level)) return;
  const slots = rowAt(rows, stats.level);
  for (const [index, ordinal] of ORDINALS.entries()) {
    const listed = known.reduce((total, { magic, uses }) => total + (magic.level === index + 1 ? uses : 0), 0);
    const allowed = slots[index] ?? 0;
    if (listed <= allowed) continue;
    const room = `${allowed || "no"} ${ordinal}-level spell${allowed === 1 ? "" : "s"}`;
    stats.fault("spells", `a level ${stats.level} ${stats.sheet.class} memorises ${room}, and this lists ${listed}.`);
  }
}

/** The highest level first, and otherwise as listed. A monster's spells are taken on trust. */
export function compileSpells(context: MagicContext): Known[] {
  const { stats } = context;
  const { spells = [], class: className } = stats.sheet;
  if (spells.length === 0) return [];
  const list = stats.byClass("spell_list");
  if (stats.characterClass && list === undefined) stats.fault("spells", `the class ${className} casts no spells.`);
  const known = [...new Set(spells)].flatMap((name): Known[] => {
    const index = spells.indexOf(name);
    const rule = stats.find("spells", "spell", stats.rules.spellbook, name, index);
    if (!rule) return [];
    if (list !== undefined && rule.lists && !rule.lists.includes(list)) {
      stats.fault("spells", `${name} is not on the ${list} list, but on: ${rule.lists.join(", ")}.`, index);
    }
    const own = { ...rule, ...(list !== undefined && named(rule.by_list ?? {}, list)) };
    const uses = spells.filter((other) => other === name).length;
    return [{ magic: compileMagic("spellbook", name, own, context), uses }];
  });
  checkSlots(known, stats);
  return known.sort((a, b) => b.magic.level - a.magic.level);
}

/** The powers that take an action, and the conditions that it has from the start. */
export function compilePowers(context: MagicContext): { readonly known: Known[]; readonly conditions: number } {
  const { stats, book } = context;
  const { powers = [], conditions: starting = [] } = stats.sheet;
  const known: Known[] = [];
  let conditions = 0;
  for (const name of new Set(powers)) {
    const rule = stats.find("powers", "power", stats.rules.powers, name, powers.indexOf(name));
    if (!rule) continue;
    const magic = compilePower(name, rule, context);
    if (!rule.constant) known.push({ magic, uses: rule.uses ?? Number.POSITIVE_INFINITY });
    else for (const { condition } of magic.effects) conditions |= condition?.bit ?? 0;
  }
  for (const [index, name] of starting.entries()) {
    if (!stats.find("conditions", "condition", stats.rules.conditions, name, index)) continue;
    conditions |= book.bring(name, ["rules", "conditions", name])?.bit ?? 0;
  }
  return { known, conditions };
}
