import type { DataPath } from "../../../diagnostics/data.js";
import { unknownName } from "../../../diagnostics/names.js";
import type { Complain } from "../../../kernel/contract.js";
import { type LensRule, NO_CONDITION } from "../data/conditions.js";
import type { Rules } from "../data/rules.js";
import { ACTIONS, maskOf, OUTCOMES } from "../terms.js";
import { Catalogue } from "./catalogue.js";
import type { Weapon } from "./weapons.js";

/** A fighter's conditions are the bits of one small integer. */
const MOST_CONDITIONS = 30;

/** Checks that are made off one's own turn, unless a weapon borrows one. */
const LENSLESS = ["initiative", "hold", "stealth", "notice"];

export interface Condition {
  readonly name: string;
  readonly index: number;
  readonly attacksAgainst: number;
  readonly ownChecks: number;
  readonly flanked: boolean;
  readonly noDefence: boolean;
  /** Masks of actions. */
  readonly forbids: number;
  readonly endedBy: number;
  readonly weapon: Weapon | undefined;
  /** 0 if it does not lapse. */
  readonly turns: number;
  readonly needsClinch: boolean;
}

export interface Consequence {
  readonly stamina: number;
  readonly hp: number;
  readonly condition: Condition | undefined;
}

export interface Lens {
  readonly own: Consequence;
  readonly target: Consequence | undefined;
  readonly counter: boolean;
}

/** By outcome. */
export type Lenses = readonly (Lens | undefined)[];
export const NO_LENSES: Lenses = OUTCOMES.map(() => undefined);

export function compileConditions(rules: Rules, weapons: Catalogue<Weapon>, complain: Complain): Catalogue<Condition> {
  const names = Object.keys(rules.conditions);
  if (names.length > MOST_CONDITIONS) {
    complain(["rules", "conditions"], `${names.length} conditions are over the limit of ${MOST_CONDITIONS}.`);
  }
  const make = (name: string, index: number): Condition => {
    const rule = rules.conditions[name];
    const path = ["rules", "conditions", name, "weapon"];
    return {
      name,
      index,
      attacksAgainst: rule.attacks_against ?? 0,
      ownChecks: rule.own_checks ?? 0,
      flanked: rule.flanked ?? false,
      noDefence: rule.no_defence ?? false,
      forbids: maskOf(rule.forbids, ACTIONS),
      endedBy: maskOf(rule.ended_by, ACTIONS),
      weapon: rule.weapon === undefined ? undefined : weapons.find(rule.weapon, path),
      turns: rule.turns ?? 0,
      needsClinch: rule.needs_clinch ?? false,
    };
  };
  return new Catalogue("condition", names, make, complain);
}

/** The lenses of each check that has any. */
export function compileLenses(rules: Rules, conditions: Catalogue<Condition>, complain: Complain): Map<string, Lenses> {
  const consequence = ({ stamina = 0, hp = 0, condition = NO_CONDITION }: LensRule, path: DataPath): Consequence => ({
    stamina,
    hp,
    condition: condition === NO_CONDITION ? undefined : conditions.find(condition, [...path, "condition"]),
  });
  const lens = (rule: LensRule | undefined, path: DataPath): Lens | undefined =>
    rule && {
      own: consequence(rule, path),
      target: rule.target && consequence(rule.target, [...path, "target"]),
      counter: rule.counter ?? false,
    };
  const lenses = new Map<string, Lenses>();
  for (const [check, byOutcome] of Object.entries(rules.lenses)) {
    const path = ["rules", "lenses", check];
    if (!Object.hasOwn(rules.checks, check)) complain(path, unknownName("check", check, Object.keys(rules.checks)));
    if (LENSLESS.includes(check) && !Object.values(rules.weapons).some((weapon) => weapon.check === check)) {
      complain(path, `only a check made on one's own turn has a lens, and ${check} never is.`);
    }
    lenses.set(
      check,
      OUTCOMES.map((outcome) => lens(byOutcome[outcome], [...path, outcome])),
    );
  }
  return lenses;
}
