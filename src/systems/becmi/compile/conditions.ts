import { type Dice, parseDice } from "../../../chance/dice.js";
import type { DataPath } from "../../../diagnostics/data.js";
import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";
import { named, SAVES } from "../data/common.js";
import type { ConditionRule } from "../data/conditions.js";
import type { Rules } from "../data/rules.js";

/** Each condition in a fight is one bit of a small integer. */
const MOST_CONDITIONS = 30;
/** Worse than any armour class, so that it never replaces one. */
const NO_AC = 1000;

export interface Condition {
  readonly name: string;
  readonly index: number;
  readonly bit: number;
  readonly rule: ConditionRule;
  readonly damagePerRound: Dice | undefined;
  /** The column of the saving throw that ends it, or -1. */
  readonly endingSave: number;
}

/** All that a set of conditions does to its bearer. */
export interface Modifiers {
  readonly helpless: boolean;
  readonly slainByBlow: boolean;
  readonly fatal: boolean;
  readonly attack: number;
  readonly damage: number;
  readonly saves: number;
  readonly morale: number;
  readonly initiative: number;
  readonly attackers: number;
  readonly ac: number;
  readonly missileAc: number;
  readonly speedTimes: number;
  readonly attacksTimes: number;
  readonly deflects: readonly string[];
  /** By entry: who cannot strike the bearer in melee. */
  readonly wardsOff: readonly boolean[] | undefined;
  readonly regeneration: number;
  readonly regenerationDelay: number;
  readonly regenerationExcept: readonly string[];
}

/** The conditions that can arise in one fight, and who in it has which tags. */
export class ConditionBook {
  readonly inPlay: Condition[] = [];
  endsOnDamage = 0;
  endsOnAttack = 0;
  private readonly combined = new Map<number, Modifiers>();
  private readonly rules: Rules;
  private readonly tagsByEntry: readonly (readonly string[])[];
  private readonly complain: Complain;

  constructor(rules: Rules, tagsByEntry: readonly (readonly string[])[], complain: Complain) {
    this.rules = rules;
    this.tagsByEntry = tagsByEntry;
    this.complain = complain;
  }

  /** By entry: whether it has one of these tags. */
  tagged(tags: readonly string[]): boolean[] {
    return this.tagsByEntry.map((own) => own.some((tag) => tags.includes(tag)));
  }

  /** 0 for one that cannot arise. */
  bitOf(name: string): number {
    return this.inPlay.find((condition) => condition.name === name)?.bit ?? 0;
  }

  /** Notes that a condition can arise. */
  bring(name: string, path: DataPath): Condition | undefined {
    const known = this.inPlay.find((condition) => condition.name === name);
    if (known) return known;
    const rule = named(this.rules.conditions, name);
    const index = this.inPlay.length;
    if (!rule || index === MOST_CONDITIONS) {
      const tooMany = `this fight is over the limit of ${MOST_CONDITIONS} different conditions.`;
      this.complain(path, rule ? tooMany : unknownName("condition", name, Object.keys(this.rules.conditions)));
      return undefined;
    }
    const bit = 1 << index;
    const damagePerRound = rule.damage_per_round === undefined ? undefined : parseDice(rule.damage_per_round);
    const endingSave = rule.ends_on_save ? SAVES.indexOf(rule.ends_on_save) : -1;
    if (rule.ends_on_damage) this.endsOnDamage |= bit;
    if (rule.ends_on_attack) this.endsOnAttack |= bit;
    this.inPlay.push({ name, index, bit, rule, damagePerRound, endingSave });
    return this.inPlay[index];
  }

  among(bits: number): Condition[] {
    return this.inPlay.filter(({ bit }) => bits & bit);
  }

  modifiers(bits: number): Modifiers {
    let modifiers = this.combined.get(bits);
    if (!modifiers) {
      modifiers = this.combine(this.among(bits).map(({ rule }) => rule));
      this.combined.set(bits, modifiers);
    }
    return modifiers;
  }

  private combine(rules: readonly ConditionRule[]): Modifiers {
    const all = <K extends keyof ConditionRule>(key: K): NonNullable<ConditionRule[K]>[] =>
      rules.flatMap((rule) => (rule[key] === undefined ? [] : [rule[key]]));
    const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
    const product = (values: number[]): number => values.reduce((total, value) => total * value, 1);
    const warded = all("wards_off").flat();
    return {
      helpless: all("helpless").includes(true),
      slainByBlow: all("slain_by_blow").includes(true),
      fatal: all("fatal").includes(true),
      attack: sum(all("attack")),
      damage: sum(all("damage")),
      saves: sum(all("saves")),
      morale: sum(all("morale")),
      initiative: sum(all("initiative")),
      attackers: sum(all("attackers")),
      ac: Math.min(NO_AC, ...all("ac")),
      missileAc: Math.min(NO_AC, ...all("missile_ac")),
      speedTimes: product(all("speed_times")),
      attacksTimes: product(all("attacks_times")),
      deflects: all("deflects").flat(),
      wardsOff: warded.length > 0 ? this.tagged(warded) : undefined,
      regeneration: sum(all("regeneration")),
      regenerationDelay: Math.max(0, ...all("regeneration_delay")),
      regenerationExcept: all("regeneration_except").flat(),
    };
  }
}
