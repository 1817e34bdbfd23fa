import type { DataPath } from "../../../diagnostics/data.js";
import { LIMITS } from "../../../diagnostics/limits.js";
import { unknownName } from "../../../diagnostics/names.js";
import { reusing } from "../../../diagnostics/reuse.js";
import { Words } from "../../../diagnostics/words.js";
import type { Compilation } from "../../../kernel/compilation.js";
import { type Condition, Conditions } from "../../../kernel/conditions.js";
import type { Slot } from "../../../kernel/counts.js";
import type { Effects as KernelEffects } from "../../../kernel/model.js";
import { type Scale, scaleOf } from "../../../language/vocabulary.js";
import { isOurCheck, UNLIKE } from "../data/checks.js";
import type { ConditionRule } from "../data/conditions.js";
import { COUNTED, type Counted } from "../data/coverage.js";
import type { Rules } from "../data/rules.js";
import type { Field, Sheet } from "../data/sheet.js";
import { ANY_METHOD, BONUSES, type Bonus, MOVES, maskOf, OUTCOMES } from "../terms.js";
import { Core } from "./odds.js";

export type Context = Compilation<Rules, Field, Sheet>;

/** All that a set of conditions does to its bearer. */
export interface Effects extends KernelEffects {
  readonly ownChecks: number;
  readonly attacksAgainst: number;
  readonly flanked: boolean;
  readonly noDefence: boolean;
  /** By action: whether it is forbidden, and the conditions that it ends. */
  readonly forbids: readonly boolean[];
  readonly endedBy: readonly number[];
  readonly forbidsAttack: boolean;
  /** What is in hand in place of its weapon. */
  readonly weapon: string | undefined;
  /** The conditions that end when no enemy is in a clinch with it. */
  readonly grips: number;
}

export function bonusOf(word: (typeof BONUSES)[number]): Bonus {
  return BONUSES.indexOf(word);
}

const checksIn = reusing((checks: Rules["checks"]) => scaleOf("check", Object.keys(checks).sort()));
const weaponsIn = reusing((weapons: Rules["weapons"]) => scaleOf("weapon", Object.keys(weapons).sort()));

/** The rules as the fight loop reads them: flat, and with no text to compare. */
export class Rulebook {
  readonly rules: Rules = this.context.rules;
  readonly core: Core = new Core(this.rules.check, this.context.complain);
  readonly counted: Readonly<Record<Counted, Slot>> = this.context.coverage(COUNTED);
  readonly checks: Scale = checksIn(this.rules.checks);
  readonly weapons: Scale = weaponsIn(this.rules.weapons);
  readonly conditions: Conditions<ConditionRule, Omit<Effects, "bits">> = new Conditions(
    this.rules.conditions,
    (borne) => this.combine(borne),
    this.context.complain,
  );
  readonly mustPay: string[] = this.actionsAt(this.rules.stamina.must_pay, ["stamina", "must_pay"]);
  readonly clearsAttackSeries: string[] = this.actionsAt(this.rules.series.attack_cleared_by, [
    "series",
    "attack_cleared_by",
  ]);
  readonly clearsDefenceSeries: string[] = this.actionsAt(this.rules.series.defence_cleared_by, [
    "series",
    "defence_cleared_by",
  ]);
  readonly restClearsSeries: boolean = this.clearsAttackSeries.includes("rest");
  /** A mask of outcomes. */
  readonly rerollOn: number = maskOf(this.rules.check.reroll_on, OUTCOMES);
  readonly moverWinsTies: boolean = this.rules.check.opposed_tie === "mover";
  /** By outcome. */
  readonly defenceEffects: readonly number[] = OUTCOMES.map((outcome) => this.rules.defence.effect[outcome]);
  readonly ceiling: number = this.rules.defence.ceiling;
  readonly holdEndsTurn: boolean = this.rules.hold.ends_turn;
  readonly rushDifficulty: number = this.rules.rush.attack_difficulty;
  readonly exhaustedDifficulty: number = this.rules.stamina.exhausted_difficulty;
  readonly rest: number = this.rules.stamina.rest;
  readonly seriesStep: number = this.rules.series.step;
  readonly seriesMax: number = this.rules.series.max;
  /** How many advantages of one kind a check can have. */
  readonly mostAdvantages: number = this.rules.advantage.stacks ? LIMITS.amount : 1;
  readonly manoeuvreRerolls: boolean = this.rules.advantage.manoeuvre === "reroll";
  readonly flank: Bonus = bonusOf(this.rules.advantage.flank);
  readonly ambush: Bonus = bonusOf(this.rules.advantage.ambush);
  readonly helpAddsToFlank: boolean = this.rules.advantage.help_adds_to_flank;
  readonly ambushLapses: boolean = this.rules.advantage.ambush_lapses;
  readonly surroundedBy: number = this.rules.surrounded.enemies;
  readonly surroundedRerolls: boolean = this.rules.surrounded.effect === "reroll";
  readonly surroundedPins: boolean = this.rules.surrounded.effect === "pinned";
  readonly surroundedHarder: boolean = this.rules.surrounded.effect === "harder_to_hit";
  /** Whether a trait other than the lenses listens to on_check. */
  readonly hearsChecks: boolean = Object.values(this.rules.traits).some((trait) => trait.on_check);
  readonly woundShare: number = this.rules.health.heavy_wound.at_fraction;
  readonly woundDifficulty: number = this.rules.health.heavy_wound.difficulty;
  readonly minDamage: number = this.rules.health.min_damage;

