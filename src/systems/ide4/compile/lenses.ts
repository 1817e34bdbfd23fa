import type { DataPath } from "../../../diagnostics/data.js";
import type { TraitRule } from "../../../kernel/common-rules.js";
import { when } from "../../../kernel/words.js";
import type { Step } from "../../../language/steps.js";
import { type LensRule, NO_CONDITION } from "../data/conditions.js";
import type { Context } from "./rulebook.js";

/** Checks that are made off one's own turn, unless a weapon borrows one. */
const LENSLESS = ["initiative", "hold", "stealth", "notice"];

function word(name: string): string {
  return /^[a-z_.]+$/.test(name) ? name : `"${name}"`;
}

function consequence(
  whose: string,
  { stamina, hp, condition = NO_CONDITION }: LensRule,
  path: DataPath,
  context: Context,
): string[] {
  const change = (name: string, by = 0): string[] =>
    when(by !== 0, `${whose}${name} ${by < 0 ? "-" : "+"}= ${Math.abs(by)}`);
  const gives =
    condition !== NO_CONDITION &&
    context.find("condition", context.rules.conditions, condition, [...path, "condition"]);
  return [...change("stamina", stamina), ...change("hp", hp), ...when(gives, `${word(whose + condition)} = true`)];
}

/** `rules.lenses`, as the trait that they are. */
export function lensTrait(context: Context): TraitRule {
  const { rules, complain } = context;
  const steps = Object.entries(rules.lenses).flatMap(([check, byOutcome]): Step[] => {
    const path = ["rules", "lenses", check];
    if (!context.find("check", rules.checks, check, path)) return [];
    if (LENSLESS.includes(check) && !Object.values(rules.weapons).some((weapon) => weapon.check === check)) {
      complain(path, `only a check made on one's own turn has a lens, and ${check} never is.`);
    }
    return Object.entries(byOutcome).map(([outcome, lens = {}]) => ({
      if: `outcome == ${outcome} and check == ${word(check)}`,
      then: [
        ...consequence("", lens, [...path, outcome], context),
        ...consequence("target.", lens.target ?? {}, [...path, outcome, "target"], context),
        ...when(lens.counter, "countered = true"),
      ],
    }));
  });
  return steps.length > 0 ? { on_check: steps } : {};
}
