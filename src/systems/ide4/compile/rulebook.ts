import { LIMITS } from "../../../diagnostics/limits.js";
import type { Complain } from "../../../kernel/contract.js";
import { CHECK_NAMES } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import { ACTIONS, BONUSES, type Bonus, MOVES, maskOf, OUTCOMES } from "../terms.js";
import type { Catalogue } from "./catalogue.js";
import { type Condition, compileConditions, compileLenses, type Lenses } from "./conditions.js";
import { Core } from "./odds.js";
import { compileWeapons, type Weapon } from "./weapons.js";

export function bonusOf(word: (typeof BONUSES)[number]): Bonus {
  return BONUSES.indexOf(word);
}

function actionMask(words: readonly string[]): number {
  return maskOf(words.includes("move") ? [...words, ...MOVES] : words, ACTIONS);
}

/** The rules as the fight loop reads them: flat numbers, masks and lists, with every name resolved. */
export class Rulebook {
  readonly core: Core;
  readonly weapons: Catalogue<Weapon>;
  readonly conditions: Catalogue<Condition>;
  readonly lenses: ReadonlyMap<string, Lenses>;
  /** A mask of outcomes. */
  readonly rerollOn: number;
  readonly energyDie: number;
  readonly moverWinsTies: boolean;
  /** Masks of actions. */
  readonly attackAfter: number;
  readonly mustPay: number;
  readonly clearsAttackSeries: number;
  readonly clearsDefenceSeries: number;
  readonly awkward: number;
  /** By outcome. */
  readonly defenceEffects: readonly number[];
  readonly ceiling: number;
  readonly holdEndsTurn: boolean;
  readonly rushDifficulty: number;
  readonly rushSteps: number;
  readonly withdrawContested: boolean;
  readonly pressureCost: number;
  readonly coverTaken: number;
  readonly lethalRisk: number;
  readonly exhaustedDifficulty: number;
  readonly rest: number;
  readonly seriesStep: number;
  readonly seriesMax: number;
  /** How many advantages of one kind a check can have. */
  readonly mostAdvantages: number;
  readonly flank: Bonus;
  readonly ambush: Bonus;
  readonly surroundedBy: number;
  readonly surroundedRerolls: boolean;
  readonly surroundedPins: boolean;
  readonly surroundedHarder: boolean;
  readonly woundDifficulty: number;

  constructor(rules: Rules, complain: Complain) {
    this.core = new Core(rules.check, complain);
    this.weapons = compileWeapons(rules, complain);
    this.conditions = compileConditions(rules, this.weapons, complain);
    this.lenses = compileLenses(rules, this.conditions, complain);
    this.rerollOn = maskOf(rules.check.reroll_on, OUTCOMES);
    this.energyDie = rules.check.energy_die;
    this.moverWinsTies = rules.check.opposed_tie === "mover";
    this.attackAfter = actionMask(rules.turn.attack_after);
    this.mustPay = actionMask(rules.stamina.must_pay);
    this.clearsAttackSeries = actionMask(rules.series.attack_cleared_by);
    this.clearsDefenceSeries = actionMask(rules.series.defence_cleared_by);
    this.awkward = rules.distance.awkward;
    this.defenceEffects = OUTCOMES.map((outcome) => rules.defence.effect[outcome]);
    this.ceiling = rules.defence.ceiling;
    this.holdEndsTurn = rules.hold.ends_turn;
    this.rushDifficulty = rules.rush.attack_difficulty;
    this.rushSteps = rules.rush.steps;
    this.withdrawContested = rules.withdraw.contested;
    this.pressureCost = rules.stamina.cost.withdraw_under_pressure;
    this.coverTaken = rules.cover.taken;
    this.lethalRisk = rules.subdue.lethal_risk;
    this.exhaustedDifficulty = rules.stamina.exhausted_difficulty;
    this.rest = rules.stamina.rest;
    this.seriesStep = rules.series.step;
    this.seriesMax = rules.series.max;
    this.mostAdvantages = rules.advantage.stacks ? LIMITS.amount : 1;
    this.flank = bonusOf(rules.advantage.flank);
    this.ambush = bonusOf(rules.advantage.ambush);
    this.surroundedBy = rules.surrounded.enemies;
    this.surroundedRerolls = rules.surrounded.effect === "reroll";
    this.surroundedPins = rules.surrounded.effect === "pinned";
    this.surroundedHarder = rules.surrounded.effect === "harder_to_hit";
    this.woundDifficulty = rules.health.heavy_wound.difficulty;
    for (const name of CHECK_NAMES.filter((ours) => rules.checks[ours].cost !== undefined)) {
      complain(
        ["rules", "checks", name, "cost"],
        "only a check that you add has a cost here. Ours are in stamina.cost.",
      );
    }
  }
}