  constructor(readonly context: Context) {
    const { rules, complain } = context;
    if (context.areShipped("checks", "conditions", "weapons", "traits", "actions")) return;
    for (const [name, { cost, like = UNLIKE }] of Object.entries(rules.checks)) {
      const path = ["rules", "checks", name];
      if (cost !== undefined && isOurCheck(rules.checks, name))
        complain([...path, "cost"], "only a check that you add has a cost here. Ours are in stamina.cost.");
      const model =
        like === UNLIKE ? undefined : context.find("check", rules.checks, like, [...path, "like"], [UNLIKE]);
      if (model?.like !== undefined && model.like !== UNLIKE)
        complain([...path, "like"], `${like} is itself like ${model.like}. Name a check that is like no other.`);
    }
    for (const [name, { weapon, forbids, ended_by }] of Object.entries(rules.conditions)) {
      if (weapon !== undefined) context.find("weapon", rules.weapons, weapon, ["rules", "conditions", name, "weapon"]);
      this.actionsAt(forbids, ["conditions", name, "forbids"]);
      this.actionsAt(ended_by, ["conditions", name, "ended_by"]);
    }
    for (const [name, weapon] of Object.entries(rules.weapons)) {
      const path = ["rules", "weapons", name];
      if (name === ANY_METHOD)
        complain(path, `"${name}" has a meaning of its own after \`with\`. Choose another name.`);
      if (!weapon.comfortable && !weapon.awkward)
        complain(path, "a weapon needs `comfortable` or `awkward` distances, or it can never attack.");
      if (weapon.part_of !== undefined) context.find("weapon", rules.weapons, weapon.part_of, [...path, "part_of"]);
      if (weapon.check !== undefined) context.find("check", rules.checks, weapon.check, [...path, "check"]);
      context.traits(weapon.traits, path);
    }
  }

  /** The actions that a list in the rules names. `move` stands for three of them. */
  private actionsAt(names: readonly string[] | undefined, path: DataPath): string[] {
    const { system, complain } = this.context;
    return (names ?? []).flatMap((typed, index) => {
      const name = system.actions.includes(typed) ? typed : Words.of(system.actions).find(typed);
      if (name === undefined && typed !== "move")
        complain(["rules", ...path, index], unknownName("action", typed, system.actions));
      return name ?? MOVES;
    });
  }

  private combine(borne: readonly Condition<ConditionRule>[]): Omit<Effects, "bits"> {
    const { actions } = this.context.system;
    const bitsOf = (holds: (rule: ConditionRule, name: string) => unknown): number =>
      borne.reduce((bits, { bit, rule, name }) => (holds(rule, name) ? bits | bit : bits), 0);
    const listing = (key: "forbids" | "ended_by", action: string): number =>
      bitsOf((rule, name) => this.actionsAt(rule[key], ["conditions", name, key]).includes(action));
    return {
      ownChecks: borne.reduce((sum, { rule }) => sum + (rule.own_checks ?? 0), 0),
      attacksAgainst: borne.reduce((sum, { rule }) => sum + (rule.attacks_against ?? 0), 0),
      flanked: bitsOf(({ flanked }) => flanked) !== 0,
      noDefence: bitsOf(({ no_defence }) => no_defence) !== 0,
      forbids: actions.map((action) => listing("forbids", action) !== 0),
      endedBy: actions.map((action) => listing("ended_by", action)),
      forbidsAttack: listing("forbids", "attack") !== 0,
      weapon: borne.findLast(({ rule }) => rule.weapon !== undefined)?.rule.weapon,
      grips: bitsOf(({ needs_clinch }) => needs_clinch),
    };
  }
}
