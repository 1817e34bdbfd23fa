import type { Condition } from "../../../kernel/conditions.js";
import type { Effects as KernelEffects } from "../../../kernel/model.js";
import type { ConditionRule } from "../data/conditions.js";

/** Worse than any armour class, so that it never replaces one. */
const NO_AC = 1000;

/** All that a set of conditions does to its bearer. */
export interface Effects extends KernelEffects {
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
  /** Kinds of damage. */
  readonly deflects: readonly number[];
  readonly regenerationExcept: readonly number[];
  readonly regeneration: number;
  readonly regenerationDelay: number;
  readonly outOfReach: boolean;
  /** By entry: who cannot strike the bearer in melee. */
  readonly wardsOff: readonly boolean[] | undefined;
  /** Conditions, as bits. */
  readonly endsOnDamage: number;
  readonly endsOnAttack: number;
}

export function combineConditions(
  borne: readonly Condition<ConditionRule>[],
  book: { kindOf(kind: string): number; tagged(tags: readonly string[]): boolean[] },
): Omit<Effects, "bits"> {
  const all = <K extends keyof ConditionRule>(key: K): NonNullable<ConditionRule[K]>[] =>
    borne.flatMap(({ rule }) => (rule[key] === undefined ? [] : [rule[key]]));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const product = (values: number[]): number => values.reduce((total, value) => total * value, 1);
  const bitsOf = (key: keyof ConditionRule): number => sum(borne.map(({ rule, bit }) => (rule[key] ? bit : 0)));
  const kindOf = (kind: string): number => book.kindOf(kind);
  const warded = all("wards_off").flat();
  return {
    helpless: bitsOf("helpless") !== 0,
    slainByBlow: bitsOf("slain_by_blow") !== 0,
    fatal: bitsOf("fatal") !== 0,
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
    deflects: all("deflects").flat().map(kindOf),
    regenerationExcept: all("regeneration_except").flat().map(kindOf),
    regeneration: sum(all("regeneration")),
    regenerationDelay: Math.max(0, ...all("regeneration_delay")),
    outOfReach: bitsOf("out_of_reach") !== 0,
    wardsOff: warded.length > 0 ? book.tagged(warded) : undefined,
    endsOnDamage: bitsOf("ends_on_damage"),
    endsOnAttack: bitsOf("ends_on_attack"),
  };
}
