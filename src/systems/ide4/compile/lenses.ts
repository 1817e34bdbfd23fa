import { leaves, valueAt } from "../../../diagnostics/data.js";
import { reusing } from "../../../diagnostics/reuse.js";
import type { TraitRule } from "../../../kernel/common-rules.js";
import { when } from "../../../kernel/words.js";
import type { Step } from "../../../language/steps.js";
import { completeCheck } from "../data/checks.js";
import { type LensRule, NO_CONDITION } from "../data/conditions.js";
import type { Rules } from "../data/rules.js";
import type { Context } from "./rulebook.js";

/** Checks that are made off one's own turn, unless a weapon borrows one. */
const LENSLESS = ["initiative", "hold", "stealth", "notice"];

function word(name: string): string {
  return /^[a-z_.]+$/.test(name) ? name : `"${name}"`;
}

/** A check's lenses by outcome: its own, laid over those of the check that it is like. */
export function lensesOf(
  { checks, lenses }: Pick<Rules, "checks" | "lenses">,
  check: string,
): Record<string, LensRule> {
  const [under, over] = [completeCheck(checks, check).kind, check].map(
    (name) => (valueAt(lenses, [name]) ?? {}) as Record<string, LensRule | undefined>,
  );
  return Object.fromEntries(
    Object.keys({ ...under, ...over }).map((outcome) => [
      outcome,
      { ...under[outcome], ...over[outcome], target: { ...under[outcome]?.target, ...over[outcome]?.target } },
    ]),
  );
}

function checkLenses(context: Context): void {
  if (context.areShipped("checks", "conditions", "lenses", "weapons")) return;
  const { checks, conditions, lenses, weapons } = context.rules;
  const borrowed = [
    ...Object.values(weapons).map(({ check }) => check),
    ...Object.values(checks).map(({ like }) => like),
  ];
  for (const [check, byOutcome] of Object.entries(lenses)) {
    const path = ["rules", "lenses", check];
    context.find("check", checks, check, path);
    if (LENSLESS.includes(check) && !borrowed.includes(check))
      context.complain(path, `only a check made on one's own turn has a lens, and ${check} never is.`);
    for (const [keys, name] of leaves(byOutcome)) {
      if (keys.endsWith(".condition") && name !== NO_CONDITION)
        context.find("condition", conditions, name as string, [...path, ...keys.split(".")]);
    }
  }
}

function consequence(
  whose: string,
  { stamina, hp, condition = NO_CONDITION }: LensRule,
  rules: Pick<Rules, "conditions">,
): string[] {
  const change = (name: string, by = 0): string[] =>
    when(by !== 0, `${whose}${name} ${by < 0 ? "-" : "+"}= ${Math.abs(by)}`);
  const gives = Object.hasOwn(rules.conditions, condition);
  return [...change("stamina", stamina), ...change("hp", hp), ...when(gives, `${word(whose + condition)} = true`)];
}

/** `rules.lenses`, as the trait that they are. A replay has a line of its own for a lens, and leaves the steps out. */
export function lensTraits(context: Context): Readonly<Record<string, TraitRule>> {
  const { checks, lenses, conditions } = context.rules;
  checkLenses(context);
  return asTraits(checks, lenses, conditions);
}

const asTraits = reusing((checks: Rules["checks"], lenses: Rules["lenses"], conditions: Rules["conditions"]) => {
  const rules = { checks, lenses, conditions };
  const steps = Object.keys(rules.checks).flatMap((check): Step[] =>
    Object.entries(lensesOf(rules, check)).map(([outcome, lens]) => ({
      if: `outcome == ${outcome} and check == ${word(check)}`,
      then: [
        ...consequence("", lens, rules),
        ...consequence("target.", lens.target ?? {}, rules),
        ...when(lens.counter, "countered = true"),
      ],
    })),
  );
  return { lens: steps.length > 0 ? { quiet: true, on_check: steps } : {} };
});
