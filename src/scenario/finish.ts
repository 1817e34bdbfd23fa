import type { DataPath } from "../diagnostics/data.js";
import { LIMITS } from "../diagnostics/limits.js";
import { nearestName, unknownName } from "../diagnostics/names.js";
import { planFight } from "../metrics/plan.js";
import type { Combatant, Complain, RuleSystem } from "../systems/contract.js";
import { listEntries } from "../systems/contract.js";
import { complainAbout, type Unplaced } from "./complaints.js";
import { checkExpectations } from "./expectations.js";
import { shapesOf } from "./keys.js";
import { asList, normalise } from "./normalise.js";
import { isRoster, pair } from "./pairing.js";
import { clipped, type Problems, quoted } from "./place.js";
import type { Roster, Scenario } from "./scenario.js";
import type { Shape } from "./shape.js";
import { changeAt, childOf, layOver, type Node, type Scalar, settled, toValue } from "./tree.js";
import { verify } from "./verify.js";
import { Words } from "./words.js";
import { TOO_MANY_COMBATANTS } from "./yaml-tokens.js";

export interface ListedSheet {
  readonly sheet: Combatant;
  /** Where it lies in its Scenario or Roster. */
  readonly path: DataPath;
}

export function sheetsOf(subject: Scenario | Roster): ListedSheet[] {
  if (!isRoster(subject)) return listEntries(subject);
  return subject.combatants.map((sheet, index) => ({ sheet, path: ["combatants", index] }));
}

/** What a policy that is one word stands for: a library's policy, a preset, or a list of bare actions. */
export function namedPolicy(
  word: Scalar,
  policies: Node | undefined,
  system: RuleSystem,
  problems: Problems,
): Node | undefined {
  const shelved =
    policies?.kind === "table"
      ? [...policies.entries.keys()]
      : Object.keys(policies ? (toValue(policies) as object) : {});
  const names = [...shelved, ...Object.keys(system.presets)];
  const name = Words.of(names).find(word.text);
  const own = name === undefined ? undefined : childOf(policies, name)?.node;
  if (own?.kind === "scalar") return namedPolicy(own, undefined, system, problems);
  if (name !== undefined) return own ?? { ...word, value: name };
  const shape = shapesOf(system).sheet.keys.get("policy") as Shape;
  const list = asList(word, shape);
  const actions = Words.of(system.actions);
  if (list.items.length > 1 || actions.find(word.text)) return normalise(list, { shape, label: "policy" }, problems);
  if (problems.lostNames.has(String(word.value))) return undefined;
  const hint = nearestName(word.text, names) ?? nearestName(word.text, system.actions);
  problems.add(word.place, unknownName("preset or policy", clipped(word.text), hint ? [hint] : names));
  return undefined;
}

function nodeAt(root: Node, path: DataPath): Node | undefined {
  let node: Node | undefined = root;
  for (const key of path) node = node?.kind === "settled" ? undefined : childOf(node, key)?.node;
  return node;
}

function withPoliciesNamed(draft: Node, system: RuleSystem, problems: Problems): Node {
  let result = draft;
  const policies = childOf(draft, "policies")?.node;
  for (const { path } of sheetsOf(toValue(draft) as unknown as Scenario | Roster)) {
    const word = nodeAt(draft, [...path, "policy"]);
    if (word?.kind !== "scalar") continue;
    result = changeAt(result, [...path, "policy"], () => namedPolicy(word, policies, system, problems)) as Node;
  }
  return result;
}

/** False if the fight is too large to look into further. */
function checkCast(subject: Scenario | Roster, system: RuleSystem, complain: Complain): boolean {
  const names = new Set<string>();
  const bestiary = system.bestiary(subject.rules);
  let members = 0;
  for (const { sheet, path } of sheetsOf(subject)) {
    if (names.has(sheet.name)) {
      const advice = "Give each a name of its own, or list it once with a `count`.";
      complain([...path, "name"], `two combatants are named ${quoted(sheet.name)}. ${advice}`);
    }
    names.add(sheet.name);
    if (sheet.from !== undefined && !bestiary.includes(sheet.from)) {
      complain([...path, "from"], unknownName("bestiary entry", clipped(sheet.from), bestiary));
      return false;
    }
    members += sheet.count ?? 1;
    if (members > LIMITS.combatants) {
      complain([...path, sheet.count === undefined ? "name" : "count"], TOO_MANY_COMBATANTS);
      return false;
    }
  }
  return true;
}

/** Each combatant is compiled once, against its neighbour. */
function checkRoster(roster: Roster, system: RuleSystem, complain: Complain): void {
  const { length } = roster.combatants;
  for (let row = 0; row < length; row += 2) {
    const pairing = [row, (row + 1) % length];
    planFight(system, pair(roster, pairing[0], pairing[1]), (path, message, offset) => {
      const [root, side, , , ...rest] = path;
      complain(root === "sides" ? ["combatants", pairing[Number(side)], ...rest] : path, message, offset);
    });
  }
}

function canBePlanned(subject: Scenario | Roster): boolean {
  if (isRoster(subject)) return subject.combatants.length > 0;
  return subject.sides?.length === 2 && subject.sides.every(({ combatants }) => combatants.length > 0);
}

/**
 * Makes a Scenario or a Roster of a draft: a tree of the same form, whose keys and scalars have been checked.
 * Throws if it, or anything before it, has a problem.
 */
export function finish<T extends Scenario | Roster>(
  unverified: Node,
  system: RuleSystem,
  problems: Problems,
  unplaced: Unplaced,
): T {
  const defaults = { rules: system.rules.defaults, field: system.fieldDefaults };
  const filled = changeAt(unverified, ["field"], (field) =>
    field?.kind === "settled" ? field : layOver([settled(defaults.field), ...(field ? [field] : [])]),
  ) as Node;
  const verified = verify(filled, { shape: shapesOf(system).stored, label: "the scenario", defaults }, problems);
  if (!verified || !canBePlanned(toValue(verified) as unknown as T)) throw problems.error();
  const draft = withPoliciesNamed(verified, system, problems);
  const subject = toValue(draft) as unknown as T;
  const complain = complainAbout(draft, problems, unplaced);
  let { expect } = subject;
  if (checkCast(subject, system, complain)) {
    if (isRoster(subject)) checkRoster(subject, system, complain);
    else expect = checkExpectations(expect, planFight(system, subject as Scenario, complain).metrics, complain);
  }
  problems.throwIfAny();
  return { ...subject, expect };
}
