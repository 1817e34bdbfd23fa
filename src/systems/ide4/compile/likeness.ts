/** Makes `check == melee` in a trait hold for a check that is like melee. */

import { attempt } from "../../../diagnostics/problem.js";
import { readAssignment } from "../../../language/steps.js";
import { tokenize } from "../../../language/tokens.js";
import { completeCheck } from "../data/checks.js";
import type { Rules } from "../data/rules.js";
import type { Context } from "./rulebook.js";

/** The traits, with `alike` for `check` wherever it is compared with one of `kinds`. Errors keep their columns. */
function respelled({ traits, checks }: Rules, kinds: readonly string[]): Rules["traits"] {
  const respell = (text: string): string => {
    const read = (): ReturnType<typeof tokenize> =>
      tokenize(text, (name) => Object.hasOwn(checks, name), readAssignment(text)?.formulaAt);
    return (attempt(read, [], () => {}) ?? []).reduce((spelled, { text: name, offset, end }, index, tokens) => {
      const isCompared = (step: number): boolean =>
        ["==", "!="].includes(tokens[index + step]?.text) && kinds.includes(tokens[index + 2 * step]?.text);
      const isMeant = name === "check" && (isCompared(1) || isCompared(-1));
      return isMeant ? spelled.slice(0, offset) + "alike".padEnd(end - offset) + spelled.slice(end) : spelled;
    }, text);
  };
  return JSON.parse(JSON.stringify(traits), (key, value) =>
    typeof value === "string" && key !== "description" ? respell(value) : value,
  );
}

/** The traits that ask whether a check is this one. */
export function traitsKeyedBy(rules: Rules, check: string): string[] {
  const after = respelled(rules, [check]);
  return Object.keys(after).filter((name) => JSON.stringify(after[name]) !== JSON.stringify(rules.traits[name]));
}

/** The context in which written rules are compiled. */
export function withLikeness(context: Context): Context {
  const { rules } = context;
  if (Object.values(rules.checks).every(({ like }) => like === undefined)) return context;
  const kinds = Object.keys(rules.checks).flatMap((name) => {
    const { kind } = completeCheck(rules.checks, name);
    return kind === name ? [] : kind;
  });
  if (kinds.length === 0) return context;
  return Object.create(context, { rules: { value: { ...rules, traits: respelled(rules, kinds) } } });
}
